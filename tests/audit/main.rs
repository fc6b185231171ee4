//! `gamecert audit`, end to end. The solvers are shell scripts, most of which spoil our own.
#![cfg(unix)]

mod cases;
mod engines;
mod evidence;
mod export;
mod faulty;
mod replay;
mod reports;

use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::Value;

const GAMECERT: &str = env!("CARGO_BIN_EXE_gamecert");
const HERE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/audit");
/// A right solver of games.
const RIGHT: &str = r#"exec "$GAMECERT" solve "$1" --exit-code"#;

/// A scratch folder in which audits run.
struct Lab(tempfile::TempDir);

impl Lab {
    fn new() -> Self {
        Lab(tempfile::tempdir().unwrap())
    }

    fn path(&self, name: impl AsRef<Path>) -> PathBuf {
        self.0.path().join(name)
    }

    fn put(&self, name: impl AsRef<Path>, text: &str) {
        std::fs::create_dir_all(self.path(&name).parent().unwrap()).unwrap();
        std::fs::write(self.path(name), text).unwrap();
    }

    fn text(&self, name: impl AsRef<Path>) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    /// Returns what it printed.
    #[track_caller]
    fn execute<'a>(&self, program: &str, words: impl IntoIterator<Item = &'a str>, exit: i32) -> String {
        let mut command = Command::new(program);
        let run = command.args(words).current_dir(self.0.path()).env("GAMECERT", GAMECERT).output().unwrap();
        let [out, err] = [run.stdout, run.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        assert_eq!(run.status.code(), Some(exit), "{out}{err}");
        out
    }

    #[track_caller]
    fn json(&self, arguments: &str, exit: i32) -> Value {
        serde_json::from_str(&self.execute(GAMECERT, arguments.split_whitespace().chain(["--json"]), exit))
            .unwrap()
    }

    #[track_caller]
    fn audit(&self, solver: &str, flags: &str, exit: i32) -> Value {
        let words = ["audit", "--json", "--solver", solver].into_iter().chain(flags.split_whitespace());
        serde_json::from_str(&self.execute(GAMECERT, words, exit)).unwrap()
    }

    #[track_caller]
    fn audit_script(&self, script: &str, flags: &str, exit: i32) -> Value {
        self.put("solver.sh", script);
        self.audit("sh solver.sh", flags, exit)
    }
}

/// The command that runs a script of solvers/.
fn faulty(name: &str, arguments: &str) -> String {
    format!("sh {} {arguments}", shlex::try_quote(&format!("{HERE}/solvers/{name}.sh")).unwrap())
}

fn failures(report: &Value) -> &[Value] {
    report["failures"].as_array().unwrap()
}

fn string(value: &Value) -> &str {
    value.as_str().unwrap()
}

#[track_caller]
fn assert_says(value: &Value, words: &str) {
    assert!(value.to_string().contains(words), "{words:?} is not in {value}");
}
