//! Beck's criterion for Maker: many sets, of which few pass through any two cells.

use super::{ONE, Start, Unmet, Weight};
use crate::game::{Cell, Goal, Side};

/// The most sets through any two cells. It takes the sum of the squares of the sets' sizes in time.
pub fn pair_degree(sets: &[Vec<Cell>], cell_count: usize) -> u32 {
    let mut through = vec![vec![]; cell_count];
    for (number, set) in sets.iter().enumerate() {
        set.iter().for_each(|cell| through[cell.index()].push(number as u32));
    }
    // For each cell: the last earlier cell that it met, and in how many sets.
    let mut met = vec![(usize::MAX, 0); cell_count];
    let mut most = 0;
    for (cell, numbers) in through.iter().enumerate() {
        for set in numbers.iter().map(|&number| &sets[number as usize]) {
            for other in set.iter().rev().take_while(|other| other.index() > cell) {
                let (last, count) = &mut met[other.index()];
                *count = if std::mem::replace(last, cell) == cell { *count + 1 } else { 1 };
                most = most.max(*count);
            }
        }
    }
    most
}

impl Start<'_> {
    /// Sound: Breaker's first stone removes at most the heaviest weight. Each later one removes what Maker's
    /// heaviest cell just added, and at most 1/4 more for each set through both. A set is alive at the end.
    pub(super) fn require_high_potential(&self) -> Result<(), Unmet> {
        let Goal::Fill { sets } = &self.game.goal else { return Err(Unmet::Goal) };
        self.require_offence(None)?;
        self.require_single_turns()?;
        // Sound: Maker may ignore the sets that are too long for an exact weight.
        let live = sets.iter().filter_map(|set| self.missing(set, Side::Breaker));
        let live: Vec<_> = live.filter(|set| set.len() <= ONE.ilog2() as usize).collect();
        let (mut total, mut cells) = (0, vec![0; self.owners.len()]);
        for set in &live {
            total += ONE >> set.len();
            set.iter().for_each(|cell| cells[cell.index()] += ONE >> set.len());
        }
        let rounds = self.turns.iter().filter(|&&side| side == Side::Breaker).count().saturating_sub(1);
        let drain = (ONE / 4 * rounds as Weight).saturating_mul(pair_degree(&live, cells.len()).into());
        let loss = drain.saturating_add(cells.into_iter().max().unwrap_or(0));
        if total > loss { Ok(()) } else { Err(Unmet::PotentialTooLow) }
    }
}
