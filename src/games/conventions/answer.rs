//! Who wins under a convention, as an [`Answer`].

use gamecert_check::convention::{Convention, Statement, Verdict};
use gamecert_check::game::{Cell, Side};
use serde::Serialize;

use crate::driver::{Answer, Details, Move, Player, Role};
use crate::games::positional::answer::{opening_lines, picture};

#[derive(Debug, Serialize)]
struct ConventionDetails {
    convention: Convention,
    /// The cells of `first_move`, where that is an offer.
    offer: Option<Vec<String>>,
    /// The player, and who starts.
    #[serde(skip)]
    roles: [&'static str; 2],
    #[serde(skip)]
    picture: Option<String>,
}

pub(super) fn answer(verdict: &Verdict) -> Answer {
    let Verdict { statement: Statement { game, question, answer }, first_move } = verdict;
    let (convention, board) = (game.convention, &game.board);
    let openings =
        answer.openings.as_ref().map(|results| Vec::from_iter(game.first_moves().zip(results.clone())));
    let names = |cells: &Vec<Cell>| cells.iter().map(|&cell| board.name(cell).into()).collect();
    // An offer has no one cell on which to mark its result.
    let marked = openings.as_ref().filter(|_| !convention.has_offers());
    let marked = marked.map(|all| Vec::from_iter(all.iter().map(|(cells, wins)| (cells[0], *wins))));
    let sides = [question.player, game.starter()];
    let details = ConventionDetails {
        convention,
        offer: first_move.as_ref().filter(|_| convention.has_offers()).map(names),
        roles: sides.map(|side| convention.role(side)),
        picture: picture(
            board,
            Side::BOTH.map(|side| convention.role(side)),
            sides,
            marked,
            first_move.as_deref().unwrap_or_default(),
        ),
    };
    let unsettled = answer.moves.filter(|[least, most]| least < most);
    Answer {
        wins: Some(answer.wins),
        player: Some(Player::Role(Role::of(convention, question.player))),
        within: question.within,
        first_move: first_move.as_ref().map(|cells| Move::Named(game.name(cells))),
        moves: answer.moves.filter(|_| unsettled.is_none()).map(|[least, _]| least),
        moves_at_least: unsettled.map(|[least, _]| least),
        moves_at_most: unsettled.map(|[_, most]| most),
        outcome: answer.outcome,
        openings: openings
            .map(|all| all.into_iter().map(|(cells, wins)| (game.name(&cells), wins)).collect()),
        sentence: verdict.sentence(),
        footer: vec![format!("Game: {}.", game.describe())],
        details: Some(Box::new(details)),
    }
}

impl Details for ConventionDetails {
    fn lines(&self, answer: &Answer, in_full: bool) -> Vec<String> {
        let verb = if self.convention.has_offers() { "first offers" } else { "opens at" };
        self.picture
            .iter()
            .filter(|_| in_full)
            .cloned()
            .chain(opening_lines(answer, self.roles, verb))
            .collect()
    }

    fn fits_a_row(&self) -> bool {
        true
    }
}
