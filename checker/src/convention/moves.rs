//! Lists moves one at a time, since there may be too many offers to hold.

use crate::game::Cell;

/// The ways to pick some cells from a list of classes, always the first ones of each class. Each is ascending.
#[derive(Clone, Debug, Default)]
pub struct Moves {
    /// Class by class, each cell with the place at which the next class starts.
    cells: Vec<(Cell, usize)>,
    /// The places of the next move.
    picked: Option<Vec<usize>>,
}

impl Moves {
    /// Every subset of `cells` that has this size.
    pub fn among(cells: Vec<Cell>, size: usize) -> Moves {
        Moves::of(cells.into_iter().zip(1..).collect(), size)
    }

    pub(super) fn by_class(classes: Vec<Vec<Cell>>, size: usize) -> Moves {
        let mut cells = vec![];
        for class in classes {
            let end = cells.len() + class.len();
            cells.extend(class.into_iter().map(|cell| (cell, end)));
        }
        Moves::of(cells, size)
    }

    pub(super) fn only(cells: &[Cell]) -> Moves {
        Moves::among(cells.to_vec(), cells.len())
    }

    fn of(cells: Vec<(Cell, usize)>, size: usize) -> Moves {
        Moves { picked: (size <= cells.len()).then(|| (0..size).collect()), cells }
    }
}

impl Iterator for Moves {
    type Item = Vec<Cell>;

    fn next(&mut self) -> Option<Vec<Cell>> {
        let mut picked = self.picked.take()?;
        let mut cells = Vec::from_iter(picked.iter().map(|&place| self.cells[place].0));
        cells.sort_unstable();
        // The last pick that can go on to the next class does, and the later picks follow right behind it.
        let next_class = |index: usize| self.cells[picked[index]].1;
        let has_room = |&index: &usize| next_class(index) + picked.len() - index <= self.cells.len();
        if let Some(index) = (0..picked.len()).rfind(has_room) {
            let start = next_class(index);
            picked[index..].iter_mut().zip(start..).for_each(|(place, next)| *place = next);
            self.picked = Some(picked);
        }
        Some(cells)
    }
}
