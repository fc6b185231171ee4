//! Seeded mazes for PyRat.

use super::Refusal;
use crate::input::AnyGame;

pub(super) fn pyrat(_arguments: &[&str]) -> Result<AnyGame, Refusal> {
    Err(Refusal::Because("PyRat is not built yet".into()))
}
