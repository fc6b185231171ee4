//! Valid certificates are damaged at random. Whatever is still accepted must be true.

use gamecert::checker::positional::{Answer, Outcome, Question, Statement};
use gamecert::checker::{Finding, check};
use gamecert::game::Game;
use gamecert::minimax::wins;
use gamecert::solve::{EngineKind, Options, solve};
use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use serde_json::{Value, json};

use crate::forger::{Slip, forge};
use crate::header;
use crate::pools::{close_game, linked_game, measured_game};

/// Changes one number, side, truth value or list somewhere inside `value`.
pub fn alter(value: &mut Value, rng: &mut ChaCha8Rng) {
    match value {
        Value::Bool(truth) => *truth = !*truth,
        Value::Number(_) => *value = json!([0, 1, 2, 3, 4, 5, 64, 65_535, u32::MAX].choose(rng)),
        Value::String(word) => *word = if word == "maker" { "breaker" } else { "maker" }.into(),
        Value::Array(items) if !items.is_empty() => {
            let index = rng.random_range(0..items.len());
            match rng.random_range(0..5) {
                0 => drop(items.remove(index)),
                1 => items.push(items[index].clone()),
                _ => alter(&mut items[index], rng),
            }
        }
        Value::Object(fields) if !fields.is_empty() => {
            let key = fields.keys().nth(rng.random_range(0..fields.len())).unwrap().clone();
            if rng.random_bool(0.1) { drop(fields.remove(&key)) } else { alter(&mut fields[&key], rng) }
        }
        _ => *value = json!([rng.random_range(0..4)]),
    }
}

fn damaged(mut lines: Vec<Value>, rng: &mut ChaCha8Rng) -> String {
    let [step, other] = [(); 2].map(|()| rng.random_range(1..lines.len()));
    let kind = rng.random_range(0..8);
    match kind {
        0 => drop(lines.remove(step)),
        1 => lines.swap(step, other),
        2 => alter(&mut lines[step], rng),
        3 => alter(&mut lines[0]["claim"]["answer"], rng),
        4 => alter(&mut lines[0]["claim"]["question"], rng),
        5 | 6 => alter(&mut lines[0]["claim"]["game"], rng),
        _ => {}
    }
    let mut text: String = lines.iter().map(|line| format!("{line}\n")).collect();
    if kind == 7 {
        text.truncate(rng.random_range(0..text.len()));
    }
    text
}

pub fn parsed(certificate: &[u8]) -> Vec<Value> {
    serde_json::Deserializer::from_slice(certificate).into_iter().map(Result::unwrap).collect()
}

/// Whether every part of the answer is the definition's.
fn is_true(Statement { game, question, answer }: &Statement) -> bool {
    let within = |bound| wins(game, Question { within: Some(bound), ..*question });
    let outcome = || match (answer.wins, wins(game, Question { player: !question.player, ..*question })) {
        (true, _) => Outcome::Win,
        (false, true) => Outcome::Loss,
        (false, false) => Outcome::Draw,
    };
    let wins_after = |&cell: &_| wins(&Game { first_moves: Some(vec![cell]), ..game.clone() }, *question);
    let decided = || game.legal_first_moves().into_iter().filter(|cell| !answer.undecided.contains(cell));
    answer.wins == wins(game, *question)
        && answer.moves.is_none_or(|moves| within(moves) && (moves == 0 || !within(moves - 1)))
        && answer.outcome.is_none_or(|stated| stated == outcome())
        && answer.moves_between.is_none_or(|[least, most]| within(most) && (least == 0 || !within(least - 1)))
        && answer.openings.iter().all(|cells| decided().filter(wins_after).eq(cells.clone()))
}

/// Whether a damaged copy of `lines` is still accepted, in which case it must be true.
fn survives(lines: &[Value], seed: u64, rng: &mut ChaCha8Rng) -> bool {
    let text = damaged(lines.to_vec(), rng);
    let Ok(proved) = check(text.as_bytes()) else { return false };
    let Finding::Positional(verdict) = proved.finding() else { panic!("the kind changed") };
    assert!(is_true(&verdict.statement), "seed {seed}: accepted\n{text}");
    true
}

/// Damages what `prove` makes of games with every goal.
fn damage_proofs(games: u64, prove: impl Fn(&Game, Question, &mut ChaCha8Rng) -> Option<Vec<u8>>) {
    let (mut survived, mut rejected) = (0, 0);
    for seed in 0..games {
        let rng = &mut ChaCha8Rng::seed_from_u64(seed);
        let (game, question) =
            [close_game, measured_game, close_game, measured_game, linked_game][seed as usize % 5](rng);
        let Some(text) = game.validate().ok().and_then(|()| prove(&game, question, rng)) else { continue };
        let lines = parsed(&text);
        for _ in 0..16 {
            *if survives(&lines, seed, rng) { &mut survived } else { &mut rejected } += 1;
        }
    }
    assert!(survived > games / 2 && rejected > 5 * games, "{survived} survived and {rejected} were rejected");
}

#[test]
fn what_survives_damage_to_a_forgery_is_true() {
    damage_proofs(2000, |game, question, rng| {
        let answer = Answer { wins: wins(game, question), ..Answer::default() };
        let claim = &question.claims(game, &answer).unwrap()[0];
        let header = header(&Statement { game: game.clone(), question, answer });
        forge(game, claim, &header, Slip::None, rng).filter(|text| check(text.as_slice()).is_ok())
    });
}

/// Small games are solved before any translation is sought, and no limit cuts them short, so this proof is written out.
#[test]
fn what_survives_damage_to_an_embedding_and_a_partial_answer_is_true() {
    // The fork at `a` rests on the placed `g`, and is carried to `d`, where it rests on `h`.
    let steps = r#"{"reached":{"side":"maker","own":[0,1]}} {"move":{"phase":0,"cell":1,"cite":{"back":1}}}
        {"reached":{"side":"maker","own":[0,2]}} {"move":{"phase":0,"cell":2,"cite":{"back":1}}}
        {"replies":{"phase":1,"cites":[{"back":3},{"back":1}]}} {"embedding":{"map":[3,4,5,null,null,null,7,null]}}
        {"image":{"symmetry":0,"cite":{"back":2}}} {"close":{"cites":[{"back":1,"cell":3}]}}"#;
    let first = r#"{"gamecert":1,"kind":"positional","claim":{"game":{"cells":["a","b","c","d","e","f","g","h"],
        "goal":{"fill":{"sets":[[0,1],[0,2,6],[3,4],[3,5,7]]}},"placed":{"maker":[6,7],"breaker":[]},
        "schedule":{"cycle":["maker","breaker"]}},"question":{"player":"maker"},
        "answer":{"wins":true,"moves_between":[0,2],"openings":[3],"undecided":[0,1,2,4,5]}}}"#;
    let lines = parsed([first, steps, steps].concat().as_bytes());
    check(String::from_iter(lines.iter().map(|line| format!("{line}\n"))).as_bytes()).unwrap();
    let survived =
        (0..5000).filter(|&seed| survives(&lines, seed, &mut ChaCha8Rng::seed_from_u64(seed))).count();
    assert!((50..2500).contains(&survived), "{survived} survived");
}

fn damage_proofs_of(engine: EngineKind, games: u64) {
    damage_proofs(games, |game, question, rng| {
        let mut options = Options::default();
        options.engine = engine;
        [options.shortest, options.outcome, options.openings] = rng.random();
        Some(solve(game, question, &options, &Default::default()).unwrap().certificate)
    });
}

#[test]
fn what_survives_damage_to_an_engines_proof_is_true() {
    for &engine in
        EngineKind::ALL.iter().filter(|&&engine| !matches!(engine, EngineKind::Auto | EngineKind::Qbf))
    {
        damage_proofs_of(engine, 600);
    }
}

#[test]
#[ignore = "needs depqbf"]
fn what_survives_damage_to_a_proof_from_depqbf_is_true() {
    damage_proofs_of(EngineKind::Qbf, 60);
}
