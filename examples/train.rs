//! Makes the weights of the search's model. docs/learning.md has the commands, and says how long they take.

use std::path::PathBuf;

use clap::Parser;
use gamecert::internal::search::training::train;

/// Train the model of the search from random weights, on generated games
#[derive(Parser)]
struct Arguments {
    /// Where the weights go
    file: PathBuf,
    /// Train for games in which both players have sets
    #[arg(long)]
    strong: bool,
    /// How many positions to search
    #[arg(long, default_value_t = 20_000_000)]
    positions: u64,
    #[arg(long, default_value_t = 1)]
    seed: u64,
}

fn main() -> std::io::Result<()> {
    let Arguments { file, strong, positions, seed } = Arguments::parse();
    // The search recurses once for each stone.
    let work = move || train(strong, seed, positions);
    let weights = std::thread::Builder::new()
        .stack_size(64 << 20)
        .spawn(work)?
        .join()
        .expect("training does not panic");
    std::fs::write(file, weights)
}
