//! The statement of a positional game: plain data, which readers build and certificates embed.

mod canonical;
mod goal;
mod schedule;
mod side;
mod validate;

use std::fmt;

use serde::{Deserialize, Serialize};

pub use goal::{Goal, Share};
pub use schedule::{Phase, Schedule};
pub use side::{BySide, Side};
pub use validate::InvalidGame;

/// A cell, by its place in [`Game::cells`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Cell(pub u32);

impl Cell {
    pub fn new(index: usize) -> Self {
        Cell(index as u32)
    }

    pub fn index(self) -> usize {
        self.0 as usize
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// Two players claim free cells by a schedule. In a valid game each list of cells is strictly ascending.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Game {
    /// The names of the cells, all different.
    pub cells: Vec<String>,
    pub goal: Goal,
    /// The sets that Breaker wins by filling first. `None` is a Maker-Breaker game.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub breaker_sets: Option<Vec<Vec<Cell>>>,
    /// The stones on the board before the first turn.
    pub placed: BySide<Vec<Cell>>,
    pub schedule: Schedule,
    /// The free cells allowed for the first stone, whoever plays it. `None` allows all.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub first_moves: Option<Vec<Cell>>,
}

impl Game {
    /// A Maker-Breaker game on an empty board, with Maker first and alternating turns.
    pub fn new(cells: Vec<String>, goal: Goal) -> Self {
        let schedule = Schedule::alternating(Side::Maker);
        let mut game =
            Game { cells, goal, breaker_sets: None, placed: BySide::default(), schedule, first_moves: None };
        game.tidy();
        game
    }

    /// Sorts each list of cells and drops repeated cells, as [`Self::validate`] requires.
    pub fn tidy(&mut self) {
        for list in self.cell_lists_mut() {
            list.sort_unstable();
            list.dedup();
        }
    }

    pub fn name(&self, cell: Cell) -> &str {
        &self.cells[cell.index()]
    }

    pub fn free_count(&self) -> usize {
        self.cells.len() - self.placed.maker.len() - self.placed.breaker.len()
    }

    pub fn is_placed(&self, cell: Cell) -> bool {
        Side::BOTH.iter().any(|&side| self.placed[side].binary_search(&cell).is_ok())
    }

    /// The cells on which the first stone may go.
    pub fn legal_first_moves(&self) -> Vec<Cell> {
        let free = || (0..self.cells.len()).map(Cell::new).filter(|&cell| !self.is_placed(cell)).collect();
        self.first_moves.clone().unwrap_or_else(free)
    }

    fn cell_lists_mut(&mut self) -> impl Iterator<Item = &mut Vec<Cell>> {
        let sets = self.goal.groups_mut().chain(&mut self.breaker_sets).flatten();
        sets.chain([&mut self.placed.maker, &mut self.placed.breaker]).chain(&mut self.first_moves)
    }
}
