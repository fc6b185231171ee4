//! A picture as a list of shapes in shades of grey. The writers know nothing else, and nothing here knows a game.

use crate::base::text::printable;

/// In pixels of an SVG, to the right and downwards.
pub(super) type Point = [f64; 2];
/// The share of black, in percent.
pub(super) type Grey = u8;

pub(super) const BLACK: Grey = 100;
pub(super) const WHITE: Grey = 0;
const MARGIN: f64 = 10.0;

/// A finished picture, which [`Self::svg`] and [`Self::tikz`] write.
#[derive(Clone, Debug)]
pub struct Scene {
    pub(super) caption: String,
    /// The shapes lie between the origin and this corner.
    pub(super) size: Point,
    /// Later ones cover earlier ones.
    pub(super) shapes: Vec<Shape>,
    pub(super) is_partial: bool,
}

#[derive(Clone, Debug)]
pub(super) enum Shape {
    Line(Vec<Point>, Style),
    Polygon(Vec<Point>, Style),
    Circle(Point, f64, Style),
    Text(Text),
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Style {
    pub fill: Option<Grey>,
    /// Of the outline, which a width of 0 leaves out.
    pub ink: Grey,
    pub width: f64,
    pub is_dashed: bool,
}

/// One line.
#[derive(Clone, Debug)]
pub(super) struct Text {
    pub words: String,
    /// At half the height of a digit.
    pub at: Point,
    pub size: f64,
    pub ink: Grey,
    /// Otherwise it starts at its point.
    pub is_centred: bool,
}

/// How a format spells a scene.
pub(super) struct Writer {
    pub head: fn(&Scene) -> String,
    pub shape: fn(&Shape) -> String,
    pub tail: &'static str,
}

impl Writer {
    pub fn shapes(&self, shapes: &[Shape]) -> String {
        shapes.iter().map(self.shape).collect()
    }

    pub fn document(&self, scene: &Scene) -> String {
        (self.head)(scene) + &self.shapes(&scene.shapes) + self.tail
    }
}

impl Scene {
    pub(super) fn new(caption: &str, mut shapes: Vec<Shape>) -> Scene {
        let [[left, top], [right, bottom]] = bounds(&shapes);
        shift(&mut shapes, [MARGIN - left, MARGIN - top]);
        let size = [right - left, bottom - top].map(|length| (length + 2.0 * MARGIN).ceil());
        Scene { caption: printable(caption), size, shapes, is_partial: false }
    }

    /// What the picture shows, as a sentence.
    pub fn caption(&self) -> &str {
        &self.caption
    }

    /// Whether a limit left a part of the answer unknown, such as some openings.
    pub fn is_partial(&self) -> bool {
        self.is_partial
    }
}

impl Style {
    pub const fn pen(ink: Grey, width: f64) -> Style {
        Style { fill: None, ink, width, is_dashed: false }
    }

    /// With a thin black outline.
    pub const fn solid(fill: Grey) -> Style {
        Style { fill: Some(fill), ..Style::pen(BLACK, 1.2) }
    }
}

impl Text {
    pub fn centred(words: &str, at: Point, size: f64) -> Text {
        Text { words: printable(words), at, size, ink: BLACK, is_centred: true }
    }

    pub fn starting(words: &str, at: Point, size: f64) -> Text {
        Text { is_centred: false, ..Text::centred(words, at, size) }
    }

    pub fn baseline(&self) -> Point {
        [self.at[0], self.at[1] + 0.35 * self.size]
    }
}

impl Shape {
    pub fn label(words: &str, at: Point, size: f64) -> Shape {
        Shape::Text(Text::centred(words, at, size))
    }

    pub fn rectangle(centre: Point, size: Point, style: Style) -> Shape {
        Shape::Polygon(corners(centre, size), style)
    }

    fn extremes(&self) -> Vec<Point> {
        match self {
            Shape::Line(points, _) | Shape::Polygon(points, _) => points.clone(),
            Shape::Circle(centre, radius, _) => corners(*centre, [2.0 * radius; 2]),
            Shape::Text(Text { words, at: [x, y], size, is_centred, .. }) => {
                let width = width_of(words, *size);
                corners([if *is_centred { *x } else { x + width / 2.0 }, *y], [width, *size])
            }
        }
    }
}

pub(super) fn corners([x, y]: Point, [width, height]: Point) -> Vec<Point> {
    let signs = [[-0.5, -0.5], [0.5, -0.5], [0.5, 0.5], [-0.5, 0.5]];
    signs.map(|[right, down]| [x + right * width, y + down * height]).to_vec()
}

/// The top left and the bottom right corner.
pub(super) fn bounds(shapes: &[Shape]) -> [Point; 2] {
    let points: Vec<Point> = shapes.iter().flat_map(Shape::extremes).collect();
    let corner = |pick: fn(f64, f64) -> f64| {
        [0, 1].map(|axis| points.iter().map(|point| point[axis]).reduce(pick).unwrap_or(0.0))
    };
    [corner(f64::min), corner(f64::max)]
}

pub(super) fn shift(shapes: &mut [Shape], [right, down]: Point) {
    for shape in shapes {
        let points = match shape {
            Shape::Line(points, _) | Shape::Polygon(points, _) => &mut points[..],
            Shape::Circle(at, ..) | Shape::Text(Text { at, .. }) => std::slice::from_mut(at),
        };
        points.iter_mut().for_each(|point| *point = [point[0] + right, point[1] + down]);
    }
}

pub(super) fn distance([x, y]: Point, [u, v]: Point) -> f64 {
    (x - u).hypot(y - v)
}

/// The point at the share `t` of the way.
pub(super) fn between([x, y]: Point, [u, v]: Point, t: f64) -> Point {
    [x + t * (u - x), y + t * (v - y)]
}

pub(super) fn distance_to_segment(point: Point, from: Point, to: Point) -> f64 {
    let along = (point[0] - from[0]) * (to[0] - from[0]) + (point[1] - from[1]) * (to[1] - from[1]);
    let t = along / distance(from, to).powi(2).max(f64::EPSILON);
    distance(point, between(from, to, t.clamp(0.0, 1.0)))
}

/// The reader's font is not known, so this errs on the wide side.
pub(super) fn width_of(words: &str, size: f64) -> f64 {
    let ems = |letter| match letter {
        ' ' | '.' | ',' | ':' | ';' | 'i' | 'j' | 'l' => 0.33,
        'f' | 'r' | 't' | '-' | '(' | ')' => 0.43,
        'm' | 'w' | 'M' | 'W' | '%' | '@' | '\u{250}'.. => 1.05,
        'A'..='Z' | '#' | '&' | '+' | '<' | '=' | '>' | '^' | '~' => 0.82,
        _ => 0.64,
    };
    size * words.chars().map(ems).sum::<f64>()
}

/// A name that is safe to show, and of at most so many characters.
pub(super) fn clipped(name: &str, most: usize) -> String {
    let name = printable(name);
    if name.chars().count() <= most { name } else { name.chars().take(most - 1).chain(['…']).collect() }
}

/// Joins the words into lines of about this width.
pub(super) fn wrapped<'a>(words: impl Iterator<Item = &'a str>, size: f64, width: f64) -> Vec<String> {
    let mut lines: Vec<String> = vec![];
    for word in words {
        match lines.last_mut().filter(|line| width_of(line, size) + width_of(word, size) < width) {
            Some(line) => *line += &format!(" {word}"),
            None => lines.push(word.into()),
        }
    }
    lines
}

/// To one decimal place, which keeps a file short and the same on every machine.
pub(super) fn rounded(number: f64) -> f64 {
    // Adding 0 turns -0 into 0.
    (number * 10.0).round() / 10.0 + 0.0
}
