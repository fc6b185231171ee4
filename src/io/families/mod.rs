//! Games that are named rather than stored, such as `mnk:3,3,3`. A new family is a row of `FAMILIES`.

mod copies;
mod cube;
mod graphs;
mod grid;
mod heaps;
mod members;
mod named_graphs;
mod numbers;
mod plane;
mod pyrat;
mod random;
mod subgraphs;
mod table;

pub use members::{MAX_MEMBERS, spread};
pub(crate) use members::{Member, Template, files_in, members};
use table::Build;
pub use table::{FAMILIES, Family};

use crate::base::error::{InputError, bail};
use crate::base::text::{closest, quoted};
use crate::games::AnyGame;
use crate::games::positional::minimal::MAX_ENTRIES;
use crate::io::boards::require_size;

enum Refusal {
    ArgumentCount,
    Because(String),
}

impl Refusal {
    fn explained(self, family: &Family) -> InputError {
        match self {
            Refusal::ArgumentCount => InputError::new(format!("this family is written {}", family.usage)),
            Refusal::Because(cause) => InputError::new(cause),
        }
    }
}

impl From<InputError> for Refusal {
    fn from(error: InputError) -> Self {
        Refusal::Because(error.to_string())
    }
}

/// Whether a name that is no file was meant as a family.
pub(crate) fn looks_like(text: &str) -> bool {
    if heap_family(text).is_some() {
        return true;
    }
    match text.split_once(':') {
        // One letter is a drive.
        Some((name, _)) => name.len() > 1 && !name.contains(['/', '\\', '.']),
        None => closest(head(text), FAMILIES.iter().map(Family::name)).is_some(),
    }
}

/// The name that `text` starts with.
fn head(text: &str) -> &str {
    text.split([':', '@', '+']).next().unwrap_or(text)
}

fn family_of(text: &str) -> Option<&'static Family> {
    FAMILIES.iter().find(|family| family.name().eq_ignore_ascii_case(head(text).trim()))
}

/// The first heap game among the terms of a sum. Any serves for a sum of files.
fn heap_family(text: &str) -> Option<&'static Family> {
    let of_files = family_of("nim").filter(|_| heaps::starts_with_file(text));
    text.split('+').filter_map(family_of).chain(of_files).find(|family| matches!(family.build, Build::Heaps))
}

/// Builds the game that `text` names.
///
/// ```
/// let game = gamecert::families::build("mnk:3,3,3")?.positional()?;
/// assert_eq!((game.cells.len(), game.goal.sets().len()), (9, 8));
/// # Ok::<(), gamecert::input::InputError>(())
/// ```
pub fn build(text: &str) -> Result<AnyGame, InputError> {
    match &members(text, None)?.0[..] {
        [member] => member.build(),
        all => Err(not_one(all.len(), &all[0].name())),
    }
}

pub(crate) fn not_one(count: usize, first: &str) -> InputError {
    InputError::new(format!("this names {count} games where one is needed, such as {}", quoted(first)))
}

fn unknown(what: &str, typed: &str, known: &[&str]) -> String {
    match closest(typed, known.iter().copied()) {
        Some(name) => format!("there is no {what} {}; did you mean {name}?", quoted(typed)),
        None => format!("there is no {what} {}; the choices are {}", quoted(typed), known.join(", ")),
    }
}

/// The argument that the usage calls `letter`. It is at most [`MAX_ENTRIES`].
fn number(letter: &str, text: &str, least: usize) -> Result<usize, Refusal> {
    match text.parse() {
        Ok(value) if (least..=MAX_ENTRIES).contains(&value) => Ok(value),
        _ => bail!("{letter} must be a whole number from {least} to {MAX_ENTRIES}, not {}", quoted(text)),
    }
}
