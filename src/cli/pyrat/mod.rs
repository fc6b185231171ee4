//! What each command does with PyRat.

mod report;

use gamecert::checker::pyrat::Verdict;
use gamecert::formats::{self, Format};
use gamecert::game::Side;
use gamecert::limits::Limits;
use gamecert::pyrat::{self, Answer, Drawing, Game, Opponent, Player, Question, Solution};

use super::exit::Failure;
use super::game_args::GameArgs;
use super::job::{Halt, Job, Report};
use super::regions::Picture;
use super::work_args::DetailArgs;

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

pub fn solve(game: Game, job: &Job, limits: &Limits) -> Result<Report, Halt> {
    let solution = pyrat::solve(&game, question(&job.asked), &job.options, limits)?;
    Ok(reported(solution, job))
}

pub fn regions(game: Game, picture: Option<Picture>, job: &Job, limits: &Limits) -> Result<Report, Halt> {
    if picture == Some(Picture::Dot) {
        return Err(Failure::bad_input("PyRat is drawn as a maze: use --to svg or --to text").into());
    }
    let question = question(&job.asked);
    let solution = pyrat::regions(&game, question, &job.options, limits)?;
    let strategy = solution.strategy().expect("regions come with a strategy");
    let drawing = Drawing::new(&strategy, &game.start, question.player);
    let picture = picture.map(|kind| if kind == Picture::Svg { drawing.svg() } else { drawing.text() });
    Ok(Report { picture, ..reported(solution, job) })
}

fn reported(solution: Solution, job: &Job) -> Report {
    report::of(&solution.statement, &solution.proof, job.json)
        .backed_by(solution.decided_by(), solution.evidence)
        .cross_checked(&solution.opinions)
}

/// The answer of a valid certificate, or why it is not the one that was asked for.
pub fn check(
    verdict: &Verdict,
    named: Option<Game>,
    asked: &GameArgs,
    details: DetailArgs,
) -> Result<Result<Report, String>, Failure> {
    let (statement, given) = (&verdict.statement, question(asked));
    let answered = statement.question;
    // With no game named, what no flag speaks of is left to the certificate.
    let wanted = match named {
        Some(_) => given,
        None => Question {
            player: asked.player.map_or(answered.player, |_| given.player),
            opponent: asked.pyrat.opponent.map_or(answered.opponent, |_| given.opponent),
            within: given.within.or(answered.within),
        },
    };
    let mismatch = named
        .and_then(|named| other_game(&statement.game, &named))
        .or_else(|| other_question(answered, wanted))
        .or_else(|| missing_detail(&statement.answer, details));
    Ok(mismatch.map_or_else(|| Ok(report::of(statement, &verdict.proof, true)), Err))
}

fn other_game(proved: &Game, named: &Game) -> Option<String> {
    let parts = [
        (proved.maze != named.maze, "the maze"),
        (proved.start.cheese != named.start.cheese, "the cheese"),
        (proved.start.places != named.start.places, "the players' places"),
        (proved != named, "the scores"),
    ];
    let (_, part) = parts.into_iter().find(|&(differs, _)| differs)?;
    Some(format!("it is about another game, which differs in {part}: it has {}", proved.describe()))
}

fn other_question(answered: Question, wanted: Question) -> Option<String> {
    let flags = |question: Question| {
        let within = question.within.map_or(String::new(), |bound| format!(" --within {bound}"));
        let opponent = if question.opponent == Opponent::Greedy { " --opponent greedy" } else { "" };
        format!("--player {}{within}{opponent}", question.player)
    };
    (answered != wanted)
        .then(|| format!("it answers another question: `{}`, and not `{}`", flags(answered), flags(wanted)))
}

fn missing_detail(answer: &Answer, details: DetailArgs) -> Option<String> {
    let missing = DetailArgs {
        shortest: details.shortest && answer.wins && answer.moves.is_none(),
        outcome: details.outcome && answer.outcome.is_none(),
        openings: details.openings && answer.openings.is_none(),
    };
    missing.any_flag().map(|flag| format!("it does not prove what {flag} asks"))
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
