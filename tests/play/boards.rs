//! Each layout is recognised from the game alone, and drawn.

use gamecert::board::{Board, Mark};
use gamecert::game::{Game, Goal, Side};
use gamecert::minimal::with_listed_sets;
use rstest::rstest;

use crate::family;

/// With Maker on the first cell, and Breaker's latest stone on the last.
fn drawn(game: &Game) -> String {
    let mut marks = Mark::at_start(game);
    marks[0] = Mark::Stone(Side::Maker);
    marks[game.cells.len() - 1] = Mark::Latest(Side::Breaker);
    format!("\n{}", Board::of(game).draw(game, &marks))
}

const HEX: &str = "
     a   b   c
      x   x   x
  1 o  X   .   .  o
    2 o  .   .  (O) o
          x   x   x";

#[rstest]
#[case(
    "mnk:3,2,2",
    "
     a  b  c
  1  X  .  .
  2  .  . (O)"
)]
#[case("hex:3,2", HEX)]
#[case(
    "cube:2,3",
    "
     1.*.*     2.*.*
     1  2      1  2
  1  X  .   1  .  .
  2  .  .   2  . (O)"
)]
#[case(
    "clique:4,3",
    "
     2  3  4
  1  X  .  .
  2     .  .
  3       (O)"
)]
#[case(
    "progression:4,3",
    "
  X:    1
  O:    4
  Free: 2 3
  Maker's open sets:
    {1=X 2 3}"
)]
fn draws(#[case] name: &str, #[case] picture: &str) {
    assert_eq!(drawn(&family(name)), picture);
}

#[test]
fn knows_hex_by_its_paths_and_takes_no_other_grid_for_it() {
    assert_eq!(drawn(&with_listed_sets(family("hex:3,2")).unwrap()), HEX);
    assert!(drawn(&family("hex:19")).contains("19 o "));
    for name in
        ["mnk:3,3,3", "mnk:1,3,3", "mnk:2,2,2", "polyomino:el,2", "polyomino:tic,2,3", "polyomino:tippy,3"]
    {
        assert!(!drawn(&family(name)).contains('x'), "{name}");
    }
}

#[rstest]
#[case("v1 v2 v3")]
#[case("a1 A1")]
#[case("a1 a01")]
#[case("a1 zzzzz4000000000")]
#[case("1.1 1.2 4000000000.1")]
#[case("a-b a-b#2")]
#[case("a-a - é")]
fn lists_cells_that_only_look_like_a_board(#[case] names: &str) {
    let game = Game::new(names.split(' ').map(String::from).collect(), Goal::Fill { sets: vec![] });
    assert!(Board::of(&game).picture(&Mark::at_start(&game)).is_none());
    assert!(drawn(&game).contains("X:"));
}
