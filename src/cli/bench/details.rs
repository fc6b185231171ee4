//! The optional columns of a suite, which give more of the right answer than who wins.

use gamecert::checker::positional::{Outcome, Statement};

use crate::cli::work_args::DetailArgs;

pub struct Details {
    moves: Option<u32>,
    outcome: Option<Outcome>,
    /// The names of the winning first moves, sorted.
    openings: Option<Vec<String>>,
}

impl Details {
    /// `field` gives the text under a heading, which is empty if there is none.
    pub fn read<'a>(field: impl Fn(&str) -> &'a str) -> Result<Details, String> {
        let given = |title| Some(field(title)).filter(|text| !["", "-", "?"].contains(text));
        let moves = given("moves")
            .map(|text| text.parse().map_err(|_| format!("the moves must be a whole number, not {text:?}")));
        let outcome = given("outcome").map(|text| {
            serde_json::from_value(text.to_lowercase().into())
                .map_err(|_| format!("the outcome must be win, draw or loss, not {text:?}"))
        });
        let openings = given("openings").map(|text| sorted(text.split_whitespace()));
        Ok(Details { moves: moves.transpose()?, outcome: outcome.transpose()?, openings })
    }

    /// Adds the flags that make `solve` give these parts.
    pub fn ask(&self, flags: &mut DetailArgs) {
        flags.shortest |= self.moves.is_some();
        flags.outcome |= self.outcome.is_some();
        flags.openings |= self.openings.is_some();
    }

    /// Where the answer differs. Once the cells `are_renamed`, only the number of openings can be compared.
    pub fn mismatch(&self, Statement { game, answer, .. }: &Statement, are_renamed: bool) -> Option<String> {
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
