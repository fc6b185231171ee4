//! Reads records into a store. The first record that does not fit the game ends the journal.

use std::sync::Arc;

use super::decode::Decoder;
use super::file::Reader;
use super::record::{Back, Record};
use crate::base::limits::{Limits, Stop};
use crate::games::positional::search::lemma::Proven;
use crate::games::positional::search::lemma_index::Bounds;
use crate::games::positional::search::setup::Setup;
use crate::games::positional::search::store::{CanonicalEntry, Store};
use crate::games::positional::search::symmetries::Symmetries;
use crate::games::positional::search::transposition::{Entry, SLOT_BYTES, SharedNode, locked};

pub struct Loaded<const W: usize> {
    pub kept: Kept<W>,
    /// The length of the file without its torn tail. `None` if more cannot be added there.
    pub sound_length: Option<u64>,
    pub is_whole: bool,
}

/// The lemmas in the order of the file: first those that have gone to the shelf.
#[derive(Default)]
pub struct Kept<const W: usize> {
    pub places: Vec<u64>,
    pub lemmas: Vec<Proven<W>>,
}

pub struct Loader<'a, const W: usize> {
    setup: &'a Setup<'a>,
    store: &'a Store<W>,
    kept: Kept<W>,
    /// The memory of the lemmas that have been read. Unlike the entries, they cannot be forgotten.
    lemma_bytes: usize,
}

impl<'a, const W: usize> Loader<'a, W> {
    pub fn new(setup: &'a Setup, store: &'a Store<W>) -> Self {
        Loader { setup, store, kept: Kept::default(), lemma_bytes: 0 }
    }

    pub fn load(mut self, reader: Option<Reader>, limits: &Limits) -> Result<Loaded<W>, Stop> {
        let (mut sound_length, mut is_whole) = (None, false);
        if let Some(mut reader) = reader
            && self.enter_all(&mut reader, limits)?
        {
            (sound_length, is_whole) = (Some(reader.sound_length), reader.sound_length == reader.length);
        }
        Ok(Loaded { kept: self.kept, sound_length, is_whole })
    }

    /// False if a record does not fit the game.
    fn enter_all(&mut self, reader: &mut Reader, limits: &Limits) -> Result<bool, Stop> {
        while let Some(records) = reader.frame()? {
            for record in records {
                let Some(bytes) = self.enter(record) else { return Ok(false) };
                self.store.add_bytes(bytes);
                if self.store.bytes() > Store::<W>::room(limits) && !self.kept.lemmas.is_empty() {
                    self.shelve(limits)?;
                }
            }
            limits.spend(0)?;
        }
        Ok(true)
    }

    fn shelve(&mut self, limits: &Limits) -> Result<(), Stop> {
        let (setup, store) = (self.setup, self.store);
        let Some(shelf) = store.shelf(limits)? else {
            return if self.lemma_bytes > limits.memory { Err(Stop::Memory) } else { Ok(()) };
        };
        for lemma in std::mem::take(&mut self.kept.lemmas) {
            self.kept.places.push(shelf.put(setup, store, &lemma)?);
        }
        store.shelve(setup, limits)?;
        store.make_room(setup, limits)
    }

    fn cited(&self, back: Back) -> Option<Proven<W>> {
        let (Kept { places, lemmas }, back) = (&self.kept, usize::try_from(back).ok()?);
        match back.checked_sub(lemmas.len()) {
            None => lemmas.iter().nth_back(back).cloned(),
            Some(back) => {
                self.store.shelf.get()?.stub(self.setup, self.store, *places.iter().nth_back(back)?).ok()
            }
        }
    }

    /// Returns about the memory that the record takes.
    fn enter(&mut self, record: Record) -> Option<usize> {
        let (setup, store, cited) = (self.setup, self.store, |back: Back| self.cited(back));
        let decoder = Decoder::new(setup, store, &cited);
        match record {
            Record::Symmetries(maps) => {
                if store.symmetries.get().is_none() {
                    let _ = store.symmetries.set(Symmetries::of_maps(maps.clone(), setup.cells.len())?);
                }
                (store.symmetries.get()?.maps() == maps).then_some(())?;
            }
            Record::Lemma(saved) => {
                let lemma = decoder.lemma(saved)?;
                let bytes = lemma.bytes();
                self.lemma_bytes += bytes;
                self.kept.lemmas.push(Arc::new(lemma));
                return Some(bytes);
            }
            Record::Solved { key, lemma, work } => {
                if !matches!(store.table.get(key), Some(Entry::Solved { .. })) {
                    store.table.replace(key, Entry::solved(cited(lemma)?, work));
                }
            }
            Record::Open { key, node } => {
                let node = decoder.node(node)?;
                match store.table.get(key) {
                    None => {
                        let bytes = SLOT_BYTES + node.bytes();
                        store.table.replace(key, Entry::Open(SharedNode::new(node)));
                        return Some(bytes);
                    }
                    Some(Entry::Open(known)) => {
                        let mut known = known.lock();
                        let is_planned = known.is_planned || node.is_planned;
                        if known.work <= node.work {
                            *known = node;
                        }
                        known.is_planned = is_planned;
                    }
                    Some(Entry::Solved { .. }) => {}
                }
            }
            Record::Indexed { lemma, work } => {
                store.find_translations(setup);
                let lemma = cited(lemma)?;
                return Some(store.add_to_index(
                    &lemma,
                    work,
                    Bounds::of(lemma.side == setup.attacker, true),
                    true,
                ));
            }
            Record::CanonicalEntry { key, lemma, stones, work } => {
                let original =
                    CanonicalEntry { lemma: cited(lemma)?, stones: decoder.stones(&stones)?, work };
                locked(&store.canonical).entry(key).or_insert(original);
            }
        }
        Some(SLOT_BYTES)
    }
}
