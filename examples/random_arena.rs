//! Writes a seeded arena in PGSolver's format, with four moves a node: `cargo run --example random_arena MOVES`.
//!
//! One node in a hundred is a dead end, so that both players win somewhere.

use std::io::{self, BufWriter, Write};

use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

fn main() -> io::Result<()> {
    let moves = std::env::args().nth(1).and_then(|text| text.parse::<u32>().ok());
    let nodes = moves.ok_or_else(|| io::Error::other("give the number of moves"))?.div_ceil(4).max(1);
    let (mut rng, mut out) = (ChaCha8Rng::seed_from_u64(1), BufWriter::new(io::stdout().lock()));
    writeln!(out, "parity {nodes};")?;
    for node in 0..nodes {
        // Player 0 moves more often, and so wins from most nodes, which gives the attractor much to do.
        let owner = u8::from(rng.random_ratio(1, 3));
        let count = if rng.random_ratio(1, 100) { 0 } else { 4 + usize::from(rng.random_ratio(4, 99)) };
        let successors: Vec<String> = (0..count).map(|_| rng.random_range(0..nodes).to_string()).collect();
        writeln!(out, "{node} 0 {owner} {};", successors.join(","))?;
    }
    out.flush()
}
