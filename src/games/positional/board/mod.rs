//! Where a game's cells lie on a board, and that board as text.
//!
//! The layout is recognised from the cells' names and the goal, so files and certificates get the same as families.
//!
//! ```
//! use gamecert::board::{Board, Mark};
//! use gamecert::game::Side;
//!
//! let game = gamecert::families::build("mnk:3,2,3")?.positional()?;
//! let mut marks = Mark::at_start(&game);
//! marks[1] = Mark::Stone(Side::Maker);
//! assert_eq!(Board::of(&game).draw(&game, &marks), "     a  b  c\n  1  .  X  .\n  2  .  .  .");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod edges;
mod grid;
mod hex;
mod list;
mod text;

use gamecert_check::game::{Game, Side};
use serde::Serialize;

use super::rules::owners_at_start;
pub(crate) use edges::Edges;
pub(crate) use grid::Grid;

/// The layout of one game.
#[derive(Clone, Debug, Serialize)]
#[serde(transparent)]
pub struct Board(pub(crate) Layout);

#[derive(Clone, Debug, Serialize)]
#[serde(tag = "shape", rename_all = "lowercase")]
pub(crate) enum Layout {
    /// A rectangle, or the layers of a cube.
    Grid(Grid),
    Hex {
        grid: Grid,
        maker_joins_rows: bool,
    },
    Edges(Edges),
    Sets,
}

/// What is shown on a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Mark {
    Empty,
    Stone(Side),
    /// A stone that was just played.
    Latest(Side),
    /// An empty cell, singled out by this character.
    Note(char),
}

impl Mark {
    /// The stones that are placed before the first turn.
    pub fn at_start(game: &Game) -> Vec<Mark> {
        owners_at_start(game).into_iter().map(|owner| owner.map_or(Mark::Empty, Mark::Stone)).collect()
    }

    pub fn symbol(self) -> char {
        match (self, self.owner()) {
            (Mark::Note(symbol), _) => symbol,
            (_, Some(Side::Maker)) => 'X',
            (_, Some(Side::Breaker)) => 'O',
            (_, None) => '.',
        }
    }

    fn owner(self) -> Option<Side> {
        match self {
            Mark::Stone(side) | Mark::Latest(side) => Some(side),
            Mark::Empty | Mark::Note(_) => None,
        }
    }
}

impl Board {
    /// The game must be valid.
    pub fn of(game: &Game) -> Board {
        Board(match Grid::of_squares(&game.cells) {
            Some(grid) => match hex::maker_joins_rows(game, &grid) {
                Some(maker_joins_rows) => Layout::Hex { grid, maker_joins_rows },
                None => Layout::Grid(grid),
            },
            None => (Grid::of_cube(&game.cells).map(Layout::Grid))
                .or_else(|| Edges::of(game).map(Layout::Edges))
                .unwrap_or(Layout::Sets),
        })
    }

    /// The board, if the game has one and it fits a terminal. There is one mark for each cell.
    pub fn picture(&self, marks: &[Mark]) -> Option<String> {
        match &self.0 {
            Layout::Grid(grid) => text::squares(grid, marks),
            Layout::Hex { grid, maker_joins_rows } => text::hexagons(grid, *maker_joins_rows, marks),
            Layout::Edges(edges) => text::squares(&edges.as_table()?, marks),
            Layout::Sets => None,
        }
    }

    /// The [picture](Self::picture), or else the cells and the sets as lists.
    pub fn draw(&self, game: &Game, marks: &[Mark]) -> String {
        self.draw_for(game, marks, &[(Side::Maker, "Maker")])
    }

    /// The same, where these sides fill the goal's sets and have these names.
    pub(crate) fn draw_for(&self, game: &Game, marks: &[Mark], fillers: &[(Side, &str)]) -> String {
        self.picture(marks).unwrap_or_else(|| list::cells_and_sets(game, marks, fillers))
    }
}
