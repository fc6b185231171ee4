//! Shortest wins, outcomes and openings from every engine, against the definition.

use crate::common::checked;
use gamecert::checker::positional::{Answer, Outcome, Question};
use gamecert::game::{Cell, Game};
use gamecert::limits::Limits;
use gamecert::minimax::wins;
use gamecert::sample::{Sample, Sampler};
use gamecert::solve::{EngineKind, Options, solve};
use rstest::rstest;

fn by_definition(game: &Game, question: Question) -> Answer {
    let won = wins(game, question);
    let wins_within = |&bound: &u32| wins(game, Question { within: Some(bound), ..question });
    let wins_after = |&cell: &Cell| wins(&Game { first_moves: Some(vec![cell]), ..game.clone() }, question);
    let lost = wins(game, Question { player: !question.player, ..question });
    Answer {
        wins: won,
        moves: won.then(|| (0..).find(wins_within).unwrap()),
        outcome: Some(match (won, lost) {
            (true, _) => Outcome::Win,
            (false, true) => Outcome::Loss,
            (false, false) => Outcome::Draw,
        }),
        openings: Some(game.legal_first_moves().into_iter().filter(wins_after).collect()),
        ..Answer::default()
    }
}

#[rstest]
#[case::search(EngineKind::Search)]
#[case::minimax(EngineKind::Minimax)]
#[case::sat(EngineKind::Sat)]
fn every_part_of_the_answer_is_right_and_checked(#[case] engine: EngineKind) {
    let mut options = Options::default();
    (options.engine, options.shortest, options.outcome, options.openings) = (engine, true, true, true);
    for Sample { game, question } in Sampler::new(7, 6).take(1000).chain(Sampler::new(7, 9).take(500)) {
        let solution = solve(&game, question, &options, &Limits::default())
            .unwrap_or_else(|error| panic!("{error}: {question:?} in {game:?}"));
        let proved = checked(&solution).statement.answer.clone();
        assert_eq!(proved, by_definition(&game, question), "{question:?} in {game:?}");
    }
}
