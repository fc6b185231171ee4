//! Steps made up at random are accepted only for true claims, and each condition has its own rejection.

use gamecert::checker::Fault;
use gamecert::checker::positional::criteria::{Criterion, Reason, Start, Unmet};
use gamecert::checker::positional::{Claim, Question};
use gamecert::game::{Cell, Game, Goal, Schedule, Side};
use gamecert::theory::Plan;
use rand::Rng;
use rand::seq::SliceRandom;
use rstest::rstest;

use crate::common::family;
use crate::games::{samples, seeded};
use crate::play::{assert_sound, replay};

#[test]
fn whatever_the_checker_accepts_is_true_and_can_be_played() {
    let (mut random, mut accepted) = (seeded(4), [0; 5]);
    for sample in samples(5).take(12_000) {
        let (game, question) = (&sample.game, sample.question);
        for (kind, winner) in (0..5).flat_map(|kind| Side::BOTH.map(|side| (kind, side))) {
            let claim = Claim { task: question.task(game, None), winner };
            let mut cells: Vec<Cell> =
                (0..game.cells.len()).map(Cell::new).filter(|&it| !game.is_placed(it)).collect();
            cells.shuffle(&mut random);
            let opening = cells.split_off(cells.len() - Start::new(game, &claim).opening_length());
            let mut some = || cells.split_off(random.random_range(cells.len() / 3..=cells.len()));
            let reason = match kind {
                0 => Reason::Potential,
                1 => Reason::PairDegree,
                2 => Reason::Trees([some(), some()]),
                3 => Reason::Forests { ends: [0, 1], forests: [some(), some()] },
                _ => Reason::Cut([some(), some()].concat()),
            };
            if let Some(plan) = Plan::from_step(game, &claim, Criterion { opening, reason }) {
                accepted[kind] += 1;
                if accepted[kind] <= 500 {
                    assert_sound(game, question, &plan);
                }
                assert_eq!(
                    gamecert::minimax::wins(game, question),
                    winner == question.player,
                    "{plan:?} {sample:?}"
                );
            }
        }
    }
    assert!(accepted.iter().all(|&count| count >= 50), "{accepted:?}");
}

fn restrict(game: &mut Game) {
    game.first_moves = Some(vec![Cell(1), Cell(2)]);
}

fn double_breaker(game: &mut Game) {
    game.schedule.cycle.push(Side::Breaker);
}

fn strong(game: &mut Game) {
    game.breaker_sets = Some(game.goal.sets().to_vec());
}

fn late_touch(game: &mut Game) {
    game.goal = Goal::Lead { sets: vec![vec![Cell(0), Cell(1)]], lead: 1 };
    game.placed.maker.push(Cell(1));
    game.schedule = Schedule::alternating(Side::Breaker);
}

const PAIR_DEGREE: &str = r#""opening":[0],"reason":"pair_degree""#;
const STEALING: &str = r#""reason":"uncolourable_names_no_move""#;

#[rstest]
#[case::sum_of_one_half("tree:3", |_: &mut Game| {}, false, r#""reason":"potential""#, Unmet::PotentialTooHigh.into())]
#[case::potential_for_maker("mnk:6,6,6", |_: &mut Game| {}, true, r#""opening":[0],"reason":"potential""#, Unmet::Winner.into())]
#[case::lead_already_held("fano", late_touch, false, r#""opening":[0],"reason":"potential""#, Unmet::PotentialTooHigh.into())]
#[case::no_opening("fano", |_: &mut Game| {}, true, r#""reason":"pair_degree""#, Unmet::OpeningLength(1).into())]
#[case::no_such_cell("fano", |_: &mut Game| {}, true, r#""opening":[7],"reason":"pair_degree""#, Fault::NotFree(Cell(7)))]
#[case::restricted("fano", restrict, true, PAIR_DEGREE, Fault::FirstMoveNotAllowed("1".into()))]
#[case::few_sets("mnk:4,4,4", |_: &mut Game| {}, true, PAIR_DEGREE, Unmet::PotentialTooLow.into())]
#[case::biased("fano", double_breaker, true, PAIR_DEGREE, Unmet::DoubleTurn.into())]
#[case::race("fano", strong, true, PAIR_DEGREE, Unmet::Race.into())]
#[case::bounded("fano", |game: &mut Game| game.schedule.length = Some(4), true, PAIR_DEGREE, Unmet::Bound.into())]
#[case::stealing_restricted("fano", restrict, true, STEALING, Unmet::NotFirst.into())]
#[case::stealing_biased("fano", double_breaker, true, STEALING, Unmet::NotFirst.into())]
#[case::stealing_unproved("fano", |_: &mut Game| {}, true, STEALING, Fault::Unfinished)]
#[case::board("hex:3", |_: &mut Game| {}, false, r#""reason":{"cut":[]}"#, Unmet::NotGraph.into())]
#[case::shared_edge("connectivity:3", |_: &mut Game| {}, true, r#""opening":[0],"reason":{"trees":[[1],[1]]}"#, Unmet::NotEdge(Cell(1)).into())]
#[case::short_tree("connectivity:3", |_: &mut Game| {}, true, r#""opening":[0],"reason":{"trees":[[1],[]]}"#, Unmet::NotSpanning.into())]
#[case::wide_cut("connectivity:3", |_: &mut Game| {}, false, r#""reason":{"cut":[0,1,2]}"#, Unmet::CutTooWide.into())]
#[case::joined_ends("connectivity:3", |_: &mut Game| {}, false, r#""reason":{"forests":{"ends":[0,1],"forests":[[0],[1,2]]}}"#, Unmet::NotForests.into())]
fn rejects(
    #[case] name: &str,
    #[case] change: fn(&mut Game),
    #[case] wins: bool,
    #[case] step: &str,
    #[case] fault: Fault,
) {
    let mut game = family(name);
    change(&mut game);
    let proof = format!(r#"{{"criterion":{{{step}}}}}"#);
    assert_eq!(replay(&game, Question::default(), wins, proof.as_bytes()).unwrap_err(), fault);
}
