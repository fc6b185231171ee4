//! Games of several shapes, so that the search is not fitted to one.

use gamecert::rules::{End, Player, Rules};

/// Take one or two coins.
pub struct Coins(pub u32);

impl Rules for Coins {
    type Position = (u32, Player);
    type Label = String;

    fn start(&self) -> Self::Position {
        (self.0, Player::Zero)
    }

    fn player(&self, position: &Self::Position) -> Player {
        position.1
    }

    fn moves(&self, &(coins, mover): &Self::Position) -> Vec<(String, Self::Position)> {
        (1..=coins.min(2)).map(|taken| (format!("take {taken}"), (coins - taken, !mover))).collect()
    }
}

pub struct Nim(pub [u8; 4]);

impl Rules for Nim {
    type Position = ([u8; 4], Player);
    type Label = String;

    fn start(&self) -> Self::Position {
        (self.0, Player::Zero)
    }

    fn player(&self, position: &Self::Position) -> Player {
        position.1
    }

    fn moves(&self, &(heaps, mover): &Self::Position) -> Vec<(String, Self::Position)> {
        let leave = |heap: usize, size| {
            let mut after = heaps;
            after[heap] = size;
            (format!("{heap}:{size}"), (after, !mover))
        };
        (0..4).flat_map(|heap| (0..heaps[heap]).map(move |size| leave(heap, size))).collect()
    }
}

/// Two rows of pawns a side. They step forward, straight or diagonally, and capture diagonally. The far row wins.
pub struct Breakthrough {
    pub columns: i32,
    pub rows: i32,
}

impl Rules for Breakthrough {
    type Position = ([u32; 2], Player);
    type Label = i32;

    fn start(&self) -> Self::Position {
        let home = (1 << (2 * self.columns)) - 1;
        ([home, home << ((self.rows - 2) * self.columns)], Player::Zero)
    }

    fn player(&self, position: &Self::Position) -> Player {
        position.1
    }

    fn moves(&self, &(pawns, mover): &Self::Position) -> Vec<(i32, Self::Position)> {
        let (own, other, mut moves) = (mover.index(), (!mover).index(), vec![]);
        for from in (0..self.columns * self.rows).filter(|from| pawns[own] >> from & 1 == 1) {
            for side in (-1..=1).filter(|side| (0..self.columns).contains(&(from % self.columns + side))) {
                let to = from + side + [self.columns, -self.columns][own];
                if (pawns[own] | if side == 0 { pawns[other] } else { 0 }) >> to & 1 == 0 {
                    let mut after = pawns;
                    after[own] ^= 1 << from | 1 << to;
                    after[other] &= !(1 << to);
                    moves.push((100 * from + to, (after, !mover)));
                }
            }
        }
        moves
    }

    fn end(&self, (pawns, _): &Self::Position) -> Option<End> {
        let is_through = [pawns[0] >> ((self.rows - 1) * self.columns), pawns[1] & ((1 << self.columns) - 1)];
        Player::BOTH.into_iter().find(|player| is_through[player.index()] != 0).map(End::Win)
    }
}

/// Cops and a robber on a square grid, where every move can be undone. Each cop steps or stays, and then the robber.
pub struct Pursuit {
    pub side: i8,
    pub cops: usize,
}

impl Rules for Pursuit {
    /// Where the cops and then the robber stand, and which of them is to move.
    type Position = ([(i8, i8); 3], u8);
    type Label = &'static str;

    fn start(&self) -> Self::Position {
        let mut places = [(0, 0); 3];
        places[self.cops] = (self.side - 1, self.side - 1);
        (places, 0)
    }

    fn player(&self, position: &Self::Position) -> Player {
        Player::BOTH[usize::from(usize::from(position.1) == self.cops)]
    }

    fn moves(&self, &(places, turn): &Self::Position) -> Vec<(&'static str, Self::Position)> {
        let step = |(label, right, up)| {
            let (mut after, (x, y)) = (places, places[usize::from(turn)]);
            after[usize::from(turn)] = (x + right, y + up);
            let is_inside = [x + right, y + up].iter().all(|it| (0..self.side).contains(it));
            is_inside.then_some((label, (after, (turn + 1) % (self.cops as u8 + 1))))
        };
        [("N", 0, 1), ("E", 1, 0), ("S", 0, -1), ("W", -1, 0), ("stay", 0, 0)]
            .into_iter()
            .filter_map(step)
            .collect()
    }

    fn end(&self, (places, _): &Self::Position) -> Option<End> {
        places[..self.cops].contains(&places[self.cops]).then_some(End::Win(Player::Zero))
    }
}

/// A game on the numbers, from 0, by three functions.
#[derive(Clone, Copy)]
pub struct Numbers {
    pub player: fn(u64) -> usize,
    pub moves: fn(u64) -> Vec<u64>,
    pub end: fn(u64) -> Option<End>,
}

impl Rules for Numbers {
    type Position = u64;
    type Label = u64;

    fn start(&self) -> u64 {
        0
    }

    fn player(&self, &number: &u64) -> Player {
        Player::BOTH[(self.player)(number)]
    }

    fn moves(&self, &number: &u64) -> Vec<(u64, u64)> {
        (self.moves)(number).into_iter().map(|next| (next, next)).collect()
    }

    fn end(&self, &number: &u64) -> Option<End> {
        (self.end)(number)
    }
}
