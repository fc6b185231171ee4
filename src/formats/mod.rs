//! Reads and writes games in the formats of docs/formats.md.
//!
//! A new format is a module here, a variant of [`Format`] and a case in `detect`.

mod cnf;
mod detect;
mod json;
mod names;
mod pg;
mod text;

use std::fmt;
use std::io::Read;
use std::str::FromStr;

pub use text::read_text;

use crate::game::Game;
use crate::input::{AnyGame, InputError, quoted};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    Json,
    /// The positional game description of Mayer-Eichberger and Saffidine.
    Pg,
    /// DIMACS CNF with no negative literal. Each clause is a set.
    Cnf,
}

impl Format {
    pub const ALL: &[Format] = &[Format::Json, Format::Pg, Format::Cnf];

    pub fn name(self) -> &'static str {
        match self {
            Format::Json => "json",
            Format::Pg => "pg",
            Format::Cnf => "cnf",
        }
    }
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Format {
    type Err = InputError;

    fn from_str(name: &str) -> Result<Self, InputError> {
        let wanted = if name.eq_ignore_ascii_case("dimacs") { "cnf" } else { name };
        Format::ALL.iter().copied().find(|format| format.name().eq_ignore_ascii_case(wanted)).ok_or_else(
            || {
                InputError::new(format!(
                    "there is no format {}; the formats are {}",
                    quoted(name),
                    format_names()
                ))
            },
        )
    }
}

fn format_names() -> String {
    Format::ALL.iter().map(|format| format.name()).collect::<Vec<_>>().join(", ")
}

/// A game that a format cannot hold.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the format {format} would lose {rule}; json holds every rule")]
#[non_exhaustive]
pub struct LostRule {
    pub format: Format,
    pub rule: String,
}

/// Reads a valid game, plain or compressed. With no `format`, the content decides.
pub fn read(source: impl Read, format: Option<Format>) -> Result<AnyGame, InputError> {
    let text = read_text(source)?;
    match format.map_or_else(|| detect::detect(&text), Ok)? {
        Format::Json => json::read(&text),
        Format::Pg => pg::read(&text).map(AnyGame::Positional),
        Format::Cnf => cnf::read(&text).map(AnyGame::Positional),
    }
}

/// Writes a valid game so that [`read`] gives the same one back, except that CNF numbers the cells.
pub fn write(game: &Game, format: Format) -> Result<String, LostRule> {
    let text = match format {
        Format::Json => Ok(json::write(game)),
        Format::Pg => pg::write(game),
        Format::Cnf => cnf::write(game),
    };
    text.map_err(|rule| LostRule { format, rule })
}
