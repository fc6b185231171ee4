//! Games whose winners are known.

use gamecert::checker::positional::Outcome;
use rstest::rstest;

use super::*;

#[rstest]
#[case("mnk:3,3,3", [false, false, false, true])]
#[case("mnk:4,3,3", [false, false, true, true])]
#[case("clique:4,3", [true, false, false, false])]
#[case("clique:5,3", [false, false, true, true])]
#[case("mnk:4,4,4", [true, false, false, false])]
fn the_role_named_first(#[case] game: &str, #[case] wins: [bool; 4]) {
    let reports = CONVENTIONS.map(|convention| under(convention).solve(game, &Limits::default()).unwrap());
    assert!(reports.iter().all(|report| report.checked));
    assert_eq!(reports.map(|report| report.wins), wins.map(Some));
}

#[test]
fn the_second_player_wins_sim() {
    let mut request = under(AvoiderAvoider);
    request.options.outcome = true;
    assert_eq!(request.solve("clique:6,3", &Limits::default()).unwrap().outcome, Some(Outcome::Loss));
}

/// Each of the three widths of the bit sets, and a board beyond them.
#[rstest]
#[case("mnk:7,7,3", AvoiderEnforcer, Some(false))]
#[case("clique:12,3", WaiterClient, Some(true))]
#[case("clique:17,3", AvoiderEnforcer, Some(false))]
#[case("mnk:24,24,12", WaiterClient, Some(false))]
#[case("mnk:24,24,3", AvoiderAvoider, None)]
fn large_boards(#[case] game: &str, #[case] convention: Convention, #[case] wins: Option<bool>) {
    assert_eq!(under(convention).solve(game, &Limits::default()).unwrap().wins, wins);
}

#[test]
fn a_limit_gives_unknown() {
    let mut limits = Limits::default();
    limits.memory = 1 << 16;
    let report = under(AvoiderAvoider).solve("mnk:6,6,4", &limits).unwrap();
    assert_eq!((report.wins, report.reason.as_deref()), (None, Some("the memory limit was reached")));
    assert_eq!(serde_json::to_value(&report).unwrap()["player"], "first");
}

#[test]
fn the_stored_certificates_still_open() {
    let folder = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/conventions/stored");
    let mut rules = String::new();
    for (convention, game, wins) in [
        (AvoiderEnforcer, "mnk:7,7,3", false),
        (AvoiderAvoider, "mnk:4,4,4", false),
        (WaiterClient, "mnk:3,3,3", false),
        (ClientWaiter, "mnk:3,3,3", true),
    ] {
        let text = std::fs::read_to_string(folder.join(format!("{convention}.cert"))).unwrap();
        rules += &text;
        let check =
            under(convention).check(Some(game.into()), std::io::Cursor::new(text), &Limits::default());
        assert_eq!(check.unwrap().wins, Some(wins));
    }
    for rule in ["move", "replies", "like", "only", "potential", "pairing", "singles", "forced"] {
        assert!(rules.contains(&format!("\"{rule}\"")), "{rule}");
    }
}
