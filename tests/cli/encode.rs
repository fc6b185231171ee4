//! `encode` and `decode`, and the examples in encodings/.

use crate::Folder;

const FORK: &str = r#"{"kind": "positional", "cells": ["a", "b", "c"], "sets": [["a", "b"], ["a", "c"]]}"#;

fn with_fork() -> Folder {
    let folder = Folder::new();
    folder.write("fork.json", FORK);
    folder
}

fn model_of(formula: &str) -> Vec<String> {
    let mut solver = varisat::Solver::new();
    solver.add_dimacs_cnf(formula.as_bytes()).unwrap();
    assert!(solver.solve().unwrap());
    solver.model().unwrap().iter().map(|literal| literal.to_dimacs().to_string()).collect()
}

#[test]
fn each_page_shows_what_its_command_prints() {
    let folder = with_fork();
    for page in [
        include_str!("../../encodings/corrective.md"),
        include_str!("../../encodings/plain.md"),
        include_str!("../../encodings/expansion.md"),
    ] {
        let (command, rest) = page.split_once("$ gamecert ").unwrap().1.split_once('\n').unwrap();
        assert_eq!(folder.run(command).exits(0).out, rest.split_once("```").unwrap().0, "{command}");
    }
}

#[test]
fn models_are_read_as_solvers_print_them() {
    let folder = Folder::new();
    let question = "mnk:3,3,3 --within 4";
    let encoded = folder.run(&format!("encode {question} --to dimacs")).exits(0);
    assert!(encoded.err.contains("moves: 504."), "{}", encoded.err);
    let model = model_of(&encoded.out);
    let wrapped: String = model.chunks(12).map(|line| format!("v {}\n", line.join(" "))).collect();
    let flat = model.join(" ");
    for text in [
        format!("c --- [ result ] ---\nc\ns SATISFIABLE\n{wrapped}v 0\nc exit 10\n"),
        format!("SAT\n{flat} 0\n"),
        format!("\u{feff}s satisfiable \r\n\r\nV\t{flat}"),
        flat.clone(),
    ] {
        folder.write("model", &text);
        let answer = folder.run(&format!("decode {question} model --cert c --json")).exits(0).json();
        assert!(answer["wins"] == true && answer["checked"] == true);
        folder.run(&format!("check {question} c")).exits(0);
    }
}

#[test]
fn what_is_no_model_is_refused_with_its_cause() {
    let folder = with_fork();
    for (text, cause) in [
        ("", "model: there is no verdict"),
        ("s UNKNOWN\n", "model: there is no verdict"),
        ("s UNSATISFIABLE\n", "found no model"),
        ("s SATISFIABLE\n", "gives no values"),
        ("s SATISFIABLE\nv 1 2 3 0\n", "makes clause"),
        ("s SATISFIABLE\nv 999 0\n", "sets variable 999"),
        ("s SATISFIABLE\nv 1 x 0\n", "model:2: \"x\" is not a literal"),
        ("s SATISFIABLE\nv 1 -1 0\n", "both true and false"),
        ("s SATISFIABLE\ns UNSATISFIABLE\n", "model:2: this verdict contradicts"),
    ] {
        folder.write("model", text);
        let run = folder.run("decode fork.json model --cert c").exits(2);
        assert!(run.err.contains(cause), "{text:?}: {}", run.err);
        assert!(!folder.0.path().join("c").exists());
    }
}

#[test]
fn a_large_expansion_is_refused_before_it_is_built() {
    let folder = Folder::new();
    let run = folder.run("encode mnk:9,9,5 --to dimacs").exits(2);
    assert!(run.out.is_empty() && run.err.contains("the limit is 10000000"), "{}", run.err);
    folder.run("encode mnk:3,3,3 --to qdimacs --max-clauses 10").exits(2);
}

#[test]
fn names_stay_inside_their_comments() {
    let folder = Folder::new();
    folder.write("g.json", &FORK.replace(r#""a""#, r#""é p cnf 1 1\" 0""#));
    for syntax in ["qdimacs", "qcir", "dimacs"] {
        let text = folder.run(&format!("encode g.json --to {syntax}")).exits(0).out;
        assert!(text.is_ascii() && text.contains(r#"cell 0: "\u{e9} p cnf 1 1\" 0""#), "{text}");
    }
}
