//! Runs the checker under the limits, of which it knows nothing: its input fails once they are reached.

use std::io::{self, BufReader, Read};

use crate::checker::{self, Proved, Rejection};
use crate::limits::{Limits, Stop};

/// The checker's word on an uncompressed certificate, unless the deadline or an interruption comes first.
pub fn replay(certificate: impl Read, limits: &Limits) -> Result<Result<Proved, Rejection>, Stop> {
    let mut source = Limited { source: certificate, limits, stop: None };
    let result = checker::check(BufReader::with_capacity(1 << 14, &mut source));
    source.stop.map_or(Ok(result), Err)
}

struct Limited<'a, R> {
    source: R,
    limits: &'a Limits,
    stop: Option<Stop>,
}

impl<R: Read> Read for Limited<'_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        match self.limits.spend(0) {
            Ok(()) => self.source.read(buffer),
            Err(stop) => Err(io::Error::other(self.stop.insert(stop).clone())),
        }
    }
}
