//! One attempt to hold a position by a cut. Several cuts get a short search, and the most promising gets the rest.
//!
//! A cut that fails mostly does so within a few positions, and the attacker's win then shows which sets to keep whole.

use gamecert_check::game::BySide;

use super::{Halt, Status, Worker};
use crate::games::positional::search::bits::Bits;
use crate::games::positional::search::cuts::{Cut, Cutter, potential};
use crate::games::positional::search::lemma::{Lemma, Proven, Rule};
use crate::games::positional::search::rules::Position;

/// How many regions the new cuts have, in turn.
const REGION_COUNTS: [usize; 3] = [4, 3, 2];
const MOST_FRESH: usize = 12;
/// How often a cut that has failed is mended.
const MOST_MENDS: usize = 3;
/// Of the work for finding cuts, the part for making a new one, and for its short search.
const MAKING_SHARE: f32 = 0.12;
const TRIAL_SHARE: f32 = 0.25;
const LEAST_TRIAL: u64 = 100;

/// What an attempt may do. Its work is counted in the evaluations of a region.
pub struct Allowance<const W: usize> {
    pub for_finding: u64,
    pub for_proving: u64,
    /// The cutter's steps that take as long as one evaluation.
    pub steps_per_evaluation: u64,
    /// A cut from an earlier attempt.
    pub open: Option<Cut<W>>,
    /// Whether the defender may give up its own sets, and leave the board whole.
    pub may_be_passive: bool,
}

pub enum Outcome<const W: usize> {
    Held(Proven<W>),
    /// The work ran out, with this cut in hand. The number estimates the work that it still needs.
    Open(Cut<W>, f32),
    Lost,
    /// The attacker wins even with no set cut, unless the defender's own sets stop it.
    Hopeless,
}

impl<const W: usize> Worker<'_, W> {
    pub(super) fn attempt(
        &mut self,
        position: &Position<W>,
        cutter: &mut Cutter<W>,
        allowance: &Allowance<W>,
    ) -> Result<Outcome<W>, Halt> {
        let attacker = self.setup.attacker;
        cutter.turn_to(position.sets[attacker].iter().map(|&set| set - position.stones[attacker]));
        let (end, uncut) = (self.work() + allowance.for_finding, potential(&cutter.sets));
        let [making, trial] =
            [MAKING_SHARE, TRIAL_SHARE].map(|it| (it * allowance.for_finding as f32) as u64);
        let mut open = Vec::from_iter(allowance.may_be_passive.then_some((Cut::NONE, f32::INFINITY)));
        let mut next = allowance.open.or_else(|| cutter.last_held.map(|cut| cutter.mended(&cut)));
        let (mut counts, mut mends) = (REGION_COUNTS.into_iter().cycle().take(MOST_FRESH), 0);
        while let Some(cut) = next.take().or_else(|| {
            let count = counts.next().filter(|_| self.work() < end)?;
            mends = 0;
            Some(cutter.fresh(count, making * allowance.steps_per_evaluation))
        }) {
            self.side_effort += 2 + cutter.take_steps() / allowance.steps_per_evaluation;
            let regions = cut.regions(&cutter.sets);
            if regions.len() == 1 || potential(&regions[0]) >= uncut {
                continue;
            }
            let each = trial.max(LEAST_TRIAL) / regions.len() as u64;
            match self.search_regions(position, cutter, cut, each, u64::MAX)? {
                Outcome::Open(cut, estimate) => open.push((cut, estimate)),
                Outcome::Lost if mends < MOST_MENDS && self.work() < end => {
                    (next, mends) = (Some(cutter.mended(&cut)), mends + 1)
                }
                Outcome::Lost => {}
                settled => return Ok(settled),
            }
        }
        open.sort_by(|a, b| a.1.total_cmp(&b.1));
        let end = self.work() + allowance.for_proving;
        for (cut, _) in open {
            match self.search_regions(position, cutter, cut, allowance.for_proving, end)? {
                Outcome::Lost => {}
                outcome => return Ok(outcome),
            }
        }
        Ok(Outcome::Lost)
    }

    /// Gives each region so much work, up to the [`Self::work`] `end`.
    fn search_regions(
        &mut self,
        position: &Position<W>,
        cutter: &mut Cutter<W>,
        cut: Cut<W>,
        each: u64,
        end: u64,
    ) -> Result<Outcome<W>, Halt> {
        let (defender, regions) = (!self.setup.attacker, cut.regions(&cutter.sets));
        let (count, mut held, mut estimate) = (regions.len(), vec![], 0.0);
        for traces in regions {
            let region = self.rules.handicapped(position, (count > 1).then_some(traces));
            self.patience = end.min(self.work() + each);
            match self.visit(&region, BySide::from_fn(|_| f32::INFINITY))? {
                Status::Open(numbers) => estimate += numbers[defender],
                Status::Solved(lemma) if lemma.side == defender => held.push(lemma),
                Status::Solved(lemma) if cutter.blame(&cut, lemma.zone) => return Ok(Outcome::Lost),
                Status::Solved(_) => return Ok(Outcome::Hopeless),
            }
        }
        if held.len() < count {
            return Ok(Outcome::Open(cut, estimate));
        }
        if count == 1 {
            return Ok(Outcome::Held(held.remove(0)));
        }
        cutter.last_held = Some(cut);
        let zone = held.iter().fold(Bits::NONE, |zone, part| zone | part.zone);
        let (Position { phase, budget, .. }, rule) = (position, Rule::Parts(held.into()));
        Ok(Outcome::Held(Lemma::shared(defender, *phase, *budget, Bits::NONE, zone, rule)))
    }
}
