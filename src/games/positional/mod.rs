//! Positional games: two players claim cells, and Maker wants all of a set, or a connection.

pub(crate) mod answer;
pub(crate) mod as_arena;
pub mod board;
pub(crate) mod covers;
pub(crate) mod domination;
pub mod encode;
pub mod engine;
pub(crate) mod heaviest;
pub mod hypergraph;
pub(crate) mod json;
mod kind;
mod lattice;
pub(crate) mod lemmas;
pub mod minimal;
pub mod minimax;
pub(crate) mod moves;
mod planarity;
pub mod proof;
pub mod qbf;
pub(crate) mod rules;
pub mod sample;
pub mod sat;
pub mod search;
pub mod solve;
pub mod split;
mod symmetry;
pub mod theory;

pub(crate) use kind::{encoder, report};
