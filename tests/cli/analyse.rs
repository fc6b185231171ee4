//! `analyse`, the criteria behind `solve`, and `colour --method breakers`.

use crate::Folder;

#[test]
fn a_criterion_gives_a_certificate_that_checks() {
    let folder = Folder::new();
    let found = folder.run("analyze connectivity:6 --cert trees.cert --json").exits(0).json();
    assert!(found["wins"] == true && found["engine"] == "lehman" && found["first_move"].is_string());
    let checked = folder.run("check connectivity:6 trees.cert --json").exits(0).json();
    assert_eq!(checked["first_move"], found["first_move"]);
}

#[test]
fn an_undecided_game_lists_every_row_and_saves_nothing() {
    let folder = Folder::new();
    let run = folder.run("analyse mnk:5,5,4 --cert none.cert --json").exits(0);
    assert!(run.json()["wins"].is_null() && run.err.contains("no certificate"));
    assert_eq!(run.json()["criteria"].as_array().unwrap().len(), 15);
    assert_eq!(run.json()["criteria"][0]["numbers"]["sum"], "7/4");
    assert!(!folder.0.path().join("none.cert").exists());
}

#[test]
fn stealing_says_that_it_names_no_move() {
    let folder = Folder::new();
    assert!(folder.run("analyse fano --strong --cert f.cert").exits(0).out.contains("names no move"));
    assert!(folder.read("f.cert").contains("names_no_move"));
    assert!(folder.run("check f.cert").exits(0).out.contains("names no move"));
}

#[test]
fn only_auto_uses_a_criterion() {
    let engine = |flags| {
        Folder::new().run(&format!("solve mnk:6,6,6 --json {flags}")).exits(0).json()["engine"].clone()
    };
    assert_eq!([engine(""), engine("--engine search")], ["erdos-selfridge", "search"]);
}

#[test]
fn two_breakers_find_a_colouring_or_say_unknown() {
    let folder = Folder::new();
    let found = folder.run("colour mnk:6,6,6 --method breakers --json").exits(0).json();
    assert!(found["colourable"] == true && found["engine"] == "breakers" && found["checked"] == true);
    assert!(folder.run("colour fano --method breakers --json").exits(3).json()["colourable"].is_null());
}
