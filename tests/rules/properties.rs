//! The solver agrees with the arena solver, and its strategies can be followed.

use gamecert::Limits;
use gamecert::rules::{End, Outcome, Player, Question, Rules, solve};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::games::{Breakthrough, Nim, Pursuit};
use crate::random::{RandomGame, Truth, question};
use crate::{ALL_PARTS, OUTCOME, SHORTEST, solved};

#[test]
fn random_games_have_the_answers_of_their_arenas() {
    let mut outcomes = [0; 3];
    for (seeds, most) in [(0..3000, 12), (3000..5000, 60), (5000..5060, 3000)] {
        for seed in seeds {
            let rng = &mut ChaCha8Rng::seed_from_u64(seed);
            let game = RandomGame::new(rng, most);
            let truth = Truth::of(&game);
            for (question, parts) in [question(rng), question(rng), (question(rng).0, ALL_PARTS)] {
                println!("seed {seed}: {question:?} {parts:?}");
                let solution = solve(&game, question, parts, &Limits::default()).unwrap();
                assert_eq!(solution.answers(question, parts), Ok(()));
                truth.confirm(question, &solution.answer);
                solution.outcome.inspect(|&outcome| outcomes[outcome as usize] += 1);
            }
        }
    }
    assert!(outcomes.iter().all(|&count| count > 1000), "{outcomes:?}");
}

#[test]
fn board_games_have_the_answers_of_their_arenas() {
    fn compare<R: Rules<Position: Clone + std::fmt::Debug>>(rules: R) {
        let truth = Truth::of(&rules);
        for (player, within) in [(Player::Zero, None), (Player::One, None), (Player::Zero, Some(4))] {
            let question = Question { player, within };
            let solution = solve(&rules, question, ALL_PARTS, &Limits::default()).unwrap();
            assert_eq!(solution.answers(question, ALL_PARTS), Ok(()));
            truth.confirm(question, &solution.answer);
        }
    }
    compare(Nim([1, 3, 5, 6]));
    compare(Breakthrough { columns: 2, rows: 5 });
    compare(Pursuit { side: 5, cops: 1 });
    compare(Pursuit { side: 4, cops: 2 });
}

#[test]
fn the_strategy_holds_against_random_play() {
    for seed in 0..1000 {
        let rng = &mut ChaCha8Rng::seed_from_u64(seed);
        let game = RandomGame::new(rng, 40);
        let solution = solved(&game, if seed % 2 == 0 { ALL_PARTS } else { OUTCOME });
        let hero = Player::BOTH[usize::from(solution.outcome == Some(Outcome::Loss))];
        let (mut position, mut line, mut own_moves) = (0, vec![], 0);
        while game.end(&position).is_none() && !game.moves(&position).is_empty() && line.len() < 100 {
            let moves = game.moves(&position);
            let mut label = rng.random_range(0..moves.len());
            if game.player(&position) == hero {
                assert_eq!(solution.move_at(&position), solution.move_after(&line));
                label = solution.move_at(&position).unwrap().parse().unwrap();
                own_moves += 1;
            }
            line.push(label.to_string());
            position = moves[label].1;
        }
        let is_stuck = || game.moves(&position).is_empty().then(|| End::Win(!game.player(&position)));
        let end = game.end(&position).or_else(is_stuck);
        assert_ne!(end, Some(End::Win(!hero)), "seed {seed}");
        assert!(solution.outcome == Some(Outcome::Draw) || end == Some(End::Win(hero)), "seed {seed}");
        assert!(solution.moves.is_none_or(|moves| own_moves <= moves), "seed {seed}");
    }
}

#[test]
fn a_certificate_does_not_change_between_runs() {
    let certificate = || solved(&Pursuit { side: 3, cops: 2 }, SHORTEST).certificate;
    assert_eq!(certificate(), certificate());
}
