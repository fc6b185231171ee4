//! Minimal sets against their definitions, and laws that tie one game to another.

use gamecert::checker::positional::Question;
use gamecert::game::{Cell, Game, Goal, Side};
use gamecert::input::Rules;
use gamecert::minimal::{transversals, with_listed_sets};
use gamecert::minimax::wins;
use gamecert::sample::Sampler;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use rstest::rstest;

use crate::common::family;

/// Maker-Breaker games on an empty board.
fn plain_games(seed: u64) -> impl Iterator<Item = Game> {
    let mut sampler = Sampler::new(seed, 8);
    (0..400).map(move |_| sampler.sample().game).map(|game| Game::new(game.cells, game.goal))
}

fn under(game: &Game, change: impl FnOnce(&mut Rules)) -> Game {
    let mut rules = Rules::default();
    change(&mut rules);
    rules.apply(game.clone()).unwrap()
}

/// The minimal sets that `holds` accepts, by trying all.
fn minimal(cells: usize, holds: impl Fn(&[Cell]) -> bool) -> Vec<Vec<Cell>> {
    let set =
        |bits: usize| (0..cells).filter(|cell| bits >> cell & 1 == 1).map(Cell::new).collect::<Vec<_>>();
    let is_minimal = |&bits: &usize| {
        holds(&set(bits)) && set(bits).iter().all(|cell| !holds(&set(bits ^ 1 << cell.index())))
    };
    let mut sets: Vec<_> = (0..1 << cells).filter(is_minimal).map(set).collect();
    sets.sort();
    sets
}

#[test]
fn transversals_are_the_minimal_sets_that_meet_every_set() {
    for game in plain_games(1) {
        let sets = game.goal.sets();
        let meets_all = |cells: &[Cell]| sets.iter().all(|set| set.iter().any(|cell| cells.contains(cell)));
        assert_eq!(transversals(sets).unwrap(), minimal(game.cells.len(), meets_all), "{game:?}");
    }
}

#[test]
fn a_connection_lists_the_minimal_sets_with_which_maker_has_won() {
    let mut random = ChaCha8Rng::seed_from_u64(2);
    for _ in 0..400 {
        let mut lists = |most| -> Vec<Vec<Cell>> {
            let count = random.random_range(0..=most);
            (0..count).map(|_| (0..8).map(Cell).filter(|_| random.random_ratio(1, 4)).collect()).collect()
        };
        let goal = Goal::Connect { hubs: lists(9), terminals: lists(5) };
        let game = Game::new((0..8).map(|cell| cell.to_string()).collect(), goal);
        let has_won = |cells: &[Cell]| {
            let mut position = game.clone();
            position.placed.maker = cells.to_vec();
            wins(&position, Question { player: Side::Maker, within: Some(0) })
        };
        assert_eq!(with_listed_sets(game.clone()).unwrap().goal.sets(), minimal(8, has_won), "{game:?}");
    }
}

#[test]
fn breaker_wins_a_game_exactly_when_maker_wins_its_dual_in_that_place() {
    let mut wins_seen = [0; 2];
    for game in plain_games(3).chain(["hex:3", "connectivity:4", "shannon:4,1,2"].map(family)) {
        for first in Side::BOTH {
            let breaker = Question { player: Side::Breaker, within: None };
            let breaker_wins = wins(&under(&game, |rules| rules.first = Some(first)), breaker);
            let dual = under(&game, |rules| (rules.dual, rules.first) = (true, Some(!first)));
            assert_eq!(wins(&dual, Question::default()), breaker_wins, "{game:?}");
            wins_seen[usize::from(breaker_wins)] += 1;
        }
    }
    assert!(wins_seen.iter().all(|&count| count > 50), "{wins_seen:?}");
}

#[test]
fn a_strong_win_is_a_maker_win_and_a_breaker_win_is_a_strong_draw() {
    let mut strong_wins = 0;
    for game in plain_games(4).filter(|game| !game.goal.sets().contains(&vec![])) {
        let strong = under(&game, |rules| rules.strong = true);
        assert!(!wins(&strong, Question { player: Side::Breaker, within: None }), "{game:?}");
        if wins(&strong, Question::default()) {
            strong_wins += 1;
            assert!(wins(&game, Question::default()), "{game:?}");
        }
    }
    assert!(strong_wins > 30, "{strong_wins}");
}

/// The spanning trees are counted by Cayley's formula.
#[rstest]
#[case("hex:3", 11)]
#[case("hex:4", 54)]
#[case("hex:5", 365)]
#[case("hex:6", 3848)]
#[case("connectivity:7", 16807)]
fn has_the_known_number_of_minimal_sets(#[case] name: &str, #[case] count: usize) {
    assert_eq!(with_listed_sets(family(name)).unwrap().goal.sets().len(), count);
}

#[test]
fn the_dual_of_hex_is_as_large_as_hex() {
    assert_eq!(under(&family("hex:5"), |rules| rules.dual = true).goal.sets().len(), 365);
}

#[rstest]
#[case(20, 2, "limit of 1000000 sets")]
#[case(3000, 1, "limit of 2000 cells in one set")]
fn too_large_a_dual_is_refused(#[case] count: u32, #[case] size: u32, #[case] cause: &str) {
    let disjoint: Vec<Vec<Cell>> =
        (0..count).map(|set| (set * size..).take(size as usize).map(Cell).collect()).collect();
    let message = transversals(&disjoint).unwrap_err().to_string();
    assert!(message.contains(cause), "{message}");
}
