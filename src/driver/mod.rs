//! What every kind of game shares: the request, the trait that a kind implements, and the way from a proposed proof
//! to a checked report.

mod answer;
mod certify;
mod cross_check;
mod error;
mod kind;
mod options;
mod report;
mod request;
mod roles;
mod rules;
mod technique;

pub use answer::{Answer, Details, Move, Player};
pub use certify::{Evidence, Solution};
pub(crate) use certify::{Proposal, certify, certify_spooled};
pub use cross_check::CrossCheck;
pub use error::SolveError;
pub(crate) use error::bail_unfit;
pub(crate) use kind::{Kind, Reader};
pub use options::{EngineKind, Options};
pub(crate) use report::Identity;
pub use report::Report;
pub use request::{FormulaKind, FormulaOptions, Picture, Request};
pub(crate) use roles::Cast;
pub use roles::{Convention, Role, SideName};
pub use rules::{Bias, Rules};
pub use technique::Technique;
