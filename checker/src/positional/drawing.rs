//! A drawing of a connection game in the plane. Its faces are the hubs by which Breaker's stones join.
//!
//! The graph has a vertex for each hub and each cell, an edge where a cell lies in a hub, and one more edge
//! between the two terminals. The order of the edges around each vertex fixes the faces.

use std::collections::HashMap;

use serde::{Deserialize, Serialize};

use super::criteria::Groups;
use super::network::hubs_at_cells;
use crate::Fault;
use crate::game::{Cell, Game, Goal};

/// Hubs are numbered with the terminals first.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Drawing {
    /// The cells of each hub, clockwise. At a terminal they start after the edge to the other one.
    pub hubs: Vec<Vec<Cell>>,
    /// The hubs of each cell, clockwise.
    pub cells: Vec<Vec<u32>>,
}

impl Drawing {
    /// The cells on each face, if this draws `game` with no crossing. Faces 0 and 1 lie beside the terminals' edge.
    ///
    /// Sound: a chain of Maker's closes that edge into a curve with face 0 on one side and face 1 on the other.
    /// All faces at a cell off the curve lie on one side, so cells that join those two faces meet every chain.
    pub fn faces(&self, game: &Game) -> Result<Vec<Vec<Cell>>, Fault> {
        let around = self.neighbours(game)?;
        let edges = around.iter().enumerate().flat_map(|(from, to)| to.iter().map(move |&to| (from, to)));
        let mut turns = HashMap::new();
        let mut pieces = Groups::new(around.len());
        for (at, order) in around.iter().enumerate() {
            for (place, &from) in order.iter().enumerate() {
                turns.insert((from, at), order[(place + 1) % order.len()]);
                pieces.join([from, at]);
            }
        }
        let edge_count = turns.len() / 2;
        let mut faces = vec![];
        for (place, (mut from, mut at)) in [(0, 1), (1, 0)].into_iter().chain(edges).enumerate() {
            if !turns.contains_key(&(from, at)) {
                if place < 2 {
                    return Err(Fault::NotPlanar);
                }
                continue;
            }
            let mut cells = vec![];
            while let Some(next) = turns.remove(&(from, at)) {
                cells.extend(at.checked_sub(self.hubs.len()).map(Cell::new));
                (from, at) = (at, next);
            }
            faces.push(cells);
        }
        // Euler's formula: vertices - edges + faces is at most 2 in each piece, and 2 exactly if no edges cross.
        let drawn: Vec<usize> = (0..around.len()).filter(|&vertex| !around[vertex].is_empty()).collect();
        let piece_count = drawn.iter().filter(|&&vertex| pieces.find(vertex) == vertex).count();
        if drawn.len() + faces.len() == edge_count + 2 * piece_count {
            Ok(faces)
        } else {
            Err(Fault::NotPlanar)
        }
    }

    /// The neighbours of each vertex in order, hubs before cells. They must be those of the game's graph.
    fn neighbours(&self, game: &Game) -> Result<Vec<Vec<usize>>, Fault> {
        let Goal::Connect { hubs, terminals } = &game.goal else { return Err(Fault::WrongGoal) };
        if terminals.len() != 2 {
            return Err(Fault::WrongGoal);
        }
        let hubs: Vec<Vec<Cell>> = terminals.iter().chain(hubs).cloned().collect();
        let cells: Vec<Vec<usize>> =
            self.cells.iter().map(|cell| cell.iter().map(|&hub| hub as usize).collect()).collect();
        if sorted(&self.hubs) != hubs || sorted(&cells) != hubs_at_cells(game, &hubs) {
            return Err(Fault::NotThisGraph);
        }
        let at_hubs = self.hubs.iter().map(|hub| hub.iter().map(|cell| hubs.len() + cell.index()).collect());
        let mut around: Vec<Vec<usize>> = at_hubs.chain(cells).collect();
        around[0].push(1);
        around[1].push(0);
        Ok(around)
    }
}

fn sorted<T: Ord + Clone>(lists: &[Vec<T>]) -> Vec<Vec<T>> {
    let mut lists = lists.to_vec();
    lists.iter_mut().for_each(|list| list.sort_unstable());
    lists
}
