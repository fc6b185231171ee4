//! One set a line, with no header.

use super::names::Names;
use super::rows::{Row, rows};
use crate::game::{Cell, Game, Goal};
use crate::input::InputError;

pub(super) fn read(text: &str) -> Result<Game, InputError> {
    let mut names = Names::default();
    let mut sets: Vec<Vec<Cell>> =
        rows(text).map(Row::words).map(|words| words.map(|name| names.declare(name)).collect()).collect();
    if sets.is_empty() {
        return Err(super::detect::nothing_here());
    }
    let (names, places) = names.into_list_by_number();
    sets.iter_mut().flatten().for_each(|cell| *cell = places[cell.index()]);
    Ok(Game::new(names, Goal::Fill { sets }))
}
