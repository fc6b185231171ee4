//! No pool of steps that the checker accepts closes a false claim, and every rule helps to close true ones.

use std::collections::BTreeMap;

use gamecert::checker::check;
use gamecert::checker::positional::{Answer, Question, Statement, Step};
use gamecert::game::{Cell, Game, Goal, Schedule, Side};
use gamecert::minimax::wins;
use gamecert::sample::Sampler;
use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::forger::{Slip, cells, forge};
use crate::header;
use crate::networks::random_network;

const COMMON_FEATURES: &str = "reached, slow, timed slow, untimed slow, move, replies, timed replies, \
    untimed replies, general citation, exact citation, except, narrow, close";

/// Small sets on few cells keep most games close, so that one slip is enough to change the winner.
pub fn close_game(rng: &mut ChaCha8Rng) -> (Game, Question) {
    let all: Vec<Cell> = cells((1 << rng.random_range(2..=6)) - 1);
    let family = |rng: &mut ChaCha8Rng| -> Vec<Vec<Cell>> {
        let set = |rng: &mut ChaCha8Rng| {
            let size = *[1, 2, 2, 2, 2, 3, 3, 3].choose(rng).unwrap();
            all.choose_multiple(rng, size).copied().collect()
        };
        (0..rng.random_range(1..=4)).map(|_| set(rng)).collect()
    };
    let side = |rng: &mut ChaCha8Rng| *Side::BOTH.choose(rng).unwrap();
    let mut game = Game::new(all.iter().map(Cell::to_string).collect(), Goal::Fill { sets: family(rng) });
    game.breaker_sets = match rng.random_range(0..4) {
        0 => Some(game.goal.sets().to_vec()),
        1 => Some(family(rng)),
        _ => None,
    };
    game.schedule = Schedule::alternating(side(rng));
    if rng.random_bool(0.4) {
        game.schedule.opening = (0..rng.random_range(0..3)).map(|_| side(rng)).collect();
        game.schedule.cycle.extend((0..rng.random_range(0..3)).map(|_| side(rng)));
    }
    game.schedule.length = rng.random_bool(0.15).then(|| rng.random_range(0..6));
    if rng.random_bool(0.15) {
        game.placed[side(rng)].push(all[0]);
    }
    game.first_moves = rng.random_bool(0.15).then(|| all[1..].choose_multiple(rng, 2).copied().collect());
    game.tidy();
    (game, Question { player: side(rng), within: rng.random_bool(0.4).then(|| rng.random_range(0..4)) })
}

/// A share, a lead or a connection.
pub fn measured_game(rng: &mut ChaCha8Rng) -> (Game, Question) {
    let sample = Sampler::new(rng.random(), rng.random_range(4..=6)).with_other_goals().sample();
    (sample.game, sample.question)
}

/// A connection of two terminals, which is mostly planar and played in turns.
pub fn linked_game(rng: &mut ChaCha8Rng) -> (Game, Question) {
    let length = if rng.random_bool(0.8) { 2 } else { 3 };
    let mut game = random_network(rng, [2, length]);
    if rng.random_bool(0.15) {
        game.schedule.opening = vec![*Side::BOTH.choose(rng).unwrap()];
    } else if rng.random_bool(0.15) {
        game.schedule.cycle.push(*Side::BOTH.choose(rng).unwrap());
    }
    (game, Question { player: Side::Maker, within: rng.random_bool(0.4).then(|| rng.random_range(1..4)) })
}

/// The rules, and the forms of them, that a step uses.
fn features(mut step: Step) -> Vec<&'static str> {
    let mut used = vec![step.rule()];
    match &step {
        Step::Slow { bars, .. } if !bars.is_empty() => used.push("bars"),
        Step::Slow { within, .. } => used.push(within.map_or("untimed slow", |_| "timed slow")),
        Step::Replies { reversible, .. } if !reversible.is_empty() => used.push("reversible"),
        Step::Links { cites, .. } if !cites.is_empty() => used.push("chain"),
        Step::Replies { within, .. } => used.push(within.map_or("untimed replies", |_| "timed replies")),
        _ => {}
    }
    if step.rule() == "replies" {
        for cite in step.cites_mut() {
            used.push(cite.cell.map_or("general citation", |_| "exact citation"));
            used.extend(cite.also.first().map(|_| "also"));
            used.extend(cite.except.first().map(|_| "except"));
        }
    }
    used
}

/// Requires that no false claim is accepted, and that each of the features `wanted` helps to close true ones.
fn forge_both_answers(
    usual: u64,
    new_game: fn(&mut ChaCha8Rng) -> (Game, Question),
    slips: &[Slip],
    wanted: &str,
) {
    let games = std::env::var("GAMECERT_FORGED_GAMES").map_or(usual, |count| count.parse().unwrap());
    let mut uses = BTreeMap::<&str, usize>::new();
    let mut refused = 0;
    for seed in 0..games {
        let rng = &mut ChaCha8Rng::seed_from_u64(seed);
        let (game, question) = new_game(rng);
        if game.validate().is_err() {
            continue;
        }
        let truth = wins(&game, question);
        for (claimed, slips) in [(truth, &[Slip::None][..]), (!truth, slips)] {
            let answer = Answer { wins: claimed, ..Answer::default() };
            let claim = &question.claims(&game, &answer).unwrap()[0];
            let header = header(&Statement { game: game.clone(), question, answer });
            for &slip in slips {
                let Some(text) = forge(&game, claim, &header, slip, rng) else { continue };
                if check(text.as_slice()).is_err() {
                    refused += usize::from(claimed != truth);
                    continue;
                }
                let text = String::from_utf8(text).unwrap();
                assert_eq!(claimed, truth, "seed {seed}, slip {slip:?}: a false claim was accepted\n{text}");
                let steps = text.lines().skip(1).map(|line| serde_json::from_str(line).unwrap());
                steps.flat_map(features).for_each(|feature| *uses.entry(feature).or_default() += 1);
            }
        }
    }
    assert!(refused > games as usize / 2, "only {refused} false claims reached the checker");
    for feature in wanted.split(", ").chain(COMMON_FEATURES.split(", ")) {
        assert!(uses.get(feature) >= Some(&10), "{feature} is hardly used: {uses:?}");
    }
}

#[test]
fn no_forgery_closes_a_false_claim() {
    forge_both_answers(
        6000,
        close_game,
        &Slip::ALL,
        "bars, symmetry, image, pairing, potential, parts, also",
    );
}

#[test]
fn no_forgery_closes_a_false_claim_about_another_goal() {
    let slips = [Slip::None, Slip::Reuse, Slip::Skip, Slip::Clock, Slip::Steal];
    forge_both_answers(3000, measured_game, &slips, "bars, symmetry, image, dead, captured, distant");
}

#[test]
fn no_forgery_closes_a_false_claim_by_virtual_connections() {
    forge_both_answers(300, linked_game, &Slip::ALL, "planar, links, chain, reversible");
}
