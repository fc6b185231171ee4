//! The reductions, the theorems and the search give what the rules alone give.

use gamecert::SolveError;
use gamecert::checker::impartial::{Class, Game, Move, Part, Piece, Worth};
use gamecert::game::Side;
use gamecert::impartial;
use gamecert::limits::{Limits, Stop};
use gamecert::solve::Options;
use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::{misere, random_misere};
use crate::oracle::{self, Minimax};
use crate::{decision, solve};

/// Returns the class of the start.
fn assert_agrees(game: &Game, minimax: &mut Minimax) -> Class {
    let (solution, start) = (solve(game), oracle::state(game.parts.iter().map(|part| &part.pieces)));
    let mut decision = decision(&solution).clone();
    decision.winning_moves.sort_unstable();
    assert_eq!(decision.wins, minimax.result(&start).0, "{game}");
    assert_eq!((decision.winning_moves, decision.complete), (minimax.winning_moves(&start), true), "{game}");
    solution.strategy.class(&solution.strategy.start()).unwrap()
}

#[test]
fn the_winner_and_the_winning_moves_are_those_of_minimax() {
    let mut counts = [0; 3];
    for seed in 0..3000 {
        let game = random_misere(&mut ChaCha8Rng::seed_from_u64(seed));
        counts[assert_agrees(&game, &mut Minimax::new(&game)) as usize] += 1;
    }
    assert!(counts.iter().all(|&count| count > 300), "fickle, firm and wild: {counts:?}");
}

#[test]
fn larger_heaps_and_their_doubles_are_those_of_minimax() {
    for (name, most) in [("octal:0.77", 20), ("octal:0.137", 26), ("octal:0.6", 20), ("grundys-game", 22)] {
        let rules = misere(name);
        let mut minimax = Minimax::new(&rules);
        for heap in 0..=most {
            assert_agrees(&misere(&format!("{name}@{heap}")), &mut minimax);
            assert_agrees(&misere(&format!("{name}@{0},{0}", heap / 2)), &mut minimax);
        }
    }
}

#[test]
fn wythoffs_game_is_tame_beside_any_small_nim_heap() {
    let rules = misere("wythoff@0,0+nim@0");
    let mut minimax = Minimax::new(&rules);
    for (a, b, heap) in (0..12).flat_map(|a| (0..12).flat_map(move |b| (0..4).map(move |heap| (a, b, heap))))
    {
        assert_ne!(assert_agrees(&misere(&format!("wythoff@{a},{b}+nim@{heap}")), &mut minimax), Class::Wild);
    }
}

#[test]
fn huge_heaps_are_answered_by_theorems() {
    for (name, wins) in [
        ("nim@1,3,5,7", false),
        ("nim@1,1", true),
        ("nim@1,1,1", false),
        ("nim@10^18,10^18", false),
        ("nim@10^18,1,1", true),
        // Whoever leaves one counter more than a multiple of 4 wins.
        ("subtraction:1,2,3@1000000000001", false),
        ("octal:0.333@1000000000001", false),
        ("subtraction:1,2,3@10^18", true),
        ("wythoff@10^18,10^18", true),
        ("wythoff@1618033,2618033", false),
    ] {
        let solution = solve(&misere(name));
        assert_eq!((decision(&solution).wins, solution.engine), (wins, "genus"), "{name}");
    }
    assert_eq!(decision(&solve(&misere("nim@10^18,1,1"))).winning_moves[0].to, Piece::One(1));
}

#[test]
fn a_huge_nim_heap_beside_a_wild_game_is_cut_to_the_one_size_that_wins() {
    for heap in 5..14 {
        let game = misere(&format!("nim@10^18+octal:0.77@{heap}"));
        let (solution, mut minimax) = (solve(&game), Minimax::new(&game));
        let [Move { part: 0, to, .. }] = decision(&solution).winning_moves[..] else { panic!("{game}") };
        assert!(!minimax.result(&vec![(0, to), (1, Piece::One(heap))]).0, "{game}");
    }
}

/// The winner has an answer to each of so many random moves, or until the loser has made the last.
fn assert_holds_out(game: &Game, rounds: usize, random: &mut ChaCha8Rng) {
    let solution = solve(game);
    let (strategy, mut position) = (&solution.strategy, solution.strategy.start());
    for is_winners_turn in
        [true, false].into_iter().cycle().skip((!decision(&solution).wins).into()).take(rounds)
    {
        let moves = position.pieces().iter().enumerate().flat_map(|(part, pieces)| {
            let options = move |&from| {
                game.parts[part].rules.options(from).take(99).map(move |to| Move { part, from, to })
            };
            pieces.iter().flat_map(options)
        });
        let (moves, name) = (moves.collect::<Vec<_>>(), strategy.name(&position));
        let Some(&any) = moves.choose(random) else { return assert!(is_winners_turn, "{game}") };
        assert_eq!(strategy.worth(&position) == Worth::Value(0), !is_winners_turn, "{name} in {game}");
        let it = if is_winners_turn { strategy.winning_move(&position) } else { Some(any) };
        position = strategy.play(&position, it.unwrap_or_else(|| panic!("{name} in {game}"))).unwrap();
    }
}

#[test]
fn the_strategy_leaves_the_last_move_to_the_loser() {
    for seed in 0..600 {
        let random = &mut ChaCha8Rng::seed_from_u64(seed);
        let mut game = random_misere(random);
        if random.random_bool(0.3) {
            game.parts.iter_mut().for_each(|Part { pieces, .. }| pieces.extend_from_within(..));
        }
        assert_holds_out(&game, usize::MAX, random);
    }
    let random = &mut ChaCha8Rng::seed_from_u64(0);
    for name in [
        "nim@10^18,999999999999+subtraction:2,4,7@10^16",
        "wythoff@10^18,10^17",
        "wythoff@1,10^18",
        "wythoff@10^18,10^17,10^17,10^18,7,9+nim@6",
        "octal:0.77@30+subtraction:2,4,7@10^18+nim@10^18",
    ] {
        assert_holds_out(&misere(name), 50, random);
    }
}

#[test]
fn the_search_stops_at_the_memory_limit() {
    let mut limits = Limits::default();
    limits.memory = 1 << 19;
    let result = impartial::solve(&misere("octal:0.77@100"), Side::Maker, &Options::default(), &limits);
    assert!(matches!(result, Err(SolveError::Stopped(Stop::Memory))));
}
