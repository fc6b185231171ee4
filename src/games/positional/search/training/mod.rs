//! Trains the model from random weights, by self-play on generated games. `examples/train.rs` runs it.

mod games;
mod gradient;
mod learner;
mod lessons;
mod pupil;
#[cfg(test)]
mod tests;

use std::cell::RefCell;

use gamecert_check::game::{Game, Side};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::dfpn::{Halt, Status, Worker};
use super::lemma::UNBOUNDED;
use super::rules::Position;
use super::sets::{Estimator, SetRules};
use super::setup::Setup;
use super::store::Store;
use super::transposition::Entry;
use crate::base::limits::Limits;
use crate::driver::Technique;
use learner::Learner;
use lessons::Teacher;
use pupil::Pupil;

/// Adam's step size at the start. It falls to almost nothing.
const RATE: f32 = 3e-3;
/// No further play of a game is started after so many positions.
const GAME_LENGTH: u64 = 4000;
/// A position with both numbers above this is out of a play's reach.
const HARD: f32 = 3e3;

/// The weights after a search of so many `positions`, for strong games or for one-sided ones.
pub fn train(is_strong: bool, seed: u64, positions: u64) -> Vec<u8> {
    let random = &mut ChaCha8Rng::seed_from_u64(seed);
    let (mut learner, mut done) = (Learner::new(random), 0);
    while done < positions {
        learner.rate = RATE * (1.03 - done as f32 / positions as f32);
        let game = games::draw(is_strong, random);
        done += match game.free_count() {
            0..=128 => study::<2>(&game, &mut learner, random),
            _ => study::<4>(&game, &mut learner, random),
        };
    }
    learner.weights()
}

/// Plays a game several times, and learns from that. Returns the positions searched.
fn study<const W: usize>(game: &Game, learner: &mut Learner, random: &mut ChaCha8Rng) -> u64 {
    // These two take much time in short searches.
    let mut setup = Setup::new(game, Side::Maker, &[Technique::Covers, Technique::Translation]);
    setup.model = Some(learner.model.clone());
    let (store, limits, picked) = (Store::<W>::default(), Limits::default(), RefCell::default());
    let pupil = Pupil { rules: SetRules::new(&setup), picked: &picked };
    let mut worker = Worker::new(&setup, Box::new(pupil), &store, &limits, 0);
    let budget = if random.random_bool(0.06) { random.random_range(4..=12) } else { UNBOUNDED };
    let (start, mut short_plays) = (worker.rules().start(budget), 0);
    while worker.evaluations < GAME_LENGTH && short_plays < 6 {
        let before = worker.evaluations;
        play(&setup, &store, &mut worker, start.clone(), random);
        short_plays += u32::from(worker.evaluations - before < 150);
    }
    let estimator = Estimator::new(setup.cells.len(), &[], learner.model.clone());
    let mut teacher = Teacher { setup: &setup, store: &store, rules: SetRules::new(&setup), estimator };
    for position in picked.take() {
        teacher.lesson(&position, random).into_iter().for_each(|lesson| learner.study(lesson, random));
    }
    worker.evaluations
}

/// Plays a careless opening, and then searches before each move until the position is solved.
fn play<const W: usize>(
    setup: &Setup,
    store: &Store<W>,
    worker: &mut Worker<W>,
    mut position: Position<W>,
    random: &mut ChaCha8Rng,
) {
    let (opening, visits) = (random.random_range(0..=10), 64 << random.random_range(1..=5));
    // The chance of each move in turn to be the one played. One side may be far more careless, which evens out a game.
    let opening_care: [f64; 2] = [(); 2].map(|()| [0.03, 0.2, 0.6][random.random_range(0..3)]);
    for ply in 0.. {
        let is_opening = ply < opening;
        if worker.evaluations > 2 * GAME_LENGTH
            || !is_opening && !matches!(worker.solve(&position, None, visits), Err(Halt::Paused))
        {
            return;
        }
        let Status::Open(numbers) = worker.glance(&position) else { return };
        let Some(Entry::Open(node)) = store.table.get(position.key) else { return };
        // The model serves attacks, so little time goes to games that the defender is winning.
        if !is_opening && numbers.breaker < numbers.maker && random.random_bool(0.3) {
            return;
        }
        let (mut node, mover) = (node.lock().clone(), setup.turn(position.phase).mover);
        node.edges.sort_by(|a, b| a.numbers[mover].total_cmp(&b.numbers[mover]));
        // Mistakes of the leader's keep an easy game going, and those of the defender's bring a hard one to an end.
        let care = match numbers.maker.min(numbers.breaker) > HARD {
            _ if is_opening => opening_care[mover as usize],
            false if numbers[mover] < numbers[!mover] => 0.5,
            true if mover == Side::Breaker => 0.5,
            _ => 0.9,
        };
        let place = (0..).find(|_| random.random_bool(care)).unwrap_or(0) % node.edges.len();
        let (option, mut child) = (node.edges[place].option, Position::default());
        worker.rules().follow(&position, option, node.piece(option), &mut child);
        position = child;
    }
}
