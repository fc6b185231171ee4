//! Runs the games of a sweep on all cores, and hands on their rows in order.
//!
//! Games first run side by side, on one thread each. The watchdog sees only the whole process, so a limit that is
//! reached there may be a neighbour's doing. Such a game runs again alone, with all the threads, time and memory.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender};
use std::sync::{Mutex, MutexGuard, PoisonError, RwLock};
use std::time::{Duration, Instant};

use gamecert::Limits;
use gamecert::internal::text::count;
use gamecert::internal::watchdog::wait_for_overruns;

use crate::cli::exit::{Failure, with_flags};
use crate::cli::output::note;
use crate::cli::progress::Spinner;
use crate::cli::signals;

const TICK: Duration = Duration::from_millis(10);
/// A game that takes longer than this on one thread is worth all of them.
const FIRST_TRY: Duration = Duration::from_secs(1);
/// The most rows that wait for an earlier one.
const MOST_WAITING: usize = 4096;

pub struct Pool<'a> {
    pub limits: &'a Limits,
    pub timeout: Option<Duration>,
    pub workers: usize,
    /// The number of games, if that is known.
    pub total: Option<usize>,
    /// Whether one game can use several threads.
    pub has_threads: bool,
}

/// A game's place in the sweep, its row, and the notes that are still to be shown.
type Finished<R> = (usize, R, Vec<String>);

#[derive(Default)]
struct State {
    /// By the place of the game: its limits, and when it began if this is its first try.
    running: Mutex<BTreeMap<usize, (Limits, Option<Instant>)>>,
    /// Games side by side share this, and a game alone holds it.
    machine: RwLock<()>,
    /// The place of the next row.
    next: AtomicUsize,
    has_ended: AtomicBool,
}

/// Ends the sweep when it is dropped in a panic, since the others would wait for ever.
struct PanicGuard<'a>(&'a State);

impl Pool<'_> {
    /// `attempt` is told whether this is the last try, and must then give a row. `emit` says whether to go on.
    /// After a signal, the rows that are finished are all emitted.
    pub fn run<J: Send + 'static, R: Send>(
        &self,
        jobs: impl Iterator<Item = J> + Send + 'static,
        attempt: impl Fn(&J, &Limits, bool) -> Option<R> + Sync,
        emit: impl FnMut(R) -> Result<bool, Failure>,
    ) -> Result<(), Failure> {
        let no_thread = |error| Failure::bad_input(format!("no thread can be started: {error}"));
        let (feed, queue) = mpsc::sync_channel(self.workers);
        // Nobody waits for this thread, since it may wait for ever on standard input.
        let feeder = move || jobs.enumerate().all(|job| feed.send(job).is_ok());
        std::thread::Builder::new().spawn(feeder).map_err(no_thread)?;
        let (state, queue, attempt) = (&State::default(), &Mutex::new(queue), &attempt);
        std::thread::scope(|scope| {
            let _guard = PanicGuard(state);
            let (finished, rows) = mpsc::sync_channel(MOST_WAITING);
            for started in 0..self.workers {
                let finished = finished.clone();
                let work = move || self.work(state, queue, attempt, &finished);
                match std::thread::Builder::new().spawn_scoped(scope, work) {
                    Err(error) if started == 0 => return Err(no_thread(error)),
                    Err(_) => break,
                    Ok(_) => {}
                }
            }
            drop(finished);
            let result = self.collect(state, &rows, emit);
            state.end();
            result
        })
    }

    fn work<J, R>(
        &self,
        state: &State,
        queue: &Mutex<Receiver<(usize, J)>>,
        attempt: &impl Fn(&J, &Limits, bool) -> Option<R>,
        finished: &SyncSender<Finished<R>>,
    ) -> Option<()> {
        let _guard = PanicGuard(state);
        while !state.has_ended.load(SeqCst) {
            let received = locked(queue).recv_timeout(TICK);
            let (place, job) = match received {
                Err(RecvTimeoutError::Timeout) => continue,
                received => received.ok()?,
            };
            let run = |is_alone: bool| {
                let mut limits = self.limits.renewed(self.timeout);
                limits.threads = if is_alone { limits.threads } else { 1 };
                locked(&state.running).insert(place, (limits.clone(), (!is_alone).then(Instant::now)));
                let row = if state.has_ended.load(SeqCst) { None } else { attempt(&job, &limits, is_alone) };
                locked(&state.running).remove(&place);
                // A signal may have ended a solver, which must not pass for its answer.
                row.filter(|_| !signals::arrived()).map(|row| (place, row, limits.progress.take_notes()))
            };
            let mut row = None;
            if self.workers > 1 {
                state.wait_for(place.saturating_sub(MOST_WAITING))?;
                let _shared = state.machine.read();
                row = run(false);
            }
            if row.is_none() {
                // In order, so that a game with no end holds up none before it.
                state.wait_for(if self.workers > 1 { place } else { 0 })?;
                let _alone = state.machine.write();
                wait_for_overruns();
                row = run(true);
            }
            finished.send(row?).ok()?;
        }
        None
    }

    fn collect<R>(
        &self,
        state: &State,
        rows: &Receiver<Finished<R>>,
        mut emit: impl FnMut(R) -> Result<bool, Failure>,
    ) -> Result<(), Failure> {
        let (mut waiting, mut spinner) = (BTreeMap::new(), Spinner::start());
        let show = |notes: Vec<String>| notes.iter().for_each(|line| note(&with_flags(line)));
        let first_try = self.timeout.map_or(FIRST_TRY, |timeout| FIRST_TRY.min(timeout / 4));
        loop {
            let received = rows.recv_timeout(TICK);
            let is_last = signals::arrived() || matches!(received, Err(RecvTimeoutError::Disconnected));
            waiting.extend(
                received.into_iter().chain(rows.try_iter()).map(|(place, row, notes)| (place, (row, notes))),
            );
            while let Some(first) =
                waiting.first_entry().filter(|it| is_last || *it.key() == state.next.load(SeqCst))
            {
                let (row, notes) = first.remove();
                let goes_on = spinner.suspend(|| {
                    show(notes);
                    emit(row)
                })?;
                if !goes_on {
                    return Ok(());
                }
                state.next.fetch_add(1, SeqCst);
            }
            if is_last {
                return Ok(());
            }
            let (mut positions, mut notes) = (0, vec![]);
            for (limits, began) in locked(&state.running).values() {
                positions += limits.progress.work.load(SeqCst);
                if began.is_some_and(|began| self.has_threads && began.elapsed() > first_try) {
                    limits.progress.interrupted.store(true, SeqCst);
                } else if began.is_none() {
                    notes.extend(limits.progress.take_notes());
                }
            }
            if !notes.is_empty() {
                spinner.suspend(|| show(notes));
            }
            let done = state.next.load(SeqCst) + waiting.len();
            let total = self.total.map_or(String::new(), |total| format!(" of {}", count(total as u64)));
            spinner.show(&format!("{}{total} games done", count(done as u64)), positions);
        }
    }
}

impl State {
    /// Until the rows before `place` are out. `None` if the sweep ends first.
    fn wait_for(&self, place: usize) -> Option<()> {
        while !self.has_ended.load(SeqCst) {
            if self.next.load(SeqCst) >= place {
                return Some(());
            }
            std::thread::sleep(TICK / 10);
        }
        None
    }

    fn end(&self) {
        self.has_ended.store(true, SeqCst);
        locked(&self.running)
            .values()
            .for_each(|(limits, _)| limits.progress.interrupted.store(true, SeqCst));
    }
}

impl Drop for PanicGuard<'_> {
    fn drop(&mut self) {
        if std::thread::panicking() {
            self.0.end();
        }
    }
}

fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
