//! `gamecert convert`.

use std::path::PathBuf;

use gamecert::formats::{self, Format};
use gamecert::game::{Game, Side};
use gamecert::input::{AnyGame, end_after};
use serde_json::json;

use super::exit::{Exit, Failure};
use super::game_args::{GameArgs, families_and};
use super::output::Output;
use super::{arena, impartial, pyrat};

const EXAMPLES: &str = "  gamecert convert mnk:4,4,3 --strong --to pg -o game.pg
  gamecert convert formula.cnf.gz --to json";

#[derive(clap::Args)]
#[group(skip)]
#[command(after_help = families_and(EXAMPLES))]
pub struct Args {
    /// A file (plain, gzip or zstd), - for standard input, or a family
    game: PathBuf,
    /// json, pg, cnf, hgr (hMETIS), pace, hif or dot
    #[arg(long, value_name = "FORMAT", value_parser = writable)]
    to: Format,
    #[command(flatten)]
    asked: GameArgs,
}

fn writable(name: &str) -> Result<Format, String> {
    name.parse().ok().filter(|format: &Format| format.is_writable()).ok_or_else(|| {
        let names = Format::ALL.iter().filter(|format| format.is_writable()).map(|format| format.name());
        format!("the formats that can be written are {}", names.collect::<Vec<_>>().join(", "))
    })
}

pub fn run(args: Args, output: &Output) -> Result<Exit, Failure> {
    let (to, asked) = (args.to, &args.asked);
    let text = match asked.load_any(&asked.sources(&args.game)?.one()?)? {
        AnyGame::Arena(game) => arena::convert(game, to, asked)?,
        AnyGame::Impartial(game) => impartial::convert(game, to, asked)?,
        AnyGame::Pyrat(game) => pyrat::convert(game, to, asked)?,
        other => positional(other.positional()?, to, asked)?,
    };
    if output.json && !matches!(args.to, Format::Json | Format::Hif) {
        output.write(&format!("{}\n", json!({ "format": args.to.name(), "text": text })))?;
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
