//! Numbers cells in the order in which a file declares them.

use std::borrow::Cow;

use rustc_hash::FxHashMap;

use crate::game::Cell;

#[derive(Default)]
pub(super) struct Names<'a> {
    cells: FxHashMap<Cow<'a, str>, Cell>,
}

impl<'a> Names<'a> {
    /// Declaring a name again is harmless.
    pub fn declare(&mut self, name: impl Into<Cow<'a, str>>) -> Cell {
        let next = Cell::new(self.cells.len());
        *self.cells.entry(name.into()).or_insert(next)
    }

    pub fn get(&self, name: &str) -> Option<Cell> {
        self.cells.get(name).copied()
    }

    pub fn into_list(self) -> Vec<String> {
        let mut list = vec![String::new(); self.cells.len()];
        self.cells.into_iter().for_each(|(name, cell)| list[cell.index()] = name.into_owned());
        list
    }
}
