//! `gamecert colour` and `gamecert pairing`, which ask about the sets and differ only in the question.

mod answer;

use std::path::{Path, PathBuf};

use gamecert::encode::Formula;
use gamecert::game::Game;
use gamecert::hypergraph::{self, Decision, Error, Options};
use gamecert::input::Source;
use gamecert::limits::{Limits, Stop};
use gamecert::minimal::with_listed_sets;
use gamecert::solve::Backend;
use serde_json::{Value, json};

pub use answer::{Answer, mismatch};

use super::cost::Cost;
use super::exit::{Exit, Failure};
use super::game_args::GameArgs;
use super::output::{Output, note, printable};
use super::reply::unknown;
use super::watch::watch;
use super::work_args::{LimitArgs, backend};
use super::{series, target};

pub const COLOUR_EXAMPLES: &str = "  gamecert colour progression:34,4
  gamecert colour random:1000,20000,16,1 --method breakers
  gamecert colour progression:35,4 --cert w24.cert.zst
  gamecert colour clique:6,3 --dimacs r33.cnf --lrat r33.lrat";

pub const PAIRING_EXAMPLES: &str = "  gamecert pairing mnk:5,5,5 --cert pairs.cert
  gamecert pairing mnk:4,4,4 --json";

#[derive(clap::Args, Clone)]
#[group(skip)]
pub struct Args {
    /// A file (plain, gzip or zstd), - for standard input, or a family
    game: PathBuf,
    /// Save the certificate; a name that ends in .zst compresses it
    #[arg(long, value_name = "FILE")]
    cert: Option<PathBuf>,
    /// Save the plain formula
    #[arg(long, value_name = "FILE")]
    dimacs: Option<PathBuf>,
    /// If the answer is no, save an LRAT refutation of that formula for other checkers
    #[arg(long, value_name = "FILE")]
    lrat: Option<PathBuf>,
    /// Exit with 10 for yes and 20 for no
    #[arg(long)]
    exit_code: bool,
    /// cadical, varisat, or a command that reads DIMACS [default: cadical, if this build has it]
    #[arg(long, value_name = "NAME|CMD", value_parser = backend)]
    sat_solver: Option<Backend>,
    /// Answer without replaying the certificate
    #[arg(long)]
    no_check: bool,
    #[command(flatten)]
    asked: GameArgs,
    #[command(flatten)]
    limits: LimitArgs,
}

#[derive(clap::Args)]
#[group(skip)]
pub struct ColourArgs {
    /// How to look for a colouring
    #[arg(long, value_name = "NAME", default_value = "sat")]
    method: Method,
    #[command(flatten)]
    args: Args,
}

#[derive(clap::ValueEnum, Clone, Copy, PartialEq)]
enum Method {
    /// Finds a colouring, or proves that there is none
    Sat,
    /// Two Breakers play each other: fast, and sure where Erdős–Selfridge holds
    Breakers,
}

type Decide<T> = fn(&Game, &GameArgs, &Options, &Limits) -> Result<Decision<T>, Error>;

/// What tells the two commands apart.
struct Topic<T> {
    dimacs: fn(&Game) -> Result<Formula, Error>,
    decide: Decide<T>,
    answer: for<'a> fn(&'a Game, Option<&'a T>) -> Answer<'a>,
    /// The fields of the answer, which are null while it is unknown.
    fields: &'static [&'static str],
}

pub fn colour(ColourArgs { method, args }: ColourArgs, output: &Output) -> Result<Exit, Failure> {
    refuse_play(&args.asked)?;
    if method == Method::Breakers && (args.lrat.is_some() || args.sat_solver.is_some()) {
        return Err(Failure::bad_input("--lrat and --sat-solver need --method sat"));
    }
    let topic = Topic {
        dimacs: hypergraph::colouring_dimacs,
        decide: match method {
            Method::Sat => |game, _, options, limits| hypergraph::colour(game, options, limits),
            Method::Breakers => {
                |game, _, options, limits| hypergraph::colour_by_breakers(game, options, limits)
            }
        },
        answer: |game, found| Answer::Colouring(game, found.map(Vec::as_slice)),
        fields: &["colourable", "colours"],
    };
    run(topic, args, output)
}

/// For the commands about a colouring.
pub fn refuse_play(asked: &GameArgs) -> Result<(), Failure> {
    let refusal = |flag| format!("{flag} has no meaning for a colouring, which has no turns and no winner");
    asked.flag_about_play().map_or(Ok(()), |flag| Err(Failure::bad_input(refusal(flag))))
}

pub fn pairing(args: Args, output: &Output) -> Result<Exit, Failure> {
    let topic = Topic {
        dimacs: hypergraph::pairing_dimacs,
        decide: |game, asked, options, limits| hypergraph::pair(game, asked.question(), options, limits),
        answer: |game, found| Answer::Pairing(game, found.map(Vec::as_slice)),
        fields: &["pairable", "pairs", "wins"],
    };
    run(topic, args, output)
}

fn run<T: Send + 'static>(topic: Topic<T>, args: Args, output: &Output) -> Result<Exit, Failure> {
    let files = [("--cert", &args.cert), ("--dimacs", &args.dimacs), ("--lrat", &args.lrat)];
    let files = files.map(|(flag, path)| (flag, path.as_deref()));
    series::each(&args.game, &args.asked, &files, output, |member| {
        let [cert, dimacs, lrat] = files.map(|(_, pattern)| member.file(pattern));
        run_one(&topic, member.source, Args { cert, dimacs, lrat, ..args.clone() }, member.output)
    })
}

fn run_one<T: Send + 'static>(
    topic: &Topic<T>,
    source: Source,
    args: Args,
    output: &Output,
) -> Result<Exit, Failure> {
    require_usable_files(&args, output)?;
    let Topic { dimacs, decide, .. } = *topic;
    let mut options = Options::default();
    options.sat_backend = args.sat_solver.unwrap_or(options.sat_backend);
    options.lrat = args.lrat.is_some();
    options.no_check = args.no_check;
    let work = move |limits: &Limits| -> Result<_, Failure> {
        let game = with_listed_sets(args.asked.load_from(&source)?)?;
        // The formula is of use even if no answer comes in time.
        if let Some(path) = &args.dimacs {
            target::write(path, dimacs(&game).map_err(Failure::bad_input)?.text.as_bytes())?;
        }
        Ok(decide(&game, &args.asked, &options, limits).map(|decision| (game, decision)))
    };
    let (game, decision) =
        match watch("solving", &args.limits, work).unwrap_or_else(|stop| Ok(Err(stop.into())))? {
            Ok(decided) => decided,
            Err(Error::Stopped(Stop::Solver(error))) if error.is_failure() => return Err(error.into()),
            Err(stop @ (Error::Stopped(_) | Error::BreakersFailed)) => {
                return unknown(stop, topic.fields.iter().map(|&name| (name, Value::Null)).collect(), output);
            }
            Err(error @ Error::Rejected { .. }) => {
                return Err(Failure { exit: Exit::Wrong, message: error.to_string() });
            }
            Err(error) => return Err(Failure::bad_input(error)),
        };
    let answer = (topic.answer)(&game, decision.found.as_ref());
    let (proved, cost) = (decision.evidence.proved.as_ref(), Cost::of(decision.engine, &decision.evidence));
    if args.lrat.is_some() && decision.lrat.is_none() {
        note("warning: the answer is yes, so there is no refutation to write for --lrat");
    }
    let files = [
        args.cert.as_deref().zip(Some(&decision.evidence.certificate[..])),
        args.lrat.as_deref().zip(decision.lrat.as_deref().map(str::as_bytes)),
    ];
    if let Err(failure) = files.iter().flatten().try_for_each(|(path, bytes)| target::write(path, bytes)) {
        // The answer may have taken hours.
        note(&answer.sentence(proved));
        return Err(failure);
    }
    let words = || {
        let saved =
            files.iter().flatten().map(|(path, _)| printable(&format!("Saved to {}", path.display())));
        [answer.words(proved), cost.words()].into_iter().chain(saved).collect::<Vec<_>>().join("\n")
    };
    output.report(|| answer.fields(proved, cost.fields(json!({}))), words)?;
    Ok(Exit::answered(answer.is_yes(), args.exit_code))
}

fn require_usable_files(args: &Args, output: &Output) -> Result<(), Failure> {
    args.cert.as_deref().map_or(Ok(()), target::refuse_gzip)?;
    let mut taken: Vec<&Path> = vec![&args.game];
    for path in [output.file(), args.cert.as_deref(), args.dimacs.as_deref(), args.lrat.as_deref()]
        .into_iter()
        .flatten()
    {
        if path == Path::new("-") {
            return Err(Failure::bad_input(
                "--cert, --dimacs and --lrat need a file, since the answer goes to standard output",
            ));
        }
        target::require_writable(path)?;
        taken.iter().try_for_each(|other| target::require_distinct(Some(path), other))?;
        taken.push(path);
    }
    Ok(())
}
