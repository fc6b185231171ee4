//! A checked certificate as a player, as a page and as a picture.

pub mod play;
pub mod view;
