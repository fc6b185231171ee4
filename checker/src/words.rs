//! How names and numbers from a certificate stand in a sentence.

use std::fmt::Display;

/// A single word of plain ASCII that leaves no quote open stays as it is. Any other name is quoted and escaped, so
/// that it can neither pass for a part of the claim nor steer a terminal.
pub fn shown(name: &str) -> String {
    let is_word = !name.is_empty() && name.chars().all(|c| c.is_ascii_graphic() && c != '\\');
    if is_word && name.matches('"').count().is_multiple_of(2) { name.into() } else { format!("{name:?}") }
}

/// Such as `1 move` or `2 moves`.
pub fn counted(count: impl Display, noun: &str) -> String {
    let count = count.to_string();
    format!("{count} {noun}{}", if count == "1" { "" } else { "s" })
}

/// Goes on from a sentence that one player cannot win. If neither wins within a bound, one may still win later.
pub fn nor_can(rival: impl Display, within: Option<u32>) -> String {
    format!(", nor can {rival}{}", if within.is_none() { ": it is a draw" } else { "" })
}
