//! The graph in which one side joins its terminals, and the groups of that side's stones in a position.

use gamecert_check::game::{Cell, Side};

use crate::games::positional::search::bits::{Bits, Spot};
use crate::games::positional::search::paths::graph::joined_hubs;
use crate::games::positional::search::setup::Setup;

/// A spot, or after the spots a large hub, which counts as a stone of the side's. The terminals are the first hubs.
pub type Vertex = Spot;

/// A hub with fewer free cells is not worth a vertex. Its cells are simply neighbours.
const LARGE_HUB: usize = 5;

pub struct Network<const W: usize> {
    pub spots: Spot,
    pub neighbours: Vec<Vec<Vertex>>,
    /// By vertex: the spots among its neighbours.
    cells_near: Vec<Bits<W>>,
    /// For each vertex, the number by which a certificate knows it or one of its hubs.
    pub hub_numbers: Vec<u32>,
}

impl<const W: usize> Network<W> {
    /// `hubs` starts with the terminals. `None` if the placed stones join those.
    pub fn new(setup: &Setup, side: Side, hubs: &[Vec<Cell>]) -> Option<Self> {
        let (joined, first_hub_at) = joined_hubs(setup, side, hubs.iter());
        (!joined.equiv(0, 1)).then_some(())?;
        // Hubs that placed stones join become one, under the least of their numbers.
        let (mut merged, mut least) = (vec![vec![]; hubs.len()], vec![None; hubs.len()]);
        let mut has_stone = vec![false; hubs.len()];
        for (number, hub) in hubs.iter().enumerate() {
            let least = *least[joined.find(number)].get_or_insert(number);
            merged[least].extend(hub.iter().filter_map(|&cell| setup.spot(cell)));
            has_stone[least] |= least != number;
        }
        let mut network = Network {
            spots: setup.cells.len() as Spot,
            neighbours: vec![vec![]; setup.cells.len()],
            cells_near: vec![],
            hub_numbers: setup
                .cells
                .iter()
                .map(|cell| first_hub_at[cell.index()].unwrap_or(0) as u32)
                .collect(),
        };
        for (number, mut members) in merged.into_iter().enumerate() {
            members.sort_unstable();
            members.dedup();
            let is_large = number < 2 || members.len() + usize::from(has_stone[number]) >= LARGE_HUB;
            let vertex = [network.neighbours.len() as Vertex];
            for &spot in &members {
                let others = if is_large { &vertex[..] } else { &members };
                network.neighbours[spot as usize].extend(others.iter().filter(|&&other| other != spot));
            }
            if is_large {
                network.neighbours.push(members);
                network.hub_numbers.push(number as u32);
            }
        }
        for neighbours in &mut network.neighbours {
            neighbours.sort_unstable();
            neighbours.dedup();
            network
                .cells_near
                .push(neighbours.iter().copied().filter(|&other| other < network.spots).collect());
        }
        Some(network)
    }

    pub fn vertex_count(&self) -> usize {
        self.neighbours.len()
    }
}

/// An end of a connection: a free spot, or after the spots a group. The groups of the terminals are the first.
pub type Point = Spot;

/// The point of an opposing stone.
pub const NOWHERE: Point = Point::MAX;

#[derive(Default)]
pub struct Groups<const W: usize> {
    pub spots: Spot,
    pub stones: Bits<W>,
    pub free: Bits<W>,
    /// By vertex.
    pub point_of: Vec<Point>,
    /// By point: the free cells next to it.
    pub liberties: Vec<Bits<W>>,
    /// By point: one of its vertices.
    pub vertex_of: Vec<Vertex>,
    pending: Vec<Vertex>,
}

impl<const W: usize> Groups<W> {
    /// The side's `stones` must not join its terminals.
    #[inline(always)]
    pub fn find(&mut self, network: &Network<W>, stones: Bits<W>, free: Bits<W>) {
        let spots = network.spots;
        (self.spots, self.stones, self.free) = (spots, stones, free);
        self.point_of.clear();
        self.point_of.resize(network.vertex_count(), NOWHERE);
        self.vertex_of.clear();
        self.vertex_of.extend(0..spots);
        self.liberties.clear();
        self.liberties.resize(spots.into(), Bits::NONE);
        for spot in self.free {
            self.point_of[spot as usize] = spot;
            self.liberties[spot as usize] = network.cells_near[spot as usize] & free;
        }
        for seed in (spots..network.vertex_count() as Vertex).chain(stones) {
            if self.point_of[seed as usize] == NOWHERE {
                self.grow(network, seed);
            }
        }
    }

    #[inline(always)]
    fn grow(&mut self, network: &Network<W>, seed: Vertex) {
        let (group, mut liberties) = (self.liberties.len() as Point, Bits::NONE);
        self.point_of[seed as usize] = group;
        self.vertex_of.push(seed);
        self.pending.push(seed);
        while let Some(vertex) = self.pending.pop() {
            liberties |= network.cells_near[vertex as usize];
            for &next in &network.neighbours[vertex as usize] {
                if self.is_held(next) && self.point_of[next as usize] == NOWHERE {
                    self.point_of[next as usize] = group;
                    self.pending.push(next);
                }
            }
        }
        self.liberties.push(liberties & self.free);
    }

    #[inline(always)]
    pub fn is_held(&self, vertex: Vertex) -> bool {
        vertex >= self.spots || self.stones.has(vertex)
    }

    pub fn points(&self) -> usize {
        self.liberties.len()
    }

    pub fn terminals(&self) -> [Point; 2] {
        [self.spots, self.spots + 1]
    }

    pub fn all(&self) -> std::ops::Range<Point> {
        self.spots..self.points() as Point
    }
}
