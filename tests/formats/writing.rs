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
#[case(r#""fraction": "2/3""#, "json")]
#[case(r#""lead": 2"#, "json")]
#[case(r#""bias": "2:1""#, "json pg")]
#[case(r#""schedule": {"cycle": ["maker", "breaker"], "length": 1}"#, "json pg")]
fn no_rule_is_lost(#[case] rule: &str, #[case] able: &str) {
    let game = read(format!(r#"{{"sets": [[1, 2], [2, 3]], {rule}}}"#)).unwrap();
    for &format in Format::ALL.iter().filter(|&&format| format != Format::Dot) {
        let again = write(&game, format).ok().map(|text| read(text).unwrap().canonical());
        assert_eq!(again, able.contains(format.name()).then(|| game.canonical()), "{format}");
    }
}

#[test]
fn a_connection_is_kept_or_listed() {
    let game = read(r#"{"terminals": [[1], [3, 4]], "hubs": [[1, 2], [2, 3]]}"#).unwrap();
    let listed = gamecert::minimal::with_listed_sets(game.clone()).unwrap();
    assert_eq!(crate::sets(&listed), "1 3 2");
    for (format, expected) in [(Format::Json, &game), (Format::Pg, &game), (Format::Hif, &listed)] {
        assert_eq!(
            read(write(&game, format).unwrap()).unwrap().canonical(),
            expected.canonical(),
            "{format}"
        );
    }
}

#[test]
fn names_stay_text_and_an_empty_set_is_not_dropped() {
    let game = read(r#"{"cells": ["alone", "a\"];\\N&lt;\n1 2"], "sets": [["a\"];\\N&lt;\n1 2"]]}"#).unwrap();
    assert!(write(&game, Format::Dot).unwrap().contains(r#"c1 [label="a\"];\\N&amp;lt;\\n1 2"];"#));
    assert_eq!(read(write(&game, Format::Hif).unwrap()).unwrap(), game);
    assert_eq!(crate::sets(&read(write(&game, Format::Hgr).unwrap()).unwrap()), "2");

    let empty = read(r#"{"sets": [[]]}"#).unwrap();
    assert_eq!(write(&empty, Format::Hgr).unwrap_err().rule, "an empty set");
    for format in [Format::Cnf, Format::Hif] {
        assert_eq!(read(write(&empty, format).unwrap()).unwrap(), empty);
    }
}
