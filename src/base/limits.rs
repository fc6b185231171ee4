//! What a run may spend, and how far it has got.

use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};
use std::time::{Duration, Instant};

pub use super::error::Stop;

/// In bytes.
const USUAL_MEMORY: usize = 4 << 30;

/// Shared between a run and whoever watches it.
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct Progress {
    /// Positions visited, or solver calls made.
    pub work: AtomicU64,
    /// Set this to stop the run.
    pub interrupted: AtomicBool,
    /// Set while the process holds more than the limit.
    pub(super) is_out_of_memory: AtomicBool,
    notes: Mutex<Vec<String>>,
}

impl Progress {
    /// The remarks and warnings since the last call.
    pub fn take_notes(&self) -> Vec<String> {
        std::mem::take(&mut self.notes.lock().unwrap_or_else(PoisonError::into_inner))
    }

    pub(crate) fn note(&self, text: impl Into<String>) {
        self.notes.lock().unwrap_or_else(PoisonError::into_inner).push(text.into());
    }
}

/// The time, memory and threads of one run. The default is no deadline, 4 GiB and one thread.
///
/// ```
/// use std::time::Duration;
///
/// let mut limits = gamecert::Limits::default().renewed(Some(Duration::ZERO));
/// limits.memory = 500 << 20;
/// let report = gamecert::Request::default().solve("hex:11", &limits)?;
/// assert_eq!((report.wins, report.reason.as_deref()), (None, Some("the time limit was reached")));
/// # Ok::<(), gamecert::SolveError>(())
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Limits {
    pub deadline: Option<Instant>,
    /// In bytes, for the game, the tables, the lemmas and the certificate.
    pub memory: usize,
    /// A folder for temporary files. With one, a proof of the search's may be larger than the memory. Its certificate
    /// then comes as a [`Spool`](crate::Spool).
    pub scratch: Option<PathBuf>,
    pub threads: usize,
    pub seed: u64,
    pub progress: Arc<Progress>,
    /// The bytes that the process held before any work under these limits.
    pub(crate) baseline: Arc<OnceLock<usize>>,
}

impl Default for Limits {
    fn default() -> Self {
        // Under `ulimit -v` an allocation that fails ends the process, so the limit must come first.
        let memory = USUAL_MEMORY.min(address_space() / 2);
        Limits {
            deadline: None,
            memory,
            scratch: None,
            threads: 1,
            seed: 0,
            progress: Arc::default(),
            baseline: Arc::default(),
        }
    }
}

impl Limits {
    /// The limits for the next game, whose time starts now.
    pub fn renewed(&self, timeout: Option<Duration>) -> Limits {
        let deadline = timeout.and_then(|timeout| Instant::now().checked_add(timeout));
        Limits { deadline, progress: Arc::default(), ..self.clone() }
    }

    /// Reports `work` more units done, and fails once the run must stop. It reads the clock, so batch the calls.
    pub fn spend(&self, work: u64) -> Result<(), Stop> {
        self.progress.work.fetch_add(work, Ordering::Relaxed);
        if self.progress.interrupted.load(Ordering::Relaxed) {
            Err(Stop::Interrupted)
        } else if self.progress.is_out_of_memory.load(Ordering::Relaxed) {
            Err(Stop::Memory)
        } else if self.deadline.is_some_and(|deadline| Instant::now() >= deadline) {
            Err(Stop::Timeout)
        } else {
            Ok(())
        }
    }
}

/// The bytes that the process holds. Known on Linux only.
pub fn resident_bytes() -> Option<usize> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let line = status.lines().find_map(|line| line.strip_prefix("VmRSS:"))?;
    Some(line.split_whitespace().next()?.parse::<usize>().ok()? << 10)
}

fn address_space() -> usize {
    #[cfg(target_os = "linux")]
    if let Some(bytes) = rustix::process::getrlimit(rustix::process::Resource::As).current {
        return bytes.try_into().unwrap_or(usize::MAX);
    }
    usize::MAX
}
