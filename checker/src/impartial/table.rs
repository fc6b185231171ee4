//! The Grundy values that are known of one part.

use super::heaps::HeapCheck;
use super::wythoff::{self, PairCheck};
use super::{ImpartialFault, LARGEST_TABULATED_PAIR, Period, Piece, Rules, Sieve, Step};
use crate::Fault;
use crate::lines::Lines;

pub const LONGEST_TABLE: usize = 100_000_000;

/// With each piece, it has all that a move can leave of that piece. The default is empty.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Table {
    /// By heap or by node. In Wythoff's game, row by row.
    pub values: Vec<u16>,
    /// The length of a row in Wythoff's game, and otherwise 0.
    pub columns: usize,
    pub period: Option<Period>,
}

impl Table {
    /// The Grundy value of a piece that fits the rules, if it is known.
    pub fn value(&self, rules: &Rules, piece: Piece) -> Option<u64> {
        let entry = |index: u64| self.values.get(usize::try_from(index).ok()?).map(|&value| u64::from(value));
        match (rules, piece.sorted()) {
            (Rules::Nim, Piece::One(heap)) => Some(heap),
            (_, Piece::One(heap)) => entry(heap).or_else(|| entry(self.period?.reduce(heap))),
            (_, Piece::Two(a, b)) => {
                let columns = self.columns as u64;
                let listed = if b < columns { entry(a * columns + b) } else { None };
                listed.or_else(|| wythoff::is_lost(a, b).then_some(0))
            }
        }
    }

    /// Reads and checks the `length` values that follow a step `table`.
    pub(super) fn read(
        rules: &Rules,
        (length, columns, sieve): (usize, usize, Sieve),
        lines: &mut Lines,
    ) -> Result<Table, Fault> {
        let side = 1..=LARGEST_TABULATED_PAIR as usize + 1;
        let fits = match rules {
            Rules::Nim => false,
            Rules::Wythoff => side.contains(&columns) && length % columns == 0 && length / columns <= columns,
            Rules::Graph(graph) => columns == 0 && length == graph.ids.len(),
            _ => columns == 0,
        };
        if !fits || !(1..=LONGEST_TABLE).contains(&length) {
            return Err(ImpartialFault::BadShape.into());
        }
        let values = match rules {
            Rules::Wythoff => {
                let mut check = PairCheck::new(length / columns, columns);
                read_values(length, lines, |values, value| check.accept(values.len(), value))?
            }
            Rules::Graph(graph) => {
                let values = read_values(length, lines, |_, _| Ok(()))?;
                graph.require_mex(&values).map(|()| values)?
            }
            _ => {
                let mut check = HeapCheck::new(rules, sieve);
                read_values(length, lines, |values, value| check.accept(values, value))?
            }
        };
        Ok(Table { values, columns, period: None })
    }
}

fn read_values(
    length: usize,
    lines: &mut Lines,
    mut accept: impl FnMut(&[u16], u16) -> Result<(), ImpartialFault>,
) -> Result<Vec<u16>, Fault> {
    let mut values = vec![];
    while values.len() < length {
        let step = lines.next()?.ok_or(Fault::Unfinished)?;
        lines.rule = Some("values");
        let more = match step {
            Step::Values(more) if more.len() <= length - values.len() => more,
            _ => return Err(ImpartialFault::WrongLength(length).into()),
        };
        for value in more {
            accept(&values, value)?;
            values.push(value);
        }
    }
    Ok(values)
}
