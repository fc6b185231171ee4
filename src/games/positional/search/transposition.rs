//! The transposition table that all threads share. It grows on demand, and when it is full it drops the
//! entries with the smallest subtrees.

use std::collections::hash_map::Entry as Slot;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock};

use rustc_hash::FxHashMap;

use super::lemma::Proven;
use super::node::Node;

const SHARDS: usize = 64;

/// The memory of one slot, allowing for the empty ones and for the copy made while a shard grows.
pub const SLOT_BYTES: usize = 64;

pub struct SharedNode<const W: usize> {
    /// Lets the threads below a node see, without its lock, that they can leave.
    pub is_solved: AtomicBool,
    node: Mutex<Node<W>>,
    /// The same position under another guide, whose proof numbers cannot be compared with these.
    pub twin: OnceLock<Arc<SharedNode<W>>>,
}

impl<const W: usize> SharedNode<W> {
    pub fn new(node: Node<W>) -> Arc<Self> {
        Arc::new(SharedNode {
            is_solved: AtomicBool::new(false),
            node: Mutex::new(node),
            twin: OnceLock::new(),
        })
    }

    /// This node and its twins.
    pub fn twins(self: &Arc<Self>) -> impl Iterator<Item = &Arc<Self>> {
        std::iter::successors(Some(self), |node| node.twin.get())
    }

    pub fn lock(&self) -> MutexGuard<'_, Node<W>> {
        locked(&self.node)
    }
}

pub fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().expect("no search thread panics")
}

#[derive(Clone)]
pub enum Entry<const W: usize> {
    Open(Arc<SharedNode<W>>),
    Solved { lemma: Proven<W>, work: u32 },
}

impl<const W: usize> Entry<W> {
    pub fn solved(lemma: Proven<W>, work: u64) -> Self {
        Entry::Solved { lemma, work: work.try_into().unwrap_or(u32::MAX) }
    }

    /// What it would cost to forget this entry. A node that a thread is in cannot be forgotten.
    fn worth(&self) -> u64 {
        match self {
            Entry::Open(shared) if shared.twins().any(|twin| Arc::strong_count(twin) > 1) => u64::MAX,
            _ => self.work(),
        }
    }

    /// The positions that were evaluated for it.
    pub fn work(&self) -> u64 {
        match self {
            Entry::Open(shared) => shared.twins().map(|twin| twin.lock().work).sum(),
            Entry::Solved { work, .. } => u64::from(*work),
        }
    }
}

/// Each shard has a cache line to itself.
#[derive(Default)]
#[repr(align(64))]
struct Shard<const W: usize>(Mutex<FxHashMap<u64, Entry<W>>>);

pub struct TranspositionTable<const W: usize> {
    shards: [Shard<W>; SHARDS],
}

impl<const W: usize> Default for TranspositionTable<W> {
    fn default() -> Self {
        TranspositionTable { shards: std::array::from_fn(|_| Shard::default()) }
    }
}

impl<const W: usize> TranspositionTable<W> {
    fn shard(&self, key: u64) -> MutexGuard<'_, FxHashMap<u64, Entry<W>>> {
        locked(&self.shards[key as usize % SHARDS].0)
    }

    pub fn get(&self, key: u64) -> Option<Entry<W>> {
        self.shard(key).get(&key).cloned()
    }

    /// Returns the entry that is in the table afterwards, which is another thread's if that came first.
    pub fn add(&self, key: u64, entry: Entry<W>) -> Entry<W> {
        match self.shard(key).entry(key) {
            Slot::Occupied(slot) => slot.get().clone(),
            Slot::Vacant(slot) => slot.insert(entry).clone(),
        }
    }

    pub fn replace(&self, key: u64, entry: Entry<W>) {
        self.shard(key).insert(key, entry);
    }

    /// Also calls back the threads that are below the position's nodes.
    pub fn solve(&self, key: u64, lemma: &Proven<W>, work: u64) {
        let old = self.shard(key).insert(key, Entry::solved(lemma.clone(), work));
        let Some(Entry::Open(old)) = old else { return };
        for twin in old.twins().filter(|twin| !twin.is_solved.load(Ordering::Relaxed)) {
            twin.lock().solution.get_or_insert_with(|| lemma.clone());
            twin.is_solved.store(true, Ordering::Relaxed);
        }
    }

    /// The entries that took at least `least_work`. One shard at a time is locked and copied.
    pub fn heavy(&self, least_work: u64) -> impl Iterator<Item = (u64, Entry<W>)> {
        self.shards.iter().flat_map(move |shard| {
            let entries = locked(&shard.0);
            let heavy = entries.iter().filter(|(_, entry)| entry.work() >= least_work);
            heavy.map(|(&key, entry)| (key, entry.clone())).collect::<Vec<_>>()
        })
    }

    /// Forgets the entries that took less than `least_work` to make.
    pub fn forget(&self, least_work: u64) {
        for shard in &self.shards {
            let mut entries = locked(&shard.0);
            entries.retain(|_, entry| entry.worth() >= least_work);
            entries.shrink_to_fit();
        }
    }

    pub fn try_each_lemma<E>(
        &self,
        visit: &mut impl FnMut(&mut Proven<W>) -> Result<(), E>,
    ) -> Result<(), E> {
        self.shards.iter().try_for_each(|shard| {
            locked(&shard.0).values_mut().try_for_each(|entry| match entry {
                Entry::Solved { lemma, .. } => visit(lemma),
                Entry::Open(shared) => {
                    shared.twins().try_for_each(|twin| twin.lock().lemmas_mut().try_for_each(&mut *visit))
                }
            })
        })
    }

    pub fn count_bytes(&self, census: u32) -> usize {
        let node_bytes = |node: &Node<W>| {
            node.bytes() + node.lemmas().map(|lemma| lemma.count_bytes(census)).sum::<usize>()
        };
        let bytes = |entry: &Entry<W>| match entry {
            Entry::Solved { lemma, .. } => lemma.count_bytes(census),
            Entry::Open(shared) => shared.twins().map(|twin| node_bytes(&twin.lock())).sum(),
        };
        let shard_bytes = |shard: &Shard<W>| {
            locked(&shard.0).values().map(|entry| SLOT_BYTES + bytes(entry)).sum::<usize>()
        };
        self.shards.iter().map(shard_bytes).sum()
    }
}
