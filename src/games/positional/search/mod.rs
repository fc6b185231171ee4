//! The `search` engine: depth-first proof-number search in which every result is a lemma with a relevance zone.
//!
//! Start at `dfpn`, the main loop. `rules` is what it asks of a kind of goal, and `sets`, `paths`, `block` and
//! `measured` answer. docs/search.md describes the techniques and how they meet the checker's rules.

pub(crate) mod bits;
mod block;
mod cover_leaves;
mod cpu;
mod cuts;
mod dfpn;
mod export;
pub(crate) mod jobs;
mod journal;
mod lemma;
mod lemma_index;
mod measured;
mod model;
mod needs;
mod node;
mod outlook;
mod paths;
mod proof_numbers;
mod replies;
mod reuse;
mod room;
mod rules;
mod sets;
mod setup;
mod solver;
mod store;
mod symmetries;
#[cfg(test)]
mod tests;
#[cfg(any(test, feature = "training"))]
pub mod training;
mod translations;
mod transposition;

use gamecert_check::game::{Game, Goal, Side};
use gamecert_check::positional::Task;

use crate::base::limits::{Limits, Stop};
use crate::base::storage::Folder;
pub use crate::driver::Technique;
use crate::games::positional::engine::Engine;
use crate::games::positional::proof::Proof;
pub(crate) use journal::require_own_lemmas;
use setup::Setup;
use solver::{AnySolver, Solver};

/// The most free cells that the search takes.
pub(crate) const MOST_CELLS: usize = 4096;

/// The bits that a set of cells takes: one for each free cell, and one for each end of a connection.
pub(crate) fn width(game: &Game) -> usize {
    game.free_count() + if matches!(game.goal, Goal::Connect { .. }) { 2 } else { 0 }
}

/// Where a search keeps its lemmas, and the round of jobs that works for it, if one does.
#[derive(Clone, Copy)]
pub(crate) struct Keeping<'a> {
    pub folder: &'a Folder,
    pub round: Option<&'a jobs::Round>,
}

/// Keeps its table from one task to the next while the attacker stays the same.
pub struct Search<'a> {
    game: &'a Game,
    unused: Vec<Technique>,
    keeping: Option<Keeping<'a>>,
    solver: Option<(Side, Box<dyn AnySolver + 'a>)>,
}

impl<'a> Search<'a> {
    pub fn new(game: &'a Game) -> Self {
        Search { game, unused: vec![], keeping: None, solver: None }
    }

    /// The search with some techniques switched off.
    pub fn without(self, techniques: &[Technique]) -> Self {
        Search { unused: techniques.to_vec(), ..self }
    }

    pub(crate) fn keeping(self, keeping: Option<Keeping<'a>>) -> Self {
        Search { keeping, ..self }
    }

    fn solver_for(&self, attacker: Side) -> Result<Box<dyn AnySolver + 'a>, Stop> {
        let game = self.game;
        let setup = || Setup::new(game, attacker, &self.unused);
        Ok(match width(game) {
            0..=64 => Box::new(Solver::<1>::new(setup(), self.keeping)),
            65..=128 => Box::new(Solver::<2>::new(setup(), self.keeping)),
            129..=256 => Box::new(Solver::<4>::new(setup(), self.keeping)),
            257..=384 => Box::new(Solver::<6>::new(setup(), self.keeping)),
            385..=1024 => Box::new(Solver::<16>::new(setup(), self.keeping)),
            1025..=MOST_CELLS => Box::new(Solver::<64>::new(setup(), self.keeping)),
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
        let solver = kept.map_or_else(|| self.solver_for(task.attacker), |(_, solver)| Ok(solver))?;
        self.solver.insert((task.attacker, solver)).1.decide(task, limits)
    }
}
