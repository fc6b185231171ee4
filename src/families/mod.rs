//! Games that are named rather than stored, such as `mnk:3,3,3`. A new family is a row of `FAMILIES`.

mod cube;
mod graphs;
mod grid;
mod heaps;
mod hex;
mod members;
mod numbers;
mod plane;
mod pyrat;
mod random;
mod subgraphs;

pub(crate) use grid::cell_names;
pub use members::MAX_MEMBERS;
pub(crate) use members::{Member, members};

use crate::formats::graph::Graph;
use crate::input::{AnyGame, InputError, MAX_CELLS, closest, quoted};
pub use crate::minimal::MAX_ENTRIES;

#[derive(Debug)]
#[non_exhaustive]
pub struct Family {
    pub name: &'static str,
    /// How it is written, such as `mnk:W,H,K`.
    pub usage: &'static str,
    pub about: &'static str,
    build: Build,
}

#[derive(Debug)]
enum Build {
    Alone(fn(&[&str]) -> Result<AnyGame, Refusal>),
    /// The first argument is a graph file, or the order of a complete graph. This gets the others.
    OnGraph(fn(&Graph, &[&str]) -> Result<AnyGame, Refusal>),
    /// A heap game. The name is read whole, since it may be a sum.
    Heaps,
}

pub const FAMILIES: &[Family] = &[
    Family { name: "mnk", usage: "mnk:W,H,K", about: "K in a row on W by H", build: Build::Alone(grid::mnk) },
    Family { name: "cube", usage: "cube:N,D", about: "N in a row on N^D", build: Build::Alone(cube::cube) },
    Family {
        name: "hex",
        usage: "hex:W[,H]",
        about: "Maker joins the first row to the last",
        build: Build::Alone(hex::hex),
    },
    Family {
        name: "polyomino",
        usage: "polyomino:SHAPE,W[,H]",
        about: "Any turned or mirrored copy of a shape, such as tippy or 00-10-01",
        build: Build::Alone(grid::polyomino),
    },
    Family {
        name: "plane",
        usage: "plane:K|SHAPE",
        about: "K in a row, or a shape, on the infinite board",
        build: Build::Alone(plane::plane),
    },
    Family {
        name: "clique",
        usage: "clique:GRAPH,K",
        about: "The edges of a K-clique; GRAPH is a file, or N for K_N",
        build: Build::OnGraph(subgraphs::clique),
    },
    Family {
        name: "connectivity",
        usage: "connectivity:GRAPH",
        about: "The edges of a spanning tree",
        build: Build::OnGraph(graphs::connectivity),
    },
    Family {
        name: "matching",
        usage: "matching:GRAPH",
        about: "The edges of a perfect matching",
        build: Build::OnGraph(subgraphs::matching),
    },
    Family {
        name: "hamilton",
        usage: "hamilton:GRAPH",
        about: "The edges of a Hamilton cycle",
        build: Build::OnGraph(subgraphs::hamilton),
    },
    Family {
        name: "shannon",
        usage: "shannon:GRAPH,S,T",
        about: "The edges of a path from S to T",
        build: Build::OnGraph(graphs::shannon),
    },
    Family {
        name: "domination",
        usage: "domination:GRAPH",
        about: "A vertex and its neighbours; Maker is Staller",
        build: Build::OnGraph(graphs::domination),
    },
    Family {
        name: "tree",
        usage: "tree:K",
        about: "The paths of K cells from the root of a binary tree",
        build: Build::Alone(numbers::tree),
    },
    Family {
        name: "progression",
        usage: "progression:N,K",
        about: "Arithmetic progressions of K terms in 1..N",
        build: Build::Alone(numbers::progression),
    },
    Family {
        name: "schur",
        usage: "schur:N",
        about: "x + y = z in 1..N, x = y allowed",
        build: Build::Alone(numbers::schur),
    },
    Family {
        name: "pythagorean",
        usage: "pythagorean:N",
        about: "x^2 + y^2 = z^2 in 1..N",
        build: Build::Alone(numbers::pythagorean),
    },
    Family {
        name: "fano",
        usage: "fano",
        about: "The seven lines of the Fano plane",
        build: Build::Alone(numbers::fano),
    },
    Family {
        name: "random",
        usage: "random:N,M,K,SEED",
        about: "M random K-sets of N cells",
        build: Build::Alone(random::random),
    },
    Family {
        name: "nim",
        usage: "nim",
        about: "Take any number from one heap; add games as in nim@3,4+octal:0.77@10",
        build: Build::Heaps,
    },
    Family {
        name: "subtraction",
        usage: "subtraction:A,B,...",
        about: "Take A, B, ... from one heap",
        build: Build::Heaps,
    },
    Family {
        name: "octal",
        usage: "octal:CODE",
        about: "Take and break heaps by a code, such as 0.77 for Kayles",
        build: Build::Heaps,
    },
    Family {
        name: "grundys-game",
        usage: "grundys-game",
        about: "Split a heap into two unequal ones",
        build: Build::Heaps,
    },
    Family {
        name: "wythoff",
        usage: "wythoff",
        about: "Take from one of two heaps, or as many from both",
        build: Build::Heaps,
    },
    Family {
        name: "pyrat",
        usage: "pyrat:W,H,CHEESE,SEED",
        about: "A rat and a python race for cheese in a symmetric maze",
        build: Build::Alone(pyrat::pyrat),
    },
];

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
        None => closest(head(text), FAMILIES.iter().map(|family| family.name)).is_some(),
    }
}

/// The name that `text` starts with.
fn head(text: &str) -> &str {
    text.split([':', '@', '+']).next().unwrap_or(text)
}

fn family_of(text: &str) -> Option<&'static Family> {
    FAMILIES.iter().find(|family| family.name.eq_ignore_ascii_case(head(text).trim()))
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
