//! The goal of joining terminals, judged on the graph with no list of paths.

use std::collections::VecDeque;

use crate::cells::CellSet;
use crate::game::{Cell, Game};

/// The distance of what cannot be reached.
pub(super) const FAR: u32 = u32::MAX;

/// Hubs are numbered with the terminals first.
pub(super) struct Network<'a> {
    pub hubs: Vec<&'a [Cell]>,
    pub terminals: usize,
    hubs_at: Vec<Vec<usize>>,
    placed_by_maker: CellSet,
    placed_by_breaker: CellSet,
}

/// Who holds what. Placed stones need not be included.
#[derive(Clone, Copy)]
pub(super) struct Stones<'a> {
    pub maker: &'a CellSet,
    pub breaker: &'a CellSet,
}

/// The free cells and the terminals that a cell touches, directly or through Maker's stones.
struct Surroundings {
    cells: CellSet,
    terminals: Vec<usize>,
}

/// For each cell, the numbers of its hubs, ascending.
pub(super) fn hubs_at_cells(game: &Game, hubs: &[impl AsRef<[Cell]>]) -> Vec<Vec<usize>> {
    let mut hubs_at = vec![vec![]; game.cells.len()];
    for (number, hub) in hubs.iter().enumerate() {
        hub.as_ref().iter().for_each(|cell| hubs_at[cell.index()].push(number));
    }
    hubs_at
}

impl<'a> Network<'a> {
    pub fn new(game: &Game, hubs: &'a [Vec<Cell>], terminals: &'a [Vec<Cell>]) -> Self {
        let hubs: Vec<&[Cell]> = terminals.iter().chain(hubs).map(Vec::as_slice).collect();
        let hubs_at = hubs_at_cells(game, &hubs);
        let set = |cells: &[Cell]| CellSet::of(game.cells.len(), cells.iter().copied());
        let (placed_by_maker, placed_by_breaker) = (set(&game.placed.maker), set(&game.placed.breaker));
        Network { hubs, terminals: terminals.len(), hubs_at, placed_by_maker, placed_by_breaker }
    }

    /// The stones that Maker must add to pass `cell`.
    fn toll(&self, stones: Stones, cell: Cell) -> Option<u32> {
        let is_lost = stones.breaker.contains(cell) || self.placed_by_breaker.contains(cell);
        (!is_lost).then(|| u32::from(!stones.maker.contains(cell) && !self.placed_by_maker.contains(cell)))
    }

    /// For each hub, the fewest further stones that join it to the hub `start`.
    pub fn distances(&self, stones: Stones, start: usize) -> Vec<u32> {
        let mut distances = vec![FAR; self.hubs.len()];
        let mut passed = CellSet::empty(self.hubs_at.len());
        let mut queue = VecDeque::from([(start, 0)]);
        while let Some((hub, distance)) = queue.pop_front() {
            if distances[hub] != FAR {
                continue;
            }
            distances[hub] = distance;
            for &cell in self.hubs[hub] {
                let Some(toll) = self.toll(stones, cell).filter(|_| !passed.contains(cell)) else { continue };
                passed.insert(cell);
                for &next in self.hubs_at[cell.index()].iter().filter(|&&next| distances[next] == FAR) {
                    if toll == 0 {
                        queue.push_front((next, distance))
                    } else {
                        queue.push_back((next, distance + 1))
                    }
                }
            }
        }
        distances
    }

    /// How far the nearest hub of `cell` is.
    pub fn distance_to(&self, distances: &[u32], cell: Cell) -> u32 {
        self.hubs_at[cell.index()].iter().map(|&hub| distances[hub]).min().unwrap_or(FAR)
    }

    /// No fewer further stones join all the terminals, and none are needed exactly when this is 0.
    pub fn distance(&self, stones: Stones) -> Option<u32> {
        if self.terminals < 2 {
            return Some(0);
        }
        let farthest = self.distances(stones, 0).into_iter().take(self.terminals).max()?;
        if farthest == FAR || farthest == 0 || self.terminals == 2 {
            return Some(farthest).filter(|&distance| distance != FAR);
        }
        // Sound: a stone on `k` hubs merges at most `k` groups into one.
        let mut seen = vec![false; self.hubs.len()];
        let groups = (0..self.terminals)
            .filter(|&terminal| !self.spread(stones, &[terminal], &mut seen).terminals.is_empty());
        let most_merges = self.hubs_at.iter().map(Vec::len).max().unwrap_or(0).max(2) - 1;
        Some(farthest.max((groups.count() - 1).div_ceil(most_merges) as u32))
    }

    /// What touches the hubs `from`, or those joined to them by Maker's stones, skipping hubs that are `seen`.
    fn spread(&self, stones: Stones, from: &[usize], seen: &mut [bool]) -> Surroundings {
        let mut found = Surroundings { cells: CellSet::empty(self.hubs_at.len()), terminals: vec![] };
        let mut passed = found.cells.clone();
        let mut pending = from.to_vec();
        while let Some(hub) = pending.pop() {
            if std::mem::replace(&mut seen[hub], true) {
                continue;
            }
            found.terminals.extend((hub < self.terminals).then_some(hub));
            for &cell in self.hubs[hub] {
                match self.toll(stones, cell) {
                    Some(0) if !passed.contains(cell) => {
                        passed.insert(cell);
                        pending.extend(&self.hubs_at[cell.index()]);
                    }
                    Some(0) | None => {}
                    Some(_) => found.cells.insert(cell),
                }
            }
        }
        found
    }

    /// Whether all that the free `cell` touches is in touch without it, so that no path needs it.
    pub fn is_dead(&self, stones: Stones, cell: Cell) -> bool {
        let around = |hubs: &[usize]| self.spread(stones, hubs, &mut vec![false; self.hubs.len()]);
        let Surroundings { cells, terminals } = around(&self.hubs_at[cell.index()]);
        let first = terminals.first();
        let touches_all = |other: &Surroundings| {
            cells.is_within(&other.cells) && first.is_none_or(|terminal| other.terminals.contains(terminal))
        };
        // The first terminal stands for the rest once they are joined to it. It reaches none that `cell` does not.
        let joins_all = |other: Surroundings| other.terminals.len() == terminals.len() && touches_all(&other);
        first.is_none_or(|&terminal| joins_all(around(&[terminal])))
            && cells.iter().all(|other| other == cell || touches_all(&around(&self.hubs_at[other.index()])))
    }
}
