//! One round on the main machine: takes in the results that have come, and writes the next jobs.

use std::fs;
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};

use rustc_hash::FxHashSet;

use super::job::LEAST_WORK_PASSED_ON;
use super::plan::Planner;
use super::{Budget, Job};
use crate::base::error::StorageError;
use crate::base::limits::{Limits, Stop};
use crate::games::positional::search::dfpn::Worker;
use crate::games::positional::search::journal::{Checkpoint, Heading, Loader, Reader};
use crate::games::positional::search::lemma_index::Indexed;
use crate::games::positional::search::rules::Position;
use crate::games::positional::search::solver::Solver;
use crate::games::positional::search::store::Store;
use crate::games::positional::search::transposition::{SharedNode, locked};

/// Every position that took more than one evaluation is kept from round to round.
const LEAST_WORK_KEPT: u64 = 2;

/// The most work that all the lemmas of a job's library may have taken. It bounds the size of their proofs.
const LIBRARY_WORK: u64 = 30_000;

pub struct Round {
    pub wanted: usize,
    pub lookahead: u64,
    pub budget: Budget,
    /// Where new jobs go.
    pub folder: PathBuf,
    /// The results that have not been taken in.
    pub unread: Mutex<Vec<PathBuf>>,
    pub damaged: Mutex<Vec<PathBuf>>,
    /// Some result held what the checkpoint lacked.
    pub has_gained: AtomicBool,
}

impl Round {
    pub fn job_file(&self, index: usize) -> PathBuf {
        self.folder.join(format!("{}.{}", index + 1, Job::EXTENSION))
    }
}

impl<const W: usize> Solver<'_, W> {
    /// Moves the results for this attacker into the checkpoint.
    fn take_results(&self, round: &Round, checkpoint: &mut Checkpoint, limits: &Limits) -> Result<(), Stop> {
        let (setup, store) = (&self.setup, &*self.store);
        let heading = Heading::new(setup.game, setup.attacker);
        let (mut unread, mut taken) = (locked(&round.unread), vec![]);
        for path in std::mem::take(&mut *unread) {
            let Ok(reader) = Reader::open(&path, &heading) else {
                unread.push(path);
                continue;
            };
            let loaded = Loader::new(setup, store).load(reader, limits)?;
            if !loaded.is_whole {
                locked(&round.damaged).push(path.clone());
            }
            taken.push(path);
        }
        store.recount();
        // Forgetting a result here would only order its job again.
        if store.bytes() > Store::<W>::room(limits) {
            return Err(Stop::Memory);
        }
        let length = checkpoint.length();
        checkpoint.save(store, 0, limits)?;
        round.has_gained.fetch_or(!taken.is_empty() && checkpoint.length() != length, Ordering::Relaxed);
        // One that stays is read again, which does no harm.
        taken.iter().for_each(|path| drop(fs::remove_file(path)));
        Ok(())
    }

    /// The indexed lemmas that every job starts with: those that need the fewest stones, as far as they are small.
    fn library(&self) -> Vec<Indexed<W>> {
        let mut indexed = self.store.lemma_index().heavy(LEAST_WORK_PASSED_ON);
        indexed.sort_by_key(|entry| (entry.lemma.own.len(), entry.work));
        let (mut seen, mut work) = (FxHashSet::default(), 0);
        indexed.retain(|entry| {
            let fits = work + entry.work <= LIBRARY_WORK && seen.insert(Arc::as_ptr(&entry.lemma));
            work += if fits { entry.work } else { 0 };
            fits
        });
        indexed
    }

    /// Succeeds once the table holds the proof for `start`. Otherwise it writes jobs, and stops with their number.
    pub(in crate::games::positional::search) fn play_round(
        &self,
        round: &Round,
        checkpoint: &mut Checkpoint,
        worker: &mut Worker<W>,
        (start, restricted): (&Position<W>, Option<&Arc<SharedNode<W>>>),
        limits: &Limits,
    ) -> Result<(), Stop> {
        self.take_results(round, checkpoint, limits)?;
        let leaves = Planner::new(&self.setup, &self.store, worker, round.lookahead).plan(
            start,
            restricted,
            round.wanted,
        );
        checkpoint.save(&self.store, LEAST_WORK_KEPT, limits)?;
        let leaves = leaves?;
        if leaves.is_empty() {
            return Ok(());
        }
        fs::create_dir_all(&round.folder).map_err(|error| StorageError::unwritable(&round.folder, &error))?;
        let library = self.library();
        for (index, leaf) in leaves.iter().enumerate() {
            let positions = round.budget.positions.into_iter().chain(leaf.most_positions).min();
            let budget = Budget { positions, ..round.budget };
            self.write_job(&round.job_file(index), &leaf.position, (budget, &library), worker.rules())?;
        }
        Err(Stop::Jobs(leaves.len()))
    }
}
