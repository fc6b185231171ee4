//! Ranges, files of several graphs, and the flags that list a game's minimal sets.

use serde_json::{Value, json};

use crate::{Folder, Run};

fn column(run: &Run, field: &str) -> Value {
    run.out.lines().map(|line| serde_json::from_str::<Value>(line).unwrap()[field].take()).collect()
}

#[test]
fn ranges_multiply() {
    let run = Folder::new().run("solve clique:4..5,2..3 --json").exits(0);
    assert_eq!(column(&run, "game"), json!(["clique:4,2", "clique:4,3", "clique:5,2", "clique:5,3"]));
    assert_eq!(column(&run, "wins"), json!([true, false, true, true]));
}

#[test]
fn each_command_gives_a_row_for_each_member() {
    let folder = Folder::new();
    let run = folder.run("colour progression:8..9,3 --json").exits(0);
    assert_eq!(column(&run, "colourable"), json!([true, false]));
    assert_eq!(column(&folder.run("pairing mnk:4..5,5,5 --json").exits(0), "pairable"), json!([true, true]));
    folder.run("solve progression:9..10,3 --exit-code -o rows").exits(10);
    let rows = folder.read("rows");
    assert!(rows.starts_with("progression:9,3   Maker") && rows.lines().count() == 2, "{rows}");
    assert!(folder.run("convert tree:2..3 --to json").exits(2).err.contains("2 games"));
}

#[test]
fn trouble_with_one_member_loses_no_other() {
    let folder = Folder::new();
    let run = folder.run("solve tree:0..2 --json").exits(2);
    assert_eq!(column(&run, "wins"), json!([null, true, true]));
    // A Ramsey number far out of reach, and then a graph with no such clique.
    folder.write("g.g6", &format!("n{}{}\nBw\n", "~".repeat(180), "_"));
    let run = folder.run("colour clique:g.g6,5 --timeout 2 --json").exits(3);
    assert_eq!(column(&run, "colourable"), json!([null, true]));
}

#[test]
fn each_member_gets_its_own_certificate() {
    let folder = Folder::new();
    folder.write("g.g6", "Bw\nB?\n");
    assert!(folder.run("solve domination:g.g6 --cert all.cert").exits(2).err.contains("put {} in"));
    let run = folder.run("solve domination:g.g6 --cert {}.cert --json").exits(0);
    assert_eq!(column(&run, "wins"), json!([false, true]));
    folder.run("check domination:g.g6#2 domination-g-g6-2.cert").exits(0);
    folder.run("check domination:g.g6#1 domination-g-g6-2.cert").exits(1);
}

#[test]
fn a_connection_is_listed_where_sets_are_needed() {
    let folder = Folder::new();
    assert_eq!(folder.run("solve hex:3 --strong --json").exits(0).json()["wins"], true);
    assert!(folder.run("convert hex:3 --to cnf").exits(0).out.contains("p cnf 9 11"));
    assert_eq!(folder.run("pairing hex:3,4 --cert p --json").exits(0).json()["pairable"], true);
    folder.run("check hex:3,4 p").exits(0);
    folder.run("solve hex:3 --dual --cert d").exits(0);
    folder.run("check hex:3 --dual d").exits(0);
    folder.run("check hex:3 d").exits(1);
}

#[test]
fn a_fraction_or_a_lead_makes_a_set_easier() {
    let folder = Folder::new();
    folder.write("four", "a b c d\n");
    for (flags, wins) in
        [("--fraction 0.5", true), ("--fraction 51%", false), ("--lead 1", true), ("--lead 2", false)]
    {
        assert_eq!(
            folder.run(&format!("solve four {flags} --json")).exits(0).json()["wins"],
            wins,
            "{flags}"
        );
    }
    for flags in ["four --fraction 5/4", "four --lead 0", "four --lead 1 --strong", "hex:2 --lead 1"] {
        folder.run(&format!("solve {flags}")).exits(2);
    }
}
