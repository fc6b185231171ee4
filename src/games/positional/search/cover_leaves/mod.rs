//! Covers as solutions of the search's nodes: when to look for one, and for how long.
//!
//! The start gets a long search of its own. Every other position repairs the cover of the one that was tried before
//! it. Both are paid from what the search earns, so a game without covers loses only a small share of its time.
//! All effort is counted in the units of [`BlockSolver::work`], about a third of a microsecond.

mod lemmas;
#[cfg(test)]
pub(super) mod tests;

use std::rc::Rc;

use gamecert_check::game::Phase;
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;
use rustc_hash::FxHashMap;

use super::bits::{Bits, Spot};
use super::lemma::{Lemma, Proven};
use super::node::Node;
use super::rules::{Position, evaluation_cost};
use super::setup::Setup;
use crate::driver::Technique;
use crate::games::positional::covers::{BlockSolver, CoverFinder, Hypergraph, Portfolio, finder_for};
use lemmas::CoverLemmas;

/// With more sets, even listing them would take too long.
const MOST_SETS: usize = 20_000;
/// Easy games are over before the search has done so much.
const FIRST_TRY: f64 = 300_000.0;
/// The start's share of the search's effort, with and without a cover in sight.
const EAGER_SHARE: f64 = 5.0;
const START_SHARE: f64 = 0.015;
/// The share of all other positions, before any rewards.
const LEAF_SHARE: f64 = 0.025;
/// What a repair may spend on its last uncovered set: this much, and a share of the effort below the node.
const PATIENCE: f64 = 4000.0;
const PATIENCE_SHARE: f64 = 0.3;
/// Credit beyond this is lost, so that a run of easy covers does not pay for a long run of failures.
const MOST_CREDIT: f64 = 4e6;

pub struct CoverLeaves<'a, const W: usize> {
    setup: &'a Setup<'a>,
    /// The position of which the search was asked.
    start: Position<W>,
    round: Phase,
    seed: u64,
    /// The search's effort so far, and how much of that the start has had its share of.
    searched: f64,
    shared_out: f64,
    /// What the other positions may still spend.
    credit: f64,
    /// The work below a node at which it is first tried. It falls while credit is left over.
    threshold: f64,
    finders: Option<Box<Finders<W>>>,
}

struct Finders<const W: usize> {
    numbers: FxHashMap<Bits<W>, usize>,
    is_packing: bool,
    solver: BlockSolver,
    random: ChaCha8Rng,
    lemmas: CoverLemmas<W>,
    for_start: Portfolio,
    for_leaves: Box<dyn CoverFinder>,
}

impl<'a, const W: usize> CoverLeaves<'a, W> {
    /// `None` if the game has no covers: the attacker must have sets, and the turns must come to alternate.
    pub fn new(setup: &'a Setup<'a>, start: &Position<W>, seed: u64) -> Option<Self> {
        let is_fit =
            setup.uses(Technique::Covers) && (1..=MOST_SETS).contains(&start.sets[setup.attacker].len());
        setup.round().filter(|_| is_fit).map(|round| CoverLeaves {
            setup,
            start: start.clone(),
            round,
            seed,
            searched: 0.0,
            shared_out: 0.0,
            credit: 0.0,
            threshold: 1000.0,
            finders: None,
        })
    }

    pub fn starts_at(&self, position: &Position<W>) -> bool {
        self.start.key == position.key
    }

    /// Whether the sets are nearly linear, so that covers are found by packing.
    pub fn is_packing(&mut self) -> bool {
        let new = || Box::new(Finders::new(self.setup, &self.start, self.round, self.seed));
        self.finders.get_or_insert_with(new).is_packing
    }

    /// Takes note that the search has evaluated `position`.
    pub fn earn(&mut self, position: &Position<W>, uses_model: bool) {
        let cost = evaluation_cost::<W>(position.sets[self.setup.attacker].len(), uses_model);
        self.searched += cost;
        self.credit += LEAF_SHARE * cost;
    }

    fn cost_of(&self, position: &Position<W>) -> f64 {
        evaluation_cost::<W>(position.sets[self.setup.attacker].len(), false)
    }

    /// Gives the start its share of the effort since the last call, if that is enough for a run. Returns what
    /// [`Self::try_leaf`] does.
    pub fn try_start(&mut self, is_restricted: impl FnOnce() -> bool) -> Option<(Option<Proven<W>>, u64)> {
        let (setup, start) = (self.setup, &self.start);
        if self.searched < FIRST_TRY {
            return None;
        }
        let finders =
            self.finders.get_or_insert_with(|| Box::new(Finders::new(setup, start, self.round, self.seed)));
        let share = if finders.for_start.is_promising() { EAGER_SHARE } else { START_SHARE };
        let (work, before) = (share * (self.searched - self.shared_out), finders.solver.work);
        let turn = setup.turn(start.phase);
        let phase = if turn.mover == setup.attacker { start.phase } else { turn.next };
        if work < PATIENCE || phase != self.round || is_restricted() {
            return None;
        }
        let blocks =
            finders.for_start.run(work.min(8.0 * PATIENCE) as u64, &mut finders.solver, &mut finders.random);
        // The run that first finds a cover in sight may be long, and at the small share it would never be paid off.
        let share = if finders.for_start.is_promising() { EAGER_SHARE } else { share };
        let spent = (finders.solver.work - before) as f64;
        self.shared_out += spent / share;
        let lemma = blocks.map(|blocks| finders.lemmas.of(&blocks, &mut finders.solver));
        let lemma = lemma.and_then(|lemma| match phase == start.phase {
            true => Some(lemma),
            false => {
                Some(Lemma::before_move(lemma, (start.live - start.taken()).first()?, start.phase, false))
            }
        });
        Some((lemma, (spent / self.cost_of(&self.start)) as u64))
    }

    /// Whether to try `node` now. If so, no other thread does until [`Node::next_cover`] is set again.
    pub fn claims(&mut self, position: &Position<W>, node: &mut Node<W>) -> bool {
        let is_due = node.work as f64 >= self.threshold.max(node.next_cover.into()) && self.credit > 0.0;
        let is_fit = || position.phase == self.round && !position.is_whole && !node.is_restricted;
        let is_claimed = is_due && is_fit() && self.finders.is_some() && node.next_cover < u32::MAX;
        if is_claimed {
            node.next_cover = u32::MAX;
        }
        is_claimed
    }

    /// Tries a node with so much `work` below it. Also returns the evaluations that would have taken as long.
    pub fn try_leaf(&mut self, position: &Position<W>, work: u64) -> (Option<Proven<W>>, u64) {
        let (cost, work) = (self.cost_of(position), work as f64);
        let Some(finders) = &mut self.finders else { return (None, 0) };
        let before = finders.solver.work;
        let lemma = finders.repair(self.setup, position, PATIENCE + PATIENCE_SHARE * work * cost);
        let spent = (finders.solver.work - before) as f64;
        // Otherwise a run of successful repairs would starve the start.
        self.searched += spent;
        // A cover is taken to save as much again as the node has had, and one more round of moves in its zone.
        let saved = lemma.as_ref().map_or(0.0, |lemma| work + f64::from(lemma.zone.len()).powi(2));
        self.credit = (self.credit - spent + saved * cost).min(MOST_CREDIT);
        self.threshold = (self.threshold * if self.credit > 0.0 { 0.95 } else { 1.1 }).max(1.0);
        (lemma, (spent / cost) as u64)
    }
}

impl<const W: usize> Finders<W> {
    fn new(setup: &Setup, start: &Position<W>, round: Phase, seed: u64) -> Self {
        let sets = &start.sets[setup.attacker];
        let lists = sets.iter().map(|set| set.into_iter().map(u32::from).collect()).collect();
        let hypergraph = Rc::new(Hypergraph::new(setup.cells.len(), lists));
        Finders {
            numbers: sets.iter().copied().zip(0..).collect(),
            is_packing: hypergraph.is_nearly_linear(),
            solver: BlockSolver::default(),
            random: ChaCha8Rng::seed_from_u64(seed),
            lemmas: CoverLemmas::new(!setup.attacker, [round, setup.turn(round).next]),
            for_leaves: finder_for(&hypergraph),
            for_start: Portfolio::new(hypergraph, free_cells(setup, start)),
        }
    }

    fn repair(&mut self, setup: &Setup, position: &Position<W>, patience: f64) -> Option<Proven<W>> {
        let Finders { numbers, solver, random, lemmas, for_leaves: finder, .. } = self;
        let mut is_live = vec![false; numbers.len()];
        position.sets[setup.attacker].iter().for_each(|set| is_live[numbers[set]] = true);
        finder.move_to(&free_cells(setup, position), &is_live);
        solver.work += (setup.cells.len() + numbers.len()) as u64 / 8;
        let mut fewest = finder.uncovered();
        for _ in 0..finder.uncovered() {
            fewest = fewest.min(finder.step(solver, random));
        }
        let repaired = solver.work;
        // The more sets stay uncovered, the sooner it gives up.
        while fewest > 0 && (((solver.work - repaired) * (fewest * fewest) as u64) as f64) < patience {
            fewest = fewest.min(finder.step(solver, random));
        }
        (fewest == 0).then(|| lemmas.of(&finder.blocks(), solver))
    }
}

fn free_cells<const W: usize>(setup: &Setup, position: &Position<W>) -> Vec<bool> {
    let free = position.live - position.taken();
    (0..setup.cells.len()).map(|spot| free.has(spot as Spot)).collect()
}
