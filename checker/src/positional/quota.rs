//! Goals that ask for part of a set: a share of it, or a lead in it.

use crate::cells::CellSet;
use crate::game::{Cell, Game, Side};

struct Quota {
    /// The cells of the set that were free at the start.
    cells: Vec<Cell>,
    /// How many of those Maker needs.
    wanted: usize,
}

pub(super) struct Quotas {
    quotas: Vec<Quota>,
    /// Whether one stone of Breaker's spoils a set.
    pub is_lead: bool,
}

impl Quotas {
    /// `wanted` gives the number of cells that Maker needs in a set of some size.
    pub fn new(game: &Game, is_lead: bool, wanted: impl Fn(usize) -> usize) -> Self {
        let placed = |side: Side, set: &[Cell]| {
            set.iter().filter(|cell| game.placed[side].binary_search(cell).is_ok()).count()
        };
        let open = game.goal.sets().iter().filter(|set| !is_lead || placed(Side::Breaker, set) == 0);
        let quota = |set: &Vec<Cell>| Quota {
            cells: set.iter().copied().filter(|&cell| !game.is_placed(cell)).collect(),
            wanted: wanted(set.len()).saturating_sub(placed(Side::Maker, set)),
        };
        Quotas { quotas: open.map(quota).collect(), is_lead }
    }

    /// The fewest further stones that give Maker the goal, if any do.
    pub fn distance(&self, maker: &CellSet, breaker: &CellSet) -> Option<u32> {
        let distance = |quota: &Quota| {
            let count = |stones: &CellSet| quota.cells.iter().filter(|&&cell| stones.contains(cell)).count();
            let lost = count(breaker);
            let is_open = quota.cells.len() - lost >= quota.wanted && !(self.is_lead && lost > 0);
            is_open.then(|| quota.wanted.saturating_sub(count(maker)) as u32)
        };
        self.quotas.iter().filter_map(distance).min()
    }
}
