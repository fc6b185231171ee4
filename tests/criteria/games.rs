//! Random games on which the criteria often hold.

use gamecert::checker::positional::Question;
use gamecert::game::{Cell, Game, Goal, Schedule, Side};
use gamecert::sample::{Sample, Sampler};
use rand::seq::index;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

pub fn seeded(seed: u64) -> ChaCha8Rng {
    ChaCha8Rng::seed_from_u64(seed)
}

fn names(count: usize) -> Vec<String> {
    (0..count).map(|cell| cell.to_string()).collect()
}

pub fn uniform(random: &mut ChaCha8Rng, cells: usize, count: usize, size: usize) -> Game {
    let set = |_| index::sample(random, cells, size.min(cells)).into_iter().map(Cell::new).collect();
    Game::new(names(cells), Goal::Fill { sets: (0..count).map(set).collect() })
}

/// A multigraph, perhaps with loops, on which either player starts.
pub fn graph(random: &mut ChaCha8Rng, vertices: usize, edges: usize, terminals: usize) -> Game {
    let mut hubs = vec![vec![]; vertices];
    for cell in (0..2 * edges).map(|end| Cell::new(end / 2)) {
        hubs[random.random_range(0..vertices)].push(cell);
    }
    let mut game =
        Game::new(names(edges), Goal::Connect { terminals: hubs.split_off(vertices - terminals), hubs });
    game.schedule = Schedule::alternating(Side::BOTH[random.random_range(0..2)]);
    game
}

/// The sampler's games of every convention. Half get few sets, or a graph, in place of their own goal.
pub fn samples(seed: u64) -> impl Iterator<Item = Sample> {
    let mut random = seeded(seed);
    let both = Sampler::new(seed, 9).zip(Sampler::new(!seed, 9).with_other_goals()).flat_map(|(a, b)| [a, b]);
    both.map(move |mut sample| {
        let game = &mut sample.game;
        let (count, size) = (random.random_range(1..8), random.random_range(3..8));
        let (vertices, is_changed) = (random.random_range(2..6), random.random_bool(0.5));
        match &mut game.goal {
            _ if !is_changed => {}
            Goal::Fill { sets } | Goal::Share { sets, .. } | Goal::Lead { sets, .. } => {
                *sets = uniform(&mut random, game.cells.len(), count, size).goal.sets().to_vec();
            }
            goal => *goal = graph(&mut random, vertices, game.cells.len(), size.min(vertices + 2) - 2).goal,
        }
        if random.random_bool(0.3) {
            sample.question = Question::default();
        }
        sample
    })
    .filter(|sample| sample.game.validate().is_ok())
}
