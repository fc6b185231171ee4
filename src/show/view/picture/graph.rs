//! The plan of a game on the edges or the vertices of a graph.

use std::f64::consts::TAU;

use gamecert_check::game::{Cell, Game};
use serde::Serialize;

use super::embedding;
use super::plan::{Form, LABEL, LONGEST_NAME, Place, Plan};
use super::scene::{BLACK, Point, Shape, Style, between, clipped, distance, distance_to_segment, width_of};
use crate::games::positional::board::{Edges, Layout};

pub(super) const MOST_VERTICES: usize = 150;
pub(super) const MOST_EDGES: usize = 500;

/// A game's graph in the plane, so that the page draws it as the pictures do.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Embedded {
    /// The nearest two are 1 apart.
    points: Vec<Point>,
    ends: Vec<[usize; 2]>,
    /// Otherwise the cells are the edges.
    has_vertex_cells: bool,
}

impl Embedded {
    pub fn of(game: &Game, layout: &Layout) -> Option<Embedded> {
        let (count, ends, has_vertex_cells) = match (of_neighbourhoods(game), layout) {
            (Some(ends), _) => (game.cells.len(), ends, true),
            (None, Layout::Edges(edges)) => (edges.vertices.len(), edges.ends.clone(), false),
            _ => return None,
        };
        (count <= MOST_VERTICES && ends.len() <= MOST_EDGES).then(|| Embedded {
            points: embedding::points(count, &ends),
            ends,
            has_vertex_cells,
        })
    }
}

/// The edges of the graph whose closed, or else open, neighbourhoods are the game's sets, as in domination games.
pub(super) fn of_neighbourhoods(game: &Game) -> Option<Vec<[usize; 2]>> {
    let sets = Some(game.goal.sets()).filter(|sets| sets.len() == game.cells.len())?;
    let holds = |set: usize, cell: usize| sets[set].binary_search(&Cell::new(cell)).is_ok();
    let arcs = || sets.iter().enumerate().flat_map(|(a, set)| set.iter().map(move |b| [a, b.index()]));
    let is_graph = arcs().all(|[a, b]| holds(b, a)) && (0..sets.len()).all(|it| holds(it, it) == holds(0, 0));
    is_graph.then(|| Vec::from_iter(arcs().filter(|[a, b]| a < b))).filter(|edges| !edges.is_empty())
}

impl Plan {
    pub fn on_vertices(names: &[String], edges: Vec<[usize; 2]>) -> Plan {
        let (points, above) = named_points(names, &edges, 60.0, 19.0);
        let line = |&[a, b]: &[usize; 2]| Shape::Line(vec![points[a], points[b]], Style::pen(BLACK, 1.2));
        let places = points.iter().map(|&at| Place { at, form: Form::Vertex }).collect();
        Plan { places, behind: edges.iter().map(line).collect(), above, edges, remark: None }
    }

    pub fn on_edges(Edges { vertices, ends, terminals }: &Edges) -> Plan {
        // Crossings and parallel edges leave less room for the stones.
        let copies = |edge, among: &[[usize; 2]]| among.iter().filter(|&&other| other == edge).count() as f64;
        let unit = if ends.len() >= 2 * vertices.len() { 140.0 } else { 90.0 };
        let unit = ends.iter().map(|&edge| 65.0 * copies(edge, ends)).fold(unit, f64::max);
        let (points, mut above) = named_points(vertices, ends, unit, 11.0);
        above.extend(points.iter().enumerate().map(|(vertex, &at)| match terminals.contains(&vertex) {
            true => Shape::rectangle(at, [14.0; 2], Style::solid(BLACK)),
            false => Shape::Circle(at, 5.0, Style::solid(BLACK)),
        }));
        let curve = |(cell, &[a, b]): (usize, &[usize; 2])| {
            let place = copies([a, b], &ends[..cell]) - (copies([a, b], ends) - 1.0) / 2.0;
            Curve::new(points[a], points[b], 28.0 * place)
        };
        let curves = Vec::from_iter(ends.iter().enumerate().map(curve));
        let paths = Vec::from_iter(curves.iter().map(Curve::path));
        let mut places: Vec<Place> = vec![];
        for (cell, curve) in curves.iter().enumerate() {
            // A stone belongs where it is clear of other edges and stones, and then near the middle.
            let room = |at: Point| {
                let others = paths.iter().enumerate().filter(|&(other, _)| other != cell);
                let edges = others.flat_map(|(_, path)| path.windows(2));
                let edges = edges.map(|segment| distance_to_segment(at, segment[0], segment[1]));
                edges.chain(places.iter().map(|place| distance(at, place.at) - 13.0)).fold(16.0, f64::min)
            };
            let spots = (-8..=8).map(|step: i32| {
                let at = curve.at(0.5 + 0.035 * f64::from(step));
                (at, room(at) - 0.1 * f64::from(step.abs()))
            });
            let at = spots.max_by(|a, b| a.1.total_cmp(&b.1)).map_or(curve.at(0.5), |(at, _)| at);
            places.push(Place { at, form: Form::Edge(paths[cell].clone()) });
        }
        let remark = (!terminals.is_empty()).then(|| "The square vertices are the terminals.".into());
        Plan { places, above, remark, ..Plan::default() }
    }
}

/// A quadratic Bézier curve, so that parallel edges can bend apart.
struct Curve {
    ends: [Point; 2],
    control: Point,
    is_straight: bool,
}

impl Curve {
    /// Its middle lies `bend` to the side.
    fn new(from: Point, to: Point, bend: f64) -> Curve {
        let ([x, y], pull) = (between(from, to, 0.5), 2.0 * bend / distance(from, to));
        let control = [x + (to[1] - from[1]) * pull, y - (to[0] - from[0]) * pull];
        Curve { ends: [from, to], control, is_straight: bend == 0.0 }
    }

    fn at(&self, t: f64) -> Point {
        between(between(self.ends[0], self.control, t), between(self.control, self.ends[1], t), t)
    }

    fn path(&self) -> Vec<Point> {
        let steps = if self.is_straight { 1 } else { 16 };
        (0..=steps).map(|step| self.at(f64::from(step) / f64::from(steps))).collect()
    }
}

/// The vertices, at least `unit` apart, and their names. Each name stands `gap` away, in the widest angle between edges.
fn named_points(names: &[String], edges: &[[usize; 2]], unit: f64, gap: f64) -> (Vec<Point>, Vec<Shape>) {
    let names = Vec::from_iter(names.iter().map(|name| clipped(name, LONGEST_NAME)));
    let unit = names.iter().map(|name| width_of(name, LABEL) + 2.0 * gap + 10.0).fold(unit, f64::max);
    let points = Vec::from_iter(embedding::points(names.len(), edges).iter().map(|it| it.map(|x| x * unit)));
    let label = |(vertex, name): (usize, &String)| {
        let [x, y] = points[vertex];
        let others = edges.iter().filter(|edge| edge.contains(&vertex)).map(|[a, b]| points[a + b - vertex]);
        let mut angles = Vec::from_iter(others.map(|[u, v]| (v - y).atan2(u - x)));
        angles.sort_by(f64::total_cmp);
        angles.extend(angles.first().map(|first| first + TAU));
        // Of equal angles, the upper one wins.
        let worth = |pair: &[f64]| pair[1] - pair[0] - 0.01 * pair[0].midpoint(pair[1]).sin();
        let widest = angles.windows(2).max_by(|a, b| worth(a).total_cmp(&worth(b)));
        let (down, right) = widest.map_or(-TAU / 4.0, |pair| pair[0].midpoint(pair[1])).sin_cos();
        let aside = (3.0 * right).clamp(-1.0, 1.0) * width_of(name, LABEL) / 2.0;
        Shape::label(name, [x + right * gap + aside, y + down * (gap + LABEL / 2.0)], LABEL)
    };
    let labels = names.iter().enumerate().map(label).collect();
    (points, labels)
}
