//! Keeps what a search knows in a file: for checkpoints, for jobs and their results, and between rounds of jobs.
//!
//! Nothing read back is trusted. It steers the search or becomes a step of the certificate, which is then checked.
//! docs/long-proofs.md gives the format.

mod checkpoint;
mod decode;
mod encode;
mod file;
mod load;
mod record;
mod save;
mod shelf;

pub(super) use checkpoint::Checkpoint;
pub(crate) use checkpoint::require_own_lemmas;
pub(super) use decode::Decoder;
pub(super) use file::{Heading, Reader, Writer};
pub(super) use load::Loader;
pub(super) use record::SavedPosition;
pub(super) use save::Saver;
pub(super) use shelf::Shelf;
