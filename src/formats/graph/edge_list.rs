//! An edge a line, as two names. A name alone is a vertex, and further columns are weights.

use super::{Graph, Repeats, assemble};
use crate::formats::names::Names;
use crate::formats::rows::{Row, is_number, rows, title_above_numbers};
use crate::input::{InputError, quoted};

const HEADINGS: [[&str; 2]; 3] = [["source", "target"], ["from", "to"], ["fromnodeid", "tonodeid"]];

fn is_heading(row: &Row) -> bool {
    let names = || row.words().take(2).map(str::to_lowercase);
    HEADINGS.iter().any(|heading| names().eq(heading.iter().copied()))
}

pub(super) fn read(text: &str, repeats: Repeats) -> Result<Graph, InputError> {
    let mut rows = rows(text).peekable();
    rows.next_if(is_heading);
    let (mut names, mut edges) = (Names::default(), vec![]);
    for row in rows {
        let mut ends = row.words().map(|name| names.declare(name).index());
        edges.extend(ends.next().zip(ends.next()));
    }
    let (names, places) = names.into_list_by_number();
    if names.is_empty() {
        return Err(InputError::new("there is no graph here: the text is empty or all comments"));
    }
    let edges = edges.into_iter().map(|(a, b)| (places[a].index(), places[b].index()));
    Ok(assemble(names, edges.collect(), repeats))
}

/// Refuses a text that may be something other than a list of edges.
pub(super) fn require_one_reading(text: &str) -> Result<(), InputError> {
    let Some(first) = rows(text).next().filter(|row| !is_heading(row)) else { return Ok(()) };
    let refuse = |row: Row, doubt: &str| {
        Err(InputError::at(row.number, format!("{} {doubt} (--format edges)", quoted(row.text))))
    };
    // NetworkX writes an edge's attributes in braces.
    let is_long = |row: &Row| row.words().nth(2).is_some_and(|third| !third.starts_with('{'));
    if let Some(row) = rows(text).find(is_long) {
        return refuse(
            row,
            "has more than two names: it is no edge of a graph, or else an edge with a weight",
        );
    }
    if title_above_numbers(text).is_some() || first.text.starts_with("```") {
        return refuse(first, "may be a title (put # before it) or a part of the graph");
    }
    let counts: Vec<_> = first.words().map(str::parse::<usize>).collect();
    let has_only = |order: usize| {
        let mut names = rows(text).skip(1).flat_map(|row| row.words().take(2));
        names.all(|name| is_number(name) && name.parse().is_ok_and(|vertex: usize| vertex <= order))
    };
    let others = rows(text).count() - 1;
    match counts[..] {
        [Ok(order)] if others > 0 && has_only(order) => {
            refuse(first, "may count the vertices (put # before it) or be a vertex")
        }
        [Ok(order), Ok(size)] if others > 0 && size == others && has_only(order) => {
            refuse(first, "may count the vertices and edges (put `p edge` before it) or be an edge")
        }
        _ => Ok(()),
    }
}
