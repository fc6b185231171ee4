//! Writes the store's entries as records, each after the lemmas that it cites, and no lemma twice.

use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use gamecert_check::game::BySide;
use rustc_hash::FxHashMap;

use super::encode::{saved_lemma, saved_node};
use super::file::Writer;
use super::load::{Kept, Loaded};
use super::record::*;
use crate::games::positional::search::lemma::{Lemma, Proven};
use crate::games::positional::search::lemma_index::Indexed;
use crate::games::positional::search::node::Node;
use crate::games::positional::search::setup::Setup;
use crate::games::positional::search::store::{CanonicalEntry, Store};
use crate::games::positional::search::transposition::{Entry, SLOT_BYTES, locked};

/// The memory that reading a lemma takes, where it can go to the shelf.
const SHELVED_BYTES: usize = 48;

/// Lemmas are marked with their numbers. Each journal counts from a higher start, which outdates all older marks.
static NEXT_START: AtomicU64 = AtomicU64::new(1);
const MOST_LEMMAS: u64 = 1 << 40;

#[derive(PartialEq, Eq, Hash)]
enum Subject {
    Solved(u64),
    Open(u64),
    Indexed(u64),
    CanonicalEntry(u64),
}

/// Remembers what one journal holds. Of a store's savers, only the newest may write.
pub struct Saver<'a> {
    setup: Arc<Setup<'a>>,
    start: u64,
    next: u64,
    has_symmetries: bool,
    /// The numbers of shelved lemmas, by their places. A mark would be lost with the stub.
    shelved: FxHashMap<u64, u64>,
    /// The work at which each entry was last written.
    written: FxHashMap<Subject, u64>,
    /// About the memory that reading the journal takes.
    bytes: usize,
    /// Past this, writing fails with [`io::ErrorKind::OutOfMemory`].
    pub most_bytes: usize,
    /// Whether a reader can shelve the lemmas.
    pub may_shelve: bool,
}

impl<'a> Saver<'a> {
    pub fn new(setup: &Arc<Setup<'a>>) -> Self {
        let start = NEXT_START.fetch_add(MOST_LEMMAS, Ordering::Relaxed);
        Saver {
            setup: setup.clone(),
            shelved: FxHashMap::default(),
            may_shelve: false,
            start,
            next: start,
            has_symmetries: false,
            written: FxHashMap::default(),
            bytes: 0,
            most_bytes: usize::MAX,
        }
    }

    /// The saver of the one journal that filled `store`.
    pub fn after<const W: usize>(
        setup: &Arc<Setup<'a>>,
        loaded: &Loaded<W>,
        store: &Store<W>,
    ) -> io::Result<Self> {
        let mut saver = Saver { has_symmetries: store.symmetries.get().is_some(), ..Saver::new(setup) };
        let Kept { places, lemmas } = &loaded.kept;
        saver.shelved.extend(places.iter().copied().zip(saver.start..));
        (saver.next, saver.bytes) = (saver.start + places.len() as u64, SHELVED_BYTES * places.len());
        lemmas.iter().for_each(|lemma| saver.count(lemma));
        saver.save(store, 0, &mut Writer::go_on(&mut io::sink())).map(|()| saver)
    }

    /// Writes the entries that took at least `least_work`, and are new or have changed.
    pub fn save<const W: usize>(
        &mut self,
        store: &Store<W>,
        least_work: u64,
        out: &mut Writer,
    ) -> io::Result<()> {
        store.table.heavy(least_work).try_for_each(|(key, entry)| self.entry(store, key, &entry, out))?;
        let indexed = store.lemma_index().heavy(least_work);
        indexed.iter().try_for_each(|entry| self.indexed(store, entry, out))?;
        let heavy = |(&key, original): (&u64, &CanonicalEntry<W>)| {
            (original.work >= least_work).then(|| (key, original.clone()))
        };
        let canonical: Vec<_> = locked(&store.canonical).iter().filter_map(heavy).collect();
        for (key, original) in canonical {
            self.original(store, key, &original, out)?;
        }
        out.end_frame()
    }

    pub fn indexed<const W: usize>(
        &mut self,
        store: &Store<W>,
        Indexed { lemma, work, .. }: &Indexed<W>,
        out: &mut Writer,
    ) -> io::Result<()> {
        self.lemma(store, lemma, out)?;
        let back = self.back(lemma);
        match self.is_unsaved(Subject::Indexed(self.next - back), 0) {
            true => out.write(&Record::Indexed { lemma: back, work: *work }),
            false => Ok(()),
        }
    }

    pub fn entry<const W: usize>(
        &mut self,
        store: &Store<W>,
        key: u64,
        entry: &Entry<W>,
        out: &mut Writer,
    ) -> io::Result<()> {
        match entry {
            Entry::Solved { lemma, work } => self.solved(store, key, lemma, u64::from(*work), out),
            Entry::Open(shared) => {
                let node = shared.lock().clone();
                self.open(store, key, &node, out)
            }
        }
    }

    pub fn solved<const W: usize>(
        &mut self,
        store: &Store<W>,
        key: u64,
        lemma: &Proven<W>,
        work: u64,
        out: &mut Writer,
    ) -> io::Result<()> {
        if !self.is_unsaved(Subject::Solved(key), 0) {
            return Ok(());
        }
        self.lemma(store, lemma, out)?;
        out.write(&Record::Solved { key, lemma: self.back(lemma), work })
    }

    pub fn original<const W: usize>(
        &mut self,
        store: &Store<W>,
        key: u64,
        CanonicalEntry { lemma, stones, work }: &CanonicalEntry<W>,
        out: &mut Writer,
    ) -> io::Result<()> {
        if !self.is_unsaved(Subject::CanonicalEntry(key), 0) {
            return Ok(());
        }
        self.symmetries(store, out)?;
        self.lemma(store, lemma, out)?;
        let stones = BySide::from_fn(|side| stones[side].words());
        out.write(&Record::CanonicalEntry { key, lemma: self.back(lemma), stones, work: *work })
    }

    fn open<const W: usize>(
        &mut self,
        store: &Store<W>,
        key: u64,
        node: &Node<W>,
        out: &mut Writer,
    ) -> io::Result<()> {
        if let Some(lemma) = &node.solution {
            return self.solved(store, key, lemma, node.work, out);
        }
        if !self.is_unsaved(Subject::Open(key), node.work + u64::from(node.is_planned)) {
            return Ok(());
        }
        self.symmetries(store, out)?;
        node.lemmas().try_for_each(|lemma| self.lemma(store, lemma, out))?;
        out.write(&Record::Open { key, node: saved_node(node, &|cited| self.back(cited)) })
    }

    fn is_unsaved(&mut self, subject: Subject, work: u64) -> bool {
        let is_unsaved = self.written.insert(subject, work) != Some(work);
        self.bytes += usize::from(is_unsaved) * SLOT_BYTES;
        is_unsaved
    }

    fn symmetries<const W: usize>(&mut self, store: &Store<W>, out: &mut Writer) -> io::Result<()> {
        let Some(symmetries) = store.symmetries.get().filter(|_| !self.has_symmetries) else { return Ok(()) };
        self.has_symmetries = true;
        out.write(&Record::Symmetries(symmetries.maps().to_vec()))
    }

    fn lemma<const W: usize>(
        &mut self,
        store: &Store<W>,
        lemma: &Proven<W>,
        out: &mut Writer,
    ) -> io::Result<()> {
        if self.number(lemma).is_some() {
            return Ok(());
        }
        self.symmetries(store, out)?;
        let whole = store.whole(&self.setup, lemma).map_err(io::Error::other)?;
        whole.try_each_cited(|cited| self.lemma(store, cited, out))?;
        if self.bytes > self.most_bytes {
            return Err(io::ErrorKind::OutOfMemory.into());
        }
        out.write(&Record::Lemma(saved_lemma(&whole, &|cited| self.back(cited))))?;
        self.count(lemma);
        Ok(())
    }

    fn count<const W: usize>(&mut self, lemma: &Lemma<W>) {
        lemma.marks.number.store(self.next, Ordering::Relaxed);
        self.shelved.extend(lemma.place().map(|place| (place, self.next)));
        self.next += 1;
        self.bytes += if self.may_shelve { SHELVED_BYTES } else { lemma.bytes() };
    }

    /// `None` if the journal does not have the lemma.
    pub fn number<const W: usize>(&self, lemma: &Lemma<W>) -> Option<u64> {
        let marked = Some(lemma.marks.number.load(Ordering::Relaxed)).filter(|&number| number >= self.start);
        marked.or_else(|| self.shelved.get(&lemma.place()?).copied())
    }

    fn back<const W: usize>(&self, lemma: &Lemma<W>) -> Back {
        self.next - 1 - self.number(lemma).expect("cited lemmas are written first")
    }
}
