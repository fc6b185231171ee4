//! Impartial games: Grundy values, their periods, sums, and the winning moves.
//!
//! ```
//! use gamecert::input::AnyGame;
//! use gamecert::{families, impartial};
//!
//! let AnyGame::Impartial(game) = families::build("nim@3,4,5")? else { unreachable!() };
//! let solution = impartial::solve(&game, Default::default(), &Default::default(), &Default::default())?;
//! let (strategy, start) = (&solution.strategy, solution.strategy.start());
//! let next = strategy.play(&start, strategy.winning_move(&start).unwrap()).unwrap();
//! assert_eq!(strategy.name(&next), "1,4,5");
//! assert_eq!((strategy.moves(&next).count(), strategy.winning_move(&next)), (10, None));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod graph;
mod period;
mod pieces;
mod position;
mod sequence;
mod sieve;
mod strategy;
mod tables;
mod unfold;
mod wythoff;

use std::time::Instant;

pub use pieces::{read_count, read_pieces};
pub use position::Position;
pub use strategy::Strategy;
use tables::Tables;
pub use unfold::to_arena;
#[doc(hidden)]
pub use unfold::{first_nodes, lone_token};

use crate::checker::impartial::{
    Answer, Decision, Game, LARGEST_HEAP, LARGEST_TABULATED_PAIR, LONGEST_LISTING, Listing, Part, Period,
    Piece, Rules, Statement, Worth,
};
use crate::game::Side;
use crate::limits::{Limits, Stop};
use crate::solve::{Evidence, Opinion, Options, SolveError};

/// How many winning moves are listed, unless all openings are asked for.
#[doc(hidden)]
pub const MOVES_LISTED: usize = 100;
/// The most moves of a position, times its pieces, where each position a move later is spelt out.
const MOST_OPENINGS: usize = 1_000_000;
/// A period is looked for at least this far, however few values are asked for.
const LEAST_HORIZON: u64 = 1 << 14;
/// How far the values are listed when no end is named.
const USUAL_LISTING: u64 = 99;
const USUAL_PAIR_LISTING: u64 = 15;

#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Solution {
    pub answer: Answer,
    pub strategy: Strategy,
    pub evidence: Evidence,
    /// What the engines for arenas said in a cross-check.
    pub opinions: Vec<Opinion>,
}

/// Whether `player` wins the game's position. [`Side::Maker`] is the player to move.
///
/// Of the options, `engine` and `shortest` play no part here; [`to_arena`] opens the way to them.
pub fn solve(game: &Game, player: Side, options: &Options, limits: &Limits) -> Result<Solution, SolveError> {
    let started = Instant::now();
    require_playable(game)?;
    if options.openings {
        require_few_moves(game)?;
    }
    let mut tables = Tables::deciding(game, options.openings, limits)?;
    let strategy = Strategy { game: game.clone(), tables: std::mem::take(&mut tables.tables) };
    let (start, most) = (strategy.start(), if options.openings { usize::MAX } else { MOVES_LISTED });
    let (winning_moves, complete) = strategy.winning_moves(&start, most);
    let value = if let Worth::Value(value) = strategy.worth(&start) { Some(value) } else { None };
    let wins = (value != Some(0)) == (player == Side::Maker);
    let answer = Answer::Position(Decision { player: player as u8, wins, value, winning_moves, complete });
    tables.tables = strategy.tables;
    let mut solution = conclude(Statement { game: strategy.game, answer }, tables, started, options, limits)?;
    if options.cross_check {
        let first = (value != Some(0), solution.evidence.solve_time);
        solution.opinions = unfold::cross_check(game, first, options, limits)?;
    }
    Ok(solution)
}

/// The Grundy values from 0 to `upto`, for rules without a position, and their period if one is found.
///
/// With no `upto` the period is what is asked, where the rules can have one. A graph has all its nodes listed.
pub fn values(
    rules: &Rules,
    upto: Option<u64>,
    options: &Options,
    limits: &Limits,
) -> Result<Solution, SolveError> {
    let started = Instant::now();
    let game = Game { parts: vec![Part { rules: rules.clone(), pieces: vec![] }] };
    require_finite(&game)?;
    let (usual, most) = match rules {
        Rules::Graph(_) if upto.is_some() => return Err(unfit("a graph has no heaps to count up to")),
        Rules::Graph(graph) => (graph.ids.len() as u64 - 1, LONGEST_LISTING),
        Rules::Wythoff => (USUAL_PAIR_LISTING, LARGEST_TABULATED_PAIR),
        _ => (USUAL_LISTING, LONGEST_LISTING),
    };
    let last = upto.unwrap_or(usual);
    if last > most {
        return Err(unfit(format!("the values of {rules} can be listed up to {most}, and not up to {last}")));
    }
    let corner = match rules {
        Rules::Wythoff => Piece::Two(last, last),
        _ if may_prove_period(rules) => Piece::One(upto.map_or(LARGEST_HEAP, |upto| upto.max(LEAST_HORIZON))),
        _ => Piece::One(last),
    };
    let mut tables = Tables::empty(1);
    tables.cover(0, rules, corner, limits)?;
    let table = &mut tables.tables[0];
    if may_prove_period(rules) && table.period.is_none() {
        table.values.truncate(last as usize + 1);
    }
    let answer = Answer::Values(Listing { upto: last, period: table.period });
    conclude(Statement { game, answer }, tables, started, options, limits)
}

/// Whether each piece has an equal one, so that the second player wins by copying each move.
pub fn is_mirror(game: &Game) -> bool {
    game.parts.iter().all(|part| tables::unpaired(part).is_empty())
}

/// Whether a table can prove that the values repeat.
#[doc(hidden)]
pub fn may_prove_period(rules: &Rules) -> bool {
    Period { preperiod: 0, period: 1 }.values_needed(rules).is_some()
}

/// Refuses a game that is not valid, has no position, or has a cycle.
#[doc(hidden)]
pub fn require_playable(game: &Game) -> Result<(), SolveError> {
    require_finite(game)?;
    require_position(game)
}

fn require_finite(game: &Game) -> Result<(), SolveError> {
    game.validate().map_err(unfit)?;
    game.parts.iter().try_for_each(|part| match &part.rules {
        Rules::Graph(graph) => graph::ends_first(graph).map(drop),
        _ => Ok(()),
    })
}

fn require_position(game: &Game) -> Result<(), SolveError> {
    match game.parts.iter().find(|part| part.pieces.is_empty()).map(|part| &part.rules) {
        None => Ok(()),
        Some(Rules::Graph(_)) => Err(unfit("\"start\" is empty, so the graph has no token")),
        Some(rules) => Err(unfit(format!("the game needs a position, as in {rules}@3,5 or --heaps 3,5"))),
    }
}

/// Refuses a position whose moves are too many to spell out.
#[doc(hidden)]
pub fn require_few_moves(game: &Game) -> Result<(), Stop> {
    let most = MOST_OPENINGS / game.parts.iter().map(|part| part.pieces.len()).sum::<usize>().max(1);
    match Position::start(game).moves(game).nth(most) {
        Some(_) => Err(Stop::TooLarge(format!("the position has more than {most} moves"))),
        None => Ok(()),
    }
}

fn unfit(cause: impl ToString) -> SolveError {
    SolveError::Unfit(cause.to_string())
}

fn conclude(
    statement: Statement,
    tables: Tables,
    started: Instant,
    options: &Options,
    limits: &Limits,
) -> Result<Solution, SolveError> {
    let evidence = Evidence::gather(tables.certificate(&statement), started, options, limits)?;
    let strategy = Strategy { game: statement.game, tables: tables.tables };
    Ok(Solution { answer: statement.answer, strategy, evidence, opinions: vec![] })
}
