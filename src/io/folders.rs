//! The games in a folder.

use std::path::{Path, PathBuf};

use crate::base::error::{InputError, bail};
use crate::io::families::FAMILIES;

/// The names, with each folder replaced by its files. Hidden files, certificates and inner folders are left out.
pub fn with_folders_opened(names: &[PathBuf]) -> Result<Vec<PathBuf>, InputError> {
    let mut all = vec![];
    for name in names {
        // A family such as `fano` keeps its meaning beside a folder of that name.
        let is_family =
            |text: &str| text.contains(':') || FAMILIES.iter().any(|it| it.usage.eq_ignore_ascii_case(text));
        if !name.is_dir()
            || (name.file_name() == Some(name.as_os_str()) && name.to_str().is_some_and(is_family))
        {
            all.push(name.clone());
            continue;
        }
        let listed = name.read_dir().and_then(|files| files.map(|file| Ok(file?.path())).collect());
        let mut files: Vec<PathBuf> = listed
            .map_err(|error| InputError::new(format!("{}: cannot be read: {error}", name.display())))?;
        files.retain(|path| {
            let name = path.file_name().unwrap_or_default().to_string_lossy();
            path.is_file()
                && !name.starts_with('.')
                && !name.ends_with(".cert")
                && !name.ends_with(".cert.zst")
        });
        if files.is_empty() {
            bail!("{}: there is no game in this folder", name.display());
        }
        files.sort_by_cached_key(|path| (natural_key(path), path.clone()));
        all.extend(files);
    }
    Ok(all)
}

/// Puts `board-9` before `board-10`.
fn natural_key(path: &Path) -> Vec<(usize, Vec<u8>)> {
    let runs = path.as_os_str().as_encoded_bytes().chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit());
    runs.map(|run| (if run[0].is_ascii_digit() { run.len() } else { usize::MAX }, run.to_vec())).collect()
}
