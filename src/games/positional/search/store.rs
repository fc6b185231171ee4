//! Everything that the threads know about one game, held within the memory limit.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{LockResult, Mutex, OnceLock, RwLock, RwLockReadGuard, RwLockWriteGuard};

use gamecert_check::game::{BySide, Side};
use rustc_hash::FxHashMap;

use super::bits::Bits;
use super::journal::Shelf;
use super::lemma::{Proven, Rule};
use super::lemma_index::{Bounds, LemmaIndex};
use super::needs::{Needs, Rivals};
use super::outlook::Outlook;
use super::setup::Setup;
use super::symmetries::Symmetries;
use super::translations::Translations;
use super::transposition::{SLOT_BYTES, TranspositionTable, locked};
use crate::base::limits::{Limits, Stop};
use crate::driver::Technique;

/// If the store is still too full without the entries that took less work, it is mostly proof.
const WORK_BEFORE_SHELVING: u64 = 256;

/// A lemma that may be moved slows every lookup, so it must have taken some work, and need few enough stones to recur.
const WORK_FOR_MOVING: u64 = 8;
const MOST_MOVED_STONES: u32 = 8;

/// A lemma, stored under the canonical key, which all images of its position share.
#[derive(Clone)]
pub struct CanonicalEntry<const W: usize> {
    pub lemma: Proven<W>,
    pub stones: BySide<Bits<W>>,
    pub work: u64,
}

#[derive(Default)]
pub struct Store<const W: usize> {
    pub table: TranspositionTable<W>,
    lemma_index: RwLock<LemmaIndex<W>>,
    pub canonical: Mutex<FxHashMap<u64, CanonicalEntry<W>>>,
    /// Found only once a search has gone on for a while, so that easy games do not pay for them.
    pub symmetries: OnceLock<Symmetries>,
    /// Likewise, where the game has any.
    pub translations: OnceLock<Option<Translations<W>>>,
    rivals: BySide<OnceLock<Rivals<W>>>,
    /// The first thread sets it for all. Threads with different guides would undo each other's nodes.
    pub outlook: Mutex<Outlook>,
    /// Made when a proof first outgrows the memory.
    pub shelf: OnceLock<Shelf>,
    /// The bytes at the last census, which is a full count of the memory in use, and all that were allocated since.
    bytes: AtomicUsize,
    /// The number of the last census. Holding it keeps other threads from starting one.
    census: Mutex<u32>,
    /// Set if a checkpoint write failed. The search then stops, since further work would be lost.
    pub checkpoint_failure: OnceLock<Stop>,
}

impl<const W: usize> Store<W> {
    pub fn lemma_index(&self) -> RwLockReadGuard<'_, LemmaIndex<W>> {
        spin_for(|| self.lemma_index.try_read().ok(), || self.lemma_index.read())
    }

    /// Returns about the bytes that it takes.
    pub fn add_to_index(
        &self,
        setup: &Setup,
        lemma: &Proven<W>,
        work: u64,
        [is_timed, may_move]: [bool; 2],
    ) -> usize {
        let bounds = match lemma.side == setup.attacker {
            true if is_timed => Bounds::LowerIsBetter,
            true => Bounds::Ignored,
            false => Bounds::HigherIsBetter,
        };
        let views = self
            .translations
            .get()
            .filter(|_| may_move && work >= WORK_FOR_MOVING && lemma.own.len() <= MOST_MOVED_STONES)
            .and_then(|translations| translations.as_ref()?.views(lemma));
        self.lemma_index_mut().add(lemma, work, bounds, views.as_deref());
        4 * SLOT_BYTES * views.map_or(1, |views| views.len())
    }

    pub fn find_translations(&self, setup: &Setup) -> Option<&Translations<W>> {
        self.translations
            .get_or_init(|| setup.uses(Technique::Translation).then(|| Translations::new(setup))?)
            .as_ref()
    }

    /// For the lemmas of `side` in a race.
    pub fn needs(&self, setup: &Setup, side: Side) -> Needs<'_, W> {
        Needs {
            rivals: self.rivals[!side].get_or_init(|| Rivals::new(setup, !side)),
            symmetries: &self.symmetries,
        }
    }

    fn lemma_index_mut(&self) -> RwLockWriteGuard<'_, LemmaIndex<W>> {
        spin_for(|| self.lemma_index.try_write().ok(), || self.lemma_index.write())
    }

    pub fn bytes(&self) -> usize {
        self.bytes.load(Ordering::Relaxed)
    }

    /// The store's share of the memory. The rest is for the certificate, and for what the allocator cannot give back.
    pub fn room(limits: &Limits) -> usize {
        limits.memory / 8 * 5
    }

    pub fn require_checkpoint_writable(&self) -> Result<(), Stop> {
        self.checkpoint_failure.get().cloned().map_or(Ok(()), Err)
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

/// The lemma index is held for microseconds, which is less than it takes to wake a thread that has gone to sleep on it.
fn spin_for<Guard>(attempt: impl Fn() -> Option<Guard>, wait: impl FnOnce() -> LockResult<Guard>) -> Guard {
    const SPINS: usize = 2000;
    for _ in 0..SPINS {
        match attempt() {
            Some(guard) => return guard,
            None => std::hint::spin_loop(),
        }
    }
    wait().expect("no search thread panics")
}
