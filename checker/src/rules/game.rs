//! What the author of a game writes.

use std::convert::Infallible;
use std::fmt::Display;
use std::hash::Hash;

use crate::arena::Player;

/// How a play ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum End {
    Win(Player),
    Draw,
}

/// Each move, as its label and the position after it.
pub type Moves<L, P> = Vec<(L, P)>;

/// A game of two players, which may have cycles and need not be finite. Endless play is a win for nobody.
///
/// Equal positions must get the same answers, whenever they are asked about.
pub trait Rules {
    /// All that the rest of the game depends on, with whose turn it is.
    type Position: Eq + Hash;
    /// A move is known by this text, so the moves of one position must differ in it.
    type Label: Display;

    fn start(&self) -> Self::Position;

    /// Whose turn it is. A player may move twice running. Asked only while play goes on.
    fn player(&self, position: &Self::Position) -> Player;

    /// A player with no move loses. Put likely moves first. Asked only while play goes on.
    fn moves(&self, position: &Self::Position) -> Moves<Self::Label, Self::Position>;

    /// `None` while play goes on.
    fn end(&self, _position: &Self::Position) -> Option<End> {
        None
    }
}

/// [`Rules`] that can fail. An error ends the run, and comes back as it is.
pub trait TryRules {
    type Position: Eq + Hash;
    type Label: Display;
    type Error;

    fn try_start(&self) -> Result<Self::Position, Self::Error>;

    fn try_player(&self, position: &Self::Position) -> Result<Player, Self::Error>;

    fn try_moves(&self, position: &Self::Position)
    -> Result<Moves<Self::Label, Self::Position>, Self::Error>;

    fn try_end(&self, _position: &Self::Position) -> Result<Option<End>, Self::Error> {
        Ok(None)
    }

    /// A chance to stop the run. It comes before each question about a position, often in between, and at the end of a
    /// check. The argument is the size of the tables in bytes.
    fn poll(&self, _bytes: usize) -> Result<(), Self::Error> {
        Ok(())
    }
}

impl<R: Rules> TryRules for R {
    type Position = R::Position;
    type Label = R::Label;
    type Error = Infallible;

    fn try_start(&self) -> Result<R::Position, Infallible> {
        Ok(self.start())
    }

    fn try_player(&self, position: &R::Position) -> Result<Player, Infallible> {
        Ok(self.player(position))
    }

    fn try_moves(&self, position: &R::Position) -> Result<Moves<R::Label, R::Position>, Infallible> {
        Ok(self.moves(position))
    }

    fn try_end(&self, position: &R::Position) -> Result<Option<End>, Infallible> {
        Ok(self.end(position))
    }
}
