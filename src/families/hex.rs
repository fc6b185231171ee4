//! Hex, as a connection game on the board's graph.

use super::grid::cell_names;
use super::{Refusal, number, require_size};
use crate::game::{Cell, Game, Goal};
use crate::input::AnyGame;

/// Maker joins the first row to the last.
///
/// ```text
/// a1 - b1 - c1
///   \ /  \ /  \
///   a2 - b2 - c2
/// ```
pub(super) fn hex(arguments: &[&str]) -> Result<AnyGame, Refusal> {
    let (width, height) = match arguments {
        [side] => (number("N", side, 1)?, number("N", side, 1)?),
        [width, height] => (number("W", width, 1)?, number("H", height, 1)?),
        _ => return Err(Refusal::ArgumentCount),
    };
    let count = width.saturating_mul(height);
    require_size(count, count.saturating_mul(6))?;
    let mut hubs = vec![];
    for index in 0..count {
        let (has_left, has_right, has_below) =
            (index % width > 0, index % width + 1 < width, index + width < count);
        let later =
            [(has_right, index + 1), (has_below && has_left, index + width - 1), (has_below, index + width)];
        hubs.extend(
            later
                .iter()
                .filter(|(exists, _)| *exists)
                .map(|&(_, other)| vec![Cell::new(index), Cell::new(other)]),
        );
    }
    let row = |start: usize| (start..start + width).map(Cell::new).collect();
    let goal = Goal::Connect { hubs, terminals: vec![row(0), row(count - width)] };
    Ok(AnyGame::Positional(Game::new(cell_names(width, height), goal)))
}
