//! The games that one name stands for, each loaded only when its turn comes.

use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};

use super::{AnyGame, InputError};
use crate::families::{self, Member};
use crate::formats::{self, Format};

/// What a name stands for.
#[derive(Clone, Debug)]
pub enum Sources {
    One(Source),
    /// The members of a family with a range, or on a file of several graphs. There is at least one.
    Series(Vec<Source>),
}

/// Where one game comes from.
#[derive(Clone, Debug)]
pub struct Source {
    name: String,
    origin: Origin,
}

#[derive(Clone, Debug)]
enum Origin {
    StandardInput(Option<Format>),
    File(PathBuf, Option<Format>),
    Family(Member),
}

impl Sources {
    /// Takes a file, `-` for standard input, or a family such as `clique:4..9,3`. A file that exists comes
    /// first. Only a family's file of graphs is read now.
    pub fn find(name: impl AsRef<Path>, format: Option<Format>) -> Result<Sources, InputError> {
        let path = name.as_ref();
        let name = path.to_string_lossy().into_owned();
        if name == "-" {
            return Ok(Sources::One(Source {
                name: "standard input".into(),
                origin: Origin::StandardInput(format),
            }));
        }
        if (path.exists() && !path.is_dir()) || !families::looks_like(&name) {
            return Ok(Sources::One(Source { name, origin: Origin::File(path.into(), format) }));
        }
        let (mut members, is_series) = families::members(&name, format).map_err(|error| error.of(&name))?;
        if !is_series {
            return Ok(Sources::One(Source { name, origin: Origin::Family(members.remove(0)) }));
        }
        let source = |member: Member| Source { name: member.name(), origin: Origin::Family(member) };
        Ok(Sources::Series(members.into_iter().map(source).collect()))
    }

    /// The files that are read for `name`: itself, or those inside the name of a family.
    pub fn files(name: &Path) -> Vec<&Path> {
        let inside = name.to_str().filter(|_| !name.is_file()).map(families::files_in).unwrap_or_default();
        inside.into_iter().map(Path::new).chain([name]).collect()
    }

    /// The source, for callers that take only one game.
    pub fn one(self) -> Result<Source, InputError> {
        match self {
            Sources::One(source) => Ok(source),
            Sources::Series(mut sources) if sources.len() == 1 => Ok(sources.remove(0)),
            Sources::Series(sources) => Err(families::not_one(sources.len(), &sources[0].name)),
        }
    }
}

impl Source {
    /// For a member of a series, what a user would type to get it alone.
    pub fn name(&self) -> &str {
        &self.name
    }

    pub fn load(&self) -> Result<AnyGame, InputError> {
        let game = match &self.origin {
            Origin::StandardInput(format) => formats::read(io::stdin().lock(), *format),
            Origin::File(path, format) => File::open(path)
                .map_err(|error| unopened(path, error))
                .and_then(|file| formats::read_named(file, *format, &self.name)),
            Origin::Family(member) => member.build(),
        };
        game.map_err(|error| error.of(&self.name))
    }
}

/// A bare word that names no file was probably meant as a family.
fn unopened(path: &Path, error: io::Error) -> InputError {
    let is_word = path.extension().is_none() && path.components().count() == 1;
    if is_word && error.kind() == io::ErrorKind::NotFound {
        return InputError::new(
            "there is no such file or family; `gamecert solve --help` lists the families",
        );
    }
    error.into()
}
