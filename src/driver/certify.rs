//! Times a prover, and has the checker replay what it proposes. Every answer passes through here.

use std::ops::Deref;
use std::time::{Duration, Instant};

use gamecert_check::{Proved, positional};

use super::{CrossCheck, SolveError};
use crate::base::certificate::{count_steps, replay};
use crate::base::limits::Limits;
use crate::base::spool::Spool;

/// What a prover has found, before the checker has seen it.
pub(crate) struct Proposal<T> {
    pub found: T,
    pub engine: &'static str,
    pub certificate: Vec<u8>,
}

/// An answer with its proof. It dereferences to what was found, which differs with the kind of game.
///
/// ```
/// let game = gamecert::load("mnk:3,3,3", None)?.positional()?;
/// let solution = gamecert::solve(&game, Default::default(), &Default::default(), &Default::default())?;
/// assert!(solution.statement.answer.wins && solution.evidence.proved.is_some());
/// # Ok::<(), gamecert::SolveError>(())
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Solution<T = positional::Verdict> {
    pub found: T,
    /// The engine or the criterion that answered.
    pub engine: &'static str,
    /// Uncompressed. It is empty if there is a `spool`.
    pub certificate: Vec<u8>,
    /// The certificate, if [`Limits::scratch`] allows a file and it is too large to hold.
    pub spool: Option<Spool>,
    pub evidence: Evidence,
    /// What the other engines said, if they were asked.
    pub cross_checks: Vec<CrossCheck>,
}

/// The checker's verdict on a certificate, and the time and steps that it took.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Evidence {
    /// `None` when the certificate was not checked.
    pub proved: Option<Proved>,
    /// The number of the certificate's lines after the first.
    pub steps: usize,
    pub solve_time: Duration,
    /// `None` when the certificate was not checked.
    pub check_time: Option<Duration>,
    /// If the options ask for it, after a no about a colouring or a pairing: a refutation for other checkers.
    pub lrat: Option<String>,
}

impl<T> Deref for Solution<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.found
    }
}

impl<T> Solution<T> {
    pub(crate) fn map<U>(self, change: impl FnOnce(T, &Evidence) -> U) -> Solution<U> {
        let Solution { found, engine, certificate, spool, evidence, cross_checks } = self;
        Solution { found: change(found, &evidence), engine, certificate, spool, evidence, cross_checks }
    }
}

/// Runs `prove`, and checks its certificate unless the engine `is_trusted`.
pub(crate) fn certify<T>(
    is_trusted: bool,
    limits: &Limits,
    prove: impl FnOnce() -> Result<Proposal<T>, SolveError>,
) -> Result<Solution<T>, SolveError> {
    certify_spooled(is_trusted, limits, || Ok((prove()?, None)))
}

/// As [`certify`], for a prover that may give its certificate as a spool instead.
pub(crate) fn certify_spooled<T>(
    is_trusted: bool,
    limits: &Limits,
    prove: impl FnOnce() -> Result<(Proposal<T>, Option<Spool>), SolveError>,
) -> Result<Solution<T>, SolveError> {
    let started = Instant::now();
    let (Proposal { found, engine, certificate }, spool) = prove()?;
    let solve_time = started.elapsed();
    let evidence = if is_trusted {
        let steps = spool.as_ref().map_or_else(|| count_steps(&certificate), |spool| spool.lines - 1);
        Evidence { proved: None, steps, solve_time, check_time: None, lrat: None }
    } else {
        let replayed = match &spool {
            Some(spool) => replay(spool.reader()?, limits)?,
            None => replay(&certificate[..], limits)?,
        };
        let proved =
            replayed.map_err(|rejection| SolveError::Rejected { engine, rejection: Box::new(rejection) })?;
        let check_time = Some(started.elapsed() - solve_time);
        Evidence { steps: proved.steps(), proved: Some(proved), solve_time, check_time, lrat: None }
    };
    Ok(Solution { found, engine, certificate, spool, evidence, cross_checks: vec![] })
}
