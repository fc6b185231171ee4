//! Avoider-Enforcer, Avoider-Avoider, Waiter-Client and Client-Waiter games on a hypergraph. See docs/conventions.md.

mod answer;
mod engine;
pub(crate) mod json;
mod kind;
mod minimax;
mod prover;
mod rules;
mod search;

pub(crate) use rules::under_convention;
