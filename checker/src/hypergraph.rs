//! What the certificates about a game's sets alone, colourings and pairings, have in common.

use crate::Fault;
use crate::counted;
use crate::game::{Cell, Game, Goal};

/// Keeps every variable of a derived formula within an `i32`.
pub(crate) const MOST_CELLS: usize = 1 << 28;

/// Maker's sets, in a valid game whose goal is to fill one.
pub(crate) fn plain_sets(game: &Game) -> Result<&[Vec<Cell>], Fault> {
    game.validate()?;
    let Goal::Fill { sets } = &game.goal else { return Err(Fault::NotPlainSets) };
    match game.cells.len() {
        size @ MOST_CELLS.. => Err(Fault::FormulaTooLarge { size, unit: "cells", limit: MOST_CELLS }),
        _ => Ok(sets),
    }
}

pub(crate) fn names(game: &Game, cells: &[Cell]) -> Vec<String> {
    cells.iter().map(|&cell| game.name(cell).into()).collect()
}

/// The counts that identify the part of a game that these certificates speak of.
pub fn describe_sets(game: &Game) -> String {
    let counts = format!("{}, {}", counted(game.cells.len(), "cell"), counted(game.goal.sets().len(), "set"));
    match (game.placed.maker.len(), game.placed.breaker.len()) {
        (0, 0) => counts,
        (maker, breaker) => format!("{counts}, Maker owns {maker} and Breaker {breaker}"),
    }
}
