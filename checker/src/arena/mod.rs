//! Certificates about games on graphs, as docs/certificates-arenas.md specifies them.

mod claim;
mod distances;
mod fault;
mod graph;
mod node;
mod score;
mod value;
mod win;

use std::fmt;

use serde::{Deserialize, Serialize};

pub use claim::Claim;
pub use distances::{Distances, NEVER, one_step};
pub use fault::ArenaFault;
pub use graph::{Arena, Choices, Draft, LARGEST};
pub use node::{End, Node, Player, Role};
pub use score::{NotAScore, Score};
pub use value::{Guarantees, Maximin, State, Valuation};
pub use win::{Answer, Question};

use crate::Fault;
use crate::lines::Lines;

pub const KIND: &str = "arena";

/// What the first line states. A writer may borrow the [`Draft`].
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Statement<D = Draft> {
    pub says: Claim,
    pub arena: D,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase", deny_unknown_fields)]
#[non_exhaustive]
pub enum Step {
    /// Continues the ranking of the nodes that the player wins.
    Rank {
        player: Player,
        nodes: Vec<Node>,
    },
    /// The player needs at least so many own moves from each of these.
    Delay {
        player: Player,
        nodes: Vec<(Node, u32)>,
    },
    /// The player never wins from these.
    Trap {
        player: Player,
        nodes: Vec<Node>,
    },
    /// Continues the list of states from which the player gets at least the value.
    Secure(Vec<State>),
    /// Continues the list of states from which the player gets at most the value.
    Cap(Vec<State>),
    Close,
}

/// What a certificate about an arena establishes.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Verdict {
    pub arena: Arena,
    pub claim: Claim,
    /// For each player, with the strategies behind a claim of a win or of regions.
    pub distances: [Distances; 2],
    /// The strategies behind a claim of a value.
    pub guarantees: Option<Guarantees>,
}

impl Verdict {
    pub fn hash(&self) -> String {
        self.arena.hash()
    }

    fn take(&mut self, step: &Step) -> Result<(), ArenaFault> {
        let arena = &self.arena;
        let known = |node: Node| match node.index() < arena.nodes().len() {
            true => Ok(node),
            false => Err(ArenaFault::NoSuchNode(node.0)),
        };
        let mut delay = |player: Player, node: Node, moves: u32| {
            self.distances[player.index()].at_least[known(node)?.index()] = moves;
            Ok(())
        };
        match (step, &mut self.guarantees) {
            (Step::Delay { player, nodes }, None) => {
                nodes.iter().try_for_each(|&(node, moves)| delay(*player, node, moves))
            }
            (Step::Trap { player, nodes }, None) => {
                nodes.iter().try_for_each(|&it| delay(*player, it, NEVER))
            }
            (Step::Rank { player, nodes }, None) => {
                nodes.iter().try_for_each(|&node| self.distances[player.index()].rank(arena, known(node)?))
            }
            (Step::Secure(states), Some(lists)) => {
                states.iter().try_for_each(|&it| lists.secure(arena, State(known(it.0)?, it.1)))
            }
            (Step::Cap(states), Some(lists)) => {
                states.iter().try_for_each(|&it| lists.cap(arena, State(known(it.0)?, it.1)))
            }
            (Step::Close, _) => self.close(),
            _ => Err(ArenaFault::StrayStep),
        }
    }

    fn close(&self) -> Result<(), ArenaFault> {
        let Verdict { arena, claim, distances, guarantees } = self;
        distances.iter().try_for_each(|bounds| bounds.require_closed(arena))?;
        let unproved = match claim {
            Claim::Win { question, answer } => question.unproved(answer, arena, distances),
            Claim::Regions { within, won } => win::unproved_regions(*within, *won, distances),
            Claim::Value { answer, .. } => {
                guarantees.as_ref().map_or(Some("value"), |it| it.unproved(answer, arena))
            }
        };
        unproved.map_or(Ok(()), |field| Err(ArenaFault::Unproved(field)))
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} Arena: {}.", self.claim.sentence(&self.arena), self.arena.describe())
    }
}

pub(crate) fn replay(
    Statement { says: claim, arena }: Statement,
    lines: &mut Lines,
) -> Result<Verdict, Fault> {
    let arena = Arena::try_from(arena)?;
    let distances = Player::BOTH.map(|player| Distances::new(&arena, player));
    let guarantees = match &claim {
        Claim::Value { question, answer } => Some(Guarantees::new(*question, answer.value)),
        _ => None,
    };
    let mut verdict = Verdict { arena, claim, distances, guarantees };
    loop {
        let step = lines.next()?.ok_or(Fault::Unfinished)?;
        lines.rule = Some(match step {
            Step::Rank { .. } => "rank",
            Step::Delay { .. } => "delay",
            Step::Trap { .. } => "trap",
            Step::Secure(_) => "secure",
            Step::Cap(_) => "cap",
            Step::Close => "close",
        });
        verdict.take(&step)?;
        if step == Step::Close {
            return Ok(verdict);
        }
    }
}
