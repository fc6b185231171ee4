//! Strategy stealing: where the sets have no 2-colouring, the first player has a win, which this does not name.

use std::collections::BTreeSet;

use super::{Start, Unmet};
use crate::game::{Game, Goal, Side};

impl Start<'_> {
    /// Requires a claim that follows if the live sets have no 2-colouring.
    ///
    /// Sound: two copies of a Breaker who wins moving second would leave a colouring. In a strong game no play is
    /// drawn, and the first player could steal a win of the second's.
    pub fn require_stealing(&self) -> Result<(), Unmet> {
        let (game, claim) = (self.game, self.claim);
        let Goal::Fill { sets } = &game.goal else { return Err(Unmet::Goal) };
        match &game.breaker_sets {
            Some(own) if !own.is_empty() => {
                let differ = own != sets && BTreeSet::from_iter(own) != BTreeSet::from_iter(sets);
                if differ || game.free_count() < game.cells.len() {
                    return Err(Unmet::Race);
                } else if claim.winner == claim.task.attacker && claim.task.budget.is_some() {
                    return Err(Unmet::Bound);
                }
            }
            _ => self.require_offence(None)?,
        }
        let alternates = self.turns.windows(2).all(|pair| pair[0] != pair[1]);
        let starts = self.turns.first() == Some(&claim.winner) && self.has_free_choice();
        if starts && alternates { Ok(()) } else { Err(Unmet::NotFirst) }
    }

    /// The free cells of Maker's live sets, as a game with no stones.
    pub fn sets_to_colour(&self) -> Result<Game, Unmet> {
        self.require_stealing()?;
        let sets = self.game.goal.sets().iter().filter_map(|set| self.missing(set, Side::Breaker)).collect();
        Ok(Game::new(self.game.cells.clone(), Goal::Fill { sets }))
    }
}
