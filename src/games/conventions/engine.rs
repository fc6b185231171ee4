//! What the prover asks of an engine. Each engine serves one task.

use gamecert_check::convention::{Position, Step};
use gamecert_check::game::{Cell, Side};

use crate::base::limits::{Limits, Stop};

/// The positions that it is given have no winner yet.
pub(super) trait Engine {
    fn winner(&mut self, position: &Position, limits: &Limits) -> Result<Side, Stop>;

    /// The step of `winner`'s proof, which is never `like`. At the `start` of the game, a move is better than a criterion.
    fn step(&mut self, position: &Position, winner: Side, start: bool, limits: &Limits)
    -> Result<Step, Stop>;

    /// The live cells, in an order that positions of one shape are likely to share.
    fn order(&mut self, position: &Position) -> Vec<Cell> {
        position.live_cells()
    }
}

/// Fails once a table with so many entries would take more than half of the memory.
pub(super) fn require_room(entries: usize, limits: &Limits) -> Result<(), Stop> {
    // A hash table has spare room, and needs its old and its new self at once when it grows.
    const BYTES_PER_ENTRY: usize = 64;
    if entries > limits.memory / 2 / BYTES_PER_ENTRY { Err(Stop::Memory) } else { Ok(()) }
}
