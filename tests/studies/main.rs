//! Named graphs and their families, outcome classes, and explanations of a line of play.

mod bundles;
#[path = "../common/mod.rs"]
mod common;
mod graphs;
mod properties;
