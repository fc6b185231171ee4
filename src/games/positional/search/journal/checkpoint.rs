//! The journal that follows a running search, one for each attacker.

use std::fs::File;
use std::io;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use gamecert_check::game::{Game, Side};

use super::{Heading, Loader, Reader, Saver, Writer};
use crate::base::error::StorageError;
use crate::base::limits::{Limits, Stop};
use crate::base::storage::{self, Folder};
use crate::games::positional::search::setup::Setup;
use crate::games::positional::search::store::Store;

/// The pause between saves doubles from the first to the longest, so a short run is saved too.
const FIRST_PAUSE: Duration = Duration::from_millis(50);
const LONGEST_PAUSE: Duration = Duration::from_secs(15);

/// An entry is saved once it holds this share of the run's work, or at the latest [`ALWAYS_WORTH_SAVING`].
const SHARE_WORTH_SAVING: u64 = 8192;
const ALWAYS_WORTH_SAVING: u64 = 1024;

pub struct Checkpoint<'a> {
    setup: Arc<Setup<'a>>,
    path: PathBuf,
    heading: Heading,
    saver: Saver<'a>,
    file: File,
}

impl<'a> Checkpoint<'a> {
    /// Reads what the folder holds into an empty store.
    pub fn open<const W: usize>(
        folder: &Folder,
        setup: &Arc<Setup<'a>>,
        store: &Store<W>,
        limits: &Limits,
    ) -> Result<Self, Stop> {
        let (path, heading) = (file_in(folder, setup.attacker), Heading::new(setup.game, setup.attacker));
        let loaded = Loader::new(setup, store).load(Reader::open(&path, &heading)?, limits)?;
        store.recount();
        // With no lock to rely on, a run adds only to a file that it made itself. So two never share one.
        let Some(length) = loaded.sound_length.filter(|_| folder.is_locked()) else {
            return Ok(Checkpoint::create(setup, (path, heading), store, 0)?);
        };
        let reopen = || -> io::Result<(File, Saver<'a>)> {
            let file = File::options().append(true).open(&path)?;
            file.set_len(length)?;
            Ok((file, Saver::after(setup, &loaded, store)?))
        };
        let (file, saver) = reopen().map_err(|error| StorageError::unwritable(&path, &error))?;
        Ok(Checkpoint { setup: setup.clone(), path, heading, saver, file })
    }

    fn create<const W: usize>(
        setup: &Arc<Setup<'a>>,
        (path, heading): (PathBuf, Heading),
        store: &Store<W>,
        least_work: u64,
    ) -> Result<Self, StorageError> {
        let mut saver = Saver::new(setup);
        let file = storage::replace(&path, |sink| {
            saver.save(store, least_work, &mut Writer::start(sink, &heading)?)
        })?;
        Ok(Checkpoint { setup: setup.clone(), path, heading, saver, file })
    }

    /// In bytes.
    pub fn length(&self) -> u64 {
        self.file.metadata().map_or(0, |found| found.len())
    }

    /// Adds the entries that took at least `least_work`. After a failure the store refuses all work.
    pub fn save<const W: usize>(
        &mut self,
        store: &Store<W>,
        least_work: u64,
        limits: &Limits,
    ) -> Result<(), Stop> {
        store.require_checkpoint_writable()?;
        self.append(store, least_work, limits)
            .map_err(|error| store.checkpoint_failure.get_or_init(|| error.into()).clone())
    }

    fn append<const W: usize>(
        &mut self,
        store: &Store<W>,
        least_work: u64,
        limits: &Limits,
    ) -> Result<(), StorageError> {
        (self.saver.most_bytes, self.saver.may_shelve) = (limits.memory / 8 * 7, limits.scratch.is_some());
        match self.saver.save(store, least_work, &mut Writer::go_on(&mut self.file)) {
            // The journal must fit in memory when it is read, so it sheds what the store has forgotten.
            Err(error) if error.kind() == io::ErrorKind::OutOfMemory => {
                *self = Checkpoint::create(
                    &self.setup,
                    (self.path.clone(), self.heading.clone()),
                    store,
                    least_work,
                )?;
                Ok(())
            }
            saved => saved
                .and_then(|()| self.file.sync_data())
                .map_err(|error| StorageError::unwritable(&self.path, &error)),
        }
    }

    /// Saves while `work` runs, and once more when it ends.
    pub fn follow<const W: usize, T>(
        &mut self,
        store: &Store<W>,
        limits: &Limits,
        work: impl FnOnce() -> Result<T, Stop>,
    ) -> Result<T, Stop> {
        let least_work = || {
            (limits.progress.work.load(Ordering::Relaxed) / SHARE_WORTH_SAVING).clamp(2, ALWAYS_WORTH_SAVING)
        };
        let result = std::thread::scope(|scope| {
            let (_working, done) = mpsc::channel::<()>();
            let (setup, checkpoint) = (self.setup.clone(), &mut *self);
            let save_often = move || {
                let mut pause = FIRST_PAUSE;
                while done.recv_timeout(pause) == Err(RecvTimeoutError::Timeout)
                    && checkpoint.save(store, least_work(), limits).is_ok()
                {
                    pause = LONGEST_PAUSE.min(2 * pause);
                }
            };
            setup.thread().spawn_scoped(scope, save_often).map_err(|_| Stop::Memory)?;
            work()
        });
        self.save(store, least_work(), limits).and(result)
    }
}

/// Refuses a folder that holds the lemmas of another game.
pub fn require_own_lemmas(folder: &Folder, game: &Game) -> Result<(), StorageError> {
    Side::BOTH
        .into_iter()
        .try_for_each(|side| Reader::open(&file_in(folder, side), &Heading::new(game, side)).map(drop))
}

fn file_in(folder: &Folder, attacker: Side) -> PathBuf {
    folder.path.join(format!("{attacker}.lemmas").to_lowercase())
}
