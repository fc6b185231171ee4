//! The `search` engine: proof-number search in which every result is a lemma with a zone.
//!
//! docs/search.md describes the techniques and how they meet the checker's rules.

mod bits;
mod block;
mod cpu;
mod export;
mod lemma;
mod library;
mod measured;
mod mirrors;
mod node;
mod paths;
mod pricing;
mod recall;
mod replies;
mod rules;
mod sets;
mod setup;
mod solver;
mod store;
mod table;
mod tune;
mod worker;

use crate::checker::positional::Task;
use crate::engine::Engine;
use crate::game::{Game, Goal, Side};
use crate::limits::{Limits, Stop};
use crate::proof::Proof;
use solver::Solver;

/// The most free cells that the search takes.
pub const MOST_CELLS: usize = 4096;

/// Keeps its table from one task to the next while the attacker stays the same.
pub struct Search<'a> {
    game: &'a Game,
    solver: Option<(Side, Box<dyn Engine + 'a>)>,
}

impl<'a> Search<'a> {
    pub fn new(game: &'a Game) -> Self {
        Search { game, solver: None }
    }

    fn solver_for(game: &'a Game, attacker: Side) -> Result<Box<dyn Engine + 'a>, Stop> {
        // The two ends of a connection take a bit each.
        let ends = if matches!(game.goal, Goal::Connect { .. }) { 2 } else { 0 };
        Ok(match game.free_count() + ends {
            0..=64 => Box::new(Solver::<1>::new(game, attacker)),
            65..=128 => Box::new(Solver::<2>::new(game, attacker)),
            129..=256 => Box::new(Solver::<4>::new(game, attacker)),
            257..=1024 => Box::new(Solver::<16>::new(game, attacker)),
            1025..=MOST_CELLS => Box::new(Solver::<64>::new(game, attacker)),
            cells => {
                return Err(Stop::TooLarge(format!(
                    "{cells} free cells, where the search takes {MOST_CELLS}"
                )));
            }
        })
    }
}

impl Engine for Search<'_> {
    fn decide(&mut self, task: &Task, limits: &Limits) -> Result<Proof, Stop> {
        let kept = self.solver.take().filter(|(attacker, _)| *attacker == task.attacker);
        let solver =
            kept.map_or_else(|| Self::solver_for(self.game, task.attacker), |(_, solver)| Ok(solver))?;
        self.solver.insert((task.attacker, solver)).1.decide(task, limits)
    }
}
