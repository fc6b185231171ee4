//! `gamecert solve`.

use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use gamecert::checker::positional::{Question, Statement};
use gamecert::input::AnyGame;
use gamecert::limits::Limits;
use gamecert::solve::{EngineKind, Solution, solve};
use gamecert::theory::Rule;
use serde_json::{Value, json};

use super::exit::{Exit, Failure};
use super::game_args::{GameArgs, families_and};
use super::job::{Halt, Job, Kind, Report, conclude};
use super::output::{Output, printable};
use super::watch::watch;
use super::work_args::{DetailArgs, EngineArgs, LimitArgs};
use super::{arena, impartial, plane, pyrat, report, series, target};

const EXAMPLES: &str = "  gamecert solve mnk:3,3,3 --shortest
  gamecert solve mnk:3,3,3 --strong --maker-owns b2 --breaker-owns b1 --openings
  gamecert solve clique:4..6,3 --cert {}.cert
  gamecert solve game.pg --timeout 60 --cert game.cert.zst --json";

#[derive(clap::Args)]
#[group(skip)]
#[command(after_help = families_and(EXAMPLES))]
pub struct Args {
    /// A file (plain, gzip or zstd), - for standard input, or a family
    game: PathBuf,
    #[command(flatten)]
    keep: KeepArgs,
    #[command(flatten)]
    asked: GameArgs,
    #[command(flatten)]
    details: DetailArgs,
    #[command(flatten)]
    engine: EngineArgs,
    #[command(flatten)]
    limits: LimitArgs,
}

/// What becomes of an answer.
#[derive(clap::Args)]
pub struct KeepArgs {
    /// Save the certificate; a name that ends in .zst compresses it, and {} stands for the member of a range
    #[arg(long, value_name = "FILE")]
    pub cert: Option<PathBuf>,
    /// Exit with 10 for yes and 20 for no
    #[arg(long)]
    pub exit_code: bool,
}

pub fn run(args: Args, output: &Output) -> Result<Exit, Failure> {
    let job =
        Job { asked: args.asked.clone(), options: args.engine.options(args.details), json: output.json };
    let files = [("--cert", args.keep.cert.as_deref()), ("--checkpoint", job.options.checkpoint.as_deref())];
    series::each(&args.game, &args.asked, &files, output, |member| {
        let keep = KeepArgs { cert: member.file(args.keep.cert.as_deref()), ..args.keep };
        keep.require_room(&[&args.game], member.output)?;
        let (mut job, output) = (job.clone(), member.output);
        job.options.checkpoint = member.file(job.options.checkpoint.as_deref());
        if let Some(shape) = plane::named(Path::new(member.source.name()))? {
            refuse_checkpoint(&job, "a game on the infinite board")?;
            return plane::solve(
                shape,
                (&job.asked, args.details),
                (job.options, &args.limits),
                &keep,
                output,
            );
        }
        let (blank, is_row) = (Blank::new(&job), output.is_row());
        let its_blank = blank.clone();
        let result = watch("solving", &args.limits, move |limits| {
            answer(its_blank.note(job.asked.load_any(&member.source)?), &job, is_row, limits)
        });
        conclude(result, blank.fields(), &keep, output)
    })
}

/// Solves a finite game of any kind.
pub fn answer(game: AnyGame, job: &Job, is_row: bool, limits: &Limits) -> Result<Report, Halt> {
    if Kind::of(&game) != Kind::Positional {
        refuse_checkpoint(job, game.kind())?;
    }
    match game {
        AnyGame::Arena(game) => arena::solve(game, job, limits),
        AnyGame::Impartial(game) => impartial::solve(game, job, limits),
        AnyGame::Pyrat(game) => pyrat::solve(game, job, limits),
        other => {
            let solution = solve(&other.positional()?, job.asked.question(), &job.options, limits)?;
            Ok(report_of(solution, job.json, is_row))
        }
    }
}

fn refuse_checkpoint(job: &Job, kind: &str) -> Result<(), Failure> {
    let refusal = format!("--checkpoint keeps the lemmas of a search on a finite board, and this is {kind}");
    job.options.checkpoint.as_ref().map_or(Ok(()), |_| Err(Failure::bad_input(refusal)))
}

/// What can be said when a limit leaves the answer unknown. The run itself finds out the kind of game.
#[derive(Clone)]
pub struct Blank {
    question: Question,
    engine: EngineKind,
    kind: Arc<OnceLock<Kind>>,
}

impl Blank {
    pub fn new(job: &Job) -> Self {
        Blank { question: job.asked.question(), engine: job.options.engine, kind: Arc::default() }
    }

    pub fn note(&self, game: AnyGame) -> AnyGame {
        self.kind.get_or_init(|| Kind::of(&game));
        game
    }

    pub fn fields(&self) -> Value {
        let player = match self.kind.get() {
            None | Some(Kind::Positional) => json!(self.question.player),
            Some(_) => json!(self.question.player as u8),
        };
        json!({
            "wins": null, "player": player, "within": self.question.within, "first_move": null,
            "moves": null, "outcome": null, "engine": self.engine.name(),
        })
    }
}

impl KeepArgs {
    /// Finds out before the work whether the results can be saved without harm to the `inputs`.
    pub fn require_room(&self, inputs: &[&Path], output: &Output) -> Result<(), Failure> {
        for input in inputs {
            target::require_distinct(output.file(), input)?;
            target::require_distinct(self.cert.as_deref(), input)?;
        }
        let Some(path) = &self.cert else { return Ok(()) };
        if path == Path::new("-") {
            return Err(Failure::bad_input("--cert needs a file, since the answer goes to standard output"));
        }
        target::require_writable(path)?;
        target::require_distinct(output.file(), path)
    }
}

pub fn report_of(solution: Solution, as_json: bool, is_row: bool) -> Report {
    let fields = if as_json { fields(&solution) } else { json!({}) };
    let words = if is_row { row(&solution) } else { words(&solution) };
    let report = Report::new(fields, words, Some(solution.statement.answer.wins));
    Report { certificate: Some(solution.certificate), ..report }.cross_checked(&solution.opinions)
}

fn fields(solution: &Solution) -> Value {
    let more = json!({
        "engine": solution.decided_by(),
        "checked": solution.check_time.is_some(),
        "claim": solution.verdict.as_ref().map(ToString::to_string),
        "steps": solution.steps,
        "certificate_bytes": solution.certificate.len(),
        "solve_seconds": solution.solve_time.as_secs_f64(),
        "check_seconds": solution.check_time.map(|time| time.as_secs_f64()),
    });
    report::fields(&solution.statement, solution.first_move, more)
}

/// Only the checker states an answer as a fact.
fn sentence(solution: &Solution) -> String {
    if let Some(verdict) = &solution.verdict {
        return verdict.sentence();
    }
    let Statement { game, question, answer } = &solution.statement;
    let clauses = [
        Some(format!("{} {}", question.player, if answer.wins { "wins" } else { "cannot force a win" })),
        question.within.map(|bound| format!(" with the bound {bound}")),
        answer.moves.map(|moves| format!(", at move {moves} and no sooner")),
        solution.first_move.map(|cell| format!(", starting at {}", printable(game.name(cell)))),
        answer.outcome.map(|outcome| format!(": it is a {outcome:?}").to_lowercase()),
        (solution.criterion == Some(Rule::Chromatic)).then(|| ", by a proof that names no move".into()),
    ];
    clauses.into_iter().flatten().collect::<String>() + ", by the engine's word alone."
}

/// All of the answer, on one line.
fn row(solution: &Solution) -> String {
    let words = report::words(&solution.statement, sentence(solution));
    words.lines().filter(|line| !line.starts_with("Game: ")).collect::<Vec<_>>().join("  ")
}

fn words(solution: &Solution) -> String {
    let mut lines = vec![
        report::words(
            &solution.statement,
            sentence(solution) + &report::board(&solution.statement, solution.first_move),
        ),
        format!("Solved by {} in {}.", solution.decided_by(), report::time(solution.solve_time)),
    ];
    let size = format!("{}, {}", report::steps(solution.steps), report::size(solution.certificate.len()));
    lines.push(match solution.check_time {
        Some(time) => format!("Certificate checked in {}: {size}.", report::time(time)),
        None => format!("Certificate NOT checked: {size}."),
    });
    lines.join("\n")
}
