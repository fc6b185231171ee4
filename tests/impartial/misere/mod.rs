//! Misère play.

mod certificates;
mod commands;
mod properties;

use gamecert::checker::impartial::{Game, Part, Piece, Rules};
use rand::Rng;
use rand_chacha::ChaCha8Rng;

use crate::oracle::{random_game, random_graph, random_heap_rules};

fn misere(name: &str) -> Game {
    Game { misere: true, ..crate::game(name) }
}

/// Small games are mostly tame, so every other one has a part that is larger.
fn random_misere(random: &mut ChaCha8Rng) -> Game {
    if random.random_bool(0.5) {
        return Game { misere: true, ..random_game(random) };
    }
    let rules = match random.random_range(0..4) {
        0 => Rules::Graph(random_graph(random, 13)),
        1 => Rules::Octal(vec![0, random.random_range(0..8), 7]),
        _ => random_heap_rules(random),
    };
    let mut parts = vec![Part { rules, pieces: vec![Piece::One(random.random_range(5..13))] }];
    let [a, b] = [4, 4].map(|end| random.random_range(0..end));
    match random.random_range(0..5) {
        0 => parts.push(Part { rules: Rules::Nim, pieces: vec![Piece::One(a + b)] }),
        1 => parts.push(Part { rules: Rules::Wythoff, pieces: vec![Piece::Two(a, b)] }),
        2 => parts.push(Part { rules: random_heap_rules(random), pieces: vec![Piece::One(a + b)] }),
        3 => parts[0].pieces.push(Piece::One(a + b)),
        _ => {}
    }
    Game { parts, misere: true }
}
