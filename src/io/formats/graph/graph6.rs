//! McKay's graph6: a graph a line, as its order and then its upper triangle by columns, six bits a letter.
//! A line that starts with `:` is sparse6.

use super::{Graph, MOST_EDGES, Repeats, assemble, numbered, sparse6};
use crate::base::error::InputError;
use crate::base::text::quoted;
use crate::base::watchdog::cancellation_point;
use crate::io::formats::table::comments::uncommented;

const HEADERS: [&str; 2] = [">>graph6<<", ">>sparse6<<"];
/// The letter of six bits is this plus their value.
const BASE: u8 = b'?';

pub(super) fn rows(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let bare = |line| HEADERS.into_iter().fold(line, str::trim_start_matches);
    uncommented(text).map(move |line| (line.number, bare(line.text))).filter(|(_, line)| !line.is_empty())
}

/// Whether the text has graphs and nothing else.
pub(in crate::io::formats) fn is_graph6(text: &str) -> bool {
    rows(text).next().is_some() && rows(text).all(|(_, line)| require_well_formed(line).is_ok())
}

/// Whether a file of graphs is graph6, perhaps damaged. An edge list has two names on some line.
pub(super) fn is_meant(text: &str) -> bool {
    let is_one_word = |line: &str| !line.trim_start_matches(';').contains([' ', '\t', ',', ';']);
    rows(text).all(|(_, line)| is_one_word(line))
        && rows(text).next().is_some_and(|(_, line)| !line.starts_with(|c: char| c.is_ascii_digit()))
}

/// The numbered lines that hold a graph, all well formed.
pub(super) fn lines(text: &str) -> Result<Vec<(usize, Box<str>)>, InputError> {
    let checked = |(number, line)| match require_well_formed(line) {
        Ok(()) => Ok((number, Box::from(line))),
        Err(cause) => Err(InputError::at(number, cause)),
    };
    let lines: Vec<_> = rows(text).map(checked).collect::<Result<_, _>>()?;
    if lines.is_empty() { Err(InputError::new("there is no graph here")) } else { Ok(lines) }
}

fn require_well_formed(line: &str) -> Result<(), String> {
    line.strip_prefix(':').map_or_else(|| split(line).map(drop), |sparse| sparse_edges(sparse).map(drop))
}

/// The order and the edges of sparse6, less its `:`.
fn sparse_edges(line: &str) -> Result<(usize, Vec<(usize, usize)>), String> {
    let (order, letters) = split_order(line)?;
    let edges = sparse6::edges(order, &letters.iter().map(|letter| letter - BASE).collect::<Vec<_>>())?;
    Ok((order as usize, edges))
}

pub(super) fn read(line: &str) -> Result<Graph, String> {
    if let Some(sparse) = line.strip_prefix(':') {
        let (order, edges) = sparse_edges(sparse)?;
        return Ok(assemble((1..=order).map(|vertex| vertex.to_string()).collect(), edges, Repeats::Keep));
    }
    let (order, letters) = split(line)?;
    let count: usize = letters.iter().map(|letter| (letter - BASE).count_ones() as usize).sum();
    if count > MOST_EDGES {
        return Err(format!("the graph is over the limit of {MOST_EDGES} edges: it has {count}"));
    }
    let bits = letters.iter().flat_map(|letter| (0..6).rev().map(move |bit| (letter - BASE) >> bit & 1 == 1));
    let pairs = (1..order).inspect(|_| cancellation_point()).flat_map(|b| (0..b).map(move |a| (a, b)));
    Ok(numbered(order, pairs.zip(bits).filter_map(|(pair, is_edge)| is_edge.then_some(pair)).collect()))
}

/// The number of vertices, and the letters after it.
fn split_order(line: &str) -> Result<(u128, &[u8]), String> {
    if !line.bytes().all(|letter| (BASE..=b'~').contains(&letter)) {
        return Err(format!("graph6 and sparse6 have only the letters from ? to ~, unlike {}", quoted(line)));
    }
    let (digits, letters) = match line.as_bytes() {
        [b'~', b'~', rest @ ..] => rest.split_at_checked(6),
        [b'~', rest @ ..] => rest.split_at_checked(3),
        short => short.split_at_checked(1),
    }
    .ok_or("the number of vertices is cut short")?;
    Ok((digits.iter().fold(0, |order, digit| order << 6 | u128::from(digit - BASE)), letters))
}

/// The number of vertices, and the letters of the triangle.
fn split(line: &str) -> Result<(usize, &[u8]), String> {
    if line.starts_with('&') || line.starts_with(">>digraph6<<") {
        return Err(format!("this is digraph6: {}", super::declared::DIRECTED));
    }
    if line.starts_with(';') {
        return Err("this is incremental sparse6; nauty's `copyg -s` writes each graph whole".into());
    }
    let (order, letters) = split_order(line)?;
    let needed = (order * order.saturating_sub(1) / 2).div_ceil(6);
    if needed != letters.len() as u128 {
        let found = letters.len();
        return Err(format!(
            "in graph6, {order} vertices need {needed} more letters, but the line has {found}"
        ));
    }
    Ok((order as usize, letters))
}
