//! Canonical positions under a group that is too large to list, such as that of a complete graph.
//!
//! The group is a stabiliser chain: each element is a product of one member of each level, and the later levels fix
//! more and more cells. So the best image is built a level at a time, from the few partial products that are best on the
//! cells fixed so far (Linton, "Finding the smallest image of a set", 2004).

use std::ops::Range;

use gamecert_check::game::BySide;

use crate::base::mix::mix;
use crate::games::positional::search::bits::{Bits, Spot};

/// With more partial products some are dropped. Images of one position may then differ, which only loses a reuse.
const MOST_CANDIDATES: usize = 128;

struct Level {
    /// The numbers of its members. The first is the identity.
    members: Range<usize>,
    /// The cells that all later levels fix, and that this one does not.
    settled: Vec<Spot>,
}

pub struct Chain {
    levels: Vec<Level>,
}

/// A position, turned to its canonical image.
pub struct Canonical {
    pub key: u64,
    /// For each cell of the image, the position's cell.
    origin: Vec<Spot>,
    /// For each cell, the least one to which a symmetry of the position sends it.
    pub orbits: Vec<Spot>,
}

fn is_identity(map: &[Spot]) -> bool {
    map.iter().zip(0..).all(|(&image, spot)| image == spot)
}

impl Chain {
    /// `None` unless the identity comes more than once in `maps`. Each time, it starts a level.
    pub fn of(maps: &[&[Spot]]) -> Option<Self> {
        let starts: Vec<usize> = (0..maps.len()).filter(|&number| is_identity(maps[number])).collect();
        let (mut levels, mut end, mut is_moved) = (vec![], maps.len(), vec![false; maps.first()?.len()]);
        for &start in starts.iter().rev() {
            let moves = |spot: &Spot| maps[start..end].iter().any(|map| map[*spot as usize] != *spot);
            let unmoved = (0..is_moved.len() as Spot).filter(|&spot| !is_moved[spot as usize]);
            let settled: Vec<Spot> = unmoved.filter(moves).collect();
            settled.iter().for_each(|&spot| is_moved[spot as usize] = true);
            levels.insert(0, Level { members: start..std::mem::replace(&mut end, start), settled });
        }
        (levels.len() > 1).then_some(Chain { levels })
    }

    pub fn canonical<'m, const W: usize>(
        &self,
        stones: &BySide<Bits<W>>,
        map: impl Fn(usize) -> &'m [Spot],
    ) -> Canonical {
        let identity = map(0);
        let colour = |spot: Spot| 2 * u64::from(stones.maker.has(spot)) + u64::from(stones.breaker.has(spot));
        let colours: Vec<u64> = identity.iter().map(|&spot| colour(spot)).collect();
        let (mut candidates, mut orbits) = (vec![(0, identity.to_vec())], identity.to_vec());
        let mut best = vec![];
        for Level { members, settled } in &self.levels {
            // Stones are rarer than empty cells, so preferring them leaves the fewest ties.
            let mut highest = 0;
            for (index, (_, outer)) in candidates.iter().enumerate() {
                for inner in members.clone().map(&map) {
                    let seen =
                        settled.iter().map(|&spot| colours[outer[inner[spot as usize] as usize] as usize]);
                    let score = seen.fold(0u64, |score, colour| score.rotate_left(2) ^ colour);
                    if score > highest {
                        (highest, _) = (score, best.clear());
                    }
                    best.extend((score == highest).then_some((index, inner)));
                }
            }
            let mut next: Vec<(u64, Vec<Spot>)> = vec![];
            for (index, inner) in best.drain(..) {
                let product: Vec<Spot> =
                    inner.iter().map(|&spot| candidates[index].1[spot as usize]).collect();
                let key = image_key(&product, &colours);
                match next.iter().find(|(other, _)| *other == key) {
                    // The two differ by a symmetry of the position, and would go on alike.
                    Some((_, twin)) => {
                        product.iter().zip(twin).for_each(|(&a, &b)| join(&mut orbits, [a, b]))
                    }
                    None if next.len() < MOST_CANDIDATES => next.push((key, product)),
                    None => {}
                }
            }
            candidates = next;
        }
        (0..orbits.len()).for_each(|spot| orbits[spot] = orbits[orbits[spot] as usize]);
        let (key, origin) = candidates.into_iter().min().expect("the identity is a member of each level");
        Canonical { key, origin, orbits }
    }

    /// The members that, applied in turn, send the cells of one position to those of another with the same image.
    pub fn between<'m>(
        &self,
        from: &Canonical,
        to: &Canonical,
        map: impl Fn(usize) -> &'m [Spot],
    ) -> Option<Vec<u32>> {
        let mut wanted = to.origin.clone();
        from.origin.iter().zip(&to.origin).for_each(|(&from, &to)| wanted[from as usize] = to);
        let (mut product, mut numbers) = (map(0).to_vec(), vec![]);
        for Level { members, settled } in &self.levels {
            let after = |number: usize, spot: Spot| product[map(number)[spot as usize] as usize];
            let fits =
                |&number: &usize| settled.iter().all(|&spot| after(number, spot) == wanted[spot as usize]);
            let number = members.clone().find(fits)?;
            product = map(0).iter().map(|&spot| after(number, spot)).collect();
            numbers.extend((number != members.start).then_some(number as u32));
        }
        numbers.reverse();
        Some(numbers)
    }
}

fn image_key(origin: &[Spot], colours: &[u64]) -> u64 {
    let word = |spots: &[Spot]| spots.iter().fold(0, |word, &spot| word << 2 | colours[spot as usize]);
    origin.chunks(32).fold(0, |key, spots| mix(key ^ word(spots)))
}

/// In `orbits`, each cell points to itself or to a lesser one of its orbit.
fn join(orbits: &mut [Spot], spots: [Spot; 2]) {
    let [a, b] = spots.map(|mut spot| {
        while orbits[spot as usize] != spot {
            spot = orbits[spot as usize];
        }
        spot
    });
    orbits[a.max(b) as usize] = a.min(b);
}
