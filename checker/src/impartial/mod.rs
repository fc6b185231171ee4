//! Certificates about impartial games: tables of Grundy values, their periods, and what follows for a sum
//! in normal or in misère play.
//!
//! docs/impartial.md specifies them.

mod answer;
mod game;
mod graph;
mod heaps;
mod judge;
mod misere;
mod period;
mod rules;
mod table;
mod tally;
mod witnesses;
mod wythoff;

use std::fmt;

use serde::{Deserialize, Serialize};

pub use answer::{Answer, Decision, LONGEST_LISTING, Listing, MOST_MOVES_TRIED};
use game::MOST_PARTS;
pub use game::{Game, Move, Part};
pub use graph::Graph;
pub use heaps::Sieve;
pub use judge::Judge;
pub use misere::{Class, Forms, LARGEST_NIM_TERM, Lemmas, MOST_DECLARED_MOVES, Misere, Term};
pub use period::Period;
pub use rules::{LONGEST_CODE, MOST_AMOUNTS, Piece, Rules, Take};
pub use table::{LONGEST_TABLE, Table};
pub use tally::{Tally, Worth};
pub use witnesses::Witnesses;
pub use wythoff::LARGEST_TABULATED_PAIR;

use crate::Fault;
use crate::lines::Lines;

pub const KIND: &str = "impartial";
pub const LARGEST_HEAP: u64 = 10u64.pow(18);

/// What the first line states.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Statement {
    pub game: Game,
    pub answer: Answer,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase", deny_unknown_fields)]
#[non_exhaustive]
pub enum Step {
    /// Opens the table of a part. Steps `Values` follow until it has this length.
    Table {
        part: usize,
        length: usize,
        #[serde(default, skip_serializing_if = "is_default")]
        columns: usize,
        #[serde(default, skip_serializing_if = "is_default")]
        sieve: Sieve,
    },
    Values(Vec<u16>),
    /// The table that was read last repeats for ever.
    Period(Period),
    /// In misère play: these pieces, each with its part, get the next numbers as forms.
    Pieces(Vec<(usize, Piece)>),
    /// In misère play: the player to move loses each of these sums.
    Lost(Vec<Vec<Term>>),
    Close {},
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ImpartialFault {
    #[error("a sum has 1 to {MOST_PARTS} parts")]
    BadSum,
    #[error("a subtraction game has 1 to {MOST_AMOUNTS} amounts from 1 to 10^18, ascending")]
    BadAmounts,
    #[error(
        "an octal code is 0 or 4 and then up to {LONGEST_CODE} digits below 8, of which the last is not 0"
    )]
    BadCode,
    #[error("a graph has nodes with distinct ids, and for each an ascending list of node numbers")]
    BadGraph,
    #[error("the graph has a cycle, so a play need not end")]
    Cyclic,
    #[error("{0} is not a piece of its game")]
    BadPiece(Piece),
    #[error("the step is out of place: a part has at most one table, and its values and period follow it")]
    OutOfPlace,
    #[error("a table of this shape does not fit the rules")]
    BadShape,
    #[error("the table must have exactly {0} values")]
    WrongLength(usize),
    #[error("{1} is not the least value that no option of {0} has")]
    NotMex(Piece, u16),
    #[error("a period is at least 1, and can be proved only for subtraction and octal games")]
    NoPeriodRule,
    #[error("the proof of this period needs {0} values")]
    TooFewValues(u64),
    #[error("the value of heap {0} does not come again a period later")]
    NotPeriodic(usize),
    #[error("the period or the preperiod is not the least")]
    NotLeast,
    #[error("the tables lack a value that the answer needs")]
    Undecided,
    #[error("the tables give another answer")]
    WrongAnswer,
    #[error("there is no move {} -> {} in part {}", .0.from, .0.to, .0.part)]
    IllegalMove(Move),
    #[error("the move {} -> {} in part {} is not shown to win", .0.from, .0.to, .0.part)]
    NotWinning(Move),
    #[error("the move {} -> {} in part {} may win, and is not listed", .0.from, .0.to, .0.part)]
    NotListed(Move),
    #[error("a complete list of winning moves is checked only against up to {MOST_MOVES_TRIED} moves")]
    TooManyMoves,
    #[error("the step is for misère play, and this game has normal play")]
    NotMisere,
    #[error("{0} is not a piece to declare, or a move leaves of it one that is not declared yet")]
    BadDeclaration(Piece),
    #[error("the pieces that misère play reaches have more than {MOST_DECLARED_MOVES} moves")]
    TooManyDeclared,
    #[error("the sum {0:?} is not shown to be lost in misère play")]
    NotLost(Vec<Term>),
}

/// What an impartial certificate establishes.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Verdict {
    pub statement: Statement,
    /// One for each part.
    pub tables: Vec<Table>,
    pub misere: Misere,
}

impl Verdict {
    pub fn hash(&self) -> String {
        self.statement.game.hash()
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Statement { game, answer } = &self.statement;
        write!(f, "{} Game: {game}.", answer.sentence(game))
    }
}

pub(crate) fn replay(statement: Statement, lines: &mut Lines) -> Result<Verdict, Fault> {
    let Statement { game, answer } = &statement;
    game.validate()?;
    if game.parts.iter().any(|part| matches!(&part.rules, Rules::Graph(graph) if !graph.is_acyclic())) {
        return Err(ImpartialFault::Cyclic.into());
    }
    let (mut tables, mut last) = (vec![Table::default(); game.parts.len()], None);
    let mut misere = Misere::default();
    loop {
        match lines.next()?.ok_or(Fault::Unfinished)? {
            Step::Table { part, length, columns, sieve } => {
                lines.rule = Some("table");
                let table = tables.get_mut(part).filter(|table| table.values.is_empty());
                let table = table.ok_or(ImpartialFault::OutOfPlace)?;
                *table = Table::read(&game.parts[part].rules, (length, columns, sieve), lines)?;
                last = Some(part);
            }
            Step::Period(period) => {
                lines.rule = Some("period");
                let part = last.take().ok_or(ImpartialFault::OutOfPlace)?;
                period.require(&game.parts[part].rules, &tables[part].values)?;
                tables[part].period = Some(period);
            }
            Step::Values(_) => return Err(ImpartialFault::OutOfPlace.into()),
            Step::Pieces(_) | Step::Lost(_) if !game.misere => return Err(ImpartialFault::NotMisere.into()),
            Step::Pieces(pieces) => {
                lines.rule = Some("pieces");
                pieces.into_iter().try_for_each(|piece| misere.declare(game, &tables, piece))?;
            }
            Step::Lost(sums) => {
                lines.rule = Some("lost");
                sums.into_iter().try_for_each(|sum| misere.accept(sum))?;
            }
            Step::Close {} => break,
        }
    }
    lines.rule = Some("close");
    match answer {
        Answer::Position(decision) => decision.require(game, &tables, &misere)?,
        Answer::Values(listing) => listing.require(game, &tables)?,
    }
    Ok(Verdict { statement, tables, misere })
}
