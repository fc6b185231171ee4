//! Tells formats apart by content.
//!
//! Almost any text is a plain list of sets. So that reading is given only where no other one is likely.

use super::arena::pgsolver;
use super::hgr::{self, Header};
use super::rows::{Row, is_number, rows, title_above_numbers};
use super::{Format, cnf, graph, pg};
use crate::input::{InputError, quoted};

pub(super) const NAME_A_FAMILY: &str = "name a family with it, such as domination:FILE or connectivity:FILE";

/// A first set that happens to count this many lines below it is too unlikely.
const TOO_MANY_FOR_CHANCE: usize = 100;
/// Plain lists often start with `1 2` or `2 3`. Those are not taken for the headers of damaged files.
const FEWEST_SETS_IF_DAMAGED: usize = 3;

pub(super) fn nothing_here() -> InputError {
    InputError::new("there is no game here: the text is empty or all comments")
}

pub(super) fn detect(text: &str, name: &str) -> Result<Format, InputError> {
    if text.trim_start().starts_with(['{', '[']) && !graph::is_graph6(text) {
        return Ok(Format::Json);
    }
    // A header counts wherever it stands, so that its reader reports what is wrong above it.
    for (number, line) in (1..).zip(text.lines().map(str::trim_start)) {
        if let Some(format) = announced_by(line).map_err(|cause| InputError::at(number, cause))? {
            return Ok(format);
        }
    }
    let first = rows(text).next().ok_or_else(nothing_here)?;
    if graph::is_graph6(text) {
        return Err(doubt(first, &format!("graph6 ({NAME_A_FAMILY})")));
    }
    if rows(text).take(2).any(|row| pgsolver::is_node(row.text)) {
        return Err(doubt(first, "part of a PGSolver arena with no header (--format pgsolver)"));
    }
    if let Some(header) = Header::of_hmetis(first.text)
        && is_hmetis(text, name, first, header)?
    {
        return Ok(Format::Hgr);
    }
    require_only_sets(text, first).map(|()| Format::Plain)
}

fn announced_by(line: &str) -> Result<Option<Format>, String> {
    if line.starts_with('#') {
        return Ok(pg::is_keyword_line(line).then_some(Format::Pg));
    }
    if !line.starts_with(['p', 'P']) {
        return Ok(None);
    }
    let lower = line.to_lowercase();
    match lower.split_whitespace().take(5).collect::<Vec<_>>()[..] {
        ["p", "cnf", ..] => Ok(Some(Format::Cnf)),
        ["p", "hs", ..] => Ok(Some(Format::Pace)),
        _ if graph::is_dimacs_header(line) => Ok(Some(Format::DimacsGraph)),
        _ if pgsolver::is_header(line) => Ok(Some(Format::PgSolver)),
        ["parity", size] if is_number(size) => Ok(Some(Format::PgSolver)),
        ["p", problem, size, ..] if !is_number(problem) && is_number(size) => {
            Err(format!("{} may be the header of an unknown format, or a set (--format plain)", quoted(line)))
        }
        _ => Ok(None),
    }
}

fn doubt(row: Row, other: &str) -> InputError {
    InputError::at(row.number, format!("{} may be {other}, or a set (--format plain)", quoted(row.text)))
}

/// Decides about a text whose `first` row could be `header`.
fn is_hmetis(text: &str, name: &str, first: Row, header: Header) -> Result<bool, InputError> {
    let is_marked = text.lines().any(|line| line.trim_start().starts_with('%'))
        || name.to_lowercase().split('.').skip(1).any(|extension| extension == "hgr");
    let body = || rows(text).skip(1);
    let has_its_lines = body().count() == header.lines();
    if has_its_lines && (is_marked || header.sets >= TOO_MANY_FOR_CHANCE) {
        return Ok(true);
    }
    let Err(error) = hgr::read(text) else {
        return Err(doubt(first, "the header of hMETIS (--format hmetis)"));
    };
    let is_cell = |word: &str| word.parse().is_ok_and(|cell| (1..=header.cells).contains(&cell));
    let has_its_cells =
        || body().take(header.sets).all(|row| row.words().skip(header.weighs_sets.into()).all(is_cell));
    if is_marked || (header.sets >= FEWEST_SETS_IF_DAMAGED && (has_its_lines || has_its_cells())) {
        let cause =
            format!("as hMETIS, {}; if {} is a set, give --format plain", error.cause, quoted(first.text));
        return Err(InputError { cause, ..error });
    }
    Ok(false)
}

fn require_only_sets(text: &str, first: Row) -> Result<(), InputError> {
    if title_above_numbers(text).is_some() {
        let kind = if cnf::is_comment(first.text) { "a comment or a title" } else { "a title" };
        return Err(doubt(first, &format!("{kind} (put # before it)")));
    }
    let is_negative =
        |word: &str| word.strip_prefix('-').is_some_and(|rest| !rest.is_empty() && is_number(rest));
    let is_clause = |row: Row| row.words().last() == Some("0") && row.words().all(is_number);
    let negated = text.contains('-').then(|| rows(text).find(|row| row.words().any(is_negative))).flatten();
    if let Some(row) = negated.or_else(|| rows(text).all(is_clause).then_some(first)) {
        return Err(doubt(row, "a clause of CNF that lacks its `p cnf` header"));
    }
    let is_markup = |text: &str| "{}[]<>|=:`".chars().any(|mark| text.contains(mark));
    let marked = is_markup(text).then(|| rows(text).find(|row| row.words().any(is_markup))).flatten();
    marked.map_or(Ok(()), |row| Err(doubt(row, "in a format that is not known")))
}
