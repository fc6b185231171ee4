//! Graphs that go by a name, such as `cycle-5` or `grid-2x13`. Their vertices are numbered from 1.

use std::path::Path;

use super::graphs::{complete, pairs};
use super::{Refusal, number, require_size};
use crate::base::error::bail;
use crate::io::formats::graph::{Graph, numbered};

const USAGES: [&str; 8] =
    ["path-N", "cycle-N", "star-N", "grid-AxB", "torus-AxB", "complete-AxB", "hypercube-N", "petersen"];

/// The usage that `text` follows, and its sizes as typed.
fn parts(text: &str) -> Option<(&'static str, String)> {
    let text = text.to_lowercase();
    let (name, sizes) = text.split_once('-').unwrap_or((&text, ""));
    let usage = USAGES.into_iter().find(|usage| usage.split('-').next() == Some(name))?;
    let are_sizes = sizes.chars().all(|c| c.is_ascii_digit() || ".=x".contains(c));
    are_sizes.then(|| (usage, sizes.into()))
}

/// Whether `text` is meant as such a name. A file that exists comes first.
pub(super) fn is_named(text: &str) -> bool {
    let path = Path::new(text);
    parts(text).is_some() && (!path.exists() || path.is_dir())
}

/// The graph of a name, or the complete graph of a number.
pub(super) fn build(text: &str) -> Result<Graph, Refusal> {
    let Some((usage, sizes)) = parts(text) else { return complete(number("N", text, 0)?) };
    let sizes: Vec<&str> = sizes.split('x').filter(|_| !sizes.is_empty()).collect();
    match (usage, &sizes[..]) {
        ("path-N", [order]) => product(&[number("N", order, 1)?], false),
        ("cycle-N", [order]) => product(&[number("N", order, 3)?], true),
        ("star-N", [leaves]) => bipartite(1, number("N", leaves, 0)?),
        // The second side runs fastest, so that the vertices read as A rows of B.
        ("grid-AxB", [a, b]) => product(&[number("B", b, 1)?, number("A", a, 1)?], false),
        ("torus-AxB", [a, b]) => product(&[number("B", b, 3)?, number("A", a, 3)?], true),
        ("complete-AxB", [a, b]) => bipartite(number("A", a, 1)?, number("B", b, 1)?),
        ("complete-AxB", [order]) => complete(number("N", order, 0)?),
        // Far fewer than 64 dimensions are too many already.
        ("hypercube-N", [dimension]) => product(&vec![2; number("N", dimension, 0)?.min(64)], false),
        ("petersen", []) => Ok(petersen()),
        _ => bail!("there is no such file, and the graph of this name is written {usage}"),
    }
}

/// The Cartesian product of paths, or of cycles if it `wraps`. The first side runs fastest.
fn product(sides: &[usize], wraps: bool) -> Result<Graph, Refusal> {
    let order = sides.iter().copied().fold(1, usize::saturating_mul);
    require_size(order, 0)?;
    let (mut edges, mut stride) = (vec![], 1);
    for &side in sides {
        for vertex in 0..order {
            if vertex / stride % side + 1 < side {
                edges.push((vertex, vertex + stride));
            } else if wraps {
                edges.push((vertex - stride * (side - 1), vertex));
            }
        }
        stride *= side;
    }
    Ok(numbered(order, edges))
}

fn bipartite(left: usize, right: usize) -> Result<Graph, Refusal> {
    require_size(left.saturating_mul(right), 0)?;
    Ok(numbered(left + right, (0..left).flat_map(|a| (left..left + right).map(move |b| (a, b))).collect()))
}

/// A pentagon, a pentagram, and the spokes between them.
fn petersen() -> Graph {
    let is_edge = |&(a, b): &(usize, usize)| match (a < 5, b < 5) {
        (true, true) => matches!(b - a, 1 | 4),
        (false, false) => matches!(b - a, 2 | 3),
        _ => b - a == 5,
    };
    numbered(10, pairs(10).filter(is_edge).collect())
}
