//! The audit itself: cases are made in batches, and each is certified, tried and, if it fails, shrunk.

use std::ops::ControlFlow;
use std::path::PathBuf;
use std::time::Duration;

use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

use super::case::{Case, Certified};
use super::change::Change;
use super::generate::{GROUP, Generator};
use super::trial::{Judge, Symptom};
use super::{Event, Failure, Feature, Plan, Record, Skip, SolveError, saved};
use crate::base::external::Program;
use crate::base::watchdog::{wait_for_overruns, watched};
use crate::games::AnyGame;
use crate::games::positional::sample::Sample;
use crate::io::Source;

/// For each job: the generated groups, or the user's games, that are held at a time.
const GROUPS_IN_A_BATCH: usize = 64;
const GAMES_IN_A_BATCH: usize = 2;

#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Cases {
    /// So many, from the plan's seed.
    Generated(usize),
    /// Each game as it is, at and below its shortest win, and under each change.
    Games(Vec<Source>),
    /// The folders of saved failures. Each is run as it was saved, whatever the plan's format.
    Saved(Vec<PathBuf>),
}

/// A solver, and the way to test it.
///
/// ```no_run
/// use std::ops::ControlFlow;
/// use gamecert::audit::{Audit, Cases, Event};
///
/// Audit::new("depqbf {}".parse()?).run(&Cases::Generated(100), |event| {
///     if let Event::Ran(record) = event {
///         assert!(record.failure.is_none(), "{}", record.name);
///     }
///     ControlFlow::Continue(())
/// })?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Audit {
    pub solver: Program,
    pub plan: Plan,
    /// For one run of the solver.
    pub timeout: Duration,
    pub shrink: bool,
}

/// A case, or the event that stands in its place.
type Job = Result<Case, Event>;

impl Audit {
    pub fn new(solver: Program) -> Self {
        Audit { solver, plan: Plan::default(), timeout: Duration::from_secs(10), shrink: true }
    }

    /// Reports each case in order, until there is none left or `report` breaks.
    pub fn run(
        &self,
        cases: &Cases,
        mut report: impl FnMut(Event) -> ControlFlow<()>,
    ) -> Result<(), SolveError> {
        let plan = &self.plan.for_run(Some(&self.solver))?;
        let Audit { solver, timeout, shrink, .. } = self;
        let judge = &Judge { plan, solver, timeout: *timeout, longest: 0.into(), seen: Default::default() };
        let work = |job: &Job| match job {
            Ok(case) => run_case(judge, *shrink, case).or_else(|error| uncertified(&case.name, error)),
            Err(event) => Ok(event.clone()),
        };
        let (jobs, mut report) = (plan.jobs.max(1), |event| Ok(report(event)));
        match cases {
            Cases::Generated(count) => {
                let (groups, batch) = (count.div_ceil(GROUP), jobs.saturating_mul(GROUPS_IN_A_BATCH));
                for first in (0..groups).step_by(batch) {
                    let indices: Vec<usize> = (first..groups).take(batch).collect();
                    let made = plan.collect(&indices, |&index| Generator::new(plan, index).group())?;
                    let batch: Vec<Job> =
                        made.into_iter().flatten().take(count - first * GROUP).map(Ok).collect();
                    if plan.in_order(&batch, work, &mut report)?.is_break() {
                        break;
                    }
                }
            }
            Cases::Games(sources) => {
                for batch in sources.chunks(jobs.saturating_mul(GAMES_IN_A_BATCH)) {
                    // One at a time, since the watchdog sees only the memory of the whole process.
                    let loaded = Vec::from_iter(batch.iter().map(|it| (it.name(), admitted(plan, it))));
                    let batch =
                        plan.collect(&loaded, |(name, game)| jobs_of(plan, name, game.clone()))?.concat();
                    if plan.in_order(&batch, work, &mut report)?.is_break() {
                        break;
                    }
                }
            }
            Cases::Saved(folders) => {
                let replay = |folder: &PathBuf| {
                    let blame = |certified, symptom: Symptom| Ok(symptom.into_failure(certified));
                    record(judge, folder.display().to_string(), saved::load(folder, plan)?, blame)
                };
                _ = plan.in_order(folders, replay, report)?;
            }
        }
        Ok(())
    }
}

fn run_case(judge: &Judge, shrink: bool, case: &Case) -> Result<Event, SolveError> {
    let posed = match judge.plan.pose(case) {
        Ok(posed) => posed,
        Err(cause) => return Ok(Event::Skipped { name: case.name.clone(), why: Skip::Unfit(cause) }),
    };
    record(judge, case.name.clone(), judge.plan.certify(posed)?, |certified, symptom| {
        if shrink { judge.shrink(case, certified, symptom) } else { Ok(symptom.into_failure(certified)) }
    })
}

fn record(
    judge: &Judge,
    name: String,
    certified: Certified,
    blame: impl FnOnce(Certified, Symptom) -> Result<Failure, SolveError>,
) -> Result<Event, SolveError> {
    let (time, judgement) = judge.try_case(&certified, judge.timeout)?;
    let (features, wins) = (certified.posed.features.clone(), certified.wins);
    let (evidence, failure) = match judgement {
        Ok(evidence) => (evidence, None),
        Err(symptom) => (Default::default(), Some(blame(certified, symptom)?)),
    };
    Ok(Event::Ran(Box::new(Record { name, features, wins, time, evidence, failure })))
}

fn uncertified(name: &str, error: SolveError) -> Result<Event, SolveError> {
    Ok(Event::Skipped { name: name.into(), why: Skip::Uncertified(error.into_limit()?) })
}

/// Loads a game under limits of its own, so that reaching one stops no other game.
fn admitted(plan: &Plan, source: &Source) -> Result<Sample, Skip> {
    let source = source.clone();
    let loaded = watched(&plan.limits.renewed(Some(plan.certify_timeout)), move |_| Ok(source.load()));
    wait_for_overruns();
    let game = loaded.map_err(Skip::Uncertified)?.map_err(Skip::Unreadable)?;
    if let AnyGame::Convention(_) = game {
        return Err(Skip::Unfit(format!("it is {}, and audits take no such convention", game.kind())));
    }
    let game = game.positional().map_err(|_| Skip::Unfit("it is not a finite positional game".into()))?;
    let sample = Sample { game, question: Default::default() };
    plan.admit(&sample).map_err(Skip::Unfit)?;
    Ok(sample)
}

fn jobs_of(plan: &Plan, name: &str, sample: Result<Sample, Skip>) -> Result<Vec<Job>, SolveError> {
    let skip = |why| Ok(vec![Err(Event::Skipped { name: name.into(), why })]);
    let sample = match sample {
        Ok(sample) => sample,
        Err(why) => return skip(why),
    };
    if let Err(error) = plan.probe(&sample, false) {
        return skip(Skip::Uncertified(error.into_limit()?));
    }
    let (case, mut random) = (Case::new(name, sample), ChaCha8Rng::seed_from_u64(plan.seed));
    let mut jobs = vec![Ok(case.clone())];
    if plan.allows(Feature::Bound) {
        match plan.around_shortest(case.sample.clone(), 1) {
            Ok(pair) => {
                let fitting = pair.into_iter().flatten().filter(|it| plan.admit(&it.sample).is_ok());
                jobs.extend(fitting.map(|it| Ok(Case { name: format!("{name}, {}", it.name), ..it })));
            }
            Err(error) => jobs.push(Err(uncertified(&format!("{name}, at the shortest win"), error)?)),
        }
    }
    jobs.extend(Change::ALL.iter().filter_map(|&change| plan.changed(&case, change, &mut random)).map(Ok));
    Ok(jobs)
}
