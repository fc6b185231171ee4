//! Right solvers get a clean report: our own engines, with their moves and certificates, and DepQBF.

use rstest::rstest;

use crate::{GAMECERT, Lab, failures, faulty};

#[rstest]
#[case::search("search", 200)]
#[case::sat("sat", 100)]
#[case::minimax("minimax", 100)]
#[ignore = "needs depqbf"]
#[case::qbf("qbf", 60)]
fn our_engine_passes(#[case] engine: &str, #[case] cases: u64) {
    let (lab, program) = (Lab::new(), shlex::try_quote(GAMECERT).unwrap());
    let flags = "--player {player} --within {within} --cert {cert} --no-check --json --exit-code";
    let solver = format!("{program} solve {{}} --engine {engine} {flags}");
    let report = lab.audit(&solver, &format!("--input json --cases {cases} --seed {cases} --timeout 120"), 0);
    assert!(report["cases"] == cases && failures(&report).is_empty(), "{report}");
    assert!(
        report["verified"]["certificates"] == cases && report["verified"]["first_moves"] != 0,
        "{report}"
    );
    assert!(!lab.path("audit-failures").exists());
}

#[rstest]
fn our_solver_passes_in_other_formats(
    #[values("pg", "pg --only connection", "cnf", "hgr", "pace", "hif")] input: &str,
) {
    let script = r#""$GAMECERT" solve "$1" --cert /dev/stdout --json --exit-code"#;
    let report = Lab::new().audit_script(script, &format!("--input {input} --cases 16"), 0);
    assert_eq!(report["verified"]["certificates"], 16);
}

#[rstest]
#[ignore = "needs depqbf"]
fn depqbf_passes_with_its_models(#[values("corrective", "plain")] encoding: &str) {
    // With --qdo, DepQBF 5.01 dies of a prefix with no clauses.
    let flags = format!("--encoding {encoding} --cells 6 --cases 100 --without empty-formula");
    assert!(Lab::new().audit("depqbf --qdo", &flags, 0)["verified"]["models"].as_u64().unwrap() > 20);
}

#[test]
#[ignore = "needs depqbf"]
fn a_crash_alone_fails_the_audit() {
    let report = Lab::new().audit(&faulty("dies-on-no-clauses", "{} depqbf"), "--cases 8", 1);
    assert!(report["crashed"] == 2 && report["wrong"] == 0, "{report}");
}
