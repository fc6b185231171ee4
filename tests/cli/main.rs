//! The binary, end to end.

mod analyse;
mod bench;
mod certificates;
mod check;
#[path = "../common/mod.rs"]
mod common;
#[cfg(unix)]
mod docs;
mod encode;
#[cfg(unix)]
mod external;
mod failures;
#[cfg(unix)]
mod inputs;
#[cfg(target_os = "linux")]
mod limits;
#[cfg(unix)]
mod long_proofs;
mod manual;
mod plane;
mod series;
mod sets;
mod solve;
#[cfg(target_os = "linux")]
mod storage;
mod sweeps;

use common::{Folder, Run};
