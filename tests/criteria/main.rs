//! Holds each criterion to the definition of the game, and plays its strategy against every line.

mod analysis;
mod colourings;
#[path = "../common/mod.rs"]
mod common;
mod forgery;
mod games;
mod play;
mod properties;
