//! What each command does with impartial games.

mod listing;
mod position;

use gamecert::checker::impartial::{Answer, Game, Part, Rules, Verdict};
use gamecert::encode::{Formula, Syntax};
use gamecert::formats::Format;
use gamecert::impartial::{self, Solution, Strategy};
use gamecert::limits::Limits;
use gamecert::outside::Model;
pub use listing::Values;

use super::encode::FormulaArgs;
use super::exit::Failure;
use super::game_args::GameArgs;
use super::job::{Halt, Job, Report};
use super::regions::Picture;
use super::work_args::DetailArgs;

pub const ENGINE: &str = "grundy";
const NOT_BUILT: &str = "this is not built yet";

#[derive(clap::Args, Clone)]
#[group(skip)]
#[command(next_help_heading = "Heap games")]
pub struct Flags {
    /// The position of a heap game, such as 3,4,5 or 10^18; on a graph, the nodes that hold a token
    #[arg(long, value_name = "SIZES", value_delimiter = ',')]
    heaps: Vec<String>,
}

impl Flags {
    /// One of these flags, if any was given.
    pub fn given(&self) -> Option<&'static str> {
        let flags = [(!self.heaps.is_empty(), "--heaps")];
        flags.into_iter().find_map(|(given, flag)| given.then_some(flag))
    }

    /// The game under these flags.
    pub fn apply(&self, mut game: Game) -> Result<Game, Failure> {
        match &mut game.parts[..] {
            _ if self.heaps.is_empty() => {}
            [part] if part.pieces.is_empty() || matches!(part.rules, Rules::Graph(_)) => {
                part.pieces = impartial::read_pieces(&part.rules, self.heaps.iter().map(String::as_str))?;
            }
            _ => return Err(Failure::bad_input("the position is given twice, after @ and by --heaps")),
        }
        Ok(game)
    }
}

pub fn solve(game: Game, job: &Job, limits: &Limits) -> Result<Report, Halt> {
    if job.asked.within.is_some() || job.options.shortest || job.options.cross_check {
        return Err(Failure::bad_input(NOT_BUILT).into());
    }
    let Solution { answer, strategy, evidence, .. } =
        impartial::solve(&game, job.asked.question().player, &job.options, limits)?;
    let engine = if impartial::is_mirror(&game) { "mirror" } else { ENGINE };
    Ok(report(&answer, &strategy, job.options.openings).backed_by(engine, evidence))
}

fn report(answer: &Answer, strategy: &Strategy, openings: bool) -> Report {
    let sentence = answer.sentence(strategy.game());
    match answer {
        Answer::Position(decision) => position::report(sentence, decision, strategy, openings),
        &Answer::Values(listing) => {
            let words = format!("{sentence}\nGame: {}.", strategy.game());
            Report::new(Values { strategy, listing }.fields(false), words, None)
        }
    }
}

pub fn regions(_game: Game, _picture: Option<Picture>, _job: &Job, _limits: &Limits) -> Result<Report, Halt> {
    Err(Failure::bad_input(NOT_BUILT).into())
}

/// The answer of a valid certificate, or why it is not the one that was asked for.
pub fn check(
    verdict: &Verdict,
    named: Option<Game>,
    asked: &GameArgs,
    details: DetailArgs,
) -> Result<Result<Report, String>, Failure> {
    Ok(match mismatch(verdict, named, asked, details)? {
        Some(cause) => Err(cause),
        None => Ok(report(&verdict.statement.answer, &verdict.clone().into(), details.openings)),
    })
}

fn mismatch(
    verdict: &Verdict,
    named: Option<Game>,
    asked: &GameArgs,
    details: DetailArgs,
) -> Result<Option<String>, Failure> {
    let (proved, answer) = (&verdict.statement.game, &verdict.statement.answer);
    // With no game named, the certificate's own question stands, but each flag given must hold of it.
    let player = asked.player.or(named.as_ref().map(|_| Default::default()));
    let mut game = match named {
        Some(game) => game,
        None if asked.impartial.given().is_none() => proved.clone(),
        None => match &proved.parts[..] {
            [Part { rules, .. }] => {
                asked.impartial.apply(Game { parts: vec![Part { rules: rules.clone(), pieces: vec![] }] })?
            }
            _ => return Ok(Some(format!("it is about the sum {proved}, and --heaps is for one game"))),
        },
    };
    if let (Answer::Values(_), [part]) = (answer, &mut game.parts[..])
        && matches!(part.rules, Rules::Graph(_))
        && asked.impartial.given().is_none()
    {
        // The values of all nodes do not depend on the file's start.
        part.pieces.clear();
    }
    if game.hash() != proved.hash() {
        return Ok(Some(format!("it is about another game: {proved}; yours is {game}")));
    }
    let lacks = |what: &str| Ok(Some(format!("it does not answer {what}")));
    match answer {
        Answer::Values(_) => asked.flag_about_play().or(details.any_flag()).map_or(Ok(None), lacks),
        _ if asked.within.is_some() => lacks("--within"),
        _ if details.shortest => lacks("--shortest"),
        Answer::Position(decision) if player.is_some_and(|player| player as u8 != decision.player) => {
            Ok(Some(format!("it asks about player {}, and you ask about the other", decision.player)))
        }
        Answer::Position(decision)
            if details.openings && !(decision.complete && impartial::require_few_moves(proved).is_ok()) =>
        {
            lacks("--openings")
        }
        Answer::Position(_) => Ok(None),
    }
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
