//! What a certificate says, and which strategies each part of that needs.

use std::fmt;
use std::hash::Hash;

use serde::{Deserialize, Serialize};

use super::{Graph, RulesFault, START};
use crate::arena::{Node, Player, Question};
use crate::positional::Outcome;
use crate::words::nor_can;
use crate::{counted, shown};

/// A field is `None` if it was not asked for, has no meaning here, or was left open by a limit.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Answer {
    pub wins: bool,
    /// The label of a winning move, if the player wins and starts.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub first_move: Option<String>,
    /// The fewest own moves that force the win.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub moves: Option<u32>,
    /// Where a limit has stopped the search for `moves`: the bounds on it that are proved.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub moves_at_least: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub moves_at_most: Option<u32>,
    /// A loss is a win of the opponent's within the same bound.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub outcome: Option<Outcome>,
    /// Each first move, whoever makes it, and whether the player wins after it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub openings: Option<Vec<(String, Option<bool>)>>,
}

/// What the first line states.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Claim {
    pub question: Question,
    pub answer: Answer,
}

/// That `attacker` does or does not force a win from `node` within the bound.
#[derive(Clone, Copy, Debug)]
pub struct Obligation {
    /// The part of the answer that rests on it.
    pub field: &'static str,
    pub attacker: Player,
    pub wins: bool,
    pub node: Node,
    pub within: Option<u32>,
}

impl Claim {
    /// What must hold for the answer to be true, but for its first move. If the answer has openings and play goes on,
    /// the graph must know the player and the moves at the start.
    pub fn obligations<P: Eq + Hash>(&self, graph: &Graph<P>) -> Result<Vec<Obligation>, RulesFault> {
        let Claim { question: Question { player, within }, ref answer } = *self;
        let main = Obligation { field: "wins", attacker: player, wins: answer.wins, node: START, within };
        let mut all = vec![main];
        let (at_least, at_most) =
            ([answer.moves, answer.moves_at_least], [answer.moves, answer.moves_at_most]);
        if !answer.wins && at_least.iter().chain(&at_most).any(Option::is_some) {
            return Err(RulesFault::Unproved("moves"));
        }
        for moves in at_most.into_iter().flatten() {
            all.push(Obligation { field: "moves", within: Some(moves), ..main });
        }
        for fewer in at_least.into_iter().filter_map(|moves| moves?.checked_sub(1)) {
            all.push(Obligation { field: "moves", wins: false, within: Some(fewer), ..main });
        }
        match answer.outcome {
            Some(outcome) if (outcome == Outcome::Win) != answer.wins => {
                return Err(RulesFault::Unproved("outcome"));
            }
            None | Some(Outcome::Win) => {}
            Some(outcome) => {
                all.push(Obligation {
                    field: "outcome",
                    attacker: !player,
                    wins: outcome == Outcome::Loss,
                    ..main
                });
            }
        }
        if let Some(openings) = &answer.openings {
            let unproved = RulesFault::Unproved("openings");
            let mut claimed: Vec<_> = openings.iter().collect();
            let mut moves = graph.moves(START).unwrap_or_default().to_vec();
            claimed.sort();
            moves.sort_by_key(|&it| graph.label(it));
            if !claimed.iter().map(|it| it.0.as_str()).eq(moves.iter().map(|&it| graph.label(it))) {
                return Err(unproved);
            }
            let cost = u32::from(graph.known(START).player == Some(player));
            for (&(_, wins), opening) in claimed.into_iter().zip(moves) {
                match (wins, within.map(|bound| bound.checked_sub(cost))) {
                    // The bound does not allow the opening itself.
                    (Some(true), Some(None)) => return Err(unproved),
                    (None, _) | (_, Some(None)) => {}
                    (Some(wins), left) => {
                        let (node, within) = (opening.to, left.flatten());
                        all.push(Obligation { field: "openings", attacker: player, wins, node, within });
                    }
                }
            }
        }
        Ok(all)
    }
}

impl fmt::Display for Claim {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Claim { question: Question { player, within }, answer } = self;
        let within = answer.moves_at_most.or(*within);
        let bound = within.map_or(String::new(), |it| format!(" within {}", counted(it, "move")));
        if answer.wins {
            let exactly = |moves| format!(" in {}, and no sooner", counted(moves, "move"));
            let starting = answer.first_move.as_ref().map(|it| format!(", starting with {}", shown(it)));
            let speed = answer.moves.map_or(bound, exactly);
            return write!(f, "Player {player} wins{speed}{}.", starting.unwrap_or_default());
        }
        write!(f, "Player {player} cannot force a win{bound}")?;
        match answer.outcome {
            Some(Outcome::Draw) => write!(f, "{}.", nor_can(format!("player {}", !*player), within)),
            Some(_) => write!(f, ", and player {} can: it is a loss.", !*player),
            None => write!(f, "."),
        }
    }
}
