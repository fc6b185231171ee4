//! Who wins a positional game, as an [`Answer`].

use std::collections::BTreeSet;

use gamecert_check::game::{Cell, Game, Side};
use gamecert_check::plane::Shape;
use gamecert_check::positional::{Statement, Verdict, describe};
use serde::Serialize;

use super::board::{Board, Mark};
use super::covers::Summary;
use crate::base::text::printable;
use crate::driver::{Answer, Details, Move, Player};

/// A larger board would push the answer off the screen.
const MOST_DRAWN_CELLS: usize = 400;
/// A record does not say by which rules it was played, so the answer does.
const FREE_STYLE: &str = "This is free-style five in a row: longer lines win too.";

#[derive(Debug, Serialize)]
struct BoardDetails {
    #[serde(skip_serializing_if = "Option::is_none")]
    note: Option<&'static str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    cover: Option<Summary>,
    #[serde(skip)]
    sides: (Side, Side),
    #[serde(skip)]
    picture: Option<String>,
}

pub(super) fn answer(verdict: &Verdict, cover: Option<Summary>) -> Answer {
    let Statement { game, question, answer } = &verdict.statement;
    let results = |winning: &Vec<Cell>| {
        let result = |cell| {
            (game.name(cell).into(), (!answer.undecided.contains(&cell)).then(|| winning.contains(&cell)))
        };
        game.legal_first_moves().into_iter().map(result).collect()
    };
    let note = is_free_style_gomoku(game).then_some(FREE_STYLE);
    let details = BoardDetails {
        note,
        cover,
        sides: (question.player, game.schedule.mover(0)),
        picture: picture(verdict),
    };
    Answer {
        wins: Some(answer.wins),
        player: Some(Player::Side(question.player)),
        within: question.within,
        first_move: verdict.first_move.map(|cell| Move::Named(game.name(cell).into())),
        moves: answer.moves,
        moves_at_least: answer.moves_between.map(|[least, _]| least),
        moves_at_most: answer.moves_between.map(|[_, most]| most),
        outcome: answer.outcome,
        openings: answer.openings.as_ref().map(results),
        sentence: verdict.sentence(),
        footer: vec![format!("Game: {}.", describe(game))],
        details: Some(Box::new(details)),
    }
}

impl Details for BoardDetails {
    fn lines(&self, answer: &Answer, in_full: bool) -> Vec<String> {
        let (player, starter) = self.sides;
        let openings = answer.openings_by_result().map(|(result, cells)| {
            printable(&format!("{player} {result} if {starter} opens at: {}", cells.join(" ")))
        });
        let winner = if answer.wins == Some(true) { player } else { !player };
        let cover = self.cover.filter(|_| in_full).map(|cover| format!("{winner} holds {}.", cover.words()));
        self.picture
            .iter()
            .filter(|_| in_full)
            .cloned()
            .chain(openings)
            .chain(cover)
            .chain(self.note.map(Into::into))
            .collect()
    }

    fn fits_a_row(&self) -> bool {
        true
    }
}

/// The position and a key, set off by blank lines, with the first move or the openings marked.
fn picture(
    Verdict { statement: Statement { game, question, answer }, first_move, .. }: &Verdict,
) -> Option<String> {
    let mut marks = Some(game).filter(|game| game.cells.len() <= MOST_DRAWN_CELLS).map(Mark::at_start)?;
    let holders = Side::BOTH.into_iter().filter(|&side| !game.placed[side].is_empty());
    let mut key: Vec<String> = holders.map(|side| format!("{} {side}", Mark::Stone(side).symbol())).collect();
    if let Some(winning) = &answer.openings {
        game.legal_first_moves().iter().for_each(|cell| marks[cell.index()] = Mark::Note('-'));
        winning.iter().for_each(|cell| marks[cell.index()] = Mark::Note('+'));
        answer.undecided.iter().for_each(|cell| marks[cell.index()] = Mark::Note('?'));
        let (player, starter) = (question.player, game.schedule.mover(0));
        key.push(format!("+ {player} wins if {starter} opens here   - {player} cannot force a win"));
        key.extend(answer.undecided.first().map(|_| "? unknown".into()));
    } else if let Some(cell) = first_move {
        marks[cell.index()] = Mark::Note('*');
        key.push("* the first move".into());
    }
    let key = if key.is_empty() { String::new() } else { format!("\n  {}\n", key.join("   ")) };
    Some(format!("\n{}\n{key}", Board::of(game).picture(&marks)?))
}

/// Whether both sides want five in a row on a rectangle. Unlike in standard Gomoku, a longer line wins too.
fn is_free_style_gomoku(game: &Game) -> bool {
    let sets = game.goal.sets();
    if game.breaker_sets.as_deref() != Some(sets) || sets.is_empty() || sets.iter().any(|set| set.len() != 5)
    {
        return false;
    }
    let width = game.cells.iter().position(|name| name == "a2").unwrap_or(game.cells.len()).max(1);
    let board = Shape::Row(5).window(width as u32, (game.cells.len() / width) as u32);
    board.is_ok_and(|board| BTreeSet::from_iter(board.goal.sets()) == BTreeSet::from_iter(sets))
}
