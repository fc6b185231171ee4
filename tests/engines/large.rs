//! `search` on games too large for the definition, which are what call on its symmetries, parts and threats.
//!
//! The checker must accept each proof, and the `sat` engine must agree.

use gamecert::checker::positional::Question;
use gamecert::game::{Cell, Game, Goal, Schedule, Side};
use gamecert::limits::{Limits, Stop};
use gamecert::solve::{EngineKind, Options, SolveError, solve};
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

/// So little that the table forgets. A run may then end in `unknown`, but not in a wrong answer.
const SMALL_MEMORIES: [usize; 2] = [32 << 10, 256 << 10];

/// The orbits of a few random sets under a rotation. Some games are two such rings that share no cell.
fn rotating(rng: &mut ChaCha8Rng) -> Game {
    let rings = *[1, 1, 2].choose(rng).unwrap();
    let ring = rng.random_range(12 / rings..=18 / rings);
    let steps: Vec<usize> = (1..=3).filter(|step| ring % step == 0).collect();
    let step = *steps.choose(rng).unwrap();
    let mut sets = vec![];
    for start in (0..rings).map(|index| index * ring) {
        for _ in 0..rng.random_range(1..=2 + step) {
            let mut base: Vec<usize> = (0..ring).collect();
            base.shuffle(rng);
            base.truncate(*[3, 4, 4, 4, 4, 5].choose(rng).unwrap());
            let turned =
                |turn: usize| base.iter().map(|cell| Cell::new(start + (cell + turn) % ring)).collect();
            sets.extend((0..ring).step_by(step).map(turned));
        }
    }
    let mut game = Game::new((0..rings * ring).map(|cell| cell.to_string()).collect(), Goal::Fill { sets });
    game.breaker_sets = rng.random_bool(0.3).then(|| game.goal.sets().to_vec());
    game
}

fn hex(rng: &mut ChaCha8Rng) -> Game {
    let name = format!("hex:{},{}", rng.random_range(4..=5), rng.random_range(3..=5));
    let mut game = crate::common::family(&name);
    let mut cells: Vec<Cell> = (0..game.cells.len()).map(Cell::new).collect();
    cells.shuffle(rng);
    for (index, &cell) in cells.iter().skip(rng.random_range(12..=18)).enumerate() {
        game.placed[Side::BOTH[index % 2]].push(cell);
    }
    game.tidy();
    game
}

fn agrees_with_sat(games: u64, new_game: fn(&mut ChaCha8Rng) -> Game) {
    let (mut won, mut answered_in_little_memory) = (0, 0);
    for seed in 0..games {
        let rng = &mut ChaCha8Rng::seed_from_u64(seed);
        let mut game = new_game(rng);
        game.schedule = Schedule::alternating(if rng.random_bool(0.3) { Side::Breaker } else { Side::Maker });
        let player = if rng.random_bool(0.2) { Side::Breaker } else { Side::Maker };
        let question = Question { player, within: rng.random_bool(0.4).then(|| rng.random_range(3..=6)) };
        let ask = |engine, threads, memory| {
            let (mut options, mut limits) = (Options::default(), Limits::default());
            (options.engine, limits.threads, limits.memory, limits.seed) = (engine, threads, memory, seed);
            solve(&game, question, &options, &limits).map(|solution| solution.statement.answer.wins)
        };
        let (ample, json) = (Limits::default().memory, serde_json::to_string(&game).unwrap());
        let expected = ask(EngineKind::Sat, 1, ample).unwrap();
        won += u64::from(expected);
        for memory in [ample].into_iter().chain(SMALL_MEMORIES) {
            for threads in [1, 2] {
                match ask(EngineKind::Search, threads, memory) {
                    Ok(wins) if wins == expected => answered_in_little_memory += u64::from(memory < ample),
                    Err(SolveError::Stopped(Stop::Memory)) if memory < ample => {}
                    other => panic!(
                        "seed {seed}, {threads} threads, {memory} bytes: {other:?} for {question:?} in {json}"
                    ),
                }
            }
        }
    }
    assert!((games / 5..games * 4 / 5).contains(&won), "{won} of {games} games are won");
    assert!(answered_in_little_memory > games, "only {answered_in_little_memory} answers in little memory");
}

fn count(usual: u64) -> u64 {
    std::env::var("GAMECERT_LARGE_GAMES").map_or(usual, |count| count.parse().unwrap())
}

#[test]
fn search_agrees_with_sat_on_rotating_families() {
    agrees_with_sat(count(40), rotating);
}

#[test]
fn search_agrees_with_sat_on_hex_positions() {
    agrees_with_sat(count(40), hex);
}
