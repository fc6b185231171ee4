use std::fs;
use std::path::Path;

use gamecert::checker::positional::Answer;
use gamecert::limits::Limits;
use gamecert::sample::Sample;
use gamecert::solve::{Options, solve};
use gamecert::split::{Plan, Standing, merge, run_job, split};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::{damage, middling_games};

/// Plays rounds until the answer is checked. `work` gets each job's file. Also returns the number of rounds.
fn prove(sample: &Sample, options: &Options, plan: Plan, mut work: impl FnMut(&Path)) -> (Answer, usize) {
    let (folder, program, limits) = (tempfile::tempdir().unwrap(), Path::new("gamecert"), Limits::default());
    let mut standing =
        split(&sample.game, sample.question, options, plan, (folder.path(), program), &limits).unwrap();
    for rounds in 0..200 {
        let Standing { solution, jobs, .. } = standing;
        if let Some(solution) = solution {
            assert!(solution.evidence.proved.is_some());
            return (solution.found.statement.answer, rounds);
        }
        assert!(jobs.len() >= plan.jobs);
        jobs.iter().for_each(|job| work(job));
        standing = merge(folder.path(), program, &limits).unwrap();
    }
    panic!("the rounds get nowhere in {sample:?}");
}

fn small_plan(jobs: usize) -> Plan {
    let mut plan = Plan::default();
    (plan.jobs, plan.lookahead, plan.budget.positions) = (jobs, 0, Some(1000));
    plan
}

fn plain(sample: &Sample, options: &Options) -> Answer {
    solve(&sample.game, sample.question, options, &Limits::default()).unwrap().found.statement.answer
}

fn run(job: &Path) -> std::path::PathBuf {
    run_job(job, &Limits::default()).unwrap().result
}

#[test]
fn jobs_that_run_out_or_are_lost_damaged_and_doubled_end_with_the_plain_answer() {
    let (mut random, options) = (ChaCha8Rng::seed_from_u64(4), Options::default());
    let mut all_rounds = 0;
    for sample in middling_games() {
        let mut plan = small_plan(random.random_range(1..6));
        plan.budget.positions = Some(250);
        let (answer, rounds) = prove(&sample, &options, plan, |job| {
            let result = run(job);
            match random.random_range(0..8) {
                0 => fs::remove_file(result).unwrap(),
                1 => damage(&result, &mut random),
                2 => fs::write(result, "rubbish\n").unwrap(),
                3 => drop(fs::copy(&result, result.with_extension("copy.result")).unwrap()),
                4 => {
                    damage(&result, &mut random);
                    run(job);
                }
                _ => {}
            }
        });
        assert_eq!(answer, plain(&sample, &options));
        all_rounds += rounds;
    }
    assert!(all_rounds > 10, "{all_rounds}");
}

#[test]
fn every_claim_of_an_answer_is_proved_by_jobs() {
    let mut options = Options::default();
    (options.shortest, options.outcome, options.openings) = (true, true, true);
    let game = crate::common::family("hex:6");
    let sample = Sample { game, question: Default::default() };
    let (answer, rounds) = prove(&sample, &options, small_plan(2), |job| drop(run(job)));
    assert_eq!(answer, plain(&sample, &options));
    assert!(rounds > 1);
}

#[test]
fn a_job_that_is_run_again_goes_on_from_its_result() {
    let game = crate::common::family("polyomino:snaky,9");
    let (folder, limits) = (tempfile::tempdir().unwrap(), Limits::default());
    let place = (folder.path(), Path::new("gamecert"));
    let job = &split(&game, Default::default(), &Options::default(), small_plan(1), place, &limits)
        .unwrap()
        .jobs[0];
    let first = fs::read(run(job)).unwrap();
    assert_ne!(fs::read(run(job)).unwrap(), first);
    fs::remove_file(job.with_extension("result")).unwrap();
    assert_eq!(fs::read(run(job)).unwrap(), first);
}
