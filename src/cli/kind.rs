//! The kinds of game, as the commands tell them apart.

use gamecert::arena::{Arena, of_positional};
use gamecert::checker::Finding;
use gamecert::input::AnyGame;
use gamecert::limits::Limits;
use gamecert::solve::SolveError;

/// The kinds of game that have flags of their own.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Positional,
    Arena,
    Impartial,
    Pyrat,
}

impl Kind {
    pub fn of(game: &AnyGame) -> Kind {
        match game {
            AnyGame::Arena(_) | AnyGame::Parity(_) => Kind::Arena,
            AnyGame::Impartial(_) => Kind::Impartial,
            AnyGame::Pyrat(_) => Kind::Pyrat,
            _ => Kind::Positional,
        }
    }

    pub fn of_finding(finding: &Finding) -> Kind {
        match finding {
            Finding::Arena(_) => Kind::Arena,
            Finding::Impartial(_) => Kind::Impartial,
            Finding::Pyrat(_) => Kind::Pyrat,
            _ => Kind::Positional,
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Kind::Positional => "positional games",
            Kind::Arena => "arenas",
            Kind::Impartial => "impartial games",
            Kind::Pyrat => "PyRat",
        }
    }
}

/// The game with all its positions listed.
pub fn as_arena(game: AnyGame, limits: &Limits) -> Result<Arena, SolveError> {
    match game {
        AnyGame::Arena(game) => Ok(game),
        AnyGame::Positional(game) => of_positional(&game, limits),
        AnyGame::Impartial(game) => gamecert::impartial::to_arena(&game, limits),
        other => Err(SolveError::Unfit(format!("{} cannot be written as an arena", other.kind()))),
    }
}
