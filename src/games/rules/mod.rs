//! Games that are given by their rules, and solved without listing their positions. See docs/rules.md.
//!
//! Implement [`Rules`], or [`TryRules`] if they can fail, and call [`solve()`]. docs/library.md has an example.

mod answer;
mod dfpn;
mod error;
mod export;
mod retrograde;
mod search;
mod solve;
mod table;
mod watched;

pub use error::Error;
pub use gamecert_check::arena::{Player, Question};
pub use gamecert_check::positional::Outcome;
pub use gamecert_check::query::Parts;
pub use gamecert_check::rules::{Answer, End, InvalidRules, Moves, Rules, RulesFault, TryRules, Verdict};
pub use solve::{Solution, check, solve};
