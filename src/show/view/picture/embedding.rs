//! Points for the vertices of a graph. Grids, cycles, prisms and complete bipartite graphs get their usual drawings.

use std::collections::{HashSet, VecDeque};
use std::f64::consts::TAU;

use super::scene::{Point, between, distance, distance_to_segment};

/// The search for the outer ring of a prism takes exponential time.
const LARGEST_PRISM: usize = 24;

struct Graph {
    /// Without repeats.
    edges: Vec<[usize; 2]>,
    neighbours: Vec<Vec<usize>>,
    /// The distance between each two vertices, if they are connected.
    hops: Vec<Vec<Option<usize>>>,
}

/// The nearest two are 1 apart. Each edge is ascending.
pub(super) fn points(count: usize, edges: &[[usize; 2]]) -> Vec<Point> {
    let graph = Graph::new(count, edges);
    let points = (graph.as_grid().or_else(|| graph.as_two_rows()).or_else(|| graph.as_rings()))
        .or_else(|| graph.relaxed())
        .unwrap_or_else(|| (0..count).map(|place| on_circle(place, count, 1.0)).collect());
    let unit = closest(&points).unwrap_or(1.0);
    points.into_iter().map(|point| point.map(|length| length / unit)).collect()
}

/// Clockwise from the top.
fn on_circle(place: usize, count: usize, radius: f64) -> Point {
    let (sine, cosine) = (TAU * place as f64 / count as f64).sin_cos();
    [radius * sine, -radius * cosine]
}

fn closest(points: &[Point]) -> Option<f64> {
    let pairs = (0..points.len()).flat_map(|a| (0..a).map(move |b| distance(points[a], points[b])));
    pairs.reduce(f64::min)
}

impl Graph {
    fn new(count: usize, edges: &[[usize; 2]]) -> Graph {
        let (mut edges, mut neighbours) = (edges.to_vec(), vec![vec![]; count]);
        edges.sort_unstable();
        edges.dedup();
        for &[a, b] in &edges {
            neighbours[a].push(b);
            neighbours[b].push(a);
        }
        let from = |start: usize| {
            let (mut hops, mut queue) = (vec![None; count], VecDeque::from([(start, 0)]));
            while let Some((vertex, steps)) = queue.pop_front() {
                if hops[vertex].is_none() {
                    hops[vertex] = Some(steps);
                    queue.extend(neighbours[vertex].iter().map(|&next| (next, steps + 1)));
                }
            }
            hops
        };
        Graph { hops: (0..count).map(from).collect(), edges, neighbours }
    }

    /// `None` if the graph is not connected.
    fn distances(&self, from: usize) -> Option<Vec<usize>> {
        self.hops.get(from)?.iter().copied().collect()
    }

    /// The distances from the two ends of a grid's top row give each vertex its row and column. A path has one row.
    fn as_grid(&self) -> Option<Vec<Point>> {
        let least = self.neighbours.iter().map(Vec::len).min().filter(|&degree| degree <= 2)?;
        let corners = Vec::from_iter((0..self.hops.len()).filter(|&it| self.neighbours[it].len() == least));
        let near = self.distances(corners[0])?;
        let drawn = |&other: &usize| {
            let (far, width) = (self.distances(other)?, near[other]);
            let doubled = Vec::from_iter(near.iter().zip(far).map(|(a, b)| [a + width - b, a + b - width]));
            let is_step = |[x, y]: [usize; 2], [u, v]: [usize; 2]| {
                matches!([x.abs_diff(u), y.abs_diff(v)], [0, 2] | [2, 0])
            };
            let rows = doubled.iter().map(|point| point[1] / 2 + 1).max()?;
            let fits = rows <= width + 1
                && rows * (width + 1) == doubled.len()
                && HashSet::<&[usize; 2]>::from_iter(&doubled).len() == doubled.len()
                && self.edges.iter().all(|&[a, b]| is_step(doubled[a], doubled[b]));
            fits.then(|| doubled.iter().map(|point| point.map(|length| length as f64)).collect())
        };
        corners[1..].iter().find_map(drawn)
    }

    /// A complete bipartite graph, other than a star.
    fn as_two_rows(&self) -> Option<Vec<Point>> {
        let rows = Vec::from_iter(self.distances(0)?.into_iter().map(|steps| steps % 2));
        let before = |end: usize, row: usize| rows[..end].iter().filter(|&&it| it == row).count();
        let sizes = [0, 1].map(|row| before(rows.len(), row));
        let is_complete =
            self.edges.len() == sizes[0] * sizes[1] && self.edges.iter().all(|&[a, b]| rows[a] != rows[b]);
        let height = 0.6 * sizes[0].max(sizes[1]) as f64;
        let point = |(vertex, &row): (usize, &usize)| {
            [before(vertex, row) as f64 - sizes[row] as f64 / 2.0, row as f64 * height]
        };
        (is_complete && sizes[0].min(sizes[1]) > 1).then(|| rows.iter().enumerate().map(point).collect())
    }

    /// A cycle. Or a cubic graph with spokes from an outer cycle to all other vertices, as Petersen's has.
    fn as_rings(&self) -> Option<Vec<Point>> {
        let count = self.distances(0)?.len();
        let is_regular = |degree: usize| self.neighbours.iter().all(|near| near.len() == degree);
        let length = match count {
            _ if is_regular(2) => count,
            6..=LARGEST_PRISM if is_regular(3) => count / 2,
            _ => return None,
        };
        let mut paths = vec![vec![0]];
        while let Some(path) = paths.pop() {
            let outside = |vertex: usize| self.neighbours[vertex].iter().filter(|next| !path.contains(next));
            let last = path[path.len() - 1];
            if path.len() < length {
                paths.extend(outside(last).rev().map(|&next| [&path[..], &[next]].concat()));
            } else if self.neighbours[last].contains(&0) {
                let mut points = vec![None; count];
                for (place, &vertex) in path.iter().enumerate() {
                    points[vertex] = Some(on_circle(place, length, 1.0));
                    outside(vertex).for_each(|&inner| points[inner] = Some(on_circle(place, length, 0.5)));
                }
                if let Some(points) = points.into_iter().collect() {
                    return Some(points);
                }
            }
        }
        None
    }

    /// Stress majorization (Gansner, Koren and North, 2004): moves the points until their distances are about those in
    /// the graph. `None` if the graph is dense, or a vertex ends up on another or on an edge.
    fn relaxed(&self) -> Option<Vec<Point>> {
        let count = self.hops.len();
        if 2 * self.edges.len() >= 5 * count || 2 * self.edges.len() == count * (count - 1) {
            return None;
        }
        let apart = self.hops.iter().flatten().flatten().max()? + 1;
        let hops = |a: usize, b: usize| self.hops[a][b].unwrap_or(apart) as f64;
        let farthest = |by: &dyn Fn(usize) -> f64| (0..count).max_by(|&a, &b| by(a).total_cmp(&by(b)));
        // Starting from the distances to four far vertices keeps the picture from folding over itself.
        let east = farthest(&|it| hops(0, it))?;
        let west = farthest(&|it| hops(east, it))?;
        let north = farthest(&|it| hops(east, it).min(hops(west, it)))?;
        let south = farthest(&|it| hops(north, it))?;
        let start = |it: usize| {
            let [x, y] = on_circle(it, count, 0.3);
            [hops(west, it) - hops(east, it) + x, hops(north, it) - hops(south, it) + y]
        };
        let mut points = Vec::from_iter((0..count).map(start));
        for a in (0..count).cycle().take(200 * count) {
            let (mut sum, mut total) = ([0.0; 2], 0.0);
            for b in (0..count).filter(|&b| b != a) {
                let (weight, gap) = (hops(a, b).powi(-2), distance(points[a], points[b]).max(1e-9));
                let wanted = between(points[b], points[a], hops(a, b) / gap);
                (sum, total) = ([sum[0] + weight * wanted[0], sum[1] + weight * wanted[1]], total + weight);
            }
            points[a] = sum.map(|length| length / total);
        }
        let unit = closest(&points).filter(|&unit| unit > 0.3)?;
        let is_clear = |&[a, b]: &[usize; 2]| {
            let mut others = (0..count).filter(|&other| other != a && other != b);
            others.all(|other| distance_to_segment(points[other], points[a], points[b]) > 0.27 * unit)
        };
        // Turned so that the picture is wide and not tall.
        let (sine, cosine) =
            (points[east][1] - points[west][1]).atan2(points[east][0] - points[west][0]).sin_cos();
        let turned = |&[x, y]: &Point| [x * cosine + y * sine, y * cosine - x * sine];
        self.edges.iter().all(is_clear).then(|| points.iter().map(turned).collect())
    }
}
