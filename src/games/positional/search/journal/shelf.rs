//! A proof that outgrows the memory is moved to a temporary file, and the search keeps only what it needs to cite it.
//!
//! A *stub* has a lemma's stones, zone and needs, and in place of its rule says where the file has that. The records
//! are those of a journal, but each cites by its place in the file, so that any can be read alone.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::sync::atomic::Ordering;
use std::sync::{Arc, Mutex};

use super::decode::Decoder;
use super::encode::saved_lemma;
use super::record::{SavedLemma, SavedRule};
use crate::base::error::StorageError;
use crate::base::limits::Stop;
use crate::games::positional::search::lemma::{Lemma, Proven, Rule};
use crate::games::positional::search::setup::Setup;
use crate::games::positional::search::store::Store;
use crate::games::positional::search::transposition::locked;

/// Records are written out when so many bytes have come together.
const BUFFER: usize = 1 << 18;

pub struct Shelf {
    folder: PathBuf,
    pages: Mutex<Pages>,
}

/// Each record is its length in four bytes, then a lemma and its needs. Its place is that of the end of its length.
struct Pages {
    file: File,
    written: u64,
    unwritten: Vec<u8>,
}

impl Pages {
    fn push(&mut self, record: &[u8]) -> io::Result<u64> {
        if self.unwritten.len() > BUFFER {
            self.file.seek(SeekFrom::End(0))?;
            self.file.write_all(&self.unwritten)?;
            self.written += std::mem::take(&mut self.unwritten).len() as u64;
        }
        self.unwritten.extend((record.len() as u32).to_le_bytes());
        let place = self.written + self.unwritten.len() as u64;
        self.unwritten.extend(record);
        Ok(place)
    }

    fn get(&mut self, place: u64) -> io::Result<Vec<u8>> {
        let source: &mut dyn Read = match (place - 4).checked_sub(self.written) {
            Some(start) => &mut &self.unwritten[start as usize..],
            None => {
                self.file.seek(SeekFrom::Start(place - 4))?;
                &mut self.file
            }
        };
        let mut length = [0; 4];
        source.read_exact(&mut length)?;
        let mut record = vec![0; u32::from_le_bytes(length) as usize];
        source.read_exact(&mut record).map(|()| record)
    }
}

impl Shelf {
    pub fn new(folder: &Path) -> Result<Shelf, Stop> {
        let file = tempfile::tempfile_in(folder).map_err(|error| StorageError::unwritable(folder, &error))?;
        Ok(Shelf { folder: folder.into(), pages: Mutex::new(Pages { file, written: 0, unwritten: vec![] }) })
    }

    /// Writes `lemma` and what it cites, as far as they are not there yet. Returns its place.
    pub fn put<const W: usize>(
        &self,
        setup: &Setup,
        store: &Store<W>,
        lemma: &Lemma<W>,
    ) -> Result<u64, Stop> {
        if let Some(place) = lemma.place() {
            return Ok(place);
        }
        lemma.try_each_cited(|cited| self.put(setup, store, cited).map(drop))?;
        let needs = if lemma.is_race { store.needs(setup, lemma.side).of(lemma) } else { Default::default() };
        let saved = saved_lemma(lemma, &|cited| cited.place().expect("cited lemmas are written first"));
        let record = postcard::to_stdvec(&(saved, &needs[..])).expect("writing to memory cannot fail");
        let place = locked(&self.pages)
            .push(&record)
            .map_err(|error| StorageError::unwritable(&self.folder, &error))?;
        lemma.marks.place.store(place, Ordering::Relaxed);
        Ok(place)
    }

    /// The lemma at `place`, as a stub. A [`Rule::Fill`] is no larger, and comes whole.
    pub fn stub<const W: usize>(
        &self,
        setup: &Setup,
        store: &Store<W>,
        place: u64,
    ) -> Result<Proven<W>, Stop> {
        self.read(setup, store, place, false)
    }

    /// The lemma at `place` with its rule, which cites stubs.
    pub fn whole<const W: usize>(
        &self,
        setup: &Setup,
        store: &Store<W>,
        place: u64,
    ) -> Result<Proven<W>, Stop> {
        self.read(setup, store, place, true)
    }

    fn read<const W: usize>(
        &self,
        setup: &Setup,
        store: &Store<W>,
        place: u64,
        is_whole: bool,
    ) -> Result<Proven<W>, Stop> {
        let record =
            locked(&self.pages).get(place).map_err(|error| StorageError::unreadable(&self.folder, &error))?;
        let decode = || {
            let (mut saved, needs): (SavedLemma, &[u8]) = postcard::from_bytes(&record).ok()?;
            let is_whole = is_whole || matches!(saved.rule, SavedRule::Fill(_));
            if !is_whole {
                saved.rule = SavedRule::Reached;
            }
            let cited = |place: u64| self.stub(setup, store, place).ok();
            let mut lemma = Decoder::new(setup, store, &cited).lemma(saved)?;
            if !is_whole {
                (lemma.rule, lemma.needs) = (Rule::Shelved, Box::<[u8]>::from(needs).into());
            }
            lemma.marks.place = place.into();
            Some(Arc::new(lemma))
        };
        decode().ok_or_else(|| {
            StorageError::new(&self.folder, "a temporary file there could not be read back").into()
        })
    }
}
