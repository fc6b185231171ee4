//! Strategy stealing: if the sets have no 2-colouring, no play is a draw, so the first player has a win (Hales and
//! Jewett, "Regularity and positional games", 1963). The proof names no move.

use gamecert_check::game::Game;
use gamecert_check::positional::criteria::{Criterion, Reason, Start, Unmet};
use gamecert_check::positional::{Claim, Step, Task};

use super::Miss;
use crate::base::certificate::line;
use crate::base::limits::Limits;
use crate::games::positional::hypergraph::{self, Options};
use crate::games::positional::proof::Proof;

fn claim(game: &Game, task: &Task) -> Claim {
    Claim { task: task.clone(), winner: game.schedule.mover(0) }
}

/// Whether the task would be decided if the sets had no 2-colouring.
pub(crate) fn could_steal(game: &Game, task: &Task) -> Result<(), Unmet> {
    Start::new(game, &claim(game, task)).require_stealing().map_err(|unmet| match unmet {
        Unmet::Winner => Unmet::NotFirst,
        unmet => unmet,
    })
}

/// Fails when there is a colouring.
pub(crate) fn steal(game: &Game, task: &Task, limits: &Limits) -> Result<Proof, Miss> {
    let claim = claim(game, task);
    let sets = Start::new(game, &claim).sets_to_colour()?;
    let decision = hypergraph::colour(&sets, &Options { no_check: true, ..Options::default() }, limits)?;
    if decision.found.is_some() {
        return Err(Miss::Fails);
    }
    // The step takes the place of the colouring certificate's first line.
    let step = Step::Criterion(Criterion { opening: vec![], reason: Reason::UncolourableNamesNoMove });
    let mut text = decision.certificate;
    let end = text.iter().position(|&byte| byte == b'\n').expect("a certificate has a first line");
    text.splice(..=end, line(step));
    Ok(Proof::new(claim.winner, text))
}
