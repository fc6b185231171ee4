//! A certificate of any kind, with the checker's word on it.

use std::time::{Duration, Instant};

use super::{Options, SolveError, replay};
use crate::checker::Proved;
use crate::limits::Limits;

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
    pub fn gather(
        certificate: Vec<u8>,
        started: Instant,
        options: &Options,
        limits: &Limits,
    ) -> Result<Evidence, SolveError> {
        let solve_time = started.elapsed();
        if options.no_check {
            let steps = certificate.iter().filter(|&&byte| byte == b'\n').count().saturating_sub(1);
            return Ok(Evidence { certificate, proved: None, steps, solve_time, check_time: None });
        }
        let proved = replay(&certificate[..], limits)?.map_err(|rejection| SolveError::Rejected {
            engine: options.engine,
            rejection: Box::new(rejection),
        })?;
        let (steps, check_time) = (proved.steps(), Some(started.elapsed() - solve_time));
        Ok(Evidence { certificate, proved: Some(proved), steps, solve_time, check_time })
    }
}
