//! A right verdict does not excuse a wrong model, move or certificate.

use rstest::rstest;

use crate::{Lab, RIGHT, assert_says, failures};

/// Maker wins in two moves, and only by starting at `b`.
const FORK: &str = r#"{"cells": ["a", "b", "c"], "sets": [["a", "b"], ["b", "c"]]}"#;
const AS_IT_IS: &str = "--games fork.json --cases 1 --no-shrink";

#[rstest]
#[case::losing_move("json", "echo m a", "wrong first move: \\\"a\\\" does not win")]
#[case::illegal_move("pg", "echo m z", "not a legal move")]
#[case::move_in_json("json", r#"echo '{"first_move": "c"}'"#, "does not win")]
#[case::other_game("json", r#""$GAMECERT" solve mnk:3,3,3 --cert /dev/stdout"#, "about another game")]
#[case::other_question("json", r#""$GAMECERT" solve "$1" --within 1 --cert /dev/stdout"#, "another question")]
#[case::cut_certificate("json", r#""$GAMECERT" solve "$1" --cert /dev/stdout | head -1"#, "checker rejects")]
#[case::sat_model("dimacs", "echo v -1 0", "wrong model: it makes clause")]
#[case::unknown_variable("qcir", "echo V 9999 0", "it sets variable 9999")]
// The first move is the cell 0, which is `a`.
#[case::qbf_model("qdimacs", "echo V -1 -2 0", "make the formula false")]
#[case::circuit_model("qcir", "echo V -1 -2 0", "make the formula false")]
fn wrong_evidence_is_a_wrong_answer(#[case] input: &str, #[case] script: &str, #[case] detail: &str) {
    let lab = Lab::new();
    lab.put("fork.json", FORK);
    let report = lab.audit_script(&format!("{script}; exit 10"), &format!("--input {input} {AS_IT_IS}"), 1);
    assert_eq!(report["wrong"], 1);
    assert_says(&failures(&report)[0]["detail"], detail);
}

#[rstest]
#[case("json", "echo m b", "first_moves")]
#[case("cnf", "echo m 2", "first_moves")]
#[case("qdimacs", "echo 42; echo V 1 -2 0", "models")]
fn right_evidence_is_counted(#[case] input: &str, #[case] script: &str, #[case] kind: &str) {
    let lab = Lab::new();
    lab.put("fork.json", FORK);
    let report = lab.audit_script(&format!("{script}; exit 10"), &format!("--input {input} {AS_IT_IS}"), 0);
    assert_eq!(report["verified"][kind], 1);
}

#[test]
fn a_certificate_in_a_file_is_checked() {
    let lab = Lab::new();
    lab.put("solver.sh", &format!("echo nonsense > \"$2\"; {RIGHT}"));
    let report = lab.audit("sh solver.sh {} {cert}", "--input json --cases 1", 1);
    assert_says(&failures(&report)[0]["detail"], "wrong certificate");
}

#[test]
fn a_game_solver_may_print_values_of_its_own() {
    assert_eq!(
        Lab::new().audit_script(&format!("echo v 1 -1 x; {RIGHT}"), "--input pg --cases 2", 0)["cases"],
        2
    );
}
