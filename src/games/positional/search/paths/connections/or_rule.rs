//! The OR rule, for all the semi-connections between two ends at once (the *semi-combiner* of Pawlewicz, Hayward,
//! Henderson and Arneson, "Stronger virtual connections in Hex", 2015).
//!
//! A full connection is new only if it omits a cell of each known one. So the search forbids such cells in every way,
//! and asks whether the semi-connections that avoid them still have no cell in common.

use crate::games::positional::search::bits::Bits;

/// Some of the semi-connections or of the full ones, a bit for each.
pub type Choice = u64;
pub const MOST_CHOICES: usize = Choice::BITS as usize;

/// The search is exponential at worst, so it is cut off here.
const MOST_BRANCHES: usize = 200;

pub fn members(choice: Choice) -> impl Iterator<Item = usize> {
    Bits::of_array([choice]).into_iter().map(usize::from)
}

/// The place with the least cost below `u32::MAX`. Unlike `min_by_key`, it is sure to be inlined.
#[inline(always)]
fn least(places: impl Iterator<Item = usize>, cost: impl Fn(usize) -> u32) -> Option<usize> {
    let mut best = u64::from(u32::MAX) << 32;
    for place in places {
        best = best.min(u64::from(cost(place)) << 32 | place as u64);
    }
    (best >> 32 < u32::MAX.into()).then_some(best as u32 as usize)
}

#[derive(Default)]
pub struct Combiner<const W: usize> {
    /// The carriers. The search adds those of the full connections that it finds.
    pub semis: Vec<Bits<W>>,
    pub fulls: Vec<Bits<W>>,
    /// The semi-connections of each full one that it finds.
    pub found: Vec<Choice>,
    /// By spot: the semi-connections that use it.
    through: Vec<Choice>,
    pending: Vec<Branch<W>>,
}

#[derive(Clone, Copy)]
struct Branch<const W: usize> {
    semis: Choice,
    forbidden: Bits<W>,
    /// Cells that an earlier branch has forbidden, so this one need not.
    tried: Bits<W>,
}

impl<const W: usize> Combiner<W> {
    /// Finds up to `most` full connections that use some of `new` and otherwise only `usable`.
    #[inline(always)]
    pub fn run(&mut self, usable: Choice, new: Choice, most: usize) {
        self.found.clear();
        self.pending.clear();
        self.through.clear();
        self.through.resize(64 * W, 0);
        for semi in members(usable) {
            for spot in self.semis[semi] {
                self.through[spot as usize] |= 1 << semi;
            }
        }
        self.pending.push(Branch { semis: usable, forbidden: Bits::NONE, tried: Bits::NONE });
        for _ in 0..MOST_BRANCHES {
            let Some(Branch { semis, forbidden, mut tried }) =
                self.pending.pop().filter(|_| self.found.len() < most)
            else {
                return;
            };
            if !self.common(semis).is_empty() {
                continue;
            }
            let branching =
                |full: Bits<W>| if full.meets(forbidden) { u32::MAX } else { (full - tried).len() };
            let full = match least(0..self.fulls.len(), |place| branching(self.fulls[place])) {
                Some(place) => self.fulls[place],
                None => self.combine(semis),
            };
            for spot in full - tried {
                let left = semis & !self.through[spot as usize];
                if left & new != 0 && !left.is_power_of_two() {
                    self.pending.push(Branch { semis: left, forbidden: forbidden.with(spot), tried });
                }
                tried = tried.with(spot);
            }
        }
    }

    #[inline(always)]
    fn common(&self, semis: Choice) -> Bits<W> {
        let mut common = Bits::ALL;
        for semi in members(semis) {
            common &= self.semis[semi];
        }
        common
    }

    /// Adds a full connection of some of `semis`, which have no cell in common, and returns its carrier.
    #[inline(always)]
    fn combine(&mut self, semis: Choice) -> Bits<W> {
        let (mut chosen, mut union, mut common) = (0, Bits::NONE, Bits::ALL);
        while !common.is_empty() {
            let cost = |carrier: Bits<W>| match common.is_within(carrier) {
                true => u32::MAX,
                false => (union | carrier).len() + 3 * (common & carrier).len(),
            };
            let best =
                least(members(semis), |semi| cost(self.semis[semi])).expect("they have no cell in common");
            (chosen, union, common) =
                (chosen | 1 << best, union | self.semis[best], common & self.semis[best]);
        }
        self.found.push(chosen);
        self.fulls.push(union);
        union
    }
}
