//! Known values and laws of positional games. The slower values are in benchmarks/theory.tsv.

#[path = "../common/mod.rs"]
mod common;
mod laws;
mod values;
