//! A bundle proves only what its parts prove, and a study is refused where it has no meaning.

use rstest::rstest;
use serde_json::json;

use crate::common::Folder;

/// The first line, and the text of each part.
fn parts(text: &str) -> (String, Vec<String>) {
    let mut all = text.split("{\"gamecert\"").skip(1).map(|part| format!("{{\"gamecert\"{part}"));
    (all.next().unwrap(), all.collect())
}

#[test]
fn the_stored_bundle_still_opens() {
    let folder = Folder::with(&[("c", include_str!("class-of-path-3.cert"))]);
    assert_eq!(folder.json("check c", 0)["class"], "first");
    assert_eq!(folder.json("check domination:path-3 c --classify", 0)["class"], "first");
    folder.run("check domination:path-3 c --exit-code").exits(10);
    folder.run("check domination:path-3 c --first breaker").exits(1);
    folder.run("check domination:cycle-3 c --classify").exits(1);
}

#[test]
fn a_class_needs_both_starts_of_one_game() {
    let folder = Folder::new();
    folder.run("solve domination:path-3 --classify --cert c").exits(0);
    folder.run("solve domination:cycle-3 --first breaker --cert other").exits(0);
    folder.run("solve domination:path-3 --first breaker --within 0 --cert bounded").exits(0);
    let (head, own) = parts(&folder.read("c"));
    for second in [own[0].clone(), folder.read("other"), folder.read("bounded")] {
        folder.write("forged", &format!("{head}{}{second}", own[0]));
        assert_eq!(folder.json("check forged", 0)["class"], json!(null));
        folder.run("check forged --classify").exits(1);
        folder.run("check domination:path-3 forged --classify").exits(1);
    }
    folder.write("alone", &own[0]);
    folder.run("check domination:path-3 alone").exits(0);
    assert!(folder.text("check alone --classify", 1).contains("--classify"));
}

#[test]
fn a_damaged_bundle_is_rejected() {
    let (folder, whole) = (Folder::new(), include_str!("class-of-path-3.cert"));
    let (head, own) = parts(whole);
    let flipped = own[1].replace("\"wins\":false", "\"wins\":true");
    let damaged = [
        (format!("{head}{}", own[0]), "ends before the claim is closed"),
        (format!("{whole}{}", own[0]), "a line after the last claim"),
        (format!("{head}{}{whole}", own[0]), "a bundle cannot hold"),
        (format!("{head}{}{flipped}", own[0]), "the opening must have 0 stones"),
        (head.replace(":2}", ":0}"), "nonzero"),
        (own.concat(), "a line after the last claim"),
    ];
    for (text, cause) in damaged {
        folder.write("c", &text);
        let message = folder.text("check c", 1);
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
fn an_explanation_is_of_its_own_line() {
    let folder = Folder::new();
    let fields = folder.json("solve mnk:3,3,3 --strong --moves b2,b1,a1,c3 --explain --cert c", 0);
    assert_eq!(fields["line"][3]["best"].as_array().unwrap().len(), 6);
    folder.run("check mnk:3,3,3 c --strong --moves b2,b1,a1,c3 --explain").exits(0);
    // The same position, by another way.
    folder.run("check mnk:3,3,3 c --strong --moves a1,b1,b2,c3").exits(0);
    folder.run("check mnk:3,3,3 c --strong --moves a1,b1,b2,c3 --explain").exits(1);
}

#[test]
fn avoidance_games_are_studied_too() {
    // Whoever starts also gets the last cell, and nobody wants a.
    let folder = Folder::with(&[("g.json", r#"{"cells": ["a", "b", "c"], "sets": [["a"]]}"#)]);
    let solve = |flags: &str| folder.json(&format!("solve g.json --convention avoider-enforcer {flags}"), 0);
    assert_eq!(solve("--classify")["class"], "second");
    let line = &solve("--first enforcer --moves b,a --explain")["line"];
    assert_eq!(
        (&line[0]["winner"], &line[1]["best"], &line[1]["keeps"]),
        (&json!("avoider"), &json!(["c"]), &json!(false))
    );
}

#[rstest]
#[case("mnk:3,3,3 --strong --classify", "--classify")]
#[case("nim@1,2 --classify", "--classify")]
#[case("plane:4 --classify", "--classify")]
#[case("mnk:3,3,3 --convention waiter-client --classify", "--classify")]
#[case("mnk:3,3,3 --classify --checkpoint kept", "--checkpoint")]
#[case("mnk:3,3,3 --explain", "--moves")]
#[case("mnk:3,3,3 --moves b2 --within 3 --explain", "--within")]
#[case("mnk:3,3,3 --moves b2,b2 --explain", "is taken")]
#[case("mnk:3,3,3 --convention client-waiter --moves a1,a2 --explain", "--explain")]
#[case("nim@1,2 --moves 1 --explain", "--explain")]
fn a_study_with_no_meaning_is_refused(#[case] arguments: &str, #[case] cause: &str) {
    let text = Folder::new().text(&format!("solve {arguments}"), 2);
    assert!(text.contains(cause), "{text}");
}

#[test]
fn a_limit_leaves_the_early_plies_open() {
    let column: Vec<String> = (1..=11).map(|row| format!("a{row},k{row}")).collect();
    let (folder, game) = (Folder::new(), format!("hex:11 --moves {}", column.join(",")));
    let fields = folder.json(&format!("solve {game} --explain --timeout 2 --cert c"), 3);
    assert_eq!((&fields["wins"], &fields["line"][0]["wins"]), (&json!(true), &json!(null)));
    assert_eq!(fields["line"][21]["wins"], false);
    folder.run(&format!("check {game} c")).exits(0);
    folder.run(&format!("check {game} c --explain")).exits(1);
}
