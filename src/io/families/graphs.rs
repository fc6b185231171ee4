//! Games on a graph whose goals need no search, and what all games on a graph share.

use std::collections::VecDeque;

use gamecert_check::game::{Cell, Game, Goal};
use petgraph::graph::NodeIndex;
use petgraph::visit::EdgeRef;

use super::{Refusal, require_size};
use crate::base::error::{InputError, bail};
use crate::base::text::quoted;
use crate::games::AnyGame;
use crate::games::positional::minimal::Listing;
use crate::io::formats::graph::{Graph, numbered};

pub(super) fn complete(order: usize) -> Result<Graph, Refusal> {
    require_size(pair_count(order), 0)?;
    Ok(numbered(order, pairs(order).collect()))
}

pub(super) fn pair_count(order: usize) -> usize {
    order.saturating_mul(order.saturating_sub(1)) / 2
}

pub(super) fn pairs(order: usize) -> impl Iterator<Item = (usize, usize)> {
    (0..order).flat_map(move |a| (a + 1..order).map(move |b| (a, b)))
}

/// For each vertex, its neighbours in ascending order, each with the edge that leads there.
pub(super) fn links(graph: &Graph) -> Vec<Vec<(usize, Cell)>> {
    let sorted = |vertex| {
        let mut links: Vec<_> =
            graph.edges(vertex).map(|edge| (edge.target().index(), Cell::new(edge.id().index()))).collect();
        links.sort_unstable();
        links
    };
    graph.node_indices().map(sorted).collect()
}

/// The edges between two vertices. Only a multigraph has several.
pub(super) fn between(links: &[Vec<(usize, Cell)>], a: usize, b: usize) -> &[(usize, Cell)] {
    let from_b = &links[a][links[a].partition_point(|link| link.0 < b)..];
    &from_b[..from_b.iter().take_while(|link| link.0 == b).count()]
}

/// Lists the edges with these `ends`: one set for each choice among parallel edges.
pub(super) fn push_choices<I: Iterator<Item = (usize, usize)>>(
    links: &[Vec<(usize, Cell)>],
    ends: impl Fn() -> I,
    found: &mut Listing,
) -> Result<(), InputError> {
    for choice in 0.. {
        let mut digits = choice;
        let pick = |(a, b)| {
            let parallel = between(links, a, b);
            let edge = parallel[digits % parallel.len()].1;
            digits /= parallel.len();
            edge
        };
        let set = ends().map(pick).collect();
        if digits > 0 {
            break;
        }
        found.push(set)?;
    }
    Ok(())
}

/// The game whose cells are the edges: `1-2`, and `1-2#2` for a second one between those vertices.
pub(super) fn on_edges(graph: &Graph, goal: Goal) -> Result<AnyGame, Refusal> {
    require_size(graph.edge_count(), 0)?;
    let end = |vertex: NodeIndex| match &graph[vertex] {
        name if name.contains(['-', '#']) => format!("({name})"),
        name => name.clone(),
    };
    let ends: Vec<_> = graph.edge_references().map(|edge| (edge.source(), edge.target())).collect();
    let names = ends.chunk_by(|a, b| a == b).flat_map(|parallel| {
        let name = format!("{}-{}", end(parallel[0].0), end(parallel[0].1));
        (1..=parallel.len()).map(move |copy| if copy == 1 { name.clone() } else { format!("{name}#{copy}") })
    });
    Ok(AnyGame::Positional(Game::new(names.collect(), goal)))
}

/// The edges at each vertex.
fn stars(graph: &Graph) -> Vec<Vec<Cell>> {
    links(graph).into_iter().map(|links| links.into_iter().map(|(_, edge)| edge).collect()).collect()
}

pub(super) fn connectivity(graph: &Graph, _: &[&str]) -> Result<AnyGame, Refusal> {
    on_edges(graph, Goal::Connect { hubs: vec![], terminals: stars(graph) })
}

pub(super) fn shannon(graph: &Graph, arguments: &[&str]) -> Result<AnyGame, Refusal> {
    let [source, target] = arguments else { return Err(Refusal::ArgumentCount) };
    let vertex = |name: &str| {
        graph.node_weights().position(|known| known == name).ok_or_else(|| {
            let ends = graph.node_weights().next().zip(graph.node_weights().last());
            let hint =
                ends.map(|(first, last)| format!("; they run from {} to {}", quoted(first), quoted(last)));
            Refusal::Because(format!("the graph has no vertex {}{}", quoted(name), hint.unwrap_or_default()))
        })
    };
    let (source, target) = (vertex(source)?, vertex(target)?);
    if source == target {
        bail!("S and T must be different vertices");
    }
    let mut hubs = stars(graph);
    let terminals = vec![hubs[source].clone(), hubs[target].clone()];
    hubs.remove(source.max(target));
    hubs.remove(source.min(target));
    on_edges(graph, Goal::Connect { hubs, terminals })
}

/// Maker is Staller, who wants a vertex and all its neighbours. Breaker wants a dominating set.
pub(super) fn domination(graph: &Graph, _: &[&str]) -> Result<AnyGame, Refusal> {
    require_size(graph.node_count(), graph.node_count() + 2 * graph.edge_count())?;
    let closed =
        |vertex| graph.neighbors(vertex).chain([vertex]).map(|near| Cell::new(near.index())).collect();
    let sets = graph.node_indices().map(closed).collect();
    Ok(on_vertices(graph, sets))
}

/// Staller wants all the neighbours of a vertex (Gledel, Henning, Iršič and Klavžar, 2020).
pub(super) fn total_domination(graph: &Graph, _: &[&str]) -> Result<AnyGame, Refusal> {
    require_size(graph.node_count(), 2 * graph.edge_count())?;
    let open = |vertex| graph.neighbors(vertex).map(|near| Cell::new(near.index())).collect();
    Ok(on_vertices(graph, graph.node_indices().map(open).collect()))
}

/// Maker is Spoiler, who wants all the vertices that tell some two apart by distance (Kang, Klavžar, Yero and Yi, 2021).
pub(super) fn resolving(graph: &Graph, _: &[&str]) -> Result<AnyGame, Refusal> {
    let order = graph.node_count();
    // Each set holds at least its own two vertices.
    require_size(order, pair_count(order).saturating_mul(2))?;
    let (links, mut found) = (links(graph), Listing::new("sets", usize::MAX));
    let mut distances = vec![];
    for source in 0..order {
        found.spend(order + 2 * graph.edge_count(), 0)?;
        distances.push(distances_from(&links, source));
    }
    for (a, b) in pairs(order) {
        found.spend(order, 0)?;
        found.push((0..order).filter(|&it| distances[a][it] != distances[b][it]).map(Cell::new).collect())?;
    }
    Ok(on_vertices(graph, found.into_sets()))
}

/// The vertices of other components are all equally far.
fn distances_from(links: &[Vec<(usize, Cell)>], source: usize) -> Vec<u32> {
    let (mut distances, mut queue) = (vec![u32::MAX; links.len()], VecDeque::from([source]));
    distances[source] = 0;
    while let Some(vertex) = queue.pop_front() {
        for &(near, _) in &links[vertex] {
            if distances[near] == u32::MAX {
                distances[near] = distances[vertex] + 1;
                queue.push_back(near);
            }
        }
    }
    distances
}

fn on_vertices(graph: &Graph, sets: Vec<Vec<Cell>>) -> AnyGame {
    AnyGame::Positional(Game::new(graph.node_weights().cloned().collect(), Goal::Fill { sets }))
}
