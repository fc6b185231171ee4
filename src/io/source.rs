//! The games that one name stands for, each loaded only when its turn comes.

use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use gamecert_check::game::Game;

use crate::base::error::InputError;
use crate::base::limits::Limits;
use crate::base::watchdog::watched;
use crate::driver::SolveError;
use crate::games::AnyGame;
use crate::io::families::{self, Family, Member};
use crate::io::formats::{self, Format};

/// What a name stands for.
#[derive(Clone, Debug)]
pub enum Sources {
    One(Source),
    /// The members of a family with a range, or on a file of several graphs. There is at least one.
    Series(Vec<Source>),
}

/// Where one game comes from: the name of a file or a family, or a game that is at hand.
///
/// ```
/// use gamecert::{Source, formats::Format};
///
/// assert_eq!(Source::from("hex:3").load()?, gamecert::load("hex:3", None)?);
/// assert!(Source::named("no-such.txt", Some(Format::Plain)).load().is_err());
/// # Ok::<(), gamecert::input::InputError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Source {
    name: String,
    origin: Origin,
    is_member: bool,
}

#[derive(Clone, Debug)]
enum Origin {
    StandardInput(Option<Format>),
    File(PathBuf, Option<Format>),
    Family(Member),
    /// It is looked up only when it is loaded, since that may read a file of graphs.
    Name(PathBuf, Option<Format>),
    Held(Arc<AnyGame>),
}

impl Sources {
    /// Takes a file, `-` for standard input, or a family such as `clique:4..9,3`. A file that exists comes
    /// first. Only a family's file of graphs is read now.
    pub fn find(name: impl AsRef<Path>, format: Option<Format>) -> Result<Sources, InputError> {
        let path = name.as_ref();
        let name = path.to_string_lossy().into_owned();
        if name == "-" {
            return Ok(Sources::One(Source::new("standard input".into(), Origin::StandardInput(format))));
        }
        if (path.exists() && !path.is_dir()) || !families::looks_like(&name) {
            return Ok(Sources::One(Source::new(name, Origin::File(path.into(), format))));
        }
        let (mut members, is_series) = families::members(&name, format).map_err(|error| error.of(&name))?;
        if !is_series {
            return Ok(Sources::One(Source::new(name, Origin::Family(members.remove(0)))));
        }
        Ok(Sources::Series(members.into_iter().map(Source::of_series).collect()))
    }

    /// As [`Self::find`], within the limits.
    pub fn within(name: &Path, format: Option<Format>, limits: &Limits) -> Result<Sources, SolveError> {
        let name = name.to_owned();
        watched(limits, move |_| Ok(Sources::find(name, format)?))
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
    fn new(name: String, origin: Origin) -> Self {
        Source { name, origin, is_member: false }
    }

    pub(super) fn of_series(member: Member) -> Self {
        Source::new(member.name(), Origin::Family(member)).in_series(true)
    }

    /// A file, `-` for standard input, or a family. With no `format`, the content of a file decides.
    pub fn named(name: impl AsRef<Path>, format: Option<Format>) -> Self {
        Source::new(name.as_ref().to_string_lossy().into(), Origin::Name(name.as_ref().into(), format))
    }

    /// A family on a graph that is at hand. The ends of an edge are places in `vertices`. A repeated edge is a
    /// parallel one, and a loop is left out. `arguments` are the others in the family's usage.
    ///
    /// ```
    /// let family = gamecert::families::FAMILIES.iter().find(|it| it.name() == "connectivity").unwrap();
    /// let source = gamecert::Source::on_graph(family, vec!["s".into(), "t".into()], vec![(0, 1), (1, 0)], vec![])?;
    /// assert_eq!(source.load()?.positional()?.cells, ["s-t", "s-t#2"]);
    /// # Ok::<(), gamecert::input::InputError>(())
    /// ```
    pub fn on_graph(
        family: &'static Family,
        vertices: Vec<String>,
        edges: Vec<(usize, usize)>,
        arguments: Vec<String>,
    ) -> Result<Self, InputError> {
        let member = Member::on_graph(family, vertices, edges, arguments)?;
        Ok(Source::new(member.name(), Origin::Family(member)))
    }

    /// Loads the game now, for a caller that needs it twice.
    pub fn held(self, limits: &Limits) -> Result<Source, SolveError> {
        watched(limits, move |_| Ok(Source { origin: Origin::Held(self.load()?.into()), ..self }))
    }

    /// Whether it is one of a series.
    pub fn is_member(&self) -> bool {
        self.is_member
    }

    /// The same game, as one of a series or alone.
    pub fn in_series(self, is_member: bool) -> Self {
        Source { is_member, ..self }
    }

    /// Its family, if [`Sources`] has found it in one.
    pub fn family(&self) -> Option<&'static Family> {
        if let Origin::Family(member) = &self.origin { Some(member.family()) } else { None }
    }

    /// Its graph's own line, if [`Sources`] has found that in graph6 or sparse6.
    pub fn graph6(&self) -> Option<&str> {
        if let Origin::Family(member) = &self.origin { member.graph6() } else { None }
    }

    /// Whether it comes from standard input or a pipe, and so must be [held](Self::held) to be loaded twice.
    pub fn is_read_once(&self) -> bool {
        match &self.origin {
            Origin::StandardInput(_) => true,
            Origin::File(path, _) => path.exists() && !path.is_file(),
            _ => false,
        }
    }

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
            Origin::Name(path, format) => return load(path, *format),
            Origin::Held(game) => Ok(AnyGame::clone(game)),
        };
        game.map_err(|error| error.of(&self.name))
    }
}

impl From<&str> for Source {
    fn from(name: &str) -> Self {
        Source::named(name, None)
    }
}

impl From<AnyGame> for Source {
    fn from(game: AnyGame) -> Self {
        Source::new("the game".into(), Origin::Held(game.into()))
    }
}

impl From<Game> for Source {
    fn from(game: Game) -> Self {
        AnyGame::Positional(game).into()
    }
}

/// Loads a file, `-` for standard input, or a family such as `mnk:3,3,3`. A file that exists comes first.
///
/// ```
/// assert_eq!(gamecert::load("mnk:3,3,3", None)?.positional()?.cells.len(), 9);
/// # Ok::<(), gamecert::input::InputError>(())
/// ```
pub fn load(name: impl AsRef<Path>, format: Option<Format>) -> Result<AnyGame, InputError> {
    Sources::find(name, format)?.one()?.load()
}

/// A bare word that names no file was probably meant as a family.
fn unopened(path: &Path, error: io::Error) -> InputError {
    let is_word = path.extension().is_none() && path.components().count() == 1;
    if is_word && error.kind() == io::ErrorKind::NotFound {
        return InputError::new("there is no such file or family; the help of `solve` lists the families");
    }
    error.into()
}
