//! Follows a proof through a play. The proof lists only some of the loser's moves, so the cursor keeps an *imagined*
//! position that is no better for the winner than the real one, and the real cell for each of its free cells.

use std::sync::Arc;

use gamecert_check::convention::{Convention, Position, Step, Task};
use gamecert_check::game::Cell;

use super::book::Book;

#[derive(Clone)]
pub(super) struct Cursor {
    book: Arc<Book>,
    task: Arc<Task>,
    imagined: Position,
    real: Vec<Cell>,
    /// `None` once the imagined position has a winner. A criterion stays to the end.
    step: Option<Step>,
    /// In Client-Waiter, real cells: a forced offer that Waiter has put off, with Client's choice first; or a cell that
    /// Client needs. Each relies on those before it.
    owed: Vec<Vec<Cell>>,
}

impl Cursor {
    pub fn new(book: Arc<Book>, task: Arc<Task>, imagined: Position) -> Cursor {
        let real = (0..imagined.owners().len()).map(Cell::new).collect();
        let mut cursor = Cursor { book, task, imagined, real, step: None, owed: vec![] };
        cursor.look_up();
        cursor
    }

    pub fn step(&self) -> Option<&Step> {
        self.step.as_ref()
    }

    pub fn fingerprint(&self) -> String {
        let real = self.to_real(&self.imagined.free_cells());
        let (position, sets) = (&self.imagined, self.imagined.sets(self.task.filler));
        format!("{:?} {sets:?} {real:?} {:?} {:?}", position.owners(), self.step, self.owed)
    }

    fn look_up(&mut self) {
        self.step =
            self.book.step(&self.imagined).filter(|_| self.imagined.winner(&self.task).is_none()).cloned();
        if let Some(Step::Like(order)) = &self.step {
            let (earlier, step) = self.book.like(&self.imagined, order).clone();
            let live_first = |position: &Position, live: &[Cell]| {
                let dead = position.free_cells().into_iter().filter(|cell| !live.contains(cell));
                Vec::from_iter(live.iter().copied().chain(dead))
            };
            let old = self.real.clone();
            for (new, cell) in
                live_first(&earlier, &earlier.live_cells()).iter().zip(live_first(&self.imagined, order))
            {
                self.real[new.index()] = old[cell.index()];
            }
            (self.imagined, self.step) = (earlier, Some(step));
        }
        match self.step.clone() {
            Some(Step::Only(cells)) => {
                self.imagined = self.imagined.only(&self.task, &cells);
                self.look_up();
            }
            Some(Step::Forced(pair)) => {
                self.imagined = self.imagined.after(&self.task, &pair);
                let Some(Step::Move(kept)) = self.book.step(&self.imagined).cloned() else { return };
                let order = if kept[0] == pair[0] { pair } else { [pair[1], pair[0]] };
                self.owed.push(self.to_real(&order));
                self.advance(&kept);
            }
            Some(Step::Singles) if self.task.convention == Convention::ClientWaiter => {
                self.owed.push(self.to_real(&self.imagined.sets(self.task.filler)[0]));
                self.step = None;
            }
            _ => {}
        }
    }

    fn advance(&mut self, cells: &[Cell]) {
        self.imagined = self.imagined.after(&self.task, cells);
        if matches!(self.step, Some(Step::Move(_) | Step::Replies | Step::Forced(_))) {
            self.look_up();
        }
    }

    fn to_real(&self, cells: &[Cell]) -> Vec<Cell> {
        cells.iter().map(|cell| self.real[cell.index()]).collect()
    }

    fn to_imagined(&self, cells: &[Cell]) -> Vec<Cell> {
        self.imagined
            .free_cells()
            .into_iter()
            .filter(|cell| cells.contains(&self.real[cell.index()]))
            .collect()
    }

    /// Takes in a move of the loser's, and returns Client's choice if that is owed.
    pub fn meet(&mut self, cells: &[Cell]) -> Option<Cell> {
        if let Some(place) = self.owed.iter().position(|owed| owed.iter().any(|cell| cells.contains(cell))) {
            let (offered, rest): (Vec<Cell>, _) =
                self.owed.remove(place).iter().partition(|cell| cells.contains(cell));
            if !rest.is_empty() || offered.len() == 1 {
                // Waiter has split the pair, so its other cell completes a set.
                self.owed.splice(place.., [rest]);
                self.step = None;
            }
            return Some(offered[0]);
        }
        let mut cells = self.to_imagined(cells);
        if self.step == Some(Step::Replies) && self.imagined.offer().is_empty() {
            cells = self.listed_instead(&cells);
        }
        if self.step.is_some() {
            self.advance(&cells);
        }
        None
    }

    /// The listed move that is as good, whose cells then stand for those that were played.
    fn listed_instead(&mut self, played: &[Cell]) -> Vec<Cell> {
        let (is_as_safe, has_offers) = (self.imagined.safety(), self.task.convention.has_offers());
        let candidates = match has_offers {
            true => self.imagined.free_cells(),
            false => self.imagined.replies(&self.task).flatten().collect(),
        };
        let (mut listed, played_for_real) = (vec![], self.to_real(played));
        for (&cell, real) in played.iter().zip(played_for_real) {
            let serves = |other: &&Cell| {
                !listed.contains(*other)
                    && is_as_safe(**other, cell)
                    && (!has_offers || is_as_safe(cell, **other))
            };
            let other = *candidates.iter().find(serves).unwrap_or(&cell);
            // An earlier swap may have moved it.
            let holder =
                candidates.iter().chain([&cell]).find(|it| self.real[it.index()] == real).unwrap_or(&cell);
            self.real.swap(other.index(), holder.index());
            listed.push(other);
        }
        listed.sort_unstable();
        listed
    }

    /// Makes the winner's move. `None` if any move will do.
    pub fn play(&mut self) -> Option<Vec<Cell>> {
        let (position, task) = (&self.imagined, &*self.task);
        if position.winner(task).is_some() {
            self.step = None;
        }
        let (free, sets) = (position.free_cells(), position.sets(task.filler));
        let cells = match self.step.as_ref()? {
            Step::Move(cells) => cells.clone(),
            Step::Singles => vec![free.iter().copied().min_by_key(|&cell| sets.contains(&vec![cell]))?],
            Step::Potential => {
                let weight = |cell: &Cell| -> f64 {
                    let own = sets.iter().filter(|set| set.contains(cell));
                    own.map(|set| (task.move_size.max(2) as f64).powi(-(set.len() as i32))).sum()
                };
                let allowed = if position.offer().is_empty() { &free } else { position.offer() };
                vec![*allowed.iter().min_by(|a, b| weight(a).total_cmp(&weight(b)))?]
            }
            Step::Pairing(pairs) if task.convention.has_offers() => {
                let [a, b] = *pairs.iter().find(|pair| position.is_free(pair[0]))?;
                vec![a.min(b), a.max(b)]
            }
            Step::Pairing(pairs) => {
                let rank = |cell: &Cell| match pairs.iter().find(|pair| pair.contains(cell)) {
                    None => 1,
                    Some(&[a, b]) => match position.owners()[if a == *cell { b } else { a }.index()] {
                        Some(owner) if owner == task.attacker => 0,
                        None => 2,
                        Some(_) => 3,
                    },
                };
                vec![free.into_iter().min_by_key(rank)?]
            }
            Step::Replies | Step::Forced(_) | Step::Like(_) | Step::Only(_) => return None,
        };
        let real = self.to_real(&cells);
        self.advance(&cells);
        Some(real)
    }
}
