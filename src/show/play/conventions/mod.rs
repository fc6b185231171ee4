//! Plays the strategies of avoidance games and of games of offers.

mod book;
mod cursor;

use std::sync::Arc;

use gamecert_check::convention::{Claim, Convention, Game, Moves, Position, Statement, Step, Task};
use gamecert_check::game::{Cell, Side};

use super::{Ending, Playout, Standing, Strategy, Turn, listed, within};
use crate::base::text::printable;
use crate::games::positional::board::{Board, Mark};
use crate::games::positional::moves;
use crate::games::positional::rules::owners_at_start;
use book::Book;
use cursor::Cursor;

/// The moves that are looked at for a typed name, or for a hint.
const MOST_COMPARED: usize = 100_000;

struct Setting {
    game: Arc<Game>,
    claim: Claim,
    task: Arc<Task>,
}

/// The real position. It is judged by the rules, and not by the checker's reductions.
#[derive(Clone)]
struct Table {
    setting: Arc<Setting>,
    owners: Vec<Option<Side>>,
    offer: Vec<Cell>,
    cursor: Cursor,
    replies: Vec<Turn>,
}

pub(super) fn strategies(statement: &Statement, certificate: &[u8]) -> Vec<Strategy> {
    let (game, books) = (Arc::new(statement.game.clone()), Book::all(statement, certificate));
    let strategy = |claim: Claim| {
        let book =
            books.iter().find(|(question, _)| *question == claim.question).map(|(_, book)| book.clone());
        let (game, book, loser) = (game.clone(), book.unwrap_or_default(), !claim.winner);
        Strategy::new(
            promise(&game, &claim),
            (loser as usize, game.convention.role(loser).into()),
            move || {
                let task = Arc::new(Task::new(&game, claim.question));
                Table::start(Setting { game: game.clone(), claim: claim.clone(), task }, book.clone())
            },
        )
    };
    statement.claims().unwrap_or_default().into_iter().map(strategy).collect()
}

fn promise(game: &Game, Claim { question, opening, winner }: &Claim) -> String {
    let (player, bound) = (game.convention.role(question.player), within(question.within, "move"));
    let has_draws = question.within.is_some() || game.convention == Convention::AvoiderAvoider;
    let result = match game.convention.role(*winner) {
        role if *winner != question.player && has_draws => {
            format!("{role} stops {player} from winning{bound}")
        }
        role => format!("{role} wins{bound}"),
    };
    printable(
        &opening
            .as_ref()
            .map_or(format!("{result}."), |cells| format!("After {}, {result}.", game.name(cells))),
    )
}

impl Table {
    fn start(setting: Setting, book: Arc<Book>) -> Playout {
        let Setting { game, claim, task } = &setting;
        let (start, opening) = (Position::start(game, task), claim.opening.clone());
        let root = opening.as_ref().map_or_else(|| start.clone(), |cells| start.after(task, cells));
        let (owners, cursor) = (owners_at_start(&game.board), Cursor::new(book, task.clone(), root));
        let mut table = Table { setting: setting.into(), owners, offer: vec![], cursor, replies: vec![] };
        if let Some(cells) = opening.filter(|_| table.ending().is_none()) {
            table.replies = vec![table.make(cells)];
        }
        table.answered(None)
    }

    fn free(&self) -> Vec<Cell> {
        (0..self.owners.len()).filter(|&cell| self.owners[cell].is_none()).map(Cell::new).collect()
    }

    fn mover(&self) -> Option<Side> {
        if self.offer.is_empty() { self.setting.task.mover(self.free().len()) } else { Some(Side::Maker) }
    }

    /// The cells from which the mover picks, and how many.
    fn choice(&self) -> (Vec<Cell>, usize) {
        let free = self.free();
        let size = self.setting.task.move_size.min(free.len());
        if self.offer.is_empty() { (free, size) } else { (self.offer.clone(), 1) }
    }

    fn make(&mut self, mut cells: Vec<Cell>) -> Turn {
        cells.sort_unstable();
        let (game, mover) = (self.setting.game.clone(), self.mover().unwrap_or_default());
        let turn = |verb| Turn::new(game.convention.role(mover), verb, printable(&game.name(&cells)));
        if game.convention.has_offers() && self.offer.is_empty() {
            self.offer.clone_from(&cells);
            return turn("offers");
        }
        self.offer.drain(..).for_each(|cell| self.owners[cell.index()] = Some(Side::Breaker));
        self.owners[cells[0].index()] = Some(mover);
        turn(if game.convention.has_offers() { "keeps" } else { "takes" })
    }

    /// After a legal move of the loser's, and the answer to it.
    fn met(&self, cells: Vec<Cell>) -> (Turn, Playout) {
        let mut next = Table { replies: vec![], ..self.clone() };
        let owed = next.cursor.meet(&cells);
        (next.make(cells), next.answered(owed))
    }

    /// After the strategy's moves. `owed` is the first of them, if that is settled.
    fn answered(mut self, mut owed: Option<Cell>) -> Playout {
        while self.ending().is_none() && self.mover() == Some(self.setting.claim.winner) {
            let planned = owed.take().map(|cell| vec![cell]).or_else(|| self.cursor.play());
            let (cells, size) = self.choice();
            let turn = self.make(planned.unwrap_or_else(|| cells[..size].to_vec()));
            self.replies.push(turn);
        }
        Playout::new(self)
    }

    fn names(&self, cells: &[Cell]) -> String {
        listed(cells.iter().map(|&cell| printable(self.setting.game.board.name(cell))))
    }
}

impl Standing for Table {
    fn picture(&self) -> String {
        let Game { convention, board } = &*self.setting.game;
        let mut marks =
            Vec::from_iter(self.owners.iter().map(|owner| owner.map_or(Mark::Empty, Mark::Stone)));
        self.offer.iter().for_each(|cell| marks[cell.index()] = Mark::Note('?'));
        let fills = [true, *convention == Convention::AvoiderAvoider];
        let fillers = Side::BOTH.into_iter().filter(|&side| fills[side as usize]);
        Board::of(board).draw_for(
            board,
            &marks,
            &Vec::from_iter(fillers.map(|side| (side, convention.role(side)))),
        )
    }

    fn replies(&self) -> Vec<Turn> {
        self.replies.clone()
    }

    fn ending(&self) -> Option<Ending> {
        let Setting { game, claim, task } = &*self.setting;
        let role = |side| game.convention.role(side);
        let filled = |side| {
            let fills = side == Side::Maker || game.convention == Convention::AvoiderAvoider;
            let is_owned = |set: &&Vec<Cell>| set.iter().all(|cell| self.owners[cell.index()] == Some(side));
            Some((side, game.board.goal.sets().iter().filter(|_| fills).find(is_owned)?))
        };
        let (winner, words) = match Side::BOTH.into_iter().find_map(filled) {
            Some((side, set)) => {
                let winner = game.convention.winner_if_filled_by(side);
                (winner, format!("{} owns {}, so {} wins.", role(side), self.names(set), role(winner)))
            }
            None if self.mover().is_some() => return None,
            None => (
                !task.attacker,
                match claim.question.within {
                    bound @ Some(_) => {
                        format!("{} has not won{}.", role(task.attacker), within(bound, "move"))
                    }
                    None if game.convention == Convention::AvoiderAvoider => {
                        "The board is full: it is a draw.".into()
                    }
                    None => format!(
                        "{} owns no set at the end, so {} wins.",
                        role(task.filler),
                        role(!task.attacker)
                    ),
                },
            ),
        };
        Some(Ending { words, promise_kept: winner == claim.winner })
    }

    fn moves(&self) -> Box<dyn Iterator<Item = String> + '_> {
        let (cells, size) = self.choice();
        Box::new(Moves::among(cells, size).map(|cells| printable(&self.setting.game.name(&cells))))
    }

    fn after(&self, typed: &str) -> Result<(Turn, Playout), String> {
        let ((allowed, size), board) = (self.choice(), &self.setting.game.board);
        let is_named = |cells: &Vec<Cell>| printable(&self.setting.game.name(cells)) == typed;
        // Names may hold any character, so an exact match comes first where there are few moves to compare.
        let exact = Moves::among(allowed.clone(), size).take(MOST_COMPARED).find(is_named);
        let read =
            || moves::read(board, typed).or_else(|_| moves::read(board, &typed.replace('+', ";"))).ok();
        let mut cells = exact.or_else(read).ok_or_else(|| self.no_move(typed))?;
        cells.sort_unstable();
        if cells.len() != size
            || !cells.is_sorted_by(|a, b| a < b)
            || !cells.iter().all(|it| allowed.contains(it))
        {
            return Err(self.no_move(typed));
        }
        Ok(self.met(cells))
    }

    fn bound(&self) -> Option<u32> {
        let Setting { claim, task, game } = &*self.setting;
        let counted = if game.convention.has_offers() { Side::Maker } else { claim.winner };
        let moves = task.stones_left(counted, self.free().len()) as u32;
        // An offer that is open has been made already.
        let moves = moves.saturating_sub(u32::from(!self.offer.is_empty()));
        (claim.winner == task.attacker && claim.question.within.is_some() && moves > 0).then_some(moves)
    }

    fn fingerprint(&self) -> String {
        format!("{:?} {:?} {}", self.owners, self.offer, self.cursor.fingerprint())
    }

    fn hint(&self) -> String {
        let (cells, size) = self.choice();
        let tries = Moves::among(cells, size).take(MOST_COMPARED).map(|cells| self.met(cells));
        match listed(tries.filter(|(_, next)| next.ending().is_none()).map(|(turn, _)| turn.name)) {
            names if names.is_empty() => "Play ends after any move.".into(),
            names => format!("The proof has an answer to every move. Play goes on after: {names}"),
        }
    }

    fn reason(&self) -> String {
        let Setting { game, claim, task } = &*self.setting;
        let [winner, filler] = [claim.winner, task.filler].map(|side| game.convention.role(side));
        match self.cursor.step() {
            Some(Step::Potential) => {
                format!("The potential is low, and {winner} keeps it so by taking the lightest cell.")
            }
            Some(Step::Pairing(_)) => {
                format!("Each open set holds a pair, of which {filler} gets only one cell.")
            }
            Some(Step::Singles) => format!("{filler} will run out of cells that complete no set."),
            Some(_) => format!("The proof lists {winner}'s answer to each move that is worth trying."),
            None if claim.winner == task.attacker => format!("{filler} is sure to own a set."),
            None => format!("{filler} can no longer fill a set in time."),
        }
    }
}
