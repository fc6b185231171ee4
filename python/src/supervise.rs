//! Runs work away from the interpreter, while the calling thread looks out for Ctrl-C and reports the progress.
//!
//! The work holds nothing of Python's, so it does no harm if it outlives the call, or the interpreter.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Mutex;
use std::sync::atomic::Ordering;
use std::sync::mpsc;
use std::time::Duration;

use gamecert::internal::watchdog::wait_for_overruns;
use gamecert::limits::{Stop, resident_bytes};
use gamecert::{Limits, SolveError};
use pyo3::prelude::*;

use crate::errors::{SolverError, exception};

pub const TICK: Duration = Duration::from_millis(100);
/// After Ctrl-C the watchdog gives the work a second to write its checkpoint and to end its external programs.
const GRACE: Duration = Duration::from_millis(1500);
/// As a main thread has. The caller's own may be far smaller.
const STACK: usize = 8 << 20;

/// The `timeout` starts once the work that earlier calls left behind has ended.
pub fn supervised<T: Send + 'static>(
    py: Python<'_>,
    (limits, timeout): (&Limits, Option<Duration>),
    watcher: Option<&Bound<'_, PyAny>>,
    work: impl FnOnce(&Limits) -> Result<T, SolveError> + Send + 'static,
) -> PyResult<T> {
    let ((sender, receiver), mut its_limits) = (mpsc::channel(), limits.clone());
    let spawned = std::thread::Builder::new().stack_size(STACK).spawn(move || {
        wait_for_overruns();
        its_limits.deadline = its_limits.renewed(timeout).deadline;
        drop(sender.send(catch_unwind(AssertUnwindSafe(|| work(&its_limits)))));
    });
    spawned.map_err(|_| exception(Stop::Memory.into()))?;
    let receiver = Mutex::new(receiver);
    let wait = |time| py.detach(|| receiver.lock().ok()?.recv_timeout(time).ok());
    loop {
        if let Some(result) = wait(TICK) {
            return result.map_err(panicked)?.map_err(exception);
        }
        if let Err(error) = py.check_signals().and_then(|()| report(limits, watcher)) {
            limits.progress.interrupted.store(true, Ordering::Relaxed);
            wait(GRACE);
            return Err(error);
        }
    }
}

/// Waits for the work that earlier calls left behind.
#[pyfunction]
pub fn settle(py: Python<'_>) {
    py.detach(wait_for_overruns);
}

pub fn report(limits: &Limits, watcher: Option<&Bound<'_, PyAny>>) -> PyResult<()> {
    let work = limits.progress.work.load(Ordering::Relaxed);
    watcher.map_or(Ok(()), |watcher| watcher.call1((work, resident_bytes())).map(drop))
}

/// PyO3's own exception for a panic would pass through `except Exception`, and end a long loop.
pub fn panicked(panic: Box<dyn std::any::Any + Send>) -> PyErr {
    let message =
        panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref::<&str>().copied());
    SolverError::new_err(format!(
        "the solver failed, which is a bug: {}",
        message.unwrap_or("no cause is known")
    ))
}
