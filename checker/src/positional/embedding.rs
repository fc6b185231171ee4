//! The rule `embedding`, and `image` under one: a win of Maker's, carried to another part of the board.
//!
//! Sound: Maker plays the images of its moves. A stone of Breaker's counts as its preimage, or else as a pass. Where
//! the plan would fill a set, Maker holds the image of that set, which is a set.

use std::collections::HashSet;

use super::board::Board;
use super::lemma::Lemma;
use crate::Fault;
use crate::cells::CellSet;
use crate::game::{Cell, Goal, Side};

/// A one-to-one map of some cells, placed ones included, that takes each set of such cells to a set.
pub(super) struct Embedding(Vec<Option<Cell>>);

/// Maker's sets with their placed cells.
pub(super) struct WholeSets<'a> {
    all: HashSet<&'a [Cell]>,
    /// Those that hold a placed stone of Maker's, and none of Breaker's.
    started: Vec<&'a [Cell]>,
}

impl<'a> Board<'a> {
    /// Requires a Maker-Breaker game of sets in which Maker attacks.
    fn whole_sets(&self) -> Result<&WholeSets<'a>, Fault> {
        let (game, placed) = (self.game, &self.game.placed);
        let (Goal::Fill { sets }, None, Side::Maker) = (&game.goal, &game.breaker_sets, self.attacker) else {
            return Err(Fault::WrongGoal);
        };
        Ok(self.whole_sets.get_or_init(|| {
            let meets =
                |set: &[Cell], side: Side| set.iter().any(|cell| placed[side].binary_search(cell).is_ok());
            let sets = sets.iter().map(Vec::as_slice);
            let started = sets.clone().filter(|set| meets(set, Side::Maker) && !meets(set, Side::Breaker));
            WholeSets { all: sets.collect(), started: started.collect() }
        }))
    }

    pub fn embedding(&self, map: Vec<Option<Cell>>) -> Result<Embedding, Fault> {
        let (sets, count) = (self.whole_sets()?, self.game.cells.len());
        let mut images = HashSet::new();
        if map.len() != count
            || !map.iter().flatten().all(|image| image.index() < count && images.insert(image))
        {
            return Err(Fault::NotEmbedding);
        }
        let mut image = vec![];
        for set in self.game.goal.sets() {
            image.clear();
            image.extend(set.iter().map_while(|cell| map[cell.index()]));
            image.sort_unstable();
            if image.len() == set.len() && !sets.all.contains(&image[..]) {
                return Err(Fault::NotEmbedding);
            }
        }
        Ok(Embedding(map))
    }

    pub fn embedded(&self, Embedding(map): &Embedding, lemma: &Lemma) -> Result<Lemma, Fault> {
        if lemma.side != Side::Maker {
            return Err(Fault::WrongSide(Side::Maker));
        }
        // The plan may fill any set whose free cells are in its zone, and so may rest on that set's placed stones.
        let is_in_reach =
            |set: &&&[Cell]| set.iter().all(|&cell| lemma.zone.contains(cell) || !self.free.contains(cell));
        let in_reach =
            self.whole_sets()?.started.iter().filter(is_in_reach).flat_map(|set| set.iter().copied());
        let placed = CellSet::of(self.game.cells.len(), in_reach.filter(|&cell| !self.free.contains(cell)));
        let moved = |cells: &CellSet| {
            let mut images = self.no_cells();
            for cell in cells.iter().chain(placed.iter()) {
                match map[cell.index()] {
                    Some(image) if self.free.contains(image) => images.insert(image),
                    Some(image) if self.game.placed.maker.binary_search(&image).is_ok() => {}
                    _ => return Err(Fault::NotEmbedded(self.name(cell))),
                }
            }
            Ok(images)
        };
        let (own, zone) = (moved(&lemma.own)?, moved(&lemma.zone)?);
        Ok(Lemma { own, goal_cells: Some(zone.clone()), zone, needs: vec![], ..*lemma })
    }
}
