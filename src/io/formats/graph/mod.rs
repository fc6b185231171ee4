//! The graphs on which the graph families are played.

mod adjacency;
mod declared;
mod dimacs;
pub(super) mod dot;
mod edge_list;
pub(super) mod gml;
mod graph6;
pub(super) mod graphml;
mod lists;
mod matrix;
mod metis;
mod sparse6;

use petgraph::graph::{NodeIndex, UnGraph};

pub(super) use dimacs::is_header as is_dimacs_header;
pub(super) use graph6::is_graph6;
pub(super) use metis::is_metis;

use super::Format::{self, *};
use super::table::spelling::require_one_spelling;
use crate::base::error::{InputError, bail};
use crate::base::names::Names;
use crate::base::watchdog::cancellation_point;

/// Vertices carry their names. There is no loop, and the edges are in dictionary order, lower end first.
pub(crate) type Graph = UnGraph<String, ()>;

/// A short file could otherwise ask for edges by the billion: by an entry of a matrix, or by subgraphs in DOT.
const MOST_EDGES: usize = 10_000_000;

/// The graphs of one file.
#[derive(Debug)]
pub(crate) enum Graphs {
    One(Graph),
    /// Numbered lines of graph6, which take far less room than their graphs.
    Lines(Vec<(usize, Box<str>)>),
}

/// What the players of a family claim. To a game on vertices, it is all one whether a repeated edge is parallel.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Cells {
    Vertices,
    Edges,
}

impl Graphs {
    pub fn read(text: &str, format: Option<Format>, cells: Cells) -> Result<Graphs, InputError> {
        let is_detected = format.is_none();
        let format = format.map_or_else(|| super::detect::announced(text), |format| Ok(Some(format)))?;
        if format.is_none() {
            super::foreign::require_no_other_graph(text)?;
        }
        let is_dimacs = || text.lines().any(is_dimacs_header);
        Ok(Graphs::One(match format {
            Some(Gml) => gml::read(text)?,
            Some(GraphMl) => graphml::read(text)?,
            Some(Dot) => {
                let graph = dot::read(text)?;
                // DOT declares no vertices, so a second spelling would make a new one.
                let names =
                    graph.raw_nodes().iter().filter(|_| is_detected).map(|node| (0, node.weight.as_str()));
                require_one_spelling(names, "dot").map_err(|error| InputError::new(error.cause))?;
                graph
            }
            Some(Graph6) => return graph6::lines(text).map(Graphs::Lines),
            // `dimacs` names both.
            Some(DimacsGraph | Cnf) => dimacs::read(text, Some(Repeats::Merge))?,
            Some(Multigraph) if is_dimacs() => dimacs::read(text, Some(Repeats::Keep))?,
            Some(
                Edges | Plain | Csv | Multigraph | Weighted | Adjlist | MultilineAdjlist | Matrix | Metis,
            ) => lists::read(text, format, cells)?,
            Some(other) => bail!(
                "{other} is no format of graphs; those are gml, graphml, dot, graph6, col, edges, multigraph, weighted, adjlist, multiline-adjlist, matrix and metis"
            ),
            None if is_dimacs() => dimacs::read(text, (cells == Cells::Vertices).then_some(Repeats::Merge))?,
            None if is_graph6(text) || graph6::is_meant(text) && !lists::has_marks(text) => {
                return graph6::lines(text).map(Graphs::Lines);
            }
            None => lists::read(text, None, cells)?,
        }))
    }

    /// The graph on one line of graph6, unless that is blank or a comment. A fault shows in [`Self::get`].
    pub fn of_line(number: usize, text: &str) -> Option<Graphs> {
        graph6::rows(text).next().map(|(_, line)| Graphs::Lines(vec![(number, line.into())]))
    }

    /// Whether these whole lines are the start of graph6, whatever follows them.
    pub fn starts_graph6(text: &str) -> bool {
        graph6::is_meant(text) && graph6::rows(text).next().is_some_and(|(_, line)| is_graph6(line))
    }

    /// The graph's own line, if the file is graph6.
    pub fn line(&self, index: usize) -> Option<&str> {
        let Graphs::Lines(lines) = self else { return None };
        Some(&lines[index].1)
    }

    pub fn count(&self) -> usize {
        match self {
            Graphs::One(_) => 1,
            Graphs::Lines(lines) => lines.len(),
        }
    }

    /// `index` is below [`Self::count`].
    pub fn get(&self, index: usize) -> Result<Graph, InputError> {
        match self {
            Graphs::One(graph) => Ok(graph.clone()),
            Graphs::Lines(lines) => {
                let (number, line) = &lines[index];
                graph6::read(line).map_err(|cause| InputError::at(*number, cause))
            }
        }
    }
}

/// What becomes of an edge that is listed again.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Repeats {
    Merge,
    Keep,
}

/// A graph whose vertices come by name.
#[derive(Default)]
struct Builder<'a> {
    names: Names<'a>,
    edges: Vec<(usize, usize)>,
}

impl<'a> Builder<'a> {
    fn vertex(&mut self, name: impl Into<std::borrow::Cow<'a, str>>) -> usize {
        self.names.declare(name).index()
    }

    fn finish(self, repeats: Repeats) -> Graph {
        let (names, places) = self.names.into_list_by_number();
        let edges = self.edges.into_iter().map(|(a, b)| (places[a].index(), places[b].index()));
        assemble(names, edges.collect(), repeats)
    }
}

fn assemble(names: Vec<String>, mut edges: Vec<(usize, usize)>, repeats: Repeats) -> Graph {
    edges.retain(|(a, b)| a != b);
    edges.iter_mut().for_each(|edge| *edge = (edge.0.min(edge.1), edge.0.max(edge.1)));
    edges.sort_unstable();
    if repeats == Repeats::Merge {
        edges.dedup();
    }
    let mut graph = Graph::with_capacity(names.len(), edges.len());
    for name in names {
        cancellation_point();
        graph.add_node(name);
    }
    for (a, b) in edges {
        cancellation_point();
        graph.add_edge(NodeIndex::new(a), NodeIndex::new(b), ());
    }
    graph
}

/// The graph of a caller's lists, in which the ends of an edge are places in `names`.
pub(crate) fn listed(
    names: Vec<String>,
    edges: Vec<(usize, usize)>,
    cells: Cells,
) -> Result<Graph, InputError> {
    if let Some((a, b)) = edges.iter().find(|&&(a, b)| a.max(b) >= names.len()) {
        bail!("the edge ({a}, {b}) leaves the {} vertices, which count from 0", names.len());
    }
    Ok(assemble(names, edges, if cells == Cells::Edges { Repeats::Keep } else { Repeats::Merge }))
}

/// The simple graph whose vertices are named from 1, while the ends of `edges` count from 0.
pub(crate) fn numbered(vertices: usize, edges: Vec<(usize, usize)>) -> Graph {
    assemble((1..=vertices).map(|vertex| vertex.to_string()).collect(), edges, Repeats::Merge)
}
