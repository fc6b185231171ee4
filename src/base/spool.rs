//! The text of a certificate that is too large for memory, kept compressed in a temporary file that has no name.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Seek};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::error::StorageError;

/// The file is gone when the last copy of this is, however the process ends.
///
/// ```
/// let mut limits = gamecert::Limits::default();
/// limits.scratch = Some(std::env::temp_dir());
/// let report = gamecert::Request::default().solve("mnk:3,3,3", &limits)?;
/// // Only a certificate of more than a sixteenth of `limits.memory` is spooled.
/// assert!(report.spool.is_none() && report.certificate.is_some());
/// # Ok::<(), gamecert::SolveError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Spool {
    /// zstd frames, one after another.
    file: Arc<File>,
    folder: PathBuf,
    pub(crate) bytes: usize,
    pub(crate) lines: usize,
}

impl Spool {
    pub(crate) fn new(folder: &Path) -> Result<Spool, StorageError> {
        let file = tempfile::tempfile_in(folder).map_err(|error| StorageError::unwritable(folder, &error))?;
        Ok(Spool { file: file.into(), folder: folder.into(), bytes: 0, lines: 0 })
    }

    pub(crate) fn push(&mut self, text: &[u8]) -> Result<(), StorageError> {
        self.bytes += text.len();
        self.lines += text.iter().filter(|&&byte| byte == b'\n').count();
        zstd::stream::copy_encode(text, &*self.file, 1)
            .map_err(|error| StorageError::unwritable(&self.folder, &error))
    }

    pub(crate) fn append(&mut self, other: &Spool) -> Result<(), StorageError> {
        (self.bytes, self.lines) = (self.bytes + other.bytes, self.lines + other.lines);
        let copied = (&*other.file).rewind().and_then(|()| io::copy(&mut &*other.file, &mut &*self.file));
        copied.map(drop).map_err(|error| StorageError::unwritable(&self.folder, &error))
    }

    /// The text from its start. Only one reader may be in use at a time.
    pub fn reader(&self) -> Result<impl BufRead + use<>, StorageError> {
        let opened = (&*self.file).rewind().and_then(|()| zstd::Decoder::new(self.file.clone()));
        opened.map(BufReader::new).map_err(|error| StorageError::unreadable(&self.folder, &error))
    }
}
