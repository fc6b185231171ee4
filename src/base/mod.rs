//! The lowest layer, which knows no game: errors, limits, files, text, SAT solvers and other programs.

pub(crate) mod certificate;
pub(crate) mod error;
pub mod external;
pub(crate) mod formula;
pub(crate) mod json;
pub mod limits;
pub(crate) mod mix;
pub(crate) mod named;
pub(crate) mod names;
pub(crate) mod sat;
pub mod spool;
pub mod spreadsheet;
pub mod storage;
pub mod text;
pub mod watchdog;
