//! A positional game's JSON with a field `convention`.

use gamecert_check::convention::Game;

use super::rules::{apply, under_convention};
use crate::base::error::InputError;
use crate::driver::{Cast, Request};
use crate::games::{AnyGame, positional};

pub(crate) fn read(text: &str) -> Result<AnyGame, InputError> {
    let (board, rules, first) = positional::json::read_apart(text)?;
    let request = Request { rules, ..Request::default() };
    match under_convention(AnyGame::Positional(board), &request)? {
        AnyGame::Convention(game) => {
            first.map(|name| Cast::Of(game.convention).side("first", &name)).transpose()?;
            apply(game, &request.rules).map(AnyGame::Convention)
        }
        _ => positional::json::read(text).map(AnyGame::Positional),
    }
}

pub(super) fn write(game: &Game) -> String {
    positional::json::write_under(&game.board, Some(serde_json::json!(game.convention).to_string()))
}
