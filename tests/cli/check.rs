//! A certificate counts only for its own game and question.

use rstest::rstest;

use crate::Folder;

#[rstest]
#[case("mnk:3,3,3 --strong", "another game")]
#[case("mnk:3,3,3 --first breaker", "differs in turns")]
#[case("--strong", "another game")]
#[case("mnk:3,3,3 --within 3", "another question")]
#[case("mnk:3,3,3 --player breaker", "another question")]
#[case("mnk:3,3,3 --shortest", "--shortest")]
fn rejects_a_mismatch(#[case] asked: &str, #[case] cause: &str) {
    let folder = Folder::new();
    folder.run("solve mnk:3,3,3 --cert c").exits(0);
    let report = folder.run(&format!("check {asked} c --json")).exits(1).json();
    assert_eq!(report["valid"], false);
    assert!(report["error"].as_str().unwrap().contains(cause), "{report}");
}

#[test]
fn accepts_a_reordered_game_but_not_a_cut_certificate() {
    let folder = Folder::new();
    folder.write("one", r#"{"sets": [["a", "b"], ["a", "c"]]}"#);
    folder.write("two", r#"{"sets": [["c", "a"], ["b", "a"]]}"#);
    folder.run("solve one --cert c").exits(0);
    folder.run("check two c").exits(0);
    folder.write("cut", folder.read("c").trim_end().rsplit_once('\n').unwrap().0);
    assert!(folder.run("check cut").exits(1).out.contains("ends before the claim is closed"));
}
