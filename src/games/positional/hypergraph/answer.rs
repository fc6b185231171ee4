//! A colouring or a pairing as an [`Answer`].

use gamecert_check::game::{Cell, Game};
use gamecert_check::{Finding, colouring, describe_sets, pairing};
use serde::{Serialize, Serializer};

use crate::base::text::printable;
use crate::driver::{Answer, Details, Report, Solution};
use crate::games::positional::answer::answer;

#[derive(Debug, Serialize)]
#[non_exhaustive]
pub struct ColouringDetails {
    pub colourable: bool,
    /// Each cell, with its colour: 0 or 1.
    #[serde(serialize_with = "by_name")]
    pub colours: Option<Vec<(String, u8)>>,
}

#[derive(Debug, Serialize)]
#[non_exhaustive]
pub struct PairingDetails {
    pub pairable: bool,
    pub pairs: Option<Vec<[String; 2]>>,
}

pub(crate) fn colouring_answer(verdict: &colouring::Verdict) -> Answer {
    let colouring::Verdict { game, colours } = verdict;
    let colours = colours.clone().map(|colours| game.cells.iter().cloned().zip(colours).collect());
    about(game, verdict.sentence(), ColouringDetails { colourable: colours.is_some(), colours })
}

pub(crate) fn pairing_answer(verdict: &pairing::Verdict) -> Answer {
    let pairing::Verdict { game, pairs } = verdict;
    let names = |pair: &[Cell; 2]| pair.map(|cell| game.name(cell).into());
    let pairs = pairs.as_ref().map(|pairs| pairs.iter().map(names).collect());
    about(game, verdict.sentence(), PairingDetails { pairable: pairs.is_some(), pairs })
}

fn about(game: &Game, sentence: String, details: impl Details) -> Answer {
    let footer = vec![format!("Hypergraph: {}.", describe_sets(game))];
    Answer { sentence, footer, details: Some(Box::new(details)), ..Answer::default() }
}

pub(crate) fn colouring_report(game: &Game, solution: Solution<Option<Vec<u8>>>) -> Report {
    let found = |colours, _: &_| colouring_answer(&colouring::Verdict { game: game.clone(), colours });
    Report::new(solution.map(found), || game.hash())
}

/// Where the pairs settle who wins, the report has that answer too.
pub(crate) fn pairing_report(game: &Game, solution: Solution<Option<Vec<[Cell; 2]>>>) -> Report {
    let solution = solution.map(|pairs, evidence| {
        let own = pairing_answer(&pairing::Verdict { game: game.clone(), pairs });
        let Some(Finding::Positional(verdict)) = evidence.proved.as_ref().map(|it| it.finding()) else {
            return own;
        };
        let sentence = format!("There is a pairing, so {}", verdict.sentence());
        Answer { sentence, footer: own.footer, details: own.details, ..answer(verdict, None, false) }
    });
    Report::new(solution, || game.hash())
}

impl Details for ColouringDetails {
    fn lines(&self, _: &Answer, _: bool) -> Vec<String> {
        let line = |colours: &Vec<(String, u8)>, colour: u8| {
            let names = colours.iter().filter(|it| it.1 == colour);
            printable(&names.fold(format!("Colour {colour}:"), |line, (name, _)| line + " " + name))
        };
        self.colours.iter().flat_map(|colours| [line(colours, 0), line(colours, 1)]).collect()
    }

    fn is_yes(&self) -> Option<bool> {
        Some(self.colourable)
    }
}

impl Details for PairingDetails {
    fn lines(&self, answer: &Answer, _: bool) -> Vec<String> {
        let listed = |pairs: &Vec<[String; 2]>| {
            printable(
                &pairs.iter().fold("Pairs:".to_string(), |line, [a, b]| line + &format!(" {{{a}, {b}}}")),
            )
        };
        let caveat = answer.wins.is_none().then(|| "This certificate does not say who wins.".into());
        self.pairs.iter().map(listed).chain(caveat).collect()
    }

    fn is_yes(&self) -> Option<bool> {
        Some(self.pairable)
    }
}

fn by_name<S: Serializer>(colours: &Option<Vec<(String, u8)>>, serializer: S) -> Result<S::Ok, S::Error> {
    match colours {
        Some(colours) => serializer.collect_map(colours.iter().map(|(name, colour)| (name, colour))),
        None => serializer.serialize_none(),
    }
}
