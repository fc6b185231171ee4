//! Answers that a limit has left partly open.

use gamecert_check::Fault::{self, *};
use gamecert_check::game::Side;
use rstest::rstest;
use serde_json::{Value, json};

use crate::{FORK, ask, game};

#[rstest]
#[case(json!({"wins": true, "moves_between": [0, 2]}), Ok(()))]
// A bound of one move drops both sets.
#[case(json!({"wins": true, "moves_between": [0, 1]}), Err(NotReached(Side::Maker)))]
#[case(json!({"wins": true, "moves_between": [1, 2]}), Err(Unfinished))]
#[case(json!({"wins": true, "moves_between": [2, 2]}), Err(AnswerContradictsItself("moves")))]
#[case(json!({"wins": false, "moves_between": [0, 2]}), Err(AnswerContradictsItself("moves")))]
#[case(json!({"wins": true, "moves": 2, "moves_between": [0, 2]}), Err(AnswerContradictsItself("moves")))]
#[case(json!({"wins": true, "openings": [], "undecided": [0, 1, 2]}), Ok(()))]
#[case(json!({"wins": true, "openings": [], "undecided": [0, 1]}), Err(Unfinished))]
#[case(json!({"wins": true, "openings": [0], "undecided": [0, 1, 2]}), Err(AnswerContradictsItself("openings")))]
#[case(json!({"wins": true, "openings": [], "undecided": [1, 0, 2]}), Err(AnswerContradictsItself("openings")))]
#[case(json!({"wins": true, "openings": [], "undecided": [0, 1, 2, 3]}), Err(AnswerContradictsItself("openings")))]
#[case(json!({"wins": true, "undecided": [0]}), Err(AnswerContradictsItself("openings")))]
fn only_the_open_parts_need_no_proof(#[case] answer: Value, #[case] verdict: Result<(), Fault>) {
    let steps = format!("{FORK}; close cites:[{{back:1,cell:0}}]");
    assert_eq!(ask(&game("ab ac", "MB"), json!({"player": "maker"}), answer, &steps), verdict);
}
