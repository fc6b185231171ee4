//! The ground truth: minimax on the stones themselves, by the rules alone. It uses none of the checker's reductions.

use gamecert_check::convention::{Convention, Game, Moves, Position, Step};
use gamecert_check::game::{BySide, Cell, Side};
use gamecert_check::positional::Question;
use rustc_hash::FxHashMap;

use super::engine::{Engine, require_room};
use crate::base::limits::{Limits, Stop};

/// A bit for each cell that is free at the start.
type Stones = BySide<u64>;

pub(super) struct Minimax {
    convention: Convention,
    question: Question,
    move_size: usize,
    cells: Vec<Cell>,
    turns: Vec<Side>,
    /// What each side lacks at the start of the sets that it can fill.
    sets: BySide<Vec<u64>>,
    table: FxHashMap<Stones, Side>,
    visits: u64,
}

impl Minimax {
    pub fn new(game: &Game, question: Question) -> Result<Minimax, Stop> {
        let (board, cells) = (&game.board, game.board.legal_first_moves());
        if cells.len() > 64 {
            return Err(Stop::TooLarge("minimax takes at most 64 free cells".into()));
        }
        let sets = BySide::from_fn(|side: Side| {
            let fills = side == Side::Maker || game.convention == Convention::AvoiderAvoider;
            let is_open =
                |set: &&Vec<Cell>| fills && !set.iter().any(|cell| board.placed[!side].contains(cell));
            board.goal.sets().iter().filter(is_open).map(|set| bits(&cells, set)).collect()
        });
        let (convention, move_size, turns) =
            (game.convention, game.move_size(), board.schedule.turns(cells.len()).collect());
        Ok(Minimax {
            convention,
            question,
            move_size,
            cells,
            turns,
            sets,
            table: Default::default(),
            visits: 0,
        })
    }

    /// Who moves next, and how many cells the move has. `None` if play is over with no set filled.
    fn turn(&self, stones: Stones, offer: u64) -> Option<(Side, usize)> {
        let (played, Question { player, within }) =
            ((stones.maker | stones.breaker).count_ones(), self.question);
        let (side, free) = (*self.turns.get(played as usize)?, self.cells.len() - played as usize);
        let has_used_all = |side: Side| within == Some(stones[side].count_ones());
        match self.convention {
            Convention::WaiterClient if free < self.move_size => None,
            Convention::WaiterClient | Convention::ClientWaiter if has_used_all(Side::Maker) => None,
            Convention::WaiterClient | Convention::ClientWaiter if offer == 0 => {
                Some((Side::Breaker, self.move_size.min(free)))
            }
            Convention::WaiterClient | Convention::ClientWaiter => Some((Side::Maker, 1)),
            _ => (side != player || !has_used_all(player)).then_some((side, 1)),
        }
    }

    fn value(&mut self, stones: Stones, offer: u64, limits: &Limits) -> Result<Side, Stop> {
        let has_filled = |&side: &Side| self.sets[side].iter().any(|set| set & !stones[side] == 0);
        if let Some(side) = Side::BOTH.into_iter().find(has_filled) {
            return Ok(if self.convention == Convention::ClientWaiter { side } else { !side });
        }
        let Some((mover, _)) = self.turn(stones, offer) else {
            return Ok(match self.convention {
                Convention::AvoiderEnforcer | Convention::WaiterClient => Side::Maker,
                Convention::ClientWaiter => Side::Breaker,
                Convention::AvoiderAvoider => !self.question.player,
            });
        };
        if let Some(&winner) = self.table.get(&stones).filter(|_| offer == 0) {
            return Ok(winner);
        }
        let winner = if self.winning_move(stones, offer, limits)?.is_some() { mover } else { !mover };
        if offer == 0 {
            self.table.insert(stones, winner);
        }
        Ok(winner)
    }

    fn winning_move(
        &mut self,
        stones: Stones,
        offer: u64,
        limits: &Limits,
    ) -> Result<Option<Vec<Cell>>, Stop> {
        let Some((mover, size)) = self.turn(stones, offer) else { return Ok(None) };
        let allowed = if offer == 0 { !(stones.maker | stones.breaker) } else { offer };
        let allowed =
            self.cells.iter().zip(0..).filter(|(_, bit)| allowed >> bit & 1 == 1).map(|(&cell, _)| cell);
        for cells in Moves::among(allowed.collect(), size) {
            self.visits += 1;
            if self.visits.is_multiple_of(1024) {
                limits.spend(1024)?;
                require_room(self.table.len(), limits)?;
            }
            let (mut next, taken) = (stones, bits(&self.cells, &cells));
            let is_offer = self.convention.has_offers() && offer == 0;
            if !is_offer {
                next[mover] |= taken;
                next.breaker |= offer & !taken;
            }
            if self.value(next, if is_offer { taken } else { 0 }, limits)? == mover {
                return Ok(Some(cells));
            }
        }
        Ok(None)
    }

    fn stones(&self, position: &Position) -> (Stones, u64) {
        let of = |side| {
            let own =
                self.cells.iter().zip(0..).filter(|(cell, _)| position.owners()[cell.index()] == Some(side));
            own.fold(0, |stones, (_, bit)| stones | 1 << bit)
        };
        (BySide::from_fn(of), bits(&self.cells, position.offer()))
    }
}

fn bits(all: &[Cell], some: &[Cell]) -> u64 {
    some.iter().filter_map(|cell| all.binary_search(cell).ok()).fold(0, |bits, bit| bits | 1 << bit)
}

impl Engine for Minimax {
    fn winner(&mut self, position: &Position, limits: &Limits) -> Result<Side, Stop> {
        let (stones, offer) = self.stones(position);
        self.value(stones, offer, limits)
    }

    fn step(&mut self, position: &Position, winner: Side, _: bool, limits: &Limits) -> Result<Step, Stop> {
        let (stones, offer) = self.stones(position);
        if self.turn(stones, offer).is_none_or(|(mover, _)| mover != winner) {
            return Ok(Step::Replies);
        }
        // The checker rejects an empty move, so a position that is not won ends the proof there.
        Ok(Step::Move(self.winning_move(stones, offer, limits)?.unwrap_or_default()))
    }
}
