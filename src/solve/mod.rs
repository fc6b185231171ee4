//! Answers a question about a game: runs an engine, assembles the certificate, and has it checked.

mod auto;
mod cross_check;
mod decode;
mod engines;
mod error;
mod evidence;
mod options;
mod replay;
mod start;
mod tasks;

use std::path::Path;
use std::time::{Duration, Instant};

pub use cross_check::Opinion;
pub(crate) use cross_check::{poll, require_same};
pub use decode::decode;
pub use engines::EngineKind;
pub use error::SolveError;
pub use evidence::Evidence;
pub use options::Options;
pub use replay::replay;

use crate::checker::positional::{Answer, KIND, Question, Statement, Verdict};
use crate::checker::{Finding, Proved};
use crate::game::{Cell, Game};
use crate::limits::{Limits, Stop};
use crate::lines;
#[doc(inline)]
pub use crate::sat::Backend;
#[doc(inline)]
pub use crate::search::Technique;
use crate::search::{Keeping, MOST_CELLS, require_own_lemmas};
use crate::storage::Folder;
#[doc(inline)]
pub use crate::storage::StorageError;
use crate::theory::Rule;

#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Solution {
    pub statement: Statement,
    /// A winning first move, when the player asked about wins and starts.
    pub first_move: Option<Cell>,
    /// The checker's word. `None` when the certificate was not checked.
    pub verdict: Option<Verdict>,
    /// Uncompressed.
    pub certificate: Vec<u8>,
    /// The number of the certificate's lines after the first.
    pub steps: usize,
    /// The engine that ran. It stays [`EngineKind::Auto`] if none had to.
    pub engine: EngineKind,
    /// The criterion that proved the answer's first claim, if no engine did.
    pub criterion: Option<Rule>,
    pub solve_time: Duration,
    /// `None` when the certificate was not checked.
    pub check_time: Option<Duration>,
    /// What the other engines said in a cross-check.
    pub opinions: Vec<Opinion>,
}

impl Solution {
    /// The name of the criterion, or else of the engine.
    pub fn decided_by(&self) -> &'static str {
        self.criterion.map_or(self.engine.name(), Rule::name)
    }
}

/// Decides `question`, and proves the answer.
///
/// ```
/// use gamecert::checker::positional::Question;
/// use gamecert::limits::Limits;
/// use gamecert::solve::{Options, solve};
///
/// let game = gamecert::families::build("mnk:3,3,3")?.positional()?;
/// let solution = solve(&game, Question::default(), &Options::default(), &Limits::default())?;
/// assert!(solution.statement.answer.wins);
/// assert!(gamecert::checker::check(&solution.certificate[..]).is_ok());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn solve(
    game: &Game,
    question: Question,
    options: &Options,
    limits: &Limits,
) -> Result<Solution, SolveError> {
    game.validate()?;
    let folder = options.checkpoint.as_deref().map(|path| open_folder(path, game, options)).transpose()?;
    solve_keeping(
        folder.as_ref().map(|folder| Keeping { folder, round: None }),
        game,
        question,
        options,
        limits,
    )
}

/// A folder for the lemmas of `game`. Only the search keeps them, and only the checker makes them safe to read back.
pub(crate) fn open_folder(path: &Path, game: &Game, options: &Options) -> Result<Folder, SolveError> {
    let objection = match options.engine {
        EngineKind::Auto | EngineKind::Search if options.no_check => {
            "be checked, so --no-check cannot be used".into()
        }
        EngineKind::Auto | EngineKind::Search if crate::search::width(game) > MOST_CELLS => {
            format!("come from the search, which takes at most {MOST_CELLS} free cells")
        }
        EngineKind::Auto | EngineKind::Search => {
            let folder = Folder::open(path)?;
            return Ok(require_own_lemmas(&folder, game).map(|()| folder)?);
        }
        other => format!("come from the search, and not from the {other} engine"),
    };
    Err(SolveError::Unfit(format!("lemmas that are kept on disk must {objection}")))
}

pub(crate) fn solve_keeping(
    keeping: Option<Keeping>,
    game: &Game,
    question: Question,
    options: &Options,
    limits: &Limits,
) -> Result<Solution, SolveError> {
    on_deep_stack(game, || {
        let tasks = tasks::Tasks::new(game, options.engine, options, limits).keeping(keeping);
        let mut solution = conclude(tasks, game, question, options, limits)?;
        if options.cross_check {
            solution.opinions = cross_check::ask_the_others(&solution, options, limits)?;
        }
        Ok(solution)
    })
}

fn solve_with(
    engine: EngineKind,
    game: &Game,
    question: Question,
    options: &Options,
    limits: &Limits,
) -> Result<Solution, SolveError> {
    conclude(tasks::Tasks::new(game, engine, options, limits), game, question, options, limits)
}

fn conclude(
    mut tasks: tasks::Tasks,
    game: &Game,
    question: Question,
    options: &Options,
    limits: &Limits,
) -> Result<Solution, SolveError> {
    let started = Instant::now();
    let answer = tasks.answer(question)?;
    let statement = Statement { game: game.clone(), question, answer };
    let tasks::Certified { text: certificate, first_move, criterion, engine } =
        tasks.into_certificate(&statement)?;
    let Evidence { certificate, proved, steps, solve_time, check_time } =
        Evidence::gather(certificate, started, &Options { engine, ..options.clone() }, limits)?;
    Ok(Solution {
        statement,
        first_move,
        verdict: proved.map(verdict_of),
        certificate,
        steps,
        engine,
        criterion,
        solve_time,
        check_time,
        opinions: vec![],
    })
}

/// The first line of a certificate, written without a copy of the game.
pub(crate) fn first_line(game: &Game, question: Question, answer: &Answer) -> Vec<u8> {
    #[derive(serde::Serialize)]
    struct Borrowed<'a> {
        game: &'a Game,
        question: Question,
        answer: &'a Answer,
    }
    lines::first_line(KIND, Borrowed { game, question, answer })
}

pub(crate) fn verdict_of(proved: Proved) -> Verdict {
    match proved.into_finding() {
        Finding::Positional(verdict) => verdict,
        _ => unreachable!("the certificate was written as a positional one"),
    }
}

/// Engines recurse once for each stone. The stack is only reserved, so its size costs nothing.
pub(crate) fn on_deep_stack<T: Send>(
    game: &Game,
    work: impl FnOnce() -> Result<T, SolveError> + Send,
) -> Result<T, SolveError> {
    let bytes = game.free_count().saturating_mul(64 << 10).clamp(32 << 20, 1 << 30);
    std::thread::scope(|scope| {
        let thread = std::thread::Builder::new().stack_size(bytes).spawn_scoped(scope, work);
        thread.map_err(|_| Stop::Memory)?.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    })
}
