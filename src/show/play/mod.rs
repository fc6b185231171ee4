//! Plays the strategy in a certificate against any opponent. See docs/play.md.
//!
//! Every move comes from the proof: nothing here searches.
//!
//! ```
//! use gamecert::play::Exhibit;
//!
//! let game = gamecert::families::build("mnk:3,1,2")?.positional()?;
//! let solution = gamecert::solve::solve(&game, Default::default(), &Default::default(), &Default::default())?;
//! let exhibit = Exhibit::new(&solution.certificate, &Default::default())??;
//!
//! let playout = exhibit.strategies()[0].start();
//! assert_eq!(playout.replies()[0].to_string(), "Maker takes b1.");
//! let (_, playout) = playout.after("a1")?;
//! assert_eq!(playout.ending().unwrap().words, "Maker wins with b1 c1.");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod arena;
pub(crate) mod cells;
mod conventions;
mod heaps;
mod maze;
mod playout;

use std::sync::Arc;

pub use playout::{Ending, Playout, Turn};
pub(crate) use playout::{Scene, Standing};

use gamecert_check::game::Side;
use gamecert_check::{Finding, Proved, Rejection, counted};

use crate::base::certificate::replay;
use crate::base::error::InputError;
use crate::base::limits::{Limits, Stop};
use crate::driver::SideName;
use crate::games::cast_of;

/// A checked certificate, with the strategies that it holds.
pub struct Exhibit {
    proved: Proved,
    strategies: Vec<Strategy>,
}

/// How one side gets its way in one claim.
pub struct Strategy {
    promise: String,
    opponent: Side,
    opponent_name: String,
    start: Box<dyn Fn() -> Playout + Send + Sync>,
    /// In a positional game, for the page.
    pub(crate) cells: Option<Arc<cells::Strategy>>,
}

impl Exhibit {
    /// Checks an uncompressed certificate, unless a limit comes first. A bundle shows its first part.
    pub fn new(certificate: &[u8], limits: &Limits) -> Result<Result<Exhibit, Rejection>, Stop> {
        let replayed = replay(certificate, limits)?;
        if let Ok(Finding::Bundle(parts)) = replayed.as_ref().map(Proved::finding) {
            let lines = certificate.split_inclusive(|&byte| byte == b'\n');
            let first = lines.filter(|line| !line.trim_ascii().is_empty()).skip(1).take(1 + parts[0].steps());
            return Exhibit::new(&Vec::from_iter(first.flatten().copied()), limits);
        }
        Ok(replayed.map(|proved| {
            let on_cells = |found: Vec<cells::Strategy>| found.into_iter().map(Strategy::on_cells).collect();
            let strategies = match proved.finding() {
                Finding::Positional(verdict) => on_cells(cells::of_verdict(&verdict.statement, certificate)),
                Finding::Plane(verdict) => on_cells(cells::of_plane(verdict, certificate)),
                Finding::Pairing(verdict) => on_cells(
                    verdict.pairs.clone().map_or(vec![], |pairs| cells::of_pairing(&verdict.game, pairs)),
                ),
                Finding::Convention(verdict) => conventions::strategies(&verdict.statement, certificate),
                Finding::Arena(verdict) => arena::strategies(verdict),
                Finding::Impartial(verdict) => Vec::from_iter(heaps::strategy(verdict)),
                Finding::Pyrat(verdict) => maze::strategies(verdict),
                _ => vec![],
            };
            Exhibit { proved, strategies }
        }))
    }

    pub fn proved(&self) -> &Proved {
        &self.proved
    }

    /// The side that a user has named for `setting`, unless the game has no such role.
    pub fn side(&self, setting: &str, name: &SideName) -> Result<Side, InputError> {
        cast_of(self.proved.finding()).side(setting, name)
    }

    /// The first is behind the main answer. There is none in a colouring, or in a proof that names no move.
    pub fn strategies(&self) -> &[Strategy] {
        &self.strategies
    }
}

impl Strategy {
    /// `opponent` counts from 0.
    fn new(
        promise: String,
        (opponent, opponent_name): (usize, String),
        start: impl Fn() -> Playout + Send + Sync + 'static,
    ) -> Strategy {
        Strategy {
            promise,
            opponent: Side::BOTH[opponent],
            opponent_name,
            start: Box::new(start),
            cells: None,
        }
    }

    fn on_cells(strategy: cells::Strategy) -> Strategy {
        let (promise, opponent, strategy) = (strategy.promise(), !strategy.claim.winner, Arc::new(strategy));
        let (cells, opponent) = (Some(strategy.clone()), (opponent as usize, opponent.to_string()));
        Strategy { cells, ..Strategy::new(promise, opponent, move || strategy.start()) }
    }

    /// What it achieves against every opponent, as a sentence.
    pub fn promise(&self) -> &str {
        &self.promise
    }

    /// The side that it plays against. Outside positional games, Maker stands for player 0.
    pub fn opponent(&self) -> Side {
        self.opponent
    }

    /// Such as `Breaker` or `the rat`.
    pub fn opponent_name(&self) -> &str {
        &self.opponent_name
    }

    /// The start, after any moves that the strategy makes before its opponent's first.
    pub fn start(&self) -> Playout {
        (self.start)()
    }
}

/// Such as ` within 3 moves`, or nothing.
pub(crate) fn within(bound: Option<u32>, noun: &str) -> String {
    bound.map_or(String::new(), |count| format!(" within {}", counted(count, noun)))
}

/// The first few of a list that may be endless.
fn listed(names: impl Iterator<Item = String>) -> String {
    const MOST: usize = 24;
    let mut names: Vec<String> = names.take(MOST + 1).collect();
    if let Some(last) = names.get_mut(MOST) {
        *last = "...".into();
    }
    names.join(if names.iter().any(|name| name.contains([' ', ','])) { "; " } else { " " })
}

/// For the start of a sentence.
pub(crate) fn capitalised(name: &str) -> String {
    let mut letters = name.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}
