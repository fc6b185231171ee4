//! Who found an answer, and what it took to find and to check, the same for every command.

use std::time::Duration;

use gamecert::solve::Evidence;
use serde_json::{Value, json};

use super::output::printable;
use super::report;

pub struct Cost<'a> {
    pub engine: &'a str,
    pub steps: usize,
    pub bytes: usize,
    pub solve_time: Duration,
    /// `None` when the certificate was not checked.
    pub check_time: Option<Duration>,
}

impl<'a> Cost<'a> {
    pub fn of(engine: &'a str, evidence: &Evidence) -> Self {
        let &Evidence { steps, solve_time, check_time, .. } = evidence;
        Cost { engine, steps, bytes: evidence.certificate.len(), solve_time, check_time }
    }

    /// Its fields, together with those of the object `more`.
    pub fn fields(&self, mut more: Value) -> Value {
        more["engine"] = json!(self.engine);
        more["checked"] = json!(self.check_time.is_some());
        more["steps"] = json!(self.steps);
        more["certificate_bytes"] = json!(self.bytes);
        more["solve_seconds"] = json!(self.solve_time.as_secs_f64());
        more["check_seconds"] = json!(self.check_time.as_ref().map(Duration::as_secs_f64));
        more
    }

    pub fn words(&self) -> String {
        let checked =
            self.check_time.map_or("NOT checked".into(), |time| format!("checked in {}", report::time(time)));
        format!(
            "Solved by {} in {}.\nCertificate {checked}: {}, {}.",
            printable(self.engine),
            report::time(self.solve_time),
            report::steps(self.steps),
            report::size(self.bytes)
        )
    }
}
