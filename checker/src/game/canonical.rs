//! One spelling for each game, so that the order of cells and sets in a file does not change its identity.

use super::goal::renumber;
use super::{Cell, Game, Schedule, Side};
use crate::json_hash;

impl Game {
    /// The same game with cells ordered by name, sets ordered and distinct, and only the turns that happen.
    pub fn canonical(&self) -> Game {
        let mut by_name: Vec<usize> = (0..self.cells.len()).collect();
        by_name.sort_unstable_by_key(|&index| &self.cells[index]);
        let mut renumbered = vec![Cell(0); by_name.len()];
        for (new, &old) in by_name.iter().enumerate() {
            renumbered[old] = Cell::new(new);
        }
        let mut game = Game { goal: self.goal.renumbered(&renumbered), ..self.clone() };
        game.cells.sort_unstable();
        if let Some(sets) = &mut game.breaker_sets {
            renumber(sets, &renumbered);
            sets.dedup();
        }
        for list in
            [&mut game.placed.maker, &mut game.placed.breaker].into_iter().chain(&mut game.first_moves)
        {
            renumber(std::slice::from_mut(list), &renumbered);
        }
        let opening: Vec<Side> = self.schedule.turns(self.free_count()).collect();
        game.schedule = Schedule { length: Some(opening.len() as u32), opening, cycle: vec![Side::Maker] };
        game.first_moves.take_if(|cells| cells.len() == self.free_count());
        game
    }

    /// The SHA-256 of the canonical game's JSON, in hexadecimal.
    pub fn hash(&self) -> String {
        json_hash(&self.canonical())
    }
}
