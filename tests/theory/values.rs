//! Each known value is found again, with a certificate that the checker accepts.

use std::process::Command;

use serde_json::Value;

fn run(arguments: &[&str]) -> Value {
    let mut command = Command::new(env!("CARGO_BIN_EXE_gamecert"));
    let output =
        command.args(arguments).arg("--json").current_dir(env!("CARGO_MANIFEST_DIR")).output().unwrap();
    serde_json::from_slice(&output.stdout).unwrap()
}

#[test]
fn the_table_of_values_holds() {
    let rows = include_str!("values.tsv").lines().skip(1).filter(|line| !line.starts_with('#'));
    let report = run(&["bench", "tests/theory/values.tsv", "--threads", "1"]);
    let games = report["games"].as_array().unwrap();
    assert_eq!(games.len(), rows.count());
    for game in games {
        assert!(game["status"] == "ok" && game["wins"] == game["expected"], "{game}");
        assert!(game["check_seconds"].is_number(), "{game}");
    }
}

#[test]
fn breaker_has_a_pairing_on_5_by_5_and_none_on_4_by_4() {
    for (game, pairable) in [("mnk:5,5,5", true), ("mnk:4,4,4", false)] {
        let report = run(&["pairing", game]);
        assert!(report["pairable"] == pairable && report["checked"] == true, "{report}");
    }
}
