//! A game by its rules. These are Python code, so the work runs on the calling thread, and holds the interpreter.

use std::cell::{Cell, RefCell};
use std::hash::{Hash, Hasher};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::{Duration, Instant};

use gamecert::checker::decompressed;
use gamecert::game::Side;
use gamecert::rules::{self, End, Error, Player, Question, TryRules, Verdict};
use gamecert::{Limits, Move, Report};
use pyo3::intern;
use pyo3::prelude::*;

use crate::answer::{Answer, Found};
use crate::commands::opened;
use crate::errors::{Rejected, SolverError, bad_input};
use crate::settings::Settings;
use crate::supervise::{TICK, panicked, report};

thread_local! {
    /// What a position's `__eq__` has raised, which `Eq` has no way to return.
    static FAILED_COMPARISON: RefCell<Option<PyErr>> = const { RefCell::new(None) };
}

fn require_comparisons() -> PyResult<()> {
    FAILED_COMPARISON.take().map_or(Ok(()), Err)
}

pub struct Position {
    value: Py<PyAny>,
    hash: isize,
}

impl Position {
    fn new(value: Bound<'_, PyAny>) -> PyResult<Position> {
        match value.hash() {
            Ok(hash) => Ok(Position { hash, value: value.unbind() }),
            // Any other error comes from the user's own `__hash__`.
            Err(error) if error.to_string().starts_with("TypeError: unhashable") => Err(bad_input(format!(
                "a position must be hashable, as a tuple of numbers is, unlike {}",
                value.repr()?
            ))),
            Err(error) => Err(error),
        }
    }
}

impl Hash for Position {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.hash.hash(state);
    }
}

impl PartialEq for Position {
    fn eq(&self, other: &Position) -> bool {
        let compare = |py: Python<'_>| {
            let failed = |error| FAILED_COMPARISON.set(Some(FAILED_COMPARISON.take().unwrap_or(error)));
            self.value.bind(py).eq(&other.value).map_err(failed).unwrap_or(false)
        };
        self.hash == other.hash && (self.value.is(&other.value) || Python::attach(compare))
    }
}

impl Eq for Position {}

/// Asks a `Referee` of `gamecert/_rules.py`, which has tested what the user's rules say.
struct Referee<'a, 'py> {
    object: &'a Bound<'py, PyAny>,
    watcher: Option<&'a Bound<'py, PyAny>>,
    limits: &'a Limits,
    last_tick: Cell<Instant>,
}

impl TryRules for Referee<'_, '_> {
    type Position = Position;
    type Label = String;
    type Error = PyErr;

    fn try_start(&self) -> PyResult<Position> {
        Position::new(self.object.call_method0("start")?)
    }

    fn try_player(&self, position: &Position) -> PyResult<Player> {
        let is_second = self.object.call_method1(intern!(self.object.py(), "player"), (&position.value,))?;
        Ok(if is_second.is_truthy()? { Player::One } else { Player::Zero })
    }

    fn try_moves(&self, position: &Position) -> PyResult<Vec<(String, Position)>> {
        let moves = self.object.call_method1(intern!(self.object.py(), "moves"), (&position.value,))?;
        let moves: Vec<(String, Bound<'_, PyAny>)> = moves.extract()?;
        moves.into_iter().map(|(label, next)| Ok((label, Position::new(next)?))).collect()
    }

    fn try_end(&self, position: &Position) -> PyResult<Option<End>> {
        let end = self.object.call_method1(intern!(self.object.py(), "end"), (&position.value,))?;
        let winner: Option<usize> = end.extract()?;
        Ok(winner.map(|number| Player::BOTH.get(number).map_or(End::Draw, |&player| End::Win(player))))
    }

    fn poll(&self, _: usize) -> PyResult<()> {
        require_comparisons()?;
        if self.last_tick.get().elapsed() < TICK {
            return Ok(());
        }
        self.last_tick.set(Instant::now());
        // Python lets other threads in only while it runs code, and the search may go long without any.
        self.object.py().detach(|| ());
        self.object.py().check_signals()?;
        report(self.limits, self.watcher)
    }
}

/// Solves the game, or replays the `certificate` against its rules.
#[pyfunction]
pub fn by_rules(
    certificate: Option<&Bound<'_, PyAny>>,
    object: &Bound<'_, PyAny>,
    settings: &str,
    watcher: Option<&Bound<'_, PyAny>>,
) -> PyResult<Answer> {
    let settings = Settings::read(settings)?;
    let (request, (limits, timeout)) = (settings.request()?, settings.limits());
    let (limits, parts) = (limits.renewed(timeout), request.options.parts());
    let player = if request.player == Some(Side::Breaker) { Player::One } else { Player::Zero };
    let question = Question { player, within: request.within };
    let referee = Referee { object, watcher, limits: &limits, last_tick: Cell::new(Instant::now()) };
    let text = certificate.map(|it| decompressed(opened(it)?).map_err(bad_input)).transpose()?;
    let (is_check, mut report, mut positions) = (text.is_some(), Report::default(), None);

    let work = || match text {
        Some(text) => rules::check(&referee, text, &limits),
        None => rules::solve(&referee, question, parts, &limits).map(|solution| {
            let seconds = |time: Duration| Some(time.as_secs_f64());
            (report.solve_seconds, report.check_seconds) =
                (seconds(solution.solve_time), seconds(solution.check_time));
            (report.engine, positions) = (Some("proof-number search"), Some(solution.positions));
            report.certificate_bytes = Some(solution.certificate.len());
            report.certificate = Some(solution.certificate);
            report.reason = solution.stopped.map(|stop| stop.to_string());
            solution.verdict
        }),
    };
    let result = catch_unwind(AssertUnwindSafe(work));
    require_comparisons()?;
    let verdict = match result.map_err(panicked)? {
        Ok(verdict) => Some(verdict),
        Err(Error::Stopped(stop)) => {
            report = Report::unknown(stop, &[]);
            None
        }
        Err(Error::Rules(error)) => return Err(error),
        Err(Error::Invalid(error)) => return Err(bad_input(error)),
        Err(Error::Rejected(cause)) if is_check => return Err(Rejected::new_err(printed(&cause))),
        Err(Error::Rejected(cause)) => {
            return Err(SolverError::new_err(format!(
                "the proof is rejected, which is a bug: {}",
                printed(&cause)
            )));
        }
    };
    if let Some(verdict) = &verdict {
        if is_check {
            verdict
                .answers(question, parts)
                .map_err(|cause| Rejected::new_err(format!("line 1: {cause}")))?;
        }
        fill(&mut report, verdict);
    }
    (report.answer.player, report.answer.within) =
        (Some(gamecert::Player::Number(player.index() as u8)), question.within);
    let valid = (is_check && verdict.is_some()).then_some(true);
    Ok(Answer::new(Found::Strategy { report, positions, valid, verdict }, &limits))
}

fn printed(rejection: &gamecert::Rejection) -> String {
    gamecert::internal::text::printable(&format!("line {rejection}"))
}

fn fill(report: &mut Report, verdict: &Verdict<Position>) {
    let (answer, proved) = (&mut report.answer, verdict.answer.clone());
    (answer.wins, answer.first_move) = (Some(proved.wins), proved.first_move.map(Move::Named));
    (answer.moves, answer.outcome, answer.openings) = (proved.moves, proved.outcome, proved.openings);
    (answer.moves_at_least, answer.moves_at_most) = (proved.moves_at_least, proved.moves_at_most);
    let rest = report.reason.as_ref().map(|reason| format!(" The rest is unknown: {reason}."));
    answer.sentence = format!("{verdict}{}", rest.unwrap_or_default());
    (report.checked, report.claim, report.steps) = (true, Some(verdict.to_string()), Some(verdict.steps));
}

/// The label that the proof plays at a position.
pub fn move_at(verdict: &Verdict<Position>, position: Bound<'_, PyAny>) -> PyResult<Option<String>> {
    let label = verdict.move_at(&Position::new(position)?).map(String::from);
    require_comparisons().map(|()| label)
}
