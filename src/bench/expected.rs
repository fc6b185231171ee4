//! The columns of a suite that give the right answer.

use gamecert_check::positional::Outcome;
use serde_json::json;

use crate::driver::{Answer, Options};
use crate::games::impartial::PositionDetails;

#[derive(Clone, Debug)]
pub(super) struct Expected {
    pub wins: Option<bool>,
    moves: Option<u32>,
    outcome: Option<Outcome>,
    /// The names of the winning first moves, sorted.
    openings: Option<Vec<String>>,
    /// Of a heap game's Grundy values.
    period: Option<u32>,
    preperiod: Option<u32>,
}

impl Expected {
    /// `field` gives the text under a heading, which is empty if there is none.
    pub fn read<'a>(wins: &str, field: impl Fn(&str) -> &'a str) -> Result<Expected, String> {
        let wins = match wins.to_lowercase().as_str() {
            "true" => Some(true),
            "false" => Some(false),
            "" | "?" | "unknown" => None,
            other => return Err(format!("the answer must be true, false or unknown, not {other:?}")),
        };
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
        Ok(Expected { wins, moves, outcome: outcome.transpose()?, openings, period, preperiod })
    }

    /// Asks for the parts of the answer that are to be compared.
    pub fn ask(&self, options: &mut Options) {
        options.shortest |= self.moves.is_some();
        options.outcome |= self.outcome.is_some();
        options.openings |= self.openings.is_some();
    }

    /// Where the answer differs beyond who wins. Once the cells `are_renamed`, only the number of openings counts.
    pub fn mismatch(&self, answer: &Answer, are_renamed: bool) -> Option<String> {
        let winning = answer.openings.iter().flatten().filter(|(_, wins)| *wins == Some(true));
        let winning = sorted(winning.map(|(name, _)| name.as_str()));
        let openings =
            |names: &Vec<String>| if are_renamed { json!(names.len()) } else { json!(names.join(" ")) };
        let heaps = answer.details::<PositionDetails>().and_then(|details| details.parts.first());
        let pairs = [
            ("moves", json!(self.moves), json!(answer.moves)),
            ("outcome", json!(self.outcome), json!(answer.outcome)),
            ("openings", json!(self.openings.as_ref().map(openings)), openings(&winning)),
            ("period", json!(self.period), json!(heaps.map(|it| it.period))),
            ("preperiod", json!(self.preperiod), json!(heaps.map(|it| it.preperiod))),
        ];
        let (title, expected, found) =
            pairs.iter().find(|(_, expected, found)| !expected.is_null() && expected != found)?;
        Some(format!("expected the {title} {expected}, but found {found}"))
    }
}

fn sorted<'a>(names: impl Iterator<Item = &'a str>) -> Vec<String> {
    let mut names: Vec<String> = names.map(Into::into).collect();
    names.sort_unstable();
    names
}
