//! The binary, end to end.

mod analyse;
mod bench;
mod certificates;
mod check;
#[cfg(unix)]
mod docs;
mod encode;
mod failures;
mod folder;
#[cfg(unix)]
mod long_proofs;
mod manual;
#[cfg(unix)]
mod outside;
mod plane;
mod series;
mod sets;
mod solve;

use folder::{Folder, Run};
