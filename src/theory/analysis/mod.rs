//! Every criterion on one game: its numbers, whether it applies, and what it proves.

mod exact;
mod rows;
mod shape;

use serde::Serialize;

pub use shape::Shape;

use super::Rule;
use crate::checker::positional::{Answer, Question};
use crate::game::{Cell, Game};
use crate::limits::Limits;
use crate::solve::{EngineKind, SolveError, first_line, replay};

#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Analysis {
    pub shape: Shape,
    pub rows: Vec<Row>,
    /// From the first row that decides the question.
    pub conclusion: Option<Conclusion>,
}

/// An answer whose certificate the checker has replayed.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Conclusion {
    pub rule: Rule,
    pub wins: bool,
    pub first_move: Option<Cell>,
    /// The checker's sentence.
    pub sentence: String,
    /// Uncompressed.
    pub certificate: Vec<u8>,
}

#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Row {
    pub name: &'static str,
    pub status: Status,
    /// By name. A value is exact unless it begins with `~`.
    pub numbers: Vec<(&'static str, String)>,
    /// What it proves, or why it proves nothing.
    pub says: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Status {
    /// It answers the question.
    Decides,
    /// It is true here, and does not answer the question.
    Holds,
    /// It speaks of this game, and its condition is false.
    Fails,
    /// Its bounded try ran out.
    Unknown,
    /// It does not speak of this game or this question.
    Inapplicable,
}

/// Takes about linear time, plus a bounded try for each row that needs a SAT solver.
///
/// ```
/// let game = gamecert::families::build("mnk:6,6,6")?.positional()?;
/// let analysis = gamecert::theory::analyse(&game, Default::default(), &Default::default())?;
/// assert_eq!(analysis.rows[0].numbers[0], ("sum", "7/32".to_string()));
/// assert!(analysis.conclusion.is_some_and(|conclusion| !conclusion.wins));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn analyse(game: &Game, question: Question, limits: &Limits) -> Result<Analysis, SolveError> {
    game.validate()?;
    let shape = Shape::of(game);
    let (rows, proved) = rows::all(game, question, &shape, limits)?;
    let Some((rule, proof)) = proved else { return Ok(Analysis { shape, rows, conclusion: None }) };
    let wins = proof.winner == question.player;
    let mut certificate = first_line(game, question, &Answer { wins, ..Answer::default() });
    certificate.extend(proof.text);
    let rejected =
        |rejection| SolveError::Rejected { engine: EngineKind::Auto, rejection: Box::new(rejection) };
    let checked = replay(&certificate[..], limits)?.map_err(rejected)?;
    let verdict = crate::solve::verdict_of(checked);
    let conclusion =
        Conclusion { rule, wins, first_move: verdict.first_move, sentence: verdict.sentence(), certificate };
    Ok(Analysis { shape, rows, conclusion: Some(conclusion) })
}
