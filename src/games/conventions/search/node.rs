//! The checker's reduced position, in bit sets.

use gamecert_check::convention::Task;
use gamecert_check::game::{BySide, Side};

use crate::games::positional::search::bits::Bits;

#[derive(Clone, PartialEq)]
pub(super) struct Node<const W: usize> {
    /// For each side, the minimal sets that it may still fill, each as the cells that it lacks.
    pub sets: BySide<Vec<Bits<W>>>,
    pub free: Bits<W>,
}

impl<const W: usize> Node<W> {
    pub fn free_count(&self) -> usize {
        self.free.len() as usize
    }

    pub fn all_sets(&self) -> impl Iterator<Item = Bits<W>> {
        self.sets.maker.iter().chain(&self.sets.breaker).copied()
    }

    pub fn live(&self) -> Bits<W> {
        self.all_sets().fold(Bits::NONE, |live, set| live | set)
    }

    pub fn winner(&self, task: &Task) -> Option<Side> {
        // A filled set lies within every other, so it is the only one.
        match Side::BOTH.into_iter().find(|&side| self.sets[side] == [Bits::NONE]) {
            Some(side) => Some(task.convention.winner_if_filled_by(side)),
            None => self.sets[task.filler].is_empty().then_some(!task.attacker),
        }
    }

    /// After `mover` has taken the one cell `kept`, and its rival the `rest` of an offer.
    pub fn after(&self, task: &Task, mover: Side, kept: Bits<W>, rest: Bits<W>) -> Node<W> {
        let free = self.free - kept - rest;
        let sets = BySide::from_fn(|side| {
            let (own, lost) = if side == mover { (kept, rest) } else { (rest, kept) };
            let open = || self.sets[side].iter().copied().filter(|set| !set.meets(lost));
            let mut sets = Vec::with_capacity(self.sets[side].len());
            sets.extend(open().filter(|set| set.meets(own)).map(|set| set - own));
            // Only a set that has just shrunk can have come to lie within another.
            let (shrunk, most) = (sets.len(), task.stones_left(side, free.len() as usize));
            for set in open().filter(|set| !set.meets(own) && set.len() as usize <= most) {
                if !sets[..shrunk].iter().any(|inner| inner.is_within(set)) {
                    sets.push(set);
                }
            }
            sets
        });
        Node { sets, free }
    }
}
