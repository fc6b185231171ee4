//! What `--first` and `--bias` do to a game that has its own schedule.

use gamecert::game::{Schedule, Side};
use gamecert::input::Rules;
use rstest::rstest;

use crate::{family, turns};

#[rstest]
#[case("MBMBMBMB", None, Some("BMBMBMBM"))]
#[case("MBM", None, Some("BMBM"))]
#[case("MBBMMBBM", None, Some("BMMBBMMB"))]
#[case("MMBMMBMM", None, Some("BMMBMMBM"))]
#[case("MBMMBMMB", None, None)]
#[case("BMB", None, Some("BMB"))]
#[case("MBM", Some("1:2"), Some("BBMBBM"))]
fn breaker_is_made_to_start(#[case] before: &str, #[case] bias: Option<&str>, #[case] after: Option<&str>) {
    let mut game = family("mnk:4,2,3");
    let sides: Vec<Side> =
        before.chars().map(|c| if c == 'M' { Side::Maker } else { Side::Breaker }).collect();
    game.schedule = Schedule::from_turns(&sides);
    let mut rules = Rules::default();
    rules.first = Some(Side::Breaker);
    rules.bias = bias.map(|bias| bias.parse().unwrap());
    assert_eq!(rules.apply(game).ok().map(|game| turns(&game)).as_deref(), after);
}
