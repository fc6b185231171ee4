//! The infinite board: a periodic pairing proves Breaker's win, and a win on a finite window proves Maker's.

mod agenda;
mod pairing;

use std::time::{Duration, Instant};

pub use agenda::Tried;

use crate::checker::plane::{KIND, LARGEST_AREA, PlaneFault, Shape, Statement, Step};
use crate::checker::positional::Question;
use crate::checker::{Header, Rejection};
use crate::game::Side;
use crate::limits::{Limits, Stop};
use crate::solve::{self, Evidence, Options, SolveError};
use agenda::{Agenda, Target};
use pairing::Pairings;

/// How long the search lasts when the limits set no deadline. It would not end by itself.
pub const DEFAULT_EFFORT: Duration = Duration::from_secs(30);

/// Windows grow to this many times the span of the shape.
const WIDEST_WINDOW: u32 = 5;

#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Solution {
    pub statement: Statement,
    /// The pairing or the window.
    pub step: Step,
    pub evidence: Evidence,
}

#[derive(Clone, Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The question cannot be asked of this shape.
    #[error(transparent)]
    Unfit(#[from] PlaneFault),
    /// With no `stop`, every size was tried.
    #[error("{}", stop.as_ref().map_or("no size is left to try".into(), Stop::to_string))]
    Unknown { stop: Option<Stop>, tried: Tried },
    /// An engine or an outside solver failed.
    #[error(transparent)]
    Failed(SolveError),
    #[error("the checker rejected the certificate for the plane, which is a bug: line {0}")]
    Rejected(Box<Rejection>),
}

/// The second line of a certificate, and the text of the later ones.
type Proof = (Step, Vec<u8>);

/// Decides `question` for the whole plane. Of the options, it heeds the engine, its solvers and `no_check`.
///
/// ```
/// use gamecert::checker::plane::Shape;
///
/// let solution = gamecert::plane::solve(&Shape::Row(3), Default::default(), &Default::default(), &Default::default())?;
/// assert!(solution.statement.wins);
/// # Ok::<(), gamecert::plane::Error>(())
/// ```
pub fn solve(
    shape: &Shape,
    question: Question,
    options: &Options,
    limits: &Limits,
) -> Result<Solution, Error> {
    if question.player == Side::Breaker && question.within.is_some() {
        return Err(PlaneFault::BoundOnBreaker.into());
    }
    let started = Instant::now();
    let ((step, rest), tried) = search(shape, question.within, options, limits)?;
    let winner = if matches!(step, Step::Window { .. }) { Side::Maker } else { Side::Breaker };
    let statement = Statement { shape: shape.clone(), question, wins: winner == question.player };
    let lines = [serde_json::to_string(&Header::new(KIND, &statement)), serde_json::to_string(&step)];
    let mut certificate =
        lines.map(|line| line.expect("writing to memory cannot fail") + "\n").concat().into_bytes();
    certificate.extend(rest);
    match Evidence::new(certificate, started).examined(options.no_check, limits) {
        Ok(examined) => Ok(Solution { statement, step, evidence: examined.map_err(Error::Rejected)? }),
        Err(stop) => Err(Error::Unknown { stop: Some(stop), tried }),
    }
}

fn search(
    shape: &Shape,
    within: Option<u32>,
    options: &Options,
    limits: &Limits,
) -> Result<(Proof, Tried), Error> {
    let orientations = shape.orientations()?;
    if within.is_some_and(|stones| (stones as usize) < shape.size()) {
        return Ok(((Step::Short {}, vec![]), Tried::default()));
    }
    let pairings = Pairings::new(&orientations);
    let pairs_too_few = pairings.are_too_few();
    let span = orientations.iter().flatten().flatten().max().map_or(1, |&far| far as u32 + 1);
    let sides = span..=(WIDEST_WINDOW * span).min(LARGEST_AREA.isqrt());
    let mut agenda = Agenda::new(pairing::lattices().take_while(move |_| !pairs_too_few), sides);
    agenda.tried.pairs_too_few = pairs_too_few;

    let deadline = limits.deadline.unwrap_or_else(|| Instant::now() + DEFAULT_EFFORT);
    let until = |deadline: Instant| Limits { deadline: Some(deadline), ..limits.clone() };
    let mut stop = None;
    loop {
        if let Err(stop) = until(deadline).spend(0) {
            return Err(Error::Unknown { stop: Some(stop), tried: agenda.tried });
        }
        let Some(attempt) = agenda.next() else { return Err(Error::Unknown { stop, tried: agenda.tried }) };
        let started = Instant::now();
        let limits = until(started + attempt.allowance.min(deadline.saturating_duration_since(started)));
        let result = match attempt.target {
            Target::Lattice(lattice) => match pairings.find(lattice, options.sat_backend, &limits) {
                Ok(found) => Ok(found.map(|pairs| (Step::Periodic { lattice, pairs }, vec![]))),
                Err(stop) => Err(stop.into()),
            },
            Target::Window(side) => win_on_window(shape, side, within, options, &limits),
        };
        agenda.charge(attempt, started.elapsed());
        match result {
            Ok(Some(proof)) => return Ok((proof, agenda.tried)),
            Ok(None) => agenda.rule_out(attempt.target),
            // An outside solver that overruns has a stop of its own.
            Err(SolveError::Stopped(Stop::Timeout | Stop::Solver(_))) => agenda.shelve(attempt),
            Err(SolveError::Stopped(other)) => stop = Some(other),
            Err(error) => return Err(Error::Failed(error)),
        }
    }
}

fn win_on_window(
    shape: &Shape,
    side: u32,
    within: Option<u32>,
    options: &Options,
    limits: &Limits,
) -> Result<Option<Proof>, SolveError> {
    let game = shape.window(side, side).expect("the shape is valid, and the side within the limit");
    // The proof is replayed once, as part of the plane's.
    let (engine, sat_backend, qbf_solver) = (options.engine, options.sat_backend, options.qbf_solver.clone());
    let options = Options { engine, sat_backend, qbf_solver, no_check: true, ..Options::default() };
    let solution = solve::solve(&game, Question { player: Side::Maker, within }, &options, limits)?;
    let steps = solution.certificate.splitn(2, |&byte| byte == b'\n').nth(1).unwrap_or_default();
    Ok(solution.statement.answer.wins.then(|| (Step::Window { width: side, height: side }, steps.to_vec())))
}
