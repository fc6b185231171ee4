//! Whether a valid certificate about an impartial game answers what was asked.

use gamecert::checker::impartial::{Answer, Game, Part, Rules, Verdict};
use gamecert::impartial;

use super::report;
use crate::cli::exit::Failure;
use crate::cli::game_args::GameArgs;
use crate::cli::reply::Report;
use crate::cli::work_args::DetailArgs;

/// The answer of a valid certificate, or why it is not the one that was asked for.
pub fn check(
    verdict: &Verdict,
    named: Option<Game>,
    (asked, details): (&GameArgs, DetailArgs),
    json: bool,
) -> Result<Result<Report, String>, Failure> {
    Ok(match mismatch(verdict, named, asked, details)? {
        Some(cause) => Err(cause),
        None => Ok(report(&verdict.statement.answer, &verdict.clone().into(), details.openings, json)),
    })
}

fn mismatch(
    verdict: &Verdict,
    named: Option<Game>,
    asked: &GameArgs,
    details: DetailArgs,
) -> Result<Option<String>, Failure> {
    let (proved, answer) = (&verdict.statement.game, &verdict.statement.answer);
    // With no game named, the certificate's own question stands, but each flag given must hold of it.
    let player = asked.player.or(named.as_ref().map(|_| Default::default()));
    let mut game = match named {
        Some(game) => game,
        None if asked.impartial.given().is_none() => proved.clone(),
        None => match &proved.parts[..] {
            [Part { rules, .. }] => {
                asked.impartial.apply(Game { parts: vec![Part { rules: rules.clone(), pieces: vec![] }] })?
            }
            _ => return Ok(Some(format!("it is about the sum {proved}, and --heaps is for one game"))),
        },
    };
    if let (Answer::Values(_), [part]) = (answer, &mut game.parts[..])
        && matches!(part.rules, Rules::Graph(_))
        && asked.impartial.given().is_none()
    {
        // The values of all nodes do not depend on the file's start.
        part.pieces.clear();
    }
    if game.hash() != proved.hash() {
        return Ok(Some(format!("it is about another game: {proved}; yours is {game}")));
    }
    let lacks = |what: &str| Ok(Some(format!("it does not answer {what}")));
    match answer {
        Answer::Values(_) => asked.flag_about_play().or(details.any_flag()).map_or(Ok(None), lacks),
        _ if asked.within.is_some() => lacks("--within"),
        _ if details.shortest => lacks("--shortest"),
        Answer::Position(decision) if player.is_some_and(|player| player as u8 != decision.player) => {
            Ok(Some(format!("it asks about player {}, and you ask about the other", decision.player)))
        }
        Answer::Position(decision)
            if details.openings && !(decision.complete && impartial::require_few_moves(proved).is_ok()) =>
        {
            lacks("--openings")
        }
        Answer::Position(_) => Ok(None),
    }
}
