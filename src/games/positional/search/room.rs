//! Holds the store within its share of the memory: it forgets cheap entries, and then moves the proof to the shelf.

use std::sync::atomic::Ordering;

use rustc_hash::FxHashMap;

use super::journal::Shelf;
use super::lemma::{Proven, Rule};
use super::setup::Setup;
use super::store::{CanonicalEntry, Store};
use super::transposition::{SLOT_BYTES, locked};
use crate::base::limits::{Limits, Stop};

/// If the store is still too full without the entries that took less work, it is mostly proof.
const WORK_BEFORE_SHELVING: u64 = 256;

impl<const W: usize> Store<W> {
    pub fn bytes(&self) -> usize {
        self.bytes.load(Ordering::Relaxed)
    }

    /// The store's share of the memory. The rest is for the certificate, and for what the allocator cannot give back.
    pub fn room(limits: &Limits) -> usize {
        limits.memory / 8 * 5
    }

    /// Counts the bytes afresh. Call it after adding entries without [`Self::charge`].
    pub fn recount(&self) {
        self.take_census(&mut locked(&self.census));
    }

    pub fn add_bytes(&self, allocated: usize) {
        self.bytes.fetch_add(allocated, Ordering::Relaxed);
    }

    /// Notes `allocated` more bytes, and makes room if the store has outgrown its share.
    pub fn charge(&self, allocated: usize, setup: &Setup, limits: &Limits) -> Result<(), Stop> {
        self.add_bytes(allocated);
        if self.bytes() > Self::room(limits) { self.make_room(setup, limits) } else { Ok(()) }
    }

    /// Forgets the cheapest work until much of the store's share is free. Fails if too much must be kept.
    pub fn make_room(&self, setup: &Setup, limits: &Limits) -> Result<(), Stop> {
        let (mut census, room) = (locked(&self.census), Self::room(limits));
        let mut least_work: u64 = 1;
        while self.bytes() > room / 5 * 3 {
            if least_work == WORK_BEFORE_SHELVING
                && self.replace_by_stubs(setup, limits)?
                && self.take_census(&mut census) <= room / 5 * 3
            {
                break;
            }
            least_work = least_work.saturating_mul(least_work.clamp(4, 64));
            self.table.forget(least_work);
            self.lemma_index_mut().forget(least_work);
            locked(&self.canonical).retain(|_, original| original.work >= least_work);
            let bytes = self.take_census(&mut census);
            if least_work == u64::MAX {
                return if bytes <= room / 10 * 9 { Ok(()) } else { Err(Stop::Memory) };
            }
        }
        Ok(())
    }

    /// The shelf, if the limits allow one.
    pub fn shelf(&self, limits: &Limits) -> Result<Option<&Shelf>, Stop> {
        if let (None, Some(folder)) = (self.shelf.get(), &limits.scratch) {
            let _ = self.shelf.set(Shelf::new(folder)?);
        }
        Ok(self.shelf.get())
    }

    /// Moves all lemmas to the shelf, if the limits allow one.
    pub fn shelve(&self, setup: &Setup, limits: &Limits) -> Result<(), Stop> {
        self.replace_by_stubs(setup, limits).map(|_| self.recount())
    }

    fn replace_by_stubs(&self, setup: &Setup, limits: &Limits) -> Result<bool, Stop> {
        let Some(shelf) = self.shelf(limits)? else { return Ok(false) };
        let mut stubs: FxHashMap<u64, Proven<W>> = FxHashMap::default();
        let replace = &mut |lemma: &mut Proven<W>| {
            if !matches!(lemma.rule, Rule::Shelved | Rule::Fill(_)) {
                let place = shelf.put(setup, self, lemma)?;
                let stub = stubs.get(&place).cloned().map_or_else(|| shelf.stub(setup, self, place), Ok)?;
                stub.marks.number.store(lemma.marks.number.load(Ordering::Relaxed), Ordering::Relaxed);
                *lemma = stubs.entry(place).or_insert(stub).clone();
            }
            Ok(())
        };
        self.table.try_each_lemma(replace)?;
        self.lemma_index_mut().try_each_lemma(replace)?;
        locked(&self.canonical)
            .values_mut()
            .try_for_each(|original| replace(&mut original.lemma))
            .map(|()| true)
    }

    /// `lemma` with its rule, even if it is a stub.
    pub fn whole(&self, setup: &Setup, lemma: &Proven<W>) -> Result<Proven<W>, Stop> {
        match self.shelf.get().zip(lemma.place()).filter(|_| matches!(lemma.rule, Rule::Shelved)) {
            Some((shelf, place)) => shelf.whole(setup, self, place),
            None => Ok(lemma.clone()),
        }
    }

    fn take_census(&self, census: &mut u32) -> usize {
        *census += 1;
        let bytes = self.count_bytes(*census);
        self.bytes.store(bytes, Ordering::Relaxed);
        bytes
    }

    fn count_bytes(&self, census: u32) -> usize {
        let bytes = |original: &CanonicalEntry<W>| {
            SLOT_BYTES + size_of_val(original) + original.lemma.count_bytes(census)
        };
        let canonical: usize = locked(&self.canonical).values().map(bytes).sum();
        let lemma_index = self.lemma_index().count_bytes(census);
        canonical + lemma_index + self.table.count_bytes(census)
    }
}
