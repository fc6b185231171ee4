//! Times an outside program on the same game.

use gamecert::checker::positional::Question;
use gamecert::encode::Syntax;
use gamecert::formats::{self, Format};
use gamecert::game::{Game, Side};
use gamecert::input::end_after;
use gamecert::limits::{Limits, Stop};
use gamecert::minimal::with_listed_sets;
use gamecert::outside::{Fault, Program};

use crate::cli::encode::FormulaArgs;
use crate::cli::exit::Failure;

#[derive(serde::Serialize)]
pub struct Timing {
    pub wins: bool,
    pub seconds: f64,
}

#[derive(serde::Serialize)]
pub struct FormulaSize {
    pub variables: usize,
    pub clauses: usize,
}

/// The program's own clock counts, which leaves out its start as ours does.
///
/// `None` when a `.pg` file cannot put the question, or the program gives no answer in time.
pub fn time(
    program: &Program,
    game: Game,
    question: Question,
    limits: &Limits,
) -> Result<Option<Timing>, Failure> {
    // The program is given sets, and is not charged for listing those of a connection.
    let Ok(mut game) = with_listed_sets(game) else { return Ok(None) };
    if let Some(bound) = question.within {
        end_after(&mut game, bound);
    }
    let (Side::Maker, Ok(text)) = (question.player, formats::write(&game, Format::Pg)) else {
        return Ok(None);
    };
    let printed = match program.run("pg", &text, limits) {
        Ok(run) => run.output,
        Err(Stop::Solver(error)) if matches!(error.fault, Fault::NotStarted(_)) => return Err(error.into()),
        Err(_) => return Ok(None),
    };
    let [wins, _nodes, seconds] = printed.split_whitespace().collect::<Vec<_>>()[..] else { return Ok(None) };
    Ok(wins.parse().ok().zip(seconds.parse().ok()).map(|(wins, seconds)| Timing { wins, seconds }))
}

/// One run of a QBF solver on our formula, by the wall clock. A run without a verdict gives its reason.
pub fn time_qbf(
    solver: &Program,
    args: FormulaArgs,
    game: &Game,
    question: Question,
    start_limits: impl FnOnce() -> Limits,
) -> Result<(Option<FormulaSize>, Result<Timing, String>), Failure> {
    let formula = match args.encoder(game, question)?.write(Syntax::Qdimacs) {
        Ok(formula) => formula,
        Err(error) => return Ok((None, Err(error.to_string()))),
    };
    let run = solver.run("qdimacs", &formula.text, &start_limits());
    let timing = match run
        .and_then(|run| Ok(Timing { wins: solver.reply(&run)?.yes, seconds: run.time.as_secs_f64() }))
    {
        Err(Stop::Solver(error)) if matches!(error.fault, Fault::NotStarted(_)) => return Err(error.into()),
        timing => timing.map_err(|stop| stop.to_string()),
    };
    Ok((Some(FormulaSize { variables: formula.variables, clauses: formula.clauses }), timing))
}
