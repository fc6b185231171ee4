//! A strategy keeps its promise against any moves, also those that its proof does not list.

use gamecert::play::Exhibit;

use super::*;

fn play_out(report: &Report, plays: usize, random: &mut ChaCha8Rng) {
    let exhibit = Exhibit::new(text(report).as_bytes(), &Limits::default()).unwrap().unwrap();
    assert!(!exhibit.strategies().is_empty());
    for strategy in exhibit.strategies().iter().take(6) {
        for _ in 0..plays {
            let (mut playout, mut line) = (strategy.start(), vec![]);
            while let Some(name) = Vec::from_iter(playout.moves()).choose(random) {
                playout = playout.after(name).unwrap().1;
                line.push(name.clone());
            }
            assert!(
                playout.ending().unwrap().promise_kept,
                "{} {line:?}\n{}",
                strategy.promise(),
                text(report)
            );
        }
    }
}

#[test]
fn in_random_games() {
    let mut random = ChaCha8Rng::seed_from_u64(0);
    for seed in 0..800 {
        let engine = if seed % 5 == 0 { EngineKind::Minimax } else { EngineKind::Search };
        play_out(&Sample::new(seed, 9).solve(engine), 6, &mut random);
    }
}

#[test]
fn on_boards_with_many_symmetries_and_dead_cells() {
    let mut random = ChaCha8Rng::seed_from_u64(1);
    for game in ["clique:6,3", "mnk:4,3,3", "mnk:4,4,4"] {
        for convention in CONVENTIONS {
            play_out(&under(convention).solve(game, &Limits::default()).unwrap(), 40, &mut random);
        }
    }
    play_out(&under(AvoiderEnforcer).solve("mnk:7,7,3", &Limits::default()).unwrap(), 10, &mut random);
}
