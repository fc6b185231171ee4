//! Certificates about PyRat, where a position is surely won when one move wins against every simultaneous answer.
//!
//! docs/pyrat.md specifies them.

mod answer;
mod game;
mod rules;
mod shortcuts;
mod table;
mod words;

use std::sync::Arc;

use serde::{Deserialize, Serialize};

pub use game::{Game, InvalidGame, LARGEST_AREA, MOST_CHEESE, Maze, Move, Mud, Place, Player, Position};
pub use table::{Layer, MOST_TABLED_CHEESE, NEVER, Role, Table};

use crate::Fault;
use crate::lines::Lines;
use crate::positional::Outcome;

pub const KIND: &str = "pyrat";

/// What the first line states.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Statement {
    pub game: Game,
    pub question: Question,
    pub answer: Answer,
}

/// Does `player` surely win against `opponent`, in at most `within` turns?
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Question {
    pub player: Player,
    pub opponent: Opponent,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub within: Option<u32>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Opponent {
    #[default]
    Any,
    /// Heads for the nearest cheese.
    Greedy,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Answer {
    pub wins: bool,
    /// Given exactly when the player wins and the game is not over.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub first_move: Option<Move>,
    /// The fewest turns in which the win is sure.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub moves: Option<u32>,
    /// A draw means only that neither player surely wins.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub outcome: Option<Outcome>,
    /// Exactly the first moves that surely win, in the order of [`Move::ALL`]. None runs into a wall.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub openings: Option<Vec<Move>>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub regions: Option<Counts>,
}

/// The unfinished positions, by who surely wins them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Counts {
    pub rat: u64,
    pub python: u64,
    pub neither: u64,
}

/// A line after the first.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase", deny_unknown_fields)]
#[non_exhaustive]
pub enum Step {
    Ranks { layer: Layer, base64: String },
    Mirror { images: Vec<u32> },
    Line { moves: Vec<Move> },
}

#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Proof {
    Table(Arc<Table>),
    /// The image of each cell of the maze, in order.
    Mirror(Vec<u32>),
    /// The player's move in each turn against a greedy opponent.
    Line(Vec<Move>),
}

/// What a PyRat certificate establishes.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Verdict {
    pub statement: Statement,
    pub proof: Proof,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PyratFault {
    #[error("the game is not valid: {0}")]
    Game(#[from] InvalidGame),
    #[error("layers serve games of at most {MOST_TABLED_CHEESE} cheeses")]
    TooMuchCheese,
    #[error("the layer has a cheese that the start has not, or the game is over in it")]
    NoSuchLayer,
    #[error("the layer was given before")]
    LayerTwice,
    #[error("the layer with cheese {} and lead {} is needed, and was not given", .0.cheese, .0.lead)]
    MissingLayer(Layer),
    #[error("the ranks are not base64")]
    NotBase64,
    #[error("the ranks have {length} bytes, for a layer of {size} positions")]
    WrongLength { length: u64, size: u64 },
    #[error(
        "with the attacker on {} and the defender on {}, the rank says {}, but the moves give {}",
        .places[0], .places[1], words::rank(.stated), words::rank(.due)
    )]
    WrongRank { places: [Place; 2], stated: Option<u32>, due: Option<u32> },
    #[error("the rule does not serve this opponent")]
    WrongOpponent,
    #[error("the map does not mirror the {0}")]
    NotMirrored(&'static str),
    #[error("the player is ahead, so a mirror does not stop the win")]
    Ahead,
    #[error("the line does not end in the turn in which the player wins")]
    LineDoesNotWin,
    #[error("a mirror or a line is a whole proof, and cannot follow ranks")]
    MixedProof,
    #[error("the proof does not bear out the answer's field `{0}`")]
    NotShown(&'static str),
}

impl Question {
    /// Whether a sure win in `turns`, or the lack of one, makes the answer yes.
    pub fn allows(self, turns: Option<u32>) -> bool {
        turns.is_some_and(|turns| self.within.is_none_or(|bound| turns <= bound))
    }
}

impl Verdict {
    pub fn hash(&self) -> String {
        self.statement.game.hash()
    }
}

pub(crate) fn replay(statement: Statement, lines: &mut Lines) -> Result<Verdict, Fault> {
    statement.game.validate().map_err(PyratFault::from)?;
    let proof = replay_steps(&statement, lines)?;
    Ok(Verdict { statement, proof })
}

fn replay_steps(statement: &Statement, lines: &mut Lines) -> Result<Proof, Fault> {
    let mut checked = table::Checked::new(&statement.game);
    while let Some(step) = lines.next()? {
        match step {
            Step::Ranks { layer, base64 } => {
                lines.rule = Some("ranks");
                checked.add(layer, &base64)?;
            }
            _ if lines.steps() > 1 => return Err(PyratFault::MixedProof.into()),
            Step::Mirror { images } => {
                lines.rule = Some("mirror");
                shortcuts::require_mirror(statement, &images)?;
                return Ok(Proof::Mirror(images));
            }
            Step::Line { moves } => {
                lines.rule = Some("line");
                shortcuts::require_line(statement, &moves)?;
                return Ok(Proof::Line(moves));
            }
        }
    }
    answer::require_answer(statement, &checked)?;
    Ok(Proof::Table(Arc::new(checked.table)))
}
