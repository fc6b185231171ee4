//! Files that outlive a run: a folder that one process holds at a time, and files that are replaced whole.

use std::collections::BTreeMap;
use std::fs::{self, File, TryLockError};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use serde::de::DeserializeOwned;
use serde_json::value::RawValue;

const TEMPORARY_PREFIX: &str = ".unfinished-";

/// A checkpoint, a job or a result cannot be used.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}: {cause}", path.display())]
#[non_exhaustive]
pub struct StorageError {
    pub path: PathBuf,
    pub cause: String,
}

impl StorageError {
    pub(crate) fn new(path: &Path, cause: impl ToString) -> Self {
        StorageError { path: path.into(), cause: cause.to_string() }
    }

    pub(crate) fn unreadable(path: &Path, error: &io::Error) -> Self {
        StorageError::new(path, format!("cannot be read: {}", cause(error)))
    }

    pub(crate) fn unwritable(path: &Path, error: &io::Error) -> Self {
        StorageError::new(path, format!("cannot be written: {}", cause(error)))
    }
}

/// The error itself may name a temporary file, which would mean nothing to the user.
pub fn cause(error: &io::Error) -> String {
    match error.kind() {
        io::ErrorKind::NotFound => "no such file or folder".into(),
        kind => kind.to_string(),
    }
}

/// Locked until it is dropped or the process ends, in whatever way.
pub(crate) struct Folder {
    pub path: PathBuf,
    lock: File,
}

impl Folder {
    pub fn open(path: &Path) -> Result<Self, StorageError> {
        let unwritable = |error| StorageError::unwritable(path, &error);
        if path.exists() && !path.is_dir() {
            return Err(StorageError::new(path, "it is a file, where a folder is needed"));
        }
        fs::create_dir_all(path).map_err(unwritable)?;
        let lock = File::options().append(true).create(true).open(path.join("lock")).map_err(unwritable)?;
        lock.try_lock().map_err(|error| match error {
            TryLockError::WouldBlock => StorageError::new(path, "another run is using this folder"),
            TryLockError::Error(error) => StorageError::new(path, format!("cannot be locked: {error}")),
        })?;
        // What a killed run left behind may be all that fills the disk.
        for entry in fs::read_dir(path).map_err(unwritable)?.flatten() {
            if entry.file_name().as_encoded_bytes().starts_with(TEMPORARY_PREFIX.as_bytes()) {
                let _ = fs::remove_file(entry.path());
            }
        }
        Ok(Folder { path: path.into(), lock })
    }
}

impl Drop for Folder {
    fn drop(&mut self) {
        // Closing is not enough while a child that another thread has just started shares the file.
        let _ = self.lock.unlock();
    }
}

/// Writes `path` whole or not at all. The file is returned, to be added to.
pub(crate) fn replace(
    path: &Path,
    fill: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> Result<File, StorageError> {
    let write = || {
        let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
        let mut temporary = tempfile::Builder::new()
            .prefix(TEMPORARY_PREFIX)
            .make_in(folder, |name| File::create_new(name))?;
        let mut sink = BufWriter::new(temporary.as_file_mut());
        fill(&mut sink)?;
        sink.into_inner()?.sync_data()?;
        Ok(temporary.persist(path)?)
    };
    write().map_err(|error| StorageError::unwritable(path, &error))
}

/// Reads a JSON object from the file at `path`, whose `field` names its kind and holds its version.
pub(crate) fn versioned<T: DeserializeOwned>(
    path: &Path,
    json: &[u8],
    field: &str,
    version: u32,
) -> Result<T, StorageError> {
    let damaged =
        |error| StorageError::new(path, format!("it is damaged, or no file of gamecert's: {error}"));
    let fields: BTreeMap<String, &RawValue> = serde_json::from_slice(json).map_err(damaged)?;
    match fields.get(field).map(|found| serde_json::from_str::<u32>(found.get())) {
        Some(Ok(found)) if found == version => serde_json::from_slice(json).map_err(damaged),
        Some(Ok(found)) => {
            Err(StorageError::new(path, format!("version {found} is not known; only {version} is")))
        }
        _ => Err(StorageError::new(
            path,
            format!("it is another kind of file: it has no version in `{field}`"),
        )),
    }
}
