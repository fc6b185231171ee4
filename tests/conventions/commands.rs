//! The command line under a convention.

use std::io::Write;
use std::process::Stdio;

use rstest::rstest;

use super::common::Folder;

const NAMES: [&str; 6] =
    ["maker-breaker", "maker-maker", "avoider-enforcer", "avoider-avoider", "waiter-client", "client-waiter"];

#[test]
fn a_certificate_passes_for_its_own_convention_alone() {
    let (folder, mut hashes) = (Folder::new(), std::collections::BTreeSet::new());
    for its in NAMES {
        let answer =
            folder.json(&format!("solve mnk:3,3,3 --convention {its} --cert x.cert --cross-check"), 0);
        assert_eq!(
            answer["player"],
            if its == "avoider-avoider" { "first" } else { its.split('-').next().unwrap() }
        );
        assert_eq!(answer["cross_check"]["minimax"], "agrees");
        assert!(hashes.insert(answer["game_hash"].to_string()));
        for asked in NAMES {
            for game in ["mnk:3,3,3", ""] {
                folder.text(&format!("check {game} x.cert --convention {asked}"), i32::from(asked != its));
            }
        }
        folder.text("check mnk:3,3,3 x.cert", i32::from(its != "maker-breaker"));
    }
}

#[rstest]
#[case("mnk:3,3,3", "--player client", 1)]
#[case("mnk:3,3,3", "--within 2", 1)]
#[case("mnk:3,3,3", "--bias 1:2", 1)]
#[case("mnk:3,3,3", "--maker-owns a1", 1)]
#[case("mnk:3,3,3", "--openings", 1)]
#[case("mnk:3,3,2", "", 1)]
#[case("", "--player client", 1)]
#[case("", "--player maker", 2)]
#[case("", "--player waiter", 0)]
fn a_certificate_passes_for_its_own_question_alone(
    #[case] game: &str,
    #[case] flags: &str,
    #[case] code: i32,
) {
    let folder = Folder::new();
    folder.text("solve mnk:3,3,3 --convention waiter-client --cert x.cert", 0);
    folder.text(&format!("check {game} x.cert --convention waiter-client {flags}"), code);
}

#[rstest]
#[case("solve --strong", "--strong")]
#[case("solve --dual", "--dual")]
#[case("solve --fraction 1/2", "--fraction")]
#[case("solve --lead 2", "--lead")]
#[case("solve --without pairing", "--without")]
#[case("solve --checkpoint dir", "--checkpoint")]
#[case("solve --engine sat", "--engine sat")]
#[case("solve --sat-solver varisat", "--sat-solver")]
#[case("solve --first waiter", "--first")]
#[case("solve --bias 2:1", "--bias")]
#[case("solve --misere", "--misere")]
#[case("solve --player avoider", "--player avoider")]
#[case("solve --player maker", "--player maker")]
#[case("solve --player client --within 2", "--within")]
#[case("solve --player client --shortest", "--shortest")]
#[case("solve --within 2 --outcome", "--outcome")]
#[case("solve --moves a1", "--moves")]
#[case("analyse", "Waiter-Client")]
#[case("pairing", "Waiter-Client")]
#[case("colour", "--convention")]
#[case("encode --to qdimacs", "Waiter-Client")]
#[case("split -o dir", "Waiter-Client")]
#[case("view -o x.html", "Waiter-Client")]
#[case("regions", "Waiter-Client")]
#[case("convert --to pg", "Waiter-Client")]
#[case("convert --to arena", "Waiter-Client")]
#[case("convert --to json --within 2", "--within")]
#[case("play --as avoider", "--as avoider")]
fn what_has_no_meaning_is_refused_by_name(#[case] command: &str, #[case] name: &str) {
    let text = Folder::new().text(&format!("{command} mnk:3,3,3 --convention waiter-client"), 2);
    assert!(text.contains(name), "{text}");
}

#[rstest]
#[case("mnk:3,3,3 --player avoider", "the convention avoider-enforcer")]
#[case("mnk:3,3,3 --first staller", "domination game")]
#[case("domination:3 --player staller --dual", "domination game")]
#[case("nim@3 --player waiter", "--player waiter")]
#[case("nim@3 --convention avoider-avoider", "--convention")]
#[case("mnk:3,3,3 --convention client-waiter --bias 1:2", "--bias")]
#[case("mnk:3,3,3 --convention maker-breaker --strong", "--strong")]
#[case("mnk:2,2,2 --convention avoider-avoider --moves a1,a2,b1,b2", "both players own")]
#[case("short.json --convention avoider-enforcer", "ends before the board is full")]
#[case("role.json", "whose roles are avoider and enforcer")]
#[case("typo.json", "typo.json:2: there is no convention")]
fn so_are_roles_and_rules_of_another_convention(#[case] arguments: &str, #[case] cause: &str) {
    let folder = Folder::with(&[
        ("short.json", r#"{"sets": [[1, 2, 3]], "schedule": {"cycle": ["maker", "breaker"], "length": 2}}"#),
        ("role.json", r#"{"sets": [[1, 2]], "convention": "avoider-enforcer", "first": "maker"}"#),
        ("typo.json", "{\"sets\": [[1, 2]],\n\"convention\": \"avoider\"}"),
    ]);
    let text = folder.text(&format!("solve {arguments}"), 2);
    assert!(text.contains(cause), "{text}");
}

#[test]
fn a_domination_game_has_staller_and_dominator() {
    let folder = Folder::new();
    assert!(
        folder
            .text("solve domination:3 --player dominator --first dominator --cert x.cert", 0)
            .starts_with("Dominator wins")
    );
    assert_eq!(folder.json("check x.cert --player dominator", 0)["player"], "dominator");
    assert_eq!(folder.json("solve domination:3", 0)["player"], "maker");
}

#[test]
fn a_file_states_its_convention_and_the_flag_overrides_it() {
    let folder = Folder::with(&[
        (
            "g.json",
            r#"{"cells": [1, 2, 3], "sets": [[1]], "convention": "avoider-enforcer", "first": "enforcer"}"#,
        ),
        ("suite.tsv", "game\twins\ng.json\ttrue\nmnk:4,3,3 --convention waiter-client\ttrue\n"),
    ]);
    assert_eq!(folder.json("solve g.json", 0)["wins"], true);
    assert_eq!(folder.json("solve g.json --first avoider", 0)["wins"], false);
    assert_eq!(folder.json("solve g.json --convention maker-breaker", 0)["player"], "maker");
    folder.text("bench suite.tsv --shuffle 1", 0);
}

#[test]
fn moves_are_whole_rounds_with_clients_cell_first() {
    let folder = Folder::new();
    let hash = |flags| {
        folder.json(&format!("solve mnk:3,3,3 --convention client-waiter {flags}"), 0)["game_hash"].clone()
    };
    assert_eq!(hash("--moves b2,a1"), hash("--maker-owns b2 --breaker-owns a1"));
}

#[test]
fn waiter_types_offers() {
    let folder = Folder::new();
    let mut command = folder.command("play mnk:3,3,3 --convention client-waiter");
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    child.stdin.take().unwrap().write_all(b"hint\nwhy\nb2+a1\nundo\nA1,B2\n").unwrap();
    let text = String::from_utf8(child.wait_with_output().unwrap().stdout).unwrap();
    assert_eq!(text.matches("Waiter offers a1+b2. Client keeps").count(), 2, "{text}");
}
