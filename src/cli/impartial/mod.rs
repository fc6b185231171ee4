//! What each command does with impartial games.

mod check;
mod listing;
mod position;
mod unfolded;

pub use check::check;
use gamecert::checker::impartial::{Answer, Game, Part, Rules};
use gamecert::encode::{Formula, Syntax};
use gamecert::formats::{self, Format};
use gamecert::game::Side;
use gamecert::impartial::{self, Solution, Strategy, to_arena};
use gamecert::limits::Limits;
use gamecert::outside::Model;
use gamecert::solve::EngineKind;
pub use listing::Values;
use serde_json::json;
pub use unfolded::translated;

use super::arena;
use super::encode::FormulaArgs;
use super::exit::Failure;
use super::game_args::GameArgs;
use super::regions::Picture;
use super::reply::{Halt, Report};
use super::request::Request;

pub const ENGINE: &str = "grundy";

#[derive(clap::Args, Clone)]
#[group(skip)]
#[command(next_help_heading = "Heap games")]
pub struct Flags {
    /// The position of a heap game, such as 3,4,5 or 10^18; on a graph, the nodes that hold a token
    #[arg(long, value_name = "SIZES", value_delimiter = ',')]
    heaps: Vec<String>,
}

impl Flags {
    /// The flag, if it was given.
    pub fn given(&self) -> Option<&'static str> {
        (!self.heaps.is_empty()).then_some("--heaps")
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

pub fn solve(game: Game, request: &Request, limits: &Limits) -> Result<Report, Halt> {
    if !request.options.without.is_empty() {
        return Err(
            Failure::bad_input("--without is for positional games, and not for impartial games").into()
        );
    }
    // Grundy values do not say how soon a game ends.
    if request.asked.within.is_some()
        || request.options.shortest
        || request.options.engine != EngineKind::Auto
    {
        impartial::require_playable(&game)?;
        return Ok(translated(arena::solve(to_arena(&game, limits)?, request, limits)?, &game));
    }
    let Solution { answer, strategy, evidence, opinions, .. } =
        impartial::solve(&game, request.asked.question().player, &request.options, limits)?;
    let engine = if impartial::is_mirror(&game) { "mirror" } else { ENGINE };
    Ok(report(&answer, &strategy, request.options.openings, request.json)
        .backed_by(engine, evidence)
        .cross_checked(&opinions))
}

fn report(answer: &Answer, strategy: &Strategy, openings: bool, json: bool) -> Report {
    let sentence = answer.sentence(strategy.game());
    match answer {
        Answer::Position(decision) => position::report(sentence, decision, strategy, openings),
        &Answer::Values(listing) => {
            let words = format!("{sentence}\nGame: {}.", strategy.game());
            Report::new(
                if json { Values { strategy, listing }.fields(false) } else { json!({}) },
                words,
                None,
            )
        }
    }
}

pub fn regions(
    game: Game,
    picture: Option<Picture>,
    request: &Request,
    limits: &Limits,
) -> Result<Report, Halt> {
    let graph = impartial::lone_token(&game).map(|(graph, _)| graph);
    // A graph's table is made from the fields.
    let request = Request { json: request.json || graph.is_some(), ..request.clone() };
    let mut report = translated(arena::regions(to_arena(&game, limits)?, picture, &request, limits)?, &game);
    if let Some((graph, (_, rest))) = graph.zip(report.words.split_once("\nArena: ")) {
        report.words = format!("{}\nArena: {rest}", unfolded::regions_table(graph, &report.fields));
    }
    Ok(report)
}

pub fn convert(game: Game, to: Format, asked: &GameArgs) -> Result<String, Failure> {
    let asks_more = asked.within.is_some() || asked.player == Some(Side::Breaker);
    match &game.parts[..] {
        [Part { rules: Rules::Graph(graph), pieces }] if to == Format::Json && !asks_more => {
            Ok(formats::write_impartial(graph, pieces))
        }
        _ => arena::convert(to_arena(&game, &Limits::default())?, to, asked),
    }
}

pub fn encode(game: Game, to: Syntax, formula: FormulaArgs, asked: &GameArgs) -> Result<Formula, Failure> {
    impartial::require_playable(&game)?;
    arena::encode(to_arena(&game, &Limits::default())?, to, formula, asked)
}

pub fn decode(
    game: Game,
    model: &Model,
    formula: FormulaArgs,
    request: &Request,
    limits: &Limits,
) -> Result<Report, Halt> {
    impartial::require_playable(&game)?;
    Ok(translated(arena::decode(to_arena(&game, limits)?, model, formula, request, limits)?, &game))
}
