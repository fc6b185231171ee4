//! Answers a question about a positional game: breaks it into tasks, runs an engine on each, and joins the proofs.

mod auto;
mod engines;
mod join;
mod start;
mod tasks;
#[cfg(test)]
mod tests;

use std::path::Path;

use gamecert_check::game::Game;
use gamecert_check::positional::{Question, Verdict};

use super::as_arena;
use super::encode::Encoder;
use super::search::{Keeping, MOST_CELLS, require_own_lemmas, width};
use crate::base::external::Model;
use crate::base::limits::{Limits, Stop};
use crate::base::storage::Folder;
use crate::driver::{EngineKind, Options, Solution, SolveError, certify_spooled};
use auto::Deciders;
use tasks::Tasks;

/// Decides `question` about a positional game, and proves the answer.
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
) -> Result<Solution<Verdict>, SolveError> {
    solve_with(game, question, options, false, limits).map(|(solution, _)| solution)
}

/// As [`solve`], but once it is known who wins, a limit only leaves the rest of the answer open. Also returns that limit.
pub(super) fn solve_in_part(
    game: &Game,
    question: Question,
    options: &Options,
    limits: &Limits,
) -> Result<Solved, SolveError> {
    solve_with(game, question, options, true, limits)
}

/// A solution, and the limit that has left a part of it open.
pub(super) type Solved = (Solution<Verdict>, Option<Stop>);

fn solve_with(
    game: &Game,
    question: Question,
    options: &Options,
    allows_part: bool,
    limits: &Limits,
) -> Result<Solved, SolveError> {
    game.validate()?;
    let folder = options.checkpoint.as_deref().map(|path| open_folder(path, game, options)).transpose()?;
    let keeping = folder.as_ref().map(|folder| Keeping { folder, round: None });
    solve_keeping(keeping, game, question, (options, allows_part), limits)
}

/// Proves the win that `model` describes. It must satisfy the DIMACS formula of `encoder`.
pub fn decode(encoder: &Encoder, model: &Model, limits: &Limits) -> Result<Solution<Verdict>, SolveError> {
    let (game, options) = (encoder.game, Options::default());
    on_deep_stack(game, || {
        let mut deciders = Deciders::new(game, EngineKind::Sat, &options);
        deciders.engine = Some(Box::new(encoder.strategy(model)?));
        certify_spooled(false, limits, || {
            Ok(Tasks::new(deciders, false, limits).prove(encoder.question, &mut None)?)
        })
    })
}

/// A folder for the lemmas of `game`. Only the search keeps them, and only the checker makes them safe to read back.
pub(super) fn open_folder(path: &Path, game: &Game, options: &Options) -> Result<Folder, SolveError> {
    let objection = match options.engine {
        EngineKind::Auto | EngineKind::Search if options.no_check => {
            "be checked, so the setting `no_check` cannot be used".into()
        }
        EngineKind::Auto | EngineKind::Search if width(game) > MOST_CELLS => {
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

pub(super) fn solve_keeping(
    keeping: Option<Keeping>,
    game: &Game,
    question: Question,
    (options, allows_part): (&Options, bool),
    limits: &Limits,
) -> Result<Solved, SolveError> {
    let run = |engine, keeping, (options, allows_part): (&Options, bool), limits: &Limits| {
        let (deciders, mut stop) = (Deciders { keeping, ..Deciders::new(game, engine, options) }, None);
        let prove = || Ok(Tasks::new(deciders, allows_part, limits).prove(question, &mut stop)?);
        certify_spooled(options.no_check, limits, prove).map(|solution| (solution, stop))
    };
    on_deep_stack(game, || {
        let (first, stop) = run(options.engine, keeping, (options, allows_part), limits)?;
        if stop.is_some() {
            return Ok((first, stop));
        }
        let available = EngineKind::ALL
            .iter()
            .filter(|&&it| options.cross_check && engines::can_cross_check(it, options));
        let arena = as_arena::is_small(game).then_some((None, "arena"));
        let engines: Vec<_> = available.map(|&engine| (Some(engine), engine.name())).chain(arena).collect();
        let gist = |verdict: &Verdict| verdict.statement.answer.clone();
        let checked =
            first.cross_checked(options, limits, &engines, gist, |engine, options, limits| match engine {
                Some(engine) => Ok(gist(&run(engine, None, (options, false), limits)?.0.found)),
                None => as_arena::answer(game, question, options, limits),
            });
        Ok((checked?, None))
    })
}

/// Engines recurse once for each stone. The stack is only reserved, so its size costs nothing.
pub(super) fn on_deep_stack<T: Send>(
    game: &Game,
    work: impl FnOnce() -> Result<T, SolveError> + Send,
) -> Result<T, SolveError> {
    let bytes = game.free_count().saturating_mul(64 << 10).clamp(32 << 20, 1 << 30);
    std::thread::scope(|scope| {
        let thread = std::thread::Builder::new().stack_size(bytes).spawn_scoped(scope, work);
        thread.map_err(|_| Stop::Memory)?.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    })
}
