//! Divides the cells of a hypergraph into regions, by simulated annealing, so that no region has a high potential.
//!
//! A set counts in the region that has most of its cells, and as if it had no others.

use rand::Rng;
use rand_chacha::ChaCha8Rng;

use crate::games::positional::search::bits::{Bits, Spot};

/// A region may be cut again, so a few are enough.
pub const REGIONS: usize = 4;

/// Longer traces weigh as much as one of this length.
const LONGEST: usize = 15;

/// How many of a set's cells lie in each region.
type Shares = [u16; REGIONS];

#[derive(Clone, Copy)]
struct Set {
    shares: Shares,
    /// Its weight if it is not cut.
    whole: f32,
    /// The factor on what a cut adds to its weight.
    blame: f32,
    /// Where it counts, and for how much.
    region: u8,
    weight: f32,
}

pub struct Partition {
    /// By spot.
    region_of: Vec<u8>,
    cells: Vec<Spot>,
    through: Vec<Vec<u32>>,
    /// The cells of all the sets in a row, and where each set starts.
    members: Vec<Spot>,
    starts: Vec<u32>,
    sets: Vec<Set>,
    potentials: [f32; REGIONS],
    weight_by_length: [f32; LONGEST + 1],
    /// The sets that it has looked at.
    pub steps: u64,
}

/// The time to prove a region grows so fast with its potential that the highest matters most.
fn cost(potentials: [f32; REGIONS]) -> f32 {
    potentials.iter().map(|potential| potential.powi(4)).sum::<f32>().sqrt().sqrt()
}

impl Partition {
    pub fn new(spots: usize) -> Self {
        let mut weight_by_length = std::array::from_fn(|length| 0.5f32.powi(length as i32));
        // A trace of one cell is lost, and one of two gives the attacker a move for free.
        (weight_by_length[1], weight_by_length[2]) = (8.0, 0.325);
        Partition {
            region_of: vec![0; spots],
            cells: vec![],
            through: vec![vec![]; spots],
            members: vec![],
            starts: vec![],
            sets: vec![],
            potentials: [0.0; REGIONS],
            weight_by_length,
            steps: 0,
        }
    }

    /// Turns to these sets. Each cell stays in its region.
    pub fn load<const W: usize>(&mut self, sets: &[Bits<W>]) {
        self.cells = sets.iter().fold(Bits::NONE, |cells, &set| cells | set).into_iter().collect();
        self.cells.iter().for_each(|&spot| self.through[spot as usize].clear());
        self.members.clear();
        self.sets.clear();
        self.starts = vec![0];
        for (&set, number) in sets.iter().zip(0..) {
            set.into_iter().for_each(|spot| self.through[spot as usize].push(number));
            self.members.extend(set);
            self.starts.push(self.members.len() as u32);
            let whole = self.weight_by_length[LONGEST.min(set.len() as usize)];
            self.sets.push(Set { shares: [0; REGIONS], whole, blame: 1.0, region: 0, weight: whole });
        }
        self.steps += self.sweep();
    }

    /// The steps that it takes to try each cell once.
    pub fn sweep(&self) -> u64 {
        self.members.len() as u64
    }

    pub fn regions<const W: usize>(&self) -> [Bits<W>; REGIONS] {
        let cells = |region: usize| {
            self.cells.iter().copied().filter(move |&spot| self.region_of[spot as usize] as usize == region)
        };
        std::array::from_fn(|region| cells(region).collect())
    }

    pub fn take_up<const W: usize>(&mut self, regions: &[Bits<W>; REGIONS]) {
        for (cells, region) in regions.iter().zip(0..) {
            cells.into_iter().for_each(|spot| self.region_of[spot as usize] = region);
        }
    }

    /// Makes it dearer to cut this set.
    pub fn blame(&mut self, set: usize) {
        self.sets[set].blame *= 1.5;
    }

    /// Starts afresh, with so many regions and no blame.
    pub fn scatter(&mut self, regions: usize, random: &mut ChaCha8Rng) {
        for &spot in &self.cells {
            self.region_of[spot as usize] = random.random_range(0..regions as u8);
        }
        self.sets.iter_mut().for_each(|set| set.blame = 1.0);
    }

    /// Cools down over so many `sweeps`. The `heat` is in units of a cell's mean share of the potential. A region keeps
    /// its `least_share` of the sets' cells, since any other would soon swallow it.
    pub fn anneal(&mut self, sweeps: u64, heat: f32, least_share: f32, random: &mut ChaCha8Rng) {
        self.recount();
        let mut masses = [0; REGIONS];
        self.members.iter().for_each(|&spot| masses[self.region_of[spot as usize] as usize] += 1);
        let least_mass = (least_share * self.members.len() as f32) as usize;
        let unit = self.sets.iter().map(|set| set.whole).sum::<f32>() / self.cells.len() as f32;
        for sweep in 0..sweeps {
            let temperature = unit * heat * (1.0 - (sweep + 1) as f32 / sweeps as f32);
            for place in 0..self.cells.len() {
                let (spot, [first, second, chance]) = (self.cells[place], random.random::<[u32; 3]>());
                let pick = |draw: u32, count: usize| ((u64::from(draw) * count as u64) >> 32) as usize;
                let through = &self.through[spot as usize];
                let neighbours = self.members_of(through[pick(first, through.len())] as usize);
                let region = self.region_of[neighbours[pick(second, neighbours.len())] as usize];
                self.steps += 2;
                let (from, mass) = (self.region_of[spot as usize] as usize, through.len());
                if region as usize != from
                    && masses[from] >= least_mass + mass
                    && self.try_move(spot, region, -temperature * (chance as f32 / u32::MAX as f32).ln())
                {
                    masses[from] -= mass;
                    masses[region as usize] += mass;
                }
            }
        }
    }

    fn members_of(&self, set: usize) -> &[Spot] {
        &self.members[self.starts[set] as usize..self.starts[set + 1] as usize]
    }

    /// Moves the cell unless the cost would rise by more than `slack`, and returns whether it did.
    fn try_move(&mut self, spot: Spot, to: u8, slack: f32) -> bool {
        let (from, through) = (self.region_of[spot as usize], &self.through[spot as usize]);
        let change: [u16; REGIONS] = std::array::from_fn(|region| {
            u16::from(region == to as usize).wrapping_sub(u16::from(region == from as usize))
        });
        let moved = |set: Set| {
            let shares = std::array::from_fn(|region| set.shares[region].wrapping_add(change[region]));
            set.with_shares(shares, &self.weight_by_length)
        };
        let mut potentials = self.potentials;
        for &number in through {
            let (before, after) = (self.sets[number as usize], moved(self.sets[number as usize]));
            potentials[before.region as usize % REGIONS] -= before.weight;
            potentials[after.region as usize % REGIONS] += after.weight;
        }
        self.steps += through.len() as u64;
        let is_taken = cost(potentials) <= cost(self.potentials) + slack;
        if is_taken {
            through.iter().for_each(|&number| self.sets[number as usize] = moved(self.sets[number as usize]));
            (self.potentials, self.region_of[spot as usize]) = (potentials, to);
        }
        is_taken
    }

    fn recount(&mut self) {
        self.potentials = [0.0; REGIONS];
        for number in 0..self.sets.len() {
            let mut shares = [0; REGIONS];
            self.members_of(number)
                .iter()
                .for_each(|&spot| shares[self.region_of[spot as usize] as usize] += 1);
            let set = self.sets[number].with_shares(shares, &self.weight_by_length);
            self.potentials[set.region as usize] += set.weight;
            self.sets[number] = set;
        }
        self.steps += self.sweep();
    }
}

impl Set {
    #[inline(always)]
    fn with_shares(self, shares: Shares, weight_by_length: &[f32; LONGEST + 1]) -> Set {
        let ranked = |best: u32, region: usize| best.max(u32::from(shares[region]) << 8 | region as u32);
        let best = (0..REGIONS).fold(0, ranked);
        let harm = weight_by_length[LONGEST.min(best as usize >> 8)] - self.whole;
        Set { shares, region: best as u8, weight: self.whole + self.blame * harm, ..self }
    }
}
