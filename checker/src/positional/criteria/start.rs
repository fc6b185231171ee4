//! The position at which a criterion is judged, and what all criteria ask of the claim and the turns.

use super::Unmet;
use crate::Fault;
use crate::game::{Cell, Game, Side};
use crate::positional::Claim;

/// The start of a claim about a valid game, or the position after the winner's opening.
#[derive(Clone)]
pub struct Start<'a> {
    pub(super) game: &'a Game,
    pub(super) claim: &'a Claim,
    pub(super) owners: Vec<Option<Side>>,
    /// The turns to come, as far as they can matter.
    pub(super) turns: Vec<Side>,
    /// The attacker's stones that the task still allows.
    pub(super) stones_left: u32,
    /// The cells allowed for the next stone, if not all.
    allowed: Option<&'a [Cell]>,
}

impl<'a> Start<'a> {
    /// A loser who starts and has only one first move has played it.
    pub fn new(game: &'a Game, claim: &'a Claim) -> Self {
        let (task, schedule) = (&claim.task, &game.schedule);
        let mut owners = vec![None; game.cells.len()];
        for side in Side::BOTH {
            game.placed[side].iter().for_each(|cell| owners[cell.index()] = Some(side));
        }
        let endless = schedule.opening.iter().chain(schedule.cycle.iter().cycle());
        let mut turns: Vec<Side> = endless.copied().take(game.free_count()).collect();
        // Sound: nothing after Maker's last stone can give Maker the goal.
        if task.attacker == Side::Maker && claim.winner == Side::Breaker {
            let makers = (0..turns.len()).filter(|&turn| turns[turn] == Side::Maker);
            turns.truncate(makers.take(task.turns as usize).last().map_or(0, |last| last + 1));
        }
        let allowed = task.first_moves.as_deref().filter(|cells| cells.len() < game.free_count());
        let mut start = Start { game, claim, owners, turns, stones_left: task.turns, allowed };
        if let Some(&[cell]) = allowed
            && start.turns.first() == Some(&!claim.winner)
        {
            start.place(!claim.winner, &[cell]);
        }
        start
    }

    fn place(&mut self, side: Side, cells: &[Cell]) {
        cells.iter().for_each(|cell| self.owners[cell.index()] = Some(side));
        self.turns.drain(..cells.len());
        if side == self.claim.task.attacker {
            self.stones_left = self.stones_left.saturating_sub(cells.len() as u32);
        }
        self.allowed = None;
    }

    /// The winner's stones before the loser's next.
    pub fn opening_length(&self) -> usize {
        self.turns.iter().take_while(|&&side| side == self.claim.winner).count()
    }

    pub fn after(mut self, opening: &[Cell]) -> Result<Self, Fault> {
        if opening.len() != self.opening_length() {
            return Err(Unmet::OpeningLength(self.opening_length()).into());
        }
        for &cell in opening {
            let owner = self.owners.get_mut(cell.index()).filter(|owner| owner.is_none());
            *owner.ok_or(Fault::NotFree(cell))? = Some(self.claim.winner);
        }
        if let Some(&cell) = opening.first().filter(|&&cell| !self.allows(cell)) {
            return Err(Fault::FirstMoveNotAllowed(self.game.name(cell).into()));
        }
        self.place(self.claim.winner, opening);
        Ok(self)
    }

    /// Whether the next stone may go on this free cell.
    pub fn allows(&self, cell: Cell) -> bool {
        self.allowed.is_none_or(|cells| cells.binary_search(&cell).is_ok())
    }

    /// Who holds each cell.
    pub fn owners(&self) -> &[Option<Side>] {
        &self.owners
    }

    pub fn stones_left(&self) -> u32 {
        self.stones_left
    }

    pub(super) fn has_free_choice(&self) -> bool {
        self.allowed.is_none() && self.turns.len() == self.game.free_count()
    }

    /// The loser's longest run of stones, and the winner's shortest between two of those. Each is 1 if there is none.
    pub fn bias(&self) -> (u32, u32) {
        let turns = &self.turns[self.opening_length()..];
        let end = turns.iter().rposition(|&side| side != self.claim.winner).map_or(0, |last| last + 1);
        let runs = || turns[..end].chunk_by(|a, b| a == b).map(|run| run.len() as u32);
        (runs().step_by(2).max().unwrap_or(1), runs().skip(1).step_by(2).min().unwrap_or(1))
    }

    pub fn require_single_turns(&self) -> Result<(), Unmet> {
        if self.bias().0 == 1 { Ok(()) } else { Err(Unmet::DoubleTurn) }
    }

    /// Requires that the claim holds if the attacker never has its goal.
    pub fn require_defence(&self) -> Result<(), Unmet> {
        let attacker = self.claim.task.attacker;
        let blocks = attacker == Side::Breaker && self.game.breaker_sets.is_none();
        if self.claim.winner == attacker || blocks { Err(Unmet::Winner) } else { Ok(()) }
    }

    /// Requires that the claim holds if Maker gets the goal on a board that fills, with at most `stones` more.
    ///
    /// Sound: a Breaker who attacks by blocking never succeeds while Maker has such a plan.
    pub fn require_offence(&self, stones: Option<usize>) -> Result<(), Unmet> {
        let task = &self.claim.task;
        if self.claim.winner != Side::Maker {
            return Err(Unmet::Winner);
        } else if self.game.breaker_sets.as_ref().is_some_and(|sets| !sets.is_empty()) {
            return Err(Unmet::Race);
        }
        let makers = self.owners.iter().filter(|&&owner| owner == Some(Side::Maker)).count();
        let in_all = stones.map(|more| more + makers - self.game.placed.maker.len());
        let in_time = |budget: u32| in_all.is_some_and(|stones| stones <= budget as usize);
        if task.attacker == Side::Breaker || task.budget.is_none_or(in_time) {
            Ok(())
        } else {
            Err(Unmet::Bound)
        }
    }

    /// The free cells of a set, unless `blocker` has a stone in it.
    pub fn missing(&self, set: &[Cell], blocker: Side) -> Option<Vec<Cell>> {
        let owner = |cell: &Cell| self.owners[cell.index()];
        let is_live = set.iter().all(|cell| owner(cell) != Some(blocker));
        is_live.then(|| set.iter().copied().filter(|cell| owner(cell).is_none()).collect())
    }
}
