//! `gamecert decode`.

use std::path::{Path, PathBuf};

use gamecert::formats::read_text;
use gamecert::input::{AnyGame, InputError};
use gamecert::outside::{Model, Reply};
use gamecert::solve::{EngineKind, Options, decode};

use super::encode::FormulaArgs;
use super::exit::{Exit, Failure};
use super::game_args::{GameArgs, families_and};
use super::keep_args::KeepArgs;
use super::output::Output;
use super::reply::conclude;
use super::request::Request;
use super::solve::{Blank, report_of};
use super::watch::watch;
use super::work_args::LimitArgs;
use super::{arena, impartial, pyrat};

const EXAMPLES: &str = "  gamecert encode mnk:3,3,3 --within 4 --to dimacs -o game.cnf
  kissat game.cnf > model.txt
  gamecert decode mnk:3,3,3 --within 4 model.txt --cert game.cert";

#[derive(clap::Args)]
#[group(skip)]
#[command(after_help = families_and(EXAMPLES))]
pub struct Args {
    /// The game that was encoded, with the same flags
    game: PathBuf,
    /// What a SAT solver printed for the dimacs formula, or - for standard input
    model: PathBuf,
    #[command(flatten)]
    keep: KeepArgs,
    #[command(flatten)]
    formula: FormulaArgs,
    #[command(flatten)]
    asked: GameArgs,
    #[command(flatten)]
    limits: LimitArgs,
}

pub fn run(args: Args, output: &Output) -> Result<Exit, Failure> {
    let Args { game, model, keep, formula, asked, limits } = args;
    if [&game, &model].iter().all(|path| *path == Path::new("-")) {
        return Err(Failure::bad_input("the game and the model cannot both come from standard input"));
    }
    keep.require_room(&[&game, &model], output)?;
    let mut request = Request { asked, options: Options::default(), json: output.json };
    request.options.engine = EngineKind::Sat;
    let blank = Blank::new(&request);
    let its_blank = blank.clone();
    let result = watch("decoding", &limits, move |limits| match its_blank.note(request.asked.load(&game)?) {
        AnyGame::Arena(game) => arena::decode(game, &read_model(&model)?, formula, &request, limits),
        AnyGame::Impartial(game) => impartial::decode(game, &read_model(&model)?, formula, &request, limits),
        AnyGame::Pyrat(_) => Err(pyrat::no_formula().into()),
        other => {
            let game = other.positional()?;
            let encoder = formula.encoder(&game, request.asked.question())?;
            Ok(report_of(decode(&encoder, &read_model(&model)?, limits)?, request.json, false))
        }
    });
    conclude(result, blank.fields(), &keep, output)
}

fn read_model(path: &Path) -> Result<Model, Failure> {
    let text = if path == Path::new("-") {
        read_text(std::io::stdin())
    } else {
        std::fs::File::open(path).map_err(InputError::from).and_then(read_text)
    };
    let reply = text.and_then(|text| Reply::read(&text)).map_err(|mut error| {
        error.origin = Some(path.display().to_string());
        error
    })?;
    if !reply.yes {
        return Err(Failure::bad_input(format!(
            "{}: the solver found no model, so there is no strategy to decode; `solve` can prove that there is no win",
            path.display()
        )));
    }
    Ok(reply.model)
}
