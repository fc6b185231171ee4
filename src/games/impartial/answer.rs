//! Who wins a position, as an [`Answer`].

use std::collections::HashSet;

use gamecert_check::counted;
use gamecert_check::impartial::{Class, Decision, Game, Move, Part, Period, Piece, Rules};
use gamecert_check::positional::Outcome;
use serde::Serialize;

use super::solve::MOVES_LISTED;
use super::{Strategy, is_mirror};
use crate::base::text::printable;
use crate::driver::{self, Answer, Details, Player};

/// The most values that are written out as a sum.
const TERMS_SHOWN: usize = 12;
/// A list of moves ends once it is this long, unless all openings are asked for.
const LIST_WIDTH: usize = 80;

#[derive(Debug, Serialize)]
#[non_exhaustive]
pub struct PositionDetails {
    /// The Grundy value, unless the answer needs none or play is misère.
    pub value: Option<u64>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub misere: bool,
    pub winning_moves: Vec<WinningMove>,
    pub winning_moves_complete: bool,
    /// The second player wins by copying each move.
    pub mirror: bool,
    pub parts: Vec<PartDetails>,
    #[serde(skip)]
    explanation: Vec<String>,
}

#[derive(Debug, Serialize)]
#[non_exhaustive]
pub struct WinningMove {
    pub part: usize,
    pub from: NamedPiece,
    pub to: NamedPiece,
    /// The whole position after the move.
    pub position: Option<String>,
}

/// One game of a sum.
#[derive(Debug, Serialize)]
#[non_exhaustive]
pub struct PartDetails {
    pub game: String,
    pub pieces: Vec<NamedPiece>,
    pub values: Vec<Option<u64>>,
    pub period: Option<u64>,
    pub preperiod: Option<u64>,
}

#[derive(Debug, Serialize)]
#[serde(untagged)]
pub enum NamedPiece {
    Heaps(Piece),
    Node(String),
}

impl NamedPiece {
    pub(super) fn new(rules: &Rules, piece: Piece) -> Self {
        if matches!(rules, Rules::Graph(_)) {
            NamedPiece::Node(rules.name(piece))
        } else {
            NamedPiece::Heaps(piece)
        }
    }
}

impl Details for PositionDetails {
    fn lines(&self, _: &Answer, _: bool) -> Vec<String> {
        self.explanation.iter().map(|line| printable(line)).collect()
    }
}

/// With `openings`, the list of winning moves is complete and the moves are few.
pub(super) fn of(decision: &Decision, strategy: &Strategy, openings: bool) -> Answer {
    let (game, start) = (strategy.game(), strategy.start());
    let leads_to = |it: Move| strategy.play(&start, it).map(|next| strategy.name(&next));
    let spelt_out = |&it: &Move| {
        let [from, to] = [it.from, it.to].map(|piece| NamedPiece::new(&game.parts[it.part].rules, piece));
        WinningMove { part: it.part, from, to, position: leads_to(it) }
    };
    let part = |(number, Part { rules, pieces }): (usize, &Part)| PartDetails {
        game: rules.to_string(),
        pieces: pieces.iter().map(|&piece| NamedPiece::new(rules, piece)).collect(),
        values: pieces.iter().map(|&piece| strategy.value(number, piece)).collect(),
        period: strategy.period(number).map(|it| it.period.into()),
        preperiod: strategy.period(number).map(|it| it.preperiod.into()),
    };
    let details = PositionDetails {
        value: decision.value,
        misere: game.misere,
        winning_moves: decision.winning_moves.iter().take(MOVES_LISTED).map(spelt_out).collect(),
        winning_moves_complete: decision.complete && decision.winning_moves.len() <= MOVES_LISTED,
        mirror: is_mirror(game),
        parts: game.parts.iter().enumerate().map(part).collect(),
        explanation: explanation(decision, strategy, openings),
    };
    let winning: HashSet<&Move> = decision.winning_moves.iter().collect();
    let result = |it: Move| Some((leads_to(it)?, Some(winning.contains(&it) == (decision.player == 0))));
    let first_move = decision.winning_moves.first().filter(|_| decision.wins).and_then(|&it| leads_to(it));
    Answer {
        wins: Some(decision.wins),
        player: Some(Player::Number(decision.player)),
        outcome: Some(if decision.wins { Outcome::Win } else { Outcome::Loss }),
        first_move: first_move.map(driver::Move::Named),
        openings: openings.then(|| strategy.moves(&start).filter_map(result).collect()),
        details: Some(Box::new(details)),
        ..Answer::default()
    }
}

fn explanation(decision: &Decision, strategy: &Strategy, openings: bool) -> Vec<String> {
    let (game, mut lines) = (strategy.game(), vec![reason(decision, strategy)]);
    lines.extend(game.parts.iter().enumerate().filter_map(|(number, part)| {
        let Period { preperiod, period } = strategy.period(number)?;
        Some(format!("The values of {} have period {period} and preperiod {preperiod}.", part.rules))
    }));
    if !decision.winning_moves.is_empty() {
        let (text, count) =
            list(game, &decision.winning_moves, if openings { usize::MAX } else { LIST_WIDTH });
        let are_all = decision.complete && count == decision.winning_moves.len();
        lines.push(format!("{}: {text}", if are_all { "Winning moves" } else { "Some winning moves" }));
    }
    if openings {
        let (winning, start) = (HashSet::<&Move>::from_iter(&decision.winning_moves), strategy.start());
        let losing: Vec<Move> = strategy.moves(&start).filter(|it| !winning.contains(it)).collect();
        lines.extend(
            (!losing.is_empty()).then(|| format!("Losing moves: {}", list(game, &losing, usize::MAX).0)),
        );
    }
    lines
}

/// The first moves, until they fill the width, and how many those are.
fn list(game: &Game, moves: &[Move], width: usize) -> (String, usize) {
    let mut used = 0;
    let names = moves.iter().map(|&it| game.describe(it)).take_while(|name| {
        used += name.len() + 2;
        used - name.len() < width
    });
    let names: Vec<String> = names.collect();
    (names.join("; "), names.len())
}

fn reason(decision: &Decision, strategy: &Strategy) -> String {
    let values = Vec::from_iter(strategy.start().with_parts().map(|(part, it)| strategy.value(part, it)));
    let known: Vec<String> = values.iter().flatten().map(u64::to_string).collect();
    let terms = if (2..=TERMS_SHOWN).contains(&known.len()) {
        format!(" = {}", known.join(" xor "))
    } else {
        String::new()
    };
    if let Some(class) = strategy.class(&strategy.start()) {
        let value = values.iter().try_fold(0, |sum, &value| Some(sum ^ value?));
        return misere_reason(class, value.map(|value| format!("{value}{terms}")), strategy);
    }
    match decision.value {
        _ if is_mirror(strategy.game()) => {
            "Mirror strategy: the position has two equal halves, and each move is copied in the other.".into()
        }
        None => "By Wythoff's theorem the pair is not a lost one.".into(),
        Some(value) if known.len() < values.len() => {
            format!("Grundy value {value}{terms}; equal pieces cancel by the mirror strategy.")
        }
        Some(value) => format!("Grundy value {value}{terms}."),
    }
}

/// `value` is the Grundy value in normal play, spelt out, if that of each piece is known.
fn misere_reason(class: Class, value: Option<String>, strategy: &Strategy) -> String {
    let Some(losing) = class.losing_value() else {
        let proof = match strategy.misere.lemmas.lost.len() {
            0 => String::new(),
            count => format!(" The proof lists {}.", counted(count, "lost position")),
        };
        return format!("Grundy values do not decide this misère position.{proof}");
    };
    let heaps = if class == Class::Firm { "a heap" } else { "no heap" };
    let here = value.map_or(String::new(), |value| format!(" It has {value}."));
    format!(
        "The position plays like misère Nim with {heaps} above 1, which is lost at Grundy value {losing}.{here}"
    )
}
