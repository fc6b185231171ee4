//! The kinds of game. Each has a folder of its own, and a row in the list below.

pub mod arena;
pub(crate) mod conventions;
pub mod impartial;
pub mod plane;
pub mod positional;
pub mod pyrat;
pub mod rules;

use gamecert_check::Finding;

use crate::base::error::{InputError, bail};
use crate::base::limits::Limits;
use crate::driver::{Answer, Cast, Kind, Request, SolveError};

/// Declares [`AnyGame`], and the few functions that must name every kind.
macro_rules! kinds {
    ($($(#[$doc:meta])* $variant:ident($game:ty),)*) => {
        /// A game of any kind.
        ///
        /// ```
        /// let game = gamecert::load("nim@3,4", None)?;
        /// assert_eq!(game.kind(), "an impartial game");
        /// assert_eq!(gamecert::Request::default().solve(game, &Default::default())?.wins, Some(true));
        /// # Ok::<(), gamecert::SolveError>(())
        /// ```
        #[derive(Clone, Debug, PartialEq, Eq)]
        #[non_exhaustive]
        #[allow(clippy::large_enum_variant, reason = "a run holds one")]
        pub enum AnyGame {
            $($(#[$doc])* $variant($game),)*
        }

        impl AnyGame {
            pub(crate) fn as_kind(&self) -> &dyn Kind {
                match self {
                    $(AnyGame::$variant(game) => game,)*
                }
            }

            pub(crate) fn prepared(self, request: &Request, limits: &Limits) -> Result<Self, SolveError> {
                match self {
                    $(AnyGame::$variant(game) => game.prepared(request, limits).map(AnyGame::$variant),)*
                }
            }

            /// The values that `kind` may have in a JSON file.
            pub(crate) fn json_kinds() -> Vec<&'static str> {
                [$(<$game>::reader().map(|(name, _)| name),)*].into_iter().flatten().collect()
            }

            pub(crate) fn read_json(kind: &str, text: &str) -> Option<Result<Self, InputError>> {
                None$(.or_else(|| {
                    let (_, read) = <$game>::reader().filter(|(name, _)| *name == kind)?;
                    Some(read(text).map(AnyGame::$variant))
                }))*
            }

            pub(crate) fn embedded(finding: &Finding, request: &Request) -> Option<Result<Self, SolveError>> {
                None$(.or_else(|| Some(<$game>::embedded(finding, request)?.map(AnyGame::$variant))))*
            }

            pub(crate) fn answer(finding: &Finding, request: &Request) -> Option<Result<Answer, SolveError>> {
                None$(.or_else(|| <$game as Kind>::answer(finding, request)))*
            }
        }
    };
}

kinds! {
    Positional(gamecert_check::game::Game),
    /// An avoidance game, or a game of offers.
    Convention(gamecert_check::convention::Game),
    /// A shape on the infinite board.
    Plane(gamecert_check::plane::Shape),
    Arena(arena::Arena),
    Parity(arena::Parity),
    Impartial(gamecert_check::impartial::Game),
    Pyrat(pyrat::Game),
}

/// The roles in the game of a checked proof.
pub(crate) fn cast_of(finding: &Finding) -> Cast {
    match finding {
        Finding::Convention(verdict) => Cast::Of(verdict.statement.game.convention),
        Finding::Positional(verdict) => verdict.statement.game.cast(&Request::default()),
        _ => Cast::Usual,
    }
}

impl AnyGame {
    /// The kind of game in words, such as "an arena".
    pub fn kind(&self) -> &'static str {
        self.as_kind().noun()
    }

    /// The game, for callers that take no other kind.
    pub fn positional(self) -> Result<gamecert_check::game::Game, InputError> {
        match self {
            AnyGame::Positional(game) => Ok(game),
            AnyGame::Plane(_) => bail!(
                "a plane is infinite, so only solve, check, play and view take it; mnk and polyomino are its finite boards"
            ),
            AnyGame::Convention(game) => bail!(
                "this command is for Maker-Breaker and strong games, and has no meaning under the convention {}",
                game.convention
            ),
            other => bail!("this is {}, and a game of cells and sets is needed", other.kind()),
        }
    }
}
