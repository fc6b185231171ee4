//! A plain bit set of cells. Sets that meet in one operation were made for the same number of cells.

use crate::game::Cell;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct CellSet {
    words: Vec<u64>,
}

impl CellSet {
    pub fn empty(cell_count: usize) -> Self {
        CellSet { words: vec![0; cell_count.div_ceil(64)] }
    }

    pub fn of(cell_count: usize, cells: impl IntoIterator<Item = Cell>) -> Self {
        let mut set = CellSet::empty(cell_count);
        cells.into_iter().for_each(|cell| set.insert(cell));
        set
    }

    /// The cells from `64 * index` on, lowest first.
    pub fn word(&self, index: usize) -> u64 {
        self.words[index]
    }

    pub fn contains(&self, cell: Cell) -> bool {
        self.words.get(cell.index() / 64).is_some_and(|word| word >> (cell.0 % 64) & 1 == 1)
    }

    pub fn insert(&mut self, cell: Cell) {
        self.words[cell.index() / 64] |= 1 << (cell.0 % 64);
    }

    pub fn remove(&mut self, cell: Cell) {
        self.words[cell.index() / 64] &= !(1 << (cell.0 % 64));
    }

    pub fn insert_all(&mut self, other: &CellSet) {
        self.words.iter_mut().zip(&other.words).for_each(|(word, other)| *word |= other);
    }

    pub fn remove_all(&mut self, other: &CellSet) {
        self.words.iter_mut().zip(&other.words).for_each(|(word, other)| *word &= !other);
    }

    pub fn without(&self, other: &CellSet) -> CellSet {
        let mut rest = self.clone();
        rest.remove_all(other);
        rest
    }

    pub fn is_within(&self, other: &CellSet) -> bool {
        self.words.iter().zip(&other.words).all(|(word, other)| word & !other == 0)
    }

    pub fn first_shared(&self, other: &CellSet) -> Option<Cell> {
        self.iter().find(|&cell| other.contains(cell))
    }

    pub fn iter(&self) -> impl Iterator<Item = Cell> + '_ {
        self.words.iter().enumerate().flat_map(|(index, &word)| {
            let rests = std::iter::successors(Some(word), |rest| Some(rest & rest.wrapping_sub(1)));
            rests
                .take_while(|&rest| rest != 0)
                .map(move |rest| Cell::new(64 * index + rest.trailing_zeros() as usize))
        })
    }
}
