//! Races: where both sides have sets, a lemma also asks that each opposing set lacks enough cells.
//!
//! These are the checker's *needs*, one byte for each set. They say exactly which moves outside the zone spoil a lemma,
//! and so let a lemma be used again where the opponent has other stones. Only `replies` and images keep theirs, since
//! the others follow quickly from what they cite.

use std::sync::OnceLock;

use gamecert_check::game::Side;
use rustc_hash::FxHashMap;
use smallvec::{SmallVec, smallvec};

use super::bits::{Bits, Spot};
use super::cpu::with_best_instructions;
use super::lemma::{Ending, Lemma, Reply, Rule, Threat};
use super::rules::Position;
use super::setup::Setup;
use super::symmetries::Symmetries;

/// As a need, it asks that the set is blocked. As a lack, it says that it is.
const BLOCKED: u8 = u8::MAX;

/// A number for each opposing set.
pub type BySet = SmallVec<[u8; 1024]>;

/// The sets of one side, as its opponent's lemmas see them.
pub struct Rivals<const W: usize> {
    side: Side,
    is_attacker: bool,
    sets: Vec<Bits<W>>,
    numbers: FxHashMap<Bits<W>, u32>,
    through: Vec<Vec<u32>>,
}

#[derive(Clone, Copy)]
pub struct Needs<'a, const W: usize> {
    pub rivals: &'a Rivals<W>,
    pub symmetries: &'a OnceLock<Symmetries>,
}

/// How near a position comes to spoiling a lemma.
#[derive(Clone, Copy, Default)]
pub struct Margin<const W: usize> {
    /// The free cells on which one more opposing stone would leave a need unmet.
    pub tight: Bits<W>,
    /// The sum of the needs.
    pub demand: u32,
}

pub fn are_met(needs: &[u8], lacks: &[u8]) -> bool {
    !needs.iter().zip(lacks).fold(false, |fails, (need, lack)| fails | (lack < need))
}

impl<const W: usize> Rivals<W> {
    pub fn new(setup: &Setup, side: Side) -> Self {
        let (sets, mut through) = (setup.sets_of::<W>(side), vec![vec![]; setup.cells.len()]);
        for (set, number) in sets.iter().zip(0..) {
            set.into_iter().for_each(|spot| through[spot as usize].push(number));
        }
        let numbers = sets.iter().copied().zip(0..).collect();
        Rivals { side, is_attacker: side == setup.attacker, sets, numbers, through }
    }

    /// How many cells each set lacks. One that is too slow is as good as blocked.
    pub fn lacks(&self, position: &Position<W>) -> BySet {
        let (own, blockers) = (position.stones[self.side], position.stones[!self.side]);
        let most = if self.is_attacker { position.budget } else { u32::MAX };
        let mut lacks: BySet = smallvec![0; self.sets.len()];
        with_best_instructions!(count_lacks, {
            for (lack, &set) in lacks.iter_mut().zip(&self.sets) {
                let missing = (set - own).len();
                let is_out = set.meets(blockers) | (missing > most);
                *lack = if is_out { BLOCKED } else { missing.min(u32::from(BLOCKED) - 1) as u8 };
            }
        });
        lacks
    }

    fn through(&self, spot: Spot) -> impl Iterator<Item = usize> {
        self.through[spot as usize].iter().map(|&set| set as usize)
    }
}

impl<const W: usize> Needs<'_, W> {
    /// `needs` are a lemma's, and `lacks` those of `position`.
    pub fn margin(&self, needs: &[u8], lacks: &[u8], position: &Position<W>) -> Margin<W> {
        with_best_instructions!(find_margin, {
            let mut tight = Bits::NONE;
            let is_tight = |(&need, &lack): (&u8, &u8)| (lack <= need) & (lack != BLOCKED);
            for ((needs, lacks), sets) in
                needs.chunks(32).zip(lacks.chunks(32)).zip(self.rivals.sets.chunks(32))
            {
                if needs.iter().zip(lacks).fold(false, |any, both| any | is_tight(both)) {
                    for (both, &set) in needs.iter().zip(lacks).zip(sets) {
                        tight |= if is_tight(both) { set } else { Bits::NONE };
                    }
                }
            }
            Margin {
                tight: tight - position.taken(),
                demand: needs.iter().map(|&need| u32::from(need.min(16))).sum(),
            }
        })
    }

    /// At least the checker's, for each set that is live where the lemma was proved. For an attack, for every set.
    pub fn of(&self, lemma: &Lemma<W>) -> BySet {
        let mut needs = smallvec![0; self.rivals.sets.len()];
        self.fill(lemma, &mut needs);
        needs
    }

    fn fill(&self, lemma: &Lemma<W>, needs: &mut [u8]) {
        match &lemma.rule {
            _ if !lemma.is_race => needs.fill(0),
            Rule::Fill(set) => self.fill_for_set(*set, needs),
            Rule::Move(spot, after) => {
                self.fill(after, needs);
                self.rivals.through(*spot).for_each(|set| needs[set] = 0);
            }
            Rule::Threats(threats, ending) => {
                match ending {
                    Ending::Fill(..) => needs.fill(1),
                    Ending::Lemma(after) => self.fill(after, needs),
                }
                self.before_threats(threats, needs);
            }
            Rule::Replies(replies, _) => {
                needs.copy_from_slice(lemma.needs.get_or_init(|| self.of_replies(replies)))
            }
            Rule::Image(number, original) => {
                needs.copy_from_slice(lemma.needs.get_or_init(|| self.of_image(*number, original)))
            }
            // A stub has its needs. Only a damaged journal has another rule in a race.
            _ => match lemma.needs.get() {
                Some(kept) if kept.len() == needs.len() => needs.copy_from_slice(kept),
                _ => needs.fill(BLOCKED),
            },
        }
    }

    fn fill_for_set(&self, set: Bits<W>, needs: &mut [u8]) {
        needs.fill(1);
        set.into_iter().for_each(|spot| self.rivals.through(spot).for_each(|set| needs[set] = 0));
    }

    /// A set must lack two cells each time that its owner is to answer a threat, and the answers may fill it up.
    fn before_threats(&self, threats: &[Threat<W>], needs: &mut [u8]) {
        // Going backwards, only the sets through the later attack can need less than two.
        for (done, threat) in threats.iter().rev().enumerate() {
            self.rivals.through(threat.answer).for_each(|set| needs[set] = needs[set].saturating_add(1));
            if done == 0 {
                needs.iter_mut().for_each(|need| *need = (*need).max(2));
            } else {
                self.rivals
                    .through(threats[threats.len() - done].attack)
                    .for_each(|set| needs[set] = needs[set].max(2));
            }
            self.rivals.through(threat.attack).for_each(|set| needs[set] = 0);
        }
    }

    fn of_replies(&self, replies: &[Reply<W>]) -> Box<[u8]> {
        let sets = &self.rivals.sets;
        let (mut needs, mut after): (Box<[u8]>, BySet) =
            (vec![0; sets.len()].into(), smallvec![0; sets.len()]);
        let (mut unanswered, mut filled) = (Bits::ALL, std::ptr::null());
        for Reply { lemma, cell, except, also } in replies {
            if std::mem::replace(&mut filled, &**lemma) != &**lemma {
                self.fill(lemma, &mut after);
                needs.iter_mut().zip(&after).for_each(|(need, &after)| *need = after.max(*need));
            }
            let zone = lemma.zone | *except;
            let answered = cell.map_or(unanswered - zone, Bits::only);
            unanswered -= answered | *also;
            with_best_instructions!(raise_needs, {
                // The opponent has nothing in the zone, so a set with enough cells there lacks them anyway.
                let mut raise = |set: usize| {
                    let is_open = sets[set].meets(answered) & ((sets[set] & zone).len() < after[set].into());
                    needs[set] = needs[set].max(after[set].saturating_add(is_open.into()));
                };
                match answered.len() as usize * 16 < self.rivals.through.len() {
                    true => {
                        answered.into_iter().for_each(|spot| self.rivals.through(spot).for_each(&mut raise))
                    }
                    false => (0..sets.len()).for_each(raise),
                }
            });
            for set in also.into_iter().flat_map(|spot| self.rivals.through(spot)) {
                needs[set] = if sets[set].meets(answered) { needs[set] } else { BLOCKED };
            }
        }
        needs
    }

    fn of_image(&self, number: u32, original: &Lemma<W>) -> Box<[u8]> {
        let map = self.symmetries.get().expect("images come from symmetries").map(number);
        let mut needs: Box<[u8]> = vec![BLOCKED; self.rivals.sets.len()].into();
        for (set, need) in self.rivals.sets.iter().zip(self.of(original)) {
            self.rivals
                .numbers
                .get(&set.moved_by(map))
                .into_iter()
                .for_each(|&image| needs[image as usize] = need);
        }
        needs
    }
}
