//! Why a strategy is not accepted.

use std::fmt;

use crate::{Fault, shown};

/// The most moves that a message shows of each end of a line of play.
const SHOWN_MOVES: usize = 30;

/// Why a strategy is rejected.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RulesFault {
    #[error("it is a strategy for a game given by its rules, so check it against those, from Rust or Python")]
    NoRules,
    #[error("a certificate of the kind {0:?} is not about a game given by its rules")]
    OtherKind(String),
    #[error("the game has too many moves")]
    TooLarge,
    #[error("the player has a strategy with this aim already")]
    SecondStrategy,
    #[error("the strategy has no position {0} before this one")]
    NoSuchPosition(usize),
    #[error("{line}, the rules have no move {1:?}", line = Place(.0))]
    NoSuchMove(Vec<String>, String),
    #[error("{line}, {1}", line = Place(.0))]
    Misfit(Vec<String>, &'static str),
    #[error("{line}, the strategy does not cover the move {1:?}", line = Place(.0))]
    Uncovered(Vec<String>, String),
    #[error("the strategies do not prove the answer's field `{0}`")]
    Unproved(&'static str),
    #[error("the certificate is about another player or another bound")]
    OtherQuestion,
}

/// The rules describe no game.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the rules are not valid: {}, {cause}", Place(line))]
pub struct InvalidRules {
    /// The labels of the moves from the start to the position at fault.
    pub line: Vec<String>,
    pub cause: String,
}

/// Why a replay has stopped.
#[derive(Debug)]
pub enum Failure<E, F = Fault> {
    /// The rules' own error.
    Rules(E),
    Invalid(InvalidRules),
    Rejected(F),
}

impl<E, F: Into<Fault>> From<F> for Failure<E> {
    fn from(fault: F) -> Self {
        Failure::Rejected(fault.into())
    }
}

struct Place<'a>(&'a [String]);

impl fmt::Display for Place<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let words = |labels: &[String]| labels.iter().map(|it| shown(it)).collect::<Vec<_>>().join(" ");
        match self.0.len() {
            0 => write!(f, "at the start"),
            length if length <= 2 * SHOWN_MOVES => write!(f, "after {}", words(self.0)),
            length => {
                let (first, last) = (words(&self.0[..SHOWN_MOVES]), words(&self.0[length - SHOWN_MOVES..]));
                write!(f, "after the {length} moves {first} ... {last}")
            }
        }
    }
}
