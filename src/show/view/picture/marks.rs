//! Draws stones, notes, pairs and blocks on a plan. No mark relies on colour.

use std::collections::HashMap;

use gamecert_check::game::{Cell, Side};

use super::plan::{Form, Place, Plan};
use super::scene::{BLACK, Grey, Point, Shape, Style, Text, WHITE, between, width_of};

pub(super) const SHADE: Grey = 18;
pub(super) const BAR: Style = Style::pen(BLACK, 5.0);

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Mark {
    Empty,
    /// With the number of its move, if that is known.
    Stone(Side, Option<usize>),
    /// On a free cell, with its background.
    Note(String, Grey),
}

/// What is shown on one board.
pub(super) struct Marks {
    /// For each cell.
    pub cells: Vec<Mark>,
    pub bars: Vec<[Cell; 2]>,
    /// Each gets an outline, on a board of tiles.
    pub blocks: Vec<Vec<Cell>>,
}

/// Maker is black and Breaker is white.
pub(super) fn colour(side: Side) -> Grey {
    if side == Side::Maker { BLACK } else { WHITE }
}

/// A claimed edge: Maker's is solid and Breaker's is dashed.
pub(super) fn claimed(side: Side) -> Style {
    if side == Side::Maker {
        Style::pen(BLACK, 4.0)
    } else {
        Style { is_dashed: true, ..Style::pen(BLACK, 2.6) }
    }
}

impl Marks {
    pub fn drawn(&self, plan: &Plan) -> Vec<Shape> {
        let marked = || plan.places.iter().zip(&self.cells);
        let mut grounds = Vec::from_iter(marked());
        grounds.sort_by_key(|(_, mark)| matches!(mark, Mark::Stone(..)));
        let mut shapes = plan.behind.clone();
        shapes.extend(grounds.into_iter().map(|(place, mark)| ground(place, mark)));
        shapes.extend(self.blocks.iter().flat_map(|block| outline(plan, block)));
        for pair in &self.bars {
            let ends = pair.map(|cell| plan.places[cell.index()].at);
            shapes.push(Shape::Line(ends.to_vec(), BAR));
            shapes.extend(ends.map(|at| Shape::Circle(at, 5.0, Style::solid(BLACK))));
        }
        shapes.extend(marked().flat_map(|(place, mark)| piece(place, mark)));
        shapes.extend(plan.above.iter().cloned());
        shapes
    }
}

pub(super) fn ground(place: &Place, mark: &Mark) -> Shape {
    match (&place.form, mark) {
        (Form::Tile(corners), _) => {
            let fill = if let Mark::Note(_, shade) = mark { *shade } else { WHITE };
            Shape::Polygon(corners.clone(), Style { fill: Some(fill), ..Style::pen(65, 1.0) })
        }
        (Form::Edge(path), Mark::Stone(side, _)) => Shape::Line(path.clone(), claimed(*side)),
        (Form::Edge(path), _) => Shape::Line(path.clone(), Style::pen(50, 1.0)),
        (Form::Vertex, _) => Shape::Circle(place.at, 4.0, Style::solid(50)),
    }
}

/// The radius of a stone, and the size of its number.
pub(super) fn stone_size(form: &Form) -> (f64, f64) {
    if matches!(form, Form::Edge(_)) { (11.0, 14.0) } else { (15.0, 16.0) }
}

fn piece(&Place { at, ref form }: &Place, mark: &Mark) -> Vec<Shape> {
    let (radius, size) = stone_size(form);
    match (mark, form) {
        (Mark::Empty, _) | (Mark::Stone(_, None), Form::Edge(_)) => vec![],
        (&Mark::Stone(side, number), _) => {
            let number = number.map(|number| {
                let size = if number < 100 { size } else { size - 4.0 };
                Shape::Text(Text { ink: colour(!side), ..Text::centred(&number.to_string(), at, size) })
            });
            [Shape::Circle(at, radius, Style::solid(colour(side)))].into_iter().chain(number).collect()
        }
        (Mark::Note(words, _), Form::Tile(_)) => {
            vec![Shape::label(words, at, if words.chars().count() > 2 { 14.0 } else { 18.0 })]
        }
        (Mark::Note(words, shade), _) => boxed(words, *shade, at).to_vec(),
    }
}

/// A note that brings its own background.
pub(super) fn boxed(words: &str, shade: Grey, at: Point) -> [Shape; 2] {
    let size = [(width_of(words, 16.0) + 2.0).max(20.0), 20.0];
    [
        Shape::rectangle(at, size, Style { fill: Some(shade), ..Style::pen(65, 1.0) }),
        Shape::label(words, at, 16.0),
    ]
}

/// The sides of a block's tiles that no two of them share.
fn outline(plan: &Plan, block: &[Cell]) -> Vec<Shape> {
    let mut sides = vec![];
    for cell in block {
        if let Form::Tile(corners) = &plan.places[cell.index()].form {
            sides.extend((0..corners.len()).map(|it| [corners[it], corners[(it + 1) % corners.len()]]));
        }
    }
    let middle = |&[a, b]: &[Point; 2]| between(a, b, 0.5).map(|length| length.round() as i64);
    let mut counts: HashMap<[i64; 2], usize> = HashMap::new();
    sides.iter().for_each(|side| *counts.entry(middle(side)).or_default() += 1);
    sides.retain(|side| counts[&middle(side)] == 1);
    sides.into_iter().map(|side| Shape::Line(side.to_vec(), Style::pen(BLACK, 2.6))).collect()
}
