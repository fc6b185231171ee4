//! Why a game that is given by its rules got no answer.

use std::convert::Infallible;

use gamecert_check::rules::{Failure, InvalidRules};
use gamecert_check::{Fault, Rejection};

use crate::base::limits::Stop;

/// Why there is no answer. `E` is the error of the rules, which plain [`Rules`](super::Rules) never have.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Error<E = Infallible> {
    /// The rules' own error.
    #[error(transparent)]
    Rules(E),
    /// Two moves of a position have one label, or the rules gave two answers to one question.
    #[error(transparent)]
    Invalid(InvalidRules),
    #[error(transparent)]
    Stopped(#[from] Stop),
    /// From [`solve`](super::solve), this is a bug.
    #[error("the certificate is rejected: line {0}")]
    Rejected(Box<Rejection>),
}

impl<E> From<Failure<Error<E>, Rejection>> for Error<E> {
    fn from(failure: Failure<Error<E>, Rejection>) -> Self {
        match failure {
            Failure::Rules(error) => error,
            Failure::Invalid(invalid) => Error::Invalid(invalid),
            Failure::Rejected(rejection) => Error::Rejected(Box::new(rejection)),
        }
    }
}

impl<E> From<Failure<Error<E>, Fault>> for Error<E> {
    fn from(failure: Failure<Error<E>, Fault>) -> Self {
        match failure {
            Failure::Rules(error) => error,
            Failure::Invalid(invalid) => Error::Invalid(invalid),
            // A graph has no fault but its size.
            Failure::Rejected(fault) => Stop::TooLarge(fault.to_string()).into(),
        }
    }
}
