//! The two questions about an impartial game: who wins a position, and what the Grundy values are.

use gamecert_check::game::Side;
use gamecert_check::impartial::{
    Answer, Class, Decision, Game, KIND, LARGEST_HEAP, LARGEST_NIM_TERM, LARGEST_TABULATED_PAIR,
    LONGEST_LISTING, Listing, Part, Period, Piece, Rules, Statement, Step, Worth,
};

use super::tables::{self, Tables};
use super::{Position, Strategy, graph, misere, unfold};
use crate::base::certificate::{first_line, push_line};
use crate::base::limits::{Limits, Stop};
use crate::driver::{Options, Proposal, Solution, SolveError, bail_unfit, certify};

/// How many winning moves are listed, unless all openings are asked for.
pub(super) const MOVES_LISTED: usize = 100;
/// The most moves of a position, times its pieces, where each position a move later is spelt out.
const MOST_OPENINGS: usize = 1_000_000;
/// A period is looked for at least this far, however few values are asked for.
const LEAST_HORIZON: u64 = 1 << 14;
/// How far the values are listed when no end is named.
const USUAL_LISTING: u64 = 99;
const USUAL_PAIR_LISTING: u64 = 15;

/// What was found out about an impartial game.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Analysis {
    pub answer: Answer,
    pub strategy: Strategy,
}

/// Whether `player` wins the game's position. [`Side::Maker`] is the player to move.
///
/// Of the options, `engine` and `shortest` play no part here; [`to_arena`](super::to_arena) opens the way to them.
pub fn solve(
    game: &Game,
    player: Side,
    options: &Options,
    limits: &Limits,
) -> Result<Solution<Analysis>, SolveError> {
    let solution = certify(options.no_check, limits, || {
        require_playable(game)?;
        if options.openings {
            require_few_moves(game)?;
        }
        let (strategy, steps) = if game.misere {
            misere::prove(game, options.openings, limits)?
        } else {
            let mut tables = Tables::empty(game.parts.len());
            tables.decide(game, options.openings, limits)?;
            by_tables(game.clone(), tables)
        };
        let (start, most) = (strategy.start(), if options.openings { usize::MAX } else { MOVES_LISTED });
        let (winning_moves, complete) = strategy.winning_moves(&start, most);
        let worth = strategy.worth(&start);
        if game.misere && !complete && (options.openings || winning_moves.is_empty()) {
            let why = format!("the search of misère play takes Nim heaps only up to {LARGEST_NIM_TERM}");
            return Err(Stop::TooLarge(why).into());
        }
        let value = if let (Worth::Value(value), false) = (worth, game.misere) { Some(value) } else { None };
        let wins = (worth != Worth::Value(0)) == (player == Side::Maker);
        let answer =
            Answer::Position(Decision { player: player as u8, wins, value, winning_moves, complete });
        Ok(proposal(answer, (strategy, steps)))
    })?;
    unfold::cross_checked(solution, game, options, limits)
}

/// The Grundy values from 0 to `upto`, for rules without a position, and their period if one is found.
///
/// With no `upto` the period is what is asked, where the rules can have one. A graph has all its nodes listed.
pub fn values(
    rules: &Rules,
    upto: Option<u64>,
    options: &Options,
    limits: &Limits,
) -> Result<Solution<Analysis>, SolveError> {
    certify(options.no_check, limits, || list(rules, upto, limits))
}

fn list(rules: &Rules, upto: Option<u64>, limits: &Limits) -> Result<Proposal<Analysis>, SolveError> {
    let game = Game::new(vec![Part { rules: rules.clone(), pieces: vec![] }]);
    require_finite(&game)?;
    let (usual, most) = match rules {
        Rules::Graph(_) if upto.is_some() => bail_unfit!("a graph has no heaps to count up to"),
        Rules::Graph(graph) => (graph.ids.len() as u64 - 1, LONGEST_LISTING),
        Rules::Wythoff => (USUAL_PAIR_LISTING, LARGEST_TABULATED_PAIR),
        _ => (USUAL_LISTING, LONGEST_LISTING),
    };
    let last = upto.unwrap_or(usual);
    if last > most {
        bail_unfit!("the values of {rules} can be listed up to {most}, and not up to {last}");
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
    Ok(proposal(answer, by_tables(game, tables)))
}

/// Whether each piece has an equal one, so that the second player wins by copying each move.
///
/// In misère play the copy would be the last move, and lose.
pub fn is_mirror(game: &Game) -> bool {
    !game.misere && game.parts.iter().all(|part| tables::unpaired(part).is_empty())
}

/// Whether a table can prove that the values repeat.
pub(super) fn may_prove_period(rules: &Rules) -> bool {
    Period { preperiod: 0, period: 1 }.values_needed(rules).is_some()
}

/// Refuses a game that is not valid, has no position, or has a cycle.
pub(super) fn require_playable(game: &Game) -> Result<(), SolveError> {
    require_finite(game)?;
    require_position(game)
}

fn require_finite(game: &Game) -> Result<(), SolveError> {
    game.validate().map_err(SolveError::unfit)?;
    game.parts.iter().try_for_each(|part| match &part.rules {
        Rules::Graph(graph) => graph::ends_first(graph).map(drop),
        _ => Ok(()),
    })
}

pub(super) fn require_position(game: &Game) -> Result<(), SolveError> {
    match game.parts.iter().find(|part| part.pieces.is_empty()).map(|part| &part.rules) {
        None => Ok(()),
        Some(Rules::Graph(_)) => Err(SolveError::unfit("\"start\" is empty, so the graph has no token")),
        Some(rules) => bail_unfit!("the game needs a position, as in {rules}@3,5 or the setting `heaps=3,5`"),
    }
}

/// Refuses a position whose moves are too many to spell out.
pub(super) fn require_few_moves(game: &Game) -> Result<(), Stop> {
    let most = MOST_OPENINGS / game.parts.iter().map(|part| part.pieces.len()).sum::<usize>().max(1);
    match Position::start(game).moves(game).nth(most) {
        Some(_) => Err(Stop::TooLarge(format!("the position has more than {most} moves"))),
        None => Ok(()),
    }
}

/// The strategy for normal play, and the steps that prove it.
fn by_tables(game: Game, tables: Tables) -> (Strategy, Vec<u8>) {
    let mut steps = vec![];
    tables.write(&mut steps);
    (Strategy { game, tables: tables.tables, misere: Default::default() }, steps)
}

fn proposal(answer: Answer, (strategy, mut certificate): (Strategy, Vec<u8>)) -> Proposal<Analysis> {
    let statement = Statement { game: strategy.game.clone(), answer };
    certificate.splice(..0, first_line(KIND, &statement));
    push_line(&mut certificate, &Step::Close {});
    let engine = match strategy.class(&strategy.start()) {
        None => "grundy",
        Some(Class::Wild) => "misere-search",
        Some(_) => "genus",
    };
    Proposal { found: Analysis { answer: statement.answer, strategy }, engine, certificate }
}
