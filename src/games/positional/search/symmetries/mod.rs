//! The game's symmetries, as the search uses them: to merge equivalent moves and to share lemmas between images.
//!
//! A position is hashed under every symmetry, and the least hash is its canonical key. A large group is not
//! listed whole, and goes through its `chain`.

mod chain;

use gamecert_check::game::BySide;

use super::bits::{Bits, Spot};
use super::rules::Position;
use crate::base::mix::mix;
use crate::games::positional::symmetry::Group;
use chain::Chain;

/// Bounds the listed symmetries, counted in cells. A larger group is used in part.
const MOST_ENTRIES: usize = 2_000_000;
/// With more symmetries, the chain is quicker than the list.
const MOST_LISTED: usize = 2000;

/// The symmetries by number, the identity first.
pub struct Symmetries {
    spots: usize,
    maps: Vec<Spot>,
    /// For each spot, a hash of its image under each symmetry.
    hashes: Vec<Vec<u64>>,
    /// For a large group, of which `maps` holds only the members of the levels.
    chain: Option<Chain>,
}

/// How a position relates to its images.
pub struct Orientation {
    /// The same for all the images.
    pub key: u64,
    /// The other symmetries that leave every stone where it is, if they are listed.
    pub stabiliser: Box<[u32]>,
    /// For each cell, the least of those to which such a symmetry sends it. Empty if there is no such symmetry.
    pub orbits: Vec<Spot>,
}

impl Symmetries {
    /// The first `spots` vertices of the group are the spots.
    pub fn new(group: &Group, spots: usize) -> Self {
        let most = MOST_ENTRIES / spots.max(1);
        let order = group.orbit_sizes().fold(1, usize::saturating_mul);
        let elements = if order <= most.min(MOST_LISTED) { group.elements(most) } else { group.levels(most) };
        let maps = elements.iter().flat_map(|map| map[..spots].iter().map(|&image| image as Spot)).collect();
        Symmetries::hashed(maps, spots)
    }

    /// The inverse of [`Self::maps`]. `None` if they are not maps on `spots` spots.
    pub fn of_maps(maps: Vec<Spot>, spots: usize) -> Option<Self> {
        let fit = maps.len().is_multiple_of(spots) && maps.iter().all(|&image| usize::from(image) < spots);
        (fit && (1..=MOST_ENTRIES).contains(&maps.len())).then(|| Symmetries::hashed(maps, spots))
    }

    fn hashed(maps: Vec<Spot>, spots: usize) -> Self {
        let hashes =
            (0..spots).map(|spot| maps.chunks(spots).map(|map| mix(map[spot].into())).collect()).collect();
        let chain = Chain::of(&Vec::from_iter(maps.chunks(spots.max(1))));
        Symmetries { spots, maps, hashes, chain }
    }

    /// All the maps in a row.
    pub fn maps(&self) -> &[Spot] {
        &self.maps
    }

    pub fn is_large(&self) -> bool {
        self.chain.is_some()
    }

    pub fn len(&self) -> usize {
        self.maps.len() / self.spots.max(1)
    }

    pub fn map(&self, number: u32) -> &[Spot] {
        &self.maps[number as usize * self.spots..][..self.spots]
    }

    pub fn orient<const W: usize>(&self, position: &Position<W>) -> Orientation {
        if let Some(chain) = &self.chain {
            let canonical = chain.canonical(&position.stones, |number| self.map(number as u32));
            let key = mix(canonical.key ^ position.clock());
            return Orientation { key, stabiliser: Box::default(), orbits: canonical.orbits };
        }
        let mut sums = vec![0u64; self.len()];
        for (stones, turn) in [(position.stones.maker, 0), (position.stones.breaker, 32)] {
            for spot in stones {
                let hashes = sums.iter_mut().zip(&self.hashes[spot as usize]);
                hashes.for_each(|(sum, hash)| *sum = sum.wrapping_add(hash.rotate_left(turn)));
            }
        }
        let least = sums.iter().min().unwrap_or(&0);
        let stabiliser: Box<[u32]> =
            (1..sums.len() as u32).filter(|&number| sums[number as usize] == sums[0]).collect();
        let mut orbits = if stabiliser.is_empty() { vec![] } else { self.map(0).to_vec() };
        for &number in &stabiliser {
            orbits.iter_mut().zip(self.map(number)).for_each(|(least, &image)| *least = image.min(*least));
        }
        Orientation { key: mix(least ^ position.clock()), stabiliser, orbits }
    }

    /// Symmetries that, applied in turn, take one position's stones to another's.
    pub fn between<const W: usize>(&self, from: &BySide<Bits<W>>, to: &BySide<Bits<W>>) -> Option<Vec<u32>> {
        let carries = |numbers: &[u32], from: Bits<W>, to: Bits<W>| {
            let image =
                |spot: Spot| numbers.iter().fold(spot, |spot, &number| self.map(number)[spot as usize]);
            from.into_iter().all(|spot| to.has(image(spot)))
        };
        let fits = |numbers: &[u32]| {
            carries(numbers, from.maker, to.maker) && carries(numbers, from.breaker, to.breaker)
        };
        let Some(chain) = &self.chain else {
            return (0..self.len() as u32).find(|&number| fits(&[number])).map(|number| vec![number]);
        };
        let map = |number: usize| self.map(number as u32);
        chain
            .between(&chain.canonical(from, map), &chain.canonical(to, map), map)
            .filter(|numbers| fits(numbers))
    }
}

#[cfg(test)]
mod tests {
    use rand::seq::SliceRandom;
    use rand::{Rng, SeedableRng};

    use super::*;
    use crate::games::positional::symmetry::KindedSet;

    #[test]
    fn a_chain_finds_the_same_images_and_orbits_as_the_list() {
        let edges: Vec<[u32; 2]> = (0..7).flat_map(|a| (0..a).map(move |b| [a, b])).collect();
        let star = |vertex: u32| (0..21).filter(|&edge| edges[edge as usize].contains(&vertex)).collect();
        let group =
            Group::of(&[0; 21], (0..7).map(|it| KindedSet { kind: 0, vertices: star(it) }), usize::MAX);
        let all = group.elements(usize::MAX).concat().into_iter().map(|spot| spot as Spot).collect();
        let (chain, list) = (Symmetries::new(&group, 21), Symmetries::hashed(all, 21));
        assert!(chain.is_large() && list.len() == 5040 && !list.is_large());
        let mut random = rand_chacha::ChaCha8Rng::seed_from_u64(1);
        let mut keys = vec![];
        for _ in 0..400 {
            let mut spots: Vec<Spot> = (0..21).collect();
            spots.shuffle(&mut random);
            let [maker, breaker] = [0, 10].map(|first| spots[first..][..random.random_range(0..=5)].to_vec());
            let stones: BySide<Bits<1>> =
                BySide { maker: Bits::from_iter(maker), breaker: Bits::from_iter(breaker) };
            let map = list.map(random.random_range(0..5040));
            let image = BySide::from_fn(|side| stones[side].moved_by(map));
            let orient = |by: &Symmetries, stones| by.orient(&Position { stones, ..Position::default() });
            let (found, expected) = (orient(&chain, stones), orient(&list, stones));
            assert_eq!(found.key, orient(&chain, image).key);
            assert_eq!(
                found.orbits,
                if expected.orbits.is_empty() { (0..21).collect() } else { expected.orbits }
            );
            assert!(chain.between(&stones, &image).is_some());
            keys.push([found.key, expected.key]);
        }
        assert!(keys.iter().all(|a| keys.iter().all(|b| (a[0] == b[0]) == (a[1] == b[1]))));
    }
}
