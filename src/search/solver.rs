//! Runs the search for one attacker at one width: starts the threads, and turns the root's lemma into a proof.

use std::sync::Arc;

use super::bits::{Bits, Spot};
use super::block::BlockRules;
use super::export::{Closing, export};
use super::lemma::{Proven, Rule, UNBOUNDED};
use super::measured::MeasuredRules;
use super::paths::PathRules;
use super::rules::{Position, Rules};
use super::sets::SetRules;
use super::setup::Setup;
use super::store::Store;
use super::table::SharedNode;
use super::worker::{Halt, Worker};
use crate::checker::positional::Task;
use crate::engine::Engine;
use crate::game::{BySide, Goal, Side};
use crate::limits::{Limits, Stop};
use crate::proof::Proof;

/// Visits before more threads are started, which easy games would only wait for.
const VISITS_ALONE: u64 = 1000;

/// A thread's stack for each cell of the board. Only the part in use takes memory.
const STACK_PER_CELL: usize = 32 << 10;

/// A larger store is freed in the background.
const LARGE_STORE: usize = 1 << 20;

pub struct Solver<'a, const W: usize> {
    setup: Setup<'a>,
    store: Box<Store<W>>,
}

impl<'a, const W: usize> Solver<'a, W> {
    pub fn new(setup: Setup<'a>) -> Self {
        Solver { setup, store: Box::default() }
    }

    fn rules(&self, seed: u64) -> Box<dyn Rules<W> + '_> {
        let (setup, game) = (&self.setup, self.setup.game);
        match (&game.goal, &game.breaker_sets, setup.attacker) {
            (Goal::Fill { sets }, None, Side::Breaker) => {
                Box::new(BlockRules::new(setup, setup.open_sets(Side::Maker, sets)))
            }
            (Goal::Fill { sets }, breaker_sets, _) => {
                let breaker = setup.open_sets(Side::Breaker, breaker_sets.as_deref().unwrap_or_default());
                Box::new(SetRules::new(setup, BySide { maker: setup.open_sets(Side::Maker, sets), breaker }))
            }
            (Goal::Connect { hubs, terminals }, _, Side::Maker) if terminals.len() == 2 => {
                Box::new(PathRules::new(setup, hubs, terminals, seed))
            }
            _ => Box::new(MeasuredRules::new(setup)),
        }
    }

    fn solve(
        &self,
        worker: &mut Worker<W>,
        position: &Position<W>,
        node: Option<&Arc<SharedNode<W>>>,
        limits: &Limits,
    ) -> Result<Proven<W>, Stop> {
        let finished = |result: Result<Proven<W>, Halt>| match result {
            Ok(lemma) => Some(Ok(lemma)),
            Err(Halt::Stop(stop)) => Some(Err(stop)),
            Err(Halt::Paused | Halt::Overtaken(_)) => None,
        };
        if let Some(result) = finished(worker.solve(position, node, VISITS_ALONE)) {
            return result;
        }
        let run = |worker: &mut Worker<W>| loop {
            if let Some(result) = finished(worker.solve(position, node, u64::MAX)) {
                return result;
            }
        };
        std::thread::scope(|scope| {
            for _ in 1..limits.threads {
                let builder =
                    std::thread::Builder::new().stack_size(STACK_PER_CELL * (self.setup.cells.len() + 64));
                // The search is right with any number of threads, so one that cannot start is not missed.
                let _ = builder.spawn_scoped(scope, || {
                    run(&mut Worker::new(&self.setup, self.rules(limits.seed), &self.store, limits))
                });
            }
            run(worker)
        })
    }

    /// The lemmas with which the certificate closes `task`.
    fn closings(&self, task: &Task, limits: &Limits) -> Result<Vec<Closing<W>>, Stop> {
        let mut worker = Worker::new(&self.setup, self.rules(limits.seed), &self.store, limits);
        let start = worker.rules().start(task.budget.unwrap_or(UNBOUNDED));
        let allowed = task.first_moves.as_ref().map(|cells| self.setup.spots_of(cells));
        if let Some(allowed) = allowed {
            let node = worker.restricted(&start, allowed);
            return Ok(match &self.solve(&mut worker, &start, Some(&node), limits)?.rule {
                Rule::Move(spot, after) => vec![(Some(*spot), after.clone())],
                Rule::Replies(replies, _) => {
                    replies.iter().map(|reply| (reply.cell, reply.lemma.clone())).collect()
                }
                _ => unreachable!("a restricted node is solved by a move or by replies"),
            });
        }
        let lemma = self.solve(&mut worker, &start, None, limits)?;
        if lemma.side != self.setup.turn(0).mover {
            return Ok(vec![(None, lemma)]);
        }
        if let Rule::Move(spot, after) = &lemma.rule {
            return Ok(vec![(Some(*spot), after.clone())]);
        }
        let Some(spot) = self.first_move(&lemma) else {
            // Sound: a lemma that names no move is a leaf, which holds at every phase.
            return Ok(vec![(Some(0), lemma)]);
        };
        let mut after = Position::default();
        worker.rules().play(&start, spot, &mut after);
        let lemma = self.solve(&mut worker, &after, None, limits)?;
        Ok(vec![(Some(spot), worker.rules().lift(&start, &after, lemma))])
    }

    /// The move with which the mover's lemma starts, or `None` if any will do.
    fn first_move(&self, lemma: &Proven<W>) -> Option<Spot> {
        match &lemma.rule {
            Rule::Move(spot, _) => Some(*spot),
            Rule::Fill(set) => Bits::first(*set - lemma.own),
            Rule::Threats(threats, _) => Some(threats[0].attack),
            Rule::Image(number, original) => {
                Some(self.store.mirrors.get()?.map(*number)[self.first_move(original)? as usize])
            }
            _ => None,
        }
    }
}

impl<const W: usize> Engine for Solver<'_, W> {
    fn decide(&mut self, task: &Task, limits: &Limits) -> Result<Proof, Stop> {
        let closings = self.closings(task, limits)?;
        export(&self.setup, self.store.mirrors.get(), &closings, limits)
    }
}

impl<const W: usize> Drop for Solver<'_, W> {
    fn drop(&mut self) {
        if self.store.bytes() > LARGE_STORE {
            let store = std::mem::take(&mut self.store);
            let builder =
                std::thread::Builder::new().stack_size(STACK_PER_CELL * (self.setup.cells.len() + 64));
            // If no thread starts, the store is freed here with the closure.
            let _ = builder.spawn(move || drop(store));
        }
    }
}
