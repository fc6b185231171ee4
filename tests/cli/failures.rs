//! Bad input, limits and failed writes: the right exit code, no verdict, and nothing lost.

use rstest::rstest;

use crate::{Folder, Run};

#[rstest]
#[case("solve bad.cnf", "bad.cnf:2: the literal -2 is negative")]
#[case("solve escape.json", "escape.json:1: unknown field `\\u{1b}[2J`")]
#[case("solve missing.pg", "missing.pg: cannot be read")]
#[case("solve tictactoe", "no such file or family")]
#[case("check missing.cert", "missing.cert: cannot be read")]
#[case("solve mnk:3,3,3 --maker-owns z9", "\"z9\", which is not a cell")]
#[case("solve mnk:3,3,3 --bias 0:1", "a bias is P:Q")]
#[case("solve mnk:15,15,5 --strong --cert no/folder", "no/folder: cannot be written")]
#[case("solve bad.cnf --cert ./bad.cnf", "write over")]
#[case("solve shannon:edge.txt#1,a,b --cert edge.txt", "write over")]
#[case("solve nim@1+escape.json@a -o escape.json", "write over")]
#[case("solve mnk:3,3,3 --threads 0", "a whole number from 1")]
#[case("convert bad.cnf --to json -o bad.cnf", "write over")]
#[case("solve mnk:3,3,3 -o no/folder", "no such file or folder")]
#[case("solve mnk:3,3,3 --cert c.gz", "compressed as .zst")]
#[case("colour fano --cert c.gz", "compressed as .zst")]
#[case("check mnk:3,3,3", "name the certificate after it")]
#[case("solve mnk:3,3,3 --within -1", "invalid value '-1'")]
#[case("convert mnk:3,3,3 --strong --to cnf", "would lose Breaker's own sets")]
fn bad_input_exits_2(#[case] command: &str, #[case] cause: &str) {
    let folder = Folder::new();
    folder.write("bad.cnf", "p cnf 2 1\n1 -2 0\n");
    folder.write("escape.json", r#"{"\u001b[2J": 1}"#);
    folder.write("edge.txt", "a b\n");
    let run = folder.run(command).exits(2);
    assert!(run.err.contains(cause) && run.out.is_empty(), "{}", run.err);
}

#[rstest]
#[case("--timeout 0", "time")]
#[case("--timeout 0.2", "time")]
#[case("--memory 1K", "memory")]
fn a_limit_gives_unknown_and_keeps_the_old_certificate(#[case] limit: &str, #[case] reason: &str) {
    let folder = Folder::new();
    folder.write("c", "old");
    let report =
        folder.run(&format!("solve mnk:9,9,5 --strong {limit} --cert c --exit-code --json")).exits(3).json();
    assert!(report["wins"].is_null() && report["reason"].as_str().unwrap().contains(reason), "{report}");
    assert_eq!(folder.read("c"), "old");
}

#[cfg(unix)]
#[test]
fn a_failed_write_keeps_the_old_certificate_and_leaves_no_other_file() {
    let folder = Folder::new();
    folder.write("c", "old");
    let script = r#"trap '' XFSZ; ulimit -f 0; exec "$0" solve mnk:2,2,2 --cert c"#;
    let mut shell = std::process::Command::new("sh");
    let run =
        Run::of(shell.args(["-c", script, env!("CARGO_BIN_EXE_gamecert")]).current_dir(folder.0.path()));
    assert!(run.exits(2).err.contains("c: cannot be written"));
    assert_eq!(folder.read("c"), "old");
    assert_eq!(folder.0.path().read_dir().unwrap().count(), 1);
}

#[test]
fn a_closed_pipe_is_no_error() {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let folder = Folder::new();
    assert_eq!(Run::of(folder.command("convert mnk:9,9,5 --to pg").stdout(writer)).exits(0).err, "");
}

#[test]
fn bad_usage_is_an_object_too() {
    let error = Folder::new().json("solve mnk:3,3,3 --stong", 2)["error"].clone();
    assert_eq!(error, "unexpected argument '--stong' found");
}

#[test]
fn a_command_whose_output_is_a_folder_prints_its_error_as_an_object() {
    let error = Folder::new().json("split nim@3 -o work", 2)["error"].to_string();
    assert!(error.contains("an impartial game"), "{error}");
}

#[test]
fn a_solver_that_would_not_run_draws_a_warning() {
    assert!(Folder::new().run("solve mnk:3,3,3 --qbf-solver mine").exits(0).err.contains("--engine qbf"));
}

#[test]
fn a_name_that_ends_in_gz_is_compressed() {
    let folder = Folder::new();
    folder.run("convert mnk:3,3,3 --to pg -o game.gz").exits(0);
    assert!(std::fs::read(folder.0.path().join("game.gz")).unwrap().starts_with(&[0x1f, 0x8b]));
    assert_eq!(folder.json("solve game.gz", 0)["wins"], true);
}
