//! A question as a contest with no draw: can the attacker see to it that the filler owns a set in time?

use super::{Convention, Game};
use crate::game::{BySide, Side};
use crate::positional::Question;

/// Its methods take the number of free cells, which tells how far play has come.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Task {
    pub convention: Convention,
    pub attacker: Side,
    pub filler: Side,
    pub move_size: usize,
    /// The free cells at the start.
    free: usize,
    /// Who gets each stone, as far as stones count.
    turns: Vec<Side>,
    /// For each turn, and for the end: the stones that a side has still to get.
    stones_left: BySide<Vec<usize>>,
    /// The first turn from which a side never gets two stones running.
    single_from: BySide<usize>,
    /// One past the filler's last turn.
    filler_end: usize,
}

impl Task {
    /// `question` has a bound only if its player can be the attacker.
    pub fn new(game: &Game, Question { player, within }: Question) -> Task {
        let (convention, move_size, free) = (game.convention, game.move_size(), game.board.free_count());
        let filler = convention.filler_for(player).unwrap_or(Side::Maker);
        let attacker = convention.winner_if_filled_by(filler);
        let length = if convention == Convention::WaiterClient { free - free % move_size } else { free };
        let mut turns = Vec::from_iter(game.board.schedule.turns(length));
        // Play is cut where the attacker would need one move too many. Each round starts with a stone of Client's.
        let counted = if convention.has_offers() { Side::Maker } else { attacker };
        let mut moves = (0..length).filter(|&turn| turns[turn] == counted);
        let end = within.and_then(|bound| moves.nth(bound as usize));
        turns.truncate(end.unwrap_or(length));
        let stones_left = BySide::from_fn(|side| {
            let mut left = vec![0; turns.len() + 1];
            (0..turns.len())
                .rev()
                .for_each(|turn| left[turn] = left[turn + 1] + usize::from(turns[turn] == side));
            left
        });
        let one_past = |turn: Option<usize>| turn.map_or(0, |turn| turn + 1);
        let single_from =
            BySide::from_fn(|side| one_past(turns.windows(2).rposition(|two| two == [side; 2])));
        let filler_end = one_past(turns.iter().rposition(|&side| side == filler));
        Task { convention, attacker, filler, move_size, free, turns, stones_left, single_from, filler_end }
    }

    pub fn stones_left(&self, side: Side, free: usize) -> usize {
        self.stones_left[side].get(self.free - free).copied().unwrap_or(0)
    }

    /// Who moves while no offer is open. `None` once no stone counts any more.
    pub fn mover(&self, free: usize) -> Option<Side> {
        let side = *self.turns.get(self.free - free)?;
        Some(if self.convention.has_offers() { Side::Breaker } else { side })
    }

    /// Whether this is Client-Waiter, and played until the board is full.
    pub fn is_whole_client_waiter(&self) -> bool {
        self.convention == Convention::ClientWaiter && self.turns.len() == self.free
    }

    /// Whether the filler can avoid sets of these sizes, by always taking a cell of the least weight.
    pub fn is_potential_low(&self, sizes: impl Iterator<Item = usize>, free: usize) -> bool {
        // Sound: let a set of s cells weigh b^-s, so that a filled set weighs 1, and a cell as much as its sets.
        let (base, slack) = match self.convention {
            Convention::ClientWaiter => return false,
            // A random one of b offered cells keeps the expected sum or lowers it, so some choice does.
            Convention::WaiterClient => (self.move_size, 0),
            _ if self.free - free < self.single_from[self.filler] => return false,
            // The lightest cell adds no more than the rival's next stone removes. A last stone may double the sum.
            _ => (2, usize::from(self.filler_end == self.turns.len())),
        };
        let mut counts = vec![0; free + 1];
        sizes.for_each(|size| counts[size.saturating_sub(slack)] += 1);
        // The whole part of the sum, by carrying from the lightest sets up.
        counts.iter().rfold(0, |carry, count| carry / base + count) == 0
    }

    /// Whether a pair in each set lets the defender keep the filler from every set.
    pub fn heeds_pairs(&self, free: usize) -> bool {
        match self.convention {
            Convention::WaiterClient => false,
            // Sound: Waiter offers the pairs, and gets one cell of each.
            Convention::ClientWaiter => true,
            // Sound: the filler answers a stone in a pair with its partner, else takes an unpaired cell, else opens
            // a pair. That gives the filler one cell of each pair and half of the rest, which serves for every turn.
            _ => Side::BOTH.into_iter().all(|side| self.free - free >= self.single_from[side]),
        }
    }

    /// Whether so many sets of one cell win for an attacker who has no set to avoid.
    pub fn is_won_by_singles(&self, singles: usize) -> bool {
        match self.convention {
            Convention::WaiterClient => false,
            // Sound: the cell is offered at some time, or is the lone last one.
            Convention::ClientWaiter => singles > 0 && self.is_whole_client_waiter(),
            // Sound: the attacker takes other cells, and those are gone by the filler's last turn.
            _ => self.free - singles < self.filler_end,
        }
    }
}
