//! The caption and the key, under a picture.

use super::marks::boxed;
use super::scene::{Grey, Shape, Style, Text, bounds, clipped, width_of, wrapped};

const SIZE: f64 = 14.0;
const LINE: f64 = 24.0;
const NARROWEST: f64 = 340.0;

/// What an entry of the key explains.
pub(super) enum Sample {
    Stone(Grey),
    Line(Style),
    Note(&'static str, Grey),
    /// The words stand alone.
    Nothing,
}

pub(super) type Key = Vec<(Sample, String)>;

pub(super) fn add(shapes: &mut Vec<Shape>, caption: &str, key: &Key) {
    let [[left, _], [right, bottom]] = bounds(shapes);
    let (width, mut y) = ((right - left).max(NARROWEST), bottom + 4.0);
    let words = Vec::from_iter(caption.split(' ').map(|word| clipped(word, 60)));
    for line in wrapped(words.iter().map(String::as_str), 16.0, width) {
        y += LINE;
        shapes.push(Shape::Text(Text::starting(&line, [left, y], 16.0)));
    }
    let mut x = f64::INFINITY;
    for (sample, words) in key {
        let indent = if matches!(sample, Sample::Nothing) { 0.0 } else { 30.0 };
        let length = indent + width_of(words, SIZE);
        if x + length > left + width || indent == 0.0 {
            (x, y) = (left, y + LINE);
        }
        match *sample {
            Sample::Stone(fill) => shapes.push(Shape::Circle([x + 11.0, y], 8.0, Style::solid(fill))),
            Sample::Line(style) => shapes.push(Shape::Line(vec![[x, y], [x + 22.0, y]], style)),
            Sample::Note(note, shade) => shapes.extend(boxed(note, shade, [x + 11.0, y])),
            Sample::Nothing => {}
        }
        shapes.push(Shape::Text(Text::starting(words, [x + indent, y], SIZE)));
        x += length + 16.0;
    }
}
