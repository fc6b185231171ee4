//! `gamecert regions`.

use std::path::PathBuf;

use gamecert::input::AnyGame;
use gamecert::solve::Options;
use serde_json::json;

use super::exit::{Exit, Failure};
use super::game_args::GameArgs;
use super::keep_args::KeepArgs;
use super::kind::as_arena;
use super::output::Output;
use super::reply::conclude;
use super::request::Request;
use super::watch::watch;
use super::work_args::LimitArgs;
use super::{arena, impartial, pyrat, series};

const EXAMPLES: &str = "\
Examples:
  gamecert regions arena.json --cert arena.cert
  gamecert regions parity.pg --target 3,5 --to dot | dot -Tsvg > regions.svg
  gamecert regions pyrat:5,5,3,1 --to svg -o maze.svg";

#[derive(clap::Args)]
#[group(skip)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A file (plain, gzip or zstd), - for standard input, or a family
    game: PathBuf,
    /// Draw the regions
    #[arg(long, value_name = "FORMAT", ignore_case = true)]
    to: Option<Picture>,
    /// Save the certificate; a name that ends in .zst compresses it, and {} stands for the member of a range
    #[arg(long, value_name = "FILE")]
    cert: Option<PathBuf>,
    /// Answer without replaying the certificate
    #[arg(long)]
    no_check: bool,
    #[command(flatten)]
    asked: GameArgs,
    #[command(flatten)]
    limits: LimitArgs,
}

#[derive(clap::ValueEnum, Clone, Copy, PartialEq, Eq)]
pub enum Picture {
    /// A graph, for Graphviz
    Dot,
    /// A PyRat maze
    Svg,
    /// A PyRat maze, for the terminal
    Text,
}

pub fn run(args: Args, output: &Output) -> Result<Exit, Failure> {
    let mut request = Request { asked: args.asked.clone(), options: Options::default(), json: output.json };
    request.options.no_check = args.no_check;
    series::each(&args.game, &args.asked, &[("--cert", args.cert.as_deref())], output, |member| {
        let keep = KeepArgs { cert: member.file(args.cert.as_deref()), exit_code: false };
        keep.require_room(&[&args.game], member.output)?;
        let (request, picture) = (request.clone(), args.to);
        if picture.is_some() && member.output.is_row() {
            return Err(Failure::bad_input("--to draws one game, and this is a range"));
        }
        let result =
            watch("solving", &args.limits, move |limits| match request.asked.load_any(&member.source)? {
                AnyGame::Impartial(game) => impartial::regions(game, picture, &request, limits),
                AnyGame::Pyrat(game) => pyrat::regions(game, picture, &request, limits),
                other => arena::regions(as_arena(other, limits)?, picture, &request, limits),
            });
        conclude(result, json!({ "winning": null, "undecided": null }), &keep, member.output)
    })
}
