//! Where the rows of a sweep go. Standard output gets each as it comes, and a file gets all at the end.

use std::fs::File;
use std::io::{self, Seek, Write};
use std::path::Path;

use gamecert::internal::storage;

use crate::cli::exit::Failure;
use crate::cli::output::{Output, note, print};
use crate::cli::signals::{self, HeldSignals};
use crate::cli::target;

/// While it lives, a signal waits for the rows to be written.
pub struct Sink<'a> {
    /// The file of `-o`, and its rows so far. In memory they would count against the limit of the games.
    file: Option<(&'a Path, File)>,
    _signals: HeldSignals,
}

impl<'a> Sink<'a> {
    pub fn new(output: &'a Output) -> Result<Self, Failure> {
        let open = |path: &'a Path| {
            let beside = || tempfile::tempfile_in(path.parent().unwrap_or(path).join("."));
            tempfile::tempfile().or_else(|_| beside()).map(|rows| (path, rows)).map_err(unkept)
        };
        let (file, _signals) = (output.file().map(open).transpose()?, HeldSignals::hold());
        if output.file().is_none_or(storage::is_stream) {
            signals::limit_the_wait();
        }
        Ok(Sink { file, _signals })
    }

    /// Returns whether the reader is still there.
    pub fn add(&mut self, text: &str) -> Result<bool, Failure> {
        match &mut self.file {
            Some((_, rows)) => rows.write_all(text.as_bytes()).map(|()| true).map_err(unkept),
            None => print(text),
        }
    }

    /// A file holds the rows alone, so the `tally` then goes to the terminal.
    pub fn finish(self, tally: Option<String>) -> Result<(), Failure> {
        let Some((path, mut rows)) = self.file else {
            return tally.map_or(Ok(()), |tally| print(&format!("{tally}\n")).map(drop));
        };
        rows.rewind().map_err(unkept)?;
        target::write(path, rows)?;
        tally.iter().flat_map(|tally| tally.lines()).for_each(note);
        Ok(())
    }
}

fn unkept(error: io::Error) -> Failure {
    Failure::bad_input(format!("the rows cannot be kept in a temporary file: {error}"))
}
