//! The strategy in a claim about a positional game.

mod cover;
mod cursor;
mod lemmas;
mod playout;
mod reasons;
mod referee;
mod sources;

use std::sync::Arc;

pub(crate) use cover::Cover;
pub(crate) use lemmas::{Lemmas, cited};
pub(crate) use reasons::meaning;
pub(super) use sources::{of_pairing, of_plane, of_verdict};

use gamecert_check::game::{Cell, Game};
use gamecert_check::positional::{Claim, Step};

use crate::base::text::printable;
use crate::games::positional::board::Board;
use crate::games::positional::theory::Plan;
use crate::show::play::within;
use cursor::Cursor;
use referee::{Position, Referee};

/// What the strategies of one certificate share.
#[derive(Debug)]
pub(crate) struct Table {
    pub game: Game,
    pub board: Board,
}

#[derive(Debug)]
pub(crate) struct Strategy {
    pub table: Arc<Table>,
    pub claim: Claim,
    pub lemmas: Lemmas,
    /// The strategy of a criterion, which needs no lemma.
    plan: Option<Plan>,
}

/// A position, and the strategy's memory of how it arose.
#[derive(Clone, Debug)]
struct Play {
    position: Position,
    /// `None` before the first stone, and where no lemma is needed.
    cursor: Option<Cursor>,
}

impl Strategy {
    /// `None` if the proof names no move.
    fn new(table: &Arc<Table>, claim: Claim, lemmas: Lemmas) -> Option<Strategy> {
        let plan = match &lemmas.entries[lemmas.last()].step {
            Step::Criterion(step) => Some(Plan::from_step(&table.game, &claim, step.clone())?),
            _ => None,
        };
        Some(Strategy { table: table.clone(), claim, lemmas, plan })
    }

    /// What the strategy achieves, as a sentence.
    pub fn promise(&self) -> String {
        let (Claim { task, winner }, game) = (&self.claim, &self.table.game);
        let bound = within(task.budget, "move");
        let opening = match task.first_moves.as_deref() {
            Some(&[cell]) => {
                format!(", if {} opens at {}", game.schedule.mover(0), printable(game.name(cell)))
            }
            _ => String::new(),
        };
        match *winner == task.attacker {
            true => format!("{winner} wins{bound}{opening}."),
            false => format!("{winner} stops {} from winning{bound}{opening}.", task.attacker),
        }
    }

    fn referee(&self) -> Referee<'_> {
        Referee { game: &self.table.game, claim: &self.claim }
    }

    /// The cursor at the lemma that `close` cites for this first move, or with `None` for the start itself.
    fn opened(&self, first: Option<Cell>) -> Option<Cursor> {
        let last = self.lemmas.last();
        let Step::Close { cites } = &self.lemmas.entries[last].step else { return None };
        // Where the attacker has no turn, the checker does not look at the citations.
        let cite = cites.iter().find(|cite| cite.cell == first).filter(|_| self.claim.task.turns > 0)?;
        Some(Cursor::new(&self.lemmas, cited(last, cite), self.table.game.cells.len()))
    }

    /// The cursor once the opponent has played `cell`.
    fn opposed(&self, Play { position, cursor }: &Play, cell: Cell) -> Option<Cursor> {
        let mut cursor = match position.played[..] {
            [] => match self.opened(Some(cell)) {
                Some(cursor) => return Some(cursor),
                None => self.opened(None)?,
            },
            _ => cursor.clone()?,
        };
        cursor.oppose(&self.lemmas, cell, &position.owners);
        Some(cursor)
    }

    fn oppose(&self, play: &mut Play, cell: Cell) {
        play.cursor = self.opposed(play, cell);
        self.referee().place(&mut play.position, cell);
    }

    /// Plays the winner's next stone.
    fn answer(&self, Play { position, cursor }: &mut Play) -> Cell {
        let wanted = match (&self.plan, &self.lemmas.entries[self.lemmas.last()].step) {
            (Some(plan), _) => plan.next_move(&self.table.game, &position.played),
            (None, Step::Close { cites }) if position.played.is_empty() && self.claim.task.turns > 0 => {
                let first = cites.first().and_then(|cite| cite.cell);
                *cursor = self.opened(first);
                first
            }
            _ => cursor.as_mut().and_then(|it| it.advance(&self.lemmas, self.claim.winner, &position.owners)),
        };
        let referee = self.referee();
        // A proof may pass over a win that the opponent offers, which would puzzle a player.
        let mut cells =
            referee.finishing_move(position).into_iter().chain(wanted).chain(self.same_tile(position));
        let cell = cells.find(|&it| referee.allows(position, it));
        let cell = cell.unwrap_or_else(|| self.spare(position));
        referee.place(position, cell);
        cell
    }

    /// The cells of the tile with the last stone. Its lemmas may count on the opponent getting only every other one.
    fn same_tile(&self, position: &Position) -> Vec<Cell> {
        let has_last = |tile: &&Vec<Cell>| position.played.last().is_some_and(|last| tile.contains(last));
        self.lemmas.tiles.iter().find(has_last).cloned().unwrap_or_default()
    }

    /// Where the proof leaves the choice open: a cell of the set that is nearest to full, the winner's own first.
    // Sound: an extra stone never hurts its owner.
    fn spare(&self, position: &Position) -> Cell {
        let (referee, winner) = (self.referee(), self.claim.winner);
        let owner = |cell: &Cell| position.owners[cell.index()];
        let open = [winner, !winner].into_iter().flat_map(|side| {
            referee.sets(side).iter().filter(move |set| set.iter().all(|cell| owner(cell) != Some(!side)))
        });
        let nearest = open.min_by_key(|set| set.iter().filter(|cell| owner(cell).is_none()).count());
        let mut cells = nearest.into_iter().flatten().copied().chain(referee.moves(position));
        cells.find(|&cell| referee.allows(position, cell)).expect("play goes on, so there is a move")
    }
}
