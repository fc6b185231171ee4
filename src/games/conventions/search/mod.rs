//! The search: depth-first, with a transposition table on the shape of the reduced position.
//!
//! It uses iterative broadening (Ginsberg and Harvey, 1992). Each side in turn is the *prover*, who may try only its few
//! best moves while every reply counts. A winner rarely needs more, so no time goes into refuting its poor moves.

mod criteria;
mod labelling;
mod move_order;
mod node;
mod sub_board;

use gamecert_check::convention::{Position, Step, Task};
use gamecert_check::game::{BySide, Cell, Side};
use rustc_hash::FxHashMap;

use super::engine::{Engine, require_room};
use crate::base::limits::{Limits, Stop};
use crate::games::positional::search::bits::{Bits, Spot};
use labelling::Labelling;
use node::Node;

const MOST_CELLS: usize = 512;
/// The effort between two looks at the limits.
const BATCH: u64 = 1 << 14;
/// For naming a first move where a criterion already shows the win.
const NAMING_EFFORT: u64 = 1 << 22;
/// For the first try at the whole board. Each later try has twice as much, and in between the parts get theirs.
const FIRST_EFFORT: u64 = 1 << 10;

/// The engine for a task whose start has these free cells.
pub(super) fn engine(task: Task, cells: Vec<Cell>) -> Box<dyn Engine> {
    match cells.len() {
        0..=64 => Box::new(Search::<1>::new(task, cells)),
        65..=128 => Box::new(Search::<2>::new(task, cells)),
        129..=MOST_CELLS => Box::new(Search::<{ MOST_CELLS / 64 }>::new(task, cells)),
        _ => Box::new(PotentialAlone(task)),
    }
}

#[derive(Clone, Copy)]
enum Entry {
    Won(Side),
    /// The greatest breadth at which each side has failed as the prover.
    Open(BySide<u32>),
}

#[derive(Clone, Copy)]
struct Attempt<'a> {
    prover: Side,
    breadth: u32,
    limits: &'a Limits,
}

/// How a position came out. A winner who is to move has the move that wins.
enum Finding<const W: usize> {
    Open,
    MoverWins(Side, Bits<W>),
    MoverLoses(Side),
}

impl<const W: usize> Finding<W> {
    fn winner(&self) -> Option<Side> {
        match *self {
            Finding::Open => None,
            Finding::MoverWins(mover, _) => Some(mover),
            Finding::MoverLoses(mover) => Some(!mover),
        }
    }
}

struct Search<const W: usize> {
    task: Task,
    /// By spot.
    cells: Vec<Cell>,
    table: FxHashMap<[u64; 2], Entry>,
    labelling: Labelling,
    /// Starts that the attacker wins on a part of the board, each with that part.
    parts: Vec<(Node<W>, Bits<W>)>,
    /// The size of the table when progress was last reported.
    reported: usize,
    effort: u64,
    most_effort: u64,
}

impl<const W: usize> Search<W> {
    fn new(task: Task, cells: Vec<Cell>) -> Self {
        let (table, labelling) = Default::default();
        Search { task, cells, table, labelling, parts: vec![], reported: 0, effort: 0, most_effort: u64::MAX }
    }

    fn bits(&self, cells: &[Cell]) -> Bits<W> {
        cells.iter().filter_map(|cell| self.cells.binary_search(cell).ok()).map(|spot| spot as Spot).collect()
    }

    fn named(&self, spots: impl IntoIterator<Item = Spot>) -> Vec<Cell> {
        spots.into_iter().map(|spot| self.cells[spot as usize]).collect()
    }

    fn node(&self, position: &Position) -> Node<W> {
        let sets = BySide::from_fn(|side| position.sets(side).iter().map(|set| self.bits(set)).collect());
        let free = self.cells.iter().zip(0..).filter(|&(&cell, _)| position.is_free(cell));
        Node { sets, free: free.map(|(_, spot)| spot).collect() }
    }

    /// Effort counts the sets and the moves that are looked at, which is roughly time.
    fn spend(&mut self, effort: usize, limits: &Limits) -> Result<(), Stop> {
        let before = self.effort;
        self.effort += effort as u64;
        if self.effort > self.most_effort {
            return Err(Stop::Undecided("the effort is spent".into()));
        } else if self.effort / BATCH != before / BATCH {
            limits.spend(self.table.len().saturating_sub(self.reported) as u64)?;
            self.reported = self.table.len();
            require_room(self.table.len(), limits)?;
        }
        Ok(())
    }

    /// The winner of a position with no open offer, if this attempt finds one. At breadth 0 it only looks it up.
    fn value(&mut self, node: &Node<W>, attempt: Attempt) -> Result<Option<Side>, Stop> {
        self.spend(1 + node.sets.maker.len() + node.sets.breaker.len(), attempt.limits)?;
        let task = &self.task;
        if let Some(winner) = node.winner(task).or_else(|| Some(criteria::counting(task, node)?.0)) {
            return Ok(Some(winner));
        }
        let key = self.labelling.key(node);
        let mut failed = match self.table.get(&key) {
            Some(&Entry::Won(winner)) => return Ok(Some(winner)),
            Some(&Entry::Open(failed)) => failed,
            None if criteria::pairing(task, node).is_some() => {
                self.table.insert(key, Entry::Won(!task.attacker));
                return Ok(Some(!task.attacker));
            }
            None => BySide::default(),
        };
        if failed[attempt.prover] >= attempt.breadth {
            return Ok(None);
        }
        let winner = self.expand(node, Bits::NONE, attempt)?.winner();
        failed[attempt.prover] = attempt.breadth;
        self.table.insert(key, winner.map_or(Entry::Open(failed), Entry::Won));
        Ok(winner)
    }

    fn expand(&mut self, node: &Node<W>, offer: Bits<W>, attempt: Attempt) -> Result<Finding<W>, Stop> {
        let mover = self.task.mover(node.free_count()).filter(|_| offer.is_empty()).unwrap_or(Side::Maker);
        let is_offering = self.task.convention.has_offers() && offer.is_empty();
        let mut moves = move_order::moves(&self.task, node, offer)?;
        self.spend(moves.len(), attempt.limits)?;
        let by_cost = |a: &(f32, Bits<W>), b: &(f32, Bits<W>)| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1));
        let breadth = attempt.breadth as usize;
        let mut is_open = mover == attempt.prover && (1..moves.len()).contains(&breadth);
        if is_open {
            moves.select_nth_unstable_by(breadth, by_cost);
            moves.truncate(breadth);
        }
        moves.sort_unstable_by(by_cost);
        for (_, cells) in moves {
            let winner = match is_offering {
                true => self.expand(node, cells, attempt)?.winner(),
                false => self.value(&node.after(&self.task, mover, cells, offer - cells), attempt)?,
            };
            match winner {
                Some(winner) if winner == mover => return Ok(Finding::MoverWins(mover, cells)),
                Some(_) => {}
                None if mover == attempt.prover => is_open = true,
                None => return Ok(Finding::Open),
            }
        }
        Ok(if is_open { Finding::Open } else { Finding::MoverLoses(mover) })
    }

    fn decide(&mut self, node: &Node<W>, offer: Bits<W>, limits: &Limits) -> Result<Side, Stop> {
        let mut attempts =
            breadths().flat_map(|breadth| Side::BOTH.map(|prover| Attempt { prover, breadth, limits }));
        let found = attempts.find_map(|attempt| match offer.is_empty() {
            true => self.value(node, attempt).transpose(),
            false => self.expand(node, offer, attempt).map(|finding| finding.winner()).transpose(),
        });
        found.expect("an attempt that leaves out no move finds the winner")
    }

    /// `None` if the work needs more. What it has found stays in the table.
    fn with_effort<T>(
        &mut self,
        effort: u64,
        work: impl FnOnce(&mut Self) -> Result<T, Stop>,
    ) -> Result<Option<T>, Stop> {
        self.most_effort = self.effort.saturating_add(effort);
        let result = work(self);
        let is_spent = self.effort > std::mem::replace(&mut self.most_effort, u64::MAX);
        if is_spent { Ok(None) } else { result.map(Some) }
    }

    /// A part on which the attacker wins. The small ones get most of the effort, and those that fail leave the chain.
    fn winning_part(
        &mut self,
        node: &Node<W>,
        chain: &mut Vec<Bits<W>>,
        effort: u64,
        limits: &Limits,
    ) -> Result<Option<Bits<W>>, Stop> {
        let mut place = 0;
        while let Some(&part) = chain.get(place) {
            let (node, share) = (sub_board::restricted(&self.task, node, part), effort / (place as u64 + 2));
            match self.with_effort(share, |search| search.decide(&node, Bits::NONE, limits))? {
                Some(winner) if winner == self.task.attacker => return Ok(Some(part)),
                // Each earlier part lies within this one, so it fails too.
                Some(_) => drop(chain.drain(..=std::mem::take(&mut place))),
                None => place += 1,
            }
        }
        Ok(None)
    }

    /// The table usually has it. Where a symmetry was missed, it is searched for again.
    fn winning_move(
        &mut self,
        node: &Node<W>,
        offer: Bits<W>,
        winner: Side,
        limits: &Limits,
    ) -> Result<Step, Stop> {
        for breadth in [0].into_iter().chain(breadths()) {
            match self.expand(node, offer, Attempt { prover: winner, breadth, limits })? {
                Finding::MoverWins(_, cells) => return Ok(Step::Move(self.named(cells))),
                Finding::MoverLoses(_) => break,
                Finding::Open => {}
            }
        }
        // The checker rejects this, so a position that is not won ends the proof there.
        Ok(Step::Move(vec![]))
    }

    fn criterion(&self, node: &Node<W>) -> Option<Step> {
        criteria::counting(&self.task, node).map(|(_, step)| step).or_else(|| {
            let pairs = criteria::pairing(&self.task, node)?;
            Some(Step::Pairing(pairs.iter().map(|pair| pair.map(|spot| self.cells[spot as usize])).collect()))
        })
    }
}

/// Without end. No position has as many moves as the last ones allow.
fn breadths() -> impl Iterator<Item = u32> {
    std::iter::successors(Some(1u32), |breadth| Some(breadth.saturating_add((breadth / 2).max(1))))
}

impl<const W: usize> Engine for Search<W> {
    fn winner(&mut self, position: &Position, limits: &Limits) -> Result<Side, Stop> {
        let (node, offer) = (self.node(position), self.bits(position.offer()));
        // An attacker with sets to avoid cannot leave any cell aside.
        let has_parts = offer.is_empty() && node.sets[!self.task.filler].is_empty();
        let (mut chain, mut effort) = (None, FIRST_EFFORT);
        loop {
            if let Some(winner) = self.with_effort(effort, |search| search.decide(&node, offer, limits))? {
                return Ok(winner);
            }
            let chain = chain
                .get_or_insert_with(|| if has_parts { sub_board::chain(&self.task, &node) } else { vec![] });
            if let Some(part) = self.winning_part(&node, chain, effort, limits)? {
                self.parts.push((node, part));
                return Ok(self.task.attacker);
            }
            effort = effort.saturating_mul(2);
        }
    }

    fn step(
        &mut self,
        position: &Position,
        winner: Side,
        start: bool,
        limits: &Limits,
    ) -> Result<Step, Stop> {
        let (node, offer) = (self.node(position), self.bits(position.offer()));
        if let Some(&(_, part)) = self.parts.iter().find(|(start, _)| offer.is_empty() && *start == node) {
            return Ok(Step::Only(self.named(part)));
        }
        let moves = position.mover(&self.task) == Some(winner);
        match offer.is_empty().then(|| self.criterion(&node)).flatten() {
            Some(criterion) if start && moves => {
                let named = self
                    .with_effort(NAMING_EFFORT, |search| search.winning_move(&node, offer, winner, limits));
                Ok(named.ok().flatten().unwrap_or(criterion))
            }
            Some(criterion) => Ok(criterion),
            None if moves => self.winning_move(&node, offer, winner, limits),
            None if offer.is_empty() && criteria::forced_offers(&self.task, &node).next().is_some() => {
                let pair = self.named(move_order::moves(&self.task, &node, offer)?[0].1);
                Ok(Step::Forced([pair[0], pair[1]]))
            }
            None => Ok(Step::Replies),
        }
    }

    fn order(&mut self, position: &Position) -> Vec<Cell> {
        let node = self.node(position);
        self.labelling.key(&node);
        self.named(self.labelling.order.iter().copied())
    }
}

/// For a board that is too large to search.
struct PotentialAlone(Task);

impl Engine for PotentialAlone {
    fn winner(&mut self, position: &Position, _: &Limits) -> Result<Side, Stop> {
        let sizes = position.sets(self.0.filler).iter().map(Vec::len);
        if position.offer().is_empty() && self.0.is_potential_low(sizes, position.free_count()) {
            return Ok(!self.0.attacker);
        }
        Err(Stop::TooLarge(format!("the search takes at most {MOST_CELLS} free cells under this convention")))
    }

    fn step(&mut self, _: &Position, _: Side, _: bool, _: &Limits) -> Result<Step, Stop> {
        Ok(Step::Potential)
    }
}
