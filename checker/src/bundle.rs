//! Several certificates in one file. Each is replayed as if it stood alone, so a bundle needs no rule of its own.

use serde::{Deserialize, Serialize};

use crate::lines::Lines;
use crate::{Fault, Proved, convention, positional, read_header, replay_kind};

pub const KIND: &str = "bundle";

/// The claim of a bundle: that so many certificates follow.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Statement {
    pub parts: std::num::NonZeroU32,
}

/// Returns at least one part.
pub(crate) fn replay(statement: Statement, lines: &mut Lines) -> Result<Vec<Proved>, Fault> {
    let mut parts = vec![];
    for _ in 0..statement.parts.get() {
        let header = read_header(lines)?.ok_or(Fault::Unfinished)?;
        // These say who wins, and end at a line that their own steps fix.
        if ![positional::KIND, convention::KIND].contains(&header.kind.as_str()) {
            return Err(Fault::NotForBundle(header.kind));
        }
        let before = lines.steps();
        let finding = replay_kind(header, lines)?;
        parts.push(Proved { finding, steps: lines.steps() - before });
    }
    Ok(parts)
}
