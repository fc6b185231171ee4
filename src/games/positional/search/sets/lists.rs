//! Keeps a position's lists of sets, its live cells and its key up to date as stones are played.

use gamecert_check::game::Side;

use super::SetRules;
use crate::base::mix::mix;
use crate::driver::Technique;
use crate::games::positional::search::bits::{Bits, Spot};
use crate::games::positional::search::lemma::UNBOUNDED;
use crate::games::positional::search::rules::{Handicap, Position};

/// Pairs of sets that a move may always compare to find supersets.
pub(super) const FREE_SUBSET_TESTS: usize = 1500;

/// Further comparisons that each superset found earns for later moves.
const TESTS_PER_SUPERSET: usize = 400;

impl<const W: usize> SetRules<'_, W> {
    /// Sound: every set inside the live cells is live, too slow or a superset, so those cells determine both lists.
    /// The exception is a set that holds a committed pair, so the pairs inside the live cells go into the key.
    /// A region has sets of its own, so they all do.
    #[inline(always)]
    pub(super) fn update_key(&self, position: &mut Position<W>) {
        let union = |side: Side| position.sets[side].iter().fold(Bits::NONE, |union, &set| union | set);
        let (attack, defence) = (union(self.setup.attacker), union(!self.setup.attacker));
        position.live = attack | defence;
        position.key = (position.taken() & position.live).hash(attack.hash(defence.hash(position.clock())));
        if position.handicap == Some(Handicap::Region) {
            let add = |key: u64, set: &Bits<W>| key.wrapping_add(set.hash(0));
            position.key = position.sets[self.setup.attacker].iter().fold(mix(position.key), add);
        }
        for pair in position.pairs.iter().filter(|pair| pair.iter().all(|&spot| attack.has(spot))) {
            position.key ^= mix(1 << 32 | u64::from(pair[0]) << 16 | u64::from(pair[1]));
        }
    }

    /// Drops the attacker's sets that hold what is left of a set through `spot`.
    #[inline(always)]
    pub(super) fn drop_supersets(&mut self, position: &mut Position<W>, spot: Spot) {
        if !self.setup.uses(Technique::Supersets) {
            return;
        }
        let attacker = self.setup.attacker;
        let (own, sets) = (position.stones[attacker], &mut position.sets[attacker]);
        self.shrunk.clear();
        self.shrunk.extend(sets.iter().filter(|set| set.has(spot)).map(|&set| set - own));
        let (before, allowed) = (sets.len(), FREE_SUBSET_TESTS + self.earned_subset_tests);
        if self.shrunk.len() * before * W > allowed {
            // The smallest sets lie in the most others.
            self.shrunk.retain(|small| small.len() <= 2);
            self.shrunk.truncate(allowed / before);
        }
        for &small in &self.shrunk {
            let stone = Bits::only(spot);
            let is_superset = |set: Bits<W>| (set & (small | stone)) == small;
            if sets.iter().fold(false, |any, &set| any | is_superset(set)) {
                keep_where(sets, |set| !is_superset(set));
            }
        }
        let spent = (self.shrunk.len() * before * W).saturating_sub(FREE_SUBSET_TESTS);
        self.earned_subset_tests =
            self.earned_subset_tests.saturating_sub(spent) + TESTS_PER_SUPERSET * (before - sets.len());
    }

    #[inline(always)]
    pub(super) fn play_inline(&mut self, position: &Position<W>, spot: Spot, child: &mut Position<W>) {
        let (mover, attacker) = (self.setup.turn(position.phase).mover, self.setup.attacker);
        self.setup.advance(position, spot, child);
        child.sets[mover].clone_from(&position.sets[mover]);
        copy_unblocked(&position.sets[!mover], spot, &mut child.sets[!mover]);
        if mover == attacker {
            let (own, budget) = (child.stones[attacker], child.budget);
            if budget != UNBOUNDED {
                keep_where(&mut child.sets[attacker], |set| (set - own).len() <= budget);
            }
            if child.sets[!attacker].is_empty() {
                self.drop_supersets(child, spot);
            }
        }
        self.update_key(child);
    }
}

/// Copies the sets that miss `spot`, in one pass and with no branch to mispredict.
#[inline(always)]
fn copy_unblocked<const W: usize>(sets: &[Bits<W>], spot: Spot, copy: &mut Vec<Bits<W>>) {
    copy.resize(sets.len(), Bits::NONE);
    let (copied, mut kept) = (copy.as_mut_slice(), 0);
    for set in sets {
        copied[kept] = *set;
        kept += usize::from(!set.has(spot));
    }
    copy.truncate(kept);
}

/// `Vec::retain` with no branch to mispredict.
#[inline(always)]
pub(super) fn keep_where<const W: usize>(sets: &mut Vec<Bits<W>>, keep: impl Fn(Bits<W>) -> bool) {
    let mut kept = 0;
    for index in 0..sets.len() {
        let set = sets[index];
        sets[kept] = set;
        kept += usize::from(keep(set));
    }
    sets.truncate(kept);
}
