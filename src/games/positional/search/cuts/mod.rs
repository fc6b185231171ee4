//! Cuts: the defender divides the board into a few large regions, and holds each on its own.
//!
//! A set is left to the region that has most of its cells, and only those cells count there: its *trace*. The regions
//! are harder for the defender than the whole was, but their proofs add up where they would have multiplied. It is the
//! tiling argument of Zetters ("8 (or more) in a row", 1980), with tiles as large as the search can prove.

mod partition;

use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::bits::Bits;
use partition::{Partition, REGIONS};

/// The sweeps of one annealing run from scratch, and the most runs from which the best is taken.
const FRESH_SWEEPS: [u64; 2] = [40, 150];
const MOST_RUNS: usize = 50;
const FRESH_HEAT: f32 = 3.0;
/// The least size of a region, as a share of an even one. It is drawn from this range.
const FRESH_BALANCE: std::ops::Range<f32> = 0.7..0.97;
/// The same for a run that starts from a cut.
const MENDING_SWEEPS: u64 = 15;
const MENDING_HEAT: f32 = 0.5;
const MENDING_BALANCE: f32 = 0.6;

/// The free cells of each region. Some may have none.
#[derive(Clone, Copy)]
pub struct Cut<const W: usize>([Bits<W>; REGIONS]);

/// The sum of Erdős and Selfridge.
pub fn potential<const W: usize>(sets: &[Bits<W>]) -> f32 {
    sets.iter().map(|set| 0.5f32.powi(set.len() as i32)).sum()
}

impl<const W: usize> Cut<W> {
    /// One region for the whole board.
    pub const NONE: Self = Cut([Bits::ALL, Bits::NONE, Bits::NONE, Bits::NONE]);

    /// The regions to which `set` may be left.
    fn homes(&self, set: Bits<W>) -> impl Iterator<Item = usize> {
        let shares = self.0.map(|region| (set & region).len());
        let most = shares.into_iter().max();
        (0..REGIONS).filter(move |&region| Some(shares[region]) == most)
    }

    /// Each region's traces, the region with the highest potential first. Every one of `sets` holds some trace.
    pub fn regions(&self, sets: &[Bits<W>]) -> Vec<Vec<Bits<W>>> {
        let mut sets = sets.to_vec();
        // A short trace may serve longer sets, and a set that has a choice sees what the others have done.
        sets.sort_by_cached_key(|&set| {
            (self.0.iter().map(|&region| (set & region).len()).max(), self.homes(set).count())
        });
        let mut regions: [(f32, Vec<Bits<W>>); REGIONS] = Default::default();
        for set in sets {
            if !regions.iter().any(|(_, traces)| traces.iter().any(|trace| trace.is_within(set))) {
                let lightest = self.homes(set).min_by(|&a, &b| regions[a].0.total_cmp(&regions[b].0));
                let home = lightest.expect("some region has the most cells");
                let trace = set & self.0[home];
                regions[home].0 += potential(&[trace]);
                regions[home].1.push(trace);
            }
        }
        regions.sort_by(|a, b| b.0.total_cmp(&a.0));
        regions.into_iter().map(|(_, traces)| traces).filter(|traces| !traces.is_empty()).collect()
    }
}

/// Proposes cuts for one position after another.
pub struct Cutter<const W: usize> {
    /// What is missing from each of the position's sets.
    pub sets: Vec<Bits<W>>,
    /// The last cut that held. The next position differs in few stones.
    pub last_held: Option<Cut<W>>,
    partition: Partition,
    random: ChaCha8Rng,
}

impl<const W: usize> Cutter<W> {
    pub fn new(spots: usize, seed: u64) -> Self {
        let (partition, random) = (Partition::new(spots), ChaCha8Rng::seed_from_u64(seed));
        Cutter { sets: vec![], last_held: None, partition, random }
    }

    pub fn turn_to(&mut self, sets: impl Iterator<Item = Bits<W>>) {
        self.sets = sets.collect();
        self.partition.load(&self.sets);
    }

    /// The steps since the last call. One takes some nanoseconds.
    pub fn take_steps(&mut self) -> u64 {
        std::mem::take(&mut self.partition.steps)
    }

    /// The best cut into `count` regions that about so many `steps` find.
    pub fn fresh(&mut self, count: usize, steps: u64) -> Cut<W> {
        let Cutter { sets, partition, random, .. } = self;
        let sweeps = (steps / partition.sweep()).clamp(FRESH_SWEEPS[0], FRESH_SWEEPS[1]);
        let (end, mut best) = (partition.steps + steps, (f32::INFINITY, Cut::NONE));
        for _ in 0..MOST_RUNS {
            partition.scatter(count, random);
            partition.anneal(sweeps, FRESH_HEAT, random.random_range(FRESH_BALANCE) / count as f32, random);
            // The annealing does not see that one trace can serve several sets, so the runs are compared anew.
            let cut = Cut(partition.regions());
            let cost = cut.regions(sets).iter().map(|traces| potential(traces).powi(6)).sum();
            partition.steps += (sets.len() * sets.len() * W / 16) as u64;
            if cost < best.0 {
                best = (cost, cut);
            }
            if partition.steps >= end {
                break;
            }
        }
        best.1
    }

    /// `cut`, fitted to this position and to the blame so far.
    pub fn mended(&mut self, Cut(regions): &Cut<W>) -> Cut<W> {
        let count = regions.iter().filter(|region| !region.is_empty()).count();
        self.partition.take_up(regions);
        self.partition.anneal(MENDING_SWEEPS, MENDING_HEAT, MENDING_BALANCE / count as f32, &mut self.random);
        Cut(self.partition.regions())
    }

    /// Takes note that the attacker won a region of `cut` inside `zone`. Returns whether that may be due to the cut.
    pub fn blame(&mut self, cut: &Cut<W>, zone: Bits<W>) -> bool {
        let mut is_due = false;
        for (number, &set) in self.sets.iter().enumerate() {
            if cut.homes(set).map(|home| set & cut.0[home]).any(|trace| trace != set && trace.is_within(zone))
            {
                self.partition.blame(number);
                is_due = true;
            }
        }
        is_due
    }
}
