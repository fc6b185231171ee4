//! The flags that say what becomes of an answer.

use std::path::{Path, PathBuf};

use super::exit::Failure;
use super::output::Output;
use super::target;

#[derive(clap::Args)]
pub struct KeepArgs {
    /// Save the certificate; a name that ends in .zst compresses it, and {} stands for the member of a range
    #[arg(long, value_name = "FILE")]
    pub cert: Option<PathBuf>,
    /// Exit with 10 for yes and 20 for no
    #[arg(long)]
    pub exit_code: bool,
}

impl KeepArgs {
    /// Finds out before the work whether the results can be saved without harm to the `inputs`.
    pub fn require_room(&self, inputs: &[&Path], output: &Output) -> Result<(), Failure> {
        for input in inputs {
            target::require_distinct(output.file(), input)?;
            target::require_distinct(self.cert.as_deref(), input)?;
        }
        let Some(path) = &self.cert else { return Ok(()) };
        if path == Path::new("-") {
            return Err(Failure::bad_input("--cert needs a file, since the answer goes to standard output"));
        }
        target::refuse_gzip(path)?;
        target::require_writable(path)?;
        target::require_distinct(output.file(), path)
    }
}
