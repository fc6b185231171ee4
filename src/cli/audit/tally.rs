//! Counts the results of an audit, and saves each new failure as it comes.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::time::Duration;

use gamecert::audit::{self, Audit, Event, Evidence, Feature, Kind, Record, Skip};

use crate::cli::exit::{Exit, Failure};

#[derive(Default)]
pub struct Counts {
    pub cases: usize,
    pub won: usize,
    failures: BTreeMap<Kind, usize>,
}

/// A failure, and every case that shrank to it.
pub struct Finding {
    pub failure: audit::Failure,
    pub cases: Vec<String>,
    pub folder: PathBuf,
    pub command: String,
}

pub struct Row {
    pub name: String,
    pub time: Duration,
    /// A place in [`Tally::findings`].
    pub finding: Option<usize>,
}

/// Where failures go. Those of a replay have no `folder`, and stay where they are.
pub struct Shelf<'a> {
    pub folder: Option<&'a Path>,
    pub audit: &'a Audit,
}

pub struct Tally<'a> {
    pub shelf: Shelf<'a>,
    pub total: Counts,
    pub by_feature: BTreeMap<Feature, Counts>,
    pub evidence: Evidence,
    pub rows: Vec<Row>,
    pub findings: Vec<Finding>,
    pub skipped: Vec<(String, Skip)>,
    places: BTreeMap<PathBuf, usize>,
}

impl Counts {
    pub fn of(&self, kind: Kind) -> usize {
        self.failures.get(&kind).copied().unwrap_or(0)
    }

    pub fn failed(&self) -> usize {
        self.failures.values().sum()
    }

    fn add(&mut self, record: &Record) {
        self.cases += 1;
        self.won += usize::from(record.wins);
        record.failure.iter().for_each(|failure| *self.failures.entry(failure.kind).or_default() += 1);
    }
}

impl<'a> Tally<'a> {
    pub fn new(shelf: Shelf<'a>) -> Self {
        let (total, by_feature, evidence, rows, findings, skipped, places) = Default::default();
        Tally { shelf, total, by_feature, evidence, rows, findings, skipped, places }
    }

    pub fn add(&mut self, event: Event) -> Result<(), Failure> {
        match event {
            Event::Skipped { name, why } => self.skipped.push((name, why)),
            Event::Ran(record) => {
                self.total.add(&record);
                record.features.iter().for_each(|&it| self.by_feature.entry(it).or_default().add(&record));
                self.evidence += record.evidence;
                let Record { name, time, failure, .. } = *record;
                let finding = failure.map(|failure| self.keep(failure, &name)).transpose()?;
                self.rows.push(Row { name, time, finding });
            }
        }
        Ok(())
    }

    pub fn solver_time(&self) -> Duration {
        self.rows.iter().map(|row| row.time).sum()
    }

    pub fn exit(&self) -> Exit {
        let skipped = |test: fn(&Skip) -> bool| self.skipped.iter().any(|(_, why)| test(why));
        if self.total.failed() > self.total.of(Kind::TimedOut) {
            Exit::Wrong
        } else if skipped(|why| matches!(why, Skip::Unreadable(_))) {
            Exit::BadInput
        } else if self.total.failed() > 0 || skipped(|why| matches!(why, Skip::Uncertified(_))) {
            Exit::Unknown
        } else if self.total.cases == 0 {
            Exit::BadInput
        } else {
            Exit::Done
        }
    }

    fn keep(&mut self, failure: audit::Failure, case: &str) -> Result<usize, Failure> {
        let folder = self.shelf.folder.map_or_else(|| case.into(), |shelf| shelf.join(failure.id()));
        let place = *self.places.entry(folder.clone()).or_insert(self.findings.len());
        if place == self.findings.len() {
            let command = repeating(self.shelf.audit, &folder);
            if self.shelf.folder.is_some() {
                failure.save(&folder, case, &command)?;
            }
            self.findings.push(Finding { failure, cases: vec![], folder, command });
        }
        self.findings[place].cases.push(case.into());
        Ok(place)
    }
}

/// The shell command that runs the failure in `folder` again, from the present directory.
fn repeating(audit: &Audit, folder: &Path) -> String {
    let program =
        std::env::args_os().next().map_or("gamecert".into(), |it| it.to_string_lossy().into_owned());
    let (seconds, mut folder) = (audit.timeout.as_secs_f64().to_string(), folder.display().to_string());
    if folder.starts_with('-') {
        folder.insert_str(0, "./");
    }
    let words =
        [&program, "audit", "--solver", audit.solver.as_str(), "--timeout", &seconds, "--replay", &folder];
    shlex::try_join(words).expect("an argument cannot hold a NUL")
}
