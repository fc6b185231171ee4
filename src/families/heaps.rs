//! Heap games and their sums, such as `nim@3,4+octal:0.77@10`.

use super::Refusal;
use crate::input::{AnyGame, InputError};

/// The names of the members, if `text` has a range.
pub(super) fn series(_text: &str) -> Result<Option<Vec<String>>, InputError> {
    Ok(None)
}

pub(super) fn sum(_text: &str) -> Result<AnyGame, Refusal> {
    Err(Refusal::Because("heap games are not built yet".into()))
}
