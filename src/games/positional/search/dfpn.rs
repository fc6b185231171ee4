//! One thread of depth-first proof-number search, or df-pn (Nagai, "Df-pn algorithm for searching AND/OR trees and
//! its applications", 2002).
//!
//! A visit stays below a node until the node is solved, or until its proof or disproof number reaches a threshold,
//! which means that some other line has become more promising.

use std::sync::Arc;
use std::sync::atomic::Ordering;

use gamecert_check::game::BySide;

use super::bits::{Bits, Spot};
use super::cover_leaves::CoverLeaves;
use super::lemma::Proven;
use super::node::{Context, Node};
use super::outlook::{Guide, Outlook, Tally};
use super::proof_numbers::{Edge, ProofNumbers, Selected};
use super::reuse::Reuse;
use super::rules::{Choices, Position, Rules};
use super::setup::Setup;
use super::store::Store;
use super::transposition::{Entry, SLOT_BYTES, SharedNode, locked};
use crate::base::limits::{Limits, Stop};
use crate::base::mix::mix;

/// Visits between looks at the clock, the memory and the other threads.
const POLL_INTERVAL: u64 = 64;

/// Looking for a lattice takes about as long as so many.
const EVALUATIONS_BEFORE_TRANSLATION: u64 = 500;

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
    guide: Guide,
    covers: Option<CoverLeaves<'a, W>>,
    /// Threads differ in it, so that they do not repeat each other's search for covers.
    seed: u64,
    path: Vec<Arc<SharedNode<W>>>,
    /// Buffers for the positions below the path.
    spare_positions: Vec<Position<W>>,
    visits: u64,
    pause_at: u64,
    /// The [`Self::work`] at which some node on the path reaches a threshold by its work alone.
    patience: u64,
    pub evaluations: u64,
    /// The evaluations that would have taken as long as the search for covers below the start.
    cover_effort: u64,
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
            guide: rules.guide(),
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
            cover_effort: 0,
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
            None => self.store.table.add(position.key, self.discover(position, 1)),
            // The children stay in the table, so little is lost with the old node.
            Some(Entry::Open(old)) if old.lock().is_outdated(self.guide) => {
                let work = old.lock().work;
                let entry = self.discover(position, work);
                self.store.table.replace(position.key, entry.clone());
                entry
            }
            Some(entry) => entry,
        };
        match entry {
            Entry::Solved { lemma, .. } => Ok(Status::Solved(lemma)),
            Entry::Open(node) => self.work_on(position, node, thresholds),
        }
    }

    fn work(&self) -> u64 {
        self.evaluations + self.cover_effort
    }

    fn poll(&mut self) -> Result<(), Halt> {
        let evaluations =
            self.evaluations - std::mem::replace(&mut self.reported_evaluations, self.evaluations);
        self.limits.spend(evaluations).map_err(Halt::Stop)?;
        self.store.require_checkpoint_writable().map_err(Halt::Stop)?;
        self.store
            .charge(std::mem::take(&mut self.unreported_bytes), self.setup, self.limits)
            .map_err(Halt::Stop)?;
        if let Some((covers, root)) = self.covers.as_mut().zip(self.path.first())
            && let Some(lemma) = covers.try_start(|| root.lock().is_restricted)
        {
            root.lock().solution.get_or_insert(lemma);
            return Err(Halt::Overtaken(0));
        }
        if self.review_outlook() && !self.path.is_empty() {
            // The nodes on the path are to be made anew.
            return Err(Halt::Overtaken(0));
        }
        if self.evaluations >= EVALUATIONS_BEFORE_TRANSLATION && self.guide != Guide::Defensive {
            self.store.find_translations(self.setup);
        }
        match self.path.iter().position(|node| node.is_solved.load(Ordering::Relaxed)) {
            Some(depth) => Err(Halt::Overtaken(depth)),
            None if self.visits >= self.pause_at => Err(Halt::Paused),
            None => Ok(()),
        }
    }

    /// Returns whether the guide has changed.
    fn review_outlook(&mut self) -> bool {
        let mut own = self.tally.as_mut().map(|tally| tally.outlook(self.evaluations, self.has_model));
        if own >= Some(Outlook::Open) && self.covers.as_mut().is_some_and(CoverLeaves::is_packing) {
            // A pair stops only one set here, and a search for defences would stray from the positions that have covers.
            own = Some(Outlook::Attack);
        }
        let mut outlook = locked(&self.store.outlook);
        *outlook = own.unwrap_or(*outlook);
        self.rules.expect(*outlook);
        std::mem::replace(&mut self.guide, self.rules.guide()) != self.guide
    }

    /// Evaluates a position, and makes its entry for the transposition table.
    fn discover(&mut self, position: &Position<W>, work: u64) -> Entry<W> {
        self.evaluations += 1;
        self.covers.iter_mut().for_each(|covers| covers.earn(position, self.guide == Guide::Model));
        self.choices.threats.clear();
        let node = match self.rules.evaluate(position, &mut self.choices) {
            Some(lemma) => Node { solution: Some(lemma), ..Node::with_moves(Bits::NONE) },
            None => Node { work, guide: Some(self.guide), ..self.expand(position) },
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
        let context = Context { setup: self.setup, rules: &*self.rules, store: self.store, position };
        let mut node = Node::with_moves(position.live - position.taken());
        self.choices.threats.drain(..).for_each(|threat| node.refute(context, None, threat));
        self.choices.answers = if node.refutations.is_empty() { Bits::ALL } else { node.must_play };
        Reuse(context).consult_index(&mut node);
        if node.solution.is_none() && !node.must_play.is_empty() {
            node.solution = self.rules.look_deeper(position, node.must_play, &mut self.choices);
            let context = Context { setup: self.setup, rules: &*self.rules, store: self.store, position };
            self.choices.threats.drain(..).for_each(|threat| node.refute(context, None, threat));
        }
        if node.solution.is_none() && !node.must_play.is_empty() {
            match self.rules.weigh(position, node.must_play, &mut self.choices) {
                Some(pieces) => node = Node::with_pieces(pieces, self.choices.effort, self.setup.attacker),
                None => node.edges = self.edges(position, node.must_play - self.choices.set_aside),
            }
        }
        node.settle(Context { setup: self.setup, rules: &*self.rules, store: self.store, position });
        node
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
            let reuse =
                Reuse(Context { setup: self.setup, rules: &*self.rules, store: self.store, position });
            reuse.review_if_due(&mut node);
            node.settle(reuse.0);
            if let Some(lemma) = node.solution.clone() {
                let (work, is_restricted) = (node.work, node.is_restricted);
                drop(node);
                if !shared.is_solved.swap(true, Ordering::Relaxed) && !is_restricted {
                    self.unreported_bytes += lemma.bytes() + reuse.remember(&lemma, work);
                    self.add_to_tally(position, &lemma, work);
                }
                return Ok(Status::Solved(lemma));
            }
            if let Some(covers) = &mut self.covers
                && covers.claims(position, &mut node)
            {
                let work = node.work;
                drop(node);
                let (lemma, effort) = covers.try_leaf(position, work);
                self.cover_effort += effort;
                node = shared.lock();
                node.work += effort;
                // The node is tried again, and for longer, when its work has grown several times over.
                node.next_cover = (3 * node.work + 30).try_into().unwrap_or(u32::MAX);
                node.solution = node.solution.take().or(lemma);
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
            self.patience = patience.min(self.work().saturating_add(allowed as u64).saturating_add(8));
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

    fn add_to_tally(&mut self, position: &Position<W>, lemma: &Proven<W>, work: u64) {
        // An attack that may rest on the cells of a pair says nothing about the game.
        let is_defence = lemma.side != self.setup.attacker;
        let counts =
            self.setup.turn(position.phase).starts_round && (is_defence || position.pairs.is_empty());
        // A search for a defence finds mostly defences. With a model, the trials of an attack judge instead.
        let is_fair = !(self.has_model && self.guide == Guide::Defensive);
        if let Some(tally) = self.tally.as_mut().filter(|_| counts && is_fair) {
            tally.record(is_defence, work);
        }
    }

    fn learn(&mut self, position: &Position<W>, node: &mut Node<W>, option: Spot, lemma: Proven<W>) {
        if node.solution.is_none() {
            let context = Context { setup: self.setup, rules: &*self.rules, store: self.store, position };
            let known = node.refutations.len();
            node.learn(context, option, lemma);
            Reuse(context).add_symmetric_refutations(node, known);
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
