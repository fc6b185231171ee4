//! Certificates that hold only a strategy. They are replayed against the rules that their user has written.

pub const KIND: &str = "strategy";

/// Why a strategy is rejected.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RulesFault {
    #[error("it is a strategy for a game given by its rules, so check it against those, from Rust or Python")]
    NoRules,
}
