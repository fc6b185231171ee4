//! Cells that are the edges of a graph: `1-2`, a parallel `1-2#2`, and `(a-b)-c` where a vertex's name has a dash.

use std::collections::HashMap;

use gamecert_check::game::{Game, Goal};
use serde::Serialize;

use super::grid::Grid;
use crate::base::text::printable;

/// A larger table is mostly holes, or wider than a terminal.
const MOST_TABLED_VERTICES: usize = 26;

#[derive(Clone, Debug, Serialize)]
pub(crate) struct Edges {
    pub vertices: Vec<String>,
    /// For each cell, its two vertices, ascending.
    pub ends: Vec<[usize; 2]>,
    /// The vertices that Maker must join, unless that is all of them.
    pub terminals: Vec<usize>,
}

impl Edges {
    pub fn of(game: &Game) -> Option<Edges> {
        let named: Vec<[&str; 2]> = game.cells.iter().map(|name| ends(name)).collect::<Option<_>>()?;
        let mut vertices = named.concat();
        vertices.sort_unstable_by_key(|name| (name.len(), *name));
        vertices.dedup();
        let numbers: HashMap<&str, usize> = vertices.iter().copied().zip(0..).collect();
        let sorted = |[a, b]: [usize; 2]| [a.min(b), a.max(b)];
        let ends: Vec<_> = named.iter().map(|pair| sorted(pair.map(|name| numbers[name]))).collect();
        let mut degrees = vec![0; vertices.len()];
        ends.iter().flatten().for_each(|&vertex| degrees[vertex] += 1);
        let stars = match &game.goal {
            Goal::Connect { terminals, .. } if terminals.len() < vertices.len() => &terminals[..],
            _ => &[],
        };
        let terminals = stars.iter().filter_map(|star| {
            let is_centre = |vertex: &usize| {
                degrees[*vertex] == star.len() && star.iter().all(|cell| ends[cell.index()].contains(vertex))
            };
            ends[star.first()?.index()].into_iter().find(is_centre)
        });
        let (terminals, vertices) = (terminals.collect(), vertices.into_iter().map(String::from).collect());
        (!ends.is_empty()).then_some(Edges { vertices, ends, terminals })
    }

    /// The edge `1-2` lies in row 1 and column 2. `None` if there are parallel edges, or many vertices.
    pub fn as_table(&self) -> Option<Grid> {
        if self.vertices.len() > MOST_TABLED_VERTICES {
            return None;
        }
        let names: Vec<String> = self.vertices.iter().map(|name| printable(name)).collect();
        let points: Vec<_> = self.ends.iter().map(|&[row, column]| [column - 1, row]).collect();
        Grid::flat(names[1..].to_vec(), names[..names.len() - 1].to_vec(), &points)
    }
}

fn ends(name: &str) -> Option<[&str; 2]> {
    let is_copy = |(_, copy): &(&str, &str)| copy.parse::<u32>().is_ok();
    let name = name.rsplit_once('#').filter(is_copy).map_or(name, |(edge, _)| edge);
    let wrapped = name.strip_prefix('(').and_then(|rest| rest.split_once(")-"));
    let (first, second) = wrapped.or_else(|| name.split_once('-'))?;
    let wrapped = second.strip_prefix('(').and_then(|rest| rest.strip_suffix(')'));
    let second = wrapped.or((!second.contains('-')).then_some(second))?;
    (!first.is_empty() && !second.is_empty() && first != second).then_some([first, second])
}
