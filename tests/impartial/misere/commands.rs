//! Misère play through the binary, and against its opponent.

use gamecert::Request;
use rstest::rstest;
use serde_json::{Value, json};

use crate::common::Folder;

const GRAPH: &str = include_str!("../../fixtures/misere-graph.json");
const CYCLIC: &str = r#"{"kind": "impartial", "misere": true, "nodes": [{"id": "s", "moves": ["p", "t"]},
  {"id": "t", "moves": ["end"]}, {"id": "end"}, {"id": "p", "moves": ["q"]}, {"id": "q", "moves": ["p", "s"]}]}"#;

fn folder() -> Folder {
    let [normal, bad] = ["false", "1"].map(|value| GRAPH.replace("true", value));
    Folder::with(&[
        ("misere.json", GRAPH),
        ("normal.json", &normal),
        ("bad.json", &bad),
        ("cyclic.json", CYCLIC),
    ])
}

#[rstest]
#[case("solve", "nim --heaps 1,3,5,7 --misere", json!({"wins": false, "misere": true, "value": null}))]
#[case("solve", "nim@1,1 --misere", json!({"wins": true, "first_move": "0,1", "mirror": false}))]
#[case("solve", "nim@0 --misere", json!({"wins": true, "first_move": null, "winning_moves": []}))]
#[case("solve", "nim@0 --misere --player 1", json!({"wins": false}))]
#[case("solve", "nim@1 --misere --player 1 --outcome", json!({"wins": true, "outcome": "win"}))]
#[case("solve", "nim@2,1 --misere --openings", json!({"openings": {"1,1": false, "0,1": true, "2,0": false}}))]
#[case("solve", "octal:0.77@5 --misere --openings", json!({"openings": {"4": true, "1,3": false, "2,2": true, "3": false, "1,2": false}}))]
#[case("solve", "misere.json", json!({"first_move": "b"}))]
#[case("solve", "normal.json --misere", json!({"first_move": "b"}))]
#[case("solve", "nim@1+misere.json@b", json!({"wins": true, "misere": true}))]
#[case("solve", "subtraction:1,2@8 --misere --shortest", json!({"moves": 3, "first_move": "7"}))]
#[case("solve", "subtraction:1,2@8 --misere --within 2", json!({"wins": false, "within": 2}))]
#[case("solve", "nim@0 --misere --shortest", json!({"wins": true, "moves": 0}))]
#[case("solve", "misere.json --within 1 --openings", json!({"openings": {"b": true, "c": false}}))]
#[case("regions", "cyclic.json", json!({"winning": [["s", "end"], ["t"]], "undecided": ["p", "q"]}))]
#[case("regions", "nim@1 --misere", json!({"winning": [[], ["1/0", "0/1"]]}))]
fn solving_and_checking_agree_and_name_the_convention(
    #[case] command: &str,
    #[case] asked: &str,
    #[case] expected: Value,
) {
    let folder = folder();
    let (solve, check) = (format!("{command} {asked} --cert it.cert"), format!("check {asked} it.cert"));
    for arguments in [solve, check] {
        let found = folder.json(&arguments, 0);
        for (key, value) in expected.as_object().unwrap() {
            assert_eq!(&found[key], value, "{key} of {arguments}");
        }
        assert!(
            folder.text(&arguments, 0).lines().next().unwrap().contains("In misère play, "),
            "{arguments}"
        );
    }
}

#[rstest]
#[case("nim@2,2", "nim@2,2 --misere")]
#[case("nim@2,2", "--misere")]
#[case("nim@2,2 --misere", "nim@2,2")]
#[case("misere.json", "normal.json")]
#[case("normal.json", "misere.json")]
#[case("nim@3,4 --within 9", "nim@3,4 --within 9 --misere")]
#[case("nim@3,4 --within 9 --misere", "nim@3,4 --within 9")]
#[case("misere.json --shortest", "normal.json --shortest")]
fn a_proof_for_the_other_convention_is_rejected(#[case] proved: &str, #[case] asked: &str) {
    let folder = folder();
    folder.text(&format!("solve {proved} --cert it.cert"), 0);
    let text = folder.text(&format!("check {asked} it.cert"), 1);
    assert!(text.contains("another game"), "{text}");
}

#[rstest]
#[case("grundy nim --misere", 2, "--misere is not for grundy")]
#[case("grundy misere.json", 2, "\"misere\": true is not for grundy")]
#[case("solve fano --misere", 2, "--misere is for impartial games")]
#[case("solve misere.json+normal.json", 2, "must agree")]
#[case("solve bad.json", 2, "bad.json:1:")]
#[case("solve cyclic.json", 2, "cycle")]
#[case("solve octal:0.77@300 --misere --timeout 0.2", 3, "time limit")]
#[case("solve octal:0.77@10^18,10^18 --misere", 3, "misère play of octal:0.77 reaches more")]
#[case("solve octal:0.77@30+nim@10^18,10^18 --misere", 3, "Nim heaps only up to 1023")]
#[case("solve octal:0.77@9+nim@2000 --misere --openings", 3, "Nim heaps only up to 1023")]
#[case("solve octal:0.77@7+wythoff@1,2 --misere --cross-check", 0, "minimax agrees")]
#[case("solve nim@1,1,1 --misere --cross-check", 0, "sat agrees")]
#[case("convert normal.json --misere --to json", 0, "\"misere\": true")]
#[case("convert nim@1 --misere --to json", 0, "\"winner\": 1")]
#[case("encode nim@1,2 --misere --within 2 --to dimacs", 0, "p cnf")]
fn says(#[case] arguments: &str, #[case] code: i32, #[case] expected: &str) {
    let text = folder().text(arguments, code);
    assert!(text.contains(expected), "{text}");
}

#[rstest]
fn the_opponent_wins_every_play(
    #[values("nim@0", "nim@1", "nim@1,2,3", "octal:0.77@5,5", "octal:0.137@9+nim@1")] game: &str,
) {
    let mut request = Request::default();
    request.misere = true;
    let exhibit = request.exhibit(game, &Default::default()).unwrap();
    assert!(exhibit.strategies()[0].promise().starts_with("In misère play, "));
    let mut open = vec![exhibit.strategies()[0].start()];
    while let Some(playout) = open.pop() {
        match playout.ending() {
            Some(ending) => assert!(ending.promise_kept && ending.words.ends_with("has no move, and wins.")),
            None => open.extend(playout.moves().map(|name| playout.after(&name).unwrap().1)),
        }
    }
}
