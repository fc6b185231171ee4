//! The samples are varied enough for the other tests to mean something.

use gamecert::game::Side;
use gamecert::minimax;
use gamecert::sample::{Sample, Sampler};
use rstest::rstest;

#[rstest]
fn about_half_the_samples_are_won(#[values(6, 9)] cells: usize) {
    let won = Sampler::new(0, cells).take(1000).filter(|s| minimax::wins(&s.game, s.question)).count();
    assert!((400..=600).contains(&won), "{won} of 1000");
}

#[rstest]
#[case::no_cells(|s: &Sample| s.game.cells.is_empty())]
#[case::no_sets(|s: &Sample| s.game.goal.sets().is_empty())]
#[case::empty_set(|s: &Sample| s.game.goal.sets().iter().any(Vec::is_empty))]
#[case::full_board(|s: &Sample| s.game.cells.len() > 3 && s.game.free_count() == 0)]
#[case::bound_zero(|s: &Sample| s.question.within == Some(0))]
#[case::strong(|s: &Sample| s.game.breaker_sets.as_deref() == Some(s.game.goal.sets()))]
#[case::own_sets(|s: &Sample| s.game.breaker_sets.as_deref().is_some_and(|sets| sets != s.game.goal.sets()))]
#[case::bias(|s: &Sample| s.game.schedule.cycle.len() > 2)]
#[case::opening(|s: &Sample| !s.game.schedule.opening.is_empty())]
#[case::finite(|s: &Sample| s.game.schedule.length.is_some())]
#[case::first_moves(|s: &Sample| s.game.first_moves.is_some())]
#[case::bounded_breaker(|s: &Sample| s.question.player == Side::Breaker && s.question.within.is_some())]
fn every_convention_turns_up(#[case] is_of_the_kind: fn(&Sample) -> bool) {
    assert!(Sampler::new(0, 8).take(2000).filter(is_of_the_kind).count() >= 3);
}
