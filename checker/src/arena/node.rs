//! The players of an arena, and what a node can be.

use std::fmt;
use std::ops::Not;

use serde::{Deserialize, Serialize};

use super::Score;

/// Written as 0 or 1. Player 0 maximises the score, and picks the row of a simultaneous move.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "u8", into = "u8")]
pub enum Player {
    #[default]
    Zero,
    One,
}

impl Player {
    pub const BOTH: [Player; 2] = [Player::Zero, Player::One];

    pub fn index(self) -> usize {
        self as usize
    }

    /// What `score` is worth to this player. It is its own inverse.
    pub fn worth(self, score: Score) -> Score {
        if self == Player::Zero { score } else { -score }
    }
}

impl Not for Player {
    type Output = Player;

    fn not(self) -> Player {
        Player::BOTH[1 - self.index()]
    }
}

impl TryFrom<u8> for Player {
    type Error = &'static str;

    fn try_from(number: u8) -> Result<Player, &'static str> {
        Player::BOTH.get(usize::from(number)).copied().ok_or("a player is 0 or 1")
    }
}

impl From<Player> for u8 {
    fn from(player: Player) -> u8 {
        player as u8
    }
}

impl fmt::Display for Player {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.index().fmt(f)
    }
}

/// A position, by its place in the arena.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Node(pub u32);

impl Node {
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// How a play ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum End {
    Win(Player),
    Draw,
    /// Above 0 it counts as a win for player 0, and below as one for player 1.
    Score(Score),
}

impl End {
    /// For player 0.
    pub fn score(self) -> Score {
        match self {
            End::Win(player) => player.worth(Score::INFINITY),
            End::Draw => Score::ZERO,
            End::Score(score) => score,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Role {
    /// This player moves, and loses if there is no move.
    Turn(Player),
    /// Both move at once. The moves are a matrix with this many columns, row by row.
    Both(u32),
    End(End),
}
