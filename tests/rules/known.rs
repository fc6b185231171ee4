//! Games with known results, long games, and infinite ones.

use std::sync::{Mutex, MutexGuard, PoisonError};

use gamecert::Limits;
use gamecert::limits::Stop;
use gamecert::rules::{End, Error, Outcome, Player, Question, check, solve};

use crate::chomp::Chomp;
use crate::connect_four::ConnectFour;
use crate::games::{Coins, Nim, Numbers, Pursuit};
use crate::{ALL_PARTS, NO_PARTS, OPENINGS, OUTCOME, SHORTEST, solved};

const WON: Option<End> = Some(End::Win(Player::Zero));

/// The memory limit watches the whole process, so a test of it must not run beside a large game.
fn alone() -> MutexGuard<'static, ()> {
    static TURN: Mutex<()> = Mutex::new(());
    TURN.lock().unwrap_or_else(PoisonError::into_inner)
}

#[test]
fn connect_four_on_5_by_4_is_a_draw_from_a_tenth_of_its_positions() {
    let _turn = alone();
    let solution = solved(&ConnectFour { columns: 5, rows: 4 }, OUTCOME);
    assert_eq!(solution.to_string(), "Player 0 cannot force a win, nor can player 1: it is a draw.");
    assert!(solution.positions < 3_945_711 / 10, "{}", solution.positions);
}

#[test]
fn chomp_on_8_by_10_has_two_winning_first_moves() {
    let _turn = alone();
    let solution = solved(&Chomp { rows: 8, columns: 10 }, OPENINGS);
    let count = |wins| solution.openings.iter().flatten().filter(|it| it.1 == Some(wins)).count();
    assert_eq!((count(true), count(false)), (2, 77));
}

#[test]
fn nim_is_won_by_the_nim_sum() {
    for heaps in [[1, 3, 5, 7], [2, 3, 5, 7], [0, 0, 6, 6], [0, 0, 0, 0], [1, 2, 4, 8]] {
        assert_eq!(solved(&Nim(heaps), NO_PARTS).wins, heaps.iter().fold(0, |sum, it| sum ^ it) != 0);
    }
}

#[test]
fn a_robber_on_a_grid_escapes_one_cop_but_not_two() {
    assert_eq!(solved(&Pursuit { side: 8, cops: 1 }, OUTCOME).outcome, Some(Outcome::Draw));
    assert!(solved(&Pursuit { side: 5, cops: 2 }, NO_PARTS).wins);
}

#[test]
fn a_game_of_100_000_plies_needs_no_stack() {
    let _turn = alone();
    let line =
        Numbers { player: |n| n as usize % 2, moves: |n| vec![n + 1], end: |n| WON.filter(|_| n == 100_000) };
    assert_eq!(solved(&line, SHORTEST).moves, Some(50_000));
    let circle = Numbers { moves: |n| vec![(n + 1) % 100_000], ..line };
    assert_eq!(solved(&circle, OUTCOME).outcome, Some(Outcome::Draw));
    assert_eq!(solved(&Coins(10_000), SHORTEST).moves, Some(3334));
}

#[test]
fn a_win_is_found_beside_an_endless_line() {
    // The even numbers go on for ever with no choice, and the odd ones branch.
    let moves = |n| match n {
        0 => vec![2, 1],
        _ if n % 2 == 0 => vec![n + 2],
        _ => vec![2 * n + 1, 2 * n + 3],
    };
    let end = |n| WON.filter(|_| n % 2 == 1 && n > 500);
    let game = Numbers { player: |n| n as usize % 2, moves, end };
    assert_eq!(
        solved(&game, SHORTEST).to_string(),
        "Player 0 wins in 1 move, and no sooner, starting with 1."
    );
}

#[test]
fn an_infinite_game_ends_in_an_answer_or_at_a_limit() {
    let _turn = alone();
    let mut limits = Limits::default();
    limits.memory = 1 << 20;
    let endless = Numbers { player: |n| n as usize % 2, moves: |n| vec![n + 1, n + 3], end: |_| None };
    let result = solve(&endless, Question::default(), NO_PARTS, &limits);
    assert_eq!(result.unwrap_err(), Error::Stopped(Stop::Memory));
    let bounded = Question { within: Some(20), ..Question::default() };
    assert_eq!(solve(&endless, bounded, ALL_PARTS, &limits).unwrap().outcome, Some(Outcome::Draw));
    let perpetual = Numbers { moves: |n| if n == 0 { vec![1] } else { vec![n + 1, n - 1] }, ..endless };
    assert_eq!(solve(&perpetual, Question::default(), NO_PARTS, &limits).map(|it| it.wins), Ok(false));
}

#[test]
fn a_limit_leaves_the_proved_part_of_an_answer() {
    let _turn = alone();
    let mut limits = Limits::default();
    limits.memory = 1 << 20;
    // Player 0 wins in two moves by way of 1. After 2, player 1 moves for ever.
    let moves = |n| match n {
        0 => vec![2, 1],
        _ => vec![n + 2],
    };
    let game = Numbers { player: |n| usize::from(n > 1), moves, end: |n| WON.filter(|_| n == 3) };
    let solution = solve(&game, Question::default(), ALL_PARTS, &limits).unwrap();
    assert_eq!((solution.wins, &solution.stopped), (true, &Some(Stop::Memory)));
    assert_eq!((solution.moves, solution.moves_at_least, solution.moves_at_most), (None, Some(1), Some(2)));
    assert_eq!(solution.openings, Some(vec![("2".into(), None), ("1".into(), Some(true))]));
    let verdict = check(&game, &solution.certificate[..], &limits).unwrap();
    assert_eq!(verdict.answers(Question::default(), OUTCOME), Ok(()));
    assert!([SHORTEST, OPENINGS].iter().all(|&parts| verdict.answers(Question::default(), parts).is_err()));
}
