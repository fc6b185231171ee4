//! What each command does with PyRat.

mod check;
mod report;

pub use check::check;
use gamecert::formats::{self, Format};
use gamecert::game::Side;
use gamecert::limits::Limits;
use gamecert::pyrat::{self, Drawing, Game, Opponent, Player, Question, Solution};

use super::exit::Failure;
use super::game_args::GameArgs;
use super::regions::Picture;
use super::reply::{Halt, Report};
use super::request::Request;

#[derive(clap::Args, Clone)]
#[group(skip)]
#[command(next_help_heading = "PyRat")]
pub struct Flags {
    /// Whom the player must beat [default: any]
    #[arg(long, value_name = "NAME", ignore_case = true)]
    opponent: Option<Rival>,
}

#[derive(clap::ValueEnum, Clone, Copy)]
enum Rival {
    /// Every opponent
    Any,
    /// One that heads for the nearest cheese
    Greedy,
}

impl Flags {
    /// One of these flags, if any was given.
    pub fn given(&self) -> Option<&'static str> {
        self.opponent.map(|_| "--opponent")
    }
}

fn question(asked: &GameArgs) -> Question {
    let player = if asked.player == Some(Side::Breaker) { Player::Python } else { Player::Rat };
    let opponent = match asked.pyrat.opponent {
        None | Some(Rival::Any) => Opponent::Any,
        Some(Rival::Greedy) => Opponent::Greedy,
    };
    Question { player, opponent, within: asked.within }
}

pub fn solve(game: Game, request: &Request, limits: &Limits) -> Result<Report, Halt> {
    let solution = pyrat::solve(&game, question(&request.asked), &request.options, limits)?;
    Ok(reported(solution, request))
}

pub fn regions(
    game: Game,
    picture: Option<Picture>,
    request: &Request,
    limits: &Limits,
) -> Result<Report, Halt> {
    if picture == Some(Picture::Dot) {
        return Err(Failure::bad_input("PyRat is drawn as a maze: use --to svg or --to text").into());
    }
    let question = question(&request.asked);
    let solution = pyrat::regions(&game, question, &request.options, limits)?;
    let strategy = solution.strategy().expect("regions come with a strategy");
    let drawing = Drawing::new(&strategy, &game.start, question.player);
    let picture = picture.map(|kind| if kind == Picture::Svg { drawing.svg() } else { drawing.text() });
    Ok(Report { picture, ..reported(solution, request) })
}

fn reported(solution: Solution, request: &Request) -> Report {
    report::of(&solution.statement, &solution.proof, request.json)
        .backed_by(solution.decided_by(), solution.evidence)
        .cross_checked(&solution.opinions)
}

pub fn convert(game: Game, to: Format, asked: &GameArgs) -> Result<String, Failure> {
    if to != Format::Json {
        return Err(Failure::bad_input(format!(
            "the format {to} cannot hold PyRat; json can, and `regions --to svg` draws the maze"
        )));
    }
    if question(asked) != Question::default() {
        return Err(Failure::bad_input(
            "the file would lose --player, --within and --opponent; give them when you solve it",
        ));
    }
    Ok(formats::write_pyrat(&game))
}

pub fn no_formula() -> Failure {
    Failure::bad_input("PyRat has no formula, since its players move at once; use solve or regions")
}
