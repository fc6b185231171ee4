use std::path::Path;
use std::sync::atomic::Ordering;

use gamecert::limits::{Limits, Stop};
use gamecert::minimax;
use gamecert::sample::{Sample, Sampler};
use gamecert::solve::{EngineKind, Options, SolveError, solve};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::{damage, middling_games};

/// The checked answer, or `None` if the run was interrupted after `most_work`, and the work that it did.
fn run(sample: &Sample, folder: Option<&Path>, most_work: u64, memory: usize) -> (Option<bool>, u64) {
    let (mut options, mut limits) = (Options::default(), Limits::default());
    (options.engine, options.checkpoint, limits.memory) =
        (EngineKind::Search, folder.map(Into::into), memory);
    let work = || limits.progress.work.load(Ordering::Relaxed);
    let result = std::thread::scope(|scope| {
        let solver = scope.spawn(|| solve(&sample.game, sample.question, &options, &limits));
        while most_work < u64::MAX && !solver.is_finished() {
            limits.progress.interrupted.store(work() > most_work, Ordering::Relaxed);
            std::thread::yield_now();
        }
        solver.join().unwrap()
    });
    match result {
        Err(SolveError::Stopped(Stop::Interrupted)) => (None, work()),
        result => (Some(result.unwrap().statement.answer.wins), work()),
    }
}

#[test]
fn lemmas_of_every_convention_come_back_as_a_proof() {
    for sample in Sampler::new(1, 10).take(120).chain(Sampler::new(2, 10).with_other_goals().take(120)) {
        let (folder, wins) = (tempfile::tempdir().unwrap(), minimax::wins(&sample.game, sample.question));
        for _ in 0..2 {
            assert_eq!(run(&sample, Some(folder.path()), u64::MAX, 1 << 30).0, Some(wins), "{sample:?}");
        }
    }
}

#[test]
fn a_finished_run_leaves_nothing_to_search() {
    for sample in middling_games() {
        let folder = tempfile::tempdir().unwrap();
        let (wins, work) = run(&sample, Some(folder.path()), u64::MAX, 1 << 30);
        assert!(work > 100, "{work} positions in {sample:?}");
        assert_eq!(run(&sample, Some(folder.path()), u64::MAX, 1 << 30), (wins, 0));
    }
}

#[test]
fn interrupted_runs_with_damaged_journals_end_with_the_plain_answer() {
    let mut random = ChaCha8Rng::seed_from_u64(3);
    for sample in middling_games() {
        let (folder, (wins, work)) = (tempfile::tempdir().unwrap(), run(&sample, None, u64::MAX, 1 << 30));
        for _ in 0..4 {
            let (answer, _) = run(&sample, Some(folder.path()), random.random_range(0..work / 2), 1 << 30);
            assert!(answer.is_none() || answer == wins);
            let mut files =
                ["maker.lemmas", "breaker.lemmas"].map(|name| folder.path().join(name)).into_iter();
            if let Some(journal) = files.find(|path| path.exists()).filter(|_| random.random_bool(0.5)) {
                damage(&journal, &mut random);
            }
        }
        assert_eq!(run(&sample, Some(folder.path()), u64::MAX, 1 << 30).0, wins);
    }
}

#[test]
fn a_journal_stays_small_enough_to_be_read_under_the_same_limit() {
    let game = crate::common::family("progression:28,5");
    let (sample, folder) = (Sample { game, question: Default::default() }, tempfile::tempdir().unwrap());
    let answer = std::iter::repeat_with(|| run(&sample, Some(folder.path()), 2000, 1 << 20).0)
        .take(500)
        .flatten()
        .next();
    assert_eq!(answer, Some(true));
}
