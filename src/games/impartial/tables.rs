//! Computes the tables that an answer needs, and no more, and writes them as steps of a certificate.

use std::collections::BTreeSet;
use std::time::{Duration, Instant};

use gamecert_check::impartial::{
    Game, LARGEST_TABULATED_PAIR, LONGEST_TABLE, Part, Piece, Rules, Sieve, Step, Table, Tally, Worth,
};

use super::sequence::Sequence;
use super::{graph, period, wythoff};
use crate::base::certificate::push_line;
use crate::base::limits::{Limits, Stop};
use crate::driver::SolveError;

/// With no deadline, how long a period is looked for when only a period can give the answer.
const DEFAULT_EFFORT: Duration = Duration::from_secs(60);
/// Up to this heap a table costs next to nothing.
const SMALL_HEAP: u64 = 1 << 12;
const SMALL_PAIR: u64 = 1 << 7;
/// For the table, its copy in the checker, its text, and the search for a period.
const BYTES_PER_VALUE: usize = 16;
const VALUES_PER_LINE: usize = 4096;

/// One of each for each part.
pub(super) struct Tables {
    pub tables: Vec<Table>,
    sieves: Vec<Sieve>,
}

impl Tables {
    pub fn empty(parts: usize) -> Self {
        Tables { tables: vec![Table::default(); parts], sieves: vec![Sieve::default(); parts] }
    }

    /// Makes the tables decide the position in normal play, and with `every_move` each position a move later.
    pub fn decide(&mut self, game: &Game, every_move: bool, limits: &Limits) -> Result<(), SolveError> {
        let is_small = |rules: &Rules, piece| match piece {
            Piece::One(heap) => heap <= SMALL_HEAP || matches!(rules, Rules::Graph(_)),
            Piece::Two(a, b) => a.max(b) <= SMALL_PAIR,
        };
        let is_quick = |rules: &Rules, piece| matches!(piece, Piece::One(_)) || is_small(rules, piece);
        // Equal pieces cancel, and one large pair of Wythoff's game is often decided by his theorem.
        self.cover_where(game, unpaired, is_quick, limits)?;
        if self.worth(game) == Worth::Unknown {
            let is_unknown = |rules: &Rules, piece| Table::default().value(rules, piece).is_none();
            self.cover_where(game, unpaired, is_unknown, limits)?;
        }
        // A move in one of two equal pieces may win too.
        if self.worth(game) != Worth::Value(0) {
            let is_alone = game.parts.iter().map(|part| part.pieces.len()).sum::<usize>() == 1;
            let is_wanted = |rules: &Rules, piece| is_small(rules, piece) || (every_move && !is_alone);
            self.cover_where(game, |part| part.pieces.clone(), is_wanted, limits)?;
        }
        Ok(())
    }

    fn worth(&self, game: &Game) -> Worth {
        Tally::new(&game.parts, &self.tables, game.parts.iter().map(|part| &part.pieces)).worth()
    }

    fn cover_where(
        &mut self,
        game: &Game,
        pieces_of: impl Fn(&Part) -> Vec<Piece>,
        is_wanted: impl Fn(&Rules, Piece) -> bool,
        limits: &Limits,
    ) -> Result<(), SolveError> {
        for (number, part) in game.parts.iter().enumerate() {
            let wanted = pieces_of(part).into_iter().filter(|&piece| is_wanted(&part.rules, piece));
            corner(wanted).map_or(Ok(()), |corner| self.cover(number, &part.rules, corner, limits))?;
        }
        Ok(())
    }

    /// Makes the part's table hold all pieces up to `corner`, or a period.
    pub fn cover(
        &mut self,
        part: usize,
        rules: &Rules,
        corner: Piece,
        limits: &Limits,
    ) -> Result<(), SolveError> {
        let held: usize = self.tables.iter().map(|table| table.values.len()).sum();
        let room = (limits.memory / BYTES_PER_VALUE).saturating_sub(held);
        let table = &mut self.tables[part];
        match (rules, corner) {
            (_, Piece::Two(small, large)) => {
                if large > LARGEST_TABULATED_PAIR {
                    return Err(Stop::TooLarge(format!(
                        "this needs Grundy values of Wythoff's game, which are computed only for heaps up to \
                         {LARGEST_TABULATED_PAIR}"
                    ))
                    .into());
                }
                let had = (table.values.len().checked_div(table.columns).unwrap_or(0), table.columns);
                let (rows, columns) = (had.0.max(small as usize + 1), had.1.max(large as usize + 1));
                if rows * columns > room {
                    return Err(Stop::Memory.into());
                } else if (rows, columns) != had {
                    *table = wythoff::table(rows - 1, columns - 1, limits)?;
                }
            }
            _ if table.value(rules, corner).is_some() => {}
            (Rules::Graph(graph), _) => *table = graph::table(graph)?,
            (_, Piece::One(heap)) => (*table, self.sieves[part]) = heap_table(rules, heap, room, limits)?,
        }
        Ok(())
    }

    pub fn write(&self, text: &mut Vec<u8>) {
        for (part, (Table { values, columns, period }, &sieve)) in
            self.tables.iter().zip(&self.sieves).enumerate()
        {
            if !values.is_empty() {
                push_line(text, &Step::Table { part, length: values.len(), columns: *columns, sieve });
                values.chunks(VALUES_PER_LINE).for_each(|some| push_line(text, &Step::Values(some.into())));
                period.iter().for_each(|&period| push_line(text, &Step::Period(period)));
            }
        }
    }
}

/// The least piece up to which a table holds all of these.
pub(super) fn corner(pieces: impl Iterator<Item = Piece>) -> Option<Piece> {
    pieces.map(Piece::sorted).reduce(|one, other| match (one, other) {
        (Piece::Two(a, b), Piece::Two(c, d)) => Piece::Two(a.max(c), b.max(d)),
        _ => one.max(other),
    })
}

/// The pieces that occur an odd number of times.
pub(super) fn unpaired(part: &Part) -> Vec<Piece> {
    let mut odd = BTreeSet::new();
    for piece in part.pieces.iter().map(|piece| piece.sorted()) {
        if !odd.remove(&piece) {
            odd.insert(piece);
        }
    }
    odd.into_iter().collect()
}

/// The values up to `heap`, or fewer that prove a period. There is `room` for so many.
fn heap_table(rules: &Rules, heap: u64, room: usize, limits: &Limits) -> Result<(Table, Sieve), Stop> {
    let (needs_period, started) = (heap >= LONGEST_TABLE as u64, Instant::now());
    let may_repeat = super::solve::may_prove_period(rules);
    if needs_period && !may_repeat {
        return Err(Stop::TooLarge(format!(
            "{rules} has no known period, so a heap must be below {LONGEST_TABLE}"
        )));
    }
    let wanted = (heap + 1).min(LONGEST_TABLE as u64) as usize;
    let is_tired = || needs_period && limits.deadline.is_none() && started.elapsed() > DEFAULT_EFFORT;
    let mut sequence = Sequence::new(rules);
    while sequence.values.len() < wanted && !is_tired() {
        // The table grows by an eighth at a time, so all searches for a period together take linear time.
        let goal = wanted.min(sequence.values.len() * 9 / 8 + 64);
        if goal > room {
            return Err(Stop::Memory);
        }
        sequence.refit();
        let mut reported = sequence.values.len();
        while sequence.values.len() < goal {
            sequence.grow()?;
            if sequence.work > 1 << 20 {
                limits.spend((sequence.values.len() - reported) as u64)?;
                (sequence.work, reported) = (0, sequence.values.len());
            }
        }
        if let Some((period, needed)) = may_repeat.then(|| period::find(rules, &sequence.values)).flatten() {
            sequence.values.truncate(needed);
            return Ok((Table { values: sequence.values, columns: 0, period: Some(period) }, sequence.sieve));
        }
    }
    if needs_period {
        let (count, effort) = (sequence.values.len(), DEFAULT_EFFORT.as_secs());
        let mut why = format!("its first {count} Grundy values prove no period");
        if count < wanted {
            why += &format!(" (the search ends after {effort} s, unless it has a time limit)");
        }
        return Err(Stop::TooLarge(why));
    }
    Ok((Table { values: sequence.values, ..Table::default() }, sequence.sieve))
}
