//! A proved answer, and how it reads in words.

use std::fmt;

use super::{Outcome, Statement};
use crate::counted;
use crate::game::{Cell, Game, Goal, Side};
use crate::words::{nor_can, shown};

/// What a positional certificate establishes.
#[derive(Clone, Debug)]
pub struct Verdict {
    pub statement: Statement,
    /// A winning first move, when the player asked about wins and starts.
    pub first_move: Option<Cell>,
    /// Some claim rests on strategy stealing, which shows that a win exists and no more.
    pub names_no_move: bool,
}

impl Verdict {
    /// The answer alone, as one sentence.
    pub fn sentence(&self) -> String {
        self.sentence_with(["Maker", "Breaker"])
    }

    /// The same, with these names for Maker and Breaker.
    pub fn sentence_with(&self, names: [&str; 2]) -> String {
        let Statement { game, question, answer } = &self.statement;
        let [player, rival] = [question.player, !question.player].map(|side| names[side as usize]);
        let bound =
            question.within.map_or(String::new(), |bound| format!(" within {}", counted(bound, "move")));
        let mut sentence = match (answer.wins, answer.moves) {
            (true, Some(0)) => format!("{player} has already won"),
            (true, Some(moves)) => {
                format!("{player} wins in {}, and no sooner", counted(moves, "move"))
            }
            (true, None) => match answer.moves_between {
                Some([least, most]) => {
                    format!("{player} wins in at least {least} and at most {}", counted(most, "move"))
                }
                None => format!("{player} wins{bound}"),
            },
            (false, _) => format!("{player} cannot force a win{bound}"),
        };
        if let Some(cell) = self.first_move {
            sentence += &format!(", starting at {}", shown(game.name(cell)));
        }
        match answer.outcome {
            Some(Outcome::Draw) => sentence += &nor_can(rival, question.within),
            Some(Outcome::Loss) => sentence += &format!(", and {rival} can"),
            Some(Outcome::Win) | None => {}
        }
        if self.names_no_move {
            sentence += ". The proof, that the sets have no 2-colouring, names no move";
        }
        sentence + "."
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Statement { game, question, answer } = &self.statement;
        write!(f, "{}", self.sentence())?;
        if let Some(openings) = &answer.openings {
            let legal = counted(game.legal_first_moves().len(), "opening");
            match (question.player, openings.len(), answer.undecided.len()) {
                (player, won, 0) => write!(f, " {player} wins after exactly {won} of {legal}.")?,
                (player, won, open) => {
                    write!(f, " {player} wins after {won} of {legal}, with {open} undecided.")?
                }
            }
        }
        write!(f, " Game: {}.", describe(game))
    }
}

/// The rules of a game in a line, with the counts that identify it.
pub fn describe(game: &Game) -> String {
    let mut facts = vec![counted(game.cells.len(), "cell")];
    facts.push(match (&game.goal, &game.breaker_sets) {
        (Goal::Fill { sets }, None) => format!("{}, Maker-Breaker", counted(sets.len(), "set")),
        (Goal::Fill { sets }, Some(rival)) if sets == rival => {
            format!("{}, strong", counted(sets.len(), "set"))
        }
        (Goal::Share { sets, share }, _) => {
            format!(
                "Maker needs {}/{} of one of {}",
                share.numerator,
                share.denominator,
                counted(sets.len(), "set")
            )
        }
        (Goal::Lead { sets, lead }, _) => {
            format!("Maker needs a lead of {lead} in one of {}", counted(sets.len(), "set"))
        }
        (Goal::Connect { hubs, terminals }, _) => {
            format!(
                "Maker joins {} through {}",
                counted(terminals.len(), "terminal"),
                counted(hubs.len(), "hub")
            )
        }
        (goal, Some(rival)) => {
            format!("{} for Maker and {} for Breaker", counted(goal.sets().len(), "set"), rival.len())
        }
    });
    let schedule = &game.schedule;
    let initials = |turns: &[Side]| -> String {
        turns.iter().map(|&s| if s == Side::Maker { 'M' } else { 'B' }).collect()
    };
    facts.push(match (schedule.opening.as_slice(), schedule.cycle.as_slice()) {
        ([], [first, second]) if first != second => format!("{first} first"),
        (opening, cycle) => format!("turns {}({})...", initials(opening), initials(cycle)),
    });
    let stones = schedule.turns(game.free_count()).count();
    if stones < game.free_count() {
        facts.push(format!("ends after {}", counted(stones, "stone")));
    }
    if game.free_count() < game.cells.len() {
        facts.push(format!(
            "Maker owns {} and Breaker {}",
            game.placed.maker.len(),
            game.placed.breaker.len()
        ));
    }
    if let Some(cells) = &game.first_moves {
        facts.push(counted(cells.len(), "allowed first move"));
    }
    facts.join(", ")
}
