//! Benchmark sets.

use rstest::rstest;

use crate::{HERE, Lab, assert_says};

#[rstest]
fn a_set_is_graded_and_certified(
    #[values("qdimacs", "qcir", "dimacs", "pg", "json", "cnf", "hgr", "pace", "hif", "dot")] input: &str,
) {
    let lab = Lab::new();
    let report = lab.json(&format!("audit --export set --input {input} --cases 6 --cells 5..7"), 0);
    assert_eq!(report["grades"].as_array().unwrap().len(), 3);
    let manifest = lab.text("set/manifest.tsv");
    let rows: Vec<Vec<&str>> = manifest.lines().skip(2).map(|line| line.split('\t').collect()).collect();
    assert_eq!(
        rows.iter().map(|row| [row[0], row[3]].concat()).collect::<Vec<_>>(),
        ["A5", "A5", "B6", "B6", "C7", "C7"]
    );
    assert_eq!(rows.iter().filter(|row| row[2] == "true").count(), 3);
    for row in rows {
        assert!(!lab.text(format!("set/{}", row[1])).is_empty());
        assert_eq!(lab.json(&format!("check set/{} set/{}", row[7], row[6]), 0)["wins"].to_string(), row[2]);
    }
    lab.json("bench set/manifest.tsv", 0);
}

#[test]
fn a_set_never_goes_over_other_files() {
    let lab = Lab::new();
    lab.put("set/mine.txt", "");
    assert_says(&lab.json("audit --export set", 2)["error"], "new or empty");
}

#[test]
fn the_manifest_is_still_version_1() {
    let lab = Lab::new();
    lab.execute("cp", ["-R", &format!("{HERE}/fixtures/set"), "old"], 0);
    assert_eq!(lab.json("bench old/manifest.tsv", 0)["games"].as_array().unwrap().len(), 2);
    lab.json("audit --export new --cases 2 --cells 4", 0);
    assert!(lab.text("old/manifest.tsv").lines().take(2).eq(lab.text("new/manifest.tsv").lines().take(2)));
}
