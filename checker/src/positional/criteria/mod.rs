//! Theorems that close a claim in one step, with no lemma and no search. docs/criteria.md states each of them.

mod colouring;
mod graph;
mod pair_degree;
mod potential;
mod start;
mod upper;

use serde::{Deserialize, Serialize};

pub use graph::{Graph, Groups};
pub use pair_degree::pair_degree;
pub use potential::{Scale, Tally};
pub use start::Start;
pub use upper::{ONE, Weight};

use super::{Claim, Closed};
use crate::Fault;
use crate::game::{Cell, Game};
use crate::lines::Lines;

/// The winner plays `opening`, and then the theorem holds with the loser to move.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Criterion {
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub opening: Vec<Cell>,
    pub reason: Reason,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
#[non_exhaustive]
pub enum Reason {
    /// The defender takes heaviest cells: Erdős and Selfridge, and its forms for a bias, a lead and a share.
    Potential,
    /// Maker takes heaviest cells, by Beck.
    PairDegree,
    /// Maker mends each tree from the other, by Lehman.
    Trees([Vec<Cell>; 2]),
    /// Breaker keeps these two terminals apart in both forests.
    Forests { ends: [u32; 2], forests: [Vec<Cell>; 2] },
    /// Maker needs more of these edges than Breaker leaves.
    Cut(Vec<Cell>),
    /// The lines that follow refute every 2-colouring, so the first player has a win.
    UncolourableNamesNoMove,
}

/// Why a criterion does not prove a claim.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Unmet {
    #[error("the criterion does not serve this goal")]
    Goal,
    #[error("the criterion does not give this side its way")]
    Winner,
    #[error("Breaker has sets of its own")]
    Race,
    #[error("the criterion does not promise a win within the bound")]
    Bound,
    #[error("the loser can move twice running")]
    DoubleTurn,
    #[error("the winner must start with a free choice, and the turns must alternate")]
    NotFirst,
    #[error("the opening must have {0} stones")]
    OpeningLength(usize),
    #[error("the share is not above 1/2")]
    SmallShare,
    #[error("the potential could reach 1")]
    PotentialTooHigh,
    #[error("the potential could fall to 0")]
    PotentialTooLow,
    #[error("a cell lies in more than two hubs")]
    NotGraph,
    #[error("cell number {0} is not a free edge, or is named twice")]
    NotEdge(Cell),
    #[error("the trees do not both join the terminals and each other's vertices")]
    NotSpanning,
    #[error("the ends are not two terminals, or a forest has a cycle or joins them")]
    NotForests,
    #[error("Maker may get enough edges of the cut")]
    CutTooWide,
}

impl Start<'_> {
    /// Tests a reason that needs no further line, once the opening is played.
    pub fn require(&self, reason: &Reason) -> Result<(), Unmet> {
        if self.opening_length() > 0 {
            return Err(Unmet::OpeningLength(self.opening_length()));
        }
        match reason {
            Reason::Potential => self.require_low_potential(),
            Reason::PairDegree => self.require_high_potential(),
            Reason::Trees(trees) => self.require_trees(trees),
            Reason::Forests { ends, forests } => self.require_forests(*ends, forests),
            Reason::Cut(cut) => self.require_cut(cut),
            Reason::UncolourableNamesNoMove => Err(Unmet::NotFirst),
        }
    }
}

pub(super) fn close(
    game: &Game,
    claim: &Claim,
    step: &Criterion,
    lines: &mut Lines,
) -> Result<Closed, Fault> {
    let start = Start::new(game, claim);
    if step.reason == Reason::UncolourableNamesNoMove {
        if !step.opening.is_empty() {
            return Err(Unmet::OpeningLength(0).into());
        }
        let statement = crate::colouring::Statement { game: start.sets_to_colour()?, colourable: false };
        crate::colouring::replay(statement, lines)?;
        return Ok(Closed { first_move: None, names_no_move: true });
    }
    start.after(&step.opening)?.require(&step.reason)?;
    let first_move = step.opening.first().copied().filter(|_| game.schedule.mover(0) == claim.winner);
    Ok(Closed { first_move, names_no_move: false })
}
