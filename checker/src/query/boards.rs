//! Queries about positional games, their sets, and the infinite board.

use super::{Mismatch, Query, require_same_game, require_same_question, whether};
use crate::game::Game;
use crate::positional::{Question, Statement, describe};
use crate::{colouring, convention, describe_sets, plane};

pub(super) fn positional(its: &Statement, yours: Option<&Game>, query: &Query) -> Result<(), Mismatch> {
    let Statement { game, question, answer } = its;
    if let Some(yours) = yours.filter(|&yours| yours != game) {
        let (one, other) = (game.canonical(), yours.canonical());
        let parts = [
            (one.cells != other.cells, "cells"),
            (one.goal != other.goal, "Maker's sets"),
            (one.breaker_sets != other.breaker_sets, "Breaker's sets"),
            (one.placed != other.placed, "placed stones"),
            (one.schedule != other.schedule, "turns"),
            (one != other, "other rules"),
        ];
        require_same_game(parts, || [game, yours].map(describe))?;
    }
    let (player, within) = query.question(question.player, question.within);
    // Sound: a bound that play cannot reach gives the same task as none.
    let differs_for = |player| {
        Question { player, ..*question }.task(game, None) != Question { player, within }.task(game, None)
    };
    // A draw or a loss also speaks of the rival, who may have more turns for the bound to cut.
    let speaks_of_rival = answer.outcome.is_some() && !answer.wins;
    if question.player != player || differs_for(player) || (speaks_of_rival && differs_for(!player)) {
        let (its, yours) = (whether(question.player, question.within), whether(player, within));
        return Err(Mismatch::Question { its, yours });
    }
    let fields = [
        answer.moves.is_some(),
        answer.outcome.is_some(),
        answer.openings.is_some() && answer.undecided.is_empty(),
    ];
    query.parts.require(answer.wins, fields)
}

pub(super) fn convention(
    its: &convention::Statement,
    yours: Option<&convention::Game>,
    query: &Query,
) -> Result<(), Mismatch> {
    let convention::Statement { game, question, answer } = its;
    if let Some(yours) = yours.filter(|&yours| yours != game) {
        let (ours, theirs) = (game.canonical(), yours.canonical());
        let (one, other) = (&ours.2, &theirs.2);
        let parts = [
            (game.convention != yours.convention, "the convention"),
            (one.cells != other.cells, "cells"),
            (one.goal != other.goal, "sets"),
            (one.placed != other.placed, "placed stones"),
            (ours != theirs, "turns"),
        ];
        require_same_game(parts, || [game, yours].map(convention::Game::describe))?;
    }
    let usual = if query.is_complete { game.convention.named_first() } else { question.player };
    let (player, within) = (query.player.unwrap_or(usual), query.question(usual, question.within).1);
    let words = |player, within| whether(game.convention.role(player), within);
    require_same_question(words(question.player, question.within), words(player, within))?;
    let fields = [
        answer.moves.is_some_and(|[least, most]| least == most),
        answer.outcome.is_some(),
        answer.openings.as_ref().is_some_and(|results| !results.contains(&None)),
    ];
    query.parts.require(answer.wins, fields)
}

pub(super) fn other_convention(its: String, yours: String) -> Mismatch {
    Mismatch::Game { part: "the convention", its, yours }
}

pub(super) fn colouring(its: &Game, yours: Option<&Game>, query: &Query) -> Result<(), Mismatch> {
    sets("a 2-colouring", its, yours, query)?;
    yours.map(colouring::sets).transpose().map(drop).map_err(|fault| Mismatch::NotColourable(fault.into()))
}

/// A colouring or a pairing speaks only of the cells, the sets and the placed stones.
pub(super) fn sets(
    topic: &'static str,
    its: &Game,
    yours: Option<&Game>,
    query: &Query,
) -> Result<(), Mismatch> {
    query.refuse_play(topic, true)?;
    if let Some(setting) = query.within.map(|_| "within").or(query.turns) {
        return Err(Mismatch::Topic { topic, setting });
    }
    let Some(yours) = yours else { return Ok(()) };
    let (one, other) = (its.canonical(), yours.canonical());
    let parts = [
        (one.cells != other.cells, "cells"),
        (one.goal != other.goal, "sets"),
        (one.placed != other.placed, "placed stones"),
    ];
    require_same_game(parts, || [its, yours].map(describe_sets))
}

pub(super) fn plane(
    its: &plane::Statement,
    yours: Option<&plane::Shape>,
    query: &Query,
) -> Result<(), Mismatch> {
    if let Some(yours) = yours {
        let differs = yours.orientations() != its.shape.orientations();
        require_same_game([(differs, "the shape")], || [its.shape.to_string(), yours.to_string()])?;
    }
    let (player, within) = query.question(its.question.player, its.question.within);
    require_same_question(whether(its.question.player, its.question.within), whether(player, within))?;
    query.parts.first().map_or(Ok(()), |part| Err(Mismatch::Lacks(part)))
}
