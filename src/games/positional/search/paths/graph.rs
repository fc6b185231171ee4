//! The graph of a connection game with two terminals, on bit sets.
//!
//! The terminals are two more vertices after the spots, which nobody can take. A vertex touches itself.

use gamecert_check::game::{Cell, Side};
use petgraph::unionfind::UnionFind;

use crate::games::positional::search::bits::{Bits, Spot};
use crate::games::positional::search::setup::Setup;

pub struct Graph<const W: usize> {
    /// What each vertex touches, directly or through the stones that Maker has at the start.
    pub touch: Vec<Bits<W>>,
    pub ends: [Spot; 2],
    pub spots: Bits<W>,
}

/// The groups into which the placed stones of `side` join `hubs`, and the first hub of each cell.
pub fn joined_hubs<'a>(
    setup: &Setup,
    side: Side,
    hubs: impl Iterator<Item = &'a Vec<Cell>> + Clone,
) -> (UnionFind<usize>, Vec<Option<usize>>) {
    let (mut joined, mut first_hub_at) =
        (UnionFind::new(hubs.clone().count()), vec![None; setup.game.cells.len()]);
    for (number, cell) in
        hubs.enumerate().flat_map(|(number, hub)| hub.iter().map(move |cell| (number, cell)))
    {
        let first = *first_hub_at[cell.index()].get_or_insert(number);
        if setup.game.placed[side].binary_search(cell).is_ok() {
            joined.union(first, number);
        }
    }
    (joined, first_hub_at)
}

impl<const W: usize> Graph<W> {
    pub fn new(setup: &Setup, hubs: &[Vec<Cell>], terminals: &[Vec<Cell>]) -> Self {
        let all = || terminals.iter().chain(hubs).enumerate();
        let (joined, _) = joined_hubs(setup, Side::Maker, terminals.iter().chain(hubs));
        let count = setup.cells.len() as Spot;
        let ends = [count, count + 1];
        let mut cliques = vec![Bits::NONE; 2 + hubs.len()];
        for (number, hub) in all() {
            cliques[joined.find(number)] |=
                setup.spots_of(hub) | ends.get(number).map_or(Bits::NONE, |&end| Bits::only(end));
        }
        let mut touch: Vec<Bits<W>> = (0..count + 2).map(Bits::only).collect();
        for clique in cliques {
            clique.into_iter().for_each(|vertex| touch[vertex as usize] |= clique);
        }
        Graph { touch, ends, spots: setup.all_spots() }
    }

    pub fn both_ends(&self) -> Bits<W> {
        self.ends.into_iter().collect()
    }

    /// What `from` touches, directly or through a chain of `passable` cells.
    #[inline(always)]
    pub fn around(&self, from: Spot, passable: Bits<W>) -> Bits<W> {
        let (mut around, mut passed) = (self.touch[from as usize], Bits::NONE);
        loop {
            let next = (around & passable) - passed;
            if next.is_empty() {
                return around;
            }
            passed |= next;
            around |= touched(&self.touch, next);
        }
    }

    /// Whether all that `spot` touches is in touch without it. The cells in neither set are Breaker's.
    #[inline(always)]
    pub fn is_dead(&self, spot: Spot, maker: Bits<W>, free: Bits<W>) -> bool {
        let neighbours = self.around(spot, maker) & (free | self.both_ends());
        neighbours.without(spot).into_iter().all(|other| neighbours.is_within(self.around(other, maker)))
    }

    /// The cells of a shortest path among `stones`, which must join the ends.
    pub fn path(&self, stones: Bits<W>) -> Bits<W> {
        let mut layers = vec![];
        self.layers(&self.touch, 0, stones, u32::MAX, &mut layers);
        let (mut path, mut reach) = (Bits::NONE, self.touch[self.ends[1] as usize]);
        let length = layers.iter().position(|layer| layer.meets(reach)).map_or(0, |last| last + 1);
        for spot in layers[..length].iter().rev().map_while(|&layer| {
            let spot = (layer & reach).first()?;
            reach = self.touch[spot as usize];
            Some(spot)
        }) {
            path = path.with(spot);
        }
        path
    }

    /// Fills `layers` with the cells of `room` that are 1, 2, ... up to `most` steps from the end `end`.
    #[inline(always)]
    pub fn layers(
        &self,
        touch: &[Bits<W>],
        end: usize,
        mut room: Bits<W>,
        most: u32,
        layers: &mut Vec<Bits<W>>,
    ) {
        layers.clear();
        let mut layer = touch[self.ends[end] as usize] & room;
        while !layer.is_empty() && (layers.len() as u32) < most {
            layers.push(layer);
            room -= layer;
            layer = touched(touch, layer) & room;
        }
    }

    /// A minimal cut among `stones`, which must part the ends, as near as can be to the end `end`.
    pub fn cut(&self, stones: Bits<W>, end: usize) -> Bits<W> {
        let boundary = self.around(self.ends[end], self.spots - stones) & stones;
        self.around(self.ends[1 - end], self.spots - boundary) & boundary
    }
}

#[inline(always)]
pub fn touched<const W: usize>(touch: &[Bits<W>], cells: Bits<W>) -> Bits<W> {
    let mut touched = Bits::NONE;
    for spot in cells {
        touched |= touch[spot as usize];
    }
    touched
}

/// Updates `touch` for a stone of Maker's on `spot`: all its neighbours now touch each other.
#[inline(always)]
pub fn contract<const W: usize>(touch: &mut [Bits<W>], spot: Spot) {
    let neighbours = touch[spot as usize];
    for other in neighbours {
        touch[other as usize] |= neighbours;
    }
}
