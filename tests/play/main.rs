//! The strategies in certificates, the drawn boards, and the commands `play` and `view`.

mod boards;
mod browser;
mod chromium;
mod commands;
mod graphs;
mod opponents;
mod pictures;
mod positional;
mod reader;

#[path = "../common/mod.rs"]
mod common;
#[path = "../common/networks.rs"]
mod networks;
// The forger writes valid proofs in forms that no engine does.
#[path = "../soundness/forger.rs"]
mod forger;
#[path = "../soundness/measured.rs"]
mod measured;
#[path = "../soundness/steps.rs"]
mod steps;

use std::io::Write;
use std::process::{Command, Stdio};

use common::family;
use gamecert::play::Exhibit;

/// Their names are markup, or steer a terminal if `ESC` is replaced.
const HOSTILE_GAME: &str = r#"{"kind": "positional",
    "cells": ["</script><img src=x>", "<b>ESC[2J", "<!--", "undo", "/* main.js */", "&amp;"],
    "sets": [["</script><img src=x>", "<b>ESC[2J"], ["<!--", "undo"], ["/* main.js */", "&amp;"]]}"#;
const HOSTILE_ARENA: &str = r#"{"kind": "arena", "start": "</script><img src=x>", "nodes": [
    {"id": "</script><img src=x>", "owner": 1, "moves": ["<b>ESC[2J", "won"]},
    {"id": "<b>ESC[2J", "owner": "both", "moves": [["won", "won"], ["lost", "won"]]},
    {"id": "won", "winner": 0}, {"id": "lost", "winner": 1}]}"#;

fn exhibit(certificate: &[u8]) -> Exhibit {
    Exhibit::new(certificate, &Default::default()).unwrap().unwrap()
}

/// Runs the binary in the project's folder, and returns its exit code, output and messages.
fn run(arguments: &str, input: &str) -> (i32, String, String) {
    let mut child = Command::new(env!("CARGO_BIN_EXE_gamecert"))
        .args(shlex::split(arguments).unwrap())
        .current_dir(env!("CARGO_MANIFEST_DIR"))
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    // It may have refused its arguments, and gone.
    let _ = child.stdin.take().unwrap().write_all(input.as_bytes());
    let output = child.wait_with_output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (output.status.code().unwrap(), text(output.stdout), text(output.stderr))
}

/// The certificate that a command writes.
fn certificate(arguments: &str, input: &str) -> Vec<u8> {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("proof");
    let (code, out, err) = run(&format!("{arguments} --cert '{}'", path.display()), input);
    assert_eq!(code, 0, "{arguments}: {out}{err}");
    std::fs::read(path).unwrap()
}
