//! Named games have the known numbers of cells and sets.

use rstest::rstest;

use crate::{family, sets};

#[rstest]
#[case("mnk:3,3,3", 9, 8)]
#[case("mnk:7,6,4", 42, 69)]
#[case("mnk:15,15,5", 225, 572)]
#[case("mnk:2,2,1", 4, 4)]
#[case("mnk:2,2,3", 4, 0)]
#[case("cube:4,3", 64, 76)]
#[case("cube:1,5", 1, 1)]
#[case("polyomino:snaky,9", 81, 320)]
#[case("polyomino:11-21-12,3,2", 6, 8)]
#[case("random:5,10,2,7", 5, 10)]
#[case("progression:178,5", 178, 3872)]
#[case("progression:4,1", 4, 4)]
#[case("progression:4,5", 4, 0)]
#[case("progression:0,3", 0, 0)]
#[case("schur:5", 5, 6)]
#[case("pythagorean:7825", 7825, 9472)]
#[case("clique:17,4", 136, 2380)]
#[case("clique:3,4", 3, 0)]
#[case("fano", 7, 7)]
#[case("tree:4", 15, 8)]
#[case("matching:8", 28, 105)]
#[case("matching:5", 10, 0)]
#[case("hamilton:7", 21, 360)]
#[case("hamilton:2", 1, 0)]
fn has_distinct_sets(#[case] name: &str, #[case] cells: usize, #[case] count: usize) {
    let game = family(name);
    assert_eq!(game.validate(), Ok(()));
    assert_eq!(
        (game.cells.len(), game.goal.sets().len(), game.canonical().goal.sets().len()),
        (cells, count, count)
    );
}

#[rstest]
#[case("progression:5,3", "1 2 3, 2 3 4, 3 4 5, 1 3 5")]
#[case("schur:4", "1 2, 1 2 3, 1 3 4, 2 4")]
#[case("pythagorean:13", "3 4 5, 6 8 10, 5 12 13")]
#[case("clique:4,3", "1-2 1-3 2-3, 1-2 1-4 2-4, 1-3 1-4 3-4, 2-3 2-4 3-4")]
fn has_these_sets(#[case] name: &str, #[case] expected: &str) {
    assert_eq!(sets(&family(name)), expected);
}

#[test]
fn columns_go_on_after_z() {
    assert_eq!(family("mnk:28,2,3").cells[25..29], ["z1", "aa1", "ab1", "a2"]);
}

#[test]
fn a_seed_names_the_same_game_in_every_release() {
    assert_eq!(sets(&family("random:9,3,3,1")), "2 7 9, 1 4 6, 3 5 6");
}

#[rstest]
#[case("mkn:3,3,3", "did you mean mnk?")]
#[case("polyomino:snakey,7", "did you mean snaky?")]
#[case("mnk:3,3", "mnk:W,H,K")]
#[case("mnk:0,3,3", "W must be")]
#[case("mnk:99999,99999,5", "limit")]
#[case("mnk:1000,1000,500", "limit")]
#[case("cube:9999,20", "limit")]
#[case("random:5,11,2,1", "only 10 sets")]
#[case("clique:100,5", "they have 752875200")]
#[case("clique:1000,500", "10^12 or more")]
#[case("progression:50000000,2", "it has 50000000")]
#[case("schur:100000", "they have 7499950000")]
#[case("hamilton:12", "they have 239500800")]
#[case("matching:18", "they have 310134825")]
#[case("connectivity:5000", "it has 12497500")]
#[case("tree:30", "it has 1073741823")]
#[case("shannon:4,1,9", "no vertex \"9\"")]
#[case("shannon:4,1,1", "must be different")]
#[case("matching:4,2", "is written matching:GRAPH")]
#[case("tree:5..3", "a range runs upwards")]
#[case("mnk:1..2000,1..2000,3", "4000000 games are more than the limit")]
#[case("fano:7", "is written fano")]
fn is_refused(#[case] name: &str, #[case] cause: &str) {
    let message = gamecert::families::build(name).unwrap_err().to_string();
    assert!(message.contains(cause), "{message}");
}
