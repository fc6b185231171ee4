//! What was asked and answered, the claims that make up the answer, and how it reads in words.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::{Convention, ConventionFault, Game};
use crate::game::{Cell, Side};
use crate::positional::{Outcome, Question};
use crate::words::nor_can;
use crate::{Fault, counted, shown};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Statement {
    pub game: Game,
    pub question: Question,
    pub answer: Answer,
}

/// Each optional part adds claims that the certificate must prove.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Answer {
    pub wins: bool,
    /// The fewest moves that force the win are at least the first of these, and at most the second.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub moves: Option<[u32; 2]>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub outcome: Option<Outcome>,
    /// For each of [`Game::first_moves`], whether the player wins after it, if that is known.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub openings: Option<Vec<Option<bool>>>,
}

/// That `winner` gets its way in the task of `question`, from the start or after a first move.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Claim {
    pub question: Question,
    pub opening: Option<Vec<Cell>>,
    pub winner: Side,
}

/// What a certificate of this kind establishes.
#[derive(Clone, Debug)]
pub struct Verdict {
    pub statement: Statement,
    /// A winning first move, if the player starts and the proof names one.
    pub first_move: Option<Vec<Cell>>,
}

impl Statement {
    /// The claims of the answer, in the order in which a certificate proves them.
    pub fn claims(&self) -> Result<Vec<Claim>, Fault> {
        let Statement { game, question, answer } = self;
        let (Question { player, within }, convention) = (*question, game.convention);
        if convention.filler_for(player).is_none() && (within.is_some() || answer.moves.is_some()) {
            return Err(ConventionFault::NoBound(convention.role(player)).into());
        }
        let claim = |question: Question, opening, wins: bool| Claim {
            question,
            opening,
            winner: if wins { question.player } else { !question.player },
        };
        let bounded = |bound| Question { player, within: Some(bound) };
        let mut claims = vec![];
        match answer.moves {
            None => claims.push(claim(*question, None, answer.wins)),
            Some([least, most])
                if answer.wins && least <= most && within.is_none_or(|bound| most <= bound) =>
            {
                claims.push(claim(bounded(most), None, true));
                claims.extend(least.checked_sub(1).map(|fewer| claim(bounded(fewer), None, false)));
            }
            Some(_) => return Err(Fault::AnswerContradictsItself("moves")),
        }
        match (answer.outcome, answer.wins) {
            (None, _) | (Some(Outcome::Win), true) => {}
            (Some(outcome @ (Outcome::Draw | Outcome::Loss)), false)
                if convention == Convention::AvoiderAvoider =>
            {
                claims.push(claim(Question { player: !player, within }, None, outcome == Outcome::Loss));
            }
            // Sound: under the other conventions, a play that is not cut short has a winner.
            (Some(Outcome::Loss), false) if within.is_none() => {}
            _ => return Err(Fault::AnswerContradictsItself("outcome")),
        }
        if let Some(results) = &answer.openings {
            if game.first_moves().take(results.len() + 1).count() != results.len() {
                return Err(Fault::AnswerContradictsItself("openings"));
            }
            let openings = game.first_moves().zip(results);
            claims.extend(openings.filter_map(|(cells, &wins)| Some(claim(*question, Some(cells), wins?))));
        }
        Ok(claims)
    }
}

impl Verdict {
    /// The answer alone, as one sentence.
    pub fn sentence(&self) -> String {
        let Statement { game, question, answer } = &self.statement;
        let [player, rival] = [question.player, !question.player].map(|side| game.convention.role(side));
        let bound =
            question.within.map_or(String::new(), |bound| format!(" within {}", counted(bound, "move")));
        let result = match answer.moves {
            Some([_, 0]) => "wins without another move".into(),
            Some([least, most]) if least == most => {
                format!("wins in {}, and no sooner", counted(most, "move"))
            }
            Some([least, most]) => format!("wins in at least {least} and at most {}", counted(most, "move")),
            None if answer.wins => format!("wins{bound}"),
            None => format!("cannot force a win{bound}"),
        };
        let start = if game.convention.has_offers() { "with the offer" } else { "at" };
        let rest = match (&self.first_move, answer.outcome) {
            (Some(cells), _) => format!(", starting {start} {}", shown(&game.name(cells))),
            (_, Some(Outcome::Draw)) => nor_can(rival, question.within),
            (_, Some(Outcome::Loss)) => format!(", and {rival} can"),
            _ => String::new(),
        };
        format!("{player} {result}{rest}.")
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Statement { game, question, answer } = &self.statement;
        f.write_str(&self.sentence())?;
        if let Some(results) = &answer.openings {
            let [won, lost] =
                [true, false].map(|wins| results.iter().filter(|&&it| it == Some(wins)).count());
            let (player, all) = (game.convention.role(question.player), counted(results.len(), "opening"));
            write!(f, " Of {all}, {player} wins after {won} and cannot force a win after {lost}.")?;
        }
        write!(f, " Game: {}.", game.describe())
    }
}
