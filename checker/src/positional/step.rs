//! The lines of a positional certificate. docs/certificates.md gives their meaning.

use serde::{Deserialize, Serialize};

use super::criteria::Criterion;
use super::{Answer, Drawing, Question};
use crate::game::{Cell, Game, Phase, Side};

/// What the first line states.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Statement {
    pub game: Game,
    pub question: Question,
    pub answer: Answer,
}

/// A reference to an earlier step of the same claim.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Cite {
    /// How far back the step is: 1 is the line before.
    pub back: u32,
    /// Nothing cites that step again, so the checker may forget it.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub last: bool,
    /// In `replies` and `close`: the one move that this citation is for.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub cell: Option<Cell>,
    /// In `replies`, with `cell`: moves that `cell` dominates.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub also: Vec<Cell>,
    /// In `replies`: cells that widen the cited zone, so that the citation does not answer them.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub except: Vec<Cell>,
}

/// One line after the first. `within` is the number of attacker's stones for which a defence holds.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase", deny_unknown_fields)]
pub enum Step {
    /// `side` has reached its goal with the stones `own`.
    Reached {
        side: Side,
        own: Vec<Cell>,
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        zone: Vec<Cell>,
    },
    /// The attacker is too far from the goal.
    Slow {
        #[serde(default, skip_serializing_if = "Option::is_none")]
        within: Option<u32>,
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        own: Vec<Cell>,
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        zone: Vec<Cell>,
        /// When Breaker attacks: disjoint groups, each of which would give Maker the goal.
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        bars: Vec<Vec<Cell>>,
    },
    /// The defender gets a cell of each of these disjoint pairs.
    Pairing { phase: Phase, pairs: Vec<[Cell; 2]> },
    /// The defender gets a cell of each group, by Erdős and Selfridge.
    Potential { phase: Phase, groups: Vec<Vec<Cell>> },
    /// The player to move takes `cell`.
    Move { phase: Phase, cell: Cell, cite: Cite },
    /// Every move of the player to move is answered.
    Replies {
        phase: Phase,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        within: Option<u32>,
        /// Cells that need no answer because the lemma's side must own them.
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        own: Vec<Cell>,
        /// In a connection game: moves, each with the answer that leaves its stone dead.
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        reversible: Vec<[Cell; 2]>,
        cites: Vec<Cite>,
    },
    /// The defender holds disjoint zones at once, by answering in the zone where the attacker played.
    Parts { phase: Phase, cites: Vec<Cite> },
    /// The cited lemma, for the fewer positions that also meet `own` and `zone`.
    Narrow {
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        own: Vec<Cell>,
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        zone: Vec<Cell>,
        cite: Cite,
    },
    /// In a connection game: no path needs `cell`, given the stones `own`.
    Dead {
        cell: Cell,
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        own: Vec<Cell>,
        cite: Cite,
    },
    /// In a connection game: either cell of `pair` serves the lemma's side as well as both.
    Captured {
        phase: Phase,
        pair: [Cell; 2],
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        own: Vec<Cell>,
        cite: Cite,
    },
    /// In a connection game: `cells` lie on no path that Maker can finish with `within` stones.
    Distant {
        within: u32,
        cells: Vec<Cell>,
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        own: Vec<Cell>,
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        zone: Vec<Cell>,
        cite: Cite,
    },
    /// In a connection game: stones and disjoint virtual connections join the hubs `ends`, or else the terminals.
    Links {
        phase: Phase,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        ends: Option<[u32; 2]>,
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        own: Vec<Cell>,
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        cites: Vec<Cite>,
    },
    /// Declares a drawing of a connection game in the plane, whose faces are the hubs of Breaker's `links`.
    Planar(Drawing),
    /// Declares a symmetry of the goals: cell `i` goes to `map[i]`.
    Symmetry { map: Vec<Cell> },
    /// Declares a map of some cells that takes sets to sets, such as a translation. It is numbered with the symmetries.
    Embedding { map: Vec<Option<Cell>> },
    /// The image of a lemma under the claim's symmetry or embedding of this number, counting from 0.
    Image { symmetry: u32, cite: Cite },
    /// Ends the proof of one claim.
    Close { cites: Vec<Cite> },
    /// Ends the proof of one claim by a theorem.
    Criterion(Criterion),
}

impl Step {
    pub fn rule(&self) -> &'static str {
        match self {
            Step::Reached { .. } => "reached",
            Step::Slow { .. } => "slow",
            Step::Pairing { .. } => "pairing",
            Step::Potential { .. } => "potential",
            Step::Move { .. } => "move",
            Step::Replies { .. } => "replies",
            Step::Parts { .. } => "parts",
            Step::Narrow { .. } => "narrow",
            Step::Dead { .. } => "dead",
            Step::Captured { .. } => "captured",
            Step::Distant { .. } => "distant",
            Step::Links { .. } => "links",
            Step::Planar(_) => "planar",
            Step::Symmetry { .. } => "symmetry",
            Step::Embedding { .. } => "embedding",
            Step::Image { .. } => "image",
            Step::Close { .. } => "close",
            Step::Criterion(_) => "criterion",
        }
    }

    pub fn cites_mut(&mut self) -> &mut [Cite] {
        match self {
            Step::Move { cite, .. }
            | Step::Image { cite, .. }
            | Step::Narrow { cite, .. }
            | Step::Dead { cite, .. }
            | Step::Captured { cite, .. }
            | Step::Distant { cite, .. } => std::slice::from_mut(cite),
            Step::Replies { cites, .. }
            | Step::Parts { cites, .. }
            | Step::Links { cites, .. }
            | Step::Close { cites } => cites,
            _ => &mut [],
        }
    }
}
