//! What was asked, what was answered, and the yes-or-no claims that make up that answer.

use serde::{Deserialize, Serialize};

use crate::Fault;
use crate::game::{Cell, Game, Side};

/// Can `player` force a win, in at most `within` of that player's own stones?
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Question {
    pub player: Side,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub within: Option<u32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Outcome {
    Win,
    Draw,
    Loss,
}

/// The answer to a [`Question`]. Each optional part adds claims that the certificate must prove.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Answer {
    pub wins: bool,
    /// The fewest own stones with which the player can force the win.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub moves: Option<u32>,
    /// In place of `moves`: it is at least the first of these, and at most the second.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub moves_between: Option<[u32; 2]>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub outcome: Option<Outcome>,
    /// Exactly the first moves, by whoever starts, after which the player wins. Ascending.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub openings: Option<Vec<Cell>>,
    /// The first moves about which `openings` says nothing. Ascending.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub undecided: Vec<Cell>,
}

/// One race: does `attacker` reach the goal first, in at most `budget` own stones?
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Task {
    pub attacker: Side,
    /// `None` when the board fills up before any bound matters.
    pub budget: Option<u32>,
    /// The attacker's turns before play stops for any reason. Equal to `budget` when there is one.
    pub turns: u32,
    pub first_moves: Option<Vec<Cell>>,
}

/// A task, and the side that gets its way in it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Claim {
    pub task: Task,
    pub winner: Side,
}

impl Question {
    /// The most stones that the player gets to place.
    pub fn turns(self, game: &Game) -> u32 {
        let turns = game.schedule.turns(game.free_count()).filter(|&side| side == self.player).count();
        (turns as u32).min(self.within.unwrap_or(u32::MAX))
    }

    /// The task whose winner is `player` exactly when the answer is yes. `opening` forces the first stone.
    pub fn task(self, game: &Game, opening: Option<Cell>) -> Task {
        let free = game.free_count();
        let schedule = &game.schedule;
        let until_full = schedule
            .opening
            .iter()
            .chain(schedule.cycle.iter().cycle())
            .take(free)
            .filter(|&&side| side == self.player)
            .count();
        let turns = self.turns(game);
        let budget = (turns < until_full as u32).then_some(turns);
        let first_moves = opening.map(|cell| vec![cell]).or_else(|| game.first_moves.clone());
        let plays_out = budget.is_none() && schedule.turns(free).count() == free;
        if self.player == Side::Breaker && game.breaker_sets.is_none() && plays_out {
            // Sound: on a full board, Breaker has touched every set exactly when Maker has filled none.
            return Question::default().task(game, opening);
        }
        Task { attacker: self.player, budget, turns, first_moves }
    }

    /// The claims that `answer` makes, in the order in which a certificate proves them.
    pub fn claims(self, game: &Game, answer: &Answer) -> Result<Vec<Claim>, Fault> {
        let claim = |question: Question, wins: bool| Claim {
            task: question.task(game, None),
            winner: if wins { question.player } else { !question.player },
        };
        let mut claims = vec![];
        let bounds = match (answer.moves, answer.moves_between) {
            (None, Some([least, most])) if least < most => Some([least, most]),
            (moves, None) => moves.map(|moves| [moves, moves]),
            _ => return Err(Fault::AnswerContradictsItself("moves")),
        };
        match bounds {
            None => claims.push(claim(self, answer.wins)),
            Some([least, most]) if answer.wins && self.within.is_none_or(|bound| most <= bound) => {
                claims.push(claim(Question { within: Some(most), ..self }, true));
                let sooner = least.checked_sub(1).map(|fewer| Question { within: Some(fewer), ..self });
                claims.extend(sooner.map(|question| claim(question, false)));
            }
            Some(_) => return Err(Fault::AnswerContradictsItself("moves")),
        }
        if let Some(outcome) = answer.outcome {
            if answer.wins != (outcome == Outcome::Win) {
                return Err(Fault::AnswerContradictsItself("outcome"));
            }
            let rival = claim(Question { player: !self.player, ..self }, outcome == Outcome::Loss);
            if !answer.wins && rival != claims[0] {
                claims.push(rival);
            }
        }
        if let Some(winning) = &answer.openings {
            let legal = game.legal_first_moves();
            let are_moves = |cells: &[Cell]| {
                cells.is_sorted_by(|a, b| a < b) && cells.iter().all(|cell| legal.binary_search(cell).is_ok())
            };
            let is_decided = |cell: &Cell| answer.undecided.binary_search(cell).is_err();
            if !are_moves(winning) || !are_moves(&answer.undecided) || !winning.iter().all(is_decided) {
                return Err(Fault::AnswerContradictsItself("openings"));
            }
            // The tasks differ only in the first move. Counting turns again for each would be quadratic.
            let task = Task { first_moves: None, ..self.task(game, None) };
            claims.extend(legal.into_iter().filter(is_decided).map(|cell| Claim {
                task: Task { first_moves: Some(vec![cell]), ..task },
                winner: if winning.binary_search(&cell).is_ok() { self.player } else { !self.player },
            }));
        } else if !answer.undecided.is_empty() {
            return Err(Fault::AnswerContradictsItself("openings"));
        }
        Ok(claims)
    }
}
