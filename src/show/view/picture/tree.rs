//! The top of a strategy, as a tree that grows to the right. Moves that are answered alike share a branch.

use gamecert_check::game::Side;

use super::key::{Key, Sample};
use super::marks::colour;
use super::plan::LONGEST_NAME;
use super::scene::{BLACK, Grey, Point, Shape, Style, Text, clipped, width_of, wrapped};
use crate::base::error::{InputError, bail};
use crate::base::watchdog::cancellation_point;
use crate::show::play::{Playout, Strategy, capitalised};

pub(super) const DEEPEST: u32 = 20;
const MOST_POSITIONS: usize = 100_000;
/// In one position.
const MOST_MOVES: usize = 2_500;
const MOST_LEAVES: usize = 200;
/// The largest group of moves is not spelt out if it has more.
const MOST_LISTED: usize = 4;
const SIZE: f64 = 14.0;
const LINE: f64 = 18.0;
const GAP: f64 = 26.0;

/// What the strategy plays now, and how it goes on after each move of the opponent.
#[derive(Clone, PartialEq)]
struct Lines {
    replies: Vec<String>,
    is_over: bool,
    next: Vec<(String, Lines)>,
}

/// A box of the picture, and those to its right.
struct Node {
    text: Vec<String>,
    /// `None` for words with no box.
    fill: Option<Grey>,
    children: Vec<Node>,
}

struct Grouping {
    own: Side,
    /// What stands after the last move of a play.
    end: &'static str,
    /// Then a move that is missing from a line is a cell that was taken in it, which the reader can see.
    is_on_cells: bool,
}

/// `depth` counts the opponent's moves.
pub(super) fn drawn(strategy: &Strategy, depth: u32) -> Result<(Vec<Shape>, Key), InputError> {
    let (own, mut budget) = (!strategy.opponent(), MOST_POSITIONS);
    let lines = Lines::after(&strategy.start(), depth, &mut budget)?;
    let is_attack = strategy.cells.as_ref().map(|it| it.claim.winner == it.claim.task.attacker);
    let end = is_attack.map_or("end", |is_attack| if is_attack { "wins" } else { "holds" });
    let mut tops = Grouping { own, end, is_on_cells: is_attack.is_some() }.nodes(lines);
    let root = match tops.len() {
        1 => tops.remove(0),
        _ => Node { text: vec!["start".into()], fill: None, children: tops },
    };
    if root.leaves() > MOST_LEAVES {
        bail!(
            "the tree is too large for a picture: it has more than {MOST_LEAVES} branches{}",
            advice(depth)
        );
    }
    let (mut shapes, mut widths) = (vec![], vec![]);
    root.measure(0, &mut widths);
    root.draw(&widths, [0.0; 2], &mut shapes);
    let name = if is_attack.is_some() { own.to_string() } else { "The strategy".into() };
    let rival = capitalised(strategy.opponent_name());
    Ok((shapes, vec![(Sample::Stone(colour(own)), name), (Sample::Stone(colour(!own)), rival)]))
}

fn advice(depth: u32) -> &'static str {
    if depth > 1 { "; lower the setting `tree`" } else { "" }
}

impl Lines {
    fn after(playout: &Playout, depth: u32, budget: &mut usize) -> Result<Lines, InputError> {
        cancellation_point();
        let moves = Vec::from_iter(playout.moves().take(if depth > 0 { MOST_MOVES + 1 } else { 0 }));
        if moves.len() > MOST_MOVES {
            bail!("the tree is too large for a picture: a position has more than {MOST_MOVES} moves");
        }
        let Some(left) = budget.checked_sub(moves.len()) else {
            bail!(
                "the tree is too large for a picture: it has more than {MOST_POSITIONS} positions{}",
                advice(2)
            );
        };
        *budget = left;
        let mut next = vec![];
        for name in moves {
            let (_, after) = playout.after(&name).map_err(InputError::new)?;
            next.push((name, Lines::after(&after, depth - 1, budget)?));
        }
        let replies = playout.replies().into_iter().map(|turn| turn.name).collect();
        Ok(Lines { replies, is_over: playout.ending().is_some(), next })
    }

    fn line(&self, name: &str) -> Option<usize> {
        self.next.iter().position(|(known, _)| known == name)
    }

    /// Whether both give the same replies in every line that both have.
    fn agrees(&self, other: &Lines) -> bool {
        let agrees = |(name, theirs): &(String, Lines)| {
            self.line(name).is_none_or(|it| self.next[it].1.agrees(theirs))
        };
        self.replies == other.replies && self.is_over == other.is_over && other.next.iter().all(agrees)
    }

    fn merge(&mut self, other: Lines) {
        for (name, theirs) in other.next {
            match self.line(&name) {
                Some(place) => self.next[place].1.merge(theirs),
                None => self.next.push((name, theirs)),
            }
        }
    }
}

impl Grouping {
    /// The box of the replies. If there are none, the boxes that would follow it.
    fn nodes(&self, Lines { replies, is_over, next }: Lines) -> Vec<Node> {
        let mut groups: Vec<(Vec<String>, Lines)> = vec![];
        for (name, lines) in next {
            cancellation_point();
            let fits = |known: &Lines| if self.is_on_cells { known.agrees(&lines) } else { *known == lines };
            match groups.iter().position(|(_, known)| fits(known)) {
                Some(place) => {
                    groups[place].0.push(name);
                    groups[place].1.merge(lines);
                }
                None => groups.push((vec![name], lines)),
            }
        }
        let largest = (0..groups.len()).max_by_key(|&place| groups[place].0.len());
        if let Some(place) = largest.filter(|&place| groups[place].0.len() > MOST_LISTED) {
            let (_, lines) = groups.remove(place);
            let words = if groups.is_empty() { "any move" } else { "any other" };
            groups.push((vec![words.into()], lines));
        }
        let branch = |(names, lines): (Vec<String>, Lines)| {
            let comma = if names.iter().any(|name| name.contains(',')) { ";" } else { "," };
            Node::boxed(&names, comma, !self.own, self.nodes(lines))
        };
        let mut children = Vec::from_iter(groups.into_iter().map(branch));
        if children.is_empty() {
            let word = if is_over { self.end } else { "…" };
            children.push(Node { text: vec![word.into()], fill: None, children: vec![] });
        }
        if replies.is_empty() { children } else { vec![Node::boxed(&replies, " then", self.own, children)] }
    }
}

impl Node {
    fn boxed(names: &[String], separator: &str, side: Side, children: Vec<Node>) -> Node {
        let word = |(place, name): (usize, &String)| {
            clipped(name, 2 * LONGEST_NAME) + if place + 1 < names.len() { separator } else { "" }
        };
        let words = Vec::from_iter(names.iter().enumerate().map(word));
        Node {
            text: wrapped(words.iter().map(String::as_str), SIZE, 150.0),
            fill: Some(colour(side)),
            children,
        }
    }

    fn leaves(&self) -> usize {
        self.children.iter().map(Node::leaves).sum::<usize>().max(1)
    }

    fn size(&self) -> Point {
        let width = self.text.iter().map(|line| width_of(line, SIZE)).fold(14.0, f64::max);
        [width + 12.0, LINE * self.text.len() as f64 + 4.0]
    }

    /// With all that lies to its right, and a margin.
    fn height(&self) -> f64 {
        self.children.iter().map(Node::height).sum::<f64>().max(self.size()[1] + 6.0)
    }

    /// The width of each column.
    fn measure(&self, level: usize, widths: &mut Vec<f64>) {
        widths.resize(widths.len().max(level + 1), 0.0);
        widths[level] = widths[level].max(self.size()[0]);
        self.children.iter().for_each(|child| child.measure(level + 1, widths));
    }

    /// Returns the middle of its left side.
    fn draw(&self, widths: &[f64], [left, top]: Point, shapes: &mut Vec<Shape>) -> Point {
        let ([width, height], y) = (self.size(), top + self.height() / 2.0);
        let (next, fork) = (left + widths[0] + GAP, left + widths[0] + GAP / 2.0);
        let mut below = y - self.children.iter().map(Node::height).sum::<f64>() / 2.0;
        for child in &self.children {
            let end = child.draw(&widths[1..], [next, below], shapes);
            shapes.push(Shape::Line(
                vec![[left + width, y], [fork, y], [fork, end[1]], end],
                Style::pen(BLACK, 1.0),
            ));
            below += child.height();
        }
        let x = left + width / 2.0;
        shapes.extend(self.fill.map(|fill| Shape::rectangle([x, y], [width, height], Style::solid(fill))));
        for (line, number) in self.text.iter().zip(0u32..) {
            let at = [x, y + LINE * (f64::from(number) - (self.text.len() - 1) as f64 / 2.0)];
            shapes.push(Shape::Text(Text {
                ink: BLACK - self.fill.unwrap_or(0),
                ..Text::centred(line, at, SIZE)
            }));
        }
        [left, y]
    }
}
