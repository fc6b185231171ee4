//! Each kind of bug is caught within 200 cases, told apart, and shrunk.

use rstest::rstest;

use crate::{Lab, assert_says, failures, faulty, string};

#[rstest]
#[case::always_true("always-true", "{}", "qdimacs")]
#[case::always_true_of_circuits("always-true", "{}", "qcir")]
#[case::always_true_of_clauses("always-true", "{}", "dimacs")]
#[case::ignores_placed_stones("ignores-stones", "{}", "pg")]
#[case::bound_too_high("one-move-more", "{} {player} {within}", "json")]
#[case::bound_too_low("one-turn-less", "{}", "pg")]
#[case::wrong_on_a_repeated_set("trips-on-repeats", "{}", "pg")]
fn a_wrong_solver_is_caught_and_shrunk(#[case] name: &str, #[case] arguments: &str, #[case] input: &str) {
    let lab = Lab::new();
    let report =
        lab.audit(&faulty(name, arguments), &format!("--input {input} --cases 200 --max-failures 2"), 1);
    assert!(report["wrong"] == 2 && report["crashed"] == 0 && report["timed_out"] == 0, "{report}");
    for failure in failures(&report) {
        assert!(failure["cells"].as_u64().unwrap() <= 6 && failure["minimal"] == true, "{failure}");
        assert_eq!(failure["confirmed"], name == "always-true");
        let folder = string(&failure["folder"]);
        assert_eq!(lab.json(&format!("check {folder}/answer.cert"), 0)["wins"], failure["wins"]);
        assert!(lab.execute("sh", ["-c", string(&failure["command"])], 1).ends_with("1 case: 1 wrong.\n"));
    }
}

#[test]
fn a_crash_on_an_empty_formula_is_told_from_a_wrong_answer() {
    let lab = Lab::new();
    let report = lab.audit(&faulty("dies-on-no-clauses", "{} sh -c 'exit 10'"), "--cases 8", 1);
    let crash = failures(&report).iter().find(|it| it["kind"] == "crashed").unwrap();
    assert!(report["wrong"] == 4 && report["crashed"] == 2 && crash["cells"] == 0, "{report}");
    assert_says(&crash["detail"], "signal: 9");
    assert_eq!(lab.text(format!("{}/input.qdimacs", string(&crash["folder"]))), "p cnf 0 0\n");
}

#[test]
fn a_hang_is_shrunk_and_killed_with_its_children() {
    let lab = Lab::new();
    let report = lab.audit(&faulty("hangs-on-two-sets", "{}"), "--input pg --timeout 1 --max-failures 1", 3);
    assert!(report["timed_out"] == 1 && report["wrong"] == 0 && report["crashed"] == 0, "{report}");
    assert!(failures(&report)[0]["cells"].as_u64().unwrap() <= 6, "{report}");
    for child in lab.text("children").lines() {
        // A dead child whose parent is gone may stay listed, as a zombie.
        let lives = || {
            std::fs::read_to_string(format!("/proc/{child}/status")).is_ok_and(|it| !it.contains("zombie"))
        };
        let mut pauses = (0..3000).inspect(|_| std::thread::sleep(std::time::Duration::from_millis(10)));
        assert!(!lives() || pauses.any(|_| !lives()));
    }
}

#[rstest]
#[case::exit_code("echo broken >&2; exit 7", "crashed", "exit code 7", 1)]
#[case::no_verdict("echo hello", "crashed", "no usable answer", 1)]
#[case::two_verdicts("echo s cnf 0; exit 10", "crashed", "contradicts", 1)]
#[case::endless_output("exec yes", "crashed", "printed more than", 1)]
#[case::gives_up("echo s UNKNOWN", "timed_out", "does not know", 3)]
fn other_ends_are_named(#[case] script: &str, #[case] kind: &str, #[case] detail: &str, #[case] exit: i32) {
    let report = Lab::new().audit_script(script, "--cases 1 --no-shrink", exit);
    assert!(report[kind] == 1 && failures(&report)[0]["kind"] == kind, "{report}");
    assert_says(&failures(&report)[0]["detail"], detail);
}

#[test]
fn shrinking_stays_within_the_features_asked_for() {
    let report = Lab::new().audit_script(
        "exit 10",
        "--input json --only strong --without degenerate,unused --cases 4",
        1,
    );
    for failure in failures(&report) {
        assert_eq!(failure["game"], "2 cells, 1 set, strong, Maker first");
    }
    assert_eq!(report["wrong"], 2);
}

#[test]
fn a_share_shrinks_although_no_one_cell_can_go() {
    let lab = Lab::new();
    lab.put("share.json", r#"{"sets": [[1, 2, 3, 4, 5, 6]], "fraction": "2/3", "maker_owns": [3]}"#);
    let solver = faulty("one-move-more", "{} {player} {within}");
    let report = lab.audit(&solver, "--input json --games share.json --max-failures 1", 1);
    assert!(failures(&report)[0]["cells"].as_u64().unwrap() <= 3, "{report}");
}
