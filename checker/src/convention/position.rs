//! A position, reduced to what still matters: the free cells that each side lacks of its sets.

use std::sync::Arc;

use super::{Convention, Game, Moves, Task};
use crate::game::{BySide, Cell, Side};

type Family = Vec<Vec<Cell>>;

#[derive(Clone, Debug)]
pub struct Position {
    owners: Vec<Option<Side>>,
    free: usize,
    /// The cells of which Client must now keep one, if any.
    offer: Vec<Cell>,
    sets: Arc<BySide<Family>>,
}

impl Position {
    pub fn start(Game { convention, board }: &Game, task: &Task) -> Position {
        let mut owners = vec![None; board.cells.len()];
        for side in Side::BOTH {
            board.placed[side].iter().for_each(|cell| owners[cell.index()] = Some(side));
        }
        let has_sets = |side| side == Side::Maker || *convention == Convention::AvoiderAvoider;
        let sets = BySide::from_fn(|side| if has_sets(side) { board.goal.sets() } else { &[] });
        Position::reduced(task, owners, board.free_count(), sets)
    }

    fn reduced(task: &Task, owners: Vec<Option<Side>>, free: usize, sets: BySide<&[Vec<Cell>]>) -> Position {
        let sets = BySide::from_fn(|side| {
            let open =
                sets[side].iter().filter(|set| set.iter().all(|cell| owners[cell.index()] != Some(!side)));
            let lacking = open
                .map(|set| Vec::from_iter(set.iter().copied().filter(|cell| owners[cell.index()].is_none())));
            // Sound: a set is never filled if it lacks more cells than its side will get.
            minimal(lacking.filter(|set| set.len() <= task.stones_left(side, free)).collect())
        });
        Position { owners, free, offer: vec![], sets: sets.into() }
    }

    pub fn owners(&self) -> &[Option<Side>] {
        &self.owners
    }

    pub fn offer(&self) -> &[Cell] {
        &self.offer
    }

    /// The minimal ones of those that `side` may still fill, each as the cells that it lacks.
    pub fn sets(&self, side: Side) -> &[Vec<Cell>] {
        &self.sets[side]
    }

    pub fn free_count(&self) -> usize {
        self.free
    }

    pub fn is_free(&self, cell: Cell) -> bool {
        self.owners.get(cell.index()) == Some(&None)
    }

    pub fn free_cells(&self) -> Vec<Cell> {
        (0..self.owners.len()).map(Cell::new).filter(|&cell| self.is_free(cell)).collect()
    }

    /// The cells that lie in some set, ascending. The other free cells are dead.
    pub fn live_cells(&self) -> Vec<Cell> {
        let mut cells = Vec::from_iter(self.sets.maker.iter().chain(&self.sets.breaker).flatten().copied());
        cells.sort_unstable();
        cells.dedup();
        cells
    }

    /// The side that gets its way however play goes on, because a set is filled or the filler has none left.
    pub fn winner(&self, task: &Task) -> Option<Side> {
        let filled = Side::BOTH.into_iter().find(|&side| self.sets[side].first().is_some_and(Vec::is_empty));
        let winner = filled.map(|side| task.convention.winner_if_filled_by(side));
        winner.or(self.sets[task.filler].is_empty().then_some(!task.attacker))
    }

    /// There is one unless there is a [winner](Self::winner).
    pub fn mover(&self, task: &Task) -> Option<Side> {
        if self.offer.is_empty() { task.mover(self.free) } else { Some(Side::Maker) }
    }

    pub(super) fn is_legal(&self, task: &Task, cells: &[Cell]) -> bool {
        match cells {
            [cell] if !self.offer.is_empty() => self.offer.contains(cell),
            _ => {
                self.offer.is_empty()
                    && cells.len() == task.move_size.min(self.free)
                    && cells.is_sorted_by(|a, b| a < b)
                    && cells.iter().all(|&cell| self.is_free(cell))
            }
        }
    }

    /// The position after a legal move. One that has a winner stays as it is.
    pub fn after(&self, task: &Task, cells: &[Cell]) -> Position {
        if self.winner(task).is_some() {
            return self.clone();
        } else if task.convention.has_offers() && self.offer.is_empty() {
            return Position { offer: cells.to_vec(), ..self.clone() };
        }
        let mut owners = self.owners.clone();
        self.offer.iter().for_each(|cell| owners[cell.index()] = Some(Side::Breaker));
        owners[cells[0].index()] = self.mover(task);
        let free = self.free - self.offer.len().max(1);
        Position::reduced(task, owners, free, BySide::from_fn(|side| self.sets(side)))
    }

    /// The position with only those of the filler's sets that lie within `cells`.
    pub fn only(&self, task: &Task, cells: &[Cell]) -> Position {
        let mut sets = BySide::clone(&self.sets);
        sets[task.filler].retain(|set| set.iter().all(|cell| cells.contains(cell)));
        Position { sets: sets.into(), ..self.clone() }
    }

    /// The mover's moves, without those that are no better than one that is listed.
    pub fn replies(&self, task: &Task) -> Moves {
        if !self.offer.is_empty() {
            return Moves::among(self.offer.clone(), 1);
        }
        let (is_as_safe, free) = (self.safety(), self.free_cells());
        if task.convention.has_offers() {
            // Sound: if each of two cells is as safe as the other, swapping them maps the sets onto themselves.
            let mut classes: Vec<Vec<Cell>> = vec![];
            for cell in free {
                match classes
                    .iter_mut()
                    .find(|class| is_as_safe(class[0], cell) && is_as_safe(cell, class[0]))
                {
                    Some(class) => class.push(cell),
                    None => classes.push(vec![cell]),
                }
            }
            return Moves::by_class(classes, task.move_size.min(self.free));
        }
        // Sound: let a be as safe as b, and swap the two names after the move at b. Each set of the mover's after a
        // then holds one of those after b, and each set of the rival's after b holds one of those after a.
        let mut kept: Vec<Cell> = vec![];
        for cell in free {
            if !kept.iter().any(|&other| is_as_safe(other, cell)) {
                kept.retain(|&other| !is_as_safe(cell, other));
                kept.push(cell);
            }
        }
        Moves::among(kept, 1)
    }

    /// Tells whether a free cell a is *as safe as* b: for each side, b is a set by itself, or is in every set with a.
    pub fn safety(&self) -> impl Fn(Cell, Cell) -> bool {
        let by_cell = [&self.sets.maker, &self.sets.breaker].map(|sets| {
            let mut by_cell = vec![vec![]; if sets.is_empty() { 0 } else { self.owners.len() }];
            sets.iter().for_each(|set| set.iter().for_each(|cell| by_cell[cell.index()].push(set)));
            by_cell
        });
        move |a: Cell, b: Cell| {
            by_cell.iter().filter(|by_cell| !by_cell.is_empty()).all(|by_cell| {
                by_cell[b.index()].iter().any(|set| set.len() == 1)
                    || by_cell[a.index()].iter().all(|set| set.contains(&b))
            })
        }
    }

    /// The number of free cells and the sets, with each live cell named by its place in `order`, which lists them all.
    pub fn form(&self, order: &[Cell]) -> Box<[u32]> {
        let mut places = vec![0; self.owners.len()];
        order.iter().zip(0..).for_each(|(cell, place)| places[cell.index()] = place);
        let mut form = vec![self.free as u32, self.sets.maker.len() as u32];
        for sets in [&self.sets.maker, &self.sets.breaker] {
            let mut cells = Vec::from_iter(sets.iter().flatten().map(|cell| places[cell.index()]));
            let mut rest = &mut cells[..];
            let mut sets = Vec::from_iter(sets.iter().filter_map(|set| rest.split_off_mut(..set.len())));
            sets.iter_mut().for_each(|set| set.sort_unstable());
            sets.sort_unstable();
            for set in sets {
                form.push(set.len() as u32);
                form.extend_from_slice(set);
            }
        }
        form.into()
    }
}

/// Sound: whoever owns a set owns each set within it, and no later.
fn minimal(mut sets: Family) -> Family {
    sets.sort_unstable_by(|a, b| (a.len(), a).cmp(&(b.len(), b)));
    sets.dedup();
    let (mut kept, mut smaller): (Family, usize) = (Vec::with_capacity(sets.len()), 0);
    for set in sets {
        if kept.last().is_some_and(|last| last.len() < set.len()) {
            smaller = kept.len();
        }
        if !kept[..smaller].iter().any(|inner| inner.iter().all(|cell| set.contains(cell))) {
            kept.push(set);
        }
    }
    kept
}
