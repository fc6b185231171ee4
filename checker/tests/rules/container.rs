//! The manual's example, whole and with its container damaged.

use gamecert_check::{Fault, check};
use rstest::rstest;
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
