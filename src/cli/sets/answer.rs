//! A colouring or a pairing as JSON fields and in words, the same from `check` as from the command that found it.

use gamecert::checker::{Finding, Proved, colouring, describe_sets};
use gamecert::game::{Cell, Game};
use serde_json::{Value, json};

use crate::cli::first::first_true;
use crate::cli::output::printable;
use crate::cli::report;

/// Each holds `None` when the answer is no.
#[derive(Clone, Copy)]
pub enum Answer<'a> {
    Colouring(&'a Game, Option<&'a [u8]>),
    Pairing(&'a Game, Option<&'a [[Cell; 2]]>),
}

impl<'a> Answer<'a> {
    /// What a certificate of one of these two kinds proves.
    pub fn of(proved: &'a Proved) -> Option<Self> {
        match proved.finding() {
            Finding::Colouring(verdict) => Some(Answer::Colouring(&verdict.game, verdict.colours.as_deref())),
            Finding::Pairing(verdict) => Some(Answer::Pairing(&verdict.game, verdict.pairs.as_deref())),
            _ => None,
        }
    }

    pub fn is_yes(self) -> bool {
        matches!(self, Answer::Colouring(_, Some(_)) | Answer::Pairing(_, Some(_)))
    }

    pub fn game(self) -> &'a Game {
        let (Answer::Colouring(game, _) | Answer::Pairing(game, _)) = self;
        game
    }

    fn noun(self) -> &'static str {
        match self {
            Answer::Colouring(..) => "2-colouring",
            Answer::Pairing(..) => "pairing",
        }
    }

    /// The answer's fields, together with those of the object `more`.
    pub fn fields(self, proved: Option<&Proved>, mut more: Value) -> Value {
        more["claim"] = json!(proved.map(Proved::claim));
        more["game_hash"] = json!(self.game().hash());
        match self {
            Answer::Colouring(game, colours) => {
                let by_name = |colours: &[u8]| game.cells.iter().zip(colours.iter().copied()).collect();
                more["colourable"] = json!(self.is_yes());
                more["colours"] = colours.map_or(Value::Null, by_name);
            }
            Answer::Pairing(game, pairs) => {
                let names = |pair: &[Cell; 2]| json!(pair.map(|cell| game.name(cell)));
                more["pairable"] = json!(self.is_yes());
                more["pairs"] = pairs.map_or(Value::Null, |pairs| pairs.iter().map(names).collect());
                more["wins"] = Value::Null;
            }
        }
        match proved.map(Proved::finding) {
            Some(Finding::Positional(verdict)) => {
                report::fields(&verdict.statement, verdict.first_move, more)
            }
            _ => more,
        }
    }

    /// Only the checker states an answer as a fact.
    pub fn sentence(self, proved: Option<&Proved>) -> String {
        match proved.map(Proved::finding) {
            Some(Finding::Colouring(verdict)) => verdict.sentence(),
            Some(Finding::Pairing(verdict)) => verdict.sentence(),
            Some(Finding::Positional(verdict)) => format!("There is a pairing, so {}", verdict.sentence()),
            _ => {
                let article = if self.is_yes() { "a" } else { "no" };
                format!("There is {article} {}, by the solver's word alone.", self.noun())
            }
        }
    }

    /// The sentence, then the colours or the pairs, then the hypergraph.
    pub fn words(self, proved: Option<&Proved>) -> String {
        let mut lines = vec![self.sentence(proved)];
        match self {
            Answer::Colouring(game, Some(colours)) => lines.extend([0, 1].map(|colour| {
                let cells = game.cells.iter().zip(colours).filter(|&(_, &its)| its == colour);
                printable(&cells.fold(format!("Colour {colour}:"), |line, (name, _)| line + " " + name))
            })),
            Answer::Pairing(game, Some(pairs)) => {
                let names = pairs.iter().map(|&[a, b]| format!(" {{{}, {}}}", game.name(a), game.name(b)));
                lines.push(printable(&format!("Pairs:{}", names.collect::<String>())));
            }
            _ => {}
        }
        if let Some(Finding::Pairing(_)) = proved.map(Proved::finding) {
            lines.push("This certificate does not say who wins.".into());
        }
        lines.push(format!("Hypergraph: {}.", describe_sets(self.game())));
        lines.join("\n")
    }
}

/// Why `answer` is not what the user asked for: with `flag` about play, or about the game `asked`.
pub fn mismatch(answer: Answer, flag: Option<&str>, asked: Option<&Game>) -> Option<String> {
    if let Some(flag) = flag {
        return Some(format!(
            "it is about a {}, and does not answer the game that {flag} asks about",
            answer.noun()
        ));
    }
    let asked = asked?;
    if let (Answer::Colouring(..), Err(fault)) = (answer, colouring::sets(asked)) {
        return Some(format!("it is about a 2-colouring, and in your game {fault}"));
    }
    let (ours, theirs) = (answer.game().canonical(), asked.canonical());
    let parts = [
        (ours.cells != theirs.cells, "cells"),
        (ours.goal != theirs.goal, "sets"),
        (ours.placed != theirs.placed, "placed stones"),
    ];
    let part = first_true(parts)?;
    Some(format!(
        "it is about another hypergraph, which differs in {part}: it has {}; yours has {}",
        describe_sets(answer.game()),
        describe_sets(asked)
    ))
}
