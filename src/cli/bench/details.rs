//! The optional columns of a suite, which give more of the right answer than who wins.

use gamecert::checker::positional::{Outcome, Statement};
use serde_json::{Value, json};

use crate::cli::work_args::DetailArgs;

pub struct Details {
    moves: Option<u32>,
    outcome: Option<Outcome>,
    /// The names of the winning first moves, sorted.
    openings: Option<Vec<String>>,
    /// Of a heap game's Grundy values.
    period: Option<u32>,
    preperiod: Option<u32>,
}

impl Details {
    /// `field` gives the text under a heading, which is empty if there is none.
    pub fn read<'a>(field: impl Fn(&str) -> &'a str) -> Result<Details, String> {
        let given = |title| Some(field(title)).filter(|text| !["", "-", "?"].contains(text));
        let number = |title| {
            let refusal = |text| format!("the {title} must be a whole number, not {text:?}");
            given(title).map(|text| text.parse().map_err(|_| refusal(text))).transpose()
        };
        let (moves, period, preperiod) = (number("moves")?, number("period")?, number("preperiod")?);
        let outcome = given("outcome").map(|text| {
            serde_json::from_value(text.to_lowercase().into())
                .map_err(|_| format!("the outcome must be win, draw or loss, not {text:?}"))
        });
        let openings = given("openings").map(|text| sorted(text.split_whitespace()));
        Ok(Details { moves, outcome: outcome.transpose()?, openings, period, preperiod })
    }

    /// Adds the flags that make `solve` give these parts.
    pub fn ask(&self, flags: &mut DetailArgs) {
        flags.shortest |= self.moves.is_some();
        flags.outcome |= self.outcome.is_some();
        flags.openings |= self.openings.is_some();
    }

    /// Where an answer differs that is given by its JSON fields.
    pub fn mismatch_in(&self, fields: &Value) -> Option<String> {
        let openings = fields["openings"].as_object().into_iter().flatten();
        let winning = sorted(openings.filter(|(_, wins)| **wins == true).map(|(name, _)| name.as_str()));
        let pairs = [
            ("moves", json!(self.moves), &fields["moves"]),
            ("outcome", json!(self.outcome), &fields["outcome"]),
            ("openings", json!(self.openings), &json!(winning)),
            ("period", json!(self.period), &fields["parts"][0]["period"]),
            ("preperiod", json!(self.preperiod), &fields["parts"][0]["preperiod"]),
        ];
        let (title, expected, found) =
            pairs.iter().find(|(_, expected, found)| !expected.is_null() && expected != *found)?;
        Some(format!("expected the {title} {expected}, but found {found}"))
    }

    /// Where the answer differs. Once the cells `are_renamed`, only the number of openings can be compared.
    pub fn mismatch(&self, Statement { game, answer, .. }: &Statement, are_renamed: bool) -> Option<String> {
        if self.period.or(self.preperiod).is_some() {
            return Some("expected a period, which only heap games have".into());
        }
        if let Some(moves) = self.moves.filter(|&moves| answer.moves != Some(moves)) {
            let found = answer.moves.map_or("no win".into(), |moves| moves.to_string());
            return Some(format!("expected {moves} moves, but found {found}"));
        }
        if let Some((outcome, found)) = self.outcome.zip(answer.outcome).filter(|(ours, found)| ours != found)
        {
            return Some(format!("expected a {outcome:?}, but found a {found:?}").to_lowercase());
        }
        let expected = self.openings.as_ref()?;
        let found = sorted(answer.openings.iter().flatten().map(|&cell| game.name(cell)));
        let agrees = if are_renamed { found.len() == expected.len() } else { found == *expected };
        (!agrees).then(|| format!("the winning openings are {}", found.join(" ")))
    }
}

fn sorted<'a>(names: impl Iterator<Item = &'a str>) -> Vec<String> {
    let mut names: Vec<String> = names.map(Into::into).collect();
    names.sort_unstable();
    names
}
