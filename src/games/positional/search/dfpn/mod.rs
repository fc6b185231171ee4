//! One thread of depth-first proof-number search, or df-pn (Nagai, "Df-pn algorithm for searching AND/OR trees and
//! its applications", 2002).
//!
//! A visit stays below a node until the node is solved, or until its proof or disproof number reaches a threshold,
//! which means that some other line has become more promising.

mod attempt;
mod cutting;
mod steering;

use std::sync::Arc;
use std::sync::atomic::Ordering;

use gamecert_check::game::BySide;

use super::bits::{Bits, Spot};
use super::cover_leaves::CoverLeaves;
use super::lemma::Proven;
use super::node::{Context, Node};
use super::outlook::{Guide, Outlook, Tally};
use super::proof_numbers::{Edge, ProofNumbers, Selected};
use super::rules::{Choices, Handicap, Position, Rules};
use super::setup::Setup;
use super::store::Store;
use super::transposition::{Entry, SLOT_BYTES, SharedNode, locked};
use crate::base::limits::{Limits, Stop};
use crate::base::mix::mix;
use cutting::Cutting;

/// Visits between looks at the clock, the memory and the other threads.
const POLL_INTERVAL: u64 = 64;

/// Why a visit ends before a threshold is reached.
pub enum Halt {
    Stop(Stop),
    /// The search goes back to the node at this depth of the path, as a rule because another thread has solved it.
    Overtaken(usize),
    /// The share of work given to [`Worker::solve`] is used up.
    Paused,
}

pub enum Status<const W: usize> {
    Solved(Proven<W>),
    Open(ProofNumbers),
}

pub struct Worker<'a, const W: usize> {
    setup: &'a Setup<'a>,
    rules: Box<dyn Rules<W> + 'a>,
    store: &'a Store<W>,
    limits: &'a Limits,
    choices: Choices<W>,
    /// Only the first thread keeps one.
    tally: Option<Tally>,
    has_model: bool,
    thread: usize,
    /// The outlook of the whole search, and this thread's, which gives it its guide.
    leaning: Outlook,
    outlook: Outlook,
    guide: Guide,
    cutting: Cutting<W>,
    covers: Option<CoverLeaves<'a, W>>,
    /// Threads differ in it, so that they do not repeat each other's search for covers.
    seed: u64,
    path: Vec<Arc<SharedNode<W>>>,
    /// Buffers for the positions below the path.
    spare_positions: Vec<Position<W>>,
    visits: u64,
    pause_at: u64,
    /// The [`Self::work`] at which some node on the path reaches a threshold by its work alone, or is due for a cut.
    patience: u64,
    pub evaluations: u64,
    /// The evaluations that would have taken as long as the search for cuts, and for covers below the start.
    side_effort: u64,
    reported_evaluations: u64,
    unreported_bytes: usize,
}

impl<'a, const W: usize> Worker<'a, W> {
    pub fn new(
        setup: &'a Setup,
        mut rules: Box<dyn Rules<W> + 'a>,
        store: &'a Store<W>,
        limits: &'a Limits,
        thread: usize,
    ) -> Self {
        let choices = Choices { weights: vec![0.0; setup.cells.len()], ..Choices::default() };
        let (mut tally, has_model) =
            ((thread == 0).then_some(setup.first_tally), rules.guide() == Guide::Model);
        let mut outlook = locked(&store.outlook);
        *outlook = tally.as_mut().map_or(*outlook, |tally| tally.outlook(0, has_model));
        rules.expect(*outlook);
        Worker {
            tally,
            has_model,
            thread,
            guide: rules.guide(),
            outlook: *outlook,
            leaning: *outlook,
            cutting: Cutting::default(),
            setup,
            rules,
            store,
            limits,
            choices,
            covers: None,
            seed: mix(limits.seed) ^ thread as u64,
            path: vec![],
            spare_positions: vec![],
            visits: 0,
            pause_at: 0,
            patience: u64::MAX,
            evaluations: 0,
            side_effort: 0,
            reported_evaluations: 0,
            unreported_bytes: 0,
        }
    }

    pub fn rules(&mut self) -> &mut dyn Rules<W> {
        &mut *self.rules
    }

    /// A node for `position` in which the mover may play only `allowed`, and that the table never sees.
    pub fn restricted(&mut self, position: &Position<W>, allowed: Bits<W>) -> Arc<SharedNode<W>> {
        self.choices.answers = Bits::ALL;
        self.rules.weigh(position, allowed, &mut self.choices);
        let edges = self.edges(position, allowed);
        SharedNode::new(Node { edges, is_restricted: true, ..Node::with_moves(allowed) })
    }

    /// Searches until `position` is solved, or for about `most_visits`. `node` overrides the table's.
    pub fn solve(
        &mut self,
        position: &Position<W>,
        node: Option<&Arc<SharedNode<W>>>,
        most_visits: u64,
    ) -> Result<Proven<W>, Halt> {
        self.pause_at = self.visits.saturating_add(most_visits);
        if !self.covers.as_ref().is_some_and(|covers| covers.starts_at(position)) {
            self.covers = CoverLeaves::new(self.setup, position, self.seed);
        }
        let thresholds = BySide { maker: f32::INFINITY, breaker: f32::INFINITY };
        loop {
            let status = match node {
                Some(node) => self.work_on(position, node.clone(), thresholds),
                None => self.visit(position, thresholds),
            };
            if let Status::Solved(lemma) = status? {
                return Ok(lemma);
            }
        }
    }

    /// Tells `node` the status of the `child` behind `option`, which was found elsewhere.
    pub fn take_in(
        &mut self,
        position: &Position<W>,
        node: &SharedNode<W>,
        option: Spot,
        child: &Position<W>,
        status: Status<W>,
    ) {
        let node = &mut *node.lock();
        match status {
            Status::Solved(lemma) => {
                self.learn(position, node, option, self.rules.lift(position, child, lemma))
            }
            Status::Open(numbers) => node
                .edges
                .iter_mut()
                .filter(|edge| edge.option == option)
                .for_each(|edge| edge.numbers = numbers),
        }
    }

    /// What follows for `node` from all that is known, with no search.
    pub fn review(&mut self, position: &Position<W>, node: &Arc<SharedNode<W>>) -> Status<W> {
        node.lock().next_review = 0;
        // The cover finders know only the sets of the position that was searched last, which may lie below this one.
        self.covers = None;
        let status = self.work_on(position, node.clone(), BySide { maker: 0.0, breaker: 0.0 });
        status.ok().expect("only a visit can halt")
    }

    /// The status of `position` with no search below it.
    #[cfg(any(test, feature = "training"))]
    pub fn glance(&mut self, position: &Position<W>) -> Status<W> {
        let status = self.visit(position, BySide { maker: 0.0, breaker: 0.0 });
        status.unwrap_or_else(|_| self.glance(position))
    }

    fn visit(&mut self, position: &Position<W>, thresholds: ProofNumbers) -> Result<Status<W>, Halt> {
        self.visits += 1;
        if self.visits.is_multiple_of(POLL_INTERVAL) {
            self.poll()?;
        }
        let entry = match self.store.table.get(position.key) {
            None => self.store.table.add(position.key, self.discover(position)),
            Some(Entry::Open(first)) => self.own_twin(position, &first),
            Some(solved) => solved,
        };
        match entry {
            Entry::Solved { lemma, .. } => Ok(Status::Solved(lemma)),
            Entry::Open(node) => self.work_on(position, node, thresholds),
        }
    }

    /// The node for the present guide, among the twins of `first`.
    fn own_twin(&mut self, position: &Position<W>, first: &Arc<SharedNode<W>>) -> Entry<W> {
        if let Some(twin) = first.twins().find(|twin| twin.lock().serves(self.guide)) {
            return Entry::Open(twin.clone());
        }
        let entry = self.discover(position);
        match &entry {
            Entry::Solved { lemma, .. } => self.store.table.solve(position.key, lemma, 1),
            Entry::Open(new) => drop(first.twins().find(|twin| twin.twin.set(new.clone()).is_ok())),
        }
        entry
    }

    fn context<'c>(&'c self, position: &'c Position<W>) -> Context<'c, W> {
        Context { setup: self.setup, rules: &*self.rules, store: self.store, position }
    }

    fn work(&self) -> u64 {
        self.evaluations + self.side_effort
    }

    /// Evaluates a position, and makes its entry for the transposition table.
    fn discover(&mut self, position: &Position<W>) -> Entry<W> {
        self.evaluations += 1;
        if let Some(covers) = self.covers.as_mut().filter(|_| position.handicap != Some(Handicap::Region)) {
            covers.earn(position, self.guide == Guide::Model);
        }
        self.choices.threats.clear();
        let node = match self.rules.evaluate(position, &mut self.choices) {
            Some(lemma) => Node { solution: Some(lemma), ..Node::with_moves(Bits::NONE) },
            None => Node { guide: Some(self.guide), ..self.expand(position) },
        };
        debug_assert!(node.solution.as_ref().is_none_or(|lemma| lemma.fits(&position.stones)));
        self.unreported_bytes += SLOT_BYTES + node.lemmas().map(|lemma| lemma.bytes()).sum::<usize>();
        match node.solution {
            Some(lemma) => Entry::solved(lemma, 1),
            None => {
                self.unreported_bytes += node.bytes();
                Entry::Open(SharedNode::new(node))
            }
        }
    }

    fn expand(&mut self, position: &Position<W>) -> Node<W> {
        let mut node = Node::with_moves(position.live - position.taken());
        self.take_in_threats(position, &mut node);
        self.choices.answers = if node.refutations.is_empty() { Bits::ALL } else { node.must_play };
        self.context(position).consult_index(&mut node);
        if node.solution.is_none() && !node.must_play.is_empty() {
            node.solution = self.rules.look_deeper(position, node.must_play, &mut self.choices);
            self.take_in_threats(position, &mut node);
        }
        if node.solution.is_none() && !node.must_play.is_empty() {
            match self.rules.weigh(position, node.must_play, &mut self.choices) {
                Some(pieces) => node = Node::with_pieces(pieces, self.choices.effort, self.setup.attacker),
                None => node.edges = self.edges(position, node.must_play - self.choices.set_aside),
            }
        }
        node.settle(self.context(position));
        node
    }

    fn take_in_threats(&mut self, position: &Position<W>, node: &mut Node<W>) {
        let mut threats = std::mem::take(&mut self.choices.threats);
        threats.drain(..).for_each(|threat| node.refute(self.context(position), None, threat));
        self.choices.threats = threats;
    }

    fn edges(&mut self, position: &Position<W>, moves: Bits<W>) -> Vec<Edge> {
        let mover = self.setup.turn(position.phase).mover;
        self.rules.selection(mover).edges(moves, mover, &mut self.choices)
    }

    fn work_on(
        &mut self,
        position: &Position<W>,
        node: Arc<SharedNode<W>>,
        thresholds: ProofNumbers,
    ) -> Result<Status<W>, Halt> {
        let mut child = self.spare_positions.pop().unwrap_or_default();
        self.path.push(node.clone());
        let patience = self.patience;
        let status = self.descend(position, &node, &mut child, thresholds);
        self.patience = patience;
        self.path.pop();
        self.spare_positions.push(child);
        status
    }

    fn descend(
        &mut self,
        position: &Position<W>,
        shared: &SharedNode<W>,
        child: &mut Position<W>,
        thresholds: ProofNumbers,
    ) -> Result<Status<W>, Halt> {
        let mut node = shared.lock();
        let chooser = node.chooser(self.setup.turn(position.phase).mover);
        let selection = self.rules.selection(chooser);
        let (patience, mut has_searched) = (self.patience, false);
        loop {
            let context = self.context(position);
            context.review_if_due(&mut node);
            node.settle(context);
            if let Some(lemma) = node.solution.clone() {
                let (work, is_restricted) = (node.work, node.is_restricted);
                drop(node);
                if !shared.is_solved.swap(true, Ordering::Relaxed) && !is_restricted {
                    self.unreported_bytes += lemma.bytes() + context.remember(&lemma, work);
                    self.add_to_tally(position, &lemma, work);
                }
                return Ok(Status::Solved(lemma));
            }
            if let Some(covers) = &mut self.covers
                && position.handicap != Some(Handicap::Region)
                && covers.claims(position, &mut node)
            {
                let work = node.work;
                drop(node);
                let (lemma, effort) = covers.try_leaf(position, work);
                self.side_effort += effort;
                node = shared.lock();
                node.work += effort;
                // The node is tried again, and for longer, when its work has grown several times over.
                node.next_cover = (3 * node.work + 30).try_into().unwrap_or(u32::MAX);
                node.solution = node.solution.take().or(lemma);
                continue;
            }
            // A review makes no search.
            let before_cut = self.work_before_cut(position, &node).filter(|_| thresholds.maker > 0.0);
            if before_cut == Some(0) {
                match self.try_cut(position, shared, node) {
                    Err(Halt::Overtaken(depth)) if depth + 1 == self.path.len() => {}
                    result => result?,
                }
                node = shared.lock();
                continue;
            }
            let virtual_loss = virtual_loss(&node);
            // Work alone can take this node, or one above it, to a threshold.
            let floor = selection.by_work * node.work as f32;
            let allowed = (thresholds.maker.min(thresholds.breaker) - floor) / selection.by_work;
            let is_spent = allowed <= 0.0 || (has_searched && self.work() >= patience);
            let thresholds = if is_spent { ProofNumbers::default() } else { thresholds };
            let (option, child_thresholds) =
                match selection.select(&mut node.edges, chooser, thresholds, virtual_loss) {
                    Selected::Child(option, thresholds) => (option, thresholds),
                    Selected::ThresholdReached(numbers) => {
                        return Ok(Status::Open(BySide::from_fn(|side| numbers[side].max(floor))));
                    }
                };
            let allowed = (allowed as u64).saturating_add(8).min(before_cut.unwrap_or(u64::MAX));
            self.patience = patience.min(self.work().saturating_add(allowed));
            has_searched = true;
            let piece = node.piece(option);
            drop(node);

            self.rules.follow(position, option, piece, child);
            let work_before = self.work();
            let status = match self.visit(child, child_thresholds) {
                Ok(Status::Solved(lemma)) => Ok(Status::Solved(self.rules.lift(position, child, lemma))),
                other => other,
            };

            node = shared.lock();
            node.work += self.work() - work_before;
            if let Some(edge) = node.edges.iter_mut().find(|edge| edge.option == option) {
                edge.visitors = edge.visitors.saturating_sub(1);
                if let Ok(Status::Open(numbers)) = status {
                    edge.numbers = numbers;
                }
            }
            match status {
                Ok(Status::Solved(lemma)) => self.learn(position, &mut node, option, lemma),
                Err(Halt::Overtaken(depth)) if depth + 1 == self.path.len() => {}
                Err(halt) => return Err(halt),
                Ok(_) => {}
            }
        }
    }

    fn learn(&mut self, position: &Position<W>, node: &mut Node<W>, option: Spot, lemma: Proven<W>) {
        if node.solution.is_none() {
            let context = self.context(position);
            let known = node.refutations.len();
            node.learn(context, option, lemma);
            context.add_symmetric_refutations(node, known);
            self.unreported_bytes += 2 * size_of_val(&node.refutations[known..]);
        }
    }
}

/// Virtual loss: how strongly threads avoid each other's moves. Until a move is refuted, the first is likely to win
/// and work on any other is wasted, so the threads stay together. In a small subtree they would only repeat each other.
fn virtual_loss<const W: usize>(node: &Node<W>) -> f32 {
    const SMALL_WORK: u64 = 30;
    let has_failed = || node.refutations.iter().rev().any(|refutation| refutation.spot.is_some());
    if node.work <= SMALL_WORK || has_failed() { 3.0 } else { 0.0 }
}
