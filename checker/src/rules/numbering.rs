//! Numbers values in the order in which they come, and keeps one copy of each.

use std::borrow::Borrow;
use std::hash::{BuildHasher, Hash, RandomState};

const FREE: u32 = u32::MAX;

/// Two values get one number only if they are equal, so soundness does not rest on the hash.
pub(super) struct Numbering<T> {
    pub values: Vec<T>,
    /// Hashes and numbers, by linear probing. The length is a power of two.
    slots: Vec<(u32, u32)>,
    hasher: RandomState,
}

impl<T: Eq + Hash> Numbering<T> {
    pub fn new() -> Self {
        Numbering { values: vec![], slots: vec![(0, FREE); 16], hasher: RandomState::new() }
    }

    pub fn find<Q: Eq + Hash + ?Sized>(&self, value: &Q) -> Option<u32>
    where
        T: Borrow<Q>,
    {
        let hash = self.hasher.hash_one(value) as u32;
        let slot = self.probe(hash, |known| known.borrow() == value);
        Some(self.slots[slot].1).filter(|&number| number != FREE)
    }

    pub fn number(&mut self, value: T) -> u32 {
        if 4 * self.values.len() >= 3 * self.slots.len() {
            let wider = vec![(0, FREE); 2 * self.slots.len()];
            for taken in std::mem::replace(&mut self.slots, wider).into_iter().filter(|it| it.1 != FREE) {
                let slot = self.probe(taken.0, |_| false);
                self.slots[slot] = taken;
            }
        }
        let hash = self.hasher.hash_one(&value) as u32;
        let slot = self.probe(hash, |known| *known == value);
        if self.slots[slot].1 == FREE {
            self.slots[slot] = (hash, self.values.len() as u32);
            self.values.push(value);
        }
        self.slots[slot].1
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.values[..]) + size_of_val(&self.slots[..])
    }

    /// The slot of the value that `is_it`, or else a free one.
    fn probe(&self, hash: u32, is_it: impl Fn(&T) -> bool) -> usize {
        let mut slot = hash as usize;
        loop {
            slot &= self.slots.len() - 1;
            let (known, number) = self.slots[slot];
            if number == FREE || known == hash && is_it(&self.values[number as usize]) {
                return slot;
            }
            slot += 1;
        }
    }
}
