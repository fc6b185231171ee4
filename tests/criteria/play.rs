//! Replays a proof, and plays a plan against every line by the rules alone.

use std::collections::HashSet;

use gamecert::checker::positional::{Answer, KIND, Question, Statement, Task, Verdict};
use gamecert::checker::{Fault, Finding, Header, check};
use gamecert::game::{Cell, Game, Side};
use gamecert::minimax;
use gamecert::theory::Plan;

pub fn replay(game: &Game, question: Question, wins: bool, proof: &[u8]) -> Result<Verdict, Fault> {
    let statement = Statement { game: game.clone(), question, answer: Answer { wins, ..Answer::default() } };
    let header = serde_json::to_vec(&Header::new(KIND, statement)).unwrap();
    match check(&[&header[..], b"\n", proof].concat()[..]).map_err(|it| it.fault)?.into_finding() {
        Finding::Positional(verdict) => Ok(verdict),
        other => panic!("{other:?}"),
    }
}

/// The checker, minimax and every line of play must all bear the plan out.
pub fn assert_sound(game: &Game, question: Question, plan: &Plan) {
    let wins = plan.winner() == question.player;
    let context = || format!("{plan:?}\n{question:?}\n{}", serde_json::json!(game));
    assert_eq!(minimax::wins(game, question), wins, "{}", context());
    let verdict = replay(game, question, wins, &plan.proof(game).text)
        .unwrap_or_else(|fault| panic!("{fault}\n{}", context()));
    if let Some(cell) = verdict.first_move {
        assert_eq!(plan.next_move(game, &[]), Some(cell), "{}", context());
    }
    let mut lines = Lines { game, task: question.task(game, None), plan, seen: HashSet::new() };
    assert!(lines.all_won(&mut vec![]), "{}", context());
}

struct Lines<'a> {
    game: &'a Game,
    task: Task,
    plan: &'a Plan,
    seen: HashSet<[Vec<Cell>; 2]>,
}

impl Lines<'_> {
    fn all_won(&mut self, played: &mut Vec<Cell>) -> bool {
        let (game, attacker, winner) = (self.game, self.task.attacker, self.plan.winner());
        let mut now = Game { first_moves: None, ..game.clone() };
        played
            .iter()
            .zip(game.schedule.turns(played.len()))
            .for_each(|(&cell, side)| now.placed[side].push(cell));
        now.tidy();
        if !self.seen.insert(Side::BOTH.map(|side| now.placed[side].clone())) {
            return true;
        }
        let has_won = |&player: &Side| minimax::wins(&now, Question { player, within: Some(0) });
        let is_spent = now.placed[attacker].len() - game.placed[attacker].len() == self.task.turns as usize;
        if let Some(side) = Side::BOTH.into_iter().find(has_won).or(is_spent.then_some(!attacker)) {
            return side == winner;
        }
        let mut moves = if played.is_empty() { game } else { &now }.legal_first_moves();
        if game.schedule.turns(game.free_count()).nth(played.len()) == Some(winner) {
            let chosen = self.plan.next_move(game, played);
            moves.retain(|&cell| Some(cell) == chosen);
        }
        !moves.is_empty()
            && moves.into_iter().all(|cell| {
                played.push(cell);
                let won = self.all_won(played);
                played.pop();
                won
            })
    }
}
