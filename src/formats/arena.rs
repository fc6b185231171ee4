//! Our own JSON for games on graphs.

use crate::checker::arena::Arena;
use crate::input::InputError;

pub(super) fn read(_text: &str) -> Result<Arena, InputError> {
    Err(InputError::new("this kind of game cannot be read yet"))
}
