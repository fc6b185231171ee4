//! A claim about PyRat, as an [`Answer`].

use serde::Serialize;

use super::{Counts, Move, Opponent, Proof, Rules, Statement, Strategy};
use crate::driver::{self, Answer, Details};
use crate::games::arena::{self, Label, Regions};

/// More positions than this are counted, and not listed.
const MOST_LISTED: u64 = 250_000;

#[derive(Debug, Serialize)]
#[non_exhaustive]
pub struct MazeDetails {
    pub opponent: Opponent,
    /// The moves that beat a greedy opponent.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub line: Option<Vec<Move>>,
    #[serde(flatten)]
    pub regions: Option<MazeRegions>,
    #[serde(skip)]
    claims: Vec<String>,
}

#[derive(Debug, Serialize)]
#[non_exhaustive]
pub struct MazeRegions {
    pub start: String,
    pub positions: u64,
    pub counts: Counts,
    #[serde(flatten)]
    pub lists: Regions,
}

pub(super) fn answer(statement: &Statement, proof: &Proof) -> Answer {
    let Statement { game, question, answer } = statement;
    let strategy = Strategy::new(statement, proof);
    let openings = answer.openings.as_ref().zip(Rules::new(game).ok()).map(|(winning, rules)| {
        let ways = rules.moves(game.start.places[question.player as usize]);
        let open = ways.filter(|_| rules.end(&game.start).is_none());
        open.map(|way| (way.to_string(), Some(winning.contains(&way)))).collect()
    });
    let line = (question.opponent == Opponent::Greedy && answer.first_move.is_some()).then(|| match proof {
        Proof::Line(moves) => moves.clone(),
        _ => strategy.as_ref().map(Strategy::line).unwrap_or_default(),
    });
    let regions = answer.regions.zip(strategy).map(|(counts, strategy)| regions(counts, &strategy));
    let claims = statement.details().into_iter().collect();
    Answer {
        wins: Some(answer.wins),
        player: Some(driver::Player::Number(question.player as u8)),
        within: question.within,
        first_move: answer.first_move.map(named),
        moves: answer.moves,
        moves_at_least: None,
        moves_at_most: None,
        outcome: answer.outcome,
        openings,
        sentence: statement.sentence(),
        footer: vec![format!("Game: {}.", game.describe())],
        details: Some(Box::new(MazeDetails { opponent: question.opponent, line, regions, claims })),
    }
}

fn named(way: Move) -> driver::Move {
    driver::Move::Named(way.to_string())
}

fn regions(counts: Counts, strategy: &Strategy) -> MazeRegions {
    let positions = counts.rat + counts.python + counts.neither;
    let label = |position| {
        let winner = strategy.winner(&position);
        let play = winner.and_then(|(player, _)| strategy.best_move(player, &position)).map(named);
        let win = winner.map(|(player, turns)| (arena::Player::BOTH[player as usize], turns));
        Label { position: position.to_string(), win, play }
    };
    let labels = (positions <= MOST_LISTED).then(|| strategy.positions().map(label).collect());
    let lists = Regions { labels, is_impartial: false };
    MazeRegions { start: strategy.rules().game().start.to_string(), positions, counts, lists }
}

impl Details for MazeDetails {
    fn lines(&self, _: &Answer, _: bool) -> Vec<String> {
        let run = |run: &[Move]| {
            if run.len() == 1 { run[0].to_string() } else { format!("{} {}", run[0], run.len()) }
        };
        let in_runs = |line: &Vec<Move>| line.chunk_by(|a, b| a == b).map(run).collect::<Vec<_>>().join(", ");
        let line = self.line.iter().map(|line| format!("A winning line: {}.", in_runs(line)));
        self.claims.iter().cloned().chain(line).collect()
    }
}
