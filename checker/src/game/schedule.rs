//! Who places each stone: an opening, then a cycle that repeats, perhaps cut to a length.

use serde::{Deserialize, Serialize};

use super::Side;

/// An index into the opening followed by the cycle. Equal phases have the same turns ahead.
pub type Phase = u32;

/// The order of turns, one stone each. A valid schedule has a cycle that is not empty.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Schedule {
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub opening: Vec<Side>,
    pub cycle: Vec<Side>,
    /// Play stops after this many stones. `None` plays until the board is full.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub length: Option<u32>,
}

impl Schedule {
    pub fn alternating(first: Side) -> Self {
        Schedule { opening: vec![], cycle: vec![first, !first], length: None }
    }

    /// Exactly these turns, folded into the fewest phases so that lemmas serve at many depths.
    pub fn from_turns(turns: &[Side]) -> Self {
        let length = Some(turns.len() as u32);
        let first = turns.first().copied().unwrap_or_default();
        if turns.windows(2).all(|pair| pair[0] != pair[1]) {
            return Schedule { length, ..Schedule::alternating(first) };
        }
        let (mut start, mut end) = (0, turns.len());
        let mut period = 1;
        while period < end {
            let mismatch = (0..turns.len() - period).rev().find(|&i| turns[i] != turns[i + period]);
            let opening = mismatch.map_or(0, |i| i + 1);
            if opening + period < end {
                (start, end) = (opening, opening + period);
            }
            period += 1;
        }
        Schedule { opening: turns[..start].to_vec(), cycle: turns[start..end].to_vec(), length }
    }

    /// The players of the first stones, as many as the length and `free_cells` allow.
    pub fn turns(&self, free_cells: usize) -> impl Iterator<Item = Side> + '_ {
        let stones = self.length.map_or(free_cells, |length| free_cells.min(length as usize));
        self.opening.iter().chain(self.cycle.iter().cycle()).copied().take(stones)
    }

    pub fn phases(&self) -> Phase {
        (self.opening.len() + self.cycle.len()) as Phase
    }

    /// Who moves at `phase`, which must be below [`Self::phases`].
    pub fn mover(&self, phase: Phase) -> Side {
        let phase = phase as usize;
        self.opening.get(phase).copied().unwrap_or_else(|| self.cycle[phase - self.opening.len()])
    }

    pub fn next(&self, phase: Phase) -> Phase {
        if phase + 1 < self.phases() { phase + 1 } else { self.opening.len() as Phase }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn folding_keeps_every_list_of_turns() {
        for length in 0..=10 {
            for word in 0..1u32 << length {
                let turns: Vec<Side> = (0..length).map(|i| Side::BOTH[(word >> i & 1) as usize]).collect();
                let schedule = Schedule::from_turns(&turns);
                assert_eq!(schedule.turns(99).collect::<Vec<_>>(), turns);
                let phases = std::iter::successors(Some(0), |&phase| Some(schedule.next(phase)));
                assert!(phases.zip(&turns).all(|(phase, &side)| schedule.mover(phase) == side));
            }
        }
    }
}
