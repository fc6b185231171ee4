//! Puts the tasks of a question to an engine, and writes the certificate of the answer.

use std::time::Instant;

use gamecert_check::convention::{
    Answer, Convention, Game, KIND, Position, Statement, Step, Task, Verdict, walk,
};
use gamecert_check::game::{Cell, Side};
use gamecert_check::positional::{Outcome, Question};
use gamecert_check::query::Parts;
use gamecert_check::{Fault, Rejection};
use rustc_hash::FxHashMap;

use super::engine::Engine;
use super::minimax::Minimax;
use super::search;
use crate::base::certificate::{count_steps, first_line, push_line};
use crate::base::limits::{Limits, Stop};

const MOST_OPENINGS: usize = 200_000;
/// The share of the time that the parts of an answer may take. The rest is for the certificate.
const SHARE_FOR_PARTS: f64 = 0.5;

pub(super) struct Prover<'a> {
    game: &'a Game,
    is_minimax: bool,
    /// Each keeps its table for the certificate.
    engines: Vec<(Task, Position, Box<dyn Engine>)>,
}

/// Why there is no certificate.
pub(super) enum Halt {
    Stopped(Stop),
    Rejected(Rejection),
}

impl From<Stop> for Halt {
    fn from(stop: Stop) -> Self {
        Halt::Stopped(stop)
    }
}

impl From<Fault> for Halt {
    fn from(fault: Fault) -> Self {
        Halt::Rejected(Rejection { line: 1, step: None, fault })
    }
}

impl<'a> Prover<'a> {
    pub fn new(game: &'a Game, is_minimax: bool) -> Self {
        Prover { game, is_minimax, engines: vec![] }
    }

    /// The place of the question's engine.
    fn engine(&mut self, question: Question) -> Result<usize, Stop> {
        let (game, task) = (self.game, Task::new(self.game, question));
        if let Some(place) = self.engines.iter().position(|(known, ..)| *known == task) {
            return Ok(place);
        }
        let engine: Box<dyn Engine> = match self.is_minimax {
            true => Box::new(Minimax::new(game, question)?),
            false => search::engine(task.clone(), game.board.legal_first_moves()),
        };
        let start = Position::start(game, &task);
        self.engines.push((task, start, engine));
        Ok(self.engines.len() - 1)
    }

    fn wins(&mut self, question: Question, opening: Option<&[Cell]>, limits: &Limits) -> Result<bool, Stop> {
        limits.spend(0)?;
        let place = self.engine(question)?;
        let (task, start, engine) = &mut self.engines[place];
        let position = opening.map_or_else(|| start.clone(), |cells| start.after(task, cells));
        let winner = position.winner(task).map_or_else(|| engine.winner(&position, limits), Ok)?;
        Ok(winner == question.player)
    }

    /// Once it is known who wins, a limit leaves only the other parts open. That limit is returned too.
    pub fn decide(
        &mut self,
        question: Question,
        parts: Parts,
        limits: &Limits,
    ) -> Result<(Answer, Option<Stop>), Stop> {
        let mut answer = Answer { wins: self.wins(question, None, limits)?, ..Answer::default() };
        let now = Instant::now();
        let deadline =
            limits.deadline.map(|end| now + end.saturating_duration_since(now).mul_f64(SHARE_FOR_PARTS));
        let limits = Limits { deadline, ..limits.clone() };
        let stops = [
            parts.outcome.then(|| self.add_outcome(question, &mut answer, &limits)),
            (parts.shortest && answer.wins).then(|| self.add_moves(question, &mut answer, &limits)),
            parts.openings.then(|| self.add_openings(question, &mut answer, &limits)),
        ];
        Ok((answer, stops.into_iter().flatten().find_map(Result::err)))
    }

    fn add_outcome(&mut self, question: Question, answer: &mut Answer, limits: &Limits) -> Result<(), Stop> {
        let rival = Question { player: !question.player, ..question };
        let may_draw = !answer.wins && self.game.convention == Convention::AvoiderAvoider;
        let is_draw = may_draw && !self.wins(rival, None, limits)?;
        let decisive = if answer.wins { Outcome::Win } else { Outcome::Loss };
        answer.outcome = Some(if is_draw { Outcome::Draw } else { decisive });
        Ok(())
    }

    fn add_moves(&mut self, question: Question, answer: &mut Answer, limits: &Limits) -> Result<(), Stop> {
        let counted = if self.game.convention.has_offers() { Side::Maker } else { question.player };
        let most = Task::new(self.game, question).stones_left(counted, self.game.board.free_count()) as u32;
        for least in 0..=most {
            answer.moves = Some([least, most]);
            if self.wins(Question { within: Some(least), ..question }, None, limits)? {
                answer.moves = Some([least, least]);
                break;
            }
        }
        Ok(())
    }

    fn add_openings(&mut self, question: Question, answer: &mut Answer, limits: &Limits) -> Result<(), Stop> {
        let count = self.game.first_moves().take(MOST_OPENINGS + 1).count();
        if count > MOST_OPENINGS {
            return Err(Stop::TooLarge(format!("there are more than {MOST_OPENINGS} openings")));
        }
        let results = answer.openings.insert(vec![None; count]);
        for (cells, result) in self.game.first_moves().zip(results) {
            *result = Some(self.wins(question, Some(&cells), limits)?);
        }
        Ok(())
    }

    /// Follows the checker's own walk, which asks for each step that it needs.
    pub fn certificate(mut self, statement: Statement, limits: &Limits) -> Result<(Verdict, Vec<u8>), Halt> {
        let (mut text, mut current, mut names_move) =
            (first_line(KIND, &statement), None, statement.answer.wins);
        // By question, for each shape that had a step: where each of its live cells, ascending, stands in the engine's order.
        let mut shapes: FxHashMap<_, FxHashMap<Box<[u32]>, Vec<u32>>> = FxHashMap::default();
        let verdict = walk(statement, &mut |claim, _, position| {
            limits.spend(0)?;
            let place = match current {
                Some((question, place)) if question == claim.question => place,
                _ => current.insert((claim.question, self.engine(claim.question)?)).1,
            };
            let shapes = shapes.entry((claim.question.player, claim.question.within)).or_default();
            let engine = &mut self.engines[place].2;
            let order = position.offer().is_empty().then(|| engine.order(position));
            let shape = order.map(|order| (position.form(&order), order));
            let step = match shape.as_ref().and_then(|(form, order)| Some((shapes.get(form)?, order))) {
                Some((places, order)) => {
                    Step::Like(places.iter().map(|&place| order[place as usize]).collect())
                }
                None => engine.step(position, claim.winner, names_move, limits)?,
            };
            names_move &= matches!(step, Step::Only(_));
            if let Some((form, order)) = shape.filter(|_| !matches!(step, Step::Like(_) | Step::Only(_))) {
                let mut places = Vec::from_iter(0..order.len() as u32);
                places.sort_unstable_by_key(|&place| order[place as usize]);
                shapes.insert(form, places);
            }
            push_line(&mut text, &step);
            if text.len() > limits.memory / 4 { Err(Halt::Stopped(Stop::Memory)) } else { Ok(step) }
        });
        match verdict {
            Ok(verdict) => Ok((verdict, text)),
            Err(Halt::Rejected(rejection)) => {
                Err(Halt::Rejected(Rejection { line: count_steps(&text) + 1, ..rejection }))
            }
            Err(halt) => Err(halt),
        }
    }
}
