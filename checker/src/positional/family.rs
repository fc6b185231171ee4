//! The sets that one player can still fill, reduced to the cells that were free at the start.

use crate::cells::CellSet;
use crate::game::Cell;

/// The cells of a set that fall in one word of a [`CellSet`]. Sets stay small on the largest boards.
#[derive(Clone, Copy)]
struct Chunk {
    word: usize,
    bits: u64,
}

/// Distinct sets in ascending order, named by their place in that order.
pub(super) struct Family {
    sets: Vec<Vec<Cell>>,
    chunks: Vec<Chunk>,
    chunk_starts: Vec<usize>,
    through: Vec<Vec<u32>>,
}

impl Family {
    pub fn new(cell_count: usize, mut sets: Vec<Vec<Cell>>) -> Self {
        sets.sort_unstable();
        sets.dedup();
        let (mut chunks, mut chunk_starts, mut through) = (vec![], vec![0], vec![vec![]; cell_count]);
        for (number, set) in sets.iter().enumerate() {
            for run in set.chunk_by(|a, b| a.0 / 64 == b.0 / 64) {
                let bits = run.iter().map(|cell| 1 << (cell.0 % 64)).sum();
                chunks.push(Chunk { word: run[0].index() / 64, bits });
            }
            chunk_starts.push(chunks.len());
            set.iter().for_each(|cell| through[cell.index()].push(number as u32));
        }
        Family { sets, chunks, chunk_starts, through }
    }

    pub fn sets(&self) -> &[Vec<Cell>] {
        &self.sets
    }

    pub fn through(&self, cell: Cell) -> impl Iterator<Item = usize> + '_ {
        self.through[cell.index()].iter().map(|&set| set as usize)
    }

    pub fn holds(&self, set: usize, cell: Cell) -> bool {
        self.chunks(set).any(|chunk| chunk.word == cell.index() / 64 && chunk.bits >> (cell.0 % 64) & 1 == 1)
    }

    pub fn meets(&self, set: usize, cells: &CellSet) -> bool {
        self.chunks(set).any(|chunk| chunk.bits & cells.word(chunk.word) != 0)
    }

    pub fn is_within(&self, set: usize, cells: &CellSet) -> bool {
        self.chunks(set).all(|chunk| chunk.bits & !cells.word(chunk.word) == 0)
    }

    /// How many cells of the set lie in `cells`.
    pub fn count(&self, set: usize, cells: &CellSet) -> u32 {
        self.chunks(set).map(|chunk| (chunk.bits & cells.word(chunk.word)).count_ones()).sum()
    }

    fn chunks(&self, set: usize) -> impl Iterator<Item = &Chunk> {
        self.chunks[self.chunk_starts[set]..self.chunk_starts[set + 1]].iter()
    }
}
