//! Where a command's result goes, and in which form. Nothing here panics on a closed pipe.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

pub use gamecert::printable;
use serde_json::{Value, json};

use super::exit::{Exit, Failure};
use super::target;

#[derive(clap::Args)]
#[command(next_help_heading = "Output")]
pub struct Output {
    /// Print one JSON object for each game, and nothing else
    #[arg(long, global = true)]
    pub json: bool,
    /// Write to this file instead of standard output
    #[arg(short, long, global = true, value_name = "FILE")]
    output: Option<PathBuf>,
    /// For one game of a series, the report is held here.
    #[arg(skip)]
    row: Option<OnceLock<Row>>,
}

enum Row {
    Fields(Value),
    Words(String),
}

impl Output {
    pub fn file(&self) -> Option<&Path> {
        self.output.as_deref().filter(|&path| path != Path::new("-"))
    }

    pub fn require_writable(&self) -> Result<(), Failure> {
        self.file().map_or(Ok(()), target::require_writable)
    }

    /// For a command whose `-o` names a folder.
    pub fn to_terminal(&self) -> Output {
        Output { json: self.json, output: None, row: None }
    }

    /// An output that holds one report for [`Self::into_row`].
    pub fn for_row(&self) -> Output {
        Output { json: self.json, output: self.output.clone(), row: Some(OnceLock::new()) }
    }

    pub fn is_row(&self) -> bool {
        self.row.is_some()
    }

    /// The report as one line about `game`. Of its words, only the first line is kept.
    pub fn into_row(self, game: &str, width: usize) -> String {
        match self.row.and_then(OnceLock::into_inner) {
            Some(Row::Fields(mut fields)) => {
                fields["game"] = json!(game);
                format!("{fields}\n")
            }
            Some(Row::Words(words)) => {
                format!("{:width$}  {}\n", printable(game), words.lines().next().unwrap_or_default())
            }
            None => String::new(),
        }
    }

    /// Builds only the form that was asked for.
    pub fn report(
        &self,
        fields: impl FnOnce() -> Value,
        words: impl FnOnce() -> String,
    ) -> Result<(), Failure> {
        if let Some(row) = &self.row {
            row.get_or_init(|| if self.json { Row::Fields(fields()) } else { Row::Words(words()) });
            return Ok(());
        }
        self.write(&(if self.json { fields().to_string() } else { words() } + "\n"))
    }

    pub fn write(&self, text: &str) -> Result<(), Failure> {
        match self.file() {
            Some(path) => target::write(path, text.as_bytes()),
            None => print(text),
        }
    }

    /// Leaves the file of `-o` as it was.
    pub fn fail(&self, failure: &Failure) -> Exit {
        note(&format!("error: {}", failure.message));
        if self.json && self.file().is_none() {
            let _ = print(&format!("{}\n", json!({ "error": failure.message })));
        }
        failure.exit
    }
}

/// A reader that has gone away is no error: the exit code still carries the result.
pub fn print(text: &str) -> Result<(), Failure> {
    print_if_read(text).map(drop)
}

/// Returns whether the reader is still there.
pub fn print_if_read(text: &str) -> Result<bool, Failure> {
    let mut out = io::stdout().lock();
    match out.write_all(text.as_bytes()).and_then(|()| out.flush()) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            Err(Failure::bad_input(format!("standard output cannot be written: {error}")))
        }
        result => Ok(result.is_ok()),
    }
}

/// One line on standard error.
pub fn note(line: &str) {
    let _ = writeln!(io::stderr(), "{}", printable(line));
}
