//! Turns what a user names, be it a file, standard input or a family, into a game, and writes games to files.

pub(crate) mod boards;
pub mod families;
mod folders;
pub mod formats;
mod source;
mod stream;

pub use folders::with_folders_opened;
pub use source::{Source, Sources, load};
pub use stream::Stream;
