//! The registry of engines.

use std::fmt;
use std::str::FromStr;

use super::Options;
use crate::engine::Engine;
use crate::game::Game;
use crate::input::{InputError, quoted};
use crate::search::Keeping;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum EngineKind {
    /// The criteria of [`crate::theory`], and then the search, or `Sat` on a board too large for it.
    #[default]
    Auto,
    Search,
    Sat,
    Qbf,
    Minimax,
}

impl EngineKind {
    /// All but `Auto`, which only chooses among the others.
    pub const ALL: &[EngineKind] =
        &[EngineKind::Search, EngineKind::Minimax, EngineKind::Sat, EngineKind::Qbf];

    pub fn name(self) -> &'static str {
        match self {
            EngineKind::Auto => "auto",
            EngineKind::Search => "search",
            EngineKind::Sat => "sat",
            EngineKind::Qbf => "qbf",
            EngineKind::Minimax => "minimax",
        }
    }

    /// False for an engine whose outside solver is neither named nor installed.
    pub(super) fn is_available(self, options: &Options) -> bool {
        self != EngineKind::Qbf || options.qbf_solver.is_some() || crate::qbf::default_solver().is_installed()
    }

    pub(super) fn start<'a>(
        self,
        game: &'a Game,
        options: &Options,
        keeping: Option<Keeping<'a>>,
    ) -> Box<dyn Engine + 'a> {
        match self {
            EngineKind::Auto | EngineKind::Search => {
                Box::new(crate::search::Search::new(game).without(&options.without).keeping(keeping))
            }
            EngineKind::Sat => Box::new(crate::sat::SatEngine::new(game, options.sat_backend)),
            EngineKind::Qbf => {
                let solver = options.qbf_solver.clone().unwrap_or_else(crate::qbf::default_solver);
                Box::new(crate::qbf::QbfEngine::new(game, solver))
            }
            EngineKind::Minimax => Box::new(crate::minimax::Minimax::new(game)),
        }
    }
}

impl fmt::Display for EngineKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for EngineKind {
    type Err = InputError;

    fn from_str(name: &str) -> Result<Self, InputError> {
        let named = || EngineKind::ALL.iter().map(|&engine| (engine.name(), engine));
        let found =
            named().chain([("auto", EngineKind::Auto)]).find(|(known, _)| known.eq_ignore_ascii_case(name));
        found.map(|(_, engine)| engine).ok_or_else(|| {
            let known = named().map(|(known, _)| known).collect::<Vec<_>>().join(", ");
            InputError::new(format!("there is no engine {}; the engines are auto, {known}", quoted(name)))
        })
    }
}
