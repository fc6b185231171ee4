//! Whatever the checker accepts is true of the rules that it was given.

use gamecert::Limits;
use gamecert::rules::{End, Error, Player, Question, Rules, check, solve};
use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use rstest::rstest;
use serde_json::{Value, json};

use crate::games::{Coins, Numbers};
use crate::random::{RandomGame, Truth, player, question};
use crate::{NO_PARTS, SHORTEST};

const STORED: &str = include_str!("coins.cert");

fn rejection(rules: &impl Rules, certificate: &str) -> String {
    match check(rules, certificate.as_bytes(), &Limits::default()) {
        Err(Error::Rejected(rejection)) => rejection.fault.to_string(),
        other => panic!("{other:?}"),
    }
}

/// Whether the certificate is accepted. It must then be true.
fn is_accepted(game: &RandomGame, certificate: &[u8]) -> bool {
    let result = check(game, certificate, &Limits::default());
    result.inspect(|verdict| Truth::of(game).confirm(verdict.question, &verdict.answer)).is_ok()
}

#[test]
fn the_stored_certificate_holds_for_its_rules_alone() {
    let verdict = check(&Coins(4), STORED.as_bytes(), &Limits::default()).unwrap();
    assert_eq!(verdict.to_string(), r#"Player 0 wins in 2 moves, and no sooner, starting with "take 1"."#);
    assert_eq!((verdict.steps, verdict.answers(Question::default(), SHORTEST)), (11, Ok(())));
    assert!(verdict.answers(Question { player: Player::One, within: None }, NO_PARTS).is_err());
    assert_eq!(rejection(&Coins(3), STORED), r#"after "take 1" "take 1", the rules have no move "take 2""#);
    assert!(gamecert::check(STORED.as_bytes()).unwrap_err().to_string().contains("given by its rules"));
}

#[rstest]
#[case(r#""gamecert":1"#, r#""gamecert":2"#, "version 2")]
#[case(r#""kind":"strategy""#, r#""kind":"arena""#, "is not about a game given by its rules")]
#[case(r#""moves":2"#, r#""moves":1"#, "`moves`")]
#[case(r#""moves":2"#, r#""moves":3"#, "`moves`")]
#[case(r#""moves":2"#, r#""outcome":"draw""#, "`outcome`")]
#[case(r#""moves":2"#, r#""openings":[["take 1",true]]"#, "`openings`")]
#[case(r#""moves":2"#, r#""openings":[["take 1",true],["take 2",true]]"#, "`openings`")]
#[case(r#""first_move":"take 1""#, r#""first_move":"take 2""#, "`first_move`")]
#[case(r#"{"player":0}"#, r#"{"player":1}"#, "`wins`")]
#[case(r#"{"player":0}"#, r#"{"player":0,"within":1}"#, "`wins`")]
#[case(r#""player":1,"aim":"defend""#, r#""player":0,"aim":"win""#, "already")]
#[case("[4,", "[5,", "no position 5")]
#[case(r#"[4,"take 1"]"#, r#"[0,"take 1"]"#, "listed twice")]
#[case(r#"{"play":"take 1"}"#, "{}", "other player's turn")]
#[case(r#"{"play":"take 1"}"#, r#"{"play":"take 1","within":1}"#, "no bound")]
#[case(
    r#"{"play":"take 1"}"#,
    r#"{"play":"take 2"}"#,
    r#"at the start, the strategy does not cover the move "take 2""#
)]
#[case(r#"{"within":1}"#, r#"{"within":2}"#, "does not cover")]
#[case(r#""close""#, "", "ends before")]
#[case(r#""close""#, "\"close\"\n{}", "after")]
fn each_condition_is_enforced(#[case] from: &str, #[case] to: &str, #[case] cause: &str) {
    let message = rejection(&Coins(4), &STORED.replacen(from, to, 1));
    assert!(message.contains(cause), "{message}");
}

#[test]
fn a_cycle_is_no_win_and_an_end_has_no_moves() {
    let certificate = [
        r#"{"gamecert":1,"kind":"strategy","claim":{"question":{"player":0},"answer":{"wins":true,"first_move":"1"}}}"#,
        r#"{"strategy":{"player":0,"aim":"win","positions":2}}"#,
        r#"{"play":"1"}"#,
        r#"{"after":[0,"1"]}"#,
        r#""close""#,
    ]
    .join("\n");
    let circle = Numbers { player: |n| n as usize, moves: |n| vec![1 - n], end: |_| None };
    assert_eq!(rejection(&circle, &certificate), r#"after 1, the strategy does not cover the move "0""#);
    let drawn =
        Numbers { moves: |n| vec![1; 1 - n as usize], end: |n| (n == 1).then_some(End::Draw), ..circle };
    assert_eq!(rejection(&drawn, &certificate), "after 1, the game is over");
}

/// Changes or removes one value somewhere inside.
fn damage(value: &mut Value, rng: &mut ChaCha8Rng) {
    match value {
        Value::Bool(truth) => *truth = !*truth,
        Value::Number(number) => *value = json!(number.as_u64().unwrap() ^ rng.random_range(1..4)),
        Value::String(text) if text.parse::<u8>().is_ok() => *text = rng.random_range(0..4).to_string(),
        Value::String(text) => *text = ["win", "defend", "draw", "loss"].choose(rng).unwrap().to_string(),
        Value::Array(items) if !items.is_empty() => {
            let place = rng.random_range(0..items.len());
            damage(&mut items[place], rng);
        }
        Value::Object(fields) if !fields.is_empty() => {
            let key = fields.keys().nth(rng.random_range(0..fields.len())).unwrap().clone();
            if rng.random_ratio(1, 6) { drop(fields.remove(&key)) } else { damage(&mut fields[&key], rng) }
        }
        _ => *value = json!({"within": rng.random_range(0..3)}),
    }
}

#[test]
fn damaged_certificates_and_other_rules_are_rejected_or_still_true() {
    let (mut damaged, mut altered) = ([0; 2], [0; 2]);
    for seed in 0..1000 {
        let rng = &mut ChaCha8Rng::seed_from_u64(seed);
        let (game, (question, parts)) = (RandomGame::new(rng, 14), question(rng));
        let certificate = solve(&game, question, parts, &Limits::default()).unwrap().certificate;
        let lines: Vec<Value> =
            serde_json::Deserializer::from_slice(&certificate).into_iter().flatten().collect();
        for _ in 0..12 {
            let mut lines = lines.clone();
            let [one, other] = [(); 2].map(|()| rng.random_range(1..lines.len()));
            match rng.random_range(0..6) {
                0 => lines.swap(one, other),
                1 | 2 => damage(&mut lines[one], rng),
                _ => {}
            }
            if rng.random_ratio(2, 3) {
                damage(&mut lines[0]["claim"], rng);
            }
            let text: String = lines.iter().map(|line| format!("{line}\n")).collect();
            damaged[usize::from(is_accepted(&game, text.as_bytes()))] += 1;

            let (mut other, count) = (game.clone(), game.0.len());
            let (mover, end, moves) = &mut other.0[rng.random_range(0..count)];
            match rng.random_range(0..5) {
                0 => *mover = !*mover,
                1 => *end = *[None, Some(End::Draw), Some(End::Win(player(rng)))].choose(rng).unwrap(),
                2 => moves.push(rng.random_range(0..count)),
                3 => drop(moves.pop()),
                _ => moves.iter_mut().take(1).for_each(|to| *to = rng.random_range(0..count)),
            }
            altered[usize::from(is_accepted(&other, &certificate))] += 1;
        }
    }
    assert!(damaged.iter().chain(&altered).all(|&count| count > 1000), "{damaged:?} {altered:?}");
}
