//! A certificate of any kind, with the checker's word on it.

use std::time::{Duration, Instant};

use super::{Options, SolveError, replay};
use crate::checker::{Proved, Rejection};
use crate::limits::{Limits, Stop};
use crate::lines::count_steps;

#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Evidence {
    /// Uncompressed.
    pub certificate: Vec<u8>,
    /// `None` when the certificate was not checked.
    pub proved: Option<Proved>,
    /// The number of the certificate's lines after the first.
    pub steps: usize,
    pub solve_time: Duration,
    /// `None` when the certificate was not checked.
    pub check_time: Option<Duration>,
}

impl Evidence {
    /// Has the certificate of work begun at `started` checked, unless the options say otherwise.
    pub(crate) fn gather(
        certificate: Vec<u8>,
        started: Instant,
        options: &Options,
        limits: &Limits,
    ) -> Result<Evidence, SolveError> {
        let rejected = |rejection| SolveError::Rejected { engine: options.engine, rejection };
        Evidence::new(certificate, started).examined(options.no_check, limits)?.map_err(rejected)
    }

    /// The work ends now. The steps are counted by [`Self::examined`].
    pub(crate) fn new(certificate: Vec<u8>, started: Instant) -> Evidence {
        Evidence { certificate, proved: None, steps: 0, solve_time: started.elapsed(), check_time: None }
    }

    /// Replays the certificate, unless it `is_trusted`. The times of several checks add up.
    pub(crate) fn examined(
        self,
        is_trusted: bool,
        limits: &Limits,
    ) -> Result<Result<Evidence, Box<Rejection>>, Stop> {
        if is_trusted {
            return Ok(Ok(Evidence { steps: count_steps(&self.certificate), ..self }));
        }
        let started = Instant::now();
        Ok(replay(&self.certificate[..], limits)?.map_err(Box::new).map(|proved| Evidence {
            steps: proved.steps(),
            proved: Some(proved),
            check_time: Some(started.elapsed() + self.check_time.unwrap_or_default()),
            ..self
        }))
    }
}
