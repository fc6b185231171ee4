//! Runs an arena, an impartial game or PyRat as `solve` would, and reads the row off the answer's fields.

use std::time::Instant;

use gamecert::input::AnyGame;

use super::Args;
use super::suite::Case;
use super::table::{Row, Status};
use crate::cli::exit::{Exit, Failure};
use crate::cli::reply::{Halt, Report};
use crate::cli::request::Request;
use crate::cli::watch::watch_to_the_end;
use crate::cli::{arena, impartial, pyrat};

/// `row` has what is known before solving.
pub fn run_case(game: AnyGame, case: &Case, args: &Args, mut row: Row) -> Row {
    let request = Request {
        asked: case.flags.asked.clone(),
        options: args.engine.options(case.flags.details),
        json: true,
    };
    let started = Instant::now();
    let result = watch_to_the_end("solving", &args.limits, |limits| match game {
        AnyGame::Arena(game) => arena::solve(game, &request, limits),
        AnyGame::Impartial(game) => impartial::solve(game, &request, limits),
        AnyGame::Pyrat(game) => pyrat::solve(game, &request, limits),
        other => Err(Failure::bad_input(format!("a suite cannot hold {}", other.kind())).into()),
    });
    row.total_seconds = row.read_seconds + started.elapsed().as_secs_f64();
    match result {
        Ok(Report { fields, certificate, .. }) => {
            row.wins = fields["wins"].as_bool();
            row.error = case.details.mismatch_in(&fields);
            let is_wrong = case.expected.is_some_and(|wins| row.wins != Some(wins)) || row.error.is_some();
            row.status = if is_wrong { Status::Wrong } else { Status::Ok };
            row.solve_seconds = fields["solve_seconds"].as_f64();
            row.check_seconds = fields["check_seconds"].as_f64();
            row.certificate_bytes = certificate.map(|text| text.len());
            row.steps = fields["steps"].as_u64().map(|steps| steps as usize);
        }
        Err(Halt::Stopped(stop)) => (row.status, row.error) = (Status::Unknown, Some(stop.to_string())),
        Err(Halt::Failed(Failure { exit, message })) => {
            row.status = if exit == Exit::BadInput { Status::Unreadable } else { Status::Wrong };
            row.error = Some(message);
        }
    }
    row
}
