//! Known answers, which `check` must repeat from the certificate.

use rstest::rstest;
use serde_json::{Value, json};

use crate::Folder;

#[rstest]
#[case("mnk:3,3,3", "wins", json!(true))]
#[case("mnk:3,3,3 --shortest", "moves", json!(4))]
#[case("mnk:3,3,3 --within 3", "wins", json!(false))]
#[case("mnk:3,3,3 --strong --outcome", "outcome", json!("draw"))]
#[case("mnk:3,3,3 --player white --outcome", "outcome", json!("loss"))]
#[case("mnk:3,3,3 --bias 3:1 --shortest", "moves", json!(3))]
#[case("mnk:3,1,2 --openings", "openings", json!({"a1": false, "b1": true, "c1": false}))]
#[case("mnk:3,1,2", "first_move", json!("b1"))]
#[case("mnk:3,1,2 --first breaker --player breaker --shortest", "moves", json!(1))]
#[case("mnk:2,1,2 --maker-owns a1,b1 --shortest --openings", "moves", json!(0))]
#[case("mnk:3,1,2 --breaker-owns b1 --player breaker --shortest", "moves", json!(0))]
#[case("random:0,0,0,1 --outcome", "outcome", json!("loss"))]
fn answers(#[case] question: &str, #[case] field: &str, #[case] value: Value) {
    let folder = Folder::new();
    let solved = folder.run(&format!("solve {question} --json --cross-check --cert c.zst")).exits(0).json();
    assert_eq!((&solved[field], &solved["checked"]), (&value, &json!(true)));
    assert_eq!(solved["cross_check"]["minimax"], "agrees");
    assert_eq!(folder.run(&format!("check {question} c.zst --json")).exits(0).json()[field], value);
    let unchecked = folder.run(&format!("solve {question} --json --no-check")).exits(0).json();
    assert_eq!((&unchecked[field], &unchecked["checked"]), (&value, &json!(false)));
}

#[test]
fn reads_standard_input_and_answers_in_a_sentence_and_by_exit_code() {
    let folder = Folder::new();
    folder.run("convert mnk:3,1,2 --to pg -o game").exits(0);
    let game = std::fs::File::open(folder.0.path().join("game")).unwrap();
    let run = crate::Run::of(folder.command("solve - --exit-code").stdin(game)).exits(10);
    assert!(run.out.starts_with("Maker wins, starting at b1.\n"), "{}", run.out);
    folder.run("solve game --within 1 --exit-code").exits(20);
}

#[rstest]
#[case("hex:3", "Maker cannot force a win within 2 moves, nor can Breaker.")]
#[case("clique:6,3 --convention avoider-avoider", "First cannot force a win within 2 moves, nor can Second.")]
#[case("nim@9,9", "within 2 moves, nor can player 1.")]
fn a_game_that_is_won_later_is_not_called_a_draw(#[case] game: &str, #[case] words: &str) {
    let run = Folder::new().run(&format!("solve {game} --within 2 --outcome")).exits(0);
    assert!(run.out.contains(words) && !run.out.contains("draw"), "{}", run.out);
}
