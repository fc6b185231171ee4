//! Games on the edges of a graph whose sets are found by search: cliques, matchings and cycles.
//!
//! On a complete graph their number is known, so too many are refused before the search.

use gamecert_check::game::{Cell, Goal};
use petgraph::algo::{connected_components, maximum_matching};

use super::graphs::{between, links, on_edges, pair_count, pairs, push_choices};
use super::random::binomial_up_to;
use super::{Refusal, number, require_size};
use crate::base::error::InputError;
use crate::games::AnyGame;
use crate::games::positional::minimal::Listing;
use crate::io::formats::graph::Graph;

pub(super) fn clique(graph: &Graph, arguments: &[&str]) -> Result<AnyGame, Refusal> {
    let [size] = arguments else { return Err(Refusal::ArgumentCount) };
    let (order, size) = (graph.node_count(), number("K", size, 2)?);
    let count = binomial_up_to(order, size, usize::MAX / order.max(1));
    let mut search = Search::new(graph, "cliques", count.saturating_mul(pair_count(size)))?;
    for vertex in 0..order {
        let later = search.links[vertex].iter().map(|link| link.0).filter(|&other| other > vertex);
        let mut candidates: Vec<usize> = later.collect();
        candidates.dedup();
        search.grow_clique(&mut vec![vertex], &candidates, size)?;
    }
    search.into_game(graph)
}

pub(super) fn matching(graph: &Graph, _: &[&str]) -> Result<AnyGame, Refusal> {
    let order = graph.node_count();
    let count = (1..order).step_by(2).fold(usize::from(order.is_multiple_of(2)), usize::saturating_mul);
    let mut search = Search::new(graph, "perfect matchings", count.saturating_mul(order / 2))?;
    search.found.spend(0, order / 2)?;
    if maximum_matching(graph).is_perfect() {
        search.match_from(0)?;
    }
    search.into_game(graph)
}

pub(super) fn hamilton(graph: &Graph, _: &[&str]) -> Result<AnyGame, Refusal> {
    let order = graph.node_count();
    let mut search = Search::new(graph, "Hamilton cycles", (3..=order).fold(1, usize::saturating_mul))?;
    let mut exits: Vec<usize> = search.links.iter().map(Vec::len).collect();
    if connected_components(graph) == 1 && exits.iter().all(|&degree| degree >= 2) {
        search.is_used[0] = true;
        search.walk_from(0, &mut exits)?;
    }
    search.into_game(graph)
}

struct Search {
    links: Vec<Vec<(usize, Cell)>>,
    is_used: Vec<bool>,
    edges: Vec<Cell>,
    found: Listing,
}

impl Search {
    fn new(graph: &Graph, noun: &'static str, entries_if_complete: usize) -> Result<Self, Refusal> {
        require_size(graph.edge_count(), 0)?;
        let links = links(graph);
        let sees_all =
            |near: &Vec<(usize, Cell)>| near.chunk_by(|a, b| a.0 == b.0).count() + 1 == links.len();
        if links.iter().all(sees_all) {
            require_size(0, entries_if_complete)?;
        }
        let is_used = vec![false; links.len()];
        Ok(Search { links, is_used, edges: vec![], found: Listing::new(noun, usize::MAX) })
    }

    fn into_game(self, graph: &Graph) -> Result<AnyGame, Refusal> {
        on_edges(graph, Goal::Fill { sets: self.found.into_sets() })
    }

    /// `candidates` are the later vertices that see all of `members`.
    fn grow_clique(
        &mut self,
        members: &mut Vec<usize>,
        candidates: &[usize],
        size: usize,
    ) -> Result<(), InputError> {
        let missing = size - members.len();
        if missing == 0 {
            let edges = || pairs(members.len()).map(|(i, j)| (members[i], members[j]));
            return push_choices(&self.links, edges, &mut self.found);
        }
        for (place, &vertex) in
            candidates.iter().enumerate().take((candidates.len() + 1).saturating_sub(missing))
        {
            let later = if missing > 1 { &candidates[place + 1..] } else { &[] };
            self.found.spend(1 + 4 * later.len(), members.len())?;
            let rest: Vec<usize> = later
                .iter()
                .copied()
                .filter(|&other| !between(&self.links, vertex, other).is_empty())
                .collect();
            members.push(vertex);
            self.grow_clique(members, &rest, size)?;
            members.pop();
        }
        Ok(())
    }

    /// The vertices before `start` are matched.
    fn match_from(&mut self, start: usize) -> Result<(), InputError> {
        let Some(vertex) = (start..self.links.len()).find(|&vertex| !self.is_used[vertex]) else {
            return self.found.push(self.edges.clone());
        };
        self.found.spend(4 + vertex - start + self.links[vertex].len(), 0)?;
        for place in 0..self.links[vertex].len() {
            let (partner, edge) = self.links[vertex][place];
            if partner > vertex && !self.is_used[partner] {
                self.is_used[partner] = true;
                self.edges.push(edge);
                self.match_from(vertex + 1)?;
                self.edges.pop();
                self.is_used[partner] = false;
            }
        }
        Ok(())
    }

    /// Extends the path from vertex 0 to `last`. `exits` counts each vertex's edges that avoid its inside.
    fn walk_from(&mut self, last: usize, exits: &mut [usize]) -> Result<(), InputError> {
        let links = self.links[last].clone();
        self.found.spend(8 + 3 * links.len(), self.edges.len())?;
        if self.edges.len() + 1 == self.links.len() {
            // Each cycle has two directions. This keeps the one that leaves by the lower edge.
            for &(_, edge) in links.iter().filter(|&&(next, edge)| next == 0 && edge > self.edges[0]) {
                self.found.push([&self.edges[..], &[edge]].concat())?;
            }
            return Ok(());
        }
        let closed = if last == 0 { &[] } else { &links[..] };
        closed.iter().for_each(|&(near, _)| exits[near] -= 1);
        // Sound: a vertex with fewer than two exits left can only be entered now.
        let urgent = links.iter().map(|link| link.0).find(|&near| !self.is_used[near] && exits[near] < 2);
        for &(next, edge) in &links {
            if !self.is_used[next] && urgent.is_none_or(|urgent| urgent == next) {
                self.is_used[next] = true;
                self.edges.push(edge);
                self.walk_from(next, exits)?;
                self.edges.pop();
                self.is_used[next] = false;
            }
        }
        closed.iter().for_each(|&(near, _)| exits[near] += 1);
        Ok(())
    }
}
