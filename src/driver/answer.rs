//! The answer to a question about a game of any kind, as typed fields, as JSON and in words.

use std::any::Any;
use std::fmt;

use gamecert_check::game::Side;
use gamecert_check::positional::Outcome;
use serde::{Serialize, Serializer};

use super::Role;

/// What a proof says. A field is `None` if it was not asked for, has no meaning here, or is not known.
///
/// ```
/// let report = gamecert::Request::default().solve("nim@3,4,5", &Default::default())?;
/// let answer: &gamecert::Answer = &report.answer;
/// assert_eq!(answer.player, Some(gamecert::Player::Number(0)));
/// assert_eq!(answer.first_move, Some(gamecert::Move::Named("1,4,5".into())));
/// assert_eq!(answer.details::<gamecert::impartial::PositionDetails>().unwrap().value, Some(2));
/// # Ok::<(), gamecert::SolveError>(())
/// ```
#[derive(Debug, Default, Serialize)]
#[non_exhaustive]
pub struct Answer {
    pub wins: Option<bool>,
    pub player: Option<Player>,
    pub within: Option<u32>,
    /// A winning first move, if the player wins and starts.
    pub first_move: Option<Move>,
    /// The fewest moves that force the win.
    pub moves: Option<u32>,
    /// Where a limit has stopped the search for `moves`: the bounds on it that are proved.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub moves_at_least: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub moves_at_most: Option<u32>,
    pub outcome: Option<Outcome>,
    /// Each first move, and whether the player wins after it, unless a limit has left that open.
    #[serde(skip_serializing_if = "Option::is_none", serialize_with = "as_map")]
    pub openings: Option<Vec<(String, Option<bool>)>>,
    /// The answer in one sentence, which is safe to print.
    #[serde(skip)]
    pub sentence: String,
    /// The lines that say which game it is.
    #[serde(skip)]
    pub(crate) footer: Vec<String>,
    #[serde(flatten)]
    pub(crate) details: Option<Box<dyn Details>>,
}

/// Positional games name their players, and the other kinds number them. [`Answer`] has an example.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(untagged)]
pub enum Player {
    Side(Side),
    Number(u8),
    /// Under a convention with names of its own.
    Role(Role),
}

/// A move, as the user would type it. [`Answer`] has an example.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(untagged)]
pub enum Move {
    /// A cell, a direction, or the position that the move leads to.
    Named(String),
    /// A row or a column, where both players move at once.
    Numbered(usize),
}

/// The part of an [`Answer`] that belongs to one kind of game or question. Its fields join the answer's in JSON.
/// [`Answer`] has an example.
pub trait Details: Fields + Any + fmt::Debug + Send + Sync {
    /// What stands between the sentence and the game. Boards and long tables come only `in_full`.
    fn lines(&self, answer: &Answer, in_full: bool) -> Vec<String>;

    /// Whether its lines belong on the one row that a game has in a sweep.
    fn fits_a_row(&self) -> bool {
        false
    }

    /// The yes or no of a question other than who wins.
    fn is_yes(&self) -> Option<bool> {
        None
    }
}

/// [`Serialize`], in a form that a trait object can have.
pub trait Fields {
    fn fields(&self) -> serde_json::Value;
}

impl<T: Serialize> Fields for T {
    fn fields(&self) -> serde_json::Value {
        serde_json::json!(self)
    }
}

impl Serialize for dyn Details {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.fields().serialize(serializer)
    }
}

impl Answer {
    /// The details, if they have this type.
    pub fn details<T: Details>(&self) -> Option<&T> {
        (self.details.as_deref()? as &dyn Any).downcast_ref()
    }

    pub(crate) fn details_mut<T: Details>(&mut self) -> Option<&mut T> {
        (self.details.as_deref_mut()? as &mut dyn Any).downcast_mut()
    }

    /// The yes or no of the question that was put: who wins, or whether there is a colouring or a pairing.
    pub fn is_yes(&self) -> Option<bool> {
        self.details.as_ref().and_then(|details| details.is_yes()).or(self.wins)
    }

    /// The answer on one line.
    pub fn row(&self) -> String {
        let details = self.details.iter().filter(|details| details.fits_a_row());
        let lines = details.flat_map(|details| details.lines(self, false));
        [self.sentence.clone()].into_iter().chain(lines).collect::<Vec<_>>().join("  ")
    }

    pub(crate) fn words(&self, in_full: bool) -> String {
        let details = self.details.iter().flat_map(|details| details.lines(self, in_full));
        let lines = [self.sentence.clone()].into_iter().chain(details).chain(self.footer.clone());
        lines.collect::<Vec<_>>().join("\n")
    }

    /// The openings after which the player wins, and then the others, each with the verb that says so.
    pub(crate) fn openings_by_result(&self) -> impl Iterator<Item = (&'static str, Vec<&str>)> {
        let with =
            |wins| self.openings.iter().flatten().filter(move |it| it.1 == wins).map(|it| it.0.as_str());
        let groups: [(_, Vec<_>); 3] =
            [("wins", Some(true)), ("cannot force a win", Some(false)), ("may or may not win", None)]
                .map(|(verb, wins)| (verb, with(wins).collect()));
        groups.into_iter().filter(|(_, names)| !names.is_empty())
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Move::Named(name) => name.fmt(f),
            Move::Numbered(number) => number.fmt(f),
        }
    }
}

fn as_map<S: Serializer>(
    pairs: &Option<Vec<(String, Option<bool>)>>,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    serializer.collect_map(pairs.iter().flatten().map(|(name, wins)| (name, wins)))
}
