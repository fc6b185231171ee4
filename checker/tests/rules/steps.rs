//! Each rule: what it accepts, and the exact fault for each side condition.

use gamecert_check::Fault::{self, *};
use gamecert_check::game::Cell;
use gamecert_check::game::Side::{Breaker, Maker};
use rstest::rstest;

use crate::{FORK, game, maker_wins, strong};

#[rstest]
#[case::slow("abc", "slow within:2")]
#[case::pairing("ab cd", "pairing phase:0,pairs:[[0,1],[2,3]]")]
#[case::potential("abc ade", "potential phase:0,groups:[[2,1,0],[0,3,4]]")]
#[case::replies(
    "ab",
    "pairing phase:1,pairs:[[0,1]]; slow; move phase:1,cell:1,cite:{back:1};
    replies phase:0,cites:[{back:1,cell:0,also:[1]}]"
)]
#[case::parts(
    "ab cd",
    "symmetry map:[2,3,0,1]; pairing phase:0,pairs:[[0,1]]; image symmetry:0,cite:{back:1};
    parts phase:0,cites:[{back:1},{back:2,last:true}]"
)]
fn accepts_defence(#[case] sets: &str, #[case] steps: &str) {
    assert_eq!(maker_wins(&game(sets, "MB"), false, &format!("{steps}; close cites:[{{back:1}}]")), Ok(()));
}

#[rstest]
#[case("reached side:maker,own:[0]", NotReached(Maker))]
#[case("reached side:breaker,own:[0]", NotReached(Breaker))]
#[case("reached side:maker,own:[0,1,3]", NotFree(Cell(3)))]
#[case("slow bars:[[0]]", WrongGoal)]
#[case("pairing phase:0,pairs:[[0,1],[0,2]]", Overlap("a".into()))]
#[case("pairing phase:2,pairs:[]", NoSuchPhase(2))]
#[case("potential phase:0,groups:[[0,1],[0,2]]", PotentialTooHigh)]
#[case("potential phase:0,groups:[[]]", PotentialTooHigh)]
#[case("potential phase:0,groups:[[0,1,0]]", Overlap("a".into()))]
#[case("slow; move phase:0,cell:0,cite:{back:1}", WrongSide(Maker))]
#[case("pairing phase:1,pairs:[]; move phase:1,cell:0,cite:{back:1}", WrongPhase(0))]
#[case("slow; move phase:1,cell:9,cite:{back:1}", NotFree(Cell(9)))]
#[case("slow; move phase:1,cell:0,cite:{back:1,cell:0}", StrayField)]
#[case("slow; move phase:1,cell:0,cite:{back:0}", NoSuchLemma(0))]
#[case("slow; move phase:1,cell:0,cite:{back:2}", NoSuchLemma(2))]
#[case("slow; replies phase:0,cites:[{back:1,last:true},{back:1}]", NoSuchLemma(1))]
#[case("slow; replies phase:1,cites:[{back:1}]", WrongSide(Maker))]
#[case("slow; replies phase:0,within:0,cites:[{back:1}]", BadBound)]
#[case("reached side:maker,own:[0,1]; replies phase:1,within:1,cites:[{back:1}]", BadBound)]
#[case("slow within:1; replies phase:0,within:3,cites:[{back:1}]", DefenceTooShort(1))]
#[case("slow within:9; replies phase:0,cites:[{back:1}]", DefenceTooShort(9))]
#[case("slow zone:[1]; replies phase:0,cites:[{back:1}]", Uncovered(Maker, "b".into()))]
#[case("slow; replies phase:0,cites:[{back:1,except:[2]}]", Uncovered(Maker, "c".into()))]
#[case("slow zone:[1]; replies phase:0,cites:[{back:1,cell:1}]", MoveInZone("b".into()))]
#[case("slow; replies phase:0,cites:[{back:1,also:[1]}]", StrayField)]
#[case("reached side:maker,own:[0,1]; replies phase:1,cites:[{back:1,cell:2,also:[1]}]", WrongGoal)]
#[case("slow zone:[0]; parts phase:0,cites:[{back:1},{back:1}]", Overlap("a".into()))]
#[case("parts phase:1,cites:[]", NotAlternating)]
#[case("pairing phase:1,pairs:[]; parts phase:0,cites:[{back:1}]", WrongPhase(0))]
#[case("symmetry map:[1,0,2]", NotSymmetry)]
#[case("symmetry map:[0,1,1]", NotSymmetry)]
#[case("symmetry map:[0,1]", NotSymmetry)]
#[case("slow; image symmetry:0,cite:{back:1}", NoSuchSymmetry(0))]
#[case("symmetry map:[0,2,1]; image symmetry:0,cite:{back:1}", NoSuchLemma(1))]
#[case("close cites:[]", Uncovered(Maker, "a".into()))]
#[case("slow; close cites:[{back:1,except:[0]}]", StrayField)]
#[case("slow within:1; close cites:[{back:1}]", DefenceTooShort(1))]
#[case("slow own:[0]; close cites:[{back:1}]", MissingStone("a".into()))]
#[case("slow zone:[0]; close cites:[{back:1,cell:0}]", MoveInZone("a".into()))]
#[case("pairing phase:0,pairs:[[0,1]]; close cites:[{back:1}]", SetNotStopped(Maker, vec!["a".into(), "c".into()]))]
#[case("slow; move phase:1,cell:0,cite:{back:1}; replies phase:0,cites:[{back:1,cell:1,also:[0,2]}];
    close cites:[{back:1}]", SetNotStopped(Maker, vec!["a".into(), "c".into()]))]
fn rejects_defence(#[case] steps: &str, #[case] fault: Fault) {
    assert_eq!(maker_wins(&game("ab ac", "MB"), false, steps), Err(fault));
}

#[rstest]
#[case("close cites:[{back:1,cell:0}]", Ok(()))]
#[case("close cites:[]", Err(NoFirstMove))]
#[case("close cites:[{back:1,cell:1}]", Err(MissingStone("a".into())))]
#[case("close cites:[{back:1}]", Err(WrongPhase(0)))]
fn closes_attack(#[case] close: &str, #[case] expected: Result<(), Fault>) {
    assert_eq!(maker_wins(&game("ab ac", "MB"), true, &format!("{FORK}; {close}")), expected);
}

#[test]
fn a_cell_that_wins_is_not_dominated() {
    let steps = "reached side:maker,own:[0,1]; replies phase:1,cites:[{back:1,cell:2,also:[1]}]";
    assert_eq!(maker_wins(&strong("ab ac", "MB"), true, steps), Err(NotDominated("b".into())));
}

/// In `ab cd` Breaker holds `a`, and answers `c` with `d` and all else with `c`.
#[rstest]
#[case::excuses_a_cell("own:[0],", "close cites:[{back:1,cell:0}]", Ok(()))]
#[case::must_be_held("own:[0],", "close cites:[{back:1,cell:1}]", Err(MissingStone("a".into())))]
#[case::is_needed("", "", Err(Uncovered(Maker, "a".into())))]
#[case::must_be_free("own:[4],", "", Err(NotFree(Cell(4))))]
fn own_on_replies(#[case] own: &str, #[case] close: &str, #[case] expected: Result<(), Fault>) {
    let steps = format!(
        "slow zone:[0]; move phase:0,cell:2,cite:{{back:1}}; move phase:0,cell:3,cite:{{back:2}};
        replies phase:1,{own}cites:[{{back:2}},{{back:1}}]; {close}"
    );
    assert_eq!(maker_wins(&game("ab cd", "BM"), false, &steps), expected);
}

/// An untimed `slow` asks that every set be blocked, but one that the turns left cannot fill is no matter.
#[rstest]
#[case::out_of_reach("bc", Ok(()))]
#[case::within_reach("ab", Err(SetNotStopped(Maker, vec!["a".into(), "b".into()])))]
fn the_close_caps_a_defences_needs(#[case] set: &str, #[case] expected: Result<(), Fault>) {
    let mut board = game(&format!("{set} bcde"), "MB");
    board.first_moves = Some(vec![Cell(0)]);
    board.schedule.length = Some(3);
    assert_eq!(maker_wins(&board, false, "slow; close cites:[{back:1,cell:0}]"), expected);
}

/// Maker's one turn is the fourth, by when Breaker has filled `efg`.
#[test]
fn the_close_does_not_cap_an_attacks_needs() {
    let mut board = game("a b c d efg", "BBBM");
    board.breaker_sets = Some(crate::sets("efg"));
    let wins = (0..4)
        .map(|cell| format!("reached side:maker,own:[{cell}]; move phase:3,cell:{cell},cite:{{back:1}};"));
    let steps = String::from_iter(wins)
        + "replies phase:2,cites:[{back:1},{back:3}]; replies phase:2,cites:[{back:6},{back:8}];
        replies phase:1,cites:[{back:1},{back:2}]; close cites:[{back:1,cell:4}]";
    let set = ["e", "f", "g"].map(String::from).to_vec();
    assert_eq!(maker_wins(&board, true, &steps), Err(SetNotStopped(Breaker, set)));
}
