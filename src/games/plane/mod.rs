//! The infinite board: a periodic pairing or cover proves Breaker's win, and a win on a finite window proves Maker's.

mod agenda;
mod cover;
mod kind;
mod pairing;

use std::collections::BTreeSet;
use std::time::{Duration, Instant};

pub use crate::games::positional::covers::Shortfall;
pub use agenda::Tried;
pub use kind::PlaneDetails;

use gamecert_check::game::{Game, Side};
use gamecert_check::plane::{
    KIND, LARGEST_AREA, Lattice, PlaneFault, Point, Shape, Statement, Step, Trace, tile_game,
};
use gamecert_check::positional::Question;

use crate::base::certificate::{first_line, line};
use crate::base::limits::{Limits, Stop};
use crate::driver::{EngineKind, Options, Proposal, Solution, SolveError, certify};
use crate::games::positional::solve;
use agenda::{Agenda, Target};
use cover::Covers;
use pairing::Pairings;

/// How long the search lasts when the limits set no deadline. It would not end by itself.
const DEFAULT_EFFORT: Duration = Duration::from_secs(30);

/// Windows grow to this many times the span of the shape.
const WIDEST_WINDOW: u32 = 5;

/// While a cover is near, its search gets this many times the time of each other one.
const FAVOUR: u32 = 4;

/// What was found out about a shape.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Analysis {
    pub statement: Statement,
    /// The pairing, the tile or the window.
    pub step: Step,
}

/// Why there is no answer, and how far the search had got.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{cause}")]
#[non_exhaustive]
pub struct Error {
    pub cause: SolveError,
    pub tried: Tried,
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
) -> Result<Solution<Analysis>, Error> {
    let mut tried = Tried::default();
    let solution = certify(options.no_check, limits, || {
        if question.player == Side::Breaker && question.within.is_some() {
            return Err(SolveError::unfit(PlaneFault::BoundOnBreaker));
        }
        let (step, rest) = search(shape, question.within, options, limits, &mut tried)?;
        let (winner, engine) = match step {
            Step::Window { .. } => (Side::Maker, "window"),
            Step::Periodic { .. } => (Side::Breaker, "pairing"),
            Step::Tiled { .. } => (Side::Breaker, "cover"),
            _ => (Side::Breaker, "counting"),
        };
        let statement = Statement { shape: shape.clone(), question, wins: winner == question.player };
        let certificate = [first_line(KIND, &statement), line(&step), rest].concat();
        Ok(Proposal { found: Analysis { statement, step }, engine, certificate })
    });
    solution.map_err(|cause| Error { cause, tried })
}

fn search(
    shape: &Shape,
    within: Option<u32>,
    options: &Options,
    limits: &Limits,
    tried: &mut Tried,
) -> Result<Proof, SolveError> {
    let orientations = shape.orientations().map_err(SolveError::unfit)?;
    if within.is_some_and(|stones| (stones as usize) < shape.size()) {
        return Ok((Step::Short {}, vec![]));
    }
    let pairings = Pairings::new(&orientations);
    let span = orientations.iter().flatten().flatten().max().map_or(1, |&far| far as u32 + 1);
    let sides = span..=(WIDEST_WINDOW * span).min(LARGEST_AREA.isqrt());
    let mut agenda = Agenda::new((!pairings.are_too_few()).then(pairing::lattices), sides);
    let mut covers = Covers::new(&orientations);

    let deadline = limits.deadline.unwrap_or_else(|| Instant::now() + DEFAULT_EFFORT);
    let until = |deadline: Instant| Limits { deadline: Some(deadline), ..limits.clone() };
    let mut stop = Stop::Undecided("no size is left to try".into());
    loop {
        tried.clone_from(&agenda.tried);
        until(deadline).spend(0)?;
        let Some(attempt) = agenda.next() else { return Err(stop.into()) };
        let started = Instant::now();
        let limits = until(started + attempt.allowance.min(deadline.saturating_duration_since(started)));
        let result = match attempt.target {
            Target::Lattice(lattice) => {
                match pairings.find(lattice, options.sat_backend.unwrap_or_default(), &limits) {
                    Ok(found) => Ok(found.map(|pairs| (Step::Periodic { lattice, pairs }, vec![]))),
                    Err(stop) => Err(stop.into()),
                }
            }
            Target::Window(side) => win_on_window(shape, side, within, options, &limits),
            Target::Cover => match covers.as_mut().map_or(Ok(None), |covers| covers.find(&limits)) {
                Ok(Some((lattice, traces))) => hold_tile(&orientations, lattice, traces, &until(deadline)),
                Ok(None) => Ok(None),
                Err(stop) => Err(stop.into()),
            },
        };
        covers.iter().for_each(|covers| covers.record(&mut agenda.tried));
        let is_favoured = attempt.target == Target::Cover && covers.as_ref().is_some_and(Covers::is_near);
        agenda.charge(attempt, started.elapsed() / if is_favoured { FAVOUR } else { 1 });
        match result {
            Ok(Some(proof)) => return Ok(proof),
            Ok(None) => agenda.rule_out(attempt.target),
            // An external solver that overruns has a stop of its own.
            Err(SolveError::Stopped(Stop::Timeout | Stop::Solver(_))) => agenda.shelve(attempt),
            Err(SolveError::Stopped(other)) => stop = other,
            Err(error) => return Err(error),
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
    let (engine, sat_backend, qbf_solver) = (options.engine, options.sat_backend, options.qbf_solver.clone());
    let options = Options { engine, sat_backend, qbf_solver, ..Options::default() };
    let (wins, steps) = steps_for(&game, within, options, limits)?;
    Ok(wins.then_some((Step::Window { width: side, height: side }, steps)))
}

fn hold_tile(
    orientations: &BTreeSet<Vec<Point>>,
    lattice: Lattice,
    traces: Vec<Trace>,
    limits: &Limits,
) -> Result<Option<Proof>, SolveError> {
    if let Some(pairs) = cover::as_pairs(&traces) {
        return Ok(Some((Step::Periodic { lattice, pairs }, vec![])));
    }
    let game = tile_game(orientations, lattice, &traces).expect("the search has checked the tile");
    // The search splits the tile into its blocks, and gives lemmas, which `play` can lay out over the board.
    let (wins, steps) =
        steps_for(&game, None, Options { engine: EngineKind::Search, ..Options::default() }, limits)?;
    Ok((!wins).then_some((Step::Tiled { lattice, traces }, steps)))
}

/// Whether Maker wins a finite game, and the steps that prove the answer.
fn steps_for(
    game: &Game,
    within: Option<u32>,
    options: Options,
    limits: &Limits,
) -> Result<(bool, Vec<u8>), SolveError> {
    // The proof is replayed once, as part of the plane's.
    let options = Options { no_check: true, ..options };
    let solution = solve::solve(
        game,
        Question { player: Side::Maker, within },
        &options,
        &Limits { scratch: None, ..limits.clone() },
    )?;
    let steps = solution.certificate.splitn(2, |&byte| byte == b'\n').nth(1).unwrap_or_default();
    Ok((solution.statement.answer.wins, steps.to_vec()))
}
