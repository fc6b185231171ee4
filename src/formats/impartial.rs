//! Our own JSON for impartial games.

use crate::checker::impartial::Game;
use crate::input::InputError;

pub(super) fn read(_text: &str) -> Result<Game, InputError> {
    Err(InputError::new("this kind of game cannot be read yet"))
}
