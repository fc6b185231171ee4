//! What a command hands to the code for one kind of game.

use gamecert::solve::Options;

use super::game_args::GameArgs;

#[derive(Clone)]
pub struct Request {
    pub asked: GameArgs,
    pub options: Options,
    /// Only the fields of the report will be shown, or else only its words.
    pub json: bool,
}
