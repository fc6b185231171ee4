//! Shows a run's notes as they come, and on a terminal how far it has got.

use std::io::IsTerminal;
use std::sync::atomic::Ordering;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant};

use gamecert::internal::text::{bytes, count};
use gamecert::limits::{Limits, resident_bytes};
use indicatif::{ProgressBar, ProgressFinish};

use super::exit::with_flags;
use super::output::note;

const TICK: Duration = Duration::from_millis(100);
const QUIET_START: Duration = Duration::from_secs(1);

/// Does the `work`, which runs under these limits.
pub fn shown<T>(verb: &str, limits: &Limits, work: impl FnOnce() -> T) -> T {
    let show_notes = || limits.progress.take_notes().iter().for_each(|line| note(&with_flags(line)));
    let result = std::thread::scope(|scope| {
        let (_working, done) = mpsc::channel::<()>();
        // Without this thread, the notes come at the end.
        let _ = std::thread::Builder::new().spawn_scoped(scope, move || {
            let mut spinner = Spinner::start();
            while done.recv_timeout(TICK) == Err(RecvTimeoutError::Timeout) {
                spinner.suspend(show_notes);
                spinner.show(verb, limits.progress.work.load(Ordering::Relaxed));
            }
        });
        work()
    });
    show_notes();
    result
}

/// A line of progress on standard error, if that is a terminal and the work is not over at once.
pub struct Spinner {
    started: Instant,
    due: Instant,
    bar: Option<ProgressBar>,
}

impl Spinner {
    pub fn start() -> Self {
        let started = Instant::now();
        Spinner { started, due: started + QUIET_START, bar: None }
    }

    /// Takes the line away while something else is printed.
    pub fn suspend<T>(&self, print: impl FnOnce() -> T) -> T {
        match &self.bar {
            Some(bar) => bar.suspend(print),
            None => print(),
        }
    }

    pub fn show(&mut self, stage: &str, positions: u64) {
        if Instant::now() < self.due || !std::io::stderr().is_terminal() {
            return;
        }
        self.due = Instant::now() + TICK / 2;
        let mut status = format!("{stage}: {} s", self.started.elapsed().as_secs());
        if positions > 0 {
            status += &format!(", {} positions", count(positions));
        }
        status += &resident_bytes().map_or(String::new(), |size| format!(", {} in use", bytes(size)));
        let bar =
            self.bar.get_or_insert_with(|| ProgressBar::new_spinner().with_finish(ProgressFinish::AndClear));
        bar.set_message(status);
        bar.tick();
    }
}
