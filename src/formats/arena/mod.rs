//! Reads, writes and draws games on graphs.

mod dot;
pub(super) mod json;
pub(super) mod pgsolver;

pub use dot::draw_arena;

use super::{Format, LostRule};
use crate::arena::Arena;

/// Writes an arena as JSON that [`read`](super::read) gives back, or as a picture.
pub fn write_arena(arena: &Arena, format: Format) -> Result<String, LostRule> {
    match format {
        Format::Json => Ok(json::write(arena)),
        Format::Dot => Ok(draw_arena(arena, None)),
        _ => Err(LostRule { format, rule: "the arena, as it holds only cells and sets".into() }),
    }
}
