//! Small games, each of which breaks a careless version of a rule.

use gamecert_check::Fault::{self, *};
use gamecert_check::game::Side::{Breaker, Maker};
use gamecert_check::game::{Cell, InvalidGame};
use rstest::rstest;
use serde_json::json;

use crate::{FORK, ask, game, maker_wins, strong};

#[rstest]
#[case::slow_only_at_the_last_ply(
    "ab ac",
    "MBM",
    "slow within:1; close cites:[{back:1}]",
    DefenceTooShort(1)
)]
#[case::potential_under_bias("ab", "MMB", "potential phase:0,groups:[[0,1]]", AttackerMovesTwice)]
#[case::double_turn_across_the_cycle("ab", "MBM", "pairing phase:0,pairs:[[0,1]]", AttackerMovesTwice)]
#[case::parts_under_bias("abc def", "MMB", "parts phase:0,cites:[]", NotAlternating)]
#[case::parts_out_of_step("ab ac de df", "MBBMBM", "parts phase:0,cites:[]", NotAlternating)]
fn false_defence(#[case] sets: &str, #[case] turns: &str, #[case] steps: &str, #[case] fault: Fault) {
    assert_eq!(maker_wins(&game(sets, turns), false, steps), Err(fault));
}

#[test]
fn nothing_to_cover_proves_nothing() {
    let mut board = game("", "BM");
    assert_eq!(maker_wins(&board, true, "replies phase:0,cites:[]"), Err(NothingCited));
    board.placed.breaker = vec![Cell(0)];
    assert_eq!(maker_wins(&board, true, "close cites:[]"), Err(AlreadyDecided(Breaker)));
    assert_eq!(maker_wins(&board, false, "close cites:[]"), Ok(()));
}

#[test]
fn a_part_cannot_win_by_its_own_set() {
    let steps = "reached side:breaker,own:[3,4]; parts phase:0,cites:[{back:1}]";
    assert_eq!(maker_wins(&strong("ab ac de", "MB"), false, steps), Err(PartNotPassive));
}

#[rstest]
#[case(true, "slow within:1,bars:[[0,1]]", Err(NotTooSlow))]
#[case(true, "reached side:breaker,own:[0]", Err(NotReached(Breaker)))]
#[case(false, "slow within:1,bars:[[0,1],[2,3]]; close cites:[{back:1}]", Ok(()))]
#[case(false, "slow within:1,bars:[[0,1],[0,1]]", Err(Overlap("a".into())))]
#[case(false, "slow within:1,bars:[[0,1],[2]]", Err(NotReached(Maker)))]
#[case(false, "pairing phase:0,pairs:[]", Err(WrongGoal))]
fn breaker_within_one(#[case] wins: bool, #[case] steps: &str, #[case] expected: Result<(), Fault>) {
    let question = json!({"player": "breaker", "within": 1});
    assert_eq!(ask(&game("ab cd", "BM"), question, json!({"wins": wins}), steps), expected);
}

#[test]
fn the_close_keeps_to_first_moves_and_the_bound() {
    let mut board = game("ab ac", "MB");
    let steps = format!("{FORK}; close cites:[{{back:1,cell:0}}]");
    board.first_moves = Some(vec![Cell(1)]);
    assert_eq!(maker_wins(&board, true, &steps), Err(FirstMoveNotAllowed("a".into())));
    let mut board = game("a bc", "MB");
    board.schedule.length = Some(1);
    let detour = "reached side:maker,own:[0]; move phase:0,cell:0,cite:{back:1};
        replies phase:1,cites:[{back:1}]";
    assert_eq!(maker_wins(&board, true, detour), Err(Uncovered(Breaker, "a".into())));
    let late = "reached side:maker,own:[0]; move phase:0,cell:1,cite:{back:1}; close cites:[{back:1}]";
    board.schedule.cycle = vec![Maker];
    let late = late.replace("[{back:1}]", "[{back:1,cell:0}]");
    assert_eq!(maker_wins(&board, true, &late), Err(WinTooLong(2)));
}

#[test]
fn an_empty_set_in_a_strong_game_is_refused() {
    let mut board = strong("a", "MB");
    board.goal.groups_mut().for_each(|sets| sets.push(vec![]));
    board.breaker_sets = Some(board.goal.sets().to_vec());
    assert_eq!(maker_wins(&board, true, "close cites:[]"), Err(Game(InvalidGame::BothHaveWon)));
}

#[rstest]
#[case(json!({"wins": false, "moves": 2}), AnswerContradictsItself("moves"))]
#[case(json!({"wins": true, "outcome": "draw"}), AnswerContradictsItself("outcome"))]
#[case(json!({"wins": true, "openings": [3]}), AnswerContradictsItself("openings"))]
#[case(json!({"wins": true, "openings": [0]}), Unfinished)]
#[case(json!({"wins": true, "moves": 2}), Unfinished)]
fn every_part_of_an_answer_needs_proof(#[case] answer: serde_json::Value, #[case] fault: Fault) {
    let steps = format!("{FORK}; close cites:[{{back:1,cell:0}}]");
    assert_eq!(ask(&game("ab ac", "MB"), json!({"player": "maker"}), answer, &steps), Err(fault));
}
