//! Impartial games, against plain minimax and known values, and their certificates under damage.

mod commands;
#[path = "../common/mod.rs"]
mod common;
mod damage;
mod known;
mod misere;
mod oracle;
mod properties;
mod reading;
mod rejections;

use gamecert::checker::impartial::{Answer, Decision, Game, Listing, Piece, Rules};
use gamecert::game::Side;
use gamecert::impartial;
use gamecert::input::AnyGame;
use gamecert::limits::Limits;
use gamecert::solve::Options;

type Solution = gamecert::Solution<impartial::Analysis>;

fn game(name: &str) -> Game {
    match gamecert::families::build(name).unwrap() {
        AnyGame::Impartial(game) => game,
        other => panic!("{name} is {}", other.kind()),
    }
}

fn rules(name: &str) -> Rules {
    game(name).parts.remove(0).rules
}

/// Solved and checked, for the player to move.
fn solve(game: &Game) -> Solution {
    impartial::solve(game, Side::Maker, &Options::default(), &Limits::default()).unwrap()
}

fn decision(solution: &Solution) -> &Decision {
    let Answer::Position(decision) = &solution.answer else { panic!("not about a position") };
    decision
}

/// Listed and checked.
fn tabulate(rules: &Rules, upto: Option<u64>) -> (Listing, Solution) {
    let solution = impartial::values(rules, upto, &Options::default(), &Limits::default()).unwrap();
    let Answer::Values(listing) = solution.answer else { panic!("not a listing") };
    (listing, solution)
}

fn values(solution: &Solution, upto: u64) -> Vec<u64> {
    (0..=upto).map(|heap| solution.strategy.value(0, Piece::One(heap)).unwrap()).collect()
}

fn text(solution: &Solution) -> String {
    String::from_utf8(solution.certificate.clone()).unwrap()
}
