//! The lemma index: a win for the mover, proved in one position, is found again in any position that has its stones
//! and no opposing stone in its relevance zone. In a race its needs must be met too.
//!
//! `--without library` switches it off.

use gamecert_check::game::Phase;

use super::bits::{Bits, Spot};
use super::lemma::Proven;
use super::translations::{Placement, View, Window};

/// The lemmas that stay where they were proved, and those that may be moved.
#[derive(Default)]
pub struct LemmaIndex<const W: usize> {
    fixed: Vec<Trie<W, W>>,
    movable: Vec<Trie<W, 4>>,
}

/// A trie on a lemma's own stones, ascending, so that a lookup only visits subsets of the stones at hand.
#[derive(Default)]
struct Trie<const W: usize, const KEY: usize> {
    /// The next stones, in the order of `children`.
    next_stones: Bits<KEY>,
    children: Vec<Trie<W, KEY>>,
    /// Kept apart from the lemmas, so that a scan touches little memory.
    zones: Vec<Bits<KEY>>,
    lemmas: Vec<Indexed<W>>,
}

#[derive(Clone)]
pub struct Indexed<const W: usize> {
    pub lemma: Proven<W>,
    pub work: u64,
    pub placement: Placement,
    /// Whether the trie has all of its zone.
    is_whole: bool,
}

/// How the bounds of two lemmas compare.
#[derive(Clone, Copy)]
pub enum Bounds {
    Ignored,
    LowerIsBetter,
    HigherIsBetter,
}

impl Bounds {
    pub fn of(is_attack: bool, has_budget: bool) -> Self {
        match is_attack {
            true if has_budget => Bounds::LowerIsBetter,
            true => Bounds::Ignored,
            false => Bounds::HigherIsBetter,
        }
    }
}

fn at_phase<T: Default>(tries: &mut Vec<T>, phase: Phase) -> &mut T {
    tries.resize_with(tries.len().max(phase as usize + 1), T::default);
    &mut tries[phase as usize]
}

impl<const W: usize> LemmaIndex<W> {
    /// A lemma with `views` may be moved.
    pub fn add(&mut self, lemma: &Proven<W>, work: u64, bounds: Bounds, views: Option<&[View]>) {
        let entry = Indexed { lemma: lemma.clone(), work, placement: Placement::default(), is_whole: true };
        let Some(views) = views else {
            return at_phase(&mut self.fixed, lemma.phase).add(lemma.own, lemma.zone, entry, bounds);
        };
        for &View { own, zone, is_whole, placement } in views {
            at_phase(&mut self.movable, lemma.phase).add(
                own,
                zone,
                Indexed { placement, is_whole, ..entry.clone() },
                bounds,
            );
        }
    }

    /// Calls `found` for the lemmas at `phase` with their stones in `own` and their zone in `room`, until it
    /// returns true.
    pub fn find(
        &self,
        phase: Phase,
        own: Bits<W>,
        room: Bits<W>,
        found: &mut impl FnMut(Bits<W>, &Indexed<W>) -> bool,
    ) -> bool {
        self.fixed.get(phase as usize).is_some_and(|trie| trie.find(own, room, found))
    }

    /// As [`Self::find`], through a window. Outside it, the zones are yet to be tested.
    pub fn find_movable(
        &self,
        phase: Phase,
        own: Window,
        room: Window,
        found: &mut impl FnMut(Window, &Indexed<W>) -> bool,
    ) -> bool {
        self.movable.get(phase as usize).is_some_and(|trie| trie.find(own, room, found))
    }

    /// The lemmas that took at least `least_work`. A movable one comes once for each orientation.
    pub fn heavy(&self, least_work: u64) -> Vec<Indexed<W>> {
        let mut heavy = vec![];
        self.fixed.iter().for_each(|trie| trie.list(least_work, &mut heavy));
        self.movable.iter().for_each(|trie| trie.list(least_work, &mut heavy));
        heavy
    }

    pub fn forget(&mut self, least_work: u64) {
        self.fixed.iter_mut().for_each(|trie| trie.forget(least_work));
        self.movable.iter_mut().for_each(|trie| trie.forget(least_work));
    }

    pub fn try_each_lemma<E>(
        &mut self,
        visit: &mut impl FnMut(&mut Proven<W>) -> Result<(), E>,
    ) -> Result<(), E> {
        self.fixed.iter_mut().try_for_each(|trie| trie.try_each_lemma(visit))?;
        self.movable.iter_mut().try_for_each(|trie| trie.try_each_lemma(visit))
    }

    pub fn count_bytes(&self, census: u32) -> usize {
        let fixed = self.fixed.iter().map(|trie| trie.count_bytes(census));
        fixed.chain(self.movable.iter().map(|trie| trie.count_bytes(census))).sum()
    }
}

impl<const W: usize> Indexed<W> {
    /// Whether it serves wherever `other` does, given that its zone is no wider in the trie.
    fn outdoes(&self, other: &Self, bounds: Bounds) -> bool {
        let (own, others) = (self.lemma.bound, other.lemma.bound);
        let is_in_time = match bounds {
            Bounds::Ignored => true,
            Bounds::LowerIsBetter => own <= others,
            Bounds::HigherIsBetter => own >= others,
        };
        // A lemma in a race may have a smaller zone and greater needs, so it outdoes only its copies, as jobs return them.
        let is_copy = Proven::ptr_eq(&self.lemma, &other.lemma)
            || (self.work, self.lemma.zone) == (other.work, other.lemma.zone);
        is_in_time && self.is_whole && (!self.lemma.is_race || is_copy)
    }
}

impl<const W: usize, const KEY: usize> Trie<W, KEY> {
    fn add(&mut self, own: Bits<KEY>, zone: Bits<KEY>, entry: Indexed<W>, bounds: Bounds) {
        let node = own.into_iter().fold(self, Trie::child_or_new);
        let mut index = 0;
        while let Some(&other) = node.zones.get(index) {
            if other.is_within(zone) && node.lemmas[index].outdoes(&entry, bounds) {
                return;
            } else if zone.is_within(other) && entry.outdoes(&node.lemmas[index], bounds) {
                node.zones.swap_remove(index);
                node.lemmas.swap_remove(index);
            } else {
                index += 1;
            }
        }
        node.zones.push(zone);
        node.lemmas.push(entry);
    }

    fn child_or_new(&mut self, stone: Spot) -> &mut Self {
        let index = self.next_stones.count_below(stone);
        if !self.next_stones.has(stone) {
            self.next_stones = self.next_stones.with(stone);
            self.children.reserve_exact(1);
            self.children.insert(index, Trie::default());
        }
        &mut self.children[index]
    }

    fn find(
        &self,
        own: Bits<KEY>,
        room: Bits<KEY>,
        found: &mut impl FnMut(Bits<KEY>, &Indexed<W>) -> bool,
    ) -> bool {
        super::cpu::with_best_instructions!(find_lemmas, {
            for (index, &zone) in self.zones.iter().enumerate() {
                if zone.is_within(room) && found(zone, &self.lemmas[index]) {
                    return true;
                }
            }
            for stone in self.next_stones & own {
                if self.children[self.next_stones.count_below(stone)].find(own, room, found) {
                    return true;
                }
            }
            false
        })
    }

    fn try_each_lemma<E>(
        &mut self,
        visit: &mut impl FnMut(&mut Proven<W>) -> Result<(), E>,
    ) -> Result<(), E> {
        self.lemmas.iter_mut().try_for_each(|entry| visit(&mut entry.lemma))?;
        self.children.iter_mut().try_for_each(|child| child.try_each_lemma(visit))
    }

    fn list(&self, least_work: u64, heavy: &mut Vec<Indexed<W>>) {
        heavy.extend(self.lemmas.iter().filter(|entry| entry.work >= least_work).cloned());
        self.children.iter().for_each(|child| child.list(least_work, heavy));
    }

    fn forget(&mut self, least_work: u64) {
        let entries = std::mem::take(&mut self.zones).into_iter().zip(std::mem::take(&mut self.lemmas));
        (self.zones, self.lemmas) = entries.filter(|(_, entry)| entry.work >= least_work).unzip();
        self.children.iter_mut().for_each(|child| child.forget(least_work));
        let children = self.next_stones.into_iter().zip(std::mem::take(&mut self.children));
        (self.next_stones, self.children) = (Bits::NONE, vec![]);
        for (stone, child) in
            children.filter(|(_, child)| !child.lemmas.is_empty() || !child.children.is_empty())
        {
            *self.child_or_new(stone) = child;
        }
    }

    fn count_bytes(&self, census: u32) -> usize {
        let lists =
            self.zones.capacity() * size_of::<Bits<KEY>>() + self.lemmas.capacity() * size_of::<Indexed<W>>();
        let lemmas = self.lemmas.iter().map(|entry| entry.lemma.count_bytes(census));
        let children = self.children.iter().map(|child| child.count_bytes(census));
        size_of::<Self>() + 64 + lists + lemmas.chain(children).sum::<usize>()
    }
}
