//! Random games to train on. A board always has holes, so none is in a suite.

use std::collections::BTreeSet;

use gamecert_check::game::{Cell, Game, Goal, Schedule, Side};
use gamecert_check::plane::{Point, Shape};
use rand::Rng;
use rand::seq::{IndexedRandom, SliceRandom};
use rand_chacha::ChaCha8Rng;

type Sets = Vec<Vec<usize>>;

const MOST_CELLS: usize = 256;
const MOST_SETS: usize = 1600;

/// The one hexomino whose game is a benchmark, and so is left out even with holes.
const SNAKY: [Point; 6] = [[0, 0], [1, 0], [2, 0], [3, 0], [3, 1], [4, 1]];

pub fn draw(is_strong: bool, random: &mut ChaCha8Rng) -> Game {
    let (cells, mut sets) =
        if random.random_bool(if is_strong { 0.75 } else { 0.4 }) { rows(random) } else { animals(random) };
    sets.iter_mut().for_each(|set| set.sort_unstable());
    let sets: BTreeSet<Vec<Cell>> =
        sets.into_iter().map(|set| set.into_iter().map(Cell::new).collect()).collect();
    if cells > MOST_CELLS || !(8..=MOST_SETS).contains(&sets.len()) {
        return draw(is_strong, random);
    }
    let names = (0..cells).map(|cell| cell.to_string()).collect();
    let mut game = Game::new(names, Goal::Fill { sets: sets.into_iter().collect() });
    game.breaker_sets = is_strong.then(|| game.goal.sets().to_vec());
    game.schedule = Schedule::alternating(if random.random_bool(0.85) { Side::Maker } else { Side::Breaker });
    if random.random_bool(0.07) {
        let &[maker, breaker] =
            [[1, 2], [1, 2], [1, 3], [2, 1], [2, 2], [2, 2], [2, 3]].choose(random).expect("a bias");
        game.schedule.cycle = [vec![Side::Maker; maker], vec![Side::Breaker; breaker]].concat();
    }
    game
}

/// The translates of `shapes` on a board with a few holes. It may wrap round like a torus.
fn on_board(size: Point, wraps: bool, shapes: &[Vec<Point>], random: &mut ChaCha8Rng) -> (usize, Sets) {
    let all = || (0..size[0] * size[1]).map(|at| [at % size[0], at / size[0]]);
    let mut points: Vec<Point> = all().collect();
    points.shuffle(random);
    points.truncate(points.len() - random.random_range(1..=2));
    points.sort_unstable();
    let cell = |at: Point, offset: &Point| {
        let along = |axis: usize| {
            if wraps { (at[axis] + offset[axis]).rem_euclid(size[axis]) } else { at[axis] + offset[axis] }
        };
        points.binary_search(&std::array::from_fn(along)).ok()
    };
    let copy = |at: Point, shape: &Vec<Point>| {
        let set: BTreeSet<usize> = shape.iter().map(|offset| cell(at, offset)).collect::<Option<_>>()?;
        (set.len() == shape.len()).then(|| set.into_iter().collect())
    };
    (points.len(), all().flat_map(|at| shapes.iter().filter_map(move |shape| copy(at, shape))).collect())
}

fn board(least: i32, most: i32, random: &mut ChaCha8Rng) -> Point {
    let width = random.random_range(least..=most);
    [width, (width - random.random_range(0..=3)).max(4)]
}

fn line(length: i32, way: &Point) -> Vec<Point> {
    (0..length).map(|step| way.map(|along| along * step)).collect()
}

/// k in a row, in the usual directions or others.
fn rows(random: &mut ChaCha8Rng) -> (usize, Sets) {
    let ways = [[1, 0], [0, 1], [1, 1], [1, -1], [2, 1], [1, -2]];
    let &(length, count, least, most) = [
        (4, 3, 5, 9),
        (4, 4, 5, 7),
        (5, 4, 7, 10),
        (5, 3, 11, 16),
        (5, 4, 9, 12),
        (5, 4, 10, 16),
        (5, 4, 11, 16),
        (5, 4, 12, 16),
        (5, 5, 9, 14),
        (6, 6, 12, 16),
    ]
    .choose(random)
    .expect("a kind of row");
    let shapes: Vec<_> = ways[..count].iter().map(|way| line(length, way)).collect();
    let wraps = random.random_bool(0.1);
    on_board(board(least, if wraps { least } else { most }, random), wraps, &shapes, random)
}

/// One or two shapes of five or six cells, which touch at edges or at corners, in all their orientations.
fn animals(random: &mut ChaCha8Rng) -> (usize, Sets) {
    let steps = [[1, 0], [0, 1], [-1, 0], [1, 0], [1, 0], [0, -1], [1, 1], [1, -1], [2, 0]];
    let steps = &steps[..if random.random_bool(0.7) { 6 } else { 9 }];
    let (size, count) =
        *[(5, 1), (5, 1), (6, 1), (6, 1), (6, 1), (6, 2), (6, 2)].choose(random).expect("a size");
    let mut shapes = BTreeSet::new();
    for _ in 0..count {
        let mut shape = vec![[0; 2]];
        while shape.len() < size {
            let from =
                if random.random_bool(0.7) { shape.last() } else { shape.choose(random) }.expect("a cell");
            let step = steps.choose(random).expect("a step");
            let next = [from[0] + step[0], from[1] + step[1]];
            shape.extend((!shape.contains(&next)).then_some(next));
        }
        shapes.extend(orientations(&shape));
    }
    if shapes.is_superset(&orientations(&SNAKY)) {
        return animals(random);
    }
    let (least, most) = if size == 5 { (6, 11) } else { (8, 16) };
    on_board(board(least, most, random), false, &Vec::from_iter(shapes), random)
}

fn orientations(shape: &[Point]) -> BTreeSet<Vec<Point>> {
    let [left, bottom] = [0, 1].map(|axis| shape.iter().map(|at| at[axis]).min().unwrap_or(0));
    let cells: BTreeSet<Point> = shape.iter().map(|[x, y]| [x - left, y - bottom]).collect();
    Shape::Cells(cells.into_iter().collect()).orientations().expect("a small shape")
}
