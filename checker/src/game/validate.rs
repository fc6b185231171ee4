//! Refuses statements that describe no game. Every other method of [`Game`] assumes that this passed.

use std::collections::HashSet;

use super::{Cell, Game, Goal, Share, Side};

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum InvalidGame {
    #[error("two cells are named {0:?}")]
    RepeatedName(String),
    #[error("there is no cell number {0}")]
    NoSuchCell(Cell),
    #[error("a list of cells is not strictly ascending")]
    Unsorted,
    #[error("both players own the cell {0:?}")]
    OwnedTwice(String),
    #[error("the cycle of turns is empty")]
    EmptyCycle,
    #[error("no cell is allowed as the first move")]
    NoFirstMove,
    #[error("the first move {0:?} is already taken")]
    FirstMoveTaken(String),
    #[error("both players own a whole set at the start, which no play can reach")]
    BothHaveWon,
    #[error("a share must be above 0, at most 1, and in lowest terms")]
    BadShare,
    #[error("a lead must be at least 1")]
    NoLead,
    #[error("Breaker can have sets of its own only when Maker's goal is to fill a set")]
    RaceWithOtherGoal,
}

impl Game {
    pub fn validate(&self) -> Result<(), InvalidGame> {
        let mut names = HashSet::with_capacity(self.cells.len());
        if let Some(name) = self.cells.iter().find(|name| !names.insert(name.as_str())) {
            return Err(InvalidGame::RepeatedName(name.clone()));
        }
        let sets = self.goal.lists().chain(self.breaker_sets.iter().flatten());
        for list in sets.chain([&self.placed.maker, &self.placed.breaker]).chain(&self.first_moves) {
            self.validate_list(list)?;
        }
        if let Some(&cell) = self.placed.maker.iter().find(|&&cell| self.owns(Side::Breaker, cell)) {
            return Err(InvalidGame::OwnedTwice(self.name(cell).into()));
        }
        if self.schedule.cycle.is_empty() {
            return Err(InvalidGame::EmptyCycle);
        }
        self.validate_goal()?;
        self.validate_first_moves()?;
        if let Some(breaker_sets) = &self.breaker_sets
            && self.has_filled(Side::Maker, self.goal.sets())
            && self.has_filled(Side::Breaker, breaker_sets)
        {
            return Err(InvalidGame::BothHaveWon);
        }
        Ok(())
    }

    fn validate_list(&self, list: &[Cell]) -> Result<(), InvalidGame> {
        if !list.is_sorted_by(|a, b| a < b) {
            return Err(InvalidGame::Unsorted);
        }
        match list.last() {
            Some(&cell) if cell.index() >= self.cells.len() => Err(InvalidGame::NoSuchCell(cell)),
            _ => Ok(()),
        }
    }

    fn validate_goal(&self) -> Result<(), InvalidGame> {
        match self.goal {
            Goal::Fill { .. } => Ok(()),
            _ if self.breaker_sets.is_some() => Err(InvalidGame::RaceWithOtherGoal),
            Goal::Share { share, .. } if Share::new(share.numerator, share.denominator) != Some(share) => {
                Err(InvalidGame::BadShare)
            }
            Goal::Lead { lead: 0, .. } => Err(InvalidGame::NoLead),
            _ => Ok(()),
        }
    }

    fn validate_first_moves(&self) -> Result<(), InvalidGame> {
        let Some(first_moves) = &self.first_moves else { return Ok(()) };
        if first_moves.is_empty() {
            return Err(InvalidGame::NoFirstMove);
        }
        match first_moves.iter().find(|&&cell| self.is_placed(cell)) {
            Some(&cell) => Err(InvalidGame::FirstMoveTaken(self.name(cell).into())),
            None => Ok(()),
        }
    }

    fn owns(&self, side: Side, cell: Cell) -> bool {
        self.placed[side].binary_search(&cell).is_ok()
    }

    fn has_filled(&self, side: Side, sets: &[Vec<Cell>]) -> bool {
        sets.iter().any(|set| set.iter().all(|&cell| self.owns(side, cell)))
    }
}
