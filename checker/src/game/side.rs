//! The two players, and a value for each.

use std::fmt;
use std::ops::{Index, IndexMut, Not};

use serde::{Deserialize, Serialize};

/// A player. Files in the `.pg` format call Maker Black and Breaker White.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Side {
    #[default]
    Maker,
    Breaker,
}

impl Side {
    pub const BOTH: [Side; 2] = [Side::Maker, Side::Breaker];
}

impl Not for Side {
    type Output = Side;

    fn not(self) -> Side {
        match self {
            Side::Maker => Side::Breaker,
            Side::Breaker => Side::Maker,
        }
    }
}

impl fmt::Display for Side {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Side::Maker => "Maker",
            Side::Breaker => "Breaker",
        })
    }
}

/// One value for each player, indexed by [`Side`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct BySide<T> {
    pub maker: T,
    pub breaker: T,
}

impl<T> BySide<T> {
    pub fn from_fn(mut value: impl FnMut(Side) -> T) -> Self {
        BySide { maker: value(Side::Maker), breaker: value(Side::Breaker) }
    }
}

impl<T> Index<Side> for BySide<T> {
    type Output = T;

    fn index(&self, side: Side) -> &T {
        match side {
            Side::Maker => &self.maker,
            Side::Breaker => &self.breaker,
        }
    }
}

impl<T> IndexMut<Side> for BySide<T> {
    fn index_mut(&mut self, side: Side) -> &mut T {
        match side {
            Side::Maker => &mut self.maker,
            Side::Breaker => &mut self.breaker,
        }
    }
}
