//! What Maker plays for.

use serde::{Deserialize, Serialize};

use super::Cell;

/// Maker's goal. More stones of Maker's, or fewer of Breaker's, never undo any of these.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase", deny_unknown_fields)]
pub enum Goal {
    /// Own every cell of one set.
    Fill { sets: Vec<Vec<Cell>> },
    /// Own this share of one set, rounded up.
    Share { sets: Vec<Vec<Cell>>, share: Share },
    /// Own `lead` cells of a set in which Breaker has none.
    Lead { sets: Vec<Vec<Cell>>, lead: u32 },
    /// Join all the terminals by chains of own cells. Cells are neighbours if they share a hub or a terminal.
    ///
    /// On a board, a hub is two cells that touch and a terminal is a border. On the edges of a graph, each is
    /// the edges at one vertex.
    Connect { hubs: Vec<Vec<Cell>>, terminals: Vec<Vec<Cell>> },
}

/// A fraction above 0 and at most 1, in lowest terms.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Share {
    pub numerator: u32,
    pub denominator: u32,
}

impl Share {
    /// `None` unless the fraction is above 0 and at most 1.
    pub fn new(numerator: u32, denominator: u32) -> Option<Self> {
        let (mut divisor, mut rest) = (denominator, numerator);
        while rest != 0 {
            (divisor, rest) = (rest, divisor % rest);
        }
        (0 < numerator && numerator <= denominator)
            .then(|| Share { numerator: numerator / divisor, denominator: denominator / divisor })
    }

    /// The cells that make this share of a set, rounded up.
    pub fn of(self, size: usize) -> usize {
        (size as u64 * u64::from(self.numerator)).div_ceil(self.denominator.into()) as usize
    }
}

impl Goal {
    /// The sets that the goal is about. A connection lists none.
    pub fn sets(&self) -> &[Vec<Cell>] {
        match self {
            Goal::Fill { sets } | Goal::Share { sets, .. } | Goal::Lead { sets, .. } => sets,
            Goal::Connect { .. } => &[],
        }
    }

    /// Every list of cells in the goal.
    pub fn lists(&self) -> impl Iterator<Item = &Vec<Cell>> {
        let (hubs, terminals) = match self {
            Goal::Connect { hubs, terminals } => (hubs.as_slice(), terminals.as_slice()),
            _ => (self.sets(), &[][..]),
        };
        hubs.iter().chain(terminals)
    }

    /// The sets, or the hubs and the terminals. The order within each group means nothing.
    pub fn groups_mut(&mut self) -> impl Iterator<Item = &mut Vec<Vec<Cell>>> {
        let (first, second) = match self {
            Goal::Fill { sets } | Goal::Share { sets, .. } | Goal::Lead { sets, .. } => (sets, None),
            Goal::Connect { hubs, terminals } => (hubs, Some(terminals)),
        };
        std::iter::once(first).chain(second)
    }

    /// The goal with each cell replaced by its image, and everything in one order.
    pub(crate) fn renumbered(&self, images: &[Cell]) -> Goal {
        let mut goal = self.clone();
        for (place, group) in goal.groups_mut().enumerate() {
            renumber(group, images);
            // Two terminals on the same cells still have to be joined.
            if place == 0 {
                group.dedup();
            }
        }
        goal
    }
}

/// Replaces each cell by its image, and sorts each list and the lists.
pub(super) fn renumber(lists: &mut [Vec<Cell>], images: &[Cell]) {
    for list in lists.iter_mut() {
        list.iter_mut().for_each(|cell| *cell = images[cell.index()]);
        list.sort_unstable();
    }
    lists.sort_unstable();
}
