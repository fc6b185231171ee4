//! What a certificate says of an arena, as data and in words.

use serde::{Deserialize, Serialize};

use super::{Answer, Arena, Maximin, Player, Question, Role, Score, Valuation};
use crate::counted;
use crate::positional::Outcome;
use crate::words::nor_can;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase", deny_unknown_fields)]
#[non_exhaustive]
pub enum Claim {
    Win {
        question: Question,
        answer: Answer,
    },
    /// Every distance of both players is exact, and each wins from so many nodes.
    Regions {
        #[serde(default, skip_serializing_if = "Option::is_none")]
        within: Option<u32>,
        won: [usize; 2],
    },
    Value {
        question: Maximin,
        answer: Valuation,
    },
}

impl Claim {
    /// Whether the player who was asked about wins from the start. Regions and estimates do not say.
    pub fn wins(&self) -> Option<bool> {
        match self {
            Claim::Win { answer, .. } => Some(answer.wins),
            Claim::Value { question: Maximin { player, depth: None }, answer } => {
                Some(player.worth(answer.value) > Score::ZERO)
            }
            _ => None,
        }
    }

    /// The claim as one sentence. Its moves must be moves of `arena`.
    pub fn sentence(&self, arena: &Arena) -> String {
        let starting = |player, choice: Option<usize>| {
            choice.map_or(String::new(), |it| format!(", starting with {}", arena.opening(player, it)))
        };
        let bound = |within: Option<u32>| within.map_or(String::new(), |it| format!(" within {}", moves(it)));
        let start = arena.shown(arena.start());
        match *self {
            Claim::Win { question: Question { player, within }, ref answer } if answer.wins => {
                let speed =
                    answer.moves.map_or(bound(within), |it| format!(" in {}, and no sooner", moves(it)));
                format!("Player {player} wins from {start}{speed}{}.", starting(player, answer.first_move))
            }
            Claim::Win { question: Question { player, within }, ref answer } => {
                let rest = match answer.outcome {
                    Some(Outcome::Draw) => nor_can(format!("player {}", !player), within),
                    Some(_) => format!(", and player {} can: it is a loss", !player),
                    None => String::new(),
                };
                format!("Player {player} cannot force a win from {start}{}{rest}.", bound(within))
            }
            Claim::Regions { within, won: [zero, one] } => format!(
                "Of {}, player 0 wins{} from {zero}, player 1 from {one}, and neither from {}.",
                counted(arena.nodes().len(), "position"),
                bound(within),
                arena.nodes().len() - zero - one
            ),
            Claim::Value { question: Maximin { player, depth }, ref answer } => {
                let is_simultaneous = arena.nodes().any(|node| matches!(arena.role(node), Role::Both(_)));
                let whose =
                    if is_simultaneous { format!(" that player {player} can guarantee") } else { "".into() };
                let value = match answer.value.outright_winner() {
                    Some(winner) => format!("an outright win for player {winner}"),
                    None => answer.value.to_string(),
                };
                let subject = match depth {
                    Some(depth) => format!("An estimate, with play cut after {}: the value", moves(depth)),
                    None => "The value".into(),
                };
                format!("{subject}{whose} at {start} is {value}{}.", starting(player, answer.first_move))
            }
        }
    }
}

impl Arena {
    /// A first move in words: the node that it leads to, or the player's row or column.
    pub fn opening(&self, player: Player, choice: usize) -> String {
        match (self.role(self.start()), player) {
            (Role::Both(_), Player::Zero) => format!("row {choice}"),
            (Role::Both(_), Player::One) => format!("column {choice}"),
            _ => self.shown(self.moves(self.start())[choice]),
        }
    }

    /// Its counts, such as `7 positions, 10 moves`.
    pub fn describe(&self) -> String {
        format!("{}, {}", counted(self.nodes().len(), "position"), counted(self.draft().moves.len(), "move"))
    }
}

fn moves(count: u32) -> String {
    counted(count, "move")
}
