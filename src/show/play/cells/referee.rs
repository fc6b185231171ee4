//! The rules of play for one claim: whose turn it is, what is legal, and when it is over. It reads no proof.

use gamecert_check::game::{Cell, Game, Goal, Phase, Side};
use gamecert_check::positional::Claim;
use gamecert_check::positional::criteria::Groups;

use crate::base::text::printable;
use crate::show::play::{Ending, counted};

#[derive(Clone, Debug)]
pub(super) struct Position {
    pub owners: Vec<Option<Side>>,
    pub played: Vec<Cell>,
    phase: Phase,
    /// The attacker's stones so far.
    pub spent: u32,
}

#[derive(Clone, Copy)]
pub(super) struct Referee<'a> {
    pub game: &'a Game,
    pub claim: &'a Claim,
}

impl<'a> Referee<'a> {
    pub fn start(self) -> Position {
        let mut owners = vec![None; self.game.cells.len()];
        for side in Side::BOTH {
            self.game.placed[side].iter().for_each(|cell| owners[cell.index()] = Some(side));
        }
        Position { owners, played: vec![], phase: 0, spent: 0 }
    }

    pub fn mover(self, position: &Position) -> Side {
        self.game.schedule.mover(position.phase)
    }

    pub fn allows(self, position: &Position, cell: Cell) -> bool {
        let only = self.claim.task.first_moves.as_ref().filter(|_| position.played.is_empty());
        position.owners[cell.index()].is_none() && only.is_none_or(|cells| cells.binary_search(&cell).is_ok())
    }

    pub fn moves(self, position: &Position) -> impl Iterator<Item = Cell> {
        (0..position.owners.len()).map(Cell::new).filter(move |&cell| self.allows(position, cell))
    }

    pub fn place(self, position: &mut Position, cell: Cell) {
        let side = self.mover(position);
        position.owners[cell.index()] = Some(side);
        position.played.push(cell);
        position.spent += u32::from(side == self.claim.task.attacker);
        position.phase = self.game.schedule.next(position.phase);
    }

    /// The sets that `side` plays for.
    pub fn sets(self, side: Side) -> &'a [Vec<Cell>] {
        if side == Side::Maker {
            self.game.goal.sets()
        } else {
            self.game.breaker_sets.as_deref().unwrap_or_default()
        }
    }

    /// A cell with which the mover fills a set at once.
    pub fn finishing_move(self, position: &Position) -> Option<Cell> {
        let side = self.mover(position);
        let is_filling = side == Side::Breaker || matches!(self.game.goal, Goal::Fill { .. });
        self.sets(side).iter().filter(|_| is_filling).find_map(|set| {
            let mut lacking = set.iter().filter(|cell| position.owners[cell.index()] != Some(side));
            lacking.next().copied().filter(|&cell| lacking.next().is_none() && self.allows(position, cell))
        })
    }

    pub fn ending(self, position: &Position) -> Option<Ending> {
        let Claim { task, winner } = self.claim;
        if let Some((side, words)) = self.win(&position.owners) {
            return Some(Ending { words, promise_kept: side == *winner });
        }
        let stones = position.played.len();
        let words = if task.budget == Some(position.spent) {
            format!("{} has not won within {}.", task.attacker, counted(position.spent, "move"))
        } else if stones == self.game.free_count() {
            "The board is full, and nobody has won.".into()
        } else if self.game.schedule.length == Some(stones as u32) {
            "The turns are used up, and nobody has won.".into()
        } else {
            return None;
        };
        Some(Ending { words, promise_kept: task.attacker != *winner })
    }

    fn win(self, owners: &[Option<Side>]) -> Option<(Side, String)> {
        let is = |side| move |cell: &Cell| owners[cell.index()] == Some(side);
        let with = |side, set: &[Cell]| {
            let names: Vec<_> =
                set.iter().copied().filter(is(side)).map(|it| printable(self.game.name(it))).collect();
            let how = if names.is_empty() { String::new() } else { format!(" with {}", names.join(" ")) };
            (side, format!("{side} wins{how}."))
        };
        if let Some(set) = self.makers_goal(is(Side::Maker), owners) {
            Some(with(Side::Maker, set))
        } else if let Some(sets) = &self.game.breaker_sets {
            sets.iter().find(|set| set.iter().all(is(Side::Breaker))).map(|set| with(Side::Breaker, set))
        } else {
            let is_blocked = self.makers_goal(|cell| !is(Side::Breaker)(cell), owners).is_none();
            is_blocked.then(|| (Side::Breaker, "Breaker wins: Maker's goal is out of reach.".into()))
        }
    }

    /// The set in which these cells give Maker the goal. For a connection it is empty.
    fn makers_goal(self, holds: impl Fn(&Cell) -> bool, owners: &[Option<Side>]) -> Option<&'a [Cell]> {
        let held = |set: &[Cell]| set.iter().filter(|cell| holds(cell)).count();
        let is_untouched = |set: &[Cell]| set.iter().all(|cell| owners[cell.index()] != Some(Side::Breaker));
        let set = match &self.game.goal {
            Goal::Fill { sets } => sets.iter().find(|set| set.iter().all(&holds)),
            Goal::Share { sets, share } => sets.iter().find(|set| held(set) >= share.of(set.len())),
            Goal::Lead { sets, lead } => {
                sets.iter().find(|set| held(set) >= *lead as usize && is_untouched(set))
            }
            Goal::Connect { hubs, terminals } => {
                let lists = terminals.len() + hubs.len();
                let mut groups = Groups::new(lists + owners.len());
                for (hub, cells) in terminals.iter().chain(hubs).enumerate() {
                    cells
                        .iter()
                        .filter(|cell| holds(cell))
                        .for_each(|cell| _ = groups.join([hub, lists + cell.index()]));
                }
                return (1..terminals.len()).all(|other| groups.find(other) == groups.find(0)).then_some(&[]);
            }
        };
        set.map(Vec::as_slice)
    }
}
