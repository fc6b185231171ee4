//! Why an arena, or a certificate about one, is rejected.

use super::{LARGEST, Player};

/// Nodes are given by name, and quoted, because names come from the user's file.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ArenaFault {
    #[error("the arena has more than {LARGEST} nodes or moves")]
    TooLarge,
    #[error("the arena's lists do not fit together")]
    Misshapen,
    #[error("there is no node number {0}")]
    NoSuchNode(u32),
    #[error("two nodes are named {0:?}")]
    NameTwice(String),
    #[error("the game ends at {0:?}, which yet has moves")]
    MovesAfterEnd(String),
    #[error("the moves of {0:?} are not a full matrix with at least one entry")]
    NoMatrix(String),
    #[error("play is cut at {0:?}, which has no estimate")]
    NoEstimate(String),

    #[error("this step has no place in a proof of such a claim")]
    StrayStep,
    #[error("{0:?} is listed twice")]
    ListedTwice(String),
    #[error("player {0} cannot force play from {1:?} to a win or to the nodes ranked before it")]
    NotForced(Player, String),
    #[error("player {0} is not held back at {1:?} for as long as is claimed")]
    NotHeld(Player, String),
    #[error("play stops at {0:?}, so it cannot be listed")]
    PlayStops(String),
    #[error("no choice at {0:?} is known to secure the value")]
    NotSecured(String),
    #[error("a choice at {0:?} may get more than the value")]
    NotCapped(String),
    #[error("the steps do not prove the claim's field `{0}`")]
    Unproved(&'static str),
}
