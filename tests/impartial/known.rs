//! Values from the literature, and the edges of what can be answered.

use gamecert::checker::impartial::{Game, Graph, Part, Period, Piece, Rules};
use gamecert::game::Side;
use gamecert::impartial;
use gamecert::limits::{Limits, Stop};
use gamecert::solve::{Options, SolveError};
use rstest::rstest;

use crate::{decision, game, rules, solve, tabulate, values};

/// 0.376 is in benchmarks/octal.tsv.
#[rstest]
#[case("subtraction:1,2", 0, 3)]
#[case("subtraction:1,3,4", 0, 7)]
#[case("subtraction:2,4,7", 8, 3)]
#[case("octal:0.77", 71, 12)]
#[case("octal:0.137", 52, 34)]
#[case("octal:0.07", 53, 34)]
#[case("octal:0.156", 3479, 349)]
#[case("octal:0.165", 5181, 1550)]
#[case("octal:0.127", 46_578, 4)]
#[case("octal:0.16", 105_351, 149_459)]
#[case("octal:0.56", 326_640, 144)]
#[case("octal:0.0", 0, 1)]
#[case("octal:0.1", 2, 1)]
#[case("octal:4.", 1, 2)]
fn periods(#[case] name: &str, #[case] preperiod: u32, #[case] period: u32) {
    assert_eq!(tabulate(&rules(name), None).0.period, Some(Period { preperiod, period }));
}

#[rstest]
#[case("nim", &[0, 1, 2, 3, 4])]
#[case("subtraction:1,2", &[0, 1, 2, 0, 1, 2])]
#[case("subtraction:1,3,4", &[0, 1, 0, 1, 2, 3, 2, 0])]
#[case("subtraction:2,4,7", &[0, 0, 1, 1, 2, 2, 0, 3, 1, 0, 2, 1, 0, 2])]
#[case("grundys-game", &[0, 0, 0, 1, 0, 2, 1, 0, 2, 1, 0, 2, 1, 3, 2, 1, 3, 2, 4, 3, 0])]
fn first_values(#[case] name: &str, #[case] expected: &[u64]) {
    let upto = expected.len() as u64 - 1;
    assert_eq!(values(&tabulate(&rules(name), Some(upto)).1, upto), expected);
}

#[test]
fn wythoffs_row_1() {
    let strategy = tabulate(&Rules::Wythoff, Some(8)).1.found.strategy;
    let row: Vec<u64> = (0..9).map(|b| strategy.value(0, Piece::Two(1, b)).unwrap()).collect();
    assert_eq!(row, [1, 2, 0, 4, 5, 3, 7, 8, 6]);
}

#[rstest]
#[case("nim@1,2,3", false)]
#[case("nim@3,4,5", true)]
#[case("nim@0", false)]
#[case("subtraction:1,2@999999999999999999", false)]
#[case("subtraction:1,2@10^18", true)]
#[case("subtraction:10^18@5", false)]
#[case("octal:0.77@10^18+nim@1", false)]
// Neighbouring Fibonacci numbers are lost and won in turn, and too close to the ratio for floating point.
#[case("wythoff@160500643816367088,259695496911122585", false)]
#[case("wythoff@259695496911122585,420196140727489673", true)]
#[case("wythoff@420196140727489673,679891637638612258", false)]
#[case("wythoff@200,300+wythoff@300,200+wythoff@150,600+nim@1000", true)]
fn positions(#[case] name: &str, #[case] wins: bool) {
    assert_eq!(decision(&solve(&game(name))).wins, wins);
}

#[test]
fn equal_parts_are_not_computed() {
    let solution = solve(&game("grundys-game@10^18+octal:0.007@10^18+grundys-game@10^18+octal:0.007@10^18"));
    assert_eq!((decision(&solution).wins, solution.evidence.steps), (false, 1));
}

#[test]
fn a_chain_of_300_000_nodes_does_not_overflow_the_stack() {
    let count = 300_000;
    let moves = (1..=count).map(|next| if next < count { vec![next] } else { vec![] }).collect();
    let rules = Rules::Graph(Graph { ids: (0..count).map(|node| node.to_string()).collect(), moves });
    assert!(decision(&solve(&Game::new(vec![Part { rules, pieces: vec![Piece::One(0)] }]))).wins);
}

#[rstest]
#[case("grundys-game@10^18", None, 1 << 30, "no known period")]
#[case("wythoff@5000,6000+nim@1", None, 1 << 30, "only for heaps up to 4000")]
#[case("octal:0.007@10^18", Some(50), 1 << 30, "time limit")]
#[case("octal:0.16@10^18", None, 1 << 16, "memory limit")]
#[case("wythoff@3000,4000+nim@1", None, 1 << 20, "memory limit")]
fn a_limit_gives_no_answer(
    #[case] name: &str,
    #[case] ms: Option<u64>,
    #[case] memory: usize,
    #[case] why: &str,
) {
    let mut limits = Limits::default();
    limits.deadline = ms.map(|ms| std::time::Instant::now() + std::time::Duration::from_millis(ms));
    limits.memory = memory;
    let stop: Stop = match impartial::solve(&game(name), Side::Maker, &Options::default(), &limits) {
        Err(SolveError::Stopped(stop)) => stop,
        other => panic!("{:?}", other.map(|solution| solution.found.answer)),
    };
    assert!(stop.to_string().contains(why), "{stop}");
}
