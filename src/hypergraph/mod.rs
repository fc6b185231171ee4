//! Two questions about a game's sets alone: whether they have a 2-colouring, and whether they have a pairing.

mod breakers;
mod colour;
mod matching;
mod pairing;

use std::time::Instant;

pub use breakers::colour_by_breakers;
pub use colour::{colour, colouring_dimacs};
pub use pairing::{pair, pairing_dimacs};

use crate::checker::{Fault, Rejection};
use crate::limits::{Limits, Stop};
use crate::sat::Backend;
use crate::solve::Evidence;

#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Options {
    /// CaDiCaL by default, if the build has it. An embedded solver proves the no of an outside one.
    pub sat_backend: Backend,
    /// Prove a no by LRAT, and return that proof as text too.
    pub lrat: bool,
    /// Trust the solver.
    pub no_check: bool,
}

impl Options {
    /// The solver that writes refutations.
    fn refuter(&self) -> &'static str {
        match self.sat_backend {
            Backend::Outside(_) => Backend::ALL[0].name(),
            embedded => embedded.name(),
        }
    }
}

impl Default for Options {
    fn default() -> Self {
        Options { sat_backend: Backend::ALL[0], lrat: false, no_check: false }
    }
}

/// An answer with its proof.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Decision<T> {
    /// The colouring or the pairing. `None` when there is none.
    pub found: Option<T>,
    pub evidence: Evidence,
    /// With [`Options::lrat`], after a no: refutes [`colouring_dimacs`] or [`pairing_dimacs`] as written.
    pub lrat: Option<String>,
    /// `matching`, `breakers`, or the SAT solver that found the model or the refutation.
    pub engine: &'static str,
}

#[derive(Clone, Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The question cannot be asked of this game.
    #[error(transparent)]
    Unfit(Fault),
    #[error(transparent)]
    Stopped(#[from] Stop),
    #[error("the two Breakers left a set in one colour, which does not rule out a colouring")]
    BreakersFailed,
    #[error("the checker rejected the certificate from {engine}, which is a bug: line {rejection}")]
    Rejected { engine: &'static str, rejection: Box<Rejection> },
}

impl From<Fault> for Error {
    fn from(fault: Fault) -> Self {
        match fault {
            Fault::FormulaTooLarge { .. } => Stop::TooLarge(fault.to_string()).into(),
            _ => Error::Unfit(fault),
        }
    }
}

impl<T> Decision<T> {
    fn unchecked(found: Option<T>, certificate: Vec<u8>, engine: &'static str, started: Instant) -> Self {
        Decision { found, evidence: Evidence::new(certificate, started), lrat: None, engine }
    }

    fn checked(self, options: &Options, limits: &Limits) -> Result<Self, Error> {
        let rejected = |rejection| Error::Rejected { engine: self.engine, rejection };
        Ok(Decision {
            evidence: self.evidence.examined(options.no_check, limits)?.map_err(rejected)?,
            ..self
        })
    }
}
