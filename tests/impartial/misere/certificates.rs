//! Forged and damaged certificates, and those of the other convention.

use gamecert::checker::impartial::ImpartialFault::{self, *};
use gamecert::checker::impartial::Piece::One;
use gamecert::checker::impartial::{Game, Move};
use gamecert::checker::{Fault, check};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use rstest::rstest;
use serde_json::{Value, json};

use super::{misere, random_misere};
use crate::damage::{accepted, assert_true, damage};
use crate::oracle::Minimax;
use crate::{solve, text};

/// Stored, so later versions must accept it as it is.
const KAYLES: &str = include_str!("../../fixtures/misere-kayles.cert");
const NIM: &str = r#"{"gamecert":1,"kind":"impartial","claim":{"game":{"misere":[{"rules":"nim","pieces":[3,1]}]},"answer":{"position":{"player":0,"wins":true,"value":null,"winning_moves":[{"part":0,"from":3,"to":0}],"complete":true}}}}
{"close":{}}
"#;

fn lines(game: &Game) -> Vec<Value> {
    text(&solve(game)).lines().map(|line| line.parse().unwrap()).collect()
}

#[test]
fn stored_certificates_are_valid() {
    let claim = |text: &str| check(text.as_bytes()).unwrap().claim();
    assert_eq!(claim(KAYLES), "In misère play, the player to move loses. Game: misère octal:0.77@11,11.");
    assert_eq!(claim(NIM), "In misère play, the player to move wins, by 3 -> 0. Game: misère nim@3,1.");
}

#[rstest]
#[case::winning_move_of_normal_play(NIM, r#""to":0"#, r#""to":1"#, NotWinning(Move { part: 0, from: One(3), to: One(1) }))]
#[case::grundy_value(NIM, "null", "2", WrongAnswer)]
#[case::other_winner(NIM, r#""wins":true"#, r#""wins":false"#, WrongAnswer)]
#[case::nim_heap_declared(NIM, r#"{"close""#, "{\"pieces\":[[0,0]]}\n{\"close\"", BadDeclaration(One(0)))]
#[case::no_such_part(KAYLES, "[0,11]]", "[1,11]]", BadDeclaration(One(11)))]
#[case::option_left_out(KAYLES, "[0,3],", "", BadDeclaration(One(4)))]
#[case::no_value(KAYLES, "[0,11]]", "[0,11],[0,12]]", Undecided)]
#[case::too_many_moves(KAYLES, "[0,11]]", "[0,1000000000000]]", TooManyDeclared)]
#[case::empty_sum(KAYLES, r#""lost":["#, r#""lost":[[],"#, NotLost(vec![]))]
#[case::won_sum(KAYLES, r#""lost":["#, r#""lost":[[5],"#, NotLost(vec![5]))]
#[case::too_early(KAYLES, r#""lost":["#, r#""lost":[[11,11],"#, NotLost(vec![11, 11]))]
#[case::no_such_form(KAYLES, r#""lost":["#, r#""lost":[[12],"#, NotLost(vec![12]))]
#[case::heap_too_large(KAYLES, r#""lost":["#, r#""lost":[[-2147483648],"#, NotLost(vec![i32::MIN]))]
#[case::start_left_out(KAYLES, ",[11,11]]}\n", "]}\n", Undecided)]
fn one_defect_is_named(
    #[case] whole: &str,
    #[case] old: &str,
    #[case] new: &str,
    #[case] fault: ImpartialFault,
) {
    assert!(whole.contains(old));
    let rejection = check(whole.replacen(old, new, 1).as_bytes()).unwrap_err();
    assert!(matches!(&rejection.fault, Fault::Impartial(found) if *found == fault), "{rejection}");
}

#[test]
fn a_won_position_with_a_move_needs_a_winning_one() {
    let forged =
        NIM.replace(r#"{"part":0,"from":3,"to":0}"#, "").replace(r#""complete":true"#, r#""complete":false"#);
    assert!(matches!(check(forged.as_bytes()).unwrap_err().fault, Fault::AnswerContradictsItself(_)));
}

#[test]
fn a_proof_does_not_pass_with_the_other_convention_in_its_claim() {
    for seed in 0..300 {
        let game = random_misere(&mut ChaCha8Rng::seed_from_u64(seed));
        let normal = Game::new(game.parts.clone());
        assert_ne!(game.hash(), normal.hash());
        for (proved, claimed) in [(&game, &normal), (&normal, &game)] {
            let mut lines = lines(proved);
            lines[0]["claim"]["game"] = json!(claimed);
            assert!(accepted(&lines).is_none(), "{proved}");
            // With the value put right the steps may prove the new claim, which must then be true.
            lines[0]["claim"]["answer"]["position"]["value"] = json!((!claimed.misere).then_some(0));
            accepted(&lines).into_iter().for_each(|verdict| assert_true(verdict.statement));
        }
    }
}

#[test]
fn there_is_no_list_of_grundy_values_in_misere_play() {
    let mut lines: Vec<Value> = text(&crate::tabulate(&crate::rules("octal:0.77"), Some(5)).1)
        .lines()
        .map(|it| it.parse().unwrap())
        .collect();
    assert!(accepted(&lines).is_some());
    lines[0]["claim"]["game"] = json!(misere("octal:0.77"));
    assert!(accepted(&lines).is_none());
}

#[test]
fn a_damaged_certificate_proves_nothing_false() {
    let (mut rejected, mut passed) = (0, 0);
    for seed in 0..200 {
        let random = &mut ChaCha8Rng::seed_from_u64(seed);
        let whole = Value::from(lines(&random_misere(random)));
        for _ in 0..20 {
            let mut lines = whole.clone();
            damage(if random.random_bool(0.5) { &mut lines[0] } else { &mut lines }, random);
            match accepted(lines.as_array().unwrap()) {
                None => rejected += 1,
                Some(_) if lines[0] == whole[0] => {}
                Some(verdict) => {
                    assert_true(verdict.statement);
                    passed += 1;
                }
            }
        }
    }
    assert!(rejected > 2000 && passed > 100, "{rejected} were rejected, and {passed} new claims passed");
}

#[test]
fn a_lemma_that_is_slipped_in_passes_only_if_it_is_true() {
    let game = misere("octal:0.77@12+nim@2");
    let (whole, mut minimax, mut passed) = (lines(&game), Minimax::new(&game), 0);
    let random = &mut ChaCha8Rng::seed_from_u64(0);
    for _ in 0..500 {
        // The heaps of Kayles are declared in their order, so the form n is the heap n.
        let terms: Vec<i64> = (0..random.random_range(0..4)).map(|_| random.random_range(-3..7)).collect();
        let mut lines = whole.clone();
        lines.insert(whole.len() - 1, json!({ "lost": [terms] }));
        if accepted(&lines).is_some() {
            let state = terms.iter().map(|&term| (usize::from(term < 0), One(term.unsigned_abs())));
            assert!(!minimax.result(&state.collect()).0, "{terms:?}");
            passed += 1;
        }
    }
    assert!(passed > 30, "{passed}");
}
