//! The rules once more, plain minimax on whole sums, and random games.

use std::collections::HashMap;

use gamecert::checker::impartial::{Game, Graph, Move, Part, Piece, Rules};
use rand::Rng;
use rand_chacha::ChaCha8Rng;

/// Pieces with their parts, sorted.
pub type State = Vec<(usize, Piece)>;

pub fn options(rules: &Rules, piece: Piece) -> Vec<Piece> {
    let splits = |rest: u64| (1..rest).filter(move |a| 2 * a <= rest).map(move |a| Piece::Two(a, rest - a));
    match (rules, piece) {
        (Rules::Nim, Piece::One(heap)) => (0..heap).map(Piece::One).collect(),
        (Rules::Subtraction(amounts), Piece::One(heap)) => {
            amounts.iter().filter_map(|&amount| heap.checked_sub(amount)).map(Piece::One).collect()
        }
        (Rules::Octal(digits), Piece::One(heap)) => {
            let mut found = vec![];
            for (rest, digit) in (0..=heap).rev().zip(digits) {
                found.extend((digit & 1 > 0 && rest == 0).then_some(Piece::One(0)));
                found.extend((digit & 2 > 0 && rest > 0).then_some(Piece::One(rest)));
                found.extend(splits(if digit & 4 > 0 { rest } else { 0 }));
            }
            found
        }
        (Rules::GrundysGame, Piece::One(heap)) => {
            splits(heap).filter(|split| matches!(split, Piece::Two(a, b) if a != b)).collect()
        }
        (Rules::Wythoff, Piece::Two(a, b)) => {
            let smaller = (0..=a).flat_map(|c| (0..=b).map(move |d| (c, d))).filter(|&pair| pair != (a, b));
            smaller
                .filter(|&(c, d)| c == a || d == b || a - c == b - d)
                .map(|(c, d)| Piece::Two(c, d))
                .collect()
        }
        (Rules::Graph(graph), Piece::One(node)) => {
            graph.moves[node as usize].iter().map(|&next| Piece::One(next.into())).collect()
        }
        _ => panic!("{piece} is no piece of {rules}"),
    }
}

pub struct Minimax<'a> {
    game: &'a Game,

    known: HashMap<State, (bool, u32)>,
}

impl<'a> Minimax<'a> {
    pub fn new(game: &'a Game) -> Self {
        Minimax { game, known: HashMap::new() }
    }

    pub fn start(&self) -> State {
        state(self.game.parts.iter().map(|part| &part.pieces))
    }

    pub fn moves(&self, state: &State) -> Vec<(Move, State)> {
        let mut moves = vec![];
        for (index, &(part, from)) in state.iter().enumerate() {
            let rules = &self.game.parts[part].rules;
            for to in options(rules, from) {
                let mut next = state.clone();
                next.remove(index);
                match to {
                    Piece::Two(a, b) if *rules != Rules::Wythoff => {
                        next.extend([a, b].map(|it| (part, Piece::One(it))))
                    }
                    _ => next.push((part, to)),
                }
                next.sort_unstable();
                moves.push((Move { part, from, to }, next));
            }
        }
        moves.sort_unstable();
        moves.dedup();
        moves
    }

    /// Whether the player to move wins, and how many moves of their own the winner needs.
    pub fn result(&mut self, state: &State) -> (bool, u32) {
        if let Some(&result) = self.known.get(state) {
            return result;
        }
        let results: Vec<_> = self.moves(state).iter().map(|(_, next)| self.result(next)).collect();
        let result = match results.iter().filter(|(wins, _)| !wins).map(|&(_, moves)| moves).min() {
            Some(moves) => (true, moves + 1),
            None if results.is_empty() && self.game.misere => (true, 0),
            None => (false, results.iter().map(|&(_, moves)| moves).max().unwrap_or(0)),
        };
        self.known.insert(state.clone(), result);
        result
    }

    /// Sorted.
    pub fn winning_moves(&mut self, state: &State) -> Vec<Move> {
        self.moves(state).into_iter().filter(|(_, next)| !self.result(next).0).map(|(it, _)| it).collect()
    }
}

pub fn state<'a>(pieces: impl Iterator<Item = &'a Vec<Piece>>) -> State {
    let mut state: State =
        pieces.enumerate().flat_map(|(part, all)| all.iter().map(move |&it| (part, it))).collect();
    state.sort_unstable();
    state
}

/// Grundy values by their definition, with every option looked at.
pub fn sequence(rules: &Rules, upto: u64) -> Vec<u64> {
    let mut values: Vec<u64> = vec![];
    for heap in 0..=upto {
        let options = options(rules, Piece::One(heap));
        let mut reached = vec![false; 2 * options.len() + 2 * heap as usize + 1];
        for option in options {
            let value = match option {
                Piece::One(rest) => values[rest as usize],
                Piece::Two(a, b) => values[a as usize] ^ values[b as usize],
            };
            reached[value as usize] = true;
        }
        values.push(reached.iter().position(|&is_reached| !is_reached).unwrap() as u64);
    }
    values
}

pub fn random_heap_rules(random: &mut ChaCha8Rng) -> Rules {
    match random.random_range(0..8) {
        0 => Rules::GrundysGame,
        1 | 2 => {
            Rules::Subtraction((1..9).filter(|&amount| amount == 3 || random.random_bool(0.3)).collect())
        }
        _ => {
            let mut digits = vec![if random.random_bool(0.15) { 4 } else { 0 }];
            digits.extend((0..random.random_range(0..4)).map(|_| random.random_range(0..8)));
            digits.push(random.random_range(1..8));
            Rules::Octal(digits)
        }
    }
}

pub fn random_graph(random: &mut ChaCha8Rng, count: u32) -> Graph {
    let heights: Vec<u32> = (0..count).map(|_| random.random_range(0..count)).collect();
    let moves = heights.iter().map(|&height| {
        (0..count).filter(|&next| heights[next as usize] < height && random.random_bool(0.6)).collect()
    });
    Graph { moves: moves.collect(), ids: (0..count).map(|node| format!("n{node}")).collect() }
}

/// Small enough for minimax. Equal pieces are frequent.
pub fn random_game(random: &mut ChaCha8Rng) -> Game {
    let count = random.random_range(1..=3);
    let size = [11, 7, 5][count - 1];
    let part = |_| {
        let rules = match random.random_range(0..7) {
            0 => Rules::Nim,
            1 => Rules::Wythoff,
            2 => Rules::Graph(random_graph(random, size as u32)),
            _ => random_heap_rules(random),
        };
        let mut pieces = vec![];
        for _ in 0..if count == 3 { 1 } else { random.random_range(1..=2) } {
            let piece = match rules {
                Rules::Wythoff => {
                    Piece::Two(random.random_range(0..size / 2), random.random_range(0..=size / 2))
                }
                _ => Piece::One(random.random_range(0..size)),
            };
            pieces.push(pieces.last().copied().filter(|_| random.random_bool(0.4)).unwrap_or(piece));
        }
        Part { rules, pieces }
    };
    Game::new((0..count).map(part).collect())
}
