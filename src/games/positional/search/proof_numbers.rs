//! Proof and disproof numbers, and the selection of the most-proving child (Allis, van der Meulen and van den
//! Herik, "Proof-number search", 1994).
//!
//! A new edge starts from a heuristic estimate instead of 1. The numbers steer the search and prove nothing.
//! docs/search.md says how the parameters were fitted.

use gamecert_check::game::{BySide, Side};

use super::bits::{Bits, Spot};
use super::rules::Choices;

/// The estimated work that is left to prove a win for each side. The mover's is the proof number, and the
/// opponent's the disproof number.
pub type ProofNumbers = BySide<f32>;

/// The numbers stay far enough below infinity to be added and scaled.
const HIGHEST_NUMBER: f32 = 1e30;

#[derive(Clone, Copy)]
pub struct Edge {
    pub numbers: ProofNumbers,
    /// The cell to take, or the number of a piece.
    pub option: Spot,
    /// How many threads are below this edge.
    pub visitors: u16,
}

/// How an initial number grows as a move's weight falls behind the best one's, and with its place in the move order.
#[derive(Clone, Copy)]
pub struct Exponents {
    pub by_weight: f32,
    pub by_place: f32,
}

/// The selection parameters for one player's nodes.
#[derive(Clone, Copy)]
pub struct Selection {
    /// For the proof number of a move that has not been tried.
    pub winning: Exponents,
    /// For its disproof number.
    pub refuting: Exponents,
    /// A node's disproof number is its largest edge's plus the others times this. Below 1, one refutation is taken
    /// to answer many moves.
    pub additivity: f32,
    /// The 1+ε threshold of Pawlewicz and Lew (2007): stay in a child a little longer, to re-expand less.
    pub epsilon: f32,
    /// The exponent by which `epsilon` grows when the mover seems lost, as each move must then be refuted anyway.
    pub epsilon_growth: f32,
    /// A node's numbers are at least its work times this. So a line that always seems nearly done is left in the end.
    pub by_work: f32,
}

pub enum Selected {
    /// The edge to follow, and the thresholds at which the search comes back from it.
    Child(Spot, ProofNumbers),
    /// The node's own numbers, one of which has reached its threshold.
    ThresholdReached(ProofNumbers),
}

/// `base` to the power `exponent`, within about a tenth, by scaling the bits of the float.
#[inline(always)]
pub fn rough_power(base: f32, exponent: f32) -> f32 {
    let one = 1f32.to_bits() as i32;
    let logarithm = (base.to_bits() as i32 - one) as f32 * exponent;
    f32::from_bits((logarithm.clamp(-4e8, 4e8) as i32 + one) as u32)
}

impl Selection {
    /// An edge for each of `moves`, the most promising first.
    pub fn edges<const W: usize>(&self, moves: Bits<W>, mover: Side, choices: &mut Choices<W>) -> Vec<Edge> {
        const SPOT_BITS: u32 = super::MOST_CELLS as u32 - 1;
        let Choices { weights, ranking, effort, .. } = choices;
        ranking.clear();
        // Weights are not negative, so their bits sort as they do. The low bits give way to the spot.
        ranking.extend(
            moves.into_iter().map(|spot| !weights[spot as usize].to_bits() & !SPOT_BITS | u32::from(spot)),
        );
        ranking.sort_unstable();
        let weight = |rank: &u32| weights[(rank & SPOT_BITS) as usize].max(f32::MIN_POSITIVE);
        let heaviest = ranking.first().map_or(1.0, weight);
        let initial_edge = |(place, rank): (usize, &u32)| {
            let share = (weight(rank) / heaviest).max(1e-5);
            let number = |side: Side| {
                let exponents = if side == mover { self.winning } else { self.refuting };
                let number = effort[side]
                    * rough_power(share, -exponents.by_weight)
                    * rough_power(1.0 + place as f32, exponents.by_place);
                number.clamp(1.0 / HIGHEST_NUMBER, HIGHEST_NUMBER)
            };
            Edge { numbers: BySide::from_fn(number), option: (rank & SPOT_BITS) as Spot, visitors: 0 }
        };
        ranking.iter().enumerate().map(initial_edge).collect()
    }

    /// The numbers of a node with these edges.
    #[cfg(any(test, feature = "training"))]
    pub fn numbers(&self, edges: &[Edge], mover: Side) -> ProofNumbers {
        match self.select(&mut edges.to_vec(), mover, ProofNumbers::default(), 0.0) {
            Selected::ThresholdReached(numbers) => numbers,
            Selected::Child(..) => unreachable!("every number reaches a threshold of zero"),
        }
    }

    /// Enters the edge with the least proof number. That number counts for more by the share `virtual_loss` for each
    /// thread that is in the edge.
    pub fn select(
        &self,
        edges: &mut [Edge],
        mover: Side,
        thresholds: ProofNumbers,
        virtual_loss: f32,
    ) -> Selected {
        debug_assert!(!edges.is_empty(), "a node with no edge is solved");
        // The numbers are positive, so their bits compare as they do, and with no care for NaN.
        let (mut proof, mut largest, mut total) = (u32::MAX, 0, 0.0);
        let (mut best, mut runner_up) = (u64::MAX, u64::MAX);
        for (index, edge) in edges.iter().enumerate() {
            let (winning, refuting) = (edge.numbers[mover], edge.numbers[!mover]);
            (proof, largest) = (proof.min(winning.to_bits()), largest.max(refuting.to_bits()));
            total += refuting;
            let rank = u64::from((winning * (1.0 + virtual_loss * f32::from(edge.visitors))).to_bits()) << 32
                | index as u64;
            (best, runner_up) = (best.min(rank), runner_up.min(best.max(rank)));
        }
        // The mover needs one option to work, and the opponent must refute all.
        let (proof, largest) = (f32::from_bits(proof), f32::from_bits(largest));
        let disproof = (largest + self.additivity * (total - largest)).min(HIGHEST_NUMBER);
        if proof >= thresholds[mover] || disproof >= thresholds[!mover] {
            let numbers = BySide::from_fn(|side| if side == mover { proof } else { disproof });
            return Selected::ThresholdReached(numbers);
        }
        let runner_up =
            if edges.len() > 1 { f32::from_bits((runner_up >> 32) as u32) } else { f32::INFINITY };
        let edge = &mut edges[best as u32 as usize];
        edge.visitors += 1;
        let epsilon = self.epsilon * rough_power(proof / disproof, self.epsilon_growth).max(1.0);
        let mut child_thresholds = edge.numbers;
        child_thresholds[mover] = thresholds[mover].min(runner_up * (1.0 + epsilon));
        child_thresholds[!mover] += thresholds[!mover] - disproof;
        // Thresholds above the present numbers make sure that the visit makes progress.
        let child_thresholds = BySide::from_fn(|side| child_thresholds[side].max(edge.numbers[side] * 1.1));
        Selected::Child(edge.option, child_thresholds)
    }

    /// For goals that treat both players alike.
    pub const EVEN: Selection = Selection {
        winning: Exponents { by_weight: 2.0, by_place: 1.3 },
        refuting: Exponents { by_weight: -0.8, by_place: 0.0 },
        additivity: 0.6,
        epsilon: 0.5,
        epsilon_growth: 0.6,
        by_work: 0.0,
    };
}
