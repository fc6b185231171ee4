//! Why a game of any kind got no answer.

use super::EngineKind;
use crate::checker::Rejection;
use crate::encode::EncodeError;
use crate::game::InvalidGame;
use crate::limits::Stop;
use crate::outside::SolverError;
use crate::storage::StorageError;

#[derive(Clone, Debug, thiserror::Error)]
#[non_exhaustive]
pub enum SolveError {
    #[error("the game is not valid: {0}")]
    Invalid(#[from] InvalidGame),
    /// The question or an option does not fit the game.
    #[error("{0}")]
    Unfit(String),
    #[error(transparent)]
    Stopped(Stop),
    /// An outside solver failed. One that runs out of time is a case of `Stopped`.
    #[error(transparent)]
    Solver(SolverError),
    #[error(transparent)]
    Formula(#[from] EncodeError),
    #[error(transparent)]
    Storage(#[from] StorageError),
    #[error("the checker rejected the certificate of the {engine} engine, which is a bug: line {rejection}")]
    Rejected { engine: EngineKind, rejection: Box<Rejection> },
    #[error("the engines disagree, which is a bug: {0}")]
    Disagreement(String),
}

impl From<Stop> for SolveError {
    fn from(stop: Stop) -> Self {
        match stop {
            Stop::Solver(error) if error.is_failure() => SolveError::Solver(error),
            Stop::Storage(error) => SolveError::Storage(error),
            stop => SolveError::Stopped(stop),
        }
    }
}
