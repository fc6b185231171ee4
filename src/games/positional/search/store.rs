//! Everything that the threads know about one game. `room` holds it within the memory limit.

use std::sync::atomic::AtomicUsize;
use std::sync::{LockResult, Mutex, OnceLock, RwLock, RwLockReadGuard, RwLockWriteGuard};

use gamecert_check::game::{BySide, Side};
use rustc_hash::FxHashMap;

use super::bits::Bits;
use super::journal::Shelf;
use super::lemma::Proven;
use super::lemma_index::{Bounds, LemmaIndex};
use super::needs::{Needs, Rivals};
use super::outlook::Outlook;
use super::setup::Setup;
use super::symmetries::Symmetries;
use super::translations::Translations;
use super::transposition::{SLOT_BYTES, TranspositionTable};
use crate::base::limits::Stop;
use crate::driver::Technique;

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
    pub(super) bytes: AtomicUsize,
    /// The number of the last census. Holding it keeps other threads from starting one.
    pub(super) census: Mutex<u32>,
    /// Set if a checkpoint write failed. The search then stops, since further work would be lost.
    pub checkpoint_failure: OnceLock<Stop>,
}

impl<const W: usize> Store<W> {
    pub fn lemma_index(&self) -> RwLockReadGuard<'_, LemmaIndex<W>> {
        spin_for(|| self.lemma_index.try_read().ok(), || self.lemma_index.read())
    }

    /// Returns about the bytes that it takes.
    pub fn add_to_index(&self, lemma: &Proven<W>, work: u64, bounds: Bounds, may_move: bool) -> usize {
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

    pub fn lemma_index_mut(&self) -> RwLockWriteGuard<'_, LemmaIndex<W>> {
        spin_for(|| self.lemma_index.try_write().ok(), || self.lemma_index.write())
    }

    pub fn require_checkpoint_writable(&self) -> Result<(), Stop> {
        self.checkpoint_failure.get().cloned().map_or(Ok(()), Err)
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
