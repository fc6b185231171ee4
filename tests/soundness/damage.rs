//! Valid certificates are damaged at random. Whatever is still accepted must be true.

use gamecert::checker::positional::{Answer, Statement};
use gamecert::checker::{Finding, check};
use gamecert::minimax::wins;
use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use serde_json::{Value, json};

use crate::forger::{Slip, forge};
use crate::header;
use crate::pools::close_game;

/// Changes one number, side, truth value or list somewhere inside `value`.
fn alter(value: &mut Value, rng: &mut ChaCha8Rng) {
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
        3 => alter(&mut lines[0]["claim"]["answer"]["wins"], rng),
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

#[test]
fn what_survives_damage_is_true() {
    let (mut survived, mut rejected) = (0, 0);
    for seed in 0..1000 {
        let rng = &mut ChaCha8Rng::seed_from_u64(seed);
        let (game, question) = close_game(rng);
        if game.validate().is_err() {
            continue;
        }
        let answer = Answer { wins: wins(&game, question), ..Answer::default() };
        let claim = &question.claims(&game, &answer).unwrap()[0];
        let header = header(&Statement { game: game.clone(), question, answer });
        let forged = forge(&game, claim, &header, Slip::None, rng);
        for text in forged.into_iter().filter(|text| check(text.as_slice()).is_ok()) {
            let lines = serde_json::Deserializer::from_slice(&text).into_iter();
            let lines: Vec<Value> = lines.map(Result::unwrap).collect();
            for _ in 0..16 {
                let text = damaged(lines.clone(), rng);
                let Ok(proved) = check(text.as_bytes()) else {
                    rejected += 1;
                    continue;
                };
                let Finding::Positional(verdict) = proved.finding() else { panic!("the kind changed") };
                let Statement { game, question, answer } = &verdict.statement;
                assert_eq!(answer.wins, wins(game, *question), "seed {seed}: accepted\n{text}");
                survived += 1;
            }
        }
    }
    assert!(survived > 500 && rejected > 5000, "{survived} survived and {rejected} were rejected");
}
