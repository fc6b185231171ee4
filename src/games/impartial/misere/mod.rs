//! Misère play: Grundy values decide a tame position, and a search decides a wild one.

mod pieces;
mod search;

use gamecert_check::impartial::{Class, Game, Misere, Piece, Rules, Step, Worth};

use super::Strategy;
use super::tables::Tables;
use crate::base::certificate::push_line;
use crate::base::limits::{Limits, Stop};
use crate::driver::SolveError;
use search::Search;

/// Once one winning move is known, so many more sums are looked at to find the others.
const EFFORT_FOR_OTHER_MOVES: u64 = 50_000;
const ITEMS_PER_LINE: usize = 256;
/// No larger pair of Wythoff's game is fickle.
const LAST_FICKLE_PAIR: Piece = Piece::Two(2, 2);

/// A strategy for the start, and the certificate's steps for it, all but the last.
///
/// With `every_move` it also decides each position a move later, as far as it can.
pub(super) fn prove(
    game: &Game,
    every_move: bool,
    limits: &Limits,
) -> Result<(Strategy, Vec<u8>), SolveError> {
    let (mut tables, mut misere, mut steps) = (Tables::empty(game.parts.len()), Misere::default(), vec![]);
    let is_wythoff = |part: usize| game.parts[part].rules == Rules::Wythoff;
    let (pairs, others): (Vec<_>, Vec<_>) = (0..game.parts.len()).partition(|&part| is_wythoff(part));
    for &part in &pairs {
        tables.cover(part, &Rules::Wythoff, LAST_FICKLE_PAIR, limits)?;
    }
    let mut declared = pieces::declare(game, &others, &mut tables, &mut misere, limits)?;
    let is_wild = declared.iter().any(|&it| misere.class(game, &tables.tables, it) == Class::Wild);
    if is_wild {
        declared.extend(pieces::declare(game, &pairs, &mut tables, &mut misere, limits)?);
    } else {
        tables.decide(game, every_move, limits)?;
    }
    tables.write(&mut steps);
    declared.chunks(ITEMS_PER_LINE).for_each(|some| push_line(&mut steps, &Step::Pieces(some.into())));
    let mut strategy = Strategy { game: game.clone(), tables: tables.tables, misere };
    if is_wild {
        for some in search(&mut strategy, every_move, limits)?.proof.chunks(ITEMS_PER_LINE) {
            push_line(&mut steps, &Step::Lost(some.iter().map(|sum| sum.to_vec()).collect()));
        }
    }
    Ok((strategy, steps))
}

/// Adds the lemmas that decide a wild start.
fn search<'a>(strategy: &mut Strategy, every_move: bool, limits: &'a Limits) -> Result<Search<'a>, Stop> {
    let (start, mut search) = (strategy.start(), Search::new(limits));
    // A Nim heap may be too large to be a term. Then the start is no sum, but some of its options are.
    if let Some(sum) = strategy.sum(&start)
        && search.decide(&mut strategy.misere.lemmas, &sum, u64::MAX)?
    {
        return Ok(search);
    }
    let spare = |search: &Search| if every_move { u64::MAX } else { search.visited + EFFORT_FOR_OTHER_MOVES };
    let mut budget = (strategy.worth(&start) == Worth::Won).then(|| spare(&search));
    for it in strategy.misere_moves(&start) {
        if budget.is_some_and(|budget| search.visited >= budget) {
            break;
        }
        let Some(sum) = strategy.play(&start, it).and_then(|next| strategy.sum(&next)) else { continue };
        if search.decide(&mut strategy.misere.lemmas, &sum, budget.unwrap_or(u64::MAX))? {
            budget.get_or_insert(spare(&search));
        }
    }
    Ok(search)
}
