//! A claim about an arena, as an [`Answer`].

use gamecert_check::shown;
use serde::{Serialize, Serializer};

use super::{Arena, Claim, Distances, Label, Node, Player, Regions, Role, Score, Visits};
use crate::base::text::count;
use crate::driver::{self, Answer, Details, Move};

#[derive(Debug, Serialize)]
#[non_exhaustive]
pub struct ArenaDetails {
    pub start: String,
    pub positions: usize,
    #[serde(flatten)]
    pub valuation: Option<ValueDetails>,
    #[serde(flatten)]
    pub regions: Option<Regions>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub visited: Option<Visits>,
    #[serde(skip)]
    player: Player,
    /// Both players move at the start, so an opening is a row or a column.
    #[serde(skip)]
    is_simultaneous: bool,
}

#[derive(Debug, Serialize)]
#[non_exhaustive]
pub struct ValueDetails {
    #[serde(serialize_with = "as_number")]
    pub value: Score,
    /// Play was cut at `depth`.
    pub estimate: bool,
    pub depth: Option<u32>,
    /// The principal line.
    pub line: Vec<String>,
}

pub(super) fn answer(
    arena: &Arena,
    claim: &Claim,
    distances: &[Distances; 2],
    visited: Option<Visits>,
) -> Answer {
    let (start, mut answer) = (arena.start(), Answer::default());
    let (mut player, mut valuation, mut regions) = (None, None, None);
    let opening = |choice: usize| named(arena, start, choice);
    match claim {
        Claim::Win { question, answer: found } => {
            (player, answer.within) = (Some(question.player), question.within);
            (answer.moves, answer.outcome) = (found.moves, found.outcome);
            answer.first_move = found.first_move.map(opening);
            let by_name = |(choice, &wins)| (opening(choice).to_string(), Some(wins));
            answer.openings =
                found.openings.as_ref().map(|results| results.iter().enumerate().map(by_name).collect());
        }
        Claim::Value { question, answer: found } => {
            (player, answer.first_move) = (Some(question.player), found.first_move.map(opening));
            let (depth, line) =
                (question.depth, found.line.iter().map(|&it| arena.name(it).into()).collect());
            valuation = Some(ValueDetails { value: found.value, estimate: depth.is_some(), depth, line });
        }
        &Claim::Regions { within, .. } => {
            let label = |node| {
                let winner = distances.iter().find(|it| it.wins(node, within) == Some(true));
                let play =
                    winner.and_then(|it| it.choice(arena, node)).map(|choice| named(arena, node, choice));
                let win = winner.map(|it| (it.player, it.at_most[node.index()]));
                Label { position: arena.name(node).into(), win, play }
            };
            let labels = Some(arena.nodes().map(label).collect());
            (answer.within, regions) = (within, Some(Regions { labels, is_impartial: false }));
        }
        _ => {}
    }
    let details = ArenaDetails {
        start: arena.name(start).into(),
        positions: arena.nodes().len(),
        valuation,
        regions,
        visited,
        player: player.unwrap_or_default(),
        is_simultaneous: matches!(arena.role(start), Role::Both(_)),
    };
    Answer {
        wins: claim.wins(),
        player: player.map(|it| driver::Player::Number(it.index() as u8)),
        sentence: claim.sentence(arena),
        footer: [format!("Arena: {}.", arena.describe())].into_iter().chain(visited.map(effort)).collect(),
        details: Some(Box::new(details)),
        ..answer
    }
}

/// The id that a turn's move leads to, or the number of a row or column.
fn named(arena: &Arena, node: Node, choice: usize) -> Move {
    match arena.role(node) {
        Role::Both(_) => Move::Numbered(choice),
        _ => Move::Named(arena.name(arena.moves(node)[choice]).into()),
    }
}

fn effort(Visits { alpha_beta, minimax }: Visits) -> String {
    let whole = if minimax == u64::MAX { "more than 10^19".into() } else { count(minimax) };
    match alpha_beta.map(count) {
        Some(pruned) => {
            format!("Positions visited: {pruned} by alpha-beta, against {whole} by plain minimax.")
        }
        None => format!("Positions in the tree of plain minimax: {whole}."),
    }
}

impl Details for ArenaDetails {
    fn lines(&self, answer: &Answer, in_full: bool) -> Vec<String> {
        let noun = if self.is_simultaneous { ["row ", "column "][self.player.index()] } else { "" };
        let openings = answer.openings_by_result().map(|(result, names)| {
            let names: Vec<String> = names.iter().map(|name| format!("{noun}{}", shown(name))).collect();
            format!("Player {} {result} after: {}", self.player, names.join(", "))
        });
        let line = self.valuation.iter().map(|valuation| {
            let names: Vec<String> = valuation.line.iter().map(|name| shown(name)).collect();
            format!("Principal line: {}", names.join(" -> "))
        });
        openings.chain(line).chain(self.regions.iter().filter(|_| in_full).flat_map(Regions::table)).collect()
    }
}

/// What JSON has no number for, such as an outright win or more digits than a double keeps, stays text.
fn as_number<S: Serializer>(score: &Score, serializer: S) -> Result<S::Ok, S::Error> {
    let text = score.to_string();
    let reads_back = |it: &f64| it.is_normal() && format!("{it:e}").parse() == Ok(*score);
    match (text.parse(), text.parse().ok().filter(reads_back)) {
        (Ok(whole), _) => serializer.serialize_i64(whole),
        (_, Some(double)) => serializer.serialize_f64(double),
        _ => serializer.serialize_str(&text),
    }
}
