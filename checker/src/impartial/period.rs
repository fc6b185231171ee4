//! Proves from a table of Grundy values that they repeat for ever.

use serde::{Deserialize, Serialize};

use super::{ImpartialFault, Rules, Take};

/// From the heap `preperiod` on, the values repeat every `period` heaps. Both are least.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Period {
    pub preperiod: u32,
    pub period: u32,
}

impl Period {
    /// How many values, from heap 0, prove it. `None` for rules that have no such theorem.
    pub fn values_needed(self, rules: &Rules) -> Option<u64> {
        if !matches!(rules, Rules::Subtraction(_) | Rules::Octal(_)) {
            return None;
        }
        // Heap 0 is no heap, so the induction cannot shift it.
        let span = u64::from(self.preperiod.max(1)) + u64::from(self.period);
        let reach = rules.takes().last().map_or(0, |take| take.amount);
        // Sound (Guy and Smith): each option of a later heap has a heap of at least `span`. Shrinking that by
        // the period keeps its value, and gives an option of the heap one period earlier, and the other way round.
        Some(if rules.takes().any(Take::splits) { 2 * span + reach } else { span + reach })
    }

    /// `values` are right.
    pub(super) fn require(self, rules: &Rules, values: &[u16]) -> Result<(), ImpartialFault> {
        let (start, period) = (self.preperiod as usize, self.period as usize);
        let needed = self.values_needed(rules).filter(|_| period > 0).ok_or(ImpartialFault::NoPeriodRule)?;
        if (values.len() as u64) < needed {
            return Err(ImpartialFault::TooFewValues(needed));
        }
        if let Some(heap) = (start..values.len() - period).find(|&heap| values[heap] != values[heap + period])
        {
            return Err(ImpartialFault::NotPeriodic(heap));
        }
        // The least period divides every other, and holds from the same heap.
        let cycle = &values[start..start + period];
        let shrinks = (1..period).any(|part| period % part == 0 && cycle[part..] == cycle[..period - part]);
        if shrinks || (start > 0 && values[start - 1] == values[start - 1 + period]) {
            return Err(ImpartialFault::NotLeast);
        }
        Ok(())
    }

    /// The least heap that the period gives the same value.
    pub(super) fn reduce(self, heap: u64) -> u64 {
        let start = u64::from(self.preperiod);
        heap.checked_sub(start).map_or(heap, |past| start + past % u64::from(self.period))
    }
}
