//! One job: a position, a budget, and what is known below it. Its result is a journal.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::time::{Duration, Instant};

use gamecert_check::game::{Game, Side};
use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};

use crate::base::error::StorageError;
use crate::base::limits::{Limits, Stop};
use crate::base::storage;
use crate::games::positional::search::Search;
use crate::games::positional::search::journal::{
    Decoder, Heading, Loader, Reader, SavedPosition, Saver, Writer,
};
use crate::games::positional::search::lemma::Proven;
use crate::games::positional::search::lemma_index::Indexed;
use crate::games::positional::search::rules::{Position, Rules};
use crate::games::positional::search::setup::Setup;
use crate::games::positional::search::solver::Solver;
use crate::games::positional::search::store::{CanonicalEntry, Store};
use crate::games::positional::search::transposition::Entry;

const VERSION: u32 = 1;
const LONGEST_FIRST_LINE: u64 = 1 << 30;

/// A job starts with the open positions that hold at least this share of the work done below its own.
const SHARE_PASSED_ON: u64 = 256;
pub(super) const LEAST_WORK_PASSED_ON: u64 = 32;

/// A job that runs out hands back the entries that hold at least this share of its work.
const SHARE_HANDED_BACK: u64 = 2048;

/// What each job may spend.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Budget {
    pub time: Duration,
    /// Visits to positions, for each thread. A job always gets a thousand.
    pub positions: Option<u64>,
    /// In bytes.
    pub memory: usize,
    pub threads: usize,
}

impl Default for Budget {
    fn default() -> Self {
        Budget { time: Duration::from_secs(600), positions: None, memory: 2 << 30, threads: 1 }
    }
}

#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct JobReport {
    /// False when the budget ran out. The result then holds how far the job got.
    pub is_solved: bool,
    /// The positions that it evaluated.
    pub positions: u64,
    pub result: PathBuf,
}

/// The first line of a job's file. A journal follows it.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Job {
    gamecert_job: u32,
    pub budget: Budget,
    attacker: Side,
    position: SavedPosition,
    game: Game,
}

impl Job {
    pub const EXTENSION: &str = "job";
    pub const RESULT_EXTENSION: &str = "result";

    pub fn read(path: &Path) -> Result<Job, StorageError> {
        let mut line = vec![];
        let read = File::open(path)
            .and_then(|file| BufReader::new(file).take(LONGEST_FIRST_LINE).read_until(b'\n', &mut line));
        read.map_err(|error| StorageError::unreadable(path, &error))?;
        let job: Job = storage::versioned(path, &line, "gamecert_job", VERSION)?;
        job.game
            .validate()
            .map_err(|error| StorageError::new(path, format!("its game is not valid: {error}")))?;
        Ok(job)
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    /// Works on the job that was read from `path`, under its own budget, and writes the result beside it.
    pub fn run(&self, path: &Path, watched: &Limits) -> Result<JobReport, Stop> {
        let Budget { time, memory, threads, .. } = self.budget;
        let limits =
            Limits { deadline: Instant::now().checked_add(time), memory, threads, ..watched.clone() };
        Search::new(&self.game).solver_for(self.attacker)?.run_job(self, path, &limits)
    }
}

impl<const W: usize> Solver<'_, W> {
    pub(super) fn write_job(
        &self,
        path: &Path,
        position: &Position<W>,
        (budget, library): (Budget, &[Indexed<W>]),
        rules: &mut dyn Rules<W>,
    ) -> Result<(), StorageError> {
        let (game, attacker) = (self.setup.game, self.setup.attacker);
        let job = Job {
            gamecert_job: VERSION,
            budget,
            attacker,
            position: SavedPosition::of(position),
            game: game.clone(),
        };
        let work = self.store.table.get(position.key).map_or(0, |entry| entry.work());
        let least_work = LEAST_WORK_PASSED_ON.max(work / SHARE_PASSED_ON);
        let written = storage::replace(path, |sink| {
            serde_json::to_writer(&mut *sink, &job)?;
            sink.write_all(b"\n")?;
            let out = Writer::start(sink, &Heading::new(game, attacker))?;
            let mut seed = Seed {
                store: &self.store,
                rules,
                least_work,
                seen: FxHashSet::default(),
                saver: Saver::new(&self.setup),
                out,
            };
            seed.add(position)?;
            library.iter().try_for_each(|entry| seed.saver.indexed(&self.store, entry, &mut seed.out))?;
            seed.out.end_frame()
        });
        written.map(drop)
    }

    pub(in crate::games::positional::search) fn work_on_job(
        &self,
        job: &Job,
        path: &Path,
        limits: &Limits,
    ) -> Result<JobReport, Stop> {
        let (setup, store) = (&self.setup, &*self.store);
        let (heading, result) =
            (Heading::new(setup.game, setup.attacker), path.with_extension(Job::RESULT_EXTENSION));
        // A job that is run again goes on from its result, unless that is damaged.
        let untimed = Limits { deadline: None, ..limits.clone() };
        for reader in
            [Reader::after_lines(1, path, &heading)?, Reader::open(&result, &heading).unwrap_or_default()]
        {
            Loader::new(setup, store).load(reader, &untimed)?;
        }
        store.recount();
        let mut worker = self.worker(limits);
        let start = worker.rules().start(job.position.budget);
        let position = Decoder::new(setup, store, &|_| None).position(&job.position, &start);
        let position =
            position.ok_or_else(|| StorageError::new(path, "its position does not fit its game"))?;
        let lemma = match self.solve_within(
            &mut worker,
            &position,
            None,
            job.budget.positions.unwrap_or(u64::MAX),
            limits,
        ) {
            Err(Stop::Timeout | Stop::Memory) => None,
            result => result?,
        };
        let positions = limits.progress.work.load(Ordering::Relaxed);
        let work = store.table.get(position.key).map_or(positions, |entry| entry.work());
        storage::replace(&result, |sink| {
            let out = &mut Writer::start(sink, &heading)?;
            match &lemma {
                Some(lemma) => write_solution((setup, store), &position, lemma, work, out),
                None => Saver::new(setup).save(store, (work / SHARE_HANDED_BACK).max(2), out),
            }
        })?;
        Ok(JobReport { is_solved: lemma.is_some(), positions, result })
    }
}

/// The proof alone, stored for the position and for its images, and with those of its lemmas that the index has.
fn write_solution<const W: usize>(
    (setup, store): (&Arc<Setup>, &Store<W>),
    position: &Position<W>,
    lemma: &Proven<W>,
    work: u64,
    out: &mut Writer,
) -> io::Result<()> {
    let mut saver = Saver::new(setup);
    saver.solved(store, position.key, lemma, work, out)?;
    let mut indexed = store.lemma_index().heavy(LEAST_WORK_PASSED_ON);
    indexed.retain(|entry| saver.number(&entry.lemma).is_some());
    indexed.iter().try_for_each(|entry| saver.indexed(store, entry, out))?;
    if let Some(symmetries) = store.symmetries.get() {
        let original = CanonicalEntry { lemma: lemma.clone(), stones: position.stones, work };
        saver.original(store, symmetries.orient(position).key, &original, out)?;
    }
    out.end_frame()
}

/// Writes the heavy part of the search below a position, so that no round starts afresh.
struct Seed<'a, 'w, const W: usize> {
    store: &'a Store<W>,
    rules: &'a mut dyn Rules<W>,
    least_work: u64,
    seen: FxHashSet<u64>,
    saver: Saver<'a>,
    out: Writer<'w>,
}

impl<const W: usize> Seed<'_, '_, W> {
    fn add(&mut self, position: &Position<W>) -> io::Result<()> {
        let entry = self.store.table.get(position.key).filter(|entry| entry.work() >= self.least_work);
        let Some(entry) = entry.filter(|_| self.seen.insert(position.key)) else { return Ok(()) };
        self.saver.entry(self.store, position.key, &entry, &mut self.out)?;
        let Entry::Open(shared) = entry else { return Ok(()) };
        let (node, mut child) = (shared.lock().clone(), Position::default());
        node.edges.iter().try_for_each(|edge| {
            self.rules.follow(position, edge.option, node.piece(edge.option), &mut child);
            self.add(&child)
        })
    }
}
