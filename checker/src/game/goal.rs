//! What Maker plays for.

use serde::{Deserialize, Serialize};

use super::Cell;

/// Maker's goal. More stones of Maker's, or fewer of Breaker's, never undo any of these.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase", deny_unknown_fields)]
pub enum Goal {
    /// Own every cell of one set.
    Fill { sets: Vec<Vec<Cell>> },
}

impl Goal {
    pub fn sets(&self) -> &[Vec<Cell>] {
        match self {
            Goal::Fill { sets } => sets,
        }
    }

    pub fn sets_mut(&mut self) -> &mut Vec<Vec<Cell>> {
        match self {
            Goal::Fill { sets } => sets,
        }
    }
}
