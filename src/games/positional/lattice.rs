//! Finds places in the plane for the cells, if the sets are all the translates of a few shapes that fit on the board.
//!
//! A translation is no symmetry of a finite board, since it moves some cells off the edge. So it is grown cell by cell,
//! as a map that takes each cell to a near one and keeps about the same number of sets through each two cells. Two such
//! maps give coordinates. That is a guess, and it is used only if the sets then pass an exact test.

use std::collections::{BTreeMap, BTreeSet};

use gamecert_check::plane::Point;

/// The table of shared sets grows with the square of the cells.
const MOST_CELLS: usize = 1024;
const MOST_SHAPES: usize = 32;
/// A step of the lattice takes a cell to one of so many that share most sets with it.
const NEAR: usize = 16;
const MOST_STEPS: usize = 8;
/// A cell gets no image that is less like it than this.
const LEAST_LIKENESS: f32 = 0.6;

/// The images of the two unit vectors.
pub(crate) type Turn = [Point; 2];

pub(crate) struct Lattice {
    /// For each cell. The least of each coordinate is 0.
    pub points: Vec<Option<Point>>,
    pub cells: BTreeMap<Point, u32>,
    /// The linear maps that take shapes to shapes, the identity first.
    pub turns: Vec<Turn>,
}

/// Each cell's image, if it has one.
type Step = Vec<Option<usize>>;

struct Finder<'a> {
    sets: &'a BTreeSet<Vec<u32>>,
    /// How many sets each two cells share, for the sets through each. A cell shares none with itself.
    shared: Vec<Vec<f32>>,
    near: Vec<Vec<usize>>,
    centre: usize,
}

pub(crate) fn turned([x, y]: Point, [right, up]: Turn) -> Point {
    [x * right[0] + y * up[0], x * right[1] + y * up[1]]
}

/// Each of `sets` is ascending.
pub(crate) fn find(cell_count: usize, sets: &BTreeSet<Vec<u32>>) -> Option<Lattice> {
    let finder = (1..=MOST_CELLS).contains(&cell_count).then(|| Finder::new(cell_count, sets))?;
    // Where two cells lie in at most one set, the counts say nothing of how near they are.
    let next = *finder.near[finder.centre].first()? as u32;
    sets.iter().filter(|set| set.contains(&next) && set.contains(&(finder.centre as u32))).nth(1)?;
    let mut steps: Vec<Step> = vec![];
    for &next in finder.near[finder.centre].iter().take(MOST_STEPS) {
        if steps.iter().any(|step| step[next] == Some(finder.centre)) {
            continue;
        }
        let Some(step) = finder.best_step(next) else { continue };
        let lattice = steps
            .iter()
            .find_map(|other| checked(sets, completed(sets, coordinates(finder.centre, [other, &step])?)));
        if lattice.is_some() {
            return lattice;
        }
        steps.push(step);
    }
    None
}

impl<'a> Finder<'a> {
    fn new(count: usize, sets: &'a BTreeSet<Vec<u32>>) -> Self {
        let mut shared = vec![vec![0f32; count]; count];
        for set in sets {
            set.iter().for_each(|&a| set.iter().for_each(|&b| shared[a as usize][b as usize] += 1.0));
        }
        let degrees: Vec<f32> = (0..count).map(|cell| std::mem::take(&mut shared[cell][cell])).collect();
        let nearest = |row: &Vec<f32>| {
            let mut near: Vec<usize> = (0..count).filter(|&other| row[other] > 0.0).collect();
            near.sort_by(|&a, &b| row[b].total_cmp(&row[a]));
            near.truncate(NEAR);
            near
        };
        let near = shared.iter().map(nearest).collect();
        let depth = |cell: usize| shared[cell].iter().zip(&degrees).map(|(a, b)| a * b).sum::<f32>();
        let centre = (0..count).max_by(|&a, &b| depth(a).total_cmp(&depth(b))).unwrap_or(0);
        // Cells near the edge are in fewer sets.
        for (row, own) in shared.iter_mut().zip(&degrees) {
            row.iter_mut().zip(&degrees).for_each(|(both, other)| *both /= (own * other).sqrt().max(1.0));
        }
        Finder { sets, shared, near, centre }
    }

    /// The translation that takes the centre to `next`, if there is one.
    fn best_step(&self, next: usize) -> Option<Step> {
        let mut best = (self.sets.len() / 5, None);
        for guess in self.near[next].iter().filter_map(|&after| self.guess(next, after)) {
            let (kept, step) = self.confirmed(&guess);
            if kept > best.0 {
                best = (kept, Some(step));
            }
            if 3 * kept > 2 * self.sets.len() {
                break;
            }
        }
        best.1
    }

    /// A map that takes the centre to `next`, and that to `after`.
    fn guess(&self, next: usize, after: usize) -> Option<Step> {
        let unit = self.shared[self.centre][next];
        (after != self.centre && self.shared[next][after] > 0.7 * unit).then_some(())?;
        let count = self.shared.len();
        let (mut images, mut is_taken): (Step, _) = (vec![None; count], vec![false; count]);
        // Over the cells that are mapped: the square of what each cell shares with them, and with their images, and
        // the product of the two for each near cell.
        let (mut before, mut behind, mut both) =
            (vec![0.0; count], vec![0.0; count], vec![[0.0; NEAR]; count]);
        let mut pending = vec![(next, after), (self.centre, next)];
        while let Some((cell, image)) = pending.pop() {
            (images[cell], is_taken[image]) = (Some(image), true);
            let mut best = (0.0, None);
            (0..count).for_each(|other| behind[other] += self.shared[image][other].powi(2));
            for other in (0..count).filter(|&other| images[other].is_none()) {
                before[other] += self.shared[cell][other].powi(2);
                for (both, &near) in
                    both[other].iter_mut().zip(&self.near[other]).filter(|_| before[other] > 0.0)
                {
                    *both += self.shared[cell][other] * self.shared[image][near];
                    // A glide reflection keeps the numbers too, but takes cells further.
                    let stray = 0.05 * unit * (self.shared[other][near] - unit).abs();
                    let likeness = (2.0 * *both - stray) / (before[other] + behind[near] + 0.5 * unit * unit);
                    if likeness > best.0 && !is_taken[near] {
                        best = (likeness, Some((other, near)));
                    }
                }
            }
            pending.extend(best.1.filter(|_| pending.is_empty() && best.0 > LEAST_LIKENESS));
        }
        (3 * images.iter().flatten().count() > count).then_some(images)
    }

    /// How many sets `guess` takes to sets, and its part on their cells.
    fn confirmed(&self, guess: &Step) -> (usize, Step) {
        let (mut kept, mut step) = (0, vec![None; guess.len()]);
        for set in self.sets {
            let image = set.iter().map(|&cell| Some(guess[cell as usize]? as u32));
            let Some(mut image) = image.collect::<Option<Vec<u32>>>() else { continue };
            image.sort_unstable();
            if self.sets.contains(&image) {
                kept += 1;
                set.iter().for_each(|&cell| step[cell as usize] = guess[cell as usize]);
            }
        }
        (kept, step)
    }
}

/// The points that the two steps give to the cells, nearest to `origin` first. No two cells get the same.
fn coordinates(origin: usize, steps: [&Step; 2]) -> Option<Vec<Option<Point>>> {
    let mut links: Vec<Vec<(usize, Point)>> = vec![vec![]; steps[0].len()];
    let [right, up] = steps;
    // A wrong image is seldom the corner of a square.
    let square = |cell: usize| {
        let (beside, above) = (right[cell]?, up[cell]?);
        (up[beside] == right[above] && beside != above).then_some([cell, beside, up[beside]?, above])
    };
    for corners in (0..links.len()).filter_map(square) {
        for (side, [x, y]) in [[1, 0], [0, 1], [-1, 0], [0, -1]].into_iter().enumerate() {
            links[corners[side]].push((corners[(side + 1) % 4], [x, y]));
        }
    }
    let (mut points, mut used) = (vec![None; links.len()], BTreeSet::new());
    let mut queue = std::collections::VecDeque::from([(origin, [0, 0])]);
    while let Some((cell, at)) = queue.pop_front() {
        if points[cell].is_none() && used.insert(at) {
            points[cell] = Some(at);
            queue.extend(links[cell].iter().map(|&(next, way)| (next, [at[0] + way[0], at[1] + way[1]])));
        }
    }
    (3 * used.len() > points.len()).then_some(points)
}

/// How many of the sets have each shape, of those whose cells all have points.
fn shapes(sets: &BTreeSet<Vec<u32>>, points: &[Option<Point>]) -> BTreeMap<Vec<Point>, usize> {
    let mut copies = BTreeMap::new();
    for set in sets
        .iter()
        .filter_map(|set| set.iter().map(|&cell| points[cell as usize]).collect::<Option<Vec<_>>>())
    {
        *copies.entry(shape_of(set)).or_default() += 1;
    }
    copies
}

/// Gives more cells the point that makes most of their sets into known shapes, where one point does that best.
fn completed(sets: &BTreeSet<Vec<u32>>, mut points: Vec<Option<Point>>) -> Vec<Option<Point>> {
    let shapes = Some(shapes(sets, &points)).filter(|shapes| shapes.len() <= MOST_SHAPES).unwrap_or_default();
    // For each shape without one point: where that point may lie.
    let mut gaps: BTreeMap<Vec<Point>, Vec<Point>> = BTreeMap::new();
    for (shape, gap) in shapes.keys().flat_map(|shape| shape.iter().map(move |gap| (shape, gap))) {
        let rest: Vec<Point> = shape.iter().copied().filter(|point| point != gap).collect();
        let offset = rest.first().map(|first| [gap[0] - first[0], gap[1] - first[1]]);
        gaps.entry(shape_of(rest)).or_default().extend(offset);
    }
    let (mut used, mut open): (BTreeSet<Point>, Vec<_>) =
        (points.iter().flatten().copied().collect(), sets.iter().collect());
    loop {
        open.retain(|set| set.iter().any(|&cell| points[cell as usize].is_none()));
        let mut votes: BTreeMap<u32, BTreeMap<Point, u32>> = BTreeMap::new();
        for set in &open {
            let rest: Vec<Point> = set.iter().filter_map(|&cell| points[cell as usize]).collect();
            let missing = set.iter().find(|&&cell| points[cell as usize].is_none());
            let Some((&first, &cell)) =
                rest.iter().min().zip(missing).filter(|_| rest.len() + 1 == set.len())
            else {
                continue;
            };
            let candidates = gaps
                .get(&shape_of(rest))
                .into_iter()
                .flatten()
                .map(|to| [first[0] + to[0], first[1] + to[1]]);
            candidates
                .filter(|at| !used.contains(at))
                .for_each(|at| *votes.entry(cell).or_default().entry(at).or_default() += 1);
        }
        let before = used.len();
        for (cell, votes) in votes {
            let mut best = votes.iter().filter(|(_, count)| Some(*count) == votes.values().max());
            if let (Some((&at, _)), None) = (best.next(), best.next()) {
                points[cell as usize] = used.insert(at).then_some(at);
            }
        }
        if used.len() == before {
            return points;
        }
    }
}

/// The lattice, if every translate of a set that falls on the points is a set.
fn checked(sets: &BTreeSet<Vec<u32>>, points: Vec<Option<Point>>) -> Option<Lattice> {
    let shears = [[[1, 0], [0, 1]], [[1, 0], [1, 1]], [[1, 0], [-1, 1]], [[1, 1], [0, 1]], [[1, -1], [0, 1]]];
    let sheared = shears.map(|shear| {
        let sheared = || points.iter().flatten().map(|&point| turned(point, shear));
        let least = [0, 1].map(|axis| sheared().map(|point| point[axis]).min().unwrap_or(0));
        let moved = |point: Point| [point[0] - least[0], point[1] - least[1]];
        points.iter().map(|point| Some(moved(turned((*point)?, shear)))).collect::<Vec<_>>()
    });
    let extent =
        |points: &[Option<Point>], axis: usize| points.iter().flatten().map(|point| point[axis]).max();
    let points = sheared
        .into_iter()
        .min_by_key(|points| extent(points, 0).zip(extent(points, 1)).map(|(x, y)| x + y))?;
    let cells: BTreeMap<Point, u32> =
        points.iter().zip(0..).filter_map(|(&at, cell)| Some((at?, cell))).collect();

    let copies = shapes(sets, &points);
    let fits = |shape: &[Point], at: &Point| {
        shape.iter().all(|to| cells.contains_key(&[at[0] + to[0], at[1] + to[1]]))
    };
    let is_complete =
        |(shape, &count): (&Vec<Point>, &usize)| cells.keys().filter(|at| fits(shape, at)).count() == count;
    (4 * cells.len() > 3 * points.len()
        && (1..=MOST_SHAPES).contains(&copies.len())
        && copies.iter().all(is_complete))
    .then_some(())?;

    let entries = |code: i32| [1, 5, 25, 125].map(|unit| code / unit % 5 - 2);
    let keeps_shapes = |turn: &Turn| {
        let is_shape = |shape: &Vec<Point>| {
            copies.contains_key(&shape_of(shape.iter().map(|&it| turned(it, *turn)).collect()))
        };
        (turn[0][0] * turn[1][1] - turn[0][1] * turn[1][0]).abs() == 1 && copies.keys().all(is_shape)
    };
    let mut turns: Vec<Turn> =
        (0..625).map(entries).map(|[a, b, c, d]| [[a, b], [c, d]]).filter(keeps_shapes).collect();
    turns.sort_by_key(|&turn| turn != shears[0]);
    turns.truncate(12);
    Some(Lattice { points, cells, turns })
}

/// The points in order, moved so that the first is the origin.
fn shape_of(mut points: Vec<Point>) -> Vec<Point> {
    points.sort_unstable();
    points.iter().map(|point| [point[0] - points[0][0], point[1] - points[0][1]]).collect()
}

#[cfg(test)]
mod tests {
    use gamecert_check::plane::Shape;
    use rand::SeedableRng;
    use rand::seq::SliceRandom;
    use rand_chacha::ChaCha8Rng;

    use super::*;

    fn shuffled(shape: &Shape, [width, height]: [u32; 2], random: &mut ChaCha8Rng) -> BTreeSet<Vec<u32>> {
        let mut names: Vec<u32> = (0..width * height).collect();
        names.shuffle(random);
        let renamed = |set: &Vec<_>| {
            BTreeSet::from_iter(set.iter().map(|cell: &gamecert_check::game::Cell| names[cell.index()]))
        };
        shape
            .window(width, height)
            .unwrap()
            .goal
            .sets()
            .iter()
            .map(|set| renamed(set).into_iter().collect())
            .collect()
    }

    #[test]
    fn a_board_gets_its_coordinates_and_eight_turns_in_any_order() {
        let random = &mut ChaCha8Rng::seed_from_u64(1);
        let bent = Shape::Cells(vec![[0, 0], [1, 0], [2, 0], [2, 1], [3, 1], [4, 1]]);
        for (shape, size) in [(Shape::Row(5), [13, 12]), (Shape::Row(6), [16, 16]), (bent, [12, 14])] {
            for _ in 0..4 {
                let count = (size[0] * size[1]) as usize;
                let found = find(count, &shuffled(&shape, size, random));
                assert_eq!(found.map(|it| (it.cells.len(), it.turns.len())), Some((count, 8)), "{shape}");
            }
        }
    }

    #[test]
    fn a_board_that_lacks_one_set_is_no_lattice() {
        let mut sets = shuffled(&Shape::Row(5), [12, 12], &mut ChaCha8Rng::seed_from_u64(2));
        sets.pop_first();
        assert!(find(144, &sets).is_none());
    }
}
