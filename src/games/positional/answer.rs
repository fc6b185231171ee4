//! Who wins a positional game, as an [`Answer`].

use std::collections::BTreeSet;

use gamecert_check::game::{Cell, Game, Side};
use gamecert_check::plane::Shape;
use gamecert_check::positional::{Statement, Verdict, describe};
use serde::Serialize;

use super::board::{Board, Mark};
use super::covers::Summary;
use crate::base::text::printable;
use crate::driver::{Answer, Details, Move, Player, Role};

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
    /// The player, who starts, and the winner.
    #[serde(skip)]
    roles: [&'static str; 3],
    #[serde(skip)]
    picture: Option<String>,
}

/// In a domination game, the answer can speak of Staller and Dominator.
pub(super) fn answer(verdict: &Verdict, cover: Option<Summary>, is_domination: bool) -> Answer {
    let Statement { game, question, answer } = &verdict.statement;
    let openings = answer.openings.as_ref().map(|winning| {
        let result = |cell| (cell, (!answer.undecided.contains(&cell)).then(|| winning.contains(&cell)));
        Vec::from_iter(game.legal_first_moves().into_iter().map(result))
    });
    let names = if is_domination { ["Staller", "Dominator"] } else { ["Maker", "Breaker"] };
    let (player, starter) = (question.player, game.schedule.mover(0));
    let details = BoardDetails {
        note: is_free_style_gomoku(game).then_some(FREE_STYLE),
        cover,
        roles: [player, starter, if answer.wins { player } else { !player }].map(|side| names[side as usize]),
        picture: picture(game, names, [player, starter], openings.clone(), verdict.first_move.as_slice()),
    };
    Answer {
        wins: Some(answer.wins),
        player: Some(if is_domination {
            Player::Role(Role::in_domination(player))
        } else {
            Player::Side(player)
        }),
        within: question.within,
        first_move: verdict.first_move.map(|cell| Move::Named(game.name(cell).into())),
        moves: answer.moves,
        moves_at_least: answer.moves_between.map(|[least, _]| least),
        moves_at_most: answer.moves_between.map(|[_, most]| most),
        outcome: answer.outcome,
        openings: openings
            .map(|all| all.into_iter().map(|(cell, wins)| (game.name(cell).into(), wins)).collect()),
        sentence: verdict.sentence_with(names),
        footer: vec![format!("Game: {}.", describe(game))],
        details: Some(Box::new(details)),
    }
}

impl Details for BoardDetails {
    fn lines(&self, answer: &Answer, in_full: bool) -> Vec<String> {
        let [player, starter, winner] = self.roles;
        let openings = opening_lines(answer, [player, starter], "opens at");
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

/// The first moves, grouped by their result.
pub(crate) fn opening_lines(answer: &Answer, [player, starter]: [&str; 2], verb: &str) -> Vec<String> {
    let line = |(result, moves): (_, Vec<_>)| {
        printable(&format!("{player} {result} if {starter} {verb}: {}", moves.join(" ")))
    };
    answer.openings_by_result().map(line).collect()
}

/// The position and a key, set off by blank lines, with the openings or else the first move marked.
pub(crate) fn picture(
    game: &Game,
    names: [&str; 2],
    player_and_starter: [Side; 2],
    openings: Option<Vec<(Cell, Option<bool>)>>,
    first_move: &[Cell],
) -> Option<String> {
    let mut marks = Some(game).filter(|game| game.cells.len() <= MOST_DRAWN_CELLS).map(Mark::at_start)?;
    let holders = Side::BOTH.into_iter().filter(|&side| !game.placed[side].is_empty());
    let mut key: Vec<String> =
        holders.map(|side| format!("{} {}", Mark::Stone(side).symbol(), names[side as usize])).collect();
    if let Some(results) = openings {
        for &(cell, wins) in &results {
            marks[cell.index()] = Mark::Note(wins.map_or('?', |wins| if wins { '+' } else { '-' }));
        }
        let [player, starter] = player_and_starter.map(|side| names[side as usize]);
        key.push(format!("+ {player} wins if {starter} opens here   - {player} cannot force a win"));
        key.extend(marks.contains(&Mark::Note('?')).then(|| "? unknown".into()));
    } else if !first_move.is_empty() {
        first_move.iter().for_each(|cell| marks[cell.index()] = Mark::Note('*'));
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
