//! `solve` and `check` on the infinite board.

use std::path::Path;

use gamecert::checker::plane::{PlaneFault, Shape, Statement, Step};
use gamecert::checker::positional::Question;
use gamecert::checker::{Finding, Proved};
use gamecert::game::Side;
use gamecert::input::{self, AnyGame, Rules};
use gamecert::plane::{self, DEFAULT_EFFORT, Error, Solution, Tried};
use gamecert::solve::{Options, SolveError};
use serde_json::{Value, json};

use super::exit::{Exit, Failure};
use super::game_args::GameArgs;
use super::keep_args::KeepArgs;
use super::kind::Kind;
use super::output::Output;
use super::reply::Report;
use super::watch::watch;
use super::work_args::{DetailArgs, LimitArgs};

/// The shape, if `name` is a plane. It reads no file.
pub fn named(name: &Path) -> Result<Option<Shape>, Failure> {
    let text = name.to_string_lossy();
    let is_plane =
        text.split_once(':').is_some_and(|(family, _)| family.trim().eq_ignore_ascii_case("plane"));
    if !is_plane || name.is_file() {
        return Ok(None);
    }
    Ok(if let AnyGame::Plane(shape) = input::load(name, None)? { Some(shape) } else { None })
}

pub fn require_fit(asked: &GameArgs, details: DetailArgs) -> Result<(), Failure> {
    asked.require_fit(Kind::Positional)?;
    let mut rules = asked.rules();
    rules.first = None;
    if let Some(flag) = details.any_flag() {
        Err(Failure::bad_input(format!("{flag} needs a finite board")))
    } else if rules != Rules::default() {
        Err(Failure::bad_input(
            "the plane is played Maker-Breaker, from an empty board and one stone a turn: \
             of the question's flags it takes only --player, --first and --within",
        ))
    } else if asked.player == Some(Side::Breaker) && asked.within.is_some() {
        Err(Failure::bad_input(PlaneFault::BoundOnBreaker))
    } else {
        Ok(())
    }
}

pub fn solve(
    shape: Shape,
    (asked, details): (&GameArgs, DetailArgs),
    (options, limits): (Options, &LimitArgs),
    keep: &KeepArgs,
    output: &Output,
) -> Result<Exit, Failure> {
    require_fit(asked, details)?;
    if options.cross_check {
        return Err(Failure::bad_input("--cross-check needs a finite board"));
    }
    let question = asked.question();
    let solution =
        match watch("solving", limits, move |limits| plane::solve(&shape, question, &options, limits)) {
            Ok(Ok(solution)) => solution,
            Err(stop) => return unknown(question, &stop.to_string(), None, output),
            Ok(Err(ref error @ Error::Unknown { ref stop, ref tried })) => {
                let mut reason = error.to_string();
                if limits.timeout.is_none() && *stop == Some(gamecert::limits::Stop::Timeout) {
                    reason += &format!(" ({} s, unless --timeout is given)", DEFAULT_EFFORT.as_secs());
                }
                return unknown(question, &reason, Some(tried), output);
            }
            Ok(Err(Error::Unfit(fault))) => return Err(Failure::bad_input(fault)),
            Ok(Err(Error::Failed(SolveError::Solver(error)))) => return Err(error.into()),
            Ok(Err(error)) => return Err(Failure { exit: Exit::Wrong, message: error.to_string() }),
        };
    report_of(solution).deliver(keep, output)
}

fn report_of(solution: Solution) -> Report {
    let Solution { statement, step, evidence, .. } = solution;
    let engine = match step {
        Step::Periodic { .. } => "pairing",
        Step::Window { .. } => "window",
        _ => "counting",
    };
    let (fields, words) = (fields(&statement, &step), words(&statement, &step));
    Report::new(fields, words, Some(statement.wins)).backed_by(engine, evidence)
}

fn unknown(
    question: Question,
    reason: &str,
    tried: Option<&Tried>,
    output: &Output,
) -> Result<Exit, Failure> {
    let fields = || {
        let tried = tried.map(|tried| {
            json!({
                "pairs_too_few": tried.pairs_too_few, "lattices": tried.lattices,
                "largest_period": tried.largest_period, "unfinished_lattices": tried.unfinished_lattices,
                "largest_window": tried.largest_window, "largest_lost_window": tried.largest_lost_window,
            })
        });
        json!({
            "wins": null, "player": question.player, "within": question.within, "first_move": null,
            "moves": null, "outcome": null, "checked": false, "reason": reason, "tried": tried,
        })
    };
    let tried = tried.filter(|_| !output.is_row()).map_or(String::new(), |tried| format!("\n{tried}"));
    output.report(fields, || format!("The answer is unknown: {reason}.{tried}")).map(|()| Exit::Unknown)
}

fn fields(statement: &Statement, step: &Step) -> Value {
    json!({
        "wins": statement.wins, "player": statement.question.player, "within": statement.question.within,
        "first_move": null, "moves": null, "outcome": null, "game_hash": statement.shape.hash().ok(), "proof": step,
    })
}

fn words(statement: &Statement, step: &Step) -> String {
    let reason = match step {
        Step::Periodic { lattice, pairs } => {
            format!(
                "Breaker follows a pairing with the periods {lattice}; pairs in a period: {}.",
                pairs.len()
            )
        }
        Step::Window { width, height } => format!("Maker needs only a window of {width} by {height}."),
        _ => format!("A copy takes {} stones.", statement.shape.size()),
    };
    format!("{}\n{reason}\nGame: {}.", statement.sentence(), statement.describe())
}

/// The answer of a valid certificate, or why it is not the one that was asked for. It or the game named is a plane.
pub fn check(
    proved: &Proved,
    shape: Option<&Shape>,
    names_a_game: bool,
    (asked, details): (&GameArgs, DetailArgs),
) -> Result<Result<Report, String>, Failure> {
    let Finding::Plane(verdict) = proved.finding() else {
        return Ok(Err("it is about a finite board, and yours is infinite".into()));
    };
    let statement = &verdict.statement;
    let other_game =
        |yours: String| Err(format!("it is about another game: {}; yours is {yours}", statement.describe()));
    if shape.is_none() && names_a_game {
        return Ok(other_game("finite".into()));
    }
    require_fit(asked, details)?;
    if let Some(shape) = shape.filter(|shape| shape.orientations() != statement.shape.orientations()) {
        return Ok(other_game(shape.to_string()));
    }
    // With no game named, the certificate's own question stands, but each flag given must hold of it.
    let stated = if names_a_game { Question::default() } else { statement.question };
    let question =
        Question { player: asked.player.unwrap_or(stated.player), within: asked.within.or(stated.within) };
    if question != statement.question {
        return Ok(Err(super::check::another_question(statement.question, question)));
    }
    let step = &verdict.step;
    Ok(Ok(Report::new(fields(statement, step), words(statement, step), Some(statement.wins))))
}
