//! When the search attempts a cut, and for how long.
//!
//! A position gets an attempt each time that the work below it has grown several times over, and the attempt gets a share
//! of that work. Attempts of a size that seldom succeeds are mostly skipped, so a game without cuts loses little time.

use std::sync::MutexGuard;

use super::attempt::{Allowance, Outcome};
use super::{Halt, Worker};
use crate::driver::Technique;
use crate::games::positional::search::cuts::Cutter;
use crate::games::positional::search::node::Node;
use crate::games::positional::search::outlook::{Guide, Outlook};
use crate::games::positional::search::rules::{Position, evaluation_cost};
use crate::games::positional::search::transposition::SharedNode;

/// The factor by which a position's work grows from one attempt to the next.
const GROWTH: f32 = 2.5;
/// The work at which the first attempt is made, until a defence is expected.
const WORK_IN_ATTACK: u64 = 2000;
/// The shares of a position's work for finding a cut, and for proving it.
const FINDING_SHARE: f32 = 0.08;
const PROVING_SHARE: f32 = 0.15;
/// The share for proving if the defender may be passive. Either that or the race may be far easier than the other.
const PASSIVE_SHARE: f32 = 1.0;
/// The factor on either share for proving at the start, where a cut settles the whole game.
const START_FACTORS: [f32; 2] = [10.0, 1.0];
/// All attempts of a size are made if this share of them succeeds, and some even if none does.
const GOOD_RATE: f32 = 0.8;
const LEAST_CHANCE: f32 = 0.05;
/// The cutter's steps in a unit of [`evaluation_cost`].
const STEPS_PER_UNIT: f64 = 20.0;

/// How attempts have gone, for positions whose work has one logarithm.
#[derive(Clone, Copy, Default)]
struct Record {
    /// An attempt is made whenever the chances add up to one.
    chances: f32,
    attempts: f32,
    successes: f32,
}

#[derive(Default)]
pub struct Cutting<const W: usize> {
    /// For each attempt under way, the length of the path above its regions.
    starts: Vec<usize>,
    /// For the attempts that are not under way, the outermost last.
    cutters: Vec<Cutter<W>>,
    /// For a defender that cannot be passive, and for one that can.
    records: [[Record; 24]; 2],
}

impl<const W: usize> Cutting<W> {
    pub fn is_under_way(&self) -> bool {
        !self.starts.is_empty()
    }

    /// The place of the record for an attempt, unless the attempt is to be skipped.
    fn draw(&mut self, kind: usize, work: u64, is_sure: bool) -> Option<usize> {
        let records = &mut self.records[kind];
        let size = (work.ilog2() as usize).min(records.len() - 1);
        // Large attempts are few, so they also go by the smaller ones.
        let near = &records[size.saturating_sub(2)..=size];
        let (successes, attempts) =
            near.iter().fold((0.2, 1.0), |(a, b), it| (a + it.successes, b + it.attempts));
        let record = &mut records[size];
        record.chances += (successes / attempts / GOOD_RATE).clamp(LEAST_CHANCE, 1.0);
        (is_sure || record.chances >= 1.0).then(|| {
            (record.chances, record.attempts) = ((record.chances - 1.0).max(0.0), record.attempts + 1.0);
            size
        })
    }
}

impl<const W: usize> Worker<'_, W> {
    /// The work that `node`, the last on the path, is to get before its next attempt. `None` if there is to be none.
    pub(super) fn work_before_cut(&self, position: &Position<W>, node: &Node<W>) -> Option<u64> {
        let is_fit = self.setup.turn(position.phase).starts_round
            && !position.sets[self.setup.attacker].is_empty()
            && !(position.is_whole || position.is_paired || node.is_restricted)
            && self.setup.uses(Technique::Cuts);
        let least = match self.leaning {
            _ if self.cutting.is_under_way() => 0,
            Outlook::Defence => 0,
            Outlook::Open => WORK_IN_ATTACK,
            _ => (self.path.len() == 1).then_some(WORK_IN_ATTACK)?,
        };
        let due = node.next_cut.filter(|_| is_fit)?;
        Some((due.max(least) >> self.setup.haste).saturating_sub(node.work))
    }

    /// Makes the attempt that is due, or skips it. `node` is `shared`, locked.
    pub(super) fn try_cut(
        &mut self,
        position: &Position<W>,
        shared: &SharedNode<W>,
        mut node: MutexGuard<Node<W>>,
    ) -> Result<(), Halt> {
        let (work, sets) = (node.work << self.setup.haste, position.sets[self.setup.attacker].len());
        let next = (GROWTH * work as f32) as u64;
        let may_be_passive =
            !position.sets[!self.setup.attacker].is_empty() && self.leaning == Outlook::Defence;
        let kind = usize::from(may_be_passive);
        let is_first = self.path.len() == 1 + self.cutting.starts.last().unwrap_or(&0);
        let Some(size) = self.cutting.draw(kind, work, is_first) else {
            node.next_cut = Some(next);
            return Ok(());
        };
        // No other thread makes an attempt here meanwhile.
        let (open, _) = (node.open_cut.as_deref().copied(), node.next_cut.take());
        drop(node);

        let region_cost = evaluation_cost::<W>(if may_be_passive { sets } else { sets / 4 }, false);
        let ratio = evaluation_cost::<W>(sets, self.guide == Guide::Model) / region_cost;
        let evaluations = |share: f32| (f64::from(share) * ratio * work as f64) as u64;
        let factor = if self.path.len() == 1 { START_FACTORS[kind] } else { 1.0 };
        let allowance = Allowance {
            for_finding: evaluations(FINDING_SHARE),
            for_proving: evaluations(factor * [PROVING_SHARE, PASSIVE_SHARE][kind]),
            steps_per_evaluation: (STEPS_PER_UNIT * region_cost) as u64,
            open,
            may_be_passive,
        };
        let before = self.work();
        let outcome = self.in_regions(|worker, cutter| worker.attempt(position, cutter, &allowance));
        let effort = ((self.work() - before) as f64 / ratio) as u64;

        let mut node = shared.lock();
        (node.work, node.next_cut) = (node.work + effort, Some(next + (effort << self.setup.haste)));
        match outcome? {
            Outcome::Held(lemma) => {
                self.cutting.records[kind][size].successes += 1.0;
                node.solution.get_or_insert(lemma);
            }
            Outcome::Open(cut, _) => node.open_cut = Some(Box::new(cut)),
            Outcome::Lost => node.open_cut = None,
            Outcome::Hopeless => (node.open_cut, node.next_cut) = (None, None),
        }
        Ok(())
    }

    /// Runs `search` with the guide for regions, and with a cutter that no attempt around it is using.
    fn in_regions<T>(&mut self, search: impl FnOnce(&mut Self, &mut Cutter<W>) -> T) -> T {
        let (outlook, patience) = (self.outlook, self.patience);
        let seed = self.seed.wrapping_add(self.cutting.starts.len() as u64);
        let mut cutter =
            self.cutting.cutters.pop().unwrap_or_else(|| Cutter::new(self.setup.cells.len(), seed));
        self.cutting.starts.push(self.path.len());
        self.expect(Outlook::Region);
        let result = search(self, &mut cutter);
        self.expect(outlook);
        self.cutting.starts.pop();
        self.cutting.cutters.push(cutter);
        self.patience = patience;
        result
    }
}
