//! The cliques of K vertices, played on the edges of the complete graph.

use super::random::binomial_up_to;
use super::{Refusal, number, require_size};
use crate::game::{Cell, Game, Goal};
use crate::input::AnyGame;

pub(super) fn clique(arguments: &[&str]) -> Result<AnyGame, Refusal> {
    let [vertices, size] = arguments else { return Err(Refusal::ArgumentCount) };
    let (vertices, size) = (number("N", vertices, 0)?, number("K", size, 2)?);
    let edges_among = |count: usize| count.saturating_mul(count.saturating_sub(1)) / 2;
    require_size(edges_among(vertices), 0)?;
    let count = binomial_up_to(vertices, size, usize::MAX / vertices.max(1));
    require_size(0, count.saturating_mul(edges_among(size)))?;

    let edge =
        |(a, b): (usize, usize)| Cell::new(edges_among(vertices) - edges_among(vertices - a) + b - a - 1);
    let first = (size <= vertices).then(|| (0..size).collect::<Vec<_>>());
    let cliques = std::iter::successors(first, |clique| next_subset(clique, vertices));
    let sets = cliques.map(|clique| pairs(size).map(|(i, j)| edge((clique[i], clique[j]))).collect());
    let names = pairs(vertices).map(|(a, b)| format!("{}-{}", a + 1, b + 1));
    Ok(AnyGame::Positional(Game::new(names.collect(), Goal::Fill { sets: sets.collect() })))
}

fn pairs(count: usize) -> impl Iterator<Item = (usize, usize)> {
    (0..count).flat_map(move |a| (a + 1..count).map(move |b| (a, b)))
}

/// The next subset of `0..count` of the same size, in dictionary order.
fn next_subset(subset: &[usize], count: usize) -> Option<Vec<usize>> {
    let raised = (0..subset.len()).rfind(|&i| subset[i] + subset.len() - i < count)?;
    Some(subset[..raised].iter().copied().chain(subset[raised] + 1..).take(subset.len()).collect())
}
