//! Threat search: looks for a threat sequence, in which each move forces one answer and the last makes two threats.
//!
//! It is a narrow form of threat-space search (Allis, van den Herik and Huntjens, "Go-Moku and threat-space
//! search", 1993). It follows only direct threats, of which all but one build on the one before.

use std::sync::Arc;

use gamecert_check::game::{Phase, Side};

use crate::games::positional::search::bits::{Bits, Spot};
use crate::games::positional::search::cpu::with_best_instructions;
use crate::games::positional::search::lemma::{Ending, Lemma, Proven, Rule, Threat, UNBOUNDED};
use crate::games::positional::search::rules::Position;
use crate::games::positional::search::setup::Setup;

/// Longer sets are left out: a sequence that fills one is rare, and the main search finds it.
const LONGEST_SEARCHED: u32 = 4;

/// The positions that one threat search may look at.
const MOST_TRIES: u32 = 100;

/// The lemma that `side`, moving at `phase`, fills `set` with stones in a row.
#[inline(always)]
pub fn fill<const W: usize>(
    setup: &Setup,
    position: &Position<W>,
    side: Side,
    phase: Phase,
    set: Bits<W>,
) -> Proven<W> {
    let own = set & position.stones[side];
    let bound = if side == setup.attacker { (set - own).len() } else { UNBOUNDED };
    Arc::new(Lemma {
        is_race: setup.has_sets(!side),
        ..Lemma::plain(side, phase, bound, own, set, Rule::Fill(set))
    })
}

/// The scratch space of the threat search. It may miss a win, but every win that it finds is real.
pub struct ThreatSearch<const W: usize> {
    /// What is missing from each of the threatening side's sets, and the whole set.
    own: Vec<(Bits<W>, Bits<W>)>,
    /// What is missing from each opposing set that the answers could turn into a threat.
    opposing: Vec<Bits<W>>,
    /// The candidate threats at each depth, one depth after another.
    candidates: Vec<Threat<W>>,
    first_candidate_at: Vec<u32>,
    chain: Vec<Threat<W>>,
    tries_left: u32,
}

/// The stones of a threat sequence so far.
#[derive(Clone, Copy)]
struct ThreatSequence<const W: usize> {
    gained: Bits<W>,
    lost: Bits<W>,
    latest: Bits<W>,
    /// The cell with which the opponent threatens to win, if any.
    forced: Bits<W>,
    stones_left: u32,
    /// How many more threats may be unrelated to the one before.
    jumps_left: u32,
}

impl<const W: usize> ThreatSearch<W> {
    pub fn new(spots: usize) -> Self {
        let first_candidate_at = vec![0; spots];
        ThreatSearch {
            own: vec![],
            opposing: vec![],
            candidates: vec![],
            first_candidate_at,
            chain: vec![],
            tries_left: 0,
        }
    }

    /// The turns must alternate from `phase`, where `side` moves, and no set may lack fewer than two cells.
    #[inline(always)]
    pub fn forced_win(
        &mut self,
        setup: &Setup,
        position: &Position<W>,
        side: Side,
        phase: Phase,
    ) -> Option<Proven<W>> {
        self.own.clear();
        let mut reach = Bits::NONE;
        for &set in &position.sets[side] {
            let missing = set - position.stones[side];
            if missing.len() <= LONGEST_SEARCHED {
                self.own.push((missing, set));
                reach |= missing;
            }
        }
        self.opposing.clear();
        let opposing = position.sets[!side].iter().map(|&set| set - position.stones[!side]);
        self.opposing.extend(opposing.filter(|&missing| (missing - reach).len() <= 1));
        self.candidates.clear();
        self.chain.clear();
        self.tries_left = MOST_TRIES;
        let stones_left = if side == setup.attacker { position.budget } else { UNBOUNDED };
        let none = Bits::NONE;
        let start = ThreatSequence {
            gained: none,
            lost: none,
            latest: Bits::ALL,
            forced: none,
            stones_left,
            jumps_left: 0,
        };
        let last = (0..=1).find_map(|jumps_left| self.search(ThreatSequence { jumps_left, ..start }))?;
        self.trim(start, last);

        let chain = &self.chain;
        let zone = chain.iter().fold(last.set, |zone, threat| zone | threat.set);
        let bound = if side == setup.attacker { chain.len() as u32 + 1 } else { UNBOUNDED };
        let rule = Rule::Threats(chain.as_slice().into(), Ending::Fill(last.set, last.answer));
        let lemma = Lemma::plain(side, phase, bound, zone & position.stones[side], zone, rule);
        Some(Arc::new(Lemma { is_race: setup.has_sets(!side), ..lemma }))
    }

    /// Drops the threats whose stones no later one uses, unless the opponent's threats then get in the way.
    #[inline(always)]
    fn trim(&mut self, start: ThreatSequence<W>, last: Threat<W>) {
        let mut used = last.set;
        self.candidates.clear();
        for &threat in self.chain.iter().rev() {
            if used.has(threat.attack) {
                used |= threat.set;
                self.candidates.push(threat);
            }
        }
        self.candidates.reverse();
        let play = |sequence: ThreatSequence<W>, threat: &Threat<W>| {
            sequence.forced.is_within(Bits::only(threat.attack)).then(|| self.after(sequence, *threat))?
        };
        if self.candidates.len() < self.chain.len() && self.candidates.iter().try_fold(start, play).is_some()
        {
            std::mem::swap(&mut self.chain, &mut self.candidates);
        }
    }

    /// On success the chain is complete, and the result is a second threat made by its last stone.
    fn search(&mut self, sequence: ThreatSequence<W>) -> Option<Threat<W>> {
        with_best_instructions!(search_threats, self.search_inline(sequence))
    }

    #[inline(always)]
    fn search_inline(&mut self, sequence: ThreatSequence<W>) -> Option<Threat<W>> {
        if sequence.stones_left < 2 || self.tries_left == 0 {
            return None;
        }
        self.tries_left -= 1;
        let start = self.candidates.len();
        let (mut building, mut near) = (Bits::NONE, Bits::NONE);
        for &(missing, set) in &self.own {
            let rest = missing - sequence.gained;
            let lack = if missing.meets(sequence.lost) { u32::MAX } else { rest.len() };
            building |= if lack == 3 { rest } else { Bits::NONE };
            near |= if lack <= 3 && missing.meets(sequence.latest) { rest } else { Bits::NONE };
            if lack == 2 {
                let mut spots = rest.into_iter();
                let (a, b) = (spots.next()?, spots.next()?);
                self.candidates
                    .extend([Threat { set, attack: a, answer: b }, Threat { set, attack: b, answer: a }]);
            }
        }
        let legal = if sequence.forced.is_empty() { Bits::ALL } else { sequence.forced };
        if let Some(second) = self.double_threat(start, legal) {
            return Some(second);
        }
        let worthwhile = if sequence.forced.is_empty() {
            if sequence.jumps_left > 0 { building } else { building & near }
        } else {
            legal
        };
        for index in start..self.candidates.len() {
            let threat = self.candidates[index];
            if worthwhile.has(threat.attack)
                && let Some(mut next) = self.after(sequence, threat)
            {
                next.jumps_left -= u32::from(sequence.forced.is_empty() && !near.has(threat.attack));
                self.chain.push(threat);
                if let Some(second) = self.search(next) {
                    return Some(second);
                }
                self.chain.pop();
            }
        }
        self.candidates.truncate(start);
        None
    }

    /// Two candidates with the same attack and different answers. The first joins the chain.
    #[inline(always)]
    fn double_threat(&mut self, start: usize, legal: Bits<W>) -> Option<Threat<W>> {
        let mut seen: Bits<W> = Bits::NONE;
        for (index, &threat) in self.candidates.iter().enumerate().skip(start) {
            let spot: Spot = threat.attack;
            if !seen.has(spot) {
                seen = seen.with(spot);
                self.first_candidate_at[spot as usize] = index as u32;
            } else if let first = self.candidates[self.first_candidate_at[spot as usize] as usize]
                && first.answer != threat.answer
                && legal.has(spot)
            {
                self.chain.push(first);
                return Some(threat);
            }
        }
        None
    }

    /// `None` if the answer makes two threats of the opponent's own.
    #[inline(always)]
    fn after(&self, sequence: ThreatSequence<W>, threat: Threat<W>) -> Option<ThreatSequence<W>> {
        let (gained, lost) = (sequence.gained.with(threat.attack), sequence.lost.with(threat.answer));
        let mut forced = Bits::NONE;
        // An earlier threat of the opponent's has been blocked, so only the answer can make one.
        for &missing in self.opposing.iter().filter(|missing| W == 1 || missing.has(threat.answer)) {
            let rest = missing - lost;
            forced |= if rest.len() == 1 && !missing.meets(gained) { rest } else { Bits::NONE };
        }
        let latest =
            if sequence.forced.is_empty() { Bits::NONE } else { sequence.latest }.with(threat.attack);
        (forced.len() < 2).then_some(ThreatSequence {
            gained,
            lost,
            latest,
            forced,
            stones_left: sequence.stones_left - 1,
            jumps_left: sequence.jumps_left,
        })
    }
}
