//! A small neural network that estimates, for a position of a game of sets, the work to prove each side's win, and the
//! share of that work behind each move. The search takes its first proof numbers from it, so it can cost time and never
//! correctness.
//!
//! The idea of learning the cost of a proof is from Wu et al., "AlphaZero-based proof cost network to aid game solving"
//! (2022). docs/learning.md describes the network and its training.

mod graph;
pub mod network;
mod row;

pub use graph::{Graph, Situation};
pub use network::{Activations, Model};
pub use row::rough_exp2;
#[cfg(any(test, feature = "training"))]
pub use {graph::KINDS, row::Row, row::WIDTH};
