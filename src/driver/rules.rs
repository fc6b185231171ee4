//! The settings that change a positional game. docs/cli.md gives their meaning.

use std::fmt;
use std::str::FromStr;

use gamecert_check::game::{BySide, Share, Side};

use super::Convention;
use crate::base::error::InputError;
use crate::base::names::MAX_CELLS;

/// The default changes nothing.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Rules {
    /// It overrides the convention of the game itself.
    pub convention: Option<Convention>,
    pub first: Option<Side>,
    /// Breaker wants Maker's sets too.
    pub strong: bool,
    /// The game from Breaker's side, with Maker first. The other rules speak of the sides of this dual.
    pub dual: bool,
    pub bias: Option<Bias>,
    /// Maker needs only this share of a set.
    pub fraction: Option<Share>,
    /// Maker needs this many cells of a set that Breaker has not touched.
    pub lead: Option<u32>,
    /// Cells by name, beside those that the game has placed already.
    pub owns: BySide<Vec<String>>,
    /// Moves to play after every other rule applies, such as `b2,a1`, `1.b2 2.a1` or `b2a1`.
    pub moves: Option<String>,
}

/// The stones that each side places in one turn, at least one. It parses from `P:Q`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bias(pub(crate) BySide<usize>);

impl FromStr for Bias {
    type Err = InputError;

    fn from_str(text: &str) -> Result<Self, InputError> {
        let stones = |text: &str| text.trim().parse().ok().filter(|count| (1..=MAX_CELLS).contains(count));
        text.split_once(':')
            .and_then(|(maker, breaker)| {
                Some(Bias(BySide { maker: stones(maker)?, breaker: stones(breaker)? }))
            })
            .ok_or_else(|| InputError::new(format!("a bias is P:Q, such as 2:1, each from 1 to {MAX_CELLS}")))
    }
}

impl fmt::Display for Bias {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}", self.0.maker, self.0.breaker)
    }
}
