//! An answer about an arena, as JSON fields and in words.

use std::fmt::Write;

use gamecert::arena::{Arena, Claim, Distances, Node, Player, Role, Score, Visits};
use indicatif::HumanCount;
use serde_json::{Value, json};

use crate::cli::reply::Report;

/// Longer names do not widen their column.
const WIDEST: usize = 40;

pub struct Shown<'a> {
    pub arena: &'a Arena,
    pub claim: &'a Claim,
    pub distances: &'a [Distances; 2],
}

impl Shown<'_> {
    /// Builds the fields only for `json`, and the table of regions only for words that are `in_full`.
    pub fn report(&self, json: bool, in_full: bool) -> Report {
        let mut words = self.claim.sentence(self.arena);
        match self.claim {
            Claim::Win { question, answer } => {
                let results = answer.openings.as_deref().unwrap_or_default();
                for (result, wins) in [("wins", true), ("cannot force a win", false)] {
                    let places = (0..results.len()).filter(|&place| results[place] == wins);
                    let names: Vec<String> =
                        places.map(|it| self.arena.opening(question.player, it)).collect();
                    if !names.is_empty() {
                        words +=
                            &format!("\nPlayer {} {result} after: {}", question.player, names.join(", "));
                    }
                }
            }
            Claim::Value { answer, .. } => {
                let names: Vec<String> = answer.line.iter().map(|&node| self.arena.shown(node)).collect();
                words += &format!("\nPrincipal line: {}", names.join(" -> "));
            }
            Claim::Regions { within, .. } if in_full && !json => self.write_table(*within, &mut words),
            _ => {}
        }
        words += &format!("\nArena: {}.", self.arena.describe());
        Report::new(if json { self.fields() } else { json!({}) }, words, self.claim.wins())
    }

    /// The id that a turn's move leads to, or the number of a row or column.
    fn choice(&self, node: Node, choice: usize) -> Value {
        match self.arena.role(node) {
            Role::Both(_) => json!(choice),
            _ => json!(self.arena.name(self.arena.moves(node)[choice])),
        }
    }

    fn winner(&self, node: Node, within: Option<u32>) -> Option<&Distances> {
        self.distances.iter().find(|distances| distances.wins(node, within) == Some(true))
    }

    fn fields(&self) -> Value {
        let (arena, start) = (self.arena, self.arena.start());
        let mut fields = match self.claim {
            Claim::Win { question, answer } => {
                let mut fields = json!({
                    "wins": answer.wins, "player": question.player, "within": question.within,
                    "first_move": answer.first_move.map(|choice| self.choice(start, choice)),
                    "moves": answer.moves, "outcome": answer.outcome,
                });
                if let Some(results) = &answer.openings {
                    let key = |it| as_key(self.choice(start, it));
                    fields["openings"] =
                        results.iter().enumerate().map(|(it, &wins)| (key(it), wins)).collect();
                }
                fields
            }
            Claim::Value { question, answer } => json!({
                "wins": self.claim.wins(), "player": question.player, "value": number(answer.value),
                "estimate": question.depth.is_some(), "depth": question.depth,
                "first_move": answer.first_move.map(|choice| self.choice(start, choice)),
                "line": answer.line.iter().map(|&node| arena.name(node)).collect::<Value>(),
            }),
            Claim::Regions { within, .. } => self.region_fields(*within),
            _ => json!({}),
        };
        fields["start"] = json!(arena.name(start));
        fields["positions"] = json!(arena.nodes().len());
        fields
    }

    fn region_fields(&self, within: Option<u32>) -> Value {
        let name = |node| self.arena.name(node);
        let won = || self.arena.nodes().filter_map(|node| Some((node, self.winner(node, within)?)));
        let choice = |(node, it): (Node, &Distances)| {
            Some((name(node), self.choice(node, it.choice(self.arena, node)?)))
        };
        let mut fields = json!({ "within": within });
        fields["winning"] =
            self.distances.iter().map(|it| it.region(within).map(name).collect::<Value>()).collect();
        fields["undecided"] =
            self.arena.nodes().filter(|&node| self.winner(node, within).is_none()).map(name).collect();
        fields["distance"] = won().map(|(node, it)| (name(node), it.at_most[node.index()])).collect();
        fields["strategy"] = won().filter_map(choice).collect();
        fields
    }

    fn write_table(&self, within: Option<u32>, words: &mut String) {
        let arena = self.arena;
        let widest = arena.nodes().map(|node| arena.name(node).chars().count()).max();
        let width = widest.unwrap_or(0).clamp("Position".len(), WIDEST);
        let _ = write!(words, "\n{:width$}  Winner   Moves  Play", "Position");
        for node in arena.nodes() {
            let _ = write!(words, "\n{:width$}  ", arena.shown(node));
            let Some(winner) = self.winner(node, within) else {
                *words += "neither";
                continue;
            };
            let _ = write!(words, "{:<7}  {:5}", winner.player.index(), winner.at_most[node.index()]);
            let _ = match (winner.choice(arena, node), arena.role(node), winner.player) {
                (None, ..) => Ok(()),
                (Some(row), Role::Both(_), Player::Zero) => write!(words, "  row {row}"),
                (Some(column), Role::Both(_), Player::One) => write!(words, "  column {column}"),
                (Some(choice), ..) => write!(words, "  {}", arena.shown(arena.moves(node)[choice])),
            };
        }
    }
}

fn as_key(value: Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), String::from)
}

/// What JSON has no number for, such as an outright win or more digits than a double keeps, stays text.
fn number(score: Score) -> Value {
    let text = score.to_string();
    let number = text.parse::<i64>().map(Value::from).ok();
    let reads_back = |it: &f64| it.is_normal() && format!("{it:e}").parse() == Ok(score);
    number.or_else(|| text.parse().ok().filter(reads_back).map(Value::from)).unwrap_or(json!(text))
}

pub fn add_visits(report: &mut Report, Visits { alpha_beta, minimax, .. }: Visits) {
    report.fields["visited"] = json!({ "alpha_beta": alpha_beta, "minimax": minimax });
    let whole = if minimax == u64::MAX { "more than 10^19".into() } else { HumanCount(minimax).to_string() };
    report.words += &match alpha_beta {
        Some(count) => format!(
            "\nPositions visited: {} by alpha-beta, against {whole} by plain minimax.",
            HumanCount(count)
        ),
        None => format!("\nPositions in the tree of plain minimax: {whole}."),
    };
}
