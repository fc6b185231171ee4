//! Games by their rules: the solver against the arena's, the checker against forgeries, and rules that misbehave.

#[allow(dead_code, reason = "its `main`")]
#[path = "../../examples/chomp.rs"]
mod chomp;
#[allow(dead_code, reason = "its `main`")]
#[path = "../../examples/connect_four.rs"]
mod connect_four;
mod failures;
mod forgery;
mod games;
mod known;
mod properties;
mod random;

use gamecert::Limits;
use gamecert::rules::{Parts, Question, Rules, Solution, solve};

const NO_PARTS: Parts = Parts { shortest: false, outcome: false, openings: false };
const SHORTEST: Parts = Parts { shortest: true, ..NO_PARTS };
const OUTCOME: Parts = Parts { outcome: true, ..NO_PARTS };
const OPENINGS: Parts = Parts { openings: true, ..NO_PARTS };
const ALL_PARTS: Parts = Parts { shortest: true, outcome: true, openings: true };

fn solved<R: Rules>(rules: &R, parts: Parts) -> Solution<R::Position> {
    solve(rules, Question::default(), parts, &Limits::default()).unwrap()
}
