//! A written game reads back the same, or the format refuses it.

use gamecert::formats::{Format, write};
use rstest::rstest;

use crate::read;

#[rstest]
#[case(r#""version": 1"#, "json pg cnf hgr pace hif")]
#[case(r#""strong": true"#, "json pg")]
#[case(r#""breaker_sets": [[3]]"#, "json pg")]
#[case(r#""breaker_sets": []"#, "json")]
#[case(r#""breaker_sets": [[]]"#, "json")]
#[case(r#""breaker_sets": [["a b\"%"]]"#, "json")]
#[case(r#""maker_owns": [1], "breaker_owns": [3]"#, "json pg")]
#[case(r#""first_moves": [2]"#, "json pg")]
#[case(r#""bias": "2:1""#, "json pg")]
#[case(r#""schedule": {"cycle": ["maker", "breaker"], "length": 1}"#, "json pg")]
fn no_rule_is_lost(#[case] rule: &str, #[case] able: &str) {
    let game = read(format!(r#"{{"sets": [[1, 2], [2, 3]], {rule}}}"#)).unwrap();
    for &format in Format::ALL.iter().filter(|&&format| format != Format::Dot) {
        let again = write(&game, format).ok().map(|text| read(text).unwrap().canonical());
        assert_eq!(again, able.contains(format.name()).then(|| game.canonical()), "{format}");
    }
}
