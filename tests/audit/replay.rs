//! Saved failures as a regression suite.

use rstest::rstest;

use crate::{HERE, Lab, RIGHT, assert_says, failures, faulty, string};

/// Holds a copy of a failure in version 1 of the format: a true formula with a prefix and no clauses.
fn with_fixture() -> Lab {
    let lab = Lab::new();
    lab.execute("cp", ["-R", &format!("{HERE}/fixtures/failure"), "saved"], 0);
    lab
}

#[test]
fn a_suite_fails_until_the_solver_is_mended() {
    let (lab, spoilt) = (Lab::new(), faulty("ignores-stones", "{}"));
    let saved = failures(&lab.audit(&spoilt, "--input pg --max-failures 3 --no-shrink -o a/suite", 1)).len();
    assert_eq!(lab.audit(&spoilt, "--replay a/suite", 1)["wrong"], saved);
    assert_eq!(lab.audit_script(RIGHT, "--replay a/suite", 0)["cases"], saved);
}

#[test]
fn version_1_is_read() {
    assert_eq!(with_fixture().audit_script("exit 10", "--replay saved", 0)["cases"], 1);
    assert_eq!(with_fixture().audit_script("exit 20", "--replay saved", 1)["wrong"], 1);
}

#[test]
fn the_solver_is_not_blamed_for_a_wrong_formula() {
    let lab = with_fixture();
    lab.put("saved/input.qdimacs", "p cnf 1 2\ne 1 0\n1 0\n-1 0\n");
    let report = lab.audit_script("exit 20", "--replay saved", 1);
    assert!(report["wrong"] == 0 && report["disputed"] == 1, "{report}");
    assert_says(&failures(&report)[0]["detail"], "does not match the game");
}

#[rstest]
#[case("failure.json", r#"{"version": 2, "input": "qdimacs"}"#, "version 2")]
#[case("failure.json", r#"{"version": 1, "input": "../x"}"#, "is not known")]
#[case("failure.json", r#"{"version": 1, "input": "pg"}"#, "input.pg: cannot be read")]
#[case("answer.cert", "", "answer.cert: line")]
#[case("input.qdimacs", "p cnf 1 1\n2 0\n", "input.qdimacs: line 2")]
#[case("input.qdimacs", "p cnf 999999999999 0\n", "more variables")]
fn a_damaged_failure_is_refused(#[case] file: &str, #[case] text: &str, #[case] cause: &str) {
    let lab = with_fixture();
    lab.put(format!("saved/{file}"), text);
    assert_says(&lab.audit_script("exit 10", "--replay saved", 2)["error"], cause);
}

#[test]
fn a_game_is_replayed_only_as_it_was_asked() {
    let (lab, spoilt) = (Lab::new(), faulty("one-move-more", "{} {player} {within}"));
    let report = lab.audit(&spoilt, "--input json --max-failures 1 --no-shrink", 1);
    assert_says(&lab.audit_script(RIGHT, "--replay audit-failures", 2)["error"], "command needs");
    lab.put(format!("{}/input.json", string(&failures(&report)[0]["folder"])), r#"{"sets": [["z"]]}"#);
    assert_says(
        &lab.audit(&spoilt, "--replay audit-failures", 2)["error"],
        "not the game of the certificate",
    );
}
