//! Runs the search for one attacker at one width: starts the threads, and turns the root's lemma into a proof.

use std::path::Path;
use std::sync::Arc;

use gamecert_check::game::{Goal, Side};
use gamecert_check::positional::Task;

use super::Keeping;
use super::bits::Spot;
use super::block::BlockRules;
use super::dfpn::{Halt, Worker};
use super::export::{Closing, export};
use super::jobs::{Job, JobReport, Round};
use super::journal::Checkpoint;
use super::lemma::{Proven, Rule, UNBOUNDED};
use super::measured::MeasuredRules;
use super::paths::PathRules;
use super::rules::{Position, Rules};
use super::sets::SetRules;
use super::setup::Setup;
use super::store::Store;
use super::transposition::SharedNode;
use crate::base::limits::{Limits, Stop};
use crate::games::positional::engine::Engine;
use crate::games::positional::proof::Proof;

/// Visits before more threads are started, which easy games would only wait for.
const VISITS_ALONE: u64 = 64;

/// A larger store is freed in the background.
const LARGE_STORE: usize = 1 << 20;

pub struct Solver<'a, const W: usize> {
    pub setup: Arc<Setup<'a>>,
    pub store: Box<Store<W>>,
    keeping: Option<Keeping<'a>>,
    /// Opened by the first task.
    checkpoint: Option<Checkpoint<'a>>,
}

/// A solver of any width.
pub trait AnySolver: Engine {
    fn run_job(&self, job: &Job, path: &Path, limits: &Limits) -> Result<JobReport, Stop>;
}

impl<'a, const W: usize> Solver<'a, W> {
    pub fn new(setup: Setup<'a>, keeping: Option<Keeping<'a>>) -> Self {
        Solver { setup: setup.into(), store: Box::default(), keeping, checkpoint: None }
    }

    pub fn worker<'s>(&'s self, limits: &'s Limits) -> Worker<'s, W> {
        Worker::new(&self.setup, rules_for(&self.setup, limits.seed), &self.store, limits, 0)
    }

    /// `None` if `most_visits` by each thread are not enough.
    pub fn solve_within(
        &self,
        worker: &mut Worker<W>,
        position: &Position<W>,
        node: Option<&Arc<SharedNode<W>>>,
        most_visits: u64,
        limits: &Limits,
    ) -> Result<Option<Proven<W>>, Stop> {
        let run = |worker: &mut Worker<W>, visits: u64| loop {
            match worker.solve(position, node, visits) {
                Ok(lemma) => return Ok(Some(lemma)),
                Err(Halt::Stop(stop)) => return Err(stop),
                Err(Halt::Paused) => return Ok(None),
                Err(Halt::Overtaken(_)) => {}
            }
        };
        if let Some(lemma) = run(worker, VISITS_ALONE)? {
            return Ok(Some(lemma));
        }
        let visits = most_visits.saturating_sub(VISITS_ALONE);
        let (setup, store) = (&self.setup, &*self.store);
        std::thread::scope(|scope| {
            for thread in 1..limits.threads {
                let help = move || {
                    run(&mut Worker::new(setup, rules_for(setup, limits.seed), store, limits, thread), visits)
                };
                // The search is right with any number of threads, so one that cannot start is not missed.
                let _ = setup.thread().spawn_scoped(scope, help);
            }
            run(worker, visits)
        })
    }

    fn solve(
        &self,
        worker: &mut Worker<W>,
        position: &Position<W>,
        node: Option<&Arc<SharedNode<W>>>,
        limits: &Limits,
    ) -> Result<Proven<W>, Stop> {
        let lemma = self.solve_within(worker, position, node, u64::MAX, limits)?.ok_or(Stop::Timeout)?;
        self.store.whole(&self.setup, &lemma)
    }

    /// The lemmas with which the certificate closes `task`. In a `round`, jobs do the work.
    fn closings(
        &self,
        task: &Task,
        round: Option<(&Round, &mut Checkpoint)>,
        limits: &Limits,
    ) -> Result<Vec<Closing<W>>, Stop> {
        let mut worker = self.worker(limits);
        let start = worker.rules().start(task.budget.unwrap_or(UNBOUNDED));
        let restricted =
            task.first_moves.as_ref().map(|cells| worker.restricted(&start, self.setup.spots_of(cells)));
        if let Some((round, checkpoint)) = round {
            self.play_round(round, checkpoint, &mut worker, (&start, restricted.as_ref()), limits)?;
        }
        if let Some(node) = restricted {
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

    fn kept_closings(
        &mut self,
        task: &Task,
        keeping: Keeping,
        limits: &Limits,
    ) -> Result<Vec<Closing<W>>, Stop> {
        let open = || Checkpoint::open(keeping.folder, &self.setup, &self.store, limits);
        let mut checkpoint = self.checkpoint.take().map_or_else(open, Ok)?;
        let closings = match keeping.round {
            Some(round) => self.closings(task, Some((round, &mut checkpoint)), limits),
            None => checkpoint.follow(&self.store, limits, || self.closings(task, None, limits)),
        };
        self.checkpoint = Some(checkpoint);
        closings
    }

    /// The move with which the mover's lemma starts, or `None` if any will do.
    fn first_move(&self, lemma: &Proven<W>) -> Option<Spot> {
        let lemma = self.store.whole(&self.setup, lemma).ok()?;
        match &lemma.rule {
            Rule::Image(number, original) => {
                Some(self.store.symmetries.get()?.map(*number)[self.first_move(original)? as usize])
            }
            Rule::Moved(number, original) => {
                let cell = self.setup.cell(self.first_move(original)?);
                self.setup.spot(self.store.find_translations(&self.setup)?.map(*number)?[cell.index()]?)
            }
            _ => lemma.first_move(),
        }
    }
}

impl<const W: usize> Engine for Solver<'_, W> {
    fn decide(&mut self, task: &Task, limits: &Limits) -> Result<Proof, Stop> {
        let closings = match self.keeping {
            Some(keeping) => self.kept_closings(task, keeping, limits)?,
            None => self.closings(task, None, limits)?,
        };
        let stones = closings.iter().map(|(spot, lemma)| {
            lemma.bound.saturating_add(u32::from(spot.is_some() && self.setup.turn(0).mover == task.attacker))
        });
        let proof = export(&self.setup, &self.store, &closings, limits)?;
        Ok(Proof { stones: stones.max().filter(|_| proof.winner == task.attacker), ..proof })
    }
}

impl<const W: usize> AnySolver for Solver<'_, W> {
    fn run_job(&self, job: &Job, path: &Path, limits: &Limits) -> Result<JobReport, Stop> {
        self.work_on_job(job, path, limits)
    }
}

impl<const W: usize> Drop for Solver<'_, W> {
    fn drop(&mut self) {
        if self.store.bytes() > LARGE_STORE {
            let store = std::mem::take(&mut self.store);
            // If no thread starts, the store is freed here with the closure.
            let _ = self.setup.thread().spawn(move || drop(store));
        }
    }
}

fn rules_for<'a, const W: usize>(setup: &'a Setup, seed: u64) -> Box<dyn Rules<W> + 'a> {
    let game = setup.game;
    match (&game.goal, &game.breaker_sets, setup.attacker) {
        (Goal::Fill { sets }, None, Side::Breaker) => {
            Box::new(BlockRules::new(setup, setup.open_sets(Side::Maker, sets)))
        }
        (Goal::Fill { .. }, _, _) => Box::new(SetRules::new(setup)),
        (Goal::Connect { hubs, terminals }, _, Side::Maker) if terminals.len() == 2 => {
            Box::new(PathRules::new(setup, hubs, terminals, seed))
        }
        _ => Box::new(MeasuredRules::new(setup)),
    }
}
