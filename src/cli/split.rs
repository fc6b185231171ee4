//! `gamecert split`, `job` and `merge`.

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use gamecert::input::Sources;
use gamecert::internal::text::seconds;
use gamecert::split::{self, Plan};
use gamecert::{Limits, Request, Round, Source};
use serde_json::json;

use super::exit::{Exit, Failure, name_flags};
use super::output::{Output, note, printable};
use super::progress::shown;
use super::question_args::{PartArgs, QuestionArgs, families_and};
use super::target::{self, Files};
use super::work_args::{self, LimitArgs};

const EXAMPLES: &str = "  gamecert split polyomino:snaky,8 --jobs 64 -o work
  until gamecert merge work --cert snaky.cert.zst; [ $? != 3 ]; do parallel < work/jobs.txt; done";

const MERGE_EXAMPLES: &str = "\
Examples:
  gamecert merge work --cert game.cert.zst    Exits 3 if work/jobs.txt holds another round, and 4 if that would be in vain";

const JOB_EXAMPLES: &str = "\
Examples:
  gamecert job work/round-1/7.job    Writes work/round-1/7.result";

const MOST_JOBS: i64 = 100_000;

#[derive(clap::Args)]
#[command(after_help = families_and(EXAMPLES))]
pub struct Split {
    /// A file (plain, gzip or zstd), - for standard input, or a family
    game: PathBuf,
    /// The fewest jobs in a round; a few for each worker is about right
    #[arg(long, value_name = "N", default_value_t = Plan::default().jobs as u32, value_parser = clap::value_parser!(u32).range(1..=MOST_JOBS))]
    jobs: u32,
    /// Positions to visit before each round is cut; more makes better guesses
    #[arg(long, value_name = "N", default_value_t = Plan::default().lookahead)]
    lookahead: u64,
    /// Each job's time [default: 600]
    #[arg(long, value_name = "SECONDS", value_parser = work_args::seconds)]
    job_timeout: Option<Duration>,
    /// Each job's visits to positions, for a budget that is the same on every machine
    #[arg(long, value_name = "N")]
    job_positions: Option<u64>,
    /// Each job's memory [default: 2G]
    #[arg(long, value_name = "SIZE", value_parser = work_args::size)]
    job_memory: Option<usize>,
    /// Each job's threads
    #[arg(long, value_name = "N", default_value = "1", value_parser = work_args::at_least_one)]
    job_threads: NonZeroUsize,
    #[command(flatten)]
    files: Files,
    #[command(flatten)]
    question: QuestionArgs,
    #[command(flatten)]
    parts: PartArgs,
    #[command(flatten)]
    limits: LimitArgs,
}

#[derive(clap::Args)]
#[command(after_help = MERGE_EXAMPLES)]
pub struct Merge {
    /// The folder that split wrote
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    #[command(flatten)]
    files: Files,
    #[command(flatten)]
    limits: LimitArgs,
}

#[derive(clap::Args)]
#[command(after_help = JOB_EXAMPLES)]
pub struct Job {
    /// A .job file; the result is written beside it
    file: PathBuf,
}

impl Split {
    pub fn run(self, output: &Output) -> Result<Exit, Failure> {
        let folder =
            output.file().ok_or_else(|| Failure::bad_input("split needs a folder for its jobs: -o DIR"))?;
        let (output, request, limits) =
            (&output.to_terminal(), self.question.request(self.parts), self.limits.start());
        self.files.require_room(&[&self.game], &request, output)?;
        let inputs = Sources::files(&self.game).into_iter().map(Some);
        target::spare_folder(folder, inputs.chain([self.files.cert.as_deref()]))?;
        let mut plan = Plan::default();
        (plan.jobs, plan.lookahead) = (self.jobs as usize, self.lookahead);
        plan.budget.time = self.job_timeout.unwrap_or(plan.budget.time);
        plan.budget.memory = self.job_memory.unwrap_or(plan.budget.memory);
        (plan.budget.positions, plan.budget.threads) = (self.job_positions, self.job_threads.get());
        let (game, program) = (Source::named(&self.game, self.question.format), program()?);
        let mut round = shown("splitting", &limits, || request.split(game, plan, folder, &program, &limits))?;
        deliver(&mut round, &self.files, output)?;
        Ok(if round.number.is_some() { Exit::Done } else { self.files.exit(&round.report) })
    }
}

impl Merge {
    pub fn run(self, output: &Output) -> Result<Exit, Failure> {
        self.files.require_room(&[], &Request::default(), output)?;
        target::spare_folder(&self.folder, [output.file(), self.files.cert.as_deref()])?;
        let (program, limits) = (program()?, self.limits.start());
        let mut round = shown("merging", &limits, || Round::merge(&self.folder, &program, &limits))?;
        deliver(&mut round, &self.files, output)?;
        // Exit code 3 asks for another round, so it must not stand for a merge that wrote none or would do so in vain.
        let stall = match (&round.report.reason, round.number) {
            (None, None) => return Ok(self.files.exit(&round.report)),
            (None, Some(_)) => return Ok(Exit::Unknown),
            (Some(stall), Some(_)) => stall.as_str(),
            (Some(_), None) => "merge itself was stopped, so raise its limit",
        };
        note(&format!("error: another round would make no progress: {stall}"));
        Ok(Exit::Stalled)
    }
}

impl Job {
    /// A job that runs out has done its part, so it exits 0 too.
    pub fn run(self, output: &Output) -> Result<Exit, Failure> {
        target::require_distinct(output.file(), &self.file)?;
        target::require_distinct(output.file(), &split::result_of(&self.file))?;
        let started = Instant::now();
        let mut limits = Limits::default();
        limits.scratch = Some(std::env::temp_dir());
        let done = split::run_job(&self.file, &limits)?;
        let (time, file) = (started.elapsed().as_secs_f64(), self.file.display().to_string());
        let fields =
            json!({ "job": file, "solved": done.is_solved, "positions": done.positions, "seconds": time });
        let result = if done.is_solved { "solved in" } else { "ran out after" };
        output
            .report(&fields, format_args!("{}: {result} {}.", printable(&file), seconds(time)))
            .map(|()| Exit::Done)
    }
}

fn program() -> Result<PathBuf, Failure> {
    std::env::current_exe()
        .map_err(|error| Failure::bad_input(format!("the path of gamecert is not known: {error}")))
}

fn deliver(round: &mut Round, files: &Files, output: &Output) -> Result<(), Failure> {
    name_flags(&mut round.report);
    let saved = if round.report.checked { files.save(&round.report)? } else { String::new() };
    output.report(round, format_args!("{}{saved}", round.report))
}
