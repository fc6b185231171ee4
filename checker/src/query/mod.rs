//! Decides whether a valid proof answers this question about this game.
//!
//! A certificate proves a claim about the game that it embeds. That is worth nothing until the claim is the one asked.

mod boards;
mod graphs;

use crate::game::{Game, Side};
use crate::positional::describe;
use crate::{Finding, Proved, arena, convention, counted, impartial, plane, pyrat};

/// A game that a certificate can be about.
#[derive(Clone, Debug)]
#[non_exhaustive]
#[allow(clippy::large_enum_variant, reason = "a run holds one")]
pub enum Subject {
    Positional(Game),
    Convention(convention::Game),
    Plane(plane::Shape),
    Arena(arena::Arena),
    Impartial(impartial::Game),
    Pyrat(pyrat::Game),
}

/// The parts of an answer beyond yes or no.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Parts {
    pub shortest: bool,
    pub outcome: bool,
    pub openings: bool,
}

/// What is asked of a certificate. The default asks nothing.
#[derive(Clone, Debug, Default)]
pub struct Query {
    pub game: Option<Subject>,
    /// What the query leaves out of the question has its default value. Otherwise it is the certificate's.
    pub is_complete: bool,
    /// Outside positional games, Maker stands for player 0.
    pub player: Option<Side>,
    pub within: Option<u32>,
    pub depth: Option<u32>,
    pub opponent: Option<pyrat::Opponent>,
    pub parts: Parts,
    /// The name of a setting about the turns, if one was given. A colouring or a pairing takes no account of them.
    pub turns: Option<&'static str>,
    /// The claim must be a yes or a no. In a complete query, that is one about who wins.
    pub yes_or_no: bool,
}

/// Why a valid certificate is not an answer to a [`Query`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Mismatch {
    #[error("it is a certificate for {its}, and not for {yours}")]
    Kind { its: &'static str, yours: &'static str },
    #[error("it is about another game, which differs in {part}: it has {its}; yours has {yours}")]
    Game { part: &'static str, its: String, yours: String },
    #[error("it is about a 2-colouring, and in your game {0}")]
    NotColourable(Box<crate::Fault>),
    #[error("it answers another question: {its}, and not {yours}")]
    Question { its: String, yours: String },
    #[error("it is about {topic}, and does not answer the game that the setting `{setting}` asks about")]
    Topic { topic: &'static str, setting: &'static str },
    #[error("it is about {0}, and does not say who wins")]
    NoWinner(&'static str),
    #[error("it does not prove what the setting `{0}` asks")]
    Lacks(&'static str),
}

impl Proved {
    /// Fails unless the claim is about the query's game, and settles all that the query asks.
    pub fn answers(&self, query: &Query) -> Result<(), Mismatch> {
        use {Finding as F, Subject as S};
        match (self.finding(), &query.game) {
            (F::Bundle(parts), _) => parts[0].answers(query),
            (F::Positional(its), None) => boards::positional(&its.statement, None, query),
            (F::Positional(its), Some(S::Positional(game))) => {
                boards::positional(&its.statement, Some(game), query)
            }
            (F::Convention(its), None) => boards::convention(&its.statement, None, query),
            (F::Convention(its), Some(S::Convention(game))) => {
                boards::convention(&its.statement, Some(game), query)
            }
            (F::Convention(its), Some(S::Positional(game))) => {
                Err(boards::other_convention(its.statement.game.describe(), describe(game)))
            }
            (F::Positional(its), Some(S::Convention(game))) => {
                Err(boards::other_convention(describe(&its.statement.game), game.describe()))
            }
            (F::Colouring(its), None) => boards::colouring(&its.game, None, query),
            (F::Colouring(its), Some(S::Positional(game))) => boards::colouring(&its.game, Some(game), query),
            (F::Pairing(its), None) => boards::sets("a pairing", &its.game, None, query),
            (F::Pairing(its), Some(S::Positional(game))) => {
                boards::sets("a pairing", &its.game, Some(game), query)
            }
            (F::Plane(its), None) => boards::plane(&its.statement, None, query),
            (F::Plane(its), Some(S::Plane(shape))) => boards::plane(&its.statement, Some(shape), query),
            (F::Arena(its), None) => graphs::arena(its, None, query),
            (F::Arena(its), Some(S::Arena(game))) => graphs::arena(its, Some(game), query),
            (F::Impartial(its), None) => graphs::impartial(&its.statement, None, query),
            (F::Impartial(its), Some(S::Impartial(game))) => {
                graphs::impartial(&its.statement, Some(game), query)
            }
            (F::Pyrat(its), None) => graphs::pyrat(&its.statement, None, query),
            (F::Pyrat(its), Some(S::Pyrat(game))) => graphs::pyrat(&its.statement, Some(game), query),
            (its, Some(yours)) => Err(Mismatch::Kind { its: its.noun(), yours: yours.noun() }),
        }
    }
}

impl Finding {
    fn noun(&self) -> &'static str {
        match self {
            Finding::Positional(_) | Finding::Colouring(_) | Finding::Pairing(_) => "a finite board",
            Finding::Convention(its) => its.statement.game.convention.noun(),
            Finding::Plane(_) => "the infinite board",
            Finding::Arena(_) => "an arena",
            Finding::Impartial(_) => "an impartial game",
            Finding::Pyrat(_) => "PyRat",
            Finding::Bundle(parts) => parts[0].finding().noun(),
        }
    }
}

impl Subject {
    fn noun(&self) -> &'static str {
        match self {
            Subject::Positional(_) => "a finite board",
            Subject::Convention(game) => game.convention.noun(),
            Subject::Plane(_) => "the infinite board",
            Subject::Arena(_) => "an arena",
            Subject::Impartial(_) => "an impartial game",
            Subject::Pyrat(_) => "PyRat",
        }
    }
}

impl Parts {
    /// The name of the first part that is asked for.
    pub fn first(self) -> Option<&'static str> {
        first([(self.shortest, "shortest"), (self.outcome, "outcome"), (self.openings, "openings")])
    }

    /// Fails unless an answer with these optional fields has each part. Where there is no win, none is shortest.
    fn require(self, wins: bool, [moves, outcome, openings]: [bool; 3]) -> Result<(), Mismatch> {
        let missing = Parts {
            shortest: self.shortest && wins && !moves,
            outcome: self.outcome && !outcome,
            openings: self.openings && !openings,
        };
        missing.first().map_or(Ok(()), |part| Err(Mismatch::Lacks(part)))
    }
}

impl Query {
    /// The value that is asked for, of a part of the question that the certificate states as `its`.
    fn or_stated<T: Default>(&self, given: Option<T>, its: T) -> T {
        given.unwrap_or(if self.is_complete { T::default() } else { its })
    }

    /// The player and the bound that are asked for.
    fn question(&self, player: Side, within: Option<u32>) -> (Side, Option<u32>) {
        (self.or_stated(self.player, player), self.or_stated(self.within.map(Some), within))
    }

    /// For a certificate that does not say who wins. It may still have a yes or no of its own.
    fn refuse_play(&self, topic: &'static str, has_yes_or_no: bool) -> Result<(), Mismatch> {
        if self.yes_or_no && (self.is_complete || !has_yes_or_no) {
            return Err(Mismatch::NoWinner(topic));
        }
        let setting = self.player.map(|_| "player").or(self.parts.first());
        setting.map_or(Ok(()), |setting| Err(Mismatch::Topic { topic, setting }))
    }
}

/// The name of the first condition that holds.
fn first<const N: usize>(cases: [(bool, &'static str); N]) -> Option<&'static str> {
    cases.into_iter().find_map(|(holds, name)| holds.then_some(name))
}

/// Fails, naming the first of the `parts` in which two games differ.
fn require_same_game<const N: usize>(
    parts: [(bool, &'static str); N],
    describe: impl FnOnce() -> [String; 2],
) -> Result<(), Mismatch> {
    first(parts).map_or(Ok(()), |part| {
        let [its, yours] = describe();
        Err(Mismatch::Game { part, its, yours })
    })
}

/// Questions are the same exactly when their words are.
fn require_same_question(its: String, yours: String) -> Result<(), Mismatch> {
    if its == yours { Ok(()) } else { Err(Mismatch::Question { its, yours }) }
}

fn whether(player: impl std::fmt::Display, within: Option<u32>) -> String {
    format!("whether {player} wins{}", bound(within))
}

fn bound(within: Option<u32>) -> String {
    within.map_or(String::new(), |moves| format!(" within {}", counted(moves, "move")))
}
