//! The `gamecert` command.

mod cli;

/// Lemmas are small, and often freed by another thread than made them, which makes glibc's allocator wait on locks.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    cli::run()
}
