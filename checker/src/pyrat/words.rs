//! How games and claims read.

use std::fmt;

use super::{Counts, Game, Move, Opponent, Place, Position, Statement, Verdict};
use crate::counted;
use crate::positional::Outcome;

impl Statement {
    /// The answer about the start, as one sentence.
    pub fn sentence(&self) -> String {
        let Statement { question, answer, .. } = self;
        let (player, rival) = (question.player, !question.player);
        let bound =
            question.within.map_or(String::new(), |turns| format!(" within {}", counted(turns, "turn")));
        let against = match question.opponent {
            Opponent::Any => String::new(),
            Opponent::Greedy => format!(" against a greedy {rival}"),
        };
        let result = match (answer.wins, answer.moves) {
            (true, _) if answer.first_move.is_none() => "has already won".into(),
            (true, Some(turns)) => {
                format!("surely wins{against} in {}, and no sooner", counted(turns, "turn"))
            }
            (true, None) => format!("surely wins{against}{bound}"),
            (false, _) => format!("cannot force a win{against}{bound}"),
        };
        let rest = match (answer.first_move, answer.outcome) {
            (Some(Move::Stay), _) => ", waiting at first".into(),
            (Some(way), _) => format!(", going {way} first"),
            (None, Some(Outcome::Draw)) => format!(", nor can the {rival}"),
            (None, Some(Outcome::Loss)) => format!(", and the {rival} can"),
            (None, _) => String::new(),
        };
        format!("The {player} {result}{rest}.")
    }

    /// The openings and the regions, if the answer has them, a sentence each.
    pub fn details(&self) -> Vec<String> {
        let openings = self.answer.openings.as_ref().map(|ways| {
            let names: Vec<String> = ways.iter().map(Move::to_string).collect();
            format!(
                "Winning first moves: {}.",
                if names.is_empty() { "none".into() } else { names.join(", ") }
            )
        });
        let regions = self.answer.regions.map(|Counts { rat, python, neither }| {
            format!("Positions surely won: {rat} by the rat, {python} by the python, {neither} by neither.")
        });
        openings.into_iter().chain(regions).collect()
    }
}

impl Game {
    /// The game in a line.
    pub fn describe(&self) -> String {
        let Game { maze, start: Position { places: [rat, python], cheese, half_points } } = self;
        let muddy = maze.passages.iter().filter(|passage| passage.2 > 1).count();
        format!(
            "PyRat on {} by {}, {}, {}, the rat on {rat} and the python on {python}, scores {}",
            maze.width,
            maze.height,
            counted(muddy, "muddy passage"),
            counted(cheese.len(), "cheese"),
            scores(*half_points)
        )
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.statement.sentence())?;
        self.statement.details().iter().try_for_each(|detail| write!(f, " {detail}"))?;
        write!(f, " Game: {}.", self.statement.game.describe())
    }
}

/// `4`, or `4>5(2)` for a player who reaches 5 in two more turns.
impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.cell)?;
        self.mud.map_or(Ok(()), |mud| write!(f, ">{}({})", mud.target, mud.count))
    }
}

/// The rat, the python, the cheese and the scores, as in `0/8/2,4/1.5:0.5`.
impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let cheese: Vec<String> = self.cheese.iter().map(u32::to_string).collect();
        write!(f, "{}/{}/{}/{}", self.places[0], self.places[1], cheese.join(","), scores(self.half_points))
    }
}

fn scores(half_points: [u32; 2]) -> String {
    half_points.map(|halves| format!("{}{}", halves / 2, if halves % 2 == 1 { ".5" } else { "" })).join(":")
}

pub(super) fn rank(turns: &Option<u32>) -> String {
    turns.map_or("no sure win".into(), |turns| format!("a win in {turns}"))
}
