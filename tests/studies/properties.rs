//! Classes and explanations agree with minimax on the rules alone, and their certificates say the same.

use std::collections::BTreeSet;
use std::io::Cursor;

use gamecert::checker::positional::Outcome;
use gamecert::game::{Cell, Game, Schedule, Side};
use gamecert::minimax::wins;
use gamecert::sample::Sampler;
use gamecert::study::{Class, ClassDetails, LineDetails};
use gamecert::{Limits, Player, Question, Report, Request};
use rand::SeedableRng;
use rand::seq::IndexedRandom;
use serde_json::json;

fn solved_and_checked(request: &Request, game: &Game) -> Report {
    let report = request.solve(game.clone(), &Limits::default()).unwrap();
    let proof = Cursor::new(report.certificate.clone().unwrap());
    let check = request.check(Some(game.clone().into()), proof, &Limits::default()).unwrap();
    assert_eq!(check.error, None, "{game:?}");
    assert_eq!((&check.claim, check.steps), (&report.claim, report.steps));
    for field in ["wins", "class", "starts", "line"] {
        assert_eq!(json!(check)[field], json!(report)[field]);
    }
    report
}

/// Written out here, so that the test does not lean on the code that plays a list of moves.
fn after(game: &Game, cell: Cell) -> Game {
    let (mut next, turns) = (game.clone(), Vec::from_iter(game.schedule.turns(game.free_count())));
    next.placed[turns[0]].push(cell);
    next.tidy();
    Game { schedule: Schedule::from_turns(&turns[1..]), first_moves: None, ..next }
}

fn outcome(game: &Game, side: Side) -> Outcome {
    match [side, !side].map(|player| wins(game, Question { player, within: None })) {
        [true, _] => Outcome::Win,
        [_, true] => Outcome::Loss,
        _ => Outcome::Draw,
    }
}

fn is_over(game: &Game) -> bool {
    let has_won = |player| wins(game, Question { player, within: Some(0) });
    game.schedule.turns(game.free_count()).next().is_none()
        || game.legal_first_moves().is_empty()
        || Side::BOTH.into_iter().any(has_won)
}

#[test]
fn explanations_agree_with_minimax() {
    let (mut random, mut seen) = (rand_chacha::ChaCha8Rng::seed_from_u64(7), BTreeSet::new());
    let (mut plain, mut other) = (Sampler::new(1, 7), Sampler::new(2, 7).with_other_goals());
    let mut strong = crate::common::family("mnk:3,3,3");
    strong.breaker_sets = Some(strong.goal.sets().to_vec());
    let games = (0..120).map(|it| if it % 3 == 0 { other.sample().game } else { plain.sample().game });
    for game in games.chain(vec![after(&strong, Cell(0)); 4]) {
        let (mut position, mut expected) = (game.clone(), vec![]);
        while !is_over(&position) {
            let (mover, legal) = (position.schedule.mover(0), position.legal_first_moves());
            let (before, cell) = (outcome(&position, mover), *legal.choose(&mut random).unwrap());
            let best = legal.iter().filter(|&&it| outcome(&after(&position, it), mover) == before);
            let best: Vec<String> = best.map(|&it| game.name(it).into()).collect();
            let name = game.name(cell).to_owned();
            seen.insert((game.breaker_sets.is_some(), before as u8, best.contains(&name)));
            expected.push((name, Player::Side(mover), before, best));
            position = after(&position, cell);
        }
        let mut request = Request::default();
        request.explain = true;
        request.rules.moves = Some(Vec::from_iter(expected.iter().map(|it| it.0.as_str())).join(","));
        let report = solved_and_checked(&request, &game);
        let line = &report.details::<LineDetails>().unwrap().line;
        let found =
            line.iter().map(|it| (it.cell.clone(), it.player, it.outcome.unwrap(), it.best.clone().unwrap()));
        assert_eq!(Vec::from_iter(found), expected, "{game:?}");
        assert_eq!(report.wins, Some(wins(&position, Question::default())));
    }
    // In strong games too, wins and draws were kept and given away.
    for outcome in [Outcome::Win, Outcome::Draw] {
        assert!(seen.contains(&(true, outcome as u8, true)) && seen.contains(&(true, outcome as u8, false)));
    }
}

#[test]
fn classes_agree_with_minimax() {
    let (mut sampler, mut seen) = (Sampler::new(3, 8), BTreeSet::new());
    for round in 0..150 {
        let sample = sampler.sample();
        let started_by = |side| Game {
            breaker_sets: None,
            first_moves: None,
            schedule: Schedule::alternating(side),
            ..sample.game.clone()
        };
        let mut request = Request::default();
        (request.classify, request.player, request.within) =
            (true, Some(sample.question.player), sample.question.within);
        let own = started_by(Side::BOTH[round % 2]);
        let report = solved_and_checked(&request, &own);
        let maker_wins =
            |side| wins(&started_by(side), sample.question) == (sample.question.player == Side::Maker);
        let expected = match Side::BOTH.map(maker_wins) {
            [true, true] => Class::Always(Player::Side(Side::Maker)),
            [false, false] => Class::Always(Player::Side(Side::Breaker)),
            [true, false] => Class::First,
            [false, true] => Class::Second,
        };
        assert_eq!(report.details::<ClassDetails>().unwrap().class, Some(expected), "{sample:?}");
        assert_eq!(report.wins, Some(wins(&own, sample.question)));
        seen.insert(json!(expected).to_string());
    }
    assert!(seen.len() >= 3, "{seen:?}");
}
