//! What the code for one kind of game hands back to a command, and how that is shown and saved.

use std::fmt::Display;
use std::path::Path;

use gamecert::input::InputError;
use gamecert::limits::Stop;
use gamecert::solve::{Evidence, Opinion, SolveError};
use serde_json::{Value, json};

use super::cost::Cost;
use super::exit::{Exit, Failure};
use super::keep_args::KeepArgs;
use super::output::{Output, note, printable};
use super::target;

/// Why there is no report.
pub enum Halt {
    Failed(Failure),
    Stopped(Stop),
}

impl From<Failure> for Halt {
    fn from(failure: Failure) -> Self {
        Halt::Failed(failure)
    }
}

impl From<InputError> for Halt {
    fn from(error: InputError) -> Self {
        Halt::Failed(error.into())
    }
}

impl From<Stop> for Halt {
    fn from(stop: Stop) -> Self {
        SolveError::from(stop).into()
    }
}

impl From<SolveError> for Halt {
    fn from(error: SolveError) -> Self {
        match error {
            SolveError::Stopped(stop) => Halt::Stopped(stop),
            error => Halt::Failed(error.into()),
        }
    }
}

impl From<SolveError> for Failure {
    fn from(error: SolveError) -> Self {
        match error {
            SolveError::Stopped(stop) => Failure { exit: Exit::Unknown, message: stop.to_string() },
            SolveError::Solver(error) => error.into(),
            SolveError::Formula(error) => error.into(),
            SolveError::Storage(error) => Failure::bad_input(error),
            SolveError::Unfit(cause) => Failure::bad_input(cause),
            error => Failure { exit: Exit::Wrong, message: error.to_string() },
        }
    }
}

/// An answer, ready to be shown.
#[derive(Default)]
pub struct Report {
    /// An object.
    pub fields: Value,
    /// The first line states the answer. The user's text in it is [`printable`].
    pub words: String,
    /// For `--exit-code`. `None` when the answer is neither yes nor no.
    pub yes: Option<bool>,
    /// A drawing, which is shown in place of the words.
    pub picture: Option<String>,
    pub certificate: Option<Vec<u8>>,
}

impl Report {
    pub fn new(fields: Value, words: String, yes: Option<bool>) -> Self {
        Report { fields, words, yes, ..Report::default() }
    }

    /// Adds who found the answer and what checking it took.
    pub fn backed_by(mut self, engine: &str, evidence: Evidence) -> Self {
        let cost = Cost::of(engine, &evidence);
        self.fields["claim"] = json!(evidence.proved.as_ref().map(|proved| proved.claim()));
        let doubt = if evidence.proved.is_some() { "" } else { "By the engine's word alone: " };
        let (fields, words) = (cost.fields(self.fields), format!("{doubt}{}\n{}", self.words, cost.words()));
        Report { fields, words, certificate: Some(evidence.certificate), ..self }
    }

    /// Adds what the other engines said, if any were asked.
    pub fn cross_checked(mut self, opinions: &[Opinion]) -> Self {
        for Opinion { engine, stopped, .. } in opinions {
            self.fields["cross_check"][engine] = json!(stopped.as_ref().map_or("agrees", |_| "unknown"));
            self.words += &match stopped {
                None => format!("\nCross-check: {engine} agrees."),
                Some(stop) => format!("\nCross-check: {engine} did not finish, as {stop}."),
            };
        }
        self
    }

    /// Saves the certificate, and prints the answer.
    pub fn deliver(mut self, keep: &KeepArgs, output: &Output) -> Result<Exit, Failure> {
        if let Some((path, certificate)) = keep.cert.as_deref().zip(self.certificate.as_ref()) {
            self.save(path, certificate)?;
            self.words += &format!("\nSaved to {}", printable(&path.display().to_string()));
        }
        if let Some(picture) = self.picture {
            self.words = picture.trim_end_matches('\n').into();
            self.fields["text"] = json!(picture);
        }
        output.report(|| self.fields, || self.words)?;
        Ok(self.yes.map_or(Exit::Done, |yes| Exit::answered(yes, keep.exit_code)))
    }

    fn save(&self, path: &Path, certificate: &[u8]) -> Result<(), Failure> {
        // The answer may have taken hours.
        target::write(path, certificate).inspect_err(|_| note(self.words.lines().next().unwrap_or_default()))
    }
}

/// Shows the result of a watched run. `blank` has the fields of an answer that is not known.
pub fn conclude(
    result: Result<Result<Report, Halt>, Stop>,
    blank: Value,
    keep: &KeepArgs,
    output: &Output,
) -> Result<Exit, Failure> {
    match result.unwrap_or_else(|stop| Err(stop.into())) {
        Ok(report) => report.deliver(keep, output),
        Err(Halt::Failed(failure)) => Err(failure),
        Err(Halt::Stopped(stop)) => unknown(stop, blank, output),
    }
}

/// Says why there is no answer. `blank` has the answer's fields.
pub fn unknown(reason: impl Display, mut blank: Value, output: &Output) -> Result<Exit, Failure> {
    blank["checked"] = json!(false);
    blank["reason"] = json!(reason.to_string());
    output.report(|| blank, || format!("The answer is unknown: {reason}.")).map(|()| Exit::Unknown)
}
