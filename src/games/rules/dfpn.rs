//! Depth-first proof-number search (Nagai 2002), one step at a time and on a stack of its own.
//!
//! A repeated position is a failure for the attacker, but only on the path that repeats it: the graph history
//! interaction problem. So a position on the path is *assumed* to fail, and so is one that fails by such assumptions.
//! They enter the table together, once they rest on nothing outside themselves, as a strongly connected component does
//! in Tarjan's algorithm. If the search leaves a position that has not failed, all that was assumed below it is dropped.

use gamecert_check::arena::{NEVER, Node};
use gamecert_check::rules::Move;

use super::table::{Bounds, Table, Task, spend};
use super::{Error, Player, TryRules};

/// The proof number and the disproof number: estimates of the work that shows the attacker to win, and to fail.
type Numbers = [u32; 2];

const PROOF: usize = 0;
const DISPROOF: usize = 1;
const INFINITE: u32 = u32::MAX;
const NOT_ASSUMED: u32 = u32::MAX;

/// When the search leaves a child that is still open.
#[derive(Clone, Copy)]
pub(super) enum Threshold {
    /// Once a sibling looks a quarter easier: the 1+ε threshold of Pawlewicz and Lew (2007).
    Narrow,
    /// Never, so the numbers only order the moves.
    Infinite,
}

#[derive(Clone, Copy)]
struct Entry {
    /// Zero until the position has been evaluated.
    numbers: Numbers,
    /// Its place in [`Dfpn::assumed`].
    assumed: u32,
}

const FRESH: Entry = Entry { numbers: [0, 0], assumed: NOT_ASSUMED };

/// A position on the path.
#[derive(Clone, Copy)]
struct Frame {
    node: Node,
    left: u32,
    thresholds: Numbers,
    /// Its place in [`Dfpn::assumed`].
    place: u32,
    /// The first place there that anything assumed at or below it rests on.
    rests_on: u32,
    /// The label of the last move that succeeded in a child.
    killer: Option<u32>,
}

/// What the moves of a position add up to.
enum Evaluation {
    /// The attacker fails if the assumptions from this place on are right.
    Fails {
        rests_on: u32,
    },
    Open {
        numbers: Numbers,
        best: (Node, Numbers),
        runner_up: u32,
    },
}

pub(super) struct Dfpn {
    threshold: Threshold,
    attacker: Player,
    entries: Vec<Entry>,
    path: Vec<Frame>,
    /// Positions at which the attacker is assumed to fail, with so many moves left.
    assumed: Vec<(Node, u32)>,
}

impl Dfpn {
    pub fn new(threshold: Threshold, attacker: Player) -> Self {
        Dfpn { threshold, attacker, entries: vec![], path: vec![], assumed: vec![] }
    }

    pub fn depth(&self) -> usize {
        self.path.len()
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.entries[..]) + size_of_val(&self.path[..]) + size_of_val(&self.assumed[..])
    }

    /// Gives up the part of the path that other work has decided, or all of it if it is from another root.
    pub fn resume<R: TryRules>(&mut self, table: &Table<R>, root: Node) {
        let is_decided = |it: &Frame| table.bounds(self.attacker, it.node).wins(it.left).is_some();
        let is_elsewhere = self.path.first().is_some_and(|it| it.node != root);
        if let Some(depth) = if is_elsewhere { Some(0) } else { self.path.iter().position(is_decided) } {
            self.drop_assumptions(self.path[depth].place);
            self.path.truncate(depth);
        }
        self.entries.resize(table.graph.position_count(), FRESH);
    }

    /// Leaves the last position of the path, or enters its most promising child. Gives the number of moves looked at.
    pub fn step<R: TryRules>(&mut self, table: &mut Table<R>, task: Task) -> Result<usize, Error<R::Error>> {
        let Some(&frame @ Frame { node, left, thresholds, .. }) = self.path.last() else {
            return self.enter(table, task.node, task.left, [INFINITE; 2]).map(|()| 0);
        };
        table.back_up(self.attacker, node);
        let cost = table.cost(self.attacker, node);
        if let Some(wins) = table.bounds(self.attacker, node).wins(left) {
            self.leave(table, (!wins).then_some(frame.rests_on));
            if let Some(parent) = self.path.last_mut().filter(|_| wins == (cost == 1)) {
                let succeeds =
                    |it: &&Move| table.bounds(self.attacker, it.to).wins(spend(left, cost)) == Some(wins);
                parent.killer = table.moves(node).iter().find(succeeds).map(|it| it.label);
            }
            return Ok(table.moves(node).len());
        }
        let (own, other) = if cost == 1 { (PROOF, DISPROOF) } else { (DISPROOF, PROOF) };
        match self.evaluate(table, node, spend(left, cost), own, other) {
            Evaluation::Fails { rests_on } => self.leave(table, Some(rests_on.min(frame.rests_on))),
            Evaluation::Open { numbers, best: (child, its_numbers), runner_up } => {
                self.entries[node.index()].numbers = numbers;
                if numbers[own] >= thresholds[own] || numbers[other] >= thresholds[other] {
                    self.leave(table, None);
                } else {
                    let mut next = [INFINITE; 2];
                    if let Threshold::Narrow = self.threshold {
                        next[own] = thresholds[own].min(runner_up.saturating_add(runner_up / 4 + 1));
                        next[other] = its_numbers[other].saturating_add(thresholds[other] - numbers[other]);
                    }
                    self.enter(table, child, spend(left, cost), next)?;
                }
            }
        }
        Ok(table.moves(node).len())
    }

    fn enter<R: TryRules>(
        &mut self,
        table: &mut Table<R>,
        node: Node,
        left: u32,
        thresholds: Numbers,
    ) -> Result<(), Error<R::Error>> {
        table.expand(self.attacker, node, left)?;
        self.entries.resize(table.graph.position_count(), FRESH);
        let place = self.assumed.len() as u32;
        self.entries[node.index()].assumed = place;
        self.assumed.push((node, left));
        self.path.push(Frame { node, left, thresholds, place, rests_on: place, killer: None });
        Ok(())
    }

    /// The mover wants the number `own` to reach 0, for which one move is enough. The position itself is open, so
    /// every move that is decided is a bad one.
    fn evaluate<R: TryRules>(
        &self,
        table: &Table<R>,
        node: Node,
        left: u32,
        own: usize,
        other: usize,
    ) -> Evaluation {
        let (mut best, mut least, mut runner_up) = (None, INFINITE, INFINITE);
        let (mut sum, mut largest, mut rests_on, moves) = (0, 0, NOT_ASSUMED, table.moves(node));
        for (rank, next) in moves.iter().enumerate() {
            if table.bounds(self.attacker, next.to).wins(left).is_some() {
                continue;
            }
            let Entry { mut numbers, assumed } = self.entries[next.to.index()];
            if self.assumed.get(assumed as usize).is_some_and(|it| it.1 >= left) {
                if own == DISPROOF {
                    return Evaluation::Fails { rests_on: assumed };
                }
                rests_on = rests_on.min(assumed);
                continue;
            }
            if numbers == FRESH.numbers {
                (numbers[own], numbers[other]) = (self.estimate(next.label, rank, moves.len()), 1);
            }
            (sum, largest) = (sum + u64::from(numbers[other]), largest.max(numbers[other]));
            if numbers[own] < least {
                (best, runner_up, least) = (Some((next.to, numbers)), least, numbers[own]);
            } else {
                runner_up = runner_up.min(numbers[own]);
            }
        }
        let Some(best) = best else { return Evaluation::Fails { rests_on } };
        // The sum counts transpositions twice, and the largest leaves much out.
        let mut numbers = [least; 2];
        numbers[other] = (sum + u64::from(largest)).div_ceil(2).min(u64::from(INFINITE) - 1) as u32;
        Evaluation::Open { numbers, best, runner_up }
    }

    /// The mover's number after a move that has not been tried. There will be about as many replies as there are moves
    /// here. Killer moves come first: what has just refuted a move here, and what has just worked in a sibling.
    fn estimate(&self, label: u32, rank: usize, moves: usize) -> u32 {
        let killer = self.path.iter().rev().take(2).position(|it| it.killer == Some(label));
        1 + killer.map_or(moves + rank, |age| age * moves / 4) as u32
    }

    /// `failure` is the first assumption that the attacker's failure rests on, or `None` if there is no failure.
    fn leave<R: TryRules>(&mut self, table: &mut Table<R>, failure: Option<u32>) {
        let Some(Frame { place, .. }) = self.path.pop() else { return };
        match (failure, self.path.last_mut()) {
            (Some(rests_on), Some(parent)) if rests_on < place => {
                parent.rests_on = parent.rests_on.min(rests_on)
            }
            (Some(_), _) => {
                for &(node, left) in &self.assumed[place as usize..] {
                    table.tighten(self.attacker, node, Bounds { at_least: left + 1, at_most: NEVER });
                }
                self.drop_assumptions(place);
            }
            (None, _) => self.drop_assumptions(place),
        }
    }

    fn drop_assumptions(&mut self, from: u32) {
        for (node, _) in self.assumed.drain(from as usize..) {
            self.entries[node.index()].assumed = NOT_ASSUMED;
        }
    }
}
