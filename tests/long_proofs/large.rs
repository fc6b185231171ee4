//! Proofs that are larger than the memory.

use std::io::Read;
use std::path::Path;

use gamecert::game::Game;
use gamecert::input::Rules;
use gamecert::limits::{Limits, Stop};
use gamecert::solve::{Options, Solution, SolveError, solve};
use gamecert::split::{Plan, merge, run_job, split};
use rstest::rstest;

const MEMORY: usize = 600_000;

fn game(family: &str, strong: bool) -> Game {
    let mut rules = Rules::default();
    rules.strong = strong;
    rules.apply(crate::common::family(family)).unwrap()
}

fn tight(scratch: Option<&Path>) -> Limits {
    let mut limits = Limits::default();
    (limits.memory, limits.scratch) = (MEMORY, scratch.map(Into::into));
    limits
}

fn assert_larger_than_memory(solution: &Solution, scratch: &Path) {
    let mut text = vec![];
    solution.spool.as_ref().unwrap().reader().unwrap().read_to_end(&mut text).unwrap();
    assert!(text.len() > 2 * MEMORY, "{} bytes", text.len());
    assert_eq!(gamecert::check(&text[..]).unwrap().steps(), solution.evidence.steps);
    assert!(solution.certificate.is_empty() && solution.evidence.proved.is_some());
    assert_eq!(scratch.read_dir().unwrap().count(), 0);
}

#[rstest]
#[case("mnk:7,4,4", true)]
#[case("progression:25,5", false)]
fn a_proof_outgrows_the_memory_only_with_a_scratch_folder(#[case] family: &str, #[case] strong: bool) {
    let (game, scratch) = (game(family, strong), tempfile::tempdir().unwrap());
    let solve = |limits| solve(&game, Default::default(), &Options::default(), &limits);
    assert!(matches!(solve(tight(None)), Err(SolveError::Stopped(Stop::Memory))));
    assert_larger_than_memory(&solve(tight(Some(scratch.path()))).unwrap(), scratch.path());
}

#[rstest]
#[case("polyomino:skinny,6", true)]
#[case("progression:24,5", false)]
fn many_small_proofs_outgrow_the_memory_together(#[case] family: &str, #[case] strong: bool) {
    let (game, scratch, mut options) =
        (game(family, strong), tempfile::tempdir().unwrap(), Options::default());
    options.openings = true;
    let solution = solve(&game, Default::default(), &options, &tight(Some(scratch.path()))).unwrap();
    let answer = &solution.statement.answer;
    assert_eq!((answer.openings.as_deref(), &answer.undecided[..]), (Some(&[][..]), &[][..]));
    let mut text = vec![];
    solution.spool.as_ref().unwrap().reader().unwrap().read_to_end(&mut text).unwrap();
    assert!(text.len() > MEMORY && gamecert::check(&text[..]).is_ok());
}

#[test]
fn a_checkpoint_larger_than_the_memory_is_read() {
    let (game, [folder, scratch]) = (game("mnk:7,4,4", true), [(); 2].map(|()| tempfile::tempdir().unwrap()));
    let mut options = Options::default();
    options.checkpoint = Some(folder.path().into());
    for _ in 0..2 {
        let solution = solve(&game, Default::default(), &options, &tight(Some(scratch.path()))).unwrap();
        assert_larger_than_memory(&solution, scratch.path());
    }
}

#[test]
fn merge_joins_results_that_are_larger_than_its_memory() {
    let (game, [folder, scratch]) = (game("mnk:7,4,4", true), [(); 2].map(|()| tempfile::tempdir().unwrap()));
    let (mut plan, program, limits) = (Plan::default(), Path::new("gamecert"), tight(Some(scratch.path())));
    (plan.jobs, plan.lookahead) = (4, 100);
    let mut standing =
        split(&game, Default::default(), &Options::default(), plan, (folder.path(), program), &limits)
            .unwrap();
    for _ in 0..50 {
        if let Some(solution) = standing.solution {
            return assert_larger_than_memory(&solution, scratch.path());
        }
        standing.jobs.iter().for_each(|job| drop(run_job(job, &Limits::default()).unwrap()));
        standing = merge(folder.path(), program, &limits).unwrap();
    }
    panic!("the rounds get nowhere");
}
