//! Wythoff's game: its lost pairs of any size, and the Grundy values of small ones.

use super::{ImpartialFault, Piece};

/// The largest heap in a table of Wythoff's game.
pub const LARGEST_TABULATED_PAIR: u64 = 4000;

/// Sound (Wythoff): the lost pairs are ⌊kφ⌋ and ⌊kφ⌋ + k, where φ = (1 + √5) / 2. Heaps are at most 10^18.
pub(super) fn is_lost(a: u64, b: u64) -> bool {
    let k = u128::from(a.abs_diff(b));
    u128::from(a.min(b)) == (k + (5 * k * k).isqrt()) / 2
}

/// The values so far in each line along which a move goes, as bit sets. The table is read row by row.
pub(super) struct PairCheck {
    rows: Vec<Vec<u64>>,
    columns: Vec<Vec<u64>>,
    diagonals: Vec<Vec<u64>>,
}

impl PairCheck {
    pub fn new(rows: usize, columns: usize) -> Self {
        let sets = |count| vec![vec![]; count];
        PairCheck { rows: sets(rows), columns: sets(columns), diagonals: sets(rows + columns) }
    }

    /// Requires `value` to be that of the entry `index`. All earlier ones were accepted.
    pub fn accept(&mut self, index: usize, value: u16) -> Result<(), ImpartialFault> {
        let width = self.columns.len();
        let (a, b) = (index / width, index % width);
        let mut lines = [&mut self.rows[a], &mut self.columns[b], &mut self.diagonals[width + a - b]];
        let (word, bit) = (usize::from(value / 64), u32::from(value % 64));
        for line in &mut lines {
            line.resize(line.len().max(word + 1), 0);
        }
        let [row, column, diagonal] = &lines;
        let below = row[..word].iter().zip(&column[..word]).zip(&diagonal[..word]);
        let is_full_below = below.fold(u64::MAX, |all, ((x, y), z)| all & (x | y | z)) == u64::MAX;
        if !is_full_below || (row[word] | column[word] | diagonal[word]).trailing_ones() != bit {
            return Err(ImpartialFault::NotMex(Piece::Two(a as u64, b as u64), value));
        }
        lines.iter_mut().for_each(|line| line[word] |= 1 << bit);
        Ok(())
    }
}
