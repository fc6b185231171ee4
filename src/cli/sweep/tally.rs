//! What the rows of a sweep add up to: the closing lines, and the exit code.

use std::collections::BTreeMap;
use std::fmt;

use gamecert::internal::text::count;

use super::rows::Row;
use crate::cli::exit::Exit;
use crate::cli::signals;

/// The order in which the results are told.
const RESULTS: [&str; 15] = [
    "yes", "no", "win", "draw", "loss", "maker", "avoider", "breaker", "enforcer", "first", "second",
    "answered", "unknown", "refused", "failed",
];

pub struct Tally {
    until: Option<bool>,
    counts: BTreeMap<String, u64>,
    exits: Vec<Exit>,
    /// The row that `until` waits for.
    found: Option<Row>,
}

impl Tally {
    pub fn new(until: Option<bool>) -> Self {
        Tally { until, counts: BTreeMap::new(), exits: vec![], found: None }
    }

    /// Returns whether the sweep goes on.
    pub fn add(&mut self, row: Row) -> bool {
        *self.counts.entry(row.result.clone()).or_default() += 1;
        if !self.exits.contains(&row.exit) {
            self.exits.push(row.exit);
        }
        self.found = Some(row).filter(|row| self.until.is_some() && row.is_yes == self.until);
        self.found.is_none()
    }

    /// The gravest trouble; else the answer that was waited for, or the one that all give.
    pub fn exit(&self) -> Exit {
        let trouble =
            [Exit::Wrong, Exit::BadInput, Exit::Unknown].into_iter().find(|exit| self.exits.contains(exit));
        let shared = if let [exit] = self.exits[..] { exit } else { Exit::Done };
        trouble.or(self.found.as_ref().map(|row| row.exit)).unwrap_or(shared)
    }
}

impl fmt::Display for Tally {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let total: u64 = self.counts.values().sum();
        write!(f, "{} game{}", count(total), if total == 1 { "" } else { "s" })?;
        f.write_str(if signals::arrived() { " before the interruption" } else { "" })?;
        let mut counts = Vec::from_iter(&self.counts);
        counts.sort_by_key(|(result, _)| RESULTS.iter().position(|known| known == result));
        for (place, (result, &games)) in counts.into_iter().enumerate() {
            write!(f, "{} {} {result}", if place == 0 { ":" } else { "," }, count(games))?;
        }
        f.write_str(".")?;
        let Some(answer) = self.until.map(|yes| if yes { "yes" } else { "no" }) else { return Ok(()) };
        // A game that got no answer might have been the first.
        let is_open = signals::arrived()
            || self.exits.iter().any(|exit| !matches!(exit, Exit::Done | Exit::Yes | Exit::No));
        let among = if is_open { " among those decided" } else { "" };
        match &self.found {
            Some(row) => write!(f, "\nThe first {answer}{among}: {}", row.label),
            None => write!(f, "\nNo game{among} has the answer {answer}."),
        }
    }
}
