//! What each command does with PyRat.

use gamecert::checker::pyrat::{Game, Verdict};
use gamecert::encode::{Formula, Syntax};
use gamecert::formats::Format;
use gamecert::limits::Limits;
use gamecert::outside::Model;

use super::encode::FormulaArgs;
use super::exit::Failure;
use super::game_args::GameArgs;
use super::job::{Halt, Job, Report};
use super::regions::Picture;
use super::work_args::DetailArgs;

const NOT_BUILT: &str = "this is not built yet";

#[derive(clap::Args, Clone)]
#[group(skip)]
#[command(next_help_heading = "PyRat")]
pub struct Flags {
    /// Play against this opponent alone
    #[arg(long, value_name = "NAME", value_parser = ["greedy"])]
    opponent: Option<String>,
}

impl Flags {
    /// One of these flags, if any was given.
    pub fn given(&self) -> Option<&'static str> {
        let flags = [(self.opponent.is_some(), "--opponent")];
        flags.into_iter().find_map(|(given, flag)| given.then_some(flag))
    }

    /// The game under these flags.
    pub fn apply(&self, game: Game) -> Result<Game, Failure> {
        Ok(game)
    }
}

pub fn solve(_game: Game, _job: &Job, _limits: &Limits) -> Result<Report, Halt> {
    Err(Failure::bad_input(NOT_BUILT).into())
}

pub fn regions(_game: Game, _picture: Option<Picture>, _job: &Job, _limits: &Limits) -> Result<Report, Halt> {
    Err(Failure::bad_input(NOT_BUILT).into())
}

/// The answer of a valid certificate, or why it is not the one that was asked for.
pub fn check(
    _verdict: &Verdict,
    _named: Option<Game>,
    _asked: &GameArgs,
    _details: DetailArgs,
) -> Result<Result<Report, String>, Failure> {
    Err(Failure::bad_input(NOT_BUILT))
}

pub fn convert(_game: Game, _to: Format, _asked: &GameArgs) -> Result<String, Failure> {
    Err(Failure::bad_input(NOT_BUILT))
}

pub fn encode(
    _game: Game,
    _to: Syntax,
    _formula: FormulaArgs,
    _asked: &GameArgs,
) -> Result<Formula, Failure> {
    Err(Failure::bad_input(NOT_BUILT))
}

pub fn decode(
    _game: Game,
    _model: &Model,
    _formula: FormulaArgs,
    _job: &Job,
    _limits: &Limits,
) -> Result<Report, Halt> {
    Err(Failure::bad_input(NOT_BUILT).into())
}
