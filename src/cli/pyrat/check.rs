//! Whether a valid certificate about PyRat answers what was asked.

use gamecert::checker::pyrat::Verdict;
use gamecert::pyrat::{Game, Opponent, Question};

use super::{question, report};
use crate::cli::exit::Failure;
use crate::cli::first::first_true;
use crate::cli::game_args::GameArgs;
use crate::cli::reply::Report;
use crate::cli::work_args::DetailArgs;

/// The answer of a valid certificate, or why it is not the one that was asked for.
pub fn check(
    verdict: &Verdict,
    named: Option<Game>,
    asked: &GameArgs,
    details: DetailArgs,
) -> Result<Result<Report, String>, Failure> {
    let (statement, given) = (&verdict.statement, question(asked));
    let (answered, answer) = (statement.question, &statement.answer);
    // With no game named, what no flag speaks of is left to the certificate.
    let wanted = match named {
        Some(_) => given,
        None => Question {
            player: asked.player.map_or(answered.player, |_| given.player),
            opponent: asked.pyrat.opponent.map_or(answered.opponent, |_| given.opponent),
            within: given.within.or(answered.within),
        },
    };
    let mismatch = named
        .and_then(|named| other_game(&statement.game, &named))
        .or_else(|| other_question(answered, wanted))
        .or_else(|| {
            details.unproved(DetailArgs {
                shortest: !answer.wins || answer.moves.is_some(),
                outcome: answer.outcome.is_some(),
                openings: answer.openings.is_some(),
            })
        });
    Ok(mismatch.map_or_else(|| Ok(report::of(statement, &verdict.proof, true)), Err))
}

fn other_game(proved: &Game, named: &Game) -> Option<String> {
    let parts = [
        (proved.maze != named.maze, "the maze"),
        (proved.start.cheese != named.start.cheese, "the cheese"),
        (proved.start.places != named.start.places, "the players' places"),
        (proved != named, "the scores"),
    ];
    let part = first_true(parts)?;
    Some(format!("it is about another game, which differs in {part}: it has {}", proved.describe()))
}

fn other_question(answered: Question, wanted: Question) -> Option<String> {
    let flags = |question: Question| {
        let within = question.within.map_or(String::new(), |bound| format!(" --within {bound}"));
        let opponent = if question.opponent == Opponent::Greedy { " --opponent greedy" } else { "" };
        format!("--player {}{within}{opponent}", question.player)
    };
    (answered != wanted)
        .then(|| format!("it answers another question: `{}`, and not `{}`", flags(answered), flags(wanted)))
}
