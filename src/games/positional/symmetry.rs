//! Finds the symmetries of a coloured hypergraph, by colour refinement and individualisation (McKay, "Practical
//! graph isomorphism", 1981). Refinement separates vertices whose surroundings differ. Where it stalls, one vertex
//! is given a colour of its own, and each choice that ends in a like colouring suggests a permutation.
//!
//! Every permutation returned was tested against the sets. Running out of effort only loses symmetries.

use rustc_hash::FxHashSet;

use crate::base::mix::mix;

/// The image of each vertex.
pub type Permutation = Vec<u32>;

/// A set of vertices in ascending order. Symmetries map it to a set of the same kind.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct KindedSet {
    pub kind: u64,
    pub vertices: Vec<u32>,
}

/// A group as a stabiliser chain: each element is one product of a member of each level.
pub struct Group {
    vertex_count: usize,
    levels: Vec<Vec<Permutation>>,
    /// False if the effort ran out, so that there may be more symmetries.
    pub complete: bool,
}

impl Group {
    /// The symmetries that keep each vertex's colour. `effort` bounds the incidences visited.
    pub fn of(colours: &[u64], sets: impl IntoIterator<Item = KindedSet>, effort: usize) -> Group {
        let mut finder = Finder { colours, sets: sets.into_iter().collect(), effort };
        let mut path = vec![];
        let mut colouring = finder.refine(colours.to_vec());
        while let Some(&base) = largest_class(&colouring).first().filter(|_| finder.effort > 0) {
            let next = finder.individualise(&colouring, base);
            path.push((std::mem::replace(&mut colouring, next), base));
        }
        let (mut generators, mut levels) = (vec![], vec![]);
        for depth in (0..path.len()).rev() {
            let (before, base) = &path[depth];
            let mut transversal = vec![None; colours.len()];
            transversal[*base] = Some((0..colours.len() as u32).collect());
            for target in (0..colours.len()).filter(|&vertex| before[vertex] == before[*base]) {
                if transversal[target].is_none()
                    && let Some(found) = finder.extend(before, target, &path[depth + 1..], &colouring)
                {
                    generators.push(found);
                    finder.close_orbit(&mut transversal, &generators);
                }
            }
            // The identity comes first.
            transversal.swap(0, *base);
            levels.push(transversal.into_iter().flatten().collect());
        }
        levels.reverse();
        Group { vertex_count: colours.len(), levels, complete: finder.effort > 0 }
    }

    /// The order of the group is the product of these.
    pub fn orbit_sizes(&self) -> impl Iterator<Item = usize> + '_ {
        self.levels.iter().map(Vec::len)
    }

    /// The members of the last levels, which make up a subgroup, as far as `limit` of them fit. Each level starts with
    /// the identity.
    pub fn levels(&self, limit: usize) -> Vec<Permutation> {
        let mut members = vec![];
        for level in self.levels.iter().rev().filter(|level| level.len() > 1) {
            if members.len() + level.len() > limit {
                break;
            }
            members.splice(..0, level.iter().cloned());
        }
        if members.is_empty() { self.elements(1) } else { members }
    }

    /// At most `limit` elements, the identity first. If all do not fit, those that move the first base points.
    pub fn elements(&self, limit: usize) -> Vec<Permutation> {
        let mut elements: Vec<Permutation> = vec![(0..self.vertex_count as u32).collect()];
        for level in &self.levels {
            if elements.len() * level.len() > limit {
                break;
            }
            elements =
                elements.iter().flat_map(|outer| level.iter().map(|inner| compose(outer, inner))).collect();
        }
        elements
    }
}

fn compose(outer: &[u32], inner: &[u32]) -> Permutation {
    inner.iter().map(|&vertex| outer[vertex as usize]).collect()
}

/// The vertices of a largest colour class, or none if all colours differ.
fn largest_class(colouring: &[u64]) -> Vec<usize> {
    let mut vertices: Vec<usize> = (0..colouring.len()).collect();
    vertices.sort_by_key(|&vertex| colouring[vertex]);
    let classes = vertices.chunk_by(|&a, &b| colouring[a] == colouring[b]);
    classes.filter(|class| class.len() > 1).max_by_key(|class| class.len()).unwrap_or_default().to_vec()
}

fn fingerprint(colouring: &[u64]) -> u64 {
    colouring.iter().fold(0, |sum, &colour| sum.wrapping_add(mix(colour)))
}

struct Finder<'a> {
    colours: &'a [u64],
    sets: FxHashSet<KindedSet>,
    effort: usize,
}

impl Finder<'_> {
    fn spend(&mut self, work: usize) {
        self.effort = self.effort.saturating_sub(work);
    }

    /// Recolours each vertex by the colours around it until no class splits.
    fn refine(&mut self, mut colouring: Vec<u64>) -> Vec<u64> {
        let mut classes = 0;
        while self.effort > 0 {
            colouring.iter_mut().for_each(|colour| *colour = mix(*colour));
            let mut next = colouring.clone();
            let mut work = 4 * colouring.len() + 1;
            for set in &self.sets {
                let vertices = || set.vertices.iter().map(|&vertex| vertex as usize);
                let colour =
                    mix(vertices().fold(set.kind, |sum, vertex| sum.wrapping_add(colouring[vertex])));
                vertices().for_each(|vertex| next[vertex] = next[vertex].wrapping_add(colour));
                work += set.vertices.len();
            }
            self.spend(work);
            colouring = next;
            let count = colouring.iter().collect::<FxHashSet<_>>().len();
            if std::mem::replace(&mut classes, count) == count {
                break;
            }
        }
        colouring
    }

    fn individualise(&mut self, colouring: &[u64], vertex: usize) -> Vec<u64> {
        let mut colouring = colouring.to_vec();
        colouring[vertex] = !colouring[vertex];
        self.refine(colouring)
    }

    /// Individualises `vertex`, then looks for a way down that mirrors `path` to its last colouring, `leaf`.
    fn extend(
        &mut self,
        colouring: &[u64],
        vertex: usize,
        path: &[(Vec<u64>, usize)],
        leaf: &[u64],
    ) -> Option<Permutation> {
        if self.effort == 0 {
            return None;
        }
        let colouring = self.individualise(colouring, vertex);
        let Some(((expected, base), rest)) = path.split_first() else {
            return self.match_up(leaf, &colouring);
        };
        if fingerprint(expected) != fingerprint(&colouring) {
            return None;
        }
        let mut candidates = (0..colouring.len()).filter(|&vertex| colouring[vertex] == expected[*base]);
        candidates.find_map(|vertex| self.extend(&colouring, vertex, rest, leaf))
    }

    /// The permutation that carries one colouring to the other, if it is a symmetry.
    fn match_up(&mut self, from: &[u64], to: &[u64]) -> Option<Permutation> {
        let by_colour = |colouring: &[u64]| {
            let mut vertices: Vec<u32> = (0..colouring.len() as u32).collect();
            vertices.sort_by_key(|&vertex| colouring[vertex as usize]);
            vertices
        };
        let mut map = vec![0; from.len()];
        by_colour(from).into_iter().zip(by_colour(to)).for_each(|(a, b)| map[a as usize] = b);
        let keeps_colours =
            self.colours.iter().zip(&map).all(|(&colour, &b)| colour == self.colours[b as usize]);
        let keeps = |set: &KindedSet| {
            let mut vertices = compose(&map, &set.vertices);
            vertices.sort_unstable();
            self.sets.contains(&KindedSet { kind: set.kind, vertices })
        };
        (keeps_colours && self.sets.iter().all(keeps)).then_some(map)
    }

    /// Gives each vertex in the base point's orbit a permutation that moves the base point there.
    fn close_orbit(&mut self, transversal: &mut [Option<Permutation>], generators: &[Permutation]) {
        let mut pending: Vec<usize> =
            (0..transversal.len()).filter(|&vertex| transversal[vertex].is_some()).collect();
        while let Some(vertex) = pending.pop() {
            for generator in generators {
                let image = generator[vertex] as usize;
                if transversal[image].is_none() {
                    transversal[image] =
                        transversal[vertex].as_ref().map(|element| compose(generator, element));
                    pending.push(image);
                    self.spend(transversal.len());
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use rand::{Rng, SeedableRng};

    use super::*;

    fn all_permutations(count: u32) -> Vec<Permutation> {
        (0..count).fold(vec![vec![]], |shorter, vertex| {
            let longer = |old: &Permutation, at: usize| [&old[..at], &[vertex], &old[at..]].concat();
            shorter.iter().flat_map(|old| (0..=old.len()).map(move |at| longer(old, at))).collect()
        })
    }

    #[test]
    fn finds_exactly_the_symmetries_that_brute_force_does() {
        let mut random = rand_chacha::ChaCha8Rng::seed_from_u64(1);
        for _ in 0..300 {
            let count = random.random_range(0..=6);
            let colours: Vec<u64> = (0..count).map(|_| random.random_bool(0.1).into()).collect();
            let sets: FxHashSet<KindedSet> = (0..random.random_range(0..6))
                .map(|_| KindedSet {
                    kind: random.random_bool(0.2).into(),
                    vertices: (0..count).filter(|_| random.random_bool(0.4)).collect(),
                })
                .collect();
            let mut expected = all_permutations(count);
            expected.retain(|map| {
                let image = |set: &KindedSet| KindedSet {
                    kind: set.kind,
                    vertices: (0..count)
                        .filter(|v| set.vertices.iter().any(|&u| map[u as usize] == *v))
                        .collect(),
                };
                (0..map.len()).all(|v| colours[v] == colours[map[v] as usize])
                    && sets.iter().all(|set| sets.contains(&image(set)))
            });
            let mut found = Group::of(&colours, sets, usize::MAX).elements(usize::MAX);
            assert!(found[0].is_sorted());
            expected.sort();
            found.sort();
            assert_eq!(found, expected);
        }
    }
}
