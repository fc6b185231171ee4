//! Runs a suite of games in this process, and compares with its right answers. See benchmarks/README.md.

mod baseline;
mod expected;
mod shuffle;
mod suite;
mod table;

use std::time::{Duration, Instant};

use gamecert_check::game::Game;

pub use baseline::{Baseline, FormulaSize, Timing};
pub use suite::{Case, read_suite};
pub use table::{Row, Status, Totals};

use crate::base::limits::Limits;
use crate::base::watchdog::{wait_for_overruns, watched};
use crate::driver::SolveError;
use crate::games::AnyGame;
use crate::io::Source;

/// How each game of a suite is run.
///
/// ```
/// use gamecert::bench::{Bench, Status, read_suite};
///
/// let suite = tempfile::NamedTempFile::new()?;
/// std::fs::write(&suite, "game\twins\nhex:3\ttrue\n")?;
/// // The flags in the column `game` are the caller's to read.
/// let case = &read_suite(suite.path(), |words| Ok((words[0].into(), Default::default())))?[0];
/// assert_eq!(Bench::default().run(case, &Default::default())?.status, Status::Ok);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Bench {
    /// The seed by which the cells and sets of positional games are renamed and reordered.
    pub shuffle: Option<u64>,
    pub baseline: Option<Baseline>,
    /// For each run of the baseline.
    pub timeout: Option<Duration>,
}

impl Bench {
    /// Whatever goes wrong with the game is told in its row. Only a program that cannot be started is an error.
    pub fn run(&self, case: &Case, limits: &Limits) -> Result<Row, SolveError> {
        let mut row = Row { game: case.name.clone(), expected: case.expected.wins, ..Row::default() };
        let (started, request, seed) = (Instant::now(), case.request.clone(), self.shuffle);
        let source = Source::named(&case.game, case.format);
        let result = watched(limits, move |limits| {
            let mut game = request.load(&source, limits)?;
            let read_time = started.elapsed();
            if let (Some(board), Some(seed)) = (board_of(&mut game), seed) {
                shuffle::shuffle(board, seed);
            }
            let started = Instant::now();
            let report = game.as_kind().solve(&request, limits);
            Ok((game, report, read_time, read_time + started.elapsed()))
        });
        let mut is_shuffled = false;
        let (game, report) = match result {
            Ok((mut game, report, read_time, total_time)) => {
                (row.read_seconds, row.total_seconds) = (read_time.as_secs_f64(), total_time.as_secs_f64());
                is_shuffled = seed.is_some() && board_of(&mut game).is_some();
                (game.positional().ok(), report)
            }
            Err(error) => {
                row.total_seconds = started.elapsed().as_secs_f64();
                (None, Err(error))
            }
        };
        wait_for_overruns();
        match report {
            Err(error @ SolveError::Solver(_)) if error.is_bad_input() => return Err(error),
            Err(error) => row.fail(&error),
            Ok(report) => row.compare(&report, &case.expected, is_shuffled),
        }
        if let Some((baseline, game)) = self.baseline.as_ref().zip(game) {
            baseline.run(game, case.request.question(), limits, self.timeout, &mut row)?;
        }
        Ok(row)
    }
}

fn board_of(game: &mut AnyGame) -> Option<&mut Game> {
    match game {
        AnyGame::Positional(board) => Some(board),
        AnyGame::Convention(game) => Some(&mut game.board),
        _ => None,
    }
}
