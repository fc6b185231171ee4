//! Puts a solved question to the other engines, each for a bounded time.

use std::time::{Duration, Instant};

use super::{EngineKind, Options, Solution, SolveError, solve_with};
use crate::checker::positional::Statement;
use crate::limits::{Limits, Stop};

/// With no deadline, an engine gets this long, or `PATIENCE` times what the first one took if that is more.
const SHORTEST_TRY: Duration = Duration::from_secs(10);
const PATIENCE: u32 = 3;

/// An engine that agreed or did not finish. One that differs is an error.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Opinion {
    pub engine: EngineKind,
    /// `None` when it finished and agreed.
    pub stopped: Option<Stop>,
}

pub(super) fn ask_the_others(
    first: &Solution,
    options: &Options,
    limits: &Limits,
) -> Result<Vec<Opinion>, SolveError> {
    let Statement { game, question, .. } = &first.statement;
    let others: Vec<EngineKind> = EngineKind::ALL
        .iter()
        .copied()
        .filter(|&engine| engine != first.engine && engine.is_available(options))
        .collect();
    let mut opinions = vec![];
    for (asked, &engine) in others.iter().enumerate() {
        let now = Instant::now();
        let time = match limits.deadline {
            Some(deadline) => deadline.saturating_duration_since(now) / (others.len() - asked) as u32,
            None => SHORTEST_TRY.max(first.solve_time * PATIENCE),
        };
        let memory = limits.memory.saturating_sub(first.certificate.len());
        let limits = Limits { deadline: Some(now + time), memory, ..limits.clone() };
        let stopped = match solve_with(engine, game, *question, options, &limits) {
            Ok(second) => require_agreement(first, &second).map(|()| None)?,
            Err(SolveError::Stopped(stop)) if stop != Stop::Interrupted => Some(stop),
            Err(error) => return Err(error),
        };
        opinions.push(Opinion { engine, stopped });
    }
    Ok(opinions)
}

/// The first move is left out, since there may be several that win.
fn require_agreement(first: &Solution, second: &Solution) -> Result<(), SolveError> {
    if first.statement.answer == second.statement.answer {
        return Ok(());
    }
    let says =
        |one: &Solution| format!("{} says {}", one.decided_by(), serde_json::json!(one.statement.answer));
    Err(SolveError::Disagreement(format!("{}, but {}", says(first), says(second))))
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
