//! Sweeps over flags, files and streams, and the forms of their rows.

use std::collections::BTreeSet;
use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Command, Stdio};

use serde_json::{Value, json};

use crate::{Folder, Run};

fn rows(text: &str) -> Vec<Value> {
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn column(run: &Run, field: &str) -> Value {
    rows(&run.out).iter().map(|row| row[field].clone()).collect()
}

/// Its standard input has the `text`, and stays open.
fn fed(folder: &Folder, arguments: &str, text: &str) -> Child {
    let mut child = folder.command(arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    child.stdin.as_mut().unwrap().write_all(text.as_bytes()).unwrap();
    child
}

fn piped(arguments: &str, text: &str) -> (Option<i32>, String) {
    let folder = Folder::new();
    let output = fed(&folder, arguments, text).wait_with_output().unwrap();
    (output.status.code(), String::from_utf8(output.stdout).unwrap())
}

#[test]
fn ranges_in_flags_multiply_with_the_others() {
    let folder = Folder::new();
    let run = folder.run("solve clique:4..5,3 --bias 1..2:1 --within 3..4 --json --cert {}.cert").exits(0);
    assert_eq!(column(&run, "bias"), json!(["1:1", "1:1", "2:1", "2:1", "1:1", "1:1", "2:1", "2:1"]));
    assert_eq!(column(&run, "within"), json!([3, 4, 3, 4, 3, 4, 3, 4]));
    assert_eq!(column(&run, "wins"), json!([false, false, false, true, false, true, false, true]));
    folder.run("check clique:5,3 --within 4 clique-5-3-bias-1-1-within-4.cert --exit-code").exits(10);
    assert!(folder.text("solve fano --within 1..2 --cert one", 2).contains("put {} in"));
    assert!(folder.text("convert fano --to json --within 1..2", 2).contains("no range"));
    assert!(folder.text("solve fano --bias 1:0..2", 2).contains("a bias is"));
    let (code, text) = piped("solve - --within 1..2", "a b\na c\n");
    assert!(code == Some(0) && text.ends_with("2 games: 1 yes, 1 no.\n"), "{text}");
}

#[test]
fn a_folder_gives_its_games_in_order_and_each_its_own_file() {
    let folder = Folder::new();
    std::fs::create_dir(folder.0.path().join("d")).unwrap();
    for (name, text) in
        [("g-10", "a b\n"), ("g-9", "a b\na c\n"), ("g_9", "a b\n"), (".hidden", ""), ("old.cert", "")]
    {
        folder.write(&format!("d/{name}"), text);
    }
    let run = folder.run("solve d missing.pg fano --json --cert {}.cert").exits(2);
    assert_eq!(column(&run, "game"), json!(["d/g-9", "d/g-10", "d/g_9", "missing.pg", "fano"]));
    assert_eq!(column(&run, "wins"), json!([true, false, false, null, true]));
    folder.run("check d/g-9 d-g-9.cert").exits(0);
    folder.run("check d/g_9 d-g-9_2.cert").exits(0);
    assert!(folder.text("solve d -o d/g-10", 2).contains("write over"));
}

#[test]
fn every_row_has_the_same_keys() {
    let folder = Folder::with(&[("g.g6", "Bw\nB?\n")]);
    let arenas = concat!(env!("CARGO_MANIFEST_DIR"), "/examples/arenas");
    let commands = [
        format!("solve domination:g.g6 tree:0..1 nim@1,2 plane:2 pyrat:3,3,1,0 mnk:5,5,5 {arenas}"),
        "solve mnk:3,3,3 hex:11 tree:0 --classify --shortest --timeout 0.5".into(),
        "solve mnk:2,2,2 tree:0 --convention waiter-client --openings".into(),
        "solve nim@1..2,2 tree:1 --misere".into(),
        format!("regions nim@2 pyrat:3,3,1,0 tree:0 {arenas}"),
        "grundy nim wythoff tree:1 --upto 3 --mex".into(),
        "analyse tree:0..1".into(),
        "colour tree:0..1".into(),
        "pairing tree:0..1".into(),
    ];
    for command in commands {
        let rows = rows(&folder.run(&format!("{command} --json")).exits(2).out);
        let keys =
            BTreeSet::from_iter(rows.iter().map(|row| Vec::from_iter(row.as_object().unwrap().keys())));
        assert!(rows.len() > 1 && keys.len() == 1, "{command}: {keys:?}");
    }
    assert_eq!(column(&folder.run("solve domination:g.g6 --json"), "graph6"), json!(["Bw", "B?"]));
    assert_eq!(folder.json("solve domination:g.g6#2", 0)["graph6"], "B?");
}

#[test]
fn a_stream_is_answered_as_it_comes_and_left_at_the_first_hit() {
    let folder = Folder::new();
    let mut child = fed(&folder, "solve domination:- --until yes --exit-code --json", ">>graph6<<Bw\n");
    let mut lines =
        BufReader::new(child.stdout.take().unwrap()).lines().map(|line| rows(&line.unwrap()).remove(0));
    assert_eq!(lines.next().unwrap()["graph6"], "Bw");
    let mut input = child.stdin.take().unwrap();
    input.write_all(b"\nBg\nBw\n").unwrap();
    assert_eq!(Vec::from_iter(lines.map(|row| row["game"].clone())), ["domination:-#2"]);
    assert_eq!(child.wait().unwrap().code(), Some(10));
}

#[test]
fn standard_input_keeps_its_other_readings() {
    assert!(piped("solve domination:-", "Bg\n").1.starts_with("Maker wins"));
    assert!(piped("solve domination:-", "1 2\n2 3\n").1.starts_with("Maker wins"));
    let (code, text) = piped("solve clique:-,2..3", "Bw\nBww\n");
    assert!(
        code == Some(2) && text.ends_with("4 games: 1 yes, 1 no, 2 refused.\n") && text.contains("line 2"),
        "{text}"
    );
}

#[test]
fn names_stay_text_in_a_spreadsheet() {
    let sets = |cell: &str| json!({ "sets": [[cell]] }).to_string();
    let names = ["=1+1", "1-2", "007", "mar1", "TRUE", "@x", "-1", "b2", "a,\"b"];
    let folder = Folder::new();
    names.iter().enumerate().for_each(|(place, name)| folder.write(&format!("{place}.json"), &sets(name)));
    let text = folder.run("solve . --csv").exits(0).out;
    let mut table = csv::Reader::from_reader(text.as_bytes());
    let place = table.headers().unwrap().iter().position(|key| key == "first_move").unwrap();
    let moves: Vec<String> = table.records().map(|row| row.unwrap()[place].into()).collect();
    assert_eq!(moves, ["'=1+1", "'1-2", "'007", "'mar1", "'TRUE", "'@x", "'-1", "b2", "a,\"b"]);
    assert_eq!(folder.run("solve fano --csv").exits(0).out.lines().count(), 2);
    folder.run("solve fano --csv --json").exits(2);
}

#[cfg(target_os = "linux")]
#[test]
fn a_neighbour_at_the_memory_limit_takes_no_answer_away() {
    let (huge, small) = ("random:1000000,25000000,2,1", "clique:4..6,3");
    let run = Folder::new()
        .run(&format!("solve {huge} {small} {huge} {small} --memory 20M --threads 4 --json"))
        .exits(3);
    assert_eq!(column(&run, "wins"), json!([null, false, true, true, null, false, true, true]));
    assert_eq!(column(&run, "reason")[4], "the memory limit was reached");
}

#[cfg(unix)]
#[test]
fn a_signal_loses_no_finished_row() {
    use std::os::unix::process::ExitStatusExt;

    // The last game starts only once a thread has finished the one before it. The first game never ends.
    let folder = Folder::new();
    let mut child = fed(&folder, "solve hex:11 tree:1..2 --threads 2 --json -o rows --cert {}.cert", "");
    while !folder.0.path().join("tree-2.cert").exists() {
        assert_eq!(child.try_wait().unwrap(), None);
        std::thread::sleep(std::time::Duration::from_millis(10));
    }
    assert!(Command::new("kill").arg(child.id().to_string()).status().unwrap().success());
    assert_eq!(child.wait().unwrap().signal(), Some(15));
    assert_eq!(rows(&folder.read("rows"))[0]["game"], "tree:1");
}
