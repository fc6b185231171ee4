//! `play`, `view` and the board in `solve`, through the binary.

use rstest::rstest;
use serde_json::{Value, json};

use crate::{HOSTILE_ARENA, HOSTILE_GAME, run};

fn moves_of(arguments: &str, input: &str) -> Vec<String> {
    let (code, out, err) = run(&format!("play {arguments} --json"), input);
    assert_eq!(code, 0, "{out}{err}");
    let report: Value = serde_json::from_str(&out).unwrap();
    report["moves"].as_array().unwrap().iter().map(|it| it["move"].as_str().unwrap().into()).collect()
}

#[test]
fn solve_draws_the_position_after_its_sentence_and_the_openings_as_a_map() {
    let (_, out, _) = run("solve mnk:4,1,2 --breaker-owns d1", "");
    let board = "\n\n     a  b  c  d\n  1  .  *  .  O\n\n  O Breaker   * the first move\n\nGame: ";
    assert!(out.starts_with(&format!("Maker wins, starting at b1.{board}")), "{out}");
    assert!(run("solve mnk:3,1,2 --openings", "").1.contains("\n  1  -  +  -\n"));
    assert_eq!(run("solve mnk:3..4,1,2", "").1.lines().count(), 3);
    assert!(run("solve fano", "").1.lines().nth(1).unwrap().starts_with("Game: "));
}

#[test]
fn play_reads_moves_and_commands_from_a_pipe() {
    let (code, out, err) = run("play mnk:3,1,2 --engine search", "hint\n\nwhy moves A1\r\nundo\nc1\na1\n");
    assert_eq!((code, err.as_str()), (0, "note: play is over, so the rest of the input is not read\n"));
    let mut rest = out.as_str();
    for words in [
        "You are Breaker (O)",
        "Maker takes b1.",
        "needs 1 more move",
        "Step 5 (replies)",
        "Your moves: a1 c1",
        "Maker wins with b1 c1.",
        "Took back a1.",
        "  1 (X) X  O",
        "Maker wins with a1 b1.",
    ] {
        rest = rest.split_once(words).unwrap_or_else(|| panic!("{words}: {out}")).1;
    }
}

#[rstest]
#[case("mnk:3,1,2", "a1 restart c1", "b1 c1 a1")]
#[case("mnk:3,1,2", "quit a1", "b1")]
#[case("clique:3,3", "2-1", "1-2 1-3")]
#[case("nim@2,2", "2 -> 1\n1->0", "2 -> 1 2 -> 1 1 -> 0 1 -> 0")]
#[case("nim@2+subtraction:1,2@2", "nim@2->0", "nim@2 -> 0 subtraction:1,2@2 -> 0")]
#[case("pyrat:5,1,1,0", "e", "east west")]
fn play_takes_moves_as_people_type_them(#[case] game: &str, #[case] input: &str, #[case] moves: &str) {
    assert_eq!(moves_of(game, input).join(" "), moves);
}

#[test]
fn play_gives_either_side_of_a_draw_from_a_game_or_a_certificate() {
    assert_eq!(moves_of("mnk:3,3,3 --strong", "").len(), 0);
    assert_eq!(moves_of("mnk:3,3,3 --strong --as breaker", "").len(), 1);
    assert_eq!(moves_of("certificates/tic-tac-toe.cert --strategy 2", "").len(), 1);
    assert_eq!(moves_of("certificates/cube-3x3x3.cert.zst", "").len(), 1);
}

#[rstest]
#[case("play mnk:3,1,2", "hint\nb1", 2, "standard input:2: b1 is Maker's already")]
#[case("play mnk:3,1,2", "z9", 2, "standard input:1: there is no cell \"z9\"")]
#[case("play mnk:3,1,2", "undo", 2, "there is no move to undo")]
#[case("play nim@2,2", "2 -> 3", 2, "the moves are: 2 -> 1; 2 -> 0")]
#[case("play nim@2+subtraction:1,2@2", "2->0", 2, "may mean")]
#[case("play mnk:3,1,2 --as maker", "", 2, "it has: (1) Maker wins.")]
#[case("play mnk:3,1,2 --strategy 0", "", 2, "no strategy 0")]
#[case("play certificates/schur-4.cert", "", 2, "holds no strategy")]
#[case("play certificates/tic-tac-toe.cert --strong", "", 2, "--strong is for a game")]
#[case("play -", "", 2, "the moves come from standard input")]
#[case("play mnk:3..4,3,3", "", 2, "mnk:3,3,3")]
#[case("play missing.cert", "", 2, "missing.cert: cannot be read")]
#[case("play mnk:9,9,5 --timeout 0.05", "", 3, "the answer is unknown")]
#[case("view -", "{\"gamecert\":1}", 1, "the certificate is rejected: -:1")]
#[case("view mnk:20001,1,20001", "", 2, "more than 20000 cells")]
#[case("view certificates/fano.cert -o certificates/fano.cert", "", 2, "must end in .html")]
fn refuses(#[case] command: &str, #[case] input: &str, #[case] exit: i32, #[case] message: &str) {
    let (code, _, err) = run(command, input);
    assert!(code == exit && err.contains(message), "{code} {err}");
}

#[rstest]
#[case(HOSTILE_GAME, "hint why moves undo /undo")]
#[case(HOSTILE_ARENA, "hint why moves\n<b>\\u{1b}[2J\nwhy hint\ncolumn 1")]
fn names_stay_text(#[case] game: &str, #[case] input: &str) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("game.json");
    std::fs::write(&path, game.replace("ESC", "\\u001b")).unwrap();
    let (code, out, err) = run(&format!("play '{}'", path.display()), input);
    assert!(code == 0 && out.contains("<b>\\u{1b}[2J") && !out.contains('\u{1b}'), "{out}{err}");
    let (_, page, _) = run(&format!("view '{}'", path.display()), "");
    assert!(page.contains("\\u003cimg") && !page.contains("<img") && !page.contains("<!--"));
    assert_eq!(page.matches("</script").count(), 2);
}

#[test]
fn view_writes_one_file_that_needs_no_other_and_says_when_it_is_cut() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("page.html");
    for (source, is_whole) in [("certificates/tic-tac-toe.cert", true), ("nim@1000,1000", false)] {
        let (code, out, err) = run(&format!("view {source} --json -o '{}'", path.display()), "");
        let (report, page) =
            (serde_json::from_str::<Value>(&out).unwrap(), std::fs::read_to_string(&path).unwrap());
        assert_eq!((code, &report["whole"], &report["bytes"]), (0, &json!(is_whole), &json!(page.len())));
        assert_eq!(err.contains("too large for a page"), !is_whole);
        assert!(page.starts_with("<!doctype html>") && page.contains("default-src 'none'"));
        assert!([" src=", " href=", "\nimport "].iter().all(|link| !page.contains(link)));
    }
}

#[test]
#[cfg(unix)]
fn play_stops_when_nobody_reads_it() {
    let script = "yes hint | \"$0\" play mnk:3,1,2 | head -n 1";
    let output = std::process::Command::new("sh")
        .args(["-c", script, env!("CARGO_BIN_EXE_gamecert")])
        .output()
        .unwrap();
    assert!(
        output.stdout.starts_with(b"Maker wins")
            && !String::from_utf8_lossy(&output.stderr).contains("panic")
    );
}

#[test]
fn a_bundle_is_played_by_its_first_part() {
    let (mut request, limits) = (gamecert::Request::default(), Default::default());
    request.classify = true;
    let bundle = request.solve("mnk:3,1,2", &limits).unwrap().certificate.unwrap();
    let exhibit = gamecert::play::Exhibit::new(&bundle, &limits).unwrap().unwrap();
    assert_eq!(exhibit.strategies()[0].start().replies()[0].to_string(), "Maker takes b1.");
}
