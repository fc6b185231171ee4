//! The trait that a kind of game implements. docs/architecture.md walks through adding one.

use gamecert_check::Finding;
use gamecert_check::arena::Arena;
use gamecert_check::query::Subject;

use super::{Answer, Cast, FormulaOptions, Picture, Report, Request, SolveError};
use crate::base::error::InputError;
use crate::base::external::Model;
use crate::base::formula::{Formula, Syntax};
use crate::base::limits::Limits;

/// The `kind` of a JSON file, and what reads such a file.
pub(crate) type Reader<G> = (&'static str, fn(&str) -> Result<G, InputError>);

/// A kind of game. Only `noun` and `solve` are required, and each of the rest opens one more command to it.
pub(crate) trait Kind: Send {
    /// Such as "an arena".
    fn noun(&self) -> &'static str;

    /// Those of [`Request::own_settings`] that have a meaning here. The others are refused.
    fn settings(&self) -> &'static [&'static str] {
        &[]
    }

    /// The roles by which a request may name the sides.
    fn cast(&self, _: &Request) -> Cast {
        Cast::Usual
    }

    fn reader() -> Option<Reader<Self>>
    where
        Self: Sized,
    {
        None
    }

    /// The game under those settings that change it.
    fn prepared(self, _: &Request, _: &Limits) -> Result<Self, SolveError>
    where
        Self: Sized,
    {
        Ok(self)
    }

    /// Proves the answer, by way of [`certify`](super::certify).
    fn solve(&self, request: &Request, limits: &Limits) -> Result<Report, SolveError>;

    /// Reads the answer off a checked proof, if that is of this kind.
    fn answer(_: &Finding, _: &Request) -> Option<Result<Answer, SolveError>>
    where
        Self: Sized,
    {
        None
    }

    /// The game of a checked proof, if that is of this kind, under the settings that change it.
    fn embedded(_: &Finding, _: &Request) -> Option<Result<Self, SolveError>>
    where
        Self: Sized,
    {
        None
    }

    /// The game as a proof like this one would state it, for the checker to compare.
    fn subject(&self, _: &Finding, _: &Request, limits: &Limits) -> Result<Subject, SolveError> {
        self.to_arena(limits).map(Subject::Arena)
    }

    /// All its positions, if they can be listed.
    fn to_arena(&self, _: &Limits) -> Result<Arena, SolveError> {
        Err(SolveError::unfit(format!("the positions of {} cannot be listed", self.noun())))
    }

    /// Puts an answer about [`Self::to_arena`] in the game's own terms.
    fn retell(&self, _: &mut Answer) {}

    /// Labels every position. `None` leaves that to the game's arena.
    fn regions(&self, _: Option<Picture>, _: &Request, _: &Limits) -> Result<Option<Report>, SolveError> {
        Ok(None)
    }

    /// The file that [`Self::reader`] reads back. `None` leaves that to the game's arena.
    fn to_json(&self, _: &Request) -> Result<Option<String>, SolveError> {
        Ok(None)
    }

    /// A formula that is true exactly when the player wins, and the name of its encoding.
    fn encode(
        &self,
        _: Syntax,
        _: FormulaOptions,
        _: &Request,
        _: &Limits,
    ) -> Result<(Formula, &'static str), SolveError> {
        Err(no_formula(self.noun()))
    }

    /// Proves the win in a model of the DIMACS formula of [`Self::encode`].
    fn decode(&self, _: &Model, _: FormulaOptions, _: &Request, _: &Limits) -> Result<Report, SolveError> {
        Err(no_formula(self.noun()))
    }

    /// Whose win is asked by default.
    fn usual_player(&self) -> gamecert_check::game::Side {
        Default::default()
    }

    /// How the players are named in an answer.
    fn player(&self, side: gamecert_check::game::Side) -> super::Player {
        super::Player::Number(side as u8)
    }
}

fn no_formula(noun: &str) -> SolveError {
    SolveError::unfit(format!("{noun} has no formula; use solve"))
}
