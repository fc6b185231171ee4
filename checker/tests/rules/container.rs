//! The manual's example, whole and with its container damaged.

use gamecert_check::{Fault, check};
use rstest::rstest;
use serde_json::json;
use sha2::{Digest, Sha256};

fn block(language: &str) -> String {
    let page = include_str!("../../../docs/certificates.md").replace('\r', "");
    page.split(&format!("```{language}\n")).nth(1).unwrap().split("```").next().unwrap().into()
}

fn fault(text: &str) -> Fault {
    check(text.as_bytes()).unwrap_err().fault
}

#[test]
fn the_example_is_valid_and_has_the_stated_hash() {
    let proved = check(block("jsonl").as_bytes()).unwrap();
    assert!(proved.claim().starts_with("Maker wins, starting at a."));
    assert_eq!(proved.hash(), format!("{:x}", Sha256::digest(block("json").trim())));
}

#[test]
fn a_proof_ends_exactly_at_its_close() {
    let text = block("jsonl");
    assert_eq!(fault(""), Fault::Empty);
    assert_eq!(fault(text.split("{\"close").next().unwrap()), Fault::Unfinished);
    assert_eq!(fault(&(text + "{}")), Fault::AfterTheEnd);
}

#[rstest]
#[case::version("\"gamecert\":1", "\"gamecert\":2", Fault::UnknownVersion(2))]
#[case::kind("positional", "other", Fault::UnknownKind("other".into()))]
#[case::comment("{\"gamecert", "# {\"gamecert", Fault::Syntax("expected value".into()))]
#[case::empty_step("{\"close", "{}\n{\"close", Fault::Syntax("expected value".into()))]
#[case::repeated_key("\"wins\":", "\"wins\":false,\"wins\":", Fault::Syntax("duplicate field `wins`".into()))]
fn rejects(#[case] old: &str, #[case] new: &str, #[case] expected: Fault) {
    assert_eq!(fault(&block("jsonl").replace(old, new)), expected);
}

#[rstest]
#[case::sentence("a. Game: 64 cells", r#""a. Game: 64 cells""#)]
#[case::blank_letter("a\u{3164}b", "\"a\u{3164}b\"")]
#[case::quote("a\"", r#""a\"""#)]
#[case::escape("\u{1b}[2K", r#""\u{1b}[2K""#)]
#[case::empty("", r#""""#)]
#[case::closed_quotes(r#""a"/0"#, r#""a"/0"#)]
#[case::word("1-2'", "1-2'")]
fn a_name_cannot_pass_for_a_part_of_the_claim(#[case] name: &str, #[case] shown: &str) {
    let text = block("jsonl").replace("\"a\"", &serde_json::to_string(name).unwrap());
    let claim = check(text.as_bytes()).unwrap().claim();
    assert!(claim.starts_with(&format!("Maker wins, starting at {shown}. Game: 3 cells")), "{claim}");
}

#[rstest]
#[case::sum("a+nim@3", r#""a+nim@3""#)]
#[case::two_tokens("a,b", r#""a,b""#)]
#[case::sentence("a. It is won", r#""a. It is won""#)]
#[case::word("a.1", "a.1")]
fn an_id_cannot_pass_for_a_part_of_an_impartial_game(#[case] id: &str, #[case] shown: &str) {
    let game = json!([{"rules": {"graph": {"ids": [id], "moves": [[]]}}, "pieces": [0]}]);
    let lost = json!({"player": 0, "wins": false, "value": 0, "winning_moves": [], "complete": true});
    let lines = [
        json!({"gamecert": 1, "kind": "impartial", "claim": {"game": game, "answer": {"position": lost}}}),
        json!({"table": {"part": 0, "length": 1}}),
        json!({"values": [0]}),
        json!({"close": {}}),
    ];
    let claim = check(lines.map(|line| line.to_string()).join("\n").as_bytes()).unwrap().claim();
    assert_eq!(claim, format!("The player to move loses. Game: graph(1 node)@{shown}."));
}

#[test]
fn a_name_cannot_pass_for_a_part_of_an_arenas_claim() {
    let arena =
        json!({"start": 0, "names": ["s: it is a draw"], "roles": [{"turn": 0}], "counts": [0], "moves": []});
    let says = json!({"win": {"question": {"player": 0, "within": 0}, "answer": {"wins": false}}});
    let header = json!({"gamecert": 1, "kind": "arena", "claim": {"says": says, "arena": arena}});
    let text = format!("{header}\n{}\n\"close\"", json!({"trap": {"player": 0, "nodes": [0]}}));
    let claim = check(text.as_bytes()).unwrap().claim();
    assert!(
        claim.starts_with(r#"Player 0 cannot force a win from "s: it is a draw" within 0 moves."#),
        "{claim}"
    );
}
