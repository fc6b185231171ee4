//! Certificates for avoidance games and for games of offers: the winner's strategy, as a tree in depth-first order.
//!
//! docs/conventions.md specifies the format, and gives the reason why each rule is sound.

mod game;
mod moves;
mod position;
mod statement;
mod task;

use std::collections::{HashMap, HashSet};

use serde::{Deserialize, Serialize};

pub use game::{Convention, Game};
pub use moves::Moves;
pub use position::Position;
pub use statement::{Answer, Claim, Statement, Verdict};
pub use task::Task;

use crate::Fault;
use crate::game::{Cell, Side};
use crate::lines::Lines;

pub const KIND: &str = "convention";

/// Why the claim's winner wins the position in hand. A position that [has a winner](Position::winner) takes no step.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Step {
    /// The winner takes this cell, or offers these cells.
    Move(Vec<Cell>),
    /// The loser moves, and each of [`Position::replies`] is proved in turn.
    Replies,
    /// In Client-Waiter these two cells are a set, so only this offer is proved.
    Forced([Cell; 2]),
    /// With its live cells in this order, the position is one that had a step before.
    Like(Vec<Cell>),
    /// The attacker forgoes the sets that do not lie within these cells. What is left is proved next.
    Only(Vec<Cell>),
    Potential,
    Pairing(Vec<[Cell; 2]>),
    Singles,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ConventionFault {
    #[error("{1} has no meaning under {0}")]
    ForeignRule(Convention, &'static str),
    #[error("{0} wins only by lasting to the end, so the moves cannot be bounded or counted")]
    NoBound(&'static str),
    #[error("the rule does not serve this side, this turn or this convention")]
    OutOfPlace,
    #[error("play leads to a position that the other side has won")]
    Lost,
    #[error("the move is not legal")]
    IllegalMove,
    #[error("the two cells are not a set")]
    NotASet,
    #[error("the list is not an order of the live cells")]
    NotAnOrder,
    #[error("no earlier position of this winner's is like this one")]
    NothingAlike,
    #[error("every set lies within these cells")]
    NothingForgone,
    #[error("the potential is too high, or the turns do not fit it")]
    PotentialTooHigh,
    #[error("the pairs are not disjoint pairs of free cells with one in each set")]
    NotAPairing,
    #[error("the sets of one cell do not decide the game")]
    TooFewSingles,
}

pub(crate) fn replay(statement: Statement, lines: &mut Lines) -> Result<Verdict, Fault> {
    walk(statement, &mut |_, _, _| {
        let step: Step = lines.next()?.ok_or(Fault::Unfinished)?;
        lines.rule = Some(step.rule());
        Ok(step)
    })
}

/// Gives the step for a position of a claim.
pub type Steps<'a, E> = dyn FnMut(&Claim, &Task, &Position) -> Result<Step, E> + 'a;

/// Proves the statement, with steps from `next`.
pub fn walk<E: From<Fault>>(statement: Statement, next: &mut Steps<E>) -> Result<Verdict, E> {
    statement.game.validate()?;
    let (game, claims, mut first_move) = (&statement.game, statement.claims()?, None);
    let mut seen = HashMap::new();
    for (index, claims) in claims.chunk_by(|a, b| a.question == b.question).enumerate() {
        let task = Task::new(game, claims[0].question);
        let start = Position::start(game, &task);
        let seen = seen.entry((claims[0].question.player, claims[0].question.within)).or_default();
        for claim in claims {
            let names_move = index == 0 && claim.opening.is_none() && statement.answer.wins;
            let root =
                claim.opening.as_ref().map_or_else(|| start.clone(), |cells| start.after(&task, cells));
            let (mut pending, mut path) = (Some(root), vec![]);
            while let Some(position) = pending.take().or_else(|| next_child(&task, &mut path)) {
                match position.winner(&task) {
                    Some(winner) if winner == claim.winner => continue,
                    Some(_) => return Err(Fault::from(ConventionFault::Lost).into()),
                    None => {}
                }
                let step = next(claim, &task, &position)?;
                let moves = step.apply(&task, &position, claim.winner, seen).map_err(Fault::from)?;
                match step {
                    Step::Only(cells) => {
                        pending = Some(position.only(&task, &cells));
                        continue;
                    }
                    Step::Move(cells) if names_move && path.is_empty() => first_move = Some(cells),
                    _ => {}
                }
                path.push((position, moves));
            }
        }
    }
    Ok(Verdict { statement, first_move })
}

/// The next position to prove. `path` has the positions above it, each with the moves that are left.
fn next_child(task: &Task, path: &mut Vec<(Position, Moves)>) -> Option<Position> {
    loop {
        let (position, moves) = path.last_mut()?;
        if let Some(cells) = moves.next() {
            return Some(position.after(task, &cells));
        }
        path.pop();
    }
}

impl Step {
    fn rule(&self) -> &'static str {
        match self {
            Step::Move(_) => "move",
            Step::Replies => "replies",
            Step::Forced(_) => "forced",
            Step::Like(_) => "like",
            Step::Only(_) => "only",
            Step::Potential => "potential",
            Step::Pairing(_) => "pairing",
            Step::Singles => "singles",
        }
    }

    /// The moves after which the win has still to be proved.
    fn apply(
        &self,
        task: &Task,
        position: &Position,
        winner: Side,
        seen: &mut HashSet<(Side, Box<[u32]>)>,
    ) -> Result<Moves, ConventionFault> {
        use ConventionFault::*;
        let require = |holds: bool, fault| if holds { Ok(Moves::default()) } else { Err(fault) };
        let (sets, free) = (position.sets(task.filler), position.free_count());
        let (moves, attacks) = (position.mover(task) == Some(winner), winner == task.attacker);
        if !position.offer().is_empty() {
            require(matches!(self, Step::Move(_) | Step::Replies), OutOfPlace)?;
        } else if !matches!(self, Step::Like(_) | Step::Only(_)) {
            // Sound before its proof ends: every position within that proof has fewer free cells.
            seen.insert((winner, position.form(&position.live_cells())));
        }
        match self {
            Step::Move(cells) if moves => {
                require(position.is_legal(task, cells), IllegalMove).map(|_| Moves::only(cells))
            }
            Step::Replies if !moves => Ok(position.replies(task)),
            // Sound: if Waiter ever offers one of the two without the other, Client keeps it, and later gets the
            // other. So a winning Waiter offers the two together in every play, and may as well do so now.
            Step::Forced(pair) if attacks && task.is_whole_client_waiter() => {
                require(sets.iter().any(|set| set == pair), NotASet).map(|_| Moves::only(pair))
            }
            // Sound: the sets and the number of free cells are all that the rest of the game depends on.
            Step::Like(order) => {
                let mut cells = order.clone();
                cells.sort_unstable();
                require(cells == position.live_cells(), NotAnOrder)?;
                require(seen.contains(&(winner, position.form(order))), NothingAlike)
            }
            // Sound: a filler who is made to own one of fewer sets owns one of all, and no later.
            Step::Only(cells) if attacks => {
                require(sets.iter().flatten().any(|cell| !cells.contains(cell)), NothingForgone)
            }
            Step::Potential if !attacks => {
                require(task.is_potential_low(sets.iter().map(Vec::len), free), PotentialTooHigh)
            }
            Step::Pairing(pairs) if !attacks && task.heeds_pairs(free) => {
                let cells =
                    HashSet::<_>::from_iter(pairs.iter().flatten().filter(|&&cell| position.is_free(cell)));
                let has_pair =
                    |set: &Vec<Cell>| pairs.iter().any(|pair| pair.iter().all(|it| set.contains(it)));
                require(cells.len() == 2 * pairs.len() && sets.iter().all(has_pair), NotAPairing)
            }
            Step::Singles if attacks && position.sets(!task.filler).is_empty() => {
                let singles = sets.iter().filter(|set| set.len() == 1).count();
                require(task.is_won_by_singles(singles), TooFewSingles)
            }
            _ => Err(OutOfPlace),
        }
    }
}
