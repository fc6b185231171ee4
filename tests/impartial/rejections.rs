//! One defect each, and the exact reason for which the checker rejects it.

use gamecert::checker::impartial::ImpartialFault::*;
use gamecert::checker::impartial::Piece::{One, Two};
use gamecert::checker::impartial::{Move, Piece};
use gamecert::checker::{Fault, check};
use rstest::rstest;

const SUM: &str = r#"{"gamecert":1,"kind":"impartial","claim":{"game":[{"rules":"nim","pieces":[3]},{"rules":{"subtraction":[1,2]},"pieces":[100]}],"answer":{"position":{"player":0,"wins":true,"value":2,"winning_moves":[{"part":0,"from":3,"to":1}],"complete":true}}}}
{"table":{"part":1,"length":6}}
{"values":[0,1,2,0,1,2]}
{"period":{"preperiod":0,"period":3}}
{"close":{}}
"#;

const GRAPH: &str = r#"{"gamecert":1,"kind":"impartial","claim":{"game":[{"rules":{"graph":{"ids":["a","b","c"],"moves":[[1,2],[2],[]]}},"pieces":[0,1]}],"answer":{"position":{"player":0,"wins":true,"value":3,"winning_moves":[{"part":0,"from":0,"to":1}],"complete":true}}}}
{"table":{"part":0,"length":3}}
{"values":[2,1,0]}
{"close":{}}
"#;

const PAIR: &str = r#"{"gamecert":1,"kind":"impartial","claim":{"game":[{"rules":"wythoff","pieces":[[1,1]]}],"answer":{"position":{"player":0,"wins":true,"value":2,"winning_moves":[{"part":0,"from":[1,1],"to":[0,0]}],"complete":true}}}}
{"table":{"part":0,"length":4,"columns":2}}
{"values":[0,1,1,2]}
{"close":{}}
"#;

const MIRROR: &str = r#"{"gamecert":1,"kind":"impartial","claim":{"game":[{"rules":{"octal":[0,6]},"pieces":[900,900]}],"answer":{"position":{"player":0,"wins":false,"value":0,"winning_moves":[],"complete":true}}}}
{"close":{}}
"#;

const LISTING: &str = r#"{"gamecert":1,"kind":"impartial","claim":{"game":[{"rules":"grundys-game","pieces":[]}],"answer":{"values":{"upto":2,"period":null}}}}
{"table":{"part":0,"length":3}}
{"values":[0,0,0]}
{"close":{}}
"#;

fn at(part: usize, from: u64, to: Piece) -> Move {
    Move { part, from: One(from), to }
}

#[rstest]
#[case::value_too_low(SUM, "0,1,2]", "0,1,1]", NotMex(One(5), 1))]
#[case::value_too_high(SUM, "0,1,2]", "0,1,65535]", NotMex(One(5), 65535))]
#[case::too_many_values(SUM, "1,2]}\n", "1,2,0]}\n", WrongLength(6))]
#[case::too_few_values(SUM, "length\":6", "length\":99999999", WrongLength(99_999_999))]
#[case::huge_table(SUM, "length\":6", "length\":18446744073709551615", BadShape)]
#[case::table_of_nim(SUM, "part\":1,", "part\":0,", BadShape)]
#[case::no_such_part(SUM, "part\":1,", "part\":2,", OutOfPlace)]
#[case::second_table(SUM, "{\"close", "{\"table\":{\"part\":1,\"length\":1}}\n{\"close", OutOfPlace)]
#[case::period_too_short(SUM, "period\":3", "period\":2", NotPeriodic(0))]
#[case::period_unproved(SUM, "preperiod\":0", "preperiod\":2", TooFewValues(7))]
#[case::preperiod_late(SUM, "preperiod\":0", "preperiod\":1", NotLeast)]
#[case::period_zero(SUM, "period\":3", "period\":0", NoPeriodRule)]
#[case::period_left_out(SUM, "{\"period\":{\"preperiod\":0,\"period\":3}}", "", Undecided)]
#[case::wrong_winner(SUM, "wins\":true", "wins\":false", WrongAnswer)]
#[case::wrong_player(SUM, "player\":0", "player\":1", WrongAnswer)]
#[case::wrong_value(SUM, "value\":2", "value\":3", WrongAnswer)]
#[case::losing_move(SUM, "to\":1", "to\":2", NotWinning(at(0, 3, One(2))))]
#[case::split_in_nim(SUM, "to\":1", "to\":[0,1]", IllegalMove(at(0, 3, Two(0, 1))))]
#[case::absent_heap(SUM, "from\":3,\"to\":1", "from\":2,\"to\":0", IllegalMove(at(0, 2, One(0))))]
#[case::absent_part(SUM, "part\":0", "part\":9", IllegalMove(at(9, 3, One(1))))]
#[case::no_move(SUM, "{\"part\":0,\"from\":3,\"to\":1}", "", Fault::AnswerContradictsItself("winning_moves"))]
#[case::heap_too_large(SUM, "[100]", "[1000000000000000001]", BadPiece(One(1_000_000_000_000_000_001)))]
#[case::taking_nothing(SUM, "[1,2]}", "[0,2]}", BadAmounts)]
#[case::cut_off(SUM, "{\"close\":{}}", "", Fault::Unfinished)]
#[case::cycle(GRAPH, "[2],[]]", "[2],[2]]", Cyclic)]
#[case::move_to_nowhere(GRAPH, "[2],[]]", "[3],[]]", BadGraph)]
#[case::one_id_twice(GRAPH, "\"c\"", "\"a\"", BadGraph)]
#[case::node_value(GRAPH, "[2,1,0]", "[3,1,0]", NotMex(One(0), 3))]
#[case::node_left_out(GRAPH, "length\":3", "length\":2", BadShape)]
#[case::pair_value(PAIR, "1,1,2]", "1,1,3]", NotMex(Two(1, 1), 3))]
#[case::pair_value_past_a_gap(PAIR, "1,1,2]", "1,1,64]", NotMex(Two(1, 1), 64))]
#[case::no_columns(PAIR, ",\"columns\":2", "", BadShape)]
#[case::half_a_pair(PAIR, "[[1,1]]", "[1]", BadPiece(One(1)))]
#[case::unequal_halves(MIRROR, "900]", "901]", Undecided)]
#[case::third_copy(MIRROR, "900]", "900,900]", Undecided)]
#[case::passing(MIRROR, "[0,6]", "[2,6]", BadCode)]
#[case::listing_too_long(LISTING, "upto\":2", "upto\":3", Undecided)]
#[case::period_only_claimed(LISTING, "null", "{\"preperiod\":0,\"period\":1}", WrongAnswer)]
#[case::period_of_grundys_game(
    LISTING,
    "{\"close",
    "{\"period\":{\"preperiod\":0,\"period\":1}}\n{\"close",
    NoPeriodRule
)]
fn rejects(#[case] valid: &str, #[case] old: &str, #[case] new: &str, #[case] fault: impl Into<Fault>) {
    check(valid.as_bytes()).unwrap();
    assert_eq!(valid.matches(old).count(), 1);
    assert_eq!(check(valid.replace(old, new).as_bytes()).unwrap_err().fault, fault.into());
}

#[rstest]
#[case::nim("nim@3,3,1", "{\"part\":0,\"from\":3,\"to\":2},", "", NotListed(at(0, 3, One(2))))]
#[case::split(
    "octal:0.77@10+nim@3,4",
    "{\"part\":0,\"from\":10,\"to\":[3,5]},",
    "",
    NotListed(at(0, 10, Two(3, 5)))
)]
#[case::mirrored("octal:0.6@9000,9000+nim@1", "false", "true", NotListed(at(0, 9000, One(8999))))]
#[case::endless("wythoff@10^17,10^18", "false", "true", TooManyMoves)]
fn rejects_a_list_that_may_lack_a_move(
    #[case] name: &str,
    #[case] old: &str,
    #[case] new: &str,
    #[case] fault: impl Into<Fault>,
) {
    let valid = crate::text(&crate::solve(&crate::game(name)));
    assert_eq!(check(valid.replacen(old, new, 1).as_bytes()).unwrap_err().fault, fault.into());
}

#[test]
fn rejects_a_multiple_of_the_period() {
    let longer = SUM.replace("length\":6", "length\":9").replace("[0,1,2,", "[0,1,2,0,1,2,");
    let rejection = check(longer.replace("period\":3", "period\":6").as_bytes()).unwrap_err();
    assert_eq!(rejection.to_string(), "4: step 3 (period): the period or the preperiod is not the least");
}

#[test]
fn the_example_of_the_manual_is_what_is_written() {
    assert!(include_str!("../../docs/impartial.md").replace('\r', "").contains(SUM));
    assert_eq!(crate::text(&crate::solve(&crate::game("nim@3+subtraction:1,2@100"))), SUM);
}
