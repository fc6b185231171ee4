//! A maze and a position in it. These are data alone: the checker and the solver each have their own rules.

use std::fmt;
use std::ops::Not;

use serde::{Deserialize, Serialize};

use crate::json_hash;

/// Of width times height.
pub const LARGEST_AREA: u32 = 1 << 16;
pub const MOST_CHEESE: usize = 1000;
/// In turns.
const DEEPEST_MUD: u32 = 1000;
const MOST_HALF_POINTS: u32 = 2_000_000;

/// Pairs of values are indexed by `player as usize`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Player {
    #[default]
    Rat,
    Python,
}

/// North is towards row 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Move {
    North,
    East,
    South,
    West,
    Stay,
}

/// A cell is row × width + column.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Maze {
    pub width: u32,
    pub height: u32,
    /// Ascending. The other cells of the rectangle are holes.
    pub cells: Vec<u32>,
    /// A cell, a later neighbour, and the turns that the way takes in either direction. Ascending.
    pub passages: Vec<(u32, u32, u32)>,
}

/// Where one player is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Place {
    pub cell: u32,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub mud: Option<Mud>,
}

/// The player reaches `target` after `count` more turns, and cannot act until then.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Mud {
    pub target: u32,
    pub count: u32,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Position {
    pub places: [Place; 2],
    /// Ascending.
    pub cheese: Vec<u32>,
    /// Twice the scores, since a shared cheese is worth a half.
    pub half_points: [u32; 2],
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Game {
    pub maze: Maze,
    pub start: Position,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum InvalidGame {
    #[error("width times height must be from 1 to {LARGEST_AREA}")]
    Area,
    #[error("the {0} must be in ascending order, with none twice")]
    Order(&'static str),
    #[error("cell {0} is not in the maze")]
    NoSuchCell(u32),
    #[error("cells {0} and {1} are not side by side in a maze of this width")]
    NotNeighbours(u32, u32),
    #[error("the passage between {0} and {1} must take from 1 to {DEEPEST_MUD} turns")]
    Weight(u32, u32),
    #[error(
        "the {0} must be crossing a passage from its cell, with fewer turns left than it takes, but some"
    )]
    Mud(Player),
    #[error("there are more than {MOST_CHEESE} cheeses")]
    TooMuchCheese,
    #[error("a score is above {}", MOST_HALF_POINTS / 2)]
    Score,
}

impl Player {
    pub const BOTH: [Player; 2] = [Player::Rat, Player::Python];
}

impl Not for Player {
    type Output = Player;

    fn not(self) -> Player {
        Player::BOTH[1 - self as usize]
    }
}

impl Move {
    pub const ALL: [Move; 5] = [Move::North, Move::East, Move::South, Move::West, Move::Stay];
}

impl Place {
    pub fn at(cell: u32) -> Place {
        Place { cell, mud: None }
    }
}

impl Maze {
    /// The turns from one cell to the other, if a passage joins them.
    pub fn weight(&self, from: u32, to: u32) -> Option<u32> {
        let found = self.passages.binary_search_by_key(&(from.min(to), from.max(to)), |&(a, b, _)| (a, b));
        found.ok().map(|index| self.passages[index].2)
    }

    fn require_cell(&self, cell: u32) -> Result<(), InvalidGame> {
        self.cells.binary_search(&cell).map(drop).map_err(|_| InvalidGame::NoSuchCell(cell))
    }

    fn validate(&self) -> Result<(), InvalidGame> {
        let area = self.width.checked_mul(self.height).filter(|area| (1..=LARGEST_AREA).contains(area));
        let area = area.ok_or(InvalidGame::Area)?;
        require(self.cells.is_sorted_by(|a, b| a < b), InvalidGame::Order("cells"))?;
        if let Some(&cell) = self.cells.iter().find(|&&cell| cell >= area) {
            return Err(InvalidGame::NoSuchCell(cell));
        }
        require(self.passages.is_sorted_by(|p, q| (p.0, p.1) < (q.0, q.1)), InvalidGame::Order("passages"))?;
        self.passages.iter().try_for_each(|&(a, b, weight)| {
            self.require_cell(a).and(self.require_cell(b))?;
            let adjacent = b == a + self.width || (b == a + 1 && b % self.width != 0);
            require(adjacent, InvalidGame::NotNeighbours(a, b))?;
            require((1..=DEEPEST_MUD).contains(&weight), InvalidGame::Weight(a, b))
        })
    }
}

impl Game {
    pub fn validate(&self) -> Result<(), InvalidGame> {
        let Game { maze, start } = self;
        maze.validate()?;
        for (player, Place { cell, mud }) in Player::BOTH.into_iter().zip(start.places) {
            maze.require_cell(cell)?;
            let fits = |mud: Mud| (1..maze.weight(cell, mud.target).unwrap_or(0)).contains(&mud.count);
            require(mud.is_none_or(fits), InvalidGame::Mud(player))?;
        }
        require(start.cheese.len() <= MOST_CHEESE, InvalidGame::TooMuchCheese)?;
        require(start.cheese.is_sorted_by(|a, b| a < b), InvalidGame::Order("cheeses"))?;
        start.cheese.iter().try_for_each(|&cell| maze.require_cell(cell))?;
        require(start.half_points.iter().all(|&halves| halves <= MOST_HALF_POINTS), InvalidGame::Score)
    }

    /// The SHA-256 of the game's JSON, in hexadecimal.
    pub fn hash(&self) -> String {
        json_hash(self)
    }
}

pub(super) fn require<E>(holds: bool, fault: E) -> Result<(), E> {
    if holds { Ok(()) } else { Err(fault) }
}

impl fmt::Display for Player {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["rat", "python"][*self as usize])
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["north", "east", "south", "west", "stay"][*self as usize])
    }
}
