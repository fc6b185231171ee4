//! The infinite board.

use rstest::rstest;

use crate::Folder;

#[rstest]
#[case("plane:8", false, "tiled")]
#[case("plane:9", false, "periodic")]
#[case("plane:fatty", false, "periodic")]
#[case("plane:fatty --player breaker --first breaker", true, "periodic")]
#[case("plane:4", true, "window")]
#[case("plane:tippy", true, "window")]
#[case("plane:3 --within 3 --first breaker", true, "window")]
#[case("plane:3 --player breaker --engine sat", false, "window")]
#[case("plane:1", true, "window")]
#[case("plane:4 --within 3", false, "short")]
fn proves_and_replays(#[case] asked: &str, #[case] wins: bool, #[case] proof: &str) {
    let (folder, code) = (Folder::new(), if wins { 10 } else { 20 });
    let solved =
        folder.run(&format!("solve {asked} --timeout 600 --cert c --json --exit-code")).exits(code).json();
    assert!(
        solved["wins"] == wins && solved["checked"] == true && solved["proof"][proof].is_object(),
        "{solved}"
    );
    assert!(solved["engine"].is_string(), "{solved}");
    let asked = asked.replace("--engine sat", "");
    for arguments in [asked.as_str(), ""] {
        let checked = folder.run(&format!("check {arguments} c --json --exit-code")).exits(code).json();
        assert_eq!([&checked["claim"], &checked["game_hash"]], [&solved["claim"], &solved["game_hash"]]);
    }
}

#[test]
fn says_which_cover_won_and_shows_it() {
    let folder = Folder::new();
    for command in ["solve plane:8 --player breaker --timeout 600 --cert c", "check c"] {
        let words = folder.run(command).exits(0).out;
        assert!(
            words.contains("Breaker holds a cover with the periods (") && words.contains(" block"),
            "{words}"
        );
    }
    folder.run("check plane:7 c --player breaker").exits(1);
    folder.run("view c -o page.html").exits(0);
    assert!(folder.read("page.html").contains("\"o15\""));
}

#[test]
fn says_what_was_tried() {
    // Four stones are too few, but no window can prove that of the plane.
    let run = Folder::new().run("solve plane:4 --within 4 --timeout 600 --json");
    let unknown = run.exits(3).json();
    assert!(unknown["wins"].is_null() && unknown["reason"] == "no size is left to try", "{unknown}");
    assert_eq!(unknown["tried"]["largest_lost_window"], 20);
    let nearest = &unknown["tried"]["nearest_cover"];
    assert!(
        unknown["tried"]["groups"].as_u64() > Some(0) && nearest["uncovered"].as_u64() > Some(0),
        "{unknown}"
    );
    let words = Folder::new().run("solve plane:7 --timeout 0").exits(3).out;
    assert!(words.contains("time limit") && words.contains("a pair serves too few copies"), "{words}");
}

#[rstest]
#[case("solve plane:0", "K must be a whole number from 1 to 1000")]
#[case("solve plane:", "K must be a whole number")]
#[case("solve plane:99999999999", "K must be a whole number")]
#[case("solve plane:faty", "did you mean fatty?")]
#[case("solve plane:4,4", "written plane:K|SHAPE")]
#[case("solve plane:4 --strong", "--strong is for positional games on a finite board")]
#[case("solve plane:4 --bias 2:1", "on a finite board")]
#[case("solve plane:4 --maker-owns a1", "on a finite board")]
#[case("solve plane:4 --lead 2", "on a finite board")]
#[case("solve plane:4 --shortest", "--shortest needs a finite board")]
#[case("solve plane:4 --cross-check", "--cross-check needs a finite board")]
#[case("solve plane:9 --player breaker --within 5", "a bound on Breaker's moves means nothing")]
#[case("pairing plane:9", "a plane is infinite")]
#[case("colour plane:9", "a plane is infinite")]
#[case("convert plane:9 --to json", "infinite board cannot be listed")]
#[case("encode plane:9 --to qdimacs", "infinite board has no formula")]
fn refuses(#[case] command: &str, #[case] cause: &str) {
    let error = Folder::new().run(command).exits(2).err;
    assert!(error.contains(cause), "{error}");
}

#[test]
fn check_ties_a_certificate_to_the_shape_and_the_question() {
    let folder = Folder::new();
    folder.run("solve plane:el --cert plane").exits(0);
    folder.run("solve polyomino:el,3 --cert finite").exits(0);
    folder.run("check plane:11-21-22 plane").exits(0);
    for (command, cause) in [
        ("check plane:tic plane", "another game"),
        ("check polyomino:el,3 plane", "not for a finite board"),
        ("check plane:el finite", "not for the infinite board"),
        ("check plane:el plane --player breaker", "another question"),
        ("check plane --within 2", "another question"),
    ] {
        let words = folder.run(command).exits(1).out;
        assert!(words.contains(cause), "{words}");
    }
    folder.run("check plane --strong").exits(2);
}

#[test]
fn a_range_gives_a_row_for_each_length() {
    let rows = Folder::new().run("solve plane:2..4 --within 3").exits(0).out;
    let wins: Vec<bool> =
        rows.lines().filter(|row| row.starts_with("plane")).map(|row| row.contains("Maker wins")).collect();
    assert_eq!(wins, [true, true, false], "{rows}");
}
