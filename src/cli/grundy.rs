//! `gamecert grundy`.

use std::path::PathBuf;

use gamecert::checker::impartial::{Answer, Game, Part, Rules};
use gamecert::impartial::{self, Solution};
use gamecert::input::{AnyGame, InputError, Source};
use gamecert::limits::Limits;
use gamecert::solve::Options;
use serde_json::json;

use super::exit::{Exit, Failure};
use super::game_args::GameArgs;
use super::impartial::{ENGINE, Values};
use super::keep_args::KeepArgs;
use super::output::Output;
use super::reply::{Halt, Report, conclude};
use super::series;
use super::watch::watch;
use super::work_args::LimitArgs;

const EXAMPLES: &str = "\
Examples:
  gamecert grundy subtraction:1,3,4 --upto 20 --mex
  gamecert grundy octal:0.16 --cert period.cert.zst
  gamecert grundy wythoff --upto 10
  gamecert grundy graph.json";

/// The largest `--upto` beside `--mex`, whose lines grow with the heap.
const LONGEST_EXPLANATION: u64 = 2000;
const LONGEST_PAIR_EXPLANATION: u64 = 100;

#[derive(clap::Args)]
#[group(skip)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// nim, subtraction:A,B,..., octal:CODE, grundys-game, wythoff, or the file of an impartial game
    game: PathBuf,
    #[command(flatten)]
    wishes: Wishes,
    /// Save the certificate; a name that ends in .zst compresses it, and {} stands for the member of a range
    #[arg(long, value_name = "FILE")]
    cert: Option<PathBuf>,
    #[command(flatten)]
    asked: GameArgs,
    #[command(flatten)]
    limits: LimitArgs,
}

#[derive(clap::Args, Clone, Copy)]
struct Wishes {
    /// List the heaps from 0 to N [default: list a few, and go on until the period is proved]
    #[arg(long, value_name = "N", value_parser = count)]
    upto: Option<u64>,
    /// Show each value as the mex of the values that a move can reach
    #[arg(long)]
    mex: bool,
    /// Answer without replaying the certificate
    #[arg(long)]
    no_check: bool,
}

fn count(text: &str) -> Result<u64, InputError> {
    impartial::read_count("N", text, 0)
}

pub fn run(args: Args, output: &Output) -> Result<Exit, Failure> {
    if let Some(flag) = args.asked.flag_about_play().or(args.asked.impartial.given()) {
        return Err(Failure::bad_input(format!(
            "{flag} asks about one position, which is the job of `solve`"
        )));
    }
    let files = [("--cert", args.cert.as_deref())];
    series::each(&args.game, &args.asked, &files, output, |member| {
        let keep = KeepArgs { cert: member.file(args.cert.as_deref()), exit_code: false };
        keep.require_room(&[&args.game], member.output)?;
        let (asked, wishes, json) = (args.asked.clone(), args.wishes, output.json);
        let result =
            watch("solving", &args.limits, move |limits| list(&member.source, &asked, wishes, json, limits));
        conclude(result, json!({ "values": null, "period": null, "preperiod": null }), &keep, member.output)
    })
}

fn list(
    source: &Source,
    asked: &GameArgs,
    wishes: Wishes,
    json: bool,
    limits: &Limits,
) -> Result<Report, Halt> {
    let refuse = |cause: String| Err(Failure::bad_input(format!("{}: {cause}", source.name())).into());
    let rules = match asked.load_any(source)? {
        AnyGame::Impartial(Game { parts }) => match <[Part; 1]>::try_from(parts) {
            Ok([Part { rules, pieces }]) if pieces.is_empty() || matches!(rules, Rules::Graph(_)) => rules,
            _ => {
                return refuse(
                    "grundy takes one game without heaps; `solve` gives a position's value".into(),
                );
            }
        },
        other => {
            return refuse(format!("only impartial games have Grundy values, and this is {}", other.kind()));
        }
    };
    let most = if rules == Rules::Wythoff { LONGEST_PAIR_EXPLANATION } else { LONGEST_EXPLANATION };
    if wishes.mex && wishes.upto > Some(most) {
        return refuse(format!("--mex goes up to {most}"));
    }
    let mut options = Options::default();
    options.no_check = wishes.no_check;
    let Solution { answer, strategy, evidence, .. } =
        impartial::values(&rules, wishes.upto, &options, limits)?;
    let Answer::Values(listing) = answer else { unreachable!("values were asked for") };
    let values = Values { strategy: &strategy, listing };
    let report = if json {
        Report::new(values.fields(wishes.mex), String::new(), None)
    } else {
        Report::new(json!({}), values.words(answer.sentence(strategy.game()), wishes.mex), None)
    };
    Ok(report.backed_by(ENGINE, evidence))
}
