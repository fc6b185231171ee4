//! The moves of each impartial game. They are the same in normal and in misère play.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::{Graph, ImpartialFault, LARGEST_HEAP};
use crate::words::shown;

pub const LONGEST_CODE: usize = 250;
pub const MOST_AMOUNTS: usize = 10_000;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Rules {
    Nim,
    /// The amounts that may be taken, ascending.
    Subtraction(Vec<u64>),
    /// The digits of the code, from the one before the point.
    Octal(Vec<u8>),
    GrundysGame,
    Wythoff,
    Graph(Graph),
}

/// What a move is made in, and what it leaves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(untagged)]
pub enum Piece {
    /// A heap, or a token on the node of this number.
    One(u64),
    /// The two heaps of Wythoff's game. In other games, what a split leaves, the smaller heap first.
    Two(u64, u64),
}

/// An amount that may be taken from a heap, and how many heaps the rest may then form.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Take {
    pub amount: u64,
    /// As in an octal code: 1 allows no heap, 2 one heap, and 4 two heaps.
    pub digit: u8,
}

impl Take {
    /// Whether the `rest` may stay as it is.
    pub fn leaves_whole(self, rest: u64) -> bool {
        self.digit & if rest == 0 { 1 } else { 2 } != 0
    }

    pub fn splits(self) -> bool {
        self.digit & 4 != 0
    }
}

impl Rules {
    /// Ascending. There are none in Nim, Wythoff's game and graphs.
    pub fn takes(&self) -> impl Iterator<Item = Take> + '_ {
        let (amounts, digits): (&[u64], &[u8]) = match self {
            Rules::Subtraction(amounts) => (amounts, &[]),
            Rules::Octal(digits) => (&[], digits),
            Rules::GrundysGame => (&[], &[4]),
            _ => (&[], &[]),
        };
        let coded = (0..).zip(digits).map(|(amount, &digit)| Take { amount, digit });
        amounts.iter().map(|&amount| Take { amount, digit: 3 }).chain(coded).filter(|take| take.digit != 0)
    }

    /// The most that the smaller heap can hold when `rest` is split.
    pub fn smaller_half(&self, rest: u64) -> u64 {
        rest.saturating_sub(matches!(self, Rules::GrundysGame).into()) / 2
    }

    /// What the moves in `piece` leave, each once. The piece must [fit](Self::fits).
    pub fn options(&self, piece: Piece) -> Box<dyn Iterator<Item = Piece> + '_> {
        match (self, piece) {
            (Rules::Nim, Piece::One(heap)) => Box::new((0..heap).rev().map(Piece::One)),
            (Rules::Graph(graph), Piece::One(node)) => {
                Box::new(graph.moves[node as usize].iter().map(|&next| Piece::One(next.into())))
            }
            (_, Piece::One(heap)) => {
                Box::new(self.takes().take_while(move |take| take.amount <= heap).flat_map(move |take| {
                    let rest = heap - take.amount;
                    let most = if take.splits() { self.smaller_half(rest) } else { 0 };
                    let whole = take.leaves_whole(rest).then_some(Piece::One(rest));
                    whole.into_iter().chain((1..=most).map(move |small| Piece::Two(small, rest - small)))
                }))
            }
            (_, Piece::Two(a, b)) => Box::new(
                (1..=a)
                    .map(move |amount| Piece::Two(a - amount, b))
                    .chain((1..=b).map(move |amount| Piece::Two(a, b - amount)))
                    .chain((1..=a.min(b)).map(move |amount| Piece::Two(a - amount, b - amount))),
            ),
        }
    }

    /// Whether `to` is among the [options](Self::options) of `from`, which may be too many to list.
    pub fn allows(&self, from: Piece, to: Piece) -> bool {
        let take =
            |heap: u64, rest: u64| self.takes().find(|take| heap.checked_sub(take.amount) == Some(rest));
        match (self, from, to) {
            (Rules::Nim, Piece::One(heap), Piece::One(rest)) => rest < heap,
            (Rules::Graph(graph), Piece::One(node), Piece::One(next)) => {
                u32::try_from(next).is_ok_and(|next| graph.moves[node as usize].binary_search(&next).is_ok())
            }
            (Rules::Wythoff, Piece::Two(a, b), Piece::Two(c, d)) => {
                from != to && c <= a && d <= b && (a == c || b == d || a - c == b - d)
            }
            (_, Piece::One(heap), Piece::One(rest)) => {
                take(heap, rest).is_some_and(|it| it.leaves_whole(rest))
            }
            (_, Piece::One(heap), Piece::Two(small, large)) => small.checked_add(large).is_some_and(|rest| {
                (1..=self.smaller_half(rest)).contains(&small) && take(heap, rest).is_some_and(Take::splits)
            }),
            _ => false,
        }
    }

    /// The pieces that stand in a position once a move has left `option`.
    pub fn pieces(&self, option: Piece) -> impl Iterator<Item = Piece> + use<> {
        let (first, second) = match option {
            Piece::Two(a, b) if !matches!(self, Rules::Wythoff) => (Piece::One(a), Some(Piece::One(b))),
            piece => (piece, None),
        };
        std::iter::once(first).chain(second)
    }

    /// Whether `piece` may stand in a position.
    pub fn fits(&self, piece: Piece) -> bool {
        match (self, piece) {
            (Rules::Wythoff, Piece::Two(a, b)) => a.max(b) <= LARGEST_HEAP,
            (Rules::Wythoff, Piece::One(_)) | (_, Piece::Two(..)) => false,
            (Rules::Graph(graph), Piece::One(node)) => node < graph.ids.len() as u64,
            (_, Piece::One(heap)) => heap <= LARGEST_HEAP,
        }
    }

    /// A graph may still have a cycle.
    pub fn validate(&self) -> Result<(), ImpartialFault> {
        match self {
            Rules::Subtraction(amounts) => {
                let is_valid = (1..=MOST_AMOUNTS).contains(&amounts.len())
                    && amounts.is_sorted_by(|a, b| a < b)
                    && amounts.iter().all(|amount| (1..=LARGEST_HEAP).contains(amount));
                is_valid.then_some(()).ok_or(ImpartialFault::BadAmounts)
            }
            Rules::Octal(digits) => {
                let is_valid = matches!(digits[..], [0 | 4] | [0 | 4, .., 1..8])
                    && digits.len() <= LONGEST_CODE + 1
                    && digits.iter().all(|&digit| digit < 8);
                is_valid.then_some(()).ok_or(ImpartialFault::BadCode)
            }
            Rules::Graph(graph) => graph.validate(),
            _ => Ok(()),
        }
    }

    /// As it is typed: `3`, `3,5`, or the id of a node.
    pub fn name(&self, piece: Piece) -> String {
        match (self, piece) {
            (Rules::Graph(graph), Piece::One(node)) => graph.ids[node as usize].clone(),
            _ => piece.to_string(),
        }
    }

    /// The name in a sentence, where an id must not pass for further pieces or parts of a sum.
    pub(super) fn shown(&self, piece: Piece) -> String {
        match self.name(piece) {
            id if matches!(self, Rules::Graph(_)) && id.contains(['+', '@', ',']) => format!("{id:?}"),
            name => shown(&name),
        }
    }
}

impl fmt::Display for Piece {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Piece::One(heap) => write!(f, "{heap}"),
            Piece::Two(a, b) => write!(f, "{a},{b}"),
        }
    }
}

impl fmt::Display for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Rules::Nim => f.write_str("nim"),
            Rules::Subtraction(amounts) => {
                write!(f, "subtraction:{}", amounts.iter().map(u64::to_string).collect::<Vec<_>>().join(","))
            }
            Rules::Octal(digits) => {
                let mut digits = digits.iter().map(u8::to_string);
                write!(f, "octal:{}.{}", digits.next().unwrap_or_default(), digits.collect::<String>())
            }
            Rules::GrundysGame => f.write_str("grundys-game"),
            Rules::Wythoff => f.write_str("wythoff"),
            Rules::Graph(graph) if graph.ids.len() == 1 => f.write_str("graph(1 node)"),
            Rules::Graph(graph) => write!(f, "graph({} nodes)", graph.ids.len()),
        }
    }
}
