//! What a certificate can claim, and how that follows from the tables.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::{Game, ImpartialFault, Judge, Misere, Move, Part, Period, Piece, Rules, Table, Worth};
use crate::Fault;

/// The most moves, outside Nim, that are tried to show that a list of winning moves is complete.
pub const MOST_MOVES_TRIED: usize = 1_000_000;
/// The largest `upto`.
pub const LONGEST_LISTING: u64 = 10_000_000;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Answer {
    Position(Decision),
    Values(Listing),
}

/// Who wins the game's position.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Decision {
    /// Whose win is asked: 0 is the player to move, and 1 the other.
    pub player: u8,
    pub wins: bool,
    /// The position's Grundy value, if the tables give it and play is normal.
    pub value: Option<u64>,
    /// Of the player to move. A won position has at least one, unless it has no move at all.
    pub winning_moves: Vec<Move>,
    /// No other move wins.
    pub complete: bool,
}

/// The table has the value of each heap, pair of heaps or node from 0 to `upto`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Listing {
    pub upto: u64,
    pub period: Option<Period>,
}

impl Answer {
    /// As one sentence. It must be an answer about `game`.
    pub fn sentence(&self, game: &Game) -> String {
        match self {
            Answer::Position(decision) => {
                let first = decision.winning_moves.first().map(|&it| game.describe(it));
                game.qualify(&match (decision.player, first) {
                    (0, None) if decision.wins => "The player to move wins, having no move.".into(),
                    (1, None) if !decision.wins => {
                        "The second player loses, since the first has no move.".into()
                    }
                    (0, Some(first)) => format!("The player to move wins, by {first}."),
                    (0, None) => "The player to move loses.".into(),
                    (_, Some(first)) => format!("The second player loses, to the move {first}."),
                    (_, None) => "The second player wins.".into(),
                })
            }
            Answer::Values(Listing { period: Some(Period { preperiod, period }), .. }) => {
                format!("The Grundy values have period {period} and preperiod {preperiod}.")
            }
            Answer::Values(Listing { upto, period: None }) => match game.parts[0].rules {
                Rules::Graph(_) => format!("The Grundy values of {} nodes are proved.", upto + 1),
                _ => format!("The Grundy values of heaps 0 to {upto} are proved."),
            },
        }
    }
}

impl Decision {
    pub fn mover_wins(&self) -> bool {
        self.wins == (self.player == 0)
    }

    pub(super) fn require(&self, game: &Game, tables: &[Table], misere: &Misere) -> Result<(), Fault> {
        let mut judge = Judge::new(game, tables, misere, game.parts.iter().map(|part| &part.pieces));
        let value = match judge.worth() {
            Worth::Value(value) => Some(value),
            Worth::Won => None,
            // Sound: the moves are checked below, and one that wins shows that the position is won.
            Worth::Unknown if game.misere && !self.winning_moves.is_empty() => None,
            Worth::Unknown => return Err(ImpartialFault::Undecided.into()),
        };
        let can_move = |part: &Part| part.pieces.iter().any(|&it| part.rules.options(it).next().is_some());
        let needs_move = self.mover_wins() && (!game.misere || game.parts.iter().any(can_move));
        let listed: BTreeSet<Move> = self.winning_moves.iter().copied().collect();
        if self.player > 1 {
            return Err(Fault::AnswerContradictsItself("player"));
        } else if self.value != value.filter(|_| !game.misere) || self.mover_wins() != (value != Some(0)) {
            return Err(ImpartialFault::WrongAnswer.into());
        } else if listed.is_empty() == needs_move || listed.len() < self.winning_moves.len() {
            return Err(Fault::AnswerContradictsItself("winning_moves"));
        }
        let in_part =
            |(number, part): (usize, &Part)| part.pieces.iter().map(|&it| (number, it)).collect::<Vec<_>>();
        let pieces: BTreeSet<(usize, Piece)> = game.parts.iter().enumerate().flat_map(in_part).collect();
        for &it in &listed {
            if !pieces.contains(&(it.part, it.from)) || !game.parts[it.part].rules.allows(it.from, it.to) {
                return Err(ImpartialFault::IllegalMove(it).into());
            } else if judge.after(it) != Worth::Value(0) {
                return Err(ImpartialFault::NotWinning(it).into());
            }
        }
        if self.complete && self.mover_wins() {
            require_no_other(game, &pieces, &listed, judge)?;
        }
        Ok(())
    }
}

fn require_no_other(
    game: &Game,
    pieces: &BTreeSet<(usize, Piece)>,
    listed: &BTreeSet<Move>,
    mut judge: Judge,
) -> Result<(), ImpartialFault> {
    let mut tried = 0;
    let require_covered = |judge: &mut Judge, it: Move| match judge.after(it) {
        Worth::Value(1..) | Worth::Won => Ok(()),
        _ => listed.contains(&it).then_some(()).ok_or(ImpartialFault::NotListed(it)),
    };
    for &(part, from) in pieces {
        let rules = &game.parts[part].rules;
        if let (Rules::Nim, Piece::One(heap)) = (rules, from)
            && let Some(mut targets) = judge.nim_targets(heap)
        {
            targets.try_for_each(|to| require_covered(&mut judge, Move { part, from, to }))?;
            continue;
        }
        for to in rules.options(from) {
            tried += 1;
            if tried > MOST_MOVES_TRIED {
                return Err(ImpartialFault::TooManyMoves);
            }
            require_covered(&mut judge, Move { part, from, to })?;
        }
    }
    Ok(())
}

impl Listing {
    pub(super) fn require(self, game: &Game, tables: &[Table]) -> Result<(), Fault> {
        let ([Part { rules, pieces }], [table], false) = (&game.parts[..], tables, game.misere) else {
            return Err(Fault::AnswerContradictsItself("values"));
        };
        let last = match rules {
            Rules::Wythoff => Piece::Two(self.upto, self.upto),
            _ => Piece::One(self.upto),
        };
        let leaves_nodes_out =
            matches!(rules, Rules::Graph(graph) if self.upto != graph.ids.len() as u64 - 1);
        if !pieces.is_empty() || leaves_nodes_out || self.upto > LONGEST_LISTING || !rules.fits(last) {
            Err(Fault::AnswerContradictsItself("values"))
        } else if table.value(rules, last).is_none() {
            Err(ImpartialFault::Undecided.into())
        } else if table.period != self.period {
            Err(ImpartialFault::WrongAnswer.into())
        } else {
            Ok(())
        }
    }
}
