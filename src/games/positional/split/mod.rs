//! Spreads one proof over many processes, in rounds: [`split`] writes jobs, [`run_job`] does one, [`merge`] joins them.
//!
//! They share a folder and nothing else. docs/long-proofs.md shows how to run the jobs.

mod manifest;
mod progress;
mod scripts;

use std::path::{Path, PathBuf};
use std::sync::Mutex;

pub use crate::games::positional::search::jobs::{Budget, JobReport};
pub use manifest::Plan;
pub use progress::Stall;

use gamecert_check::game::Game;
use gamecert_check::positional::Question;

use crate::base::error::StorageError;
use crate::base::limits::{Limits, Stop};
use crate::base::storage::{self, Folder};
use crate::base::watchdog;
use crate::driver::{Options, Solution, SolveError};
use crate::games::positional::search::Keeping;
use crate::games::positional::search::jobs::{Job, Round};
use crate::games::positional::solve;
use manifest::Manifest;
use scripts::{JOB_LIST, SLURM_SCRIPT};

const ROUND_PREFIX: &str = "round-";

/// Where a proof stands after [`split`] or [`merge`].
#[derive(Debug)]
#[non_exhaustive]
pub struct Standing {
    pub question: Question,
    /// The checked answer, once there is one.
    pub solution: Option<Solution>,
    /// The files of the jobs to run next. `jobs.txt` has a command for each.
    pub jobs: Vec<PathBuf>,
    /// The number of the round that those jobs make up, from 1.
    pub round: usize,
    /// How many results were found.
    pub results: usize,
    /// The results that could be read only in part, or not at all.
    pub damaged: Vec<PathBuf>,
    /// Why another round would be in vain, if the last ones have brought nothing.
    pub stall: Option<Stall>,
}

/// Starts a proof in `folder`, or goes on with the same proof under a new plan.
///
/// Of the `options` it takes `shortest`, `outcome` and `openings`. The jobs' commands call `program`.
pub fn split(
    game: &Game,
    question: Question,
    options: &Options,
    plan: Plan,
    (folder, program): (&Path, &Path),
    limits: &Limits,
) -> Result<Standing, SolveError> {
    game.validate()?;
    let manifest = Manifest::new(game, question, options, plan);
    let folder = solve::open_folder(folder, game, &manifest.options())?;
    manifest.write(&folder)?;
    next_round(&manifest, &folder, 0, program, limits)
}

/// Takes in the results that `folder` holds. Whatever is missing becomes a job of the next round.
pub fn merge(folder: &Path, program: &Path, limits: &Limits) -> Result<Standing, SolveError> {
    let manifest = Manifest::read(folder)?;
    manifest.game.validate()?;
    let folder = solve::open_folder(folder, &manifest.game, &manifest.options())?;
    next_round(&manifest, &folder, progress::idle_rounds(&folder) + 1, program, limits)
}

/// Runs a job under its own budget, and writes the result beside its file. `limits` only reports and interrupts.
pub fn run_job(file: &Path, limits: &Limits) -> Result<JobReport, SolveError> {
    let job = Job::read(file)?;
    storage::require_distinct(&result_of(file), file)?;
    let (limits, path) =
        (Limits { deadline: None, memory: job.budget.memory, ..limits.clone() }, file.to_owned());
    let done = watchdog::watched(&limits, move |limits| {
        solve::on_deep_stack(job.game(), || Ok(job.run(&path, limits)?))
    });
    // A job that is over its memory may still be writing its result.
    watchdog::wait_for_overruns();
    done
}

/// The file that [`run_job`] writes.
pub fn result_of(job: &Path) -> PathBuf {
    job.with_extension(Job::RESULT_EXTENSION)
}

/// Whether a checkpoint or a split proof in `folder` has its own use for the file at `path`.
pub fn uses(folder: &Path, path: &Path) -> bool {
    let Some(place) = storage::place_in(folder, path) else { return false };
    let has_ending = |ending: &str| place.extension().is_some_and(|found| found == ending);
    match place.iter().filter_map(|part| part.to_str()).collect::<Vec<_>>()[..] {
        [manifest::NAME | progress::NAME | JOB_LIST | SLURM_SCRIPT | Folder::LOCK] => true,
        [_] => has_ending("lemmas"),
        [round, name] if round.starts_with(ROUND_PREFIX) => {
            name == JOB_LIST || has_ending(Job::EXTENSION) || has_ending(Job::RESULT_EXTENSION)
        }
        _ => false,
    }
}

/// `idle` is the number of rounds in a row that will have brought nothing, if this one brings nothing.
fn next_round(
    manifest: &Manifest,
    folder: &Folder,
    idle: u32,
    program: &Path,
    limits: &Limits,
) -> Result<Standing, SolveError> {
    let (last_round, results) = survey(&folder.path)?;
    let (number, result_count) = (last_round + 1, results.len());
    let Plan { jobs: wanted, lookahead, budget } = manifest.plan;
    let round = Round {
        wanted: wanted.max(1),
        lookahead,
        budget,
        folder: folder.path.join(format!("{ROUND_PREFIX}{number}")),
        unread: Mutex::new(results),
        damaged: Mutex::default(),
        has_gained: false.into(),
    };
    // Finds out before the work whether the paths can be written as commands.
    let program = scripts::shell_word(&round.folder).and_then(|_| scripts::shell_word(program))?;
    let (keeping, options) = (Some(Keeping { folder, round: Some(&round) }), manifest.options());
    let (solution, count) =
        match solve::solve_keeping(keeping, &manifest.game, manifest.question, (&options, false), limits) {
            Ok((solution, _)) => (Some(solution), 0),
            Err(SolveError::Stopped(Stop::Jobs(count))) => (None, count),
            Err(error) => return Err(error),
        };
    let jobs: Vec<PathBuf> = (0..count).map(|index| round.job_file(index)).collect();
    scripts::write(&program, &folder.path, &jobs, &budget)?;
    let mut damaged = round.damaged.into_inner().expect("no search thread panics");
    if solution.is_none() {
        damaged.extend(round.unread.into_inner().expect("no search thread panics"));
    }
    let idle = if solution.is_some() || round.has_gained.into_inner() { 0 } else { idle };
    progress::note(folder, idle)?;
    Ok(Standing {
        stall: Stall::after(idle, result_count.saturating_sub(damaged.len())),
        question: manifest.question,
        solution,
        jobs,
        round: number,
        results: result_count,
        damaged,
    })
}

/// The number of the last round, and the results of all rounds, for one may come late.
fn survey(folder: &Path) -> Result<(usize, Vec<PathBuf>), StorageError> {
    let number = |path: &Path| path.file_name()?.to_str()?.strip_prefix(ROUND_PREFIX)?.parse::<u32>().ok();
    let (mut last_round, mut results) = (0, vec![]);
    for path in storage::entries(folder)? {
        if let Some(number) = number(&path).filter(|_| path.is_dir()) {
            storage::sweep(&path);
            last_round = last_round.max(number as usize);
            results.extend(storage::entries(&path)?);
        }
    }
    results.retain(|file| file.extension() == Some(Job::RESULT_EXTENSION.as_ref()));
    Ok((last_round, results))
}
