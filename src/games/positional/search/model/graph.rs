//! A position as the network reads it: the free cells, what is missing from each live set, and a few numbers.
//!
//! It holds no names and no geometry, so a position reads the same however its game was written down.

use super::row::{Row, WIDTH, rough_log2};
use crate::games::positional::search::bits::Spot;
use crate::games::positional::search::cpu::with_best_instructions;

/// Sets that lack more cells are of one kind with those that lack so many.
const LONGEST: usize = 7;
/// A set's kind is its owner, the attacker first, and its lack.
pub const KINDS: usize = 2 * LONGEST;

/// Of one side's sets through a cell: how many there are of each lack, and four numbers on how they overlap.
const SIDE_FEATURES: usize = LONGEST + 4;
/// Two more say whether the cell answers a threat.
pub const FEATURES: usize = 2 + 2 * SIDE_FEATURES;

/// A set's weight by its kind, in the features on overlap.
const WEIGHTS: [f32; LONGEST] = [0.0, 64.0, 24.0, 9.0, 3.5, 1.5, 0.0];
/// The table of overlaps grows with the square of the cells, so more cells go without it.
const MOST_FOR_OVERLAPS: usize = 256;

#[derive(Clone, Default)]
pub struct Graph {
    /// The spot of each cell.
    pub spots: Vec<Spot>,
    /// Whether each cell answers the opponent's threats.
    pub is_candidate: Vec<bool>,
    /// The cells of all the sets in a row.
    pub members: Vec<u16>,
    /// For each set, its kind and its lack.
    pub sets: Vec<(u8, u16)>,
    pub features: Vec<[f32; FEATURES]>,
    /// The features that are in use: without the defender's sets, the last are all zero.
    pub feature_count: usize,
    pub globals: Row,
    pub attacker_moves: bool,
}

/// What the sets do not show.
pub struct Situation {
    pub attacker_moves: bool,
    /// The lengths of the next three turns.
    pub runs: [u32; 3],
    /// The attacker's stones that are left, if they are counted.
    pub budget: Option<u32>,
    pub is_threatened: bool,
    /// For the attacker and the defender, the live sets that the graph leaves out.
    pub left_out: [usize; 2],
}

impl Graph {
    pub fn clear(&mut self) {
        self.spots.clear();
        self.is_candidate.clear();
        self.members.clear();
        self.sets.clear();
    }

    /// Ends the set whose `lack` members were just added.
    #[inline(always)]
    pub fn end_set(&mut self, is_attackers: bool, lack: usize) {
        let kind = if is_attackers { 0 } else { LONGEST } + lack.clamp(1, LONGEST) - 1;
        self.sets.push((kind as u8, lack as u16));
    }

    /// The weight of the sets through `cell`, on the scale of the features.
    #[inline(always)]
    pub fn weight(&self, cell: usize) -> f32 {
        self.features[cell][2 + LONGEST] + 0.5 * self.features[cell][2 + SIDE_FEATURES + LONGEST]
    }

    /// Each set's kind and members.
    #[inline(always)]
    pub fn each_set(&self) -> impl Iterator<Item = (usize, &[u16])> {
        let mut rest = &self.members[..];
        self.sets.iter().map(move |&(kind, lack)| {
            let members;
            (members, rest) = rest.split_at(lack.into());
            (kind.into(), members)
        })
    }

    /// Works out the features, once all cells and sets are there. `overlaps` is scratch space.
    pub fn finish(&mut self, situation: &Situation, overlaps: &mut Vec<f32>) {
        with_best_instructions!(describe_position, self.finish_inline(situation, overlaps))
    }

    #[inline(always)]
    fn finish_inline(&mut self, situation: &Situation, overlaps: &mut Vec<f32>) {
        let mut features = std::mem::take(&mut self.features);
        features.clear();
        features.resize(self.spots.len(), [0.0; FEATURES]);
        let mut potentials = [0.0; 2];
        for (kind, members) in self.each_set() {
            let (side, lack) = (kind / LONGEST, kind % LONGEST);
            potentials[side] += WEIGHTS[lack];
            for &cell in members {
                features[cell as usize][2 + side * SIDE_FEATURES + lack] += 1.0;
            }
        }
        let sides = 1 + usize::from(self.sets.last().is_some_and(|&(kind, _)| kind as usize >= LONGEST));
        for side in (0..sides).filter(|_| self.spots.len() <= MOST_FOR_OVERLAPS) {
            self.describe_overlaps(side, &mut features, overlaps);
        }
        for (cell, &is_candidate) in features.iter_mut().zip(&self.is_candidate) {
            cell[usize::from(is_candidate)] = if situation.is_threatened { 3.0 } else { 0.0 };
            cell.iter_mut().for_each(|feature| *feature = 0.5 * rough_log2(1.0 + *feature));
        }
        (self.features, self.feature_count) = (features, 2 + sides * SIDE_FEATURES);
        self.attacker_moves = situation.attacker_moves;
        self.globals = self.globals(situation, potentials);
    }

    /// Passing messages does not show that two sets share two cells, and so that one answer stops both.
    #[inline(always)]
    fn describe_overlaps(&self, side: usize, features: &mut [[f32; FEATURES]], overlaps: &mut Vec<f32>) {
        let stride = features.len().next_multiple_of(8);
        overlaps.clear();
        overlaps.resize(stride * features.len(), 0.0);
        for (kind, members) in self.each_set() {
            let weight = WEIGHTS[kind % LONGEST];
            if kind / LONGEST == side && weight > 0.0 {
                for &cell in members {
                    let row = &mut overlaps[cell as usize * stride..][..stride];
                    members.iter().for_each(|&other| row[other as usize] += weight);
                }
            }
        }
        for (index, (cell, row)) in
            features.iter_mut().zip(overlaps.chunks_exact_mut(stride.max(1))).enumerate()
        {
            let total = std::mem::take(&mut row[index]);
            let (mut most, mut squares) = ([0f32; 8], [0f32; 8]);
            for shared in row.as_chunks::<8>().0 {
                for lane in 0..8 {
                    most[lane] = if shared[lane] > most[lane] { shared[lane] } else { most[lane] };
                    squares[lane] += shared[lane] * shared[lane];
                }
            }
            let most = most.into_iter().fold(0.0, |most, it| if it > most { it } else { most });
            let (squares, share) = (squares.into_iter().sum::<f32>(), 1.0 / (total + 1e-3));
            let described =
                [total / 8.0, (total - most) / 8.0, 4.0 * most * share, 2.0 * squares * share * share];
            cell[2 + side * SIDE_FEATURES + LONGEST..][..4].copy_from_slice(&described);
        }
    }

    fn globals(&self, situation: &Situation, potentials: [f32; 2]) -> Row {
        let size = |count: f32| 0.2 * rough_log2(1.0 + count);
        let runs = situation.runs.map(|run| rough_log2(run.min(8) as f32));
        let budget = situation.budget.map(|budget| budget as f32);
        let globals: [f32; WIDTH] = [
            1.0,
            runs[0],
            runs[1],
            runs[2],
            budget.map_or(0.0, |budget| 4.0 / (budget + 2.0)),
            budget.map_or(0.0, |budget| (16.0 - budget).max(0.0) / 8.0),
            situation.is_threatened.into(),
            size(self.is_candidate.iter().filter(|&&is| is).count() as f32),
            size(self.spots.len() as f32),
            size(self.sets.len() as f32),
            size(potentials[0] / 8.0),
            size(potentials[1] / 8.0),
            size(situation.left_out[0].min(2000) as f32 / 32.0),
            size(situation.left_out[1].min(2000) as f32 / 32.0),
            (situation.left_out[0] > 0).into(),
            (situation.left_out[1] > 0).into(),
        ];
        Row(globals)
    }
}
