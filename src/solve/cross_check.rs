//! Puts a solved question to the other engines, each for a bounded time.

use std::time::{Duration, Instant};

use serde::Serialize;

use super::{EngineKind, Options, Solution, SolveError, solve_with};
use crate::arena;
use crate::checker::positional::Statement;
use crate::limits::{Limits, Stop};

/// With no deadline, an engine gets this long, or `PATIENCE` times what the first one took if that is more.
const SHORTEST_TRY: Duration = Duration::from_secs(10);
const PATIENCE: u32 = 3;

/// An engine that agreed or did not finish. One that differs is an error.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Opinion {
    pub engine: &'static str,
    /// `None` when it finished and agreed.
    pub stopped: Option<Stop>,
}

/// Calls `ask` with the place of each of the `engines`, which share the time. It fails if that engine differs.
pub(crate) fn poll(
    engines: &[&'static str],
    first_time: Duration,
    limits: &Limits,
    mut ask: impl FnMut(usize, &Limits) -> Result<(), SolveError>,
) -> Result<Vec<Opinion>, SolveError> {
    let mut opinions = vec![];
    for (asked, &engine) in engines.iter().enumerate() {
        let now = Instant::now();
        let time = match limits.deadline {
            Some(deadline) => deadline.saturating_duration_since(now) / (engines.len() - asked) as u32,
            None => SHORTEST_TRY.max(first_time * PATIENCE),
        };
        let stopped = match ask(asked, &Limits { deadline: Some(now + time), ..limits.clone() }) {
            Ok(()) => None,
            Err(SolveError::Stopped(stop)) if stop != Stop::Interrupted => Some(stop),
            Err(error) => return Err(error),
        };
        opinions.push(Opinion { engine, stopped });
    }
    Ok(opinions)
}

/// Fails unless two named engines gave the same answer.
pub(crate) fn require_same<T: PartialEq + Serialize>(
    first: (&str, &T),
    second: (&str, &T),
) -> Result<(), SolveError> {
    if first.1 == second.1 {
        return Ok(());
    }
    let says = |(engine, answer)| format!("{engine} says {}", serde_json::json!(answer));
    Err(SolveError::Disagreement(format!("{}, but {}", says(first), says(second))))
}

pub(super) fn ask_the_others(
    first: &Solution,
    options: &Options,
    limits: &Limits,
) -> Result<Vec<Opinion>, SolveError> {
    let Statement { game, question, answer } = &first.statement;
    let others: Vec<EngineKind> = EngineKind::ALL
        .iter()
        .copied()
        .filter(|&engine| engine != first.engine && engine.is_available(options))
        .collect();
    let mut names: Vec<_> = others.iter().map(|engine| engine.name()).collect();
    names.extend(arena::is_small(game).then_some("arena"));
    let limits = Limits { memory: limits.memory.saturating_sub(first.certificate.len()), ..limits.clone() };
    poll(&names, first.solve_time, &limits, |place, limits| match others.get(place) {
        Some(&engine) => require_agreement(first, &solve_with(engine, game, *question, options, limits)?),
        None => {
            let second = arena::answer_as_arena(game, *question, options, limits)?;
            require_same((first.decided_by(), answer), (names[place], &second))
        }
    })
}

/// The first move is left out, since there may be several that win.
fn require_agreement(first: &Solution, second: &Solution) -> Result<(), SolveError> {
    require_same(
        (first.decided_by(), &first.statement.answer),
        (second.decided_by(), &second.statement.answer),
    )
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::checker::positional::Question;

    #[test]
    fn a_different_answer_is_an_error_that_names_both_engines() {
        let game = crate::families::build("mnk:2,2,2").unwrap().positional().unwrap();
        let run =
            |engine| solve_with(engine, &game, Question::default(), &Options::default(), &Limits::default());
        let (first, mut second) = (run(EngineKind::Search).unwrap(), run(EngineKind::Minimax).unwrap());
        assert!(require_agreement(&first, &second).is_ok());
        second.statement.answer.wins = false;
        let message = require_agreement(&first, &second).unwrap_err().to_string();
        assert!(
            message.ends_with(r#"search says {"wins":true}, but minimax says {"wins":false}"#),
            "{message}"
        );
    }
}
