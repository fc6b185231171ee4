//! The defender's potential: Erdős and Selfridge's, with Beck's for a bias, and those for a lead and a share.

use super::upper::{ONE, Upper, Weight};
use super::{Start, Unmet};
use crate::game::{BySide, Cell, Goal, Share, Side};

/// The attacker's factor is a whole number of these parts.
const PARTS: u128 = 1 << 56;

/// What the attacker lacks of one set.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Tally {
    /// The stones that the attacker still needs.
    pub wanted: u32,
    /// The stones that the defender can add and leave the set alive.
    pub slack: u32,
}

/// How sets are weighed. An attacker's stone multiplies a weight by λ, and a defender's by at most 1 - δ.
#[derive(Clone, Copy, Debug)]
pub struct Scale {
    share: Share,
    lead: Option<u32>,
    /// 1/λ.
    per_wanted: Upper,
    /// 1/(1 - δ).
    per_slack: Upper,
    /// qδ.
    surge: Upper,
}

impl Scale {
    /// For an attacker with up to `p` stones a turn, and a defender with at least `q`. Both are positive.
    pub fn new(goal: &Goal, (p, q): (u32, u32)) -> Result<Self, Unmet> {
        let whole = Share { numerator: 1, denominator: 1 };
        let (share, lead) = match *goal {
            Goal::Fill { .. } => (whole, None),
            Goal::Share { share, .. } => (share, None),
            Goal::Lead { lead, .. } => (whole, Some(lead)),
            Goal::Connect { .. } => return Err(Unmet::Goal),
        };
        // δ = 2t - 1 = drop / all.
        let all = u128::from(share.denominator);
        let drop = (2 * u128::from(share.numerator)).saturating_sub(all);
        if drop == 0 {
            return Err(Unmet::SmallShare);
        }
        let surge = u128::from(q) * drop;
        // Bit by bit, the largest λ whose p-th power is seen to be at most 1 + qδ.
        let inverse = Upper::ratio(all, all + surge);
        let fits = |parts: &u128| Upper::ratio(*parts, PARTS).power(p).times(inverse).weight() <= ONE;
        let bits = (0..=(PARTS * u128::from(q)).ilog2()).rev();
        let lambda = bits.fold(PARTS, |parts, bit| Some(parts + (1 << bit)).filter(fits).unwrap_or(parts));
        Ok(Scale {
            share,
            lead,
            per_wanted: Upper::ratio(PARTS, lambda),
            // With δ = 1 no set has slack.
            per_slack: Upper::ratio(all, (all - drop).max(1)),
            surge: Upper::ratio(surge, all),
        })
    }

    /// For a set of `size` cells with these stones in it. `None` if the attacker cannot win it.
    pub fn tally(&self, size: usize, attackers: u32, defenders: u32) -> Option<Tally> {
        let quota = self.lead.unwrap_or_else(|| self.share.of(size) as u32);
        let spare = (size as u32).checked_sub(quota)?;
        let slack = if self.lead.is_some() { 0 } else { spare }.checked_sub(defenders)?;
        Some(Tally { wanted: quota.saturating_sub(attackers), slack })
    }

    /// At least λ^-wanted · (1 - δ)^-slack, or else at least 1.
    pub fn weight(&self, tally: Tally) -> Weight {
        self.per_wanted.power(tally.wanted).times(self.per_slack.power(tally.slack)).weight()
    }
}

impl<'a> Start<'a> {
    pub fn attackers_sets(&self) -> &'a [Vec<Cell>] {
        match (self.claim.task.attacker, &self.game.breaker_sets) {
            (Side::Breaker, Some(sets)) => sets,
            _ => self.game.goal.sets(),
        }
    }

    /// `None` for a set that the attacker cannot win in time.
    pub fn tally(&self, scale: &Scale, set: &[Cell]) -> Option<Tally> {
        let mut stones = BySide::<u32>::default();
        set.iter().filter_map(|cell| self.owners[cell.index()]).for_each(|side| stones[side] += 1);
        let attacker = self.claim.task.attacker;
        // The defender's opening comes too late for a lead that is there already.
        if scale.lead.is_some_and(|lead| stones[attacker] >= lead)
            && set.iter().all(|cell| self.game.placed[!attacker].binary_search(cell).is_err())
        {
            return Some(Tally { wanted: 0, slack: 0 });
        }
        let tally = scale.tally(set.len(), stones[attacker], stones[!attacker]);
        tally.filter(|tally| tally.wanted <= self.stones_left)
    }

    /// Sound: if the heaviest cell weighs w, then the attacker's turn adds at most (λ^p - 1)w ≤ qδw, and each of
    /// the defender's q stones before it removed at least δw. So the sum stays below 1, the weight of a won set.
    pub(super) fn require_low_potential(&self) -> Result<(), Unmet> {
        self.require_defence()?;
        let scale = Scale::new(&self.game.goal, self.bias())?;
        let (mut total, mut cells) = (0, vec![0; self.owners.len()]);
        for set in self.attackers_sets() {
            let weight = self.tally(&scale, set).map_or(0, |tally| scale.weight(tally));
            total += weight;
            if total >= ONE {
                return Err(Unmet::PotentialTooHigh);
            }
            let free = set.iter().filter(|cell| self.owners[cell.index()].is_none());
            free.for_each(|cell| cells[cell.index()] += weight);
        }
        let heaviest = cells.into_iter().max().filter(|&weight| weight > 0);
        let surge = heaviest.map_or(0, |weight| Upper::of(weight).times(scale.surge).weight());
        if total + surge < ONE { Ok(()) } else { Err(Unmet::PotentialTooHigh) }
    }
}
