//! Whether a valid certificate about a positional game answers what was asked.

use gamecert::checker::positional::{Question, Statement, Verdict, describe};
use gamecert::game::{Game, Goal};
use gamecert::input::Rules;
use gamecert::minimal::with_listed_sets;
use serde_json::json;

use crate::cli::exit::Failure;
use crate::cli::first::first_true;
use crate::cli::game_args::GameArgs;
use crate::cli::reply::Report;
use crate::cli::report;
use crate::cli::work_args::DetailArgs;

/// The answer of a valid certificate, or why it is not the one that was asked for.
pub fn check(
    verdict: &Verdict,
    game: Option<Game>,
    (asked, details): (&GameArgs, DetailArgs),
    json: bool,
) -> Result<Result<Report, String>, Failure> {
    let statement @ Statement { answer, .. } = &verdict.statement;
    // With no game named, the certificate's own game and question stand, but each flag given must hold of them.
    let (game, question) = match game {
        Some(game) => (Some(in_the_form_of(&statement.game, game)), asked.question()),
        None => {
            let Question { player, within } = statement.question;
            let rules = Some(asked.rules()).filter(|rules| *rules != Rules::default());
            let game = rules.map(|rules| rules.apply(statement.game.clone())).transpose()?;
            (game, Question { player: asked.player.unwrap_or(player), within: asked.within.or(within) })
        }
    };
    let mismatch = game
        .and_then(|game| other_game(&statement.game, &game))
        .or_else(|| other_question(statement, question))
        .or_else(|| {
            details.unproved(DetailArgs {
                shortest: !answer.wins || answer.moves.is_some(),
                outcome: answer.outcome.is_some(),
                openings: answer.openings.is_some(),
            })
        });
    Ok(mismatch.map_or_else(|| Ok(report_of(verdict, json)), Err))
}

fn report_of(verdict: &Verdict, json: bool) -> Report {
    let statement = &verdict.statement;
    let fields = if json { report::fields(statement, verdict.first_move, json!({})) } else { json!({}) };
    Report::new(fields, report::words(statement, verdict.sentence()), Some(statement.answer.wins))
}

/// `pairing` proves a connection game by way of its minimal sets, which make the same game.
fn in_the_form_of(proved: &Game, asked: Game) -> Game {
    match (&proved.goal, &asked.goal) {
        (Goal::Fill { .. }, Goal::Connect { .. }) if proved.cells.len() == asked.cells.len() => {
            with_listed_sets(asked.clone()).unwrap_or(asked)
        }
        _ => asked,
    }
}

fn other_game(proved: &Game, asked: &Game) -> Option<String> {
    if proved == asked {
        return None;
    }
    let (ours, theirs) = (proved.canonical(), asked.canonical());
    let parts = [
        (ours.cells != theirs.cells, "cells"),
        (ours.goal != theirs.goal, "Maker's sets"),
        (ours.breaker_sets != theirs.breaker_sets, "Breaker's sets"),
        (ours.placed != theirs.placed, "placed stones"),
        (ours.schedule != theirs.schedule, "turns"),
        (ours != theirs, "other rules"),
    ];
    let part = first_true(parts)?;
    Some(format!(
        "it is about another game, which differs in {part}: it has {}; yours has {}",
        describe(proved),
        describe(asked)
    ))
}

/// A bound that play cannot reach is the same as none.
fn other_question(Statement { game, question, answer }: &Statement, asked: Question) -> Option<String> {
    let differs_for = |player| {
        Question { player, ..*question }.task(game, None) != Question { player, ..asked }.task(game, None)
    };
    // A draw or a loss also speaks of the rival, who may have more turns for the bound to cut.
    let speaks_of_rival = answer.outcome.is_some() && !answer.wins;
    (question.player != asked.player
        || differs_for(asked.player)
        || (speaks_of_rival && differs_for(!asked.player)))
    .then(|| another_question(*question, asked))
}

pub fn another_question(answered: Question, asked: Question) -> String {
    let flags = |question: Question| {
        let within = question.within.map_or(String::new(), |bound| format!(" --within {bound}"));
        format!("--player {}{within}", question.player.to_string().to_lowercase())
    };
    format!("it answers another question: `{}`, and not `{}`", flags(answered), flags(asked))
}
