//! Writes a file whole or not at all: a temporary file beside it takes its place at the end.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::{self, BufWriter, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use super::StorageError;
use super::owner::{Owned, signed};
use super::place::{folder_of, is_stream, resolved};

const UNFINISHED: &str = ".unfinished-gamecert-";

/// No write pauses for this long.
const PATIENCE: Duration = Duration::from_secs(60 * 60);

/// Finds out before a long run that its result could not be kept.
pub fn require_writable(path: &Path) -> Result<(), StorageError> {
    let probe = || match fs::metadata(path) {
        Ok(found) if found.is_dir() => Err(io::ErrorKind::IsADirectory.into()),
        Ok(_) if is_stream(path) => Ok(()),
        Ok(found) if found.permissions().readonly() => Err(io::ErrorKind::PermissionDenied.into()),
        _ if path.as_os_str().as_encoded_bytes().ends_with(b"/") => Err(io::ErrorKind::IsADirectory.into()),
        _ => temporary_beside(&resolved(path)).map(drop),
    };
    probe().map_err(|error| StorageError::unwritable(path, &error))
}

/// Compresses when the name ends in `.zst` or `.gz`. A device or a pipe is written in place.
pub fn write(path: &Path, mut bytes: impl Read) -> Result<(), StorageError> {
    let mut fill = |sink: &mut dyn Write| match path.extension() {
        Some(extension) if extension == "zst" => zstd::stream::copy_encode(&mut bytes, sink, 0),
        Some(extension) if extension == "gz" => {
            let mut packer = flate2::write::GzEncoder::new(sink, flate2::Compression::default());
            io::copy(&mut bytes, &mut packer).and_then(|_| packer.try_finish())
        }
        _ => io::copy(&mut bytes, sink).map(drop),
    };
    if !is_stream(path) {
        return replace(path, fill).map(drop);
    }
    let written = File::options().write(true).open(path).and_then(|mut stream| fill(&mut stream));
    written.map_err(|error| StorageError::unwritable(path, &error))
}

/// Writes through a link, and keeps the permissions. The file is returned, to be added to.
pub(crate) fn replace(
    path: &Path,
    fill: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> Result<File, StorageError> {
    let write = |path: &Path| {
        let mut temporary = temporary_beside(path)?;
        if let Ok(old) = fs::metadata(path) {
            temporary.as_file().set_permissions(old.permissions())?;
        }
        let mut sink = BufWriter::new(temporary.as_file_mut());
        fill(&mut sink)?;
        sink.into_inner()?.sync_data()?;
        Ok(temporary.persist(path)?)
    };
    write(&resolved(path)).map_err(|error| StorageError::unwritable(path, &error))
}

fn temporary_beside(path: &Path) -> io::Result<tempfile::NamedTempFile> {
    // Once for each folder, since a round may have 100,000 files.
    static SWEPT: Mutex<BTreeSet<PathBuf>> = Mutex::new(BTreeSet::new());
    let folder = folder_of(path);
    if SWEPT.lock().unwrap_or_else(PoisonError::into_inner).insert(folder.into()) {
        sweep(folder);
    }
    // Unlike a temporary file's usual mode, this one lets the umask decide.
    tempfile::Builder::new().prefix(&signed(UNFINISHED)).make_in(folder, |name| File::create_new(name))
}

/// Removes the temporary files that killed runs left in `folder`.
pub(crate) fn sweep(folder: &Path) {
    let found = Owned::all_in(folder, UNFINISHED).unwrap_or_default();
    for left in found.iter().filter(|it| it.is_abandoned(PATIENCE)) {
        let _ = fs::remove_file(left.entry.path());
    }
}
