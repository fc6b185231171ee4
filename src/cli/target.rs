//! Writes a file whole or not at all: a temporary file beside it takes its place at the end.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use gamecert::input::Sources;
use tempfile::NamedTempFile;

use super::exit::Failure;
use super::signals::HeldSignals;

/// Finds out before a long run that its result could not be kept.
pub fn require_writable(path: &Path) -> Result<(), Failure> {
    let probe = || match fs::metadata(path) {
        Ok(found) if found.is_dir() => Err(io::ErrorKind::IsADirectory.into()),
        Ok(_) if is_stream(path) => Ok(()),
        Ok(found) if found.permissions().readonly() => Err(io::ErrorKind::PermissionDenied.into()),
        _ if path.as_os_str().as_encoded_bytes().ends_with(b"/") => Err(io::ErrorKind::IsADirectory.into()),
        _ => tempfile::tempfile_in(folder_of(&resolved(path))).map(drop),
    };
    probe().map_err(|error| unwritable(path, &error))
}

/// Refuses to write over a file that the same command reads or writes. `other` may be a family.
pub fn require_distinct(target: Option<&Path>, other: &Path) -> Result<(), Failure> {
    let is_needed = |path| Sources::files(other).into_iter().any(|file| resolved(file) == resolved(path));
    match target {
        Some(path) if is_needed(path) && !is_stream(path) => Err(Failure::bad_input(format!(
            "{}: this command would write over a file that it needs",
            path.display()
        ))),
        _ => Ok(()),
    }
}

/// The checker reads no gzip.
pub fn refuse_gzip(certificate: &Path) -> Result<(), Failure> {
    if certificate.extension().is_some_and(|extension| extension == "gz") {
        let name = certificate.display();
        return Err(Failure::bad_input(format!(
            "{name}: a certificate is compressed as .zst, and not as .gz"
        )));
    }
    Ok(())
}

/// Compresses when the name ends in `.zst` or `.gz`.
pub fn write(path: &Path, bytes: &[u8]) -> Result<(), Failure> {
    let fill = |file: &mut File| match path.extension() {
        Some(extension) if extension == "zst" => zstd::stream::copy_encode(bytes, file, 0),
        Some(extension) if extension == "gz" => {
            let mut packer = flate2::write::GzEncoder::new(file, flate2::Compression::default());
            packer.write_all(bytes).and_then(|()| packer.try_finish())
        }
        _ => file.write_all(bytes),
    };
    let result = if is_stream(path) {
        File::options().write(true).open(path).and_then(|mut stream| fill(&mut stream))
    } else {
        replace(&resolved(path), fill)
    };
    result.map_err(|error| unwritable(path, &error))
}

fn replace(path: &Path, fill: impl FnOnce(&mut File) -> io::Result<()>) -> io::Result<()> {
    // Dropped last, so a signal ends the process only after the temporary file is gone.
    let signals = HeldSignals::hold();
    let mut temporary = temporary_beside(path)?;
    fill(temporary.as_file_mut())?;
    if let Ok(old) = fs::metadata(path) {
        temporary.as_file().set_permissions(old.permissions())?;
    }
    if signals.arrived() {
        return Err(io::ErrorKind::Interrupted.into());
    }
    temporary.persist(path).map(drop).map_err(|failure| failure.error)
}

fn temporary_beside(path: &Path) -> io::Result<NamedTempFile> {
    // Unlike a temporary file's usual mode, this one lets the umask decide.
    let create = |name: &Path| File::options().write(true).create_new(true).open(name);
    tempfile::Builder::new().prefix(".gamecert-").make_in(folder_of(path), create)
}

/// A device, a pipe, or a link to a file that has no name. These must be written in place.
fn is_stream(path: &Path) -> bool {
    let is_nameless = || path.is_symlink() && path.canonicalize().is_err();
    fs::metadata(path).is_ok_and(|found| !found.is_dir() && (!found.is_file() || is_nameless()))
}

/// Follows links, so that a link is written through and not replaced.
fn resolved(path: &Path) -> PathBuf {
    let in_folder = || Some(folder_of(path).canonicalize().ok()?.join(path.file_name()?));
    path.canonicalize().ok().or_else(in_folder).unwrap_or_else(|| path.into())
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

fn unwritable(path: &Path, error: &io::Error) -> Failure {
    Failure::bad_input(format!("{}: cannot be written: {}", path.display(), gamecert::storage::cause(error)))
}
