//! Chooses the positions that become jobs: the leaves of a guessed proof, grown until there are enough.
//!
//! The guess has the side that looks cheaper to prove play its best move, and the other side every move.
//! The inner nodes are marked in the table, so the next round knows where results must be passed up.

use std::sync::Arc;

use gamecert_check::game::Side;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::base::limits::Stop;
use crate::games::positional::search::bits::Spot;
use crate::games::positional::search::dfpn::{Halt, Status, Worker};
use crate::games::positional::search::node::Node;
use crate::games::positional::search::proof_numbers::Edge;
use crate::games::positional::search::rules::Position;
use crate::games::positional::search::setup::Setup;
use crate::games::positional::search::store::Store;
use crate::games::positional::search::transposition::{Entry, SharedNode};

/// The visits that a position gets before it becomes a job are this share of the first search's.
const PROBE_SHARE: u64 = 100;
const LEAST_PROBE: u64 = 16;
/// The share for a position that is opened up, since a wrong guess there wastes all the jobs below.
const OPENING_SHARE: u64 = 10;

/// In an attack, a job gets so many times the work that its position has had. That bounds what a wrong guess wastes.
const GROWTH: u64 = 3;

/// The guesses of an attack take at most one lookahead for each job, up to so many. Below a wrong guess they would never end.
const MOST_LOOKAHEADS: usize = 64;

/// About how many leaves take the place of one that is opened.
const FAN_OUT: usize = 32;

pub struct Leaf<const W: usize> {
    pub position: Position<W>,
    node: Arc<SharedNode<W>>,
    cost: f32,
    /// After so many visits, it is time to ask again whether the position is on the best line.
    pub most_positions: Option<u64>,
}

/// A guessed proof, as far as it has been walked.
struct Frontier<const W: usize> {
    winner: Side,
    leaves: Vec<Leaf<W>>,
    /// Of the positions met, the keys that symmetric ones share.
    seen: FxHashSet<u64>,
    /// Some position turned out solved, so the nodes above it are out of date.
    is_stale: bool,
}

pub struct Planner<'a, 'w, const W: usize> {
    setup: &'a Setup<'a>,
    store: &'a Store<W>,
    worker: &'a mut Worker<'w, W>,
    lookahead: u64,
    probed: FxHashSet<u64>,
    /// A guess stands until it is refuted, or each probe would make another move look better.
    guesses: FxHashMap<u64, Spot>,
}

impl<'a, 'w, const W: usize> Planner<'a, 'w, W> {
    pub fn new(setup: &'a Setup, store: &'a Store<W>, worker: &'a mut Worker<'w, W>, lookahead: u64) -> Self {
        Planner {
            setup,
            store,
            worker,
            lookahead,
            probed: FxHashSet::default(),
            guesses: FxHashMap::default(),
        }
    }

    /// At least `wanted` leaves, the hardest first, or none once `start` is solved. `restricted` overrides its node.
    pub fn plan(
        &mut self,
        start: &Position<W>,
        restricted: Option<&Arc<SharedNode<W>>>,
        wanted: usize,
    ) -> Result<Vec<Leaf<W>>, Stop> {
        let root = match restricted.map_or_else(|| self.probe(start), |node| Ok(Entry::Open(node.clone())))? {
            Entry::Open(root) => root,
            Entry::Solved { .. } => return Ok(vec![]),
        };
        root.lock().is_planned = true;
        self.refresh(start, &root, &mut FxHashSet::default());
        stopped(self.worker.solve(start, Some(&root), self.lookahead))?;
        let (mut winner, mut allowance) =
            (None, self.lookahead.saturating_mul(wanted.min(MOST_LOOKAHEADS) as u64));
        loop {
            let Status::Open(numbers) = self.refresh(start, &root, &mut FxHashSet::default()) else {
                return Ok(vec![]);
            };
            let winner = *winner.get_or_insert(if numbers.maker <= numbers.breaker {
                Side::Maker
            } else {
                Side::Breaker
            });
            let mut frontier =
                Frontier { winner, leaves: vec![], seen: FxHashSet::default(), is_stale: false };
            self.walk(start, &root, false, &mut frontier)?;
            let Frontier { mut leaves, is_stale, .. } = frontier;
            leaves.sort_by(|a, b| b.cost.total_cmp(&a.cost));
            if is_stale {
                continue;
            }
            if leaves.len() >= wanted {
                return Ok(leaves);
            }
            for leaf in leaves.iter().take((wanted - leaves.len()).div_ceil(FAN_OUT)) {
                leaf.node.lock().is_planned = true;
                // In an attack, the guess is worth as much as the job that it replaces.
                let visits =
                    leaf.most_positions.unwrap_or(0).min(allowance).max(self.lookahead / OPENING_SHARE);
                allowance = allowance.saturating_sub(visits);
                stopped(self.worker.solve(&leaf.position, None, visits))?;
            }
        }
    }

    /// Passes what the table knows about the children of planned nodes up to `node`.
    fn refresh(
        &mut self,
        position: &Position<W>,
        node: &Arc<SharedNode<W>>,
        seen: &mut FxHashSet<u64>,
    ) -> Status<W> {
        if node.lock().is_planned && seen.insert(position.key) {
            let (mut child, mut work) = (Position::default(), 1);
            let known = node.lock().clone();
            for option in known.edges.iter().map(|edge| edge.option) {
                self.worker.rules().follow(position, option, known.piece(option), &mut child);
                let Some(entry) = self.store.table.get(child.key) else { continue };
                let status = match &entry {
                    Entry::Solved { lemma, .. } => Status::Solved(lemma.clone()),
                    Entry::Open(below) => self.refresh(&child, below, seen),
                };
                work += entry.work();
                self.worker.take_in(position, node, option, &child, status);
            }
            let mut node = node.lock();
            node.work = node.work.max(work);
        }
        self.worker.review(position, node)
    }

    /// `is_piece` says that the stones do not tell all about the position.
    fn walk(
        &mut self,
        position: &Position<W>,
        node: &Arc<SharedNode<W>>,
        is_piece: bool,
        frontier: &mut Frontier<W>,
    ) -> Result<(), Stop> {
        let known = node.lock().clone();
        let mut options: Vec<Spot> = known.edges.iter().map(|edge| edge.option).collect();
        if known.chooser(self.setup.turn(position.phase).mover) == frontier.winner {
            // The cheapest move is only the next to be explored. The best is also hard to refute, and has drawn the work.
            let mut child = Position::default();
            let mut merit = |edge: &Edge| {
                self.worker.rules().follow(position, edge.option, known.piece(edge.option), &mut child);
                let work = self.store.table.get(child.key).map_or(1, |entry| entry.work());
                work as f32 * edge.numbers[!frontier.winner] / edge.numbers[frontier.winner]
            };
            let best = known
                .edges
                .iter()
                .map(|edge| (merit(edge), edge))
                .max_by(|a, b| a.0.total_cmp(&b.0))
                .map(|it| it.1);
            let standing = self.guesses.get(&position.key).copied().filter(|guess| options.contains(guess));
            options = standing.or(best.map(|edge| edge.option)).into_iter().collect();
            self.guesses.extend(options.iter().map(|&guess| (position.key, guess)));
        }
        let is_piece = is_piece || known.split.is_some();
        for option in options {
            let is_open = |node: &Node<W>| {
                node.solution.is_none() && node.edges.iter().any(|edge| edge.option == option)
            };
            if !is_open(&node.lock()) {
                continue;
            }
            let mut child = Position::default();
            self.worker.rules().follow(position, option, known.piece(option), &mut child);
            let symmetries = self.store.symmetries.get().filter(|_| !is_piece);
            if !frontier.seen.insert(symmetries.map_or(child.key, |symmetries| symmetries.orient(&child).key))
            {
                continue;
            }
            let (status, below) = match self.probe(&child)? {
                Entry::Solved { lemma, .. } => (Status::Solved(lemma), None),
                Entry::Open(below) => (self.worker.review(&child, &below), Some(below)),
            };
            match (status, below) {
                (Status::Open(_), Some(below)) if below.lock().is_planned => {
                    self.walk(&child, &below, is_piece, frontier)?
                }
                (Status::Open(numbers), Some(node)) => {
                    // A defender has many good moves, so its guesses seldom fail.
                    let work = self.lookahead.max(node.lock().work);
                    let most_positions =
                        (frontier.winner == self.setup.attacker).then(|| work.saturating_mul(GROWTH));
                    frontier.leaves.push(Leaf {
                        position: child,
                        node,
                        cost: numbers[frontier.winner],
                        most_positions,
                    })
                }
                (solved, _) => {
                    frontier.is_stale = true;
                    self.worker.take_in(position, node, option, &child, solved);
                }
            }
        }
        Ok(())
    }

    /// The position's entry after a few visits.
    fn probe(&mut self, position: &Position<W>) -> Result<Entry<W>, Stop> {
        if self.probed.insert(position.key) {
            stopped(self.worker.solve(position, None, LEAST_PROBE.max(self.lookahead / PROBE_SHARE)))?;
        }
        self.store.table.get(position.key).ok_or(Stop::Memory)
    }
}

fn stopped<T>(result: Result<T, Halt>) -> Result<(), Stop> {
    match result {
        Err(Halt::Stop(stop)) => Err(stop),
        _ => Ok(()),
    }
}
