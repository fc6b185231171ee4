//! `gamecert convert`.

use std::path::PathBuf;

use gamecert::formats::{self, Format};
use gamecert::game::{Game, Side};
use gamecert::input::{AnyGame, end_after};
use gamecert::limits::Limits;
use serde_json::json;

use super::exit::{Exit, Failure};
use super::game_args::{GameArgs, families_and};
use super::kind::as_arena;
use super::output::Output;
use super::{arena, impartial, pyrat, target};

const EXAMPLES: &str = "  gamecert convert mnk:4,4,3 --strong --to pg -o game.pg
  gamecert convert formula.cnf.gz --to json";

#[derive(clap::Args)]
#[group(skip)]
#[command(after_help = families_and(EXAMPLES))]
pub struct Args {
    /// A file (plain, gzip or zstd), - for standard input, or a family
    game: PathBuf,
    /// json, pg, cnf, hgr (hMETIS), pace, hif, dot, or arena (JSON with every position of a small game)
    #[arg(long, value_name = "FORMAT", value_parser = writable)]
    to: Target,
    #[command(flatten)]
    asked: GameArgs,
}

#[derive(Clone, Copy)]
enum Target {
    Format(Format),
    /// JSON that lists all positions.
    Arena,
}

fn writable(name: &str) -> Result<Target, String> {
    if name.eq_ignore_ascii_case("arena") {
        return Ok(Target::Arena);
    }
    name.parse().ok().filter(|format: &Format| format.is_writable()).map(Target::Format).ok_or_else(|| {
        let names = Format::ALL.iter().filter(|format| format.is_writable()).map(|format| format.name());
        format!("the formats that can be written are {}, arena", names.collect::<Vec<_>>().join(", "))
    })
}

pub fn run(args: Args, output: &Output) -> Result<Exit, Failure> {
    target::require_distinct(output.file(), &args.game)?;
    let asked = &args.asked;
    let game = asked.load(&args.game)?;
    let (game, to) = match args.to {
        Target::Format(format) => (game, format),
        Target::Arena => (AnyGame::Arena(as_arena(game, &Limits::default())?), Format::Json),
    };
    let text = match game {
        AnyGame::Arena(game) => arena::convert(game, to, asked)?,
        AnyGame::Impartial(game) => impartial::convert(game, to, asked)?,
        AnyGame::Pyrat(game) => pyrat::convert(game, to, asked)?,
        other => positional(other.positional()?, to, asked)?,
    };
    if output.json && !matches!(to, Format::Json | Format::Hif) {
        output.write(&format!("{}\n", json!({ "format": to.name(), "text": text })))?;
    } else {
        output.write(&text)?;
    }
    Ok(Exit::Done)
}

fn positional(mut game: Game, to: Format, asked: &GameArgs) -> Result<String, Failure> {
    if asked.player == Some(Side::Breaker) && to != Format::Dot {
        return Err(Failure::bad_input(
            "the file would lose --player breaker; give that flag when you solve it",
        ));
    }
    if let Some(bound) = asked.within.filter(|_| asked.player != Some(Side::Breaker)) {
        end_after(&mut game, bound);
    }
    formats::write(&game, to).map_err(Failure::bad_input)
}
