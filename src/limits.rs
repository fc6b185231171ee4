//! What a run may spend, how far it has got, and why it stopped without an answer.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::time::Instant;

/// Why there is no answer. None of these is a verdict.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Stop {
    #[error("the time limit was reached")]
    Timeout,
    #[error("the memory limit was reached")]
    Memory,
    #[error("the run was interrupted")]
    Interrupted,
    #[error("the game is too large for this engine: {0}")]
    TooLarge(String),
    #[error(transparent)]
    Solver(crate::outside::SolverError),
    #[error(transparent)]
    Storage(#[from] crate::storage::StorageError),
    #[error("{0} jobs have to be run first")]
    Jobs(usize),
}

/// Shared between a run and whoever watches it.
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct Progress {
    /// Positions visited, or solver calls made.
    pub work: AtomicU64,
    /// Set this to stop the run.
    pub interrupted: AtomicBool,
}

#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Limits {
    pub deadline: Option<Instant>,
    /// In bytes, for tables, lemmas and the certificate.
    pub memory: usize,
    pub threads: usize,
    pub seed: u64,
    pub progress: Arc<Progress>,
}

impl Default for Limits {
    fn default() -> Self {
        Limits { deadline: None, memory: 4 << 30, threads: 1, seed: 0, progress: Arc::default() }
    }
}

impl Limits {
    /// Reports `work` more units done, and fails once the run must stop. It reads the clock, so batch the calls.
    pub fn spend(&self, work: u64) -> Result<(), Stop> {
        self.progress.work.fetch_add(work, Ordering::Relaxed);
        if self.progress.interrupted.load(Ordering::Relaxed) {
            Err(Stop::Interrupted)
        } else if self.deadline.is_some_and(|deadline| Instant::now() >= deadline) {
            Err(Stop::Timeout)
        } else {
            Ok(())
        }
    }
}
