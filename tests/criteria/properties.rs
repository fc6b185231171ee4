//! Where a criterion names a winner, minimax agrees and its strategy beats every line.

use gamecert::checker::positional::Question;
use gamecert::game::{Game, Goal, Schedule, Share, Side};
use gamecert::limits::Limits;
use gamecert::theory::{Plan, Rule, plans};
use rand::Rng;
use rstest::rstest;

use crate::games::{graph, samples, seeded, uniform};
use crate::play::{assert_sound, replay};

fn plan_by(rule: Rule, game: &Game, question: Question) -> Option<Plan> {
    plans(game, &question.task(game, None), &Limits::default())
        .map(Result::unwrap)
        .find(|plan| plan.rule() == rule)
}

#[rstest]
fn each_strategy_beats_every_line(
    #[values(
        Rule::ErdosSelfridge,
        Rule::Biased,
        Rule::Lead,
        Rule::Fraction,
        Rule::PairDegree,
        Rule::Pairing,
        Rule::Lehman
    )]
    rule: Rule,
) {
    let found = samples(1).take(40_000).filter_map(|it| Some((plan_by(rule, &it.game, it.question)?, it)));
    let tested = found.take(400).inspect(|(plan, it)| assert_sound(&it.game, it.question, plan)).count();
    assert_eq!(tested, 400);
}

/// The checker's test is sharper than each textbook's, and so must never miss what that one decides.
#[test]
fn the_textbook_conditions_are_enough() {
    let (mut random, mut met) = (seeded(2), [0; 5]);
    for _ in 0..3000 {
        let (cells, count, size) =
            (random.random_range(20..40), random.random_range(1..80), random.random_range(2..12));
        let mut game = uniform(&mut random, cells, count, size);
        let (sets, first) = (game.goal.sets().to_vec(), Side::BOTH[random.random_range(0..2)]);
        let (kind, count, size) = (random.random_range(0..5), count as f64, size as f64);
        let second = if first == Side::Maker { 2.0 } else { 1.0 };
        game.schedule = Schedule::alternating(first);
        let holds = match kind {
            0 => count * second < size.exp2(),
            1 => {
                let (p, q) = (random.random_range(1..4), random.random_range(2..4));
                game.schedule.cycle = [vec![Side::Maker; p], vec![Side::Breaker; q]].concat();
                game.schedule.cycle.rotate_left(if first == Side::Maker { 0 } else { p });
                let base = 1.0 + q as f64;
                count * base.powf(second - 1.0 - size / p as f64) < 0.999_999
            }
            2 => {
                game.goal = Goal::Lead { sets, lead: size as u32 - 1 };
                count < (size - 2.0).exp2()
            }
            3 => {
                game.goal = Goal::Share { sets, share: Share::new(5, 6).unwrap() };
                let t: f64 = 5.0 / 6.0;
                count * second < (2.0 * t.powf(t) * (1.0 - t).powf(1.0 - t)).powf(size)
            }
            _ => {
                let degree = gamecert::checker::positional::criteria::pair_degree(&sets, cells);
                first == Side::Maker && count > (size - 3.0).exp2() * f64::from(degree) * cells as f64
            }
        };
        if holds {
            let rule =
                [Rule::ErdosSelfridge, Rule::Biased, Rule::Lead, Rule::Fraction, Rule::PairDegree][kind];
            assert!(
                plan_by(rule, &game, Question::default()).is_some(),
                "{rule}: {}",
                serde_json::json!(game)
            );
            met[kind] += 1;
        }
    }
    assert!(met.iter().all(|&count| count >= 5), "{met:?}");
}

#[test]
fn lehman_decides_every_switching_and_connectivity_game() {
    let (mut random, mut makers) = (seeded(3), 0);
    for round in 0..1500 {
        let is_small = round < 500;
        let vertices = random.random_range(2..if is_small { 6 } else { 50 });
        let terminals = if round % 2 == 0 { 2 } else { vertices };
        let edges = if is_small {
            random.random_range(1..=10)
        } else {
            random.random_range(2 * vertices..4 * vertices)
        };
        let game = graph(&mut random, vertices, edges, terminals);
        let question = Question::default();
        let plan =
            plan_by(Rule::Lehman, &game, question).unwrap_or_else(|| panic!("{}", serde_json::json!(game)));
        let wins = plan.winner() == Side::Maker;
        let verdict = replay(&game, question, wins, &plan.proof(&game).text).unwrap();
        assert_eq!(verdict.first_move.is_some(), wins && game.schedule.mover(0) == Side::Maker);
        if is_small {
            assert_sound(&game, question, &plan);
        }
        makers += usize::from(wins);
    }
    assert!((400..1100).contains(&makers), "{makers}");
}
