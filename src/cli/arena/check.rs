//! Whether a valid certificate about an arena answers what was asked.

use gamecert::arena::{Arena, Claim, Player, player_of};
use gamecert::checker::arena::Verdict;

use super::report::Shown;
use crate::cli::exit::Failure;
use crate::cli::game_args::GameArgs;
use crate::cli::reply::Report;
use crate::cli::work_args::DetailArgs;

/// The answer of a valid certificate, or why it is not the one that was asked for.
pub fn check(
    verdict: &Verdict,
    named: Option<Arena>,
    (asked, details): (&GameArgs, DetailArgs),
    json: bool,
) -> Result<Result<Report, String>, Failure> {
    let Verdict { arena, claim, distances, .. } = verdict;
    // With no game named, the certificate's own game and question stand, but each flag given must hold of them.
    let is_named = named.is_some();
    let game = match named {
        None if asked.arena.given().is_some() => Some(asked.arena.change(arena.clone())?),
        named => named,
    };
    if let Some(game) = game.filter(|game| game != arena && game.hash() != arena.hash()) {
        let about = |it: &Arena| format!("{}, and starts at {}", it.describe(), it.shown(it.start()));
        return Ok(Err(format!(
            "it is about another game: it has {}; yours has {}",
            about(arena),
            about(&game)
        )));
    }
    let wanted_player = asked.player.map(player_of);
    let (player, within, depth) = match claim {
        Claim::Win { question, .. } => (question.player, question.within, None),
        Claim::Value { question, .. } => (question.player, None, question.depth),
        Claim::Regions { within, .. } => (wanted_player.unwrap_or_default(), *within, None),
        _ => return Err(Failure::bad_input("this kind of certificate cannot be reported")),
    };
    let (its_player, its_within, its_depth) =
        if is_named { (Player::Zero, None, None) } else { (player, within, depth) };
    let wanted =
        (wanted_player.unwrap_or(its_player), asked.within.or(its_within), asked.arena.depth.or(its_depth));
    if wanted != (player, within, depth) {
        let (answered, wanted) = (flags((player, within, depth)), flags(wanted));
        return Ok(Err(format!("it answers another question: `{answered}`, and not `{wanted}`")));
    }
    let proved = match claim {
        Claim::Win { answer, .. } => DetailArgs {
            shortest: !answer.wins || answer.moves.is_some(),
            outcome: answer.outcome.is_some(),
            openings: answer.openings.is_some(),
        },
        _ => DetailArgs::default(),
    };
    Ok(details
        .unproved(proved)
        .map_or_else(|| Ok(Shown { arena, claim, distances }.report(json, false)), Err))
}

fn flags((player, within, depth): (Player, Option<u32>, Option<u32>)) -> String {
    let flag = |name: &str, number: Option<u32>| number.map_or(String::new(), |it| format!(" --{name} {it}"));
    format!("--player {player}{}{}", flag("within", within), flag("depth", depth))
}
