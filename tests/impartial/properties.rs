//! Every shortcut gives what the rules alone give.

use gamecert::arena::{self, Player, Question};
use gamecert::checker::impartial::{Game, Move, Part, Period, Piece, Rules, Worth};
use gamecert::impartial::{Position, Strategy, first_nodes, to_arena};
use gamecert::limits::Limits;
use gamecert::solve::{EngineKind, Options};
use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::oracle::{self, Minimax, random_game, random_heap_rules};
use crate::{decision, game, rules, solve, tabulate, values};

fn sorted(mut moves: Vec<Move>) -> Vec<Move> {
    moves.sort_unstable();
    moves
}

#[test]
fn the_winner_and_the_winning_moves_are_those_of_minimax() {
    for seed in 0..400 {
        let game = random_game(&mut ChaCha8Rng::seed_from_u64(seed));
        let (solution, mut minimax) = (solve(&game), Minimax::new(&game));
        let (decision, start) = (decision(&solution), minimax.start());
        assert_eq!(decision.wins, minimax.result(&start).0, "{game}");
        assert_eq!(sorted(decision.winning_moves.clone()), minimax.winning_moves(&start), "{game}");
        assert!(decision.complete, "{game}");
    }
}

#[test]
fn the_value_is_the_one_nim_heap_that_makes_the_sum_lost() {
    for seed in 0..60 {
        let mut game = random_game(&mut ChaCha8Rng::seed_from_u64(seed));
        let value = decision(&solve(&game)).value.unwrap();
        game.parts.push(Part { rules: Rules::Nim, pieces: vec![Piece::One(value)] });
        let mut minimax = Minimax::new(&game);
        assert!(!minimax.result(&minimax.start()).0, "{game}");
    }
}

#[test]
fn exactly_the_moves_of_the_rules_are_legal() {
    for seed in 0..200 {
        let game = random_game(&mut ChaCha8Rng::seed_from_u64(seed));
        let (strategy, minimax) = (solve(&game).found.strategy, Minimax::new(&game));
        let (start, legal) = (strategy.start(), minimax.moves(&minimax.start()));
        assert_eq!(sorted(strategy.moves(&start).collect()), legal.iter().map(|it| it.0).collect::<Vec<_>>());
        for (part, from) in minimax.start() {
            let pairs = (0..12).flat_map(|a| (0..12).map(move |b| Piece::Two(a, b)));
            for it in (0..12).map(Piece::One).chain(pairs).map(|to| Move { part, from, to }) {
                let next = strategy.play(&start, it).map(|next| oracle::state(next.pieces().iter()));
                assert_eq!(next.as_ref(), legal.iter().find(|legal| legal.0 == it).map(|it| &it.1), "{game}");
            }
        }
    }
}

/// A move in any piece, among the first of its many.
fn random_move(strategy: &Strategy, position: &Position, random: &mut ChaCha8Rng) -> Option<Move> {
    let some = oracle::state(position.pieces().iter()).into_iter().flat_map(|(part, from)| {
        strategy.game().parts[part].rules.options(from).take(300).map(move |to| Move { part, from, to })
    });
    some.collect::<Vec<_>>().choose(random).copied()
}

/// The winner has an answer to each of so many random moves, or until the loser has none.
fn assert_holds_out(game: &Game, rounds: usize, random: &mut ChaCha8Rng) {
    let solution = solve(game);
    let (strategy, mut position) = (&solution.strategy, solution.strategy.start());
    let answer = |position: &Position| {
        let it = strategy.winning_move(position);
        let it = it.unwrap_or_else(|| panic!("no answer at {} in {game}", strategy.name(position)));
        strategy.play(position, it).unwrap()
    };
    if decision(&solution).wins {
        position = answer(&position);
    }
    for _ in 0..rounds {
        assert_eq!(strategy.worth(&position), Worth::Value(0));
        let Some(it) = random_move(strategy, &position, random) else { return };
        position = answer(&strategy.play(&position, it).unwrap());
    }
}

#[test]
fn the_strategy_makes_the_last_move() {
    for seed in 0..300 {
        let random = &mut ChaCha8Rng::seed_from_u64(seed);
        let mut game = random_game(random);
        assert_holds_out(&game, usize::MAX, random);
        // Doubled, it is played by the mirror, with no table.
        game.parts.iter_mut().for_each(|part| part.pieces.extend_from_within(..));
        assert_eq!(solve(&game).evidence.steps, 1, "{game}");
        assert_holds_out(&game, usize::MAX, random);
    }
}

#[test]
fn the_strategy_holds_out_on_huge_heaps() {
    let random = &mut ChaCha8Rng::seed_from_u64(1);
    for name in [
        "nim@10^18,999999999999+octal:0.77@10^17,10^18+subtraction:2,4,7@10^16",
        "grundys-game@10^18,10^18,30+octal:0.6@10^18,10^18",
        "wythoff@10^18,10^17",
        "wythoff@10^18,10^17,10^17,10^18,7,9+nim@6",
    ] {
        assert_holds_out(&game(name), 25, random);
    }
}

#[test]
fn tables_and_periods_agree_with_the_definition() {
    let (mut periodic, upto) = (0, 500);
    for seed in 0..120 {
        let rules = random_heap_rules(&mut ChaCha8Rng::seed_from_u64(seed));
        let solution = solve(&Game::new(vec![Part { rules: rules.clone(), pieces: vec![Piece::One(upto)] }]));
        let expected = oracle::sequence(&rules, upto);
        assert_eq!(values(&solution, upto), expected, "{rules}");
        let Some(Period { preperiod, period }) = solution.strategy.period(0) else { continue };
        let holds = |start: u32, step: u32| {
            expected[start as usize..].iter().zip(&expected[(start + step) as usize..]).all(|(a, b)| a == b)
        };
        assert!((1..period).all(|shorter| !holds(preperiod, shorter)), "{rules}");
        assert!(preperiod == 0 || !holds(preperiod - 1, period), "{rules}");
        periodic += 1;
    }
    assert!(periodic > 40, "{periodic}");
}

#[test]
fn the_sparse_space_method_skips_nothing() {
    for name in ["octal:0.16", "octal:0.56", "octal:0.127", "octal:0.376", "octal:0.6", "grundys-game"] {
        let solution = solve(&game(&format!("{name}@3000")));
        assert!(crate::text(&solution).contains("sieve"), "{name}");
        assert_eq!(values(&solution, 3000), oracle::sequence(&rules(name), 3000), "{name}");
    }
}

#[test]
fn wythoffs_theorem_agrees_with_the_table() {
    let (table, random) =
        (tabulate(&Rules::Wythoff, Some(400)).1.found.strategy, &mut ChaCha8Rng::seed_from_u64(0));
    let lost = |piece| table.value(0, piece) == Some(0);
    let pairs = (130..=400).flat_map(|a| (0..=400).map(move |b| (a, b)));
    for (a, b) in pairs.filter(|&(a, b)| lost(Piece::Two(a, b)) || random.random_bool(0.002)) {
        let solution = solve(&game(&format!("wythoff@{a},{b}")));
        assert_eq!(solution.evidence.steps, 1, "no table is needed");
        let expected: Vec<Piece> = Rules::Wythoff.options(Piece::Two(a, b)).filter(|&it| lost(it)).collect();
        assert_eq!(decision(&solution).winning_moves.iter().map(|it| it.to).collect::<Vec<_>>(), expected);
        assert_eq!(decision(&solution).wins, !lost(Piece::Two(a, b)));
    }
}

#[rstest::rstest]
fn the_arena_has_the_winner_and_the_distance_of_minimax(#[values(false, true)] misere: bool) {
    let limits = Limits::default();
    for seed in 0..90 {
        let mut game = random_game(&mut ChaCha8Rng::seed_from_u64(seed));
        game.misere = misere;
        let (unfolded, mut minimax) = (to_arena(&game, &limits).unwrap(), Minimax::new(&game));
        let (mover_wins, moves) = minimax.result(&minimax.start());
        let player = if mover_wins { Player::Zero } else { Player::One };
        let mut options = Options::default();
        options.engine = [EngineKind::Search, EngineKind::Minimax, EngineKind::Sat][seed as usize % 3];
        for within in moves.saturating_sub(1)..=moves {
            let question = Question { player, within: Some(within) };
            let solution = arena::solve(&unfolded, question, &options, &limits).unwrap();
            assert_eq!(solution.wins(), within == moves, "{game} within {within}");
        }
        assert!(first_nodes(&game).iter().all(|(_, node)| unfolded.named(node).is_some()), "{game}");
    }
}
