//! The copies of a pattern in a graph, as subgraphs that need not be induced.
//!
//! Each is found once, by the symmetry-breaking conditions of Grochow and Kellis (2007).

use std::cmp::Reverse;

use gamecert_check::game::{Cell, Goal};

use super::graphs::{between, links, on_edges, push_choices};
use super::{Refusal, require_size};
use crate::base::error::{InputError, bail};
use crate::games::AnyGame;
use crate::games::positional::minimal::Listing;
use crate::io::formats::graph::Graph;

type Links = [Vec<(usize, Cell)>];

pub(super) fn copies(pattern: &Graph, graph: &Graph) -> Result<AnyGame, Refusal> {
    require_size(graph.edge_count(), 0)?;
    let (own, host) = (links(pattern), links(graph));
    if pattern.edge_count() == 0 {
        bail!("H needs an edge");
    } else if own.iter().any(|near| near.windows(2).any(|two| two[0].0 == two[1].0)) {
        bail!("H must have no parallel edges");
    }
    let mut found = Listing::new("copies", usize::MAX);
    if own.len() <= host.len() {
        let pattern = Pattern::of(&own, &mut found)?;
        pattern.extend(&host, &mut vec![], &mut found, &mut |images, found| {
            let ends = || pattern.earlier.iter().zip(images);
            let edges =
                || ends().flat_map(|(near, &image)| near.iter().map(move |&place| (images[place], image)));
            push_choices(&host, edges, found).map(|()| false)
        })?;
    }
    on_edges(graph, Goal::Fill { sets: found.into_sets() })
}

/// The vertices of H that have an edge, by their places in the order in which they are mapped.
struct Pattern {
    degrees: Vec<usize>,
    /// The neighbours that come before each.
    earlier: Vec<Vec<usize>>,
    /// The earlier vertex whose image must be lower, if there is one.
    above: Vec<Option<usize>>,
}

impl Pattern {
    fn of(own: &Links, budget: &mut Listing) -> Result<Pattern, InputError> {
        let (mut order, mut earlier) = (vec![], vec![]);
        let mut rest: Vec<usize> = (0..own.len()).filter(|&vertex| !own[vertex].is_empty()).collect();
        let mut placed = vec![vec![]; own.len()];
        // The vertex with the most neighbours behind it has the fewest images to try.
        while let Some(&next) = rest.iter().min_by_key(|&&it| Reverse((placed[it].len(), own[it].len()))) {
            budget.spend(rest.len(), order.len())?;
            rest.retain(|&vertex| vertex != next);
            own[next].iter().for_each(|&(near, _)| placed[near].push(order.len()));
            earlier.push(placed[next].clone());
            order.push(next);
        }
        let degrees = order.iter().map(|&vertex| own[vertex].len()).collect();
        let mut pattern = Pattern { degrees, earlier, above: vec![None; order.len()] };
        let mut above = pattern.above.clone();
        // A vertex takes the lowest image in its orbit under the automorphisms that fix those before it.
        // The orbits are nested, so the last condition on a vertex implies the others.
        for (first, second) in super::graphs::pairs(order.len()) {
            let mut images = order[..first].to_vec();
            budget.spend(1 + first, 0)?;
            if pattern.fits(own, &images, order[second]) {
                images.push(order[second]);
                if pattern.extend(own, &mut images, budget, &mut |_, _| Ok(true))? {
                    above[second] = Some(first);
                }
            }
        }
        pattern.above = above;
        Ok(pattern)
    }

    /// Whether the next vertex can go to `image`.
    fn fits(&self, host: &Links, images: &[usize], image: usize) -> bool {
        let next = images.len();
        host[image].len() >= self.degrees[next]
            && self.above[next].is_none_or(|lower| images[lower] < image)
            && !images.contains(&image)
            && self.earlier[next].iter().all(|&near| !between(host, images[near], image).is_empty())
    }

    /// Shows each way to complete `images` to `visit`, until that says true. Returns whether it has.
    fn extend(
        &self,
        host: &Links,
        images: &mut Vec<usize>,
        found: &mut Listing,
        visit: &mut impl FnMut(&[usize], &mut Listing) -> Result<bool, InputError>,
    ) -> Result<bool, InputError> {
        let Some(earlier) = self.earlier.get(images.len()) else { return visit(images, found) };
        let mut candidates: Vec<usize> = match earlier.first() {
            Some(&near) => host[images[near]].iter().map(|link| link.0).collect(),
            None => (0..host.len()).collect(),
        };
        candidates.dedup();
        found.spend(8 + candidates.len() * (1 + images.len()), images.len())?;
        for image in candidates {
            if self.fits(host, images, image) {
                images.push(image);
                if self.extend(host, images, found, visit)? {
                    return Ok(true);
                }
                images.pop();
            }
        }
        Ok(false)
    }
}
