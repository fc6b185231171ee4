//! The sums that are known to be lost in misère play, and what follows one move from them.

use std::collections::HashSet;

use super::{Forms, Term};

/// All sums here are [reduced](Forms::sum).
#[derive(Clone, Debug, Default)]
pub struct Lemmas {
    pub forms: Forms,
    /// The player to move loses each of these.
    pub lost: HashSet<Box<[Term]>>,
}

impl Lemmas {
    pub fn is_lost(&self, sum: &[Term]) -> bool {
        self.is_tame_and_lost(sum).unwrap_or_else(|| self.lost.contains(sum))
    }

    /// The empty sum is tame, and won.
    pub fn is_won(&self, sum: &[Term]) -> bool {
        // Most lost sums have the value 0, so those options are looked up first.
        let has_reply =
            |is_zero| self.forms.any_option(sum, |value| (value == 0) == is_zero, |next| self.is_lost(next));
        self.is_tame_and_lost(sum).map_or_else(|| has_reply(true) || has_reply(false), |is_lost| !is_lost)
    }

    /// Sound: a player who must move, and can only move to won positions, loses.
    pub(super) fn follows(&self, sum: &[Term]) -> bool {
        !sum.is_empty() && !self.forms.any_option(sum, |_| true, |next| !self.is_won(next))
    }

    /// `None` for a wild sum.
    fn is_tame_and_lost(&self, sum: &[Term]) -> Option<bool> {
        self.forms.class(sum).losing_value().map(|losing| losing == u64::from(self.forms.value(sum)))
    }
}
