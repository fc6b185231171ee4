//! `embedding`, and `image` under one.

use gamecert_check::Fault::{self, *};
use gamecert_check::game::Side::Maker;
use gamecert_check::game::{Cell, Game};
use rstest::rstest;
use serde_json::json;

use crate::{FORK, ask, game, maker_wins, strong};

/// The fork at `a` is one at `d` too, though no symmetry takes `a` to `d`.
const SETS: &str = "ab ac de df bf";
const TO_D: &str = "embedding map:[3,4,5,null,null,null]; image symmetry:0,cite:{back:2}";

fn placed(mut game: Game, makers: &[u32], breakers: &[u32]) -> Game {
    [game.placed.maker, game.placed.breaker] =
        [makers, breakers].map(|cells| cells.iter().copied().map(Cell).collect());
    game
}

#[test]
fn a_win_is_carried_to_other_cells() {
    let close = |cell: u32| {
        maker_wins(&game(SETS, "MB"), true, &format!("{FORK}; {TO_D}; close cites:[{{back:1,cell:{cell}}}]"))
    };
    assert_eq!((close(3), close(0)), (Ok(()), Err(MissingStone("d".into()))));
}

#[test]
fn a_placed_stone_stands_in_for_one_that_the_lemma_needs() {
    let steps =
        format!("{FORK}; {TO_D}; move phase:0,cell:0,cite:{{back:1}}; replies phase:1,cites:[{{back:1}}]");
    assert_eq!(
        maker_wins(
            &placed(game(SETS, "MB"), &[3], &[]),
            true,
            &format!("{FORK}; {TO_D}; close cites:[{{back:1,cell:1}}]")
        ),
        Ok(())
    );
    assert_eq!(maker_wins(&placed(game(SETS, "MB"), &[], &[4]), true, &steps), Err(NotEmbedded("b".into())));
}

#[test]
fn the_image_needs_the_stones_that_were_placed() {
    let steps = "reached side:maker,own:[1]; embedding map:[2,3,null,null]; image symmetry:0,cite:{back:2}; close cites:[{back:1,cell:3}]";
    assert_eq!(
        maker_wins(&placed(game("ab cd", "MB"), &[0], &[]), true, steps),
        Err(MissingStone("c".into()))
    );
}

#[rstest]
#[case("embedding map:[3,4,5]", NotEmbedding)]
#[case("embedding map:[3,4,4,null,null,null]", NotEmbedding)]
#[case("embedding map:[3,4,6,null,null,null]", NotEmbedding)]
#[case("embedding map:[3,4,1,null,null,null]", NotEmbedding)]
#[case("embedding map:[3,4,null,null,null,null]; image symmetry:0,cite:{back:2}", NotEmbedded("c".into()))]
#[case("slow; embedding map:[3,4,5,null,null,null]; image symmetry:0,cite:{back:2}", WrongSide(Maker))]
#[case("embedding map:[3,4,5,null,null,null]; narrow cite:{back:1}", NoSuchLemma(1))]
fn rejects(#[case] steps: &str, #[case] fault: Fault) {
    assert_eq!(maker_wins(&game(SETS, "MB"), true, &format!("{FORK}; {steps}")), Err(fault));
}

#[test]
fn a_strong_game_has_none() {
    assert_eq!(maker_wins(&strong(SETS, "MB"), true, &format!("{FORK}; {TO_D}")), Err(WrongGoal));
}

/// The first embedding lands on `bc`, which is too long for one move. The symmetry then moves that to `de`, which is no set.
#[test]
fn a_symmetry_must_keep_the_dropped_sets_after_an_embedding() {
    let mut game = placed(game("af bc g", "BM"), &[5, 6], &[]);
    game.goal = gamecert_check::game::Goal::Fill { sets: crate::sets("af bc") };
    let steps = "reached side:maker,own:[0]; embedding map:[2,null,null,null,null,1,null]; image symmetry:0,cite:{back:2};
        symmetry map:[0,3,4,1,2,5,6]; image symmetry:1,cite:{back:2};
        embedding map:[null,null,null,5,6,null,null]; image symmetry:2,cite:{back:2}; close cites:[{back:1}]";
    assert_eq!(
        ask(&game, json!({"player": "maker", "within": 1}), json!({"wins": true}), steps),
        Err(NotSymmetry)
    );
}
