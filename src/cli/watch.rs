//! Watches a long run from outside: shows its progress, and gives it up if it overruns a limit.
//!
//! Engines keep the limits themselves. This also covers reading, the checker, and a solver's inner loop.

use std::io::IsTerminal;
use std::sync::atomic::Ordering;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant};

use gamecert::limits::{Limits, Stop};
use indicatif::{HumanCount, ProgressBar, ProgressFinish};

use super::report;
use super::work_args::LimitArgs;

const TICK: Duration = Duration::from_millis(100);
const QUIET_START: Duration = Duration::from_secs(1);
/// How long after the deadline the run may take to stop by itself.
const GRACE: Duration = Duration::from_secs(1);
/// The program, the game and the stacks, which `--memory` does not count.
const OVERHEAD: usize = 64 << 20;

/// After an error the work may still be running, so the process should end.
pub fn watch<T: Send + 'static>(
    verb: &str,
    args: &LimitArgs,
    work: impl FnOnce(&Limits) -> T + Send + 'static,
) -> Result<T, Stop> {
    let limits = args.start();
    if args.timeout.is_none() && args.memory.is_none() && !std::io::stderr().is_terminal() {
        return Ok(work(&limits));
    }
    let ((sender, receiver), its_limits) = (mpsc::channel(), limits.clone());
    let worker = std::thread::Builder::new().spawn(move || drop(sender.send(work(&its_limits))));
    let worker = worker.map_err(|_| Stop::Memory)?;
    let mut spinner = Spinner::new(verb);
    loop {
        match receiver.recv_timeout(TICK) {
            Ok(value) => break Ok(value),
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => {
                std::panic::resume_unwind(worker.join().expect_err("the worker sends unless it panics"))
            }
        }
        if limits.deadline.is_some_and(|deadline| deadline.elapsed() > GRACE) {
            break Err(Stop::Timeout);
        }
        if args
            .memory
            .zip(resident_bytes())
            .is_some_and(|(limit, used)| used > limit.saturating_add(OVERHEAD))
        {
            break Err(Stop::Memory);
        }
        spinner.show(&limits);
    }
}

/// Only shows progress, for callers that go on afterwards and so cannot leave the work running.
pub fn watch_to_the_end<T>(verb: &str, args: &LimitArgs, work: impl FnOnce(&Limits) -> T) -> T {
    let limits = &args.start();
    if !std::io::stderr().is_terminal() {
        return work(limits);
    }
    std::thread::scope(|scope| {
        let (_working, done) = mpsc::channel::<()>();
        scope.spawn(move || {
            let mut spinner = Spinner::new(verb);
            while done.recv_timeout(TICK) == Err(RecvTimeoutError::Timeout) {
                spinner.show(limits);
            }
        });
        work(limits)
    })
}

/// Appears once the run has lasted a while, and clears its line when dropped.
struct Spinner<'a> {
    verb: &'a str,
    started: Instant,
    bar: Option<ProgressBar>,
}

impl<'a> Spinner<'a> {
    fn new(verb: &'a str) -> Self {
        Spinner { verb, started: Instant::now(), bar: None }
    }

    fn show(&mut self, limits: &Limits) {
        if self.started.elapsed() >= QUIET_START {
            let bar = self
                .bar
                .get_or_insert_with(|| ProgressBar::new_spinner().with_finish(ProgressFinish::AndClear));
            bar.set_message(status(self.verb, self.started, limits, resident_bytes()));
            bar.tick();
        }
    }
}

fn status(verb: &str, started: Instant, limits: &Limits, resident: Option<usize>) -> String {
    let mut status = format!("{verb}: {} s", started.elapsed().as_secs());
    if let work @ 1.. = limits.progress.work.load(Ordering::Relaxed) {
        status += &format!(", {} positions", HumanCount(work));
    }
    status + &resident.map_or(String::new(), |bytes| format!(", {} in use", report::size(bytes)))
}

/// Known on Linux only.
fn resident_bytes() -> Option<usize> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let line = status.lines().find_map(|line| line.strip_prefix("VmRSS:"))?;
    Some(line.split_whitespace().next()?.parse::<usize>().ok()? << 10)
}
