//! Rules that fail, contradict themselves or are stopped.

use std::cell::{Cell, RefCell};
use std::collections::HashSet;
use std::rc::Rc;
use std::sync::atomic::Ordering;
use std::time::Duration;

use gamecert::Limits;
use gamecert::limits::Stop;
use gamecert::rules::{End, Error, Moves, Player, Question, Rules, TryRules, check, solve};
use rstest::rstest;

use crate::games::{Coins, Numbers};
use crate::{ALL_PARTS, NO_PARTS, solved};

type Position = (u32, Player);

/// Ten coins, with a hook before each question. If that gives true, the answer is altered.
struct Hooked<F>(F);

impl<E, F: Fn(&'static str, Position) -> Result<bool, E>> TryRules for Hooked<F> {
    type Position = Position;
    type Label = String;
    type Error = E;

    fn try_start(&self) -> Result<Position, E> {
        Ok((10 + u32::from(self.0("start", (10, Player::Zero))?), Player::Zero))
    }

    fn try_player(&self, &position: &Position) -> Result<Player, E> {
        Ok(if self.0("player", position)? { !position.1 } else { position.1 })
    }

    fn try_end(&self, &position: &Position) -> Result<Option<End>, E> {
        Ok(self.0("end", position)?.then_some(End::Draw))
    }

    fn try_moves(&self, &position: &Position) -> Result<Moves<String, Position>, E> {
        let mut moves = Coins(10).moves(&position);
        if self.0("fewer", position)? {
            moves.pop();
        } else if self.0("more", position)? {
            moves.push(("pass".into(), position));
        } else if self.0("elsewhere", position)? {
            moves[0].1.0 = 1;
        } else if self.0("order", position)? {
            moves.reverse();
        }
        Ok(moves)
    }

    fn poll(&self, _: usize) -> Result<(), E> {
        self.0("poll", (0, Player::Zero)).map(drop)
    }
}

#[test]
fn an_error_of_the_rules_comes_back_from_any_call() {
    // It is neither `Send` nor an `Error`.
    for last in 0.. {
        let calls = Cell::new(0);
        let rules =
            Hooked(
                |_, _| if calls.replace(calls.get() + 1) == last { Err(Rc::new(last)) } else { Ok(false) },
            );
        match solve(&rules, Question::default(), ALL_PARTS, &Limits::default()) {
            Err(error) => assert_eq!((error, calls.get()), (Error::Rules(Rc::new(last)), last + 1)),
            Ok(_) => return assert!(last > 100 && calls.get() == last),
        }
    }
}

#[test]
fn the_rules_get_each_question_once_for_the_search_and_once_for_the_check() {
    let asked = RefCell::new(HashSet::new());
    let rules = Hooked(|question, position| {
        if question == "start" {
            asked.borrow_mut().clear();
        }
        if question == "poll" || asked.borrow_mut().insert((question, position)) {
            Ok(false)
        } else {
            Err(question)
        }
    });
    assert!(solve(&rules, Question::default(), ALL_PARTS, &Limits::default()).unwrap().wins);
}

/// Alters the second answer to this question.
fn fickle(question: &'static str, coins: u32) -> Result<bool, String> {
    let calls = Cell::new(0);
    let rules = Hooked(|asked, position: Position| {
        let is_it = asked == question && position == (coins, Player::BOTH[coins as usize % 2]);
        Ok::<_, String>(is_it && calls.replace(calls.get() + 1) > 0)
    });
    let result = solve(&rules, Question::default(), NO_PARTS, &Limits::default());
    result.map(|solution| solution.wins).map_err(|error| error.to_string())
}

#[rstest]
#[case("player", "`player` was 1, and then 0")]
#[case("end", "`end` was none, and then a draw")]
#[case("fewer", r#"the move "take 2" is gone"#)]
#[case("more", r#"the move "pass" is new"#)]
#[case("elsewhere", r#"the move "take 1" led to two positions that are not equal"#)]
fn a_second_answer_is_an_error_with_its_line(#[case] question: &'static str, #[case] what: &str) {
    let message = format!(
        r#"the rules are not valid: after "take 1", they answered differently when asked twice: {what}"#
    );
    assert_eq!(fickle(question, 9), Err(message));
}

#[test]
fn the_order_of_moves_may_change_but_not_the_start() {
    assert_eq!(fickle("order", 9), Ok(true));
    assert!(fickle("start", 10).unwrap_err().ends_with("the two starts are not equal"));
}

#[test]
fn two_moves_with_one_label_are_an_error() {
    let game = Numbers { player: |_| 0, moves: |n| vec![n + 1; if n == 100 { 2 } else { 1 }], end: |_| None };
    let error = solve(&game, Question::default(), NO_PARTS, &Limits::default()).unwrap_err();
    assert!(matches!(&error, Error::Invalid(invalid) if invalid.line.len() == 100));
    let message = error.to_string();
    assert!(message.starts_with("the rules are not valid: after the 100 moves 1 2 3 "), "{message}");
    assert!(message.ends_with(r#" 99 100, two moves have the label "101""#), "{message}");
}

#[test]
fn limits_stop_a_solve_and_a_check() {
    let certificate = solved(&Coins(10), NO_PARTS).certificate;
    let (late, mut small, interrupted) =
        (Limits::default().renewed(Some(Duration::ZERO)), Limits::default(), Limits::default());
    small.memory = 100;
    interrupted.progress.interrupted.store(true, Ordering::Relaxed);
    for (limits, stop) in [(late, Stop::Timeout), (small, Stop::Memory), (interrupted, Stop::Interrupted)] {
        let result = solve(&Coins(10), Question::default(), NO_PARTS, &limits);
        assert_eq!(result.unwrap_err(), Error::Stopped(stop.clone()));
        assert_eq!(check(&Coins(10), &certificate[..], &limits).unwrap_err(), Error::Stopped(stop));
    }
}

#[test]
fn an_interruption_is_heeded_before_the_next_question() {
    let limits = Limits::default();
    let rules = Hooked(|question, (coins, _): Position| {
        let is_late =
            limits.progress.interrupted.fetch_or(question == "end" && coins == 5, Ordering::Relaxed);
        if is_late && question != "poll" { Err(question) } else { Ok(false) }
    });
    let result = solve(&rules, Question::default(), NO_PARTS, &limits);
    assert_eq!(result.unwrap_err(), Error::Stopped(Stop::Interrupted));
}
