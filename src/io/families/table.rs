//! Every family: how it is written, and what builds it.

use super::{Refusal, copies, cube, graphs, grid, numbers, plane, pyrat, random, subgraphs};
use crate::games::AnyGame;
use crate::io::formats::graph::Graph;
use Build::{Alone, Heaps, OnGraph, WithPattern};

#[derive(Debug)]
#[non_exhaustive]
pub struct Family {
    /// How it is written, such as `mnk:W,H,K`.
    pub usage: &'static str,
    pub about: &'static str,
    pub(super) build: Build,
}

#[derive(Debug)]
pub(super) enum Build {
    Alone(fn(&[&str]) -> Result<AnyGame, Refusal>),
    /// The first argument is a graph: a file, a name, or the order of a complete one. This gets the others.
    OnGraph(fn(&Graph, &[&str]) -> Result<AnyGame, Refusal>),
    /// Two graphs: a pattern, and then the one that is played on.
    WithPattern(fn(&Graph, &Graph) -> Result<AnyGame, Refusal>),
    /// A heap game. The name is read whole, since it may be a sum.
    Heaps,
}

impl Family {
    pub fn name(&self) -> &'static str {
        super::head(self.usage)
    }

    /// Whether one of its arguments is `GRAPH`.
    pub fn is_on_graph(&self) -> bool {
        self.graph_place().is_some()
    }

    pub fn is_heap_game(&self) -> bool {
        matches!(self.build, Heaps)
    }

    /// The place of `GRAPH` among the arguments.
    pub(super) fn graph_place(&self) -> Option<usize> {
        match self.build {
            OnGraph(_) => Some(0),
            WithPattern(_) => Some(1),
            Alone(_) | Heaps => None,
        }
    }

    /// Whether the players claim the vertices of that graph, and not its edges.
    pub fn has_vertex_cells(&self) -> bool {
        matches!(self.name(), "domination" | "total-domination" | "resolving")
    }
}

const fn family(usage: &'static str, build: Build, about: &'static str) -> Family {
    Family { usage, about, build }
}

pub const FAMILIES: &[Family] = &[
    family("mnk:W,H,K", Alone(grid::mnk), "K in a row on W by H"),
    family("cube:N,D", Alone(cube::cube), "N in a row on N^D"),
    family("hex:W[,H]", Alone(grid::hex), "Maker joins the first row to the last"),
    family(
        "polyomino:SHAPE,W[,H]",
        Alone(grid::polyomino),
        "Any turned or mirrored copy of a shape, such as tippy or 00-10-01",
    ),
    family("plane:K|SHAPE", Alone(plane::plane), "K in a row, or a shape, on the infinite board"),
    family("clique:GRAPH,K", OnGraph(subgraphs::clique), "The edges of a K-clique"),
    family("copies:H,GRAPH", WithPattern(copies::copies), "The edges of a copy of the graph H"),
    family("connectivity:GRAPH", OnGraph(graphs::connectivity), "The edges of a spanning tree"),
    family("matching:GRAPH", OnGraph(subgraphs::matching), "The edges of a perfect matching"),
    family("hamilton:GRAPH", OnGraph(subgraphs::hamilton), "The edges of a Hamilton cycle"),
    family("shannon:GRAPH,S,T", OnGraph(graphs::shannon), "The edges of a path from S to T"),
    family("domination:GRAPH", OnGraph(graphs::domination), "A vertex and its neighbours; Maker is Staller"),
    family(
        "total-domination:GRAPH",
        OnGraph(graphs::total_domination),
        "The neighbours of a vertex; Maker is Staller",
    ),
    family(
        "resolving:GRAPH",
        OnGraph(graphs::resolving),
        "The vertices that tell some two apart by distance; Maker is Spoiler",
    ),
    family("tree:K", Alone(numbers::tree), "The paths of K cells from the root of a binary tree"),
    family("progression:N,K", Alone(numbers::progression), "Arithmetic progressions of K terms in 1..N"),
    family("schur:N", Alone(numbers::schur), "x + y = z in 1..N, x = y allowed"),
    family("pythagorean:N", Alone(numbers::pythagorean), "x^2 + y^2 = z^2 in 1..N"),
    family("fano", Alone(numbers::fano), "The seven lines of the Fano plane"),
    family("random:N,M,K,SEED", Alone(random::random), "M random K-sets of N cells"),
    family("nim", Heaps, "Take any number from one heap; add games as in nim@3,4+octal:0.77@10"),
    family("subtraction:A,B,...", Heaps, "Take A, B, ... from one heap"),
    family("octal:CODE", Heaps, "Take and break heaps by a code, such as 0.77 for Kayles"),
    family("grundys-game", Heaps, "Split a heap into two unequal ones"),
    family("wythoff", Heaps, "Take from one of two heaps, or as many from both"),
    family(
        "pyrat:W,H,CHEESE,SEED",
        Alone(pyrat::pyrat),
        "A rat and a python race for cheese in a symmetric maze",
    ),
];
