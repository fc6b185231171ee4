//! What the test binaries share.
#![allow(dead_code, unused_imports, reason = "each binary uses only a part")]

mod folder;

pub use folder::{Folder, Run};
use gamecert::game::Game;

/// The positional game that a family's name stands for.
pub fn family(name: &str) -> Game {
    gamecert::families::build(name).unwrap().positional().unwrap()
}
