//! Games that are named rather than stored, such as `mnk:3,3,3`. A new family is a row of `FAMILIES`.

mod clique;
mod cube;
mod grid;
mod hex;
mod numbers;
mod random;

use crate::input::{AnyGame, InputError, MAX_CELLS, closest, quoted};

/// The most cells that the sets of a family may hold, counted with repeats.
pub const MAX_ENTRIES: usize = 50_000_000;

#[derive(Debug)]
#[non_exhaustive]
pub struct Family {
    pub name: &'static str,
    /// How it is written, such as `mnk:W,H,K`.
    pub usage: &'static str,
    pub about: &'static str,
    build: fn(&[&str]) -> Result<AnyGame, Refusal>,
}

pub const FAMILIES: &[Family] = &[
    Family { name: "mnk", usage: "mnk:W,H,K", about: "K in a row on W by H", build: grid::mnk },
    Family { name: "cube", usage: "cube:N,D", about: "N in a row on N^D", build: cube::cube },
    Family {
        name: "hex",
        usage: "hex:W[,H]",
        about: "Maker joins the first row to the last",
        build: hex::hex,
    },
    Family {
        name: "polyomino",
        usage: "polyomino:SHAPE,W[,H]",
        about: "Any turned or mirrored copy of a shape, such as tippy or 00-10-01",
        build: grid::polyomino,
    },
    Family {
        name: "clique",
        usage: "clique:N,K",
        about: "The K-cliques, on the edges of K_N",
        build: clique::clique,
    },
    Family {
        name: "progression",
        usage: "progression:N,K",
        about: "Arithmetic progressions of K terms in 1..N",
        build: numbers::progression,
    },
    Family {
        name: "schur",
        usage: "schur:N",
        about: "x + y = z in 1..N, x = y allowed",
        build: numbers::schur,
    },
    Family {
        name: "pythagorean",
        usage: "pythagorean:N",
        about: "x^2 + y^2 = z^2 in 1..N",
        build: numbers::pythagorean,
    },
    Family { name: "fano", usage: "fano", about: "The seven lines of the Fano plane", build: numbers::fano },
    Family {
        name: "random",
        usage: "random:N,M,K,SEED",
        about: "M random K-sets of N cells",
        build: random::random,
    },
];

enum Refusal {
    ArgumentCount,
    Because(String),
}

/// Whether a name that is no file was meant as a family.
pub(crate) fn looks_like(text: &str) -> bool {
    match text.split_once(':') {
        // One letter is a drive.
        Some((name, _)) => name.len() > 1 && !name.contains(['/', '\\', '.']),
        None => closest(text, FAMILIES.iter().map(|family| family.name)).is_some(),
    }
}

/// Builds the game that `text` names.
///
/// ```
/// let game = gamecert::families::build("mnk:3,3,3")?.positional()?;
/// assert_eq!((game.cells.len(), game.goal.sets().len()), (9, 8));
/// # Ok::<(), gamecert::input::InputError>(())
/// ```
pub fn build(text: &str) -> Result<AnyGame, InputError> {
    let (name, arguments) = text.split_once(':').unwrap_or((text, ""));
    let family = FAMILIES.iter().find(|family| family.name.eq_ignore_ascii_case(name.trim()));
    let family = family.ok_or_else(|| {
        InputError::new(unknown(
            "file or family",
            name,
            &FAMILIES.iter().map(|family| family.name).collect::<Vec<_>>(),
        ))
    })?;
    let arguments: Vec<&str> = arguments.split(',').map(str::trim).collect();
    (family.build)(&arguments).map_err(|refusal| match refusal {
        Refusal::ArgumentCount => InputError::new(format!("this family is written {}", family.usage)),
        Refusal::Because(cause) => InputError::new(cause),
    })
}

fn unknown(what: &str, typed: &str, known: &[&str]) -> String {
    match closest(typed, known.iter().copied()) {
        Some(name) => format!("there is no {what} {}; did you mean {name}?", quoted(typed)),
        None => format!("there is no {what} {}; the choices are {}", quoted(typed), known.join(", ")),
    }
}

/// The argument that the usage calls `letter`. It is at most [`MAX_ENTRIES`].
fn number(letter: &str, text: &str, least: usize) -> Result<usize, Refusal> {
    text.parse().ok().filter(|value| (least..=MAX_ENTRIES).contains(value)).ok_or_else(|| {
        Refusal::Because(format!(
            "{letter} must be a whole number from {least} to {MAX_ENTRIES}, not {}",
            quoted(text)
        ))
    })
}

/// To be called before anything is built.
fn require_size(cells: usize, entries: usize) -> Result<(), Refusal> {
    // Callers saturate their counts, so only a moderate one is known to be exact.
    let size = |count: usize| match count as u64 {
        ..1_000_000_000_000 => count.to_string(),
        _ => "10^12 or more".into(),
    };
    if cells > MAX_CELLS {
        Err(Refusal::Because(format!(
            "the board is over the limit of {MAX_CELLS} cells: it has {}",
            size(cells)
        )))
    } else if entries > MAX_ENTRIES {
        Err(Refusal::Because(format!(
            "the sets are over the limit of {MAX_ENTRIES} cells in all: they have {}",
            size(entries)
        )))
    } else {
        Ok(())
    }
}
