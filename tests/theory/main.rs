//! Known values and laws of positional games. The slower values are in benchmarks/theory.tsv.

mod laws;
mod values;
