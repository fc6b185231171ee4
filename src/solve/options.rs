//! What to find out beyond who wins, and by which means.

use std::path::PathBuf;

use super::EngineKind;
use crate::outside::Program;
use crate::sat::Backend;
use crate::search::Technique;

/// The default asks only who wins, and checks the answer.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Options {
    pub engine: EngineKind,
    /// The solver of [`EngineKind::Sat`].
    pub sat_backend: Backend,
    /// The solver of [`EngineKind::Qbf`]. `None` is DepQBF.
    pub qbf_solver: Option<Program>,
    /// Techniques that [`EngineKind::Search`] is not to use.
    pub without: Vec<Technique>,
    pub shortest: bool,
    pub outcome: bool,
    pub openings: bool,
    /// Also ask every other engine.
    pub cross_check: bool,
    /// Trust the engine.
    pub no_check: bool,
    /// A folder in which the search keeps its lemmas, and from which it resumes.
    pub checkpoint: Option<PathBuf>,
}
