//! `gamecert regions`.

use super::exit::{Exit, Failure};
use super::output::Output;

#[derive(clap::Args)]
#[group(skip)]
pub struct Args {}

pub fn run(_args: Args, _output: &Output) -> Result<Exit, Failure> {
    Err(Failure::bad_input("this command is not built yet"))
}
