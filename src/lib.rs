//! Decides finite two-player games, and proves each answer with a certificate that [`checker`] replays.

pub mod arena;
pub mod audit;
mod cnf;
mod contest;
pub mod encode;
pub mod engine;
pub mod families;
pub mod formats;
pub mod hypergraph;
pub mod impartial;
pub mod input;
pub mod limits;
pub mod minimal;
pub mod minimax;
mod mix;
pub mod outside;
pub mod plane;
pub mod proof;
pub mod pyrat;
pub mod qbf;
pub mod sample;
pub mod sat;
pub mod search;
pub mod solve;
pub mod split;
pub mod storage;
pub mod symmetry;
pub mod theory;

pub use gamecert_check as checker;
pub use gamecert_check::game;
