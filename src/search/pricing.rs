//! Guesses at the work of proving an unexplored move good or bad. They steer the search and prove nothing.

use super::bits::Bits;
use super::node::{Costs, Edge};
use super::rules::Choices;
use super::tune::T;
use crate::game::{BySide, Side};

/// `base` to the power `exponent`, within about a tenth, by scaling the bits of the float.
#[inline(always)]
pub fn rough_power(base: f32, exponent: f32) -> f32 {
    let one = 1f32.to_bits() as i32;
    let logarithm = (base.to_bits() as i32 - one) as f32 * exponent;
    f32::from_bits((logarithm.clamp(-4e8, 4e8) as i32 + one) as u32)
}

/// An edge for each of `moves`, the most promising first.
pub fn priced_edges<const W: usize>(
    moves: Bits<W>,
    mover: Side,
    is_attacker: bool,
    choices: &mut Choices<W>,
) -> Vec<Edge> {
    let Choices { weights, ranking, effort, .. } = choices;
    ranking.clear();
    // Weights are not negative, so their bits sort as they do. The low bits give way to the spot.
    ranking.extend(
        moves.into_iter().map(|spot| !weights[spot as usize].to_bits() >> 12 << 12 | u32::from(spot)),
    );
    ranking.sort_unstable();
    let weight = |rank: &u32| weights[*rank as usize & 0xfff].max(f32::MIN_POSITIVE);
    let heaviest = ranking.first().map_or(1.0, weight);
    let t = &*T;
    let (win, lose, by_rank, lose_rank) =
        if is_attacker { (t[1], t[2], t[3], t[21]) } else { (t[18], t[19], t[20], t[22]) };
    let price = |(place, rank): (usize, &u32)| {
        let share = (weight(rank) / heaviest).max(1e-3);
        let mut costs: Costs = BySide::default();
        costs[mover] = effort[mover] * rough_power(1.0 + place as f32, by_rank) * rough_power(share, -win);
        costs[!mover] =
            effort[!mover] * rough_power(share, lose) * rough_power(1.0 + place as f32, -lose_rank);
        Edge { costs, option: *rank as u16 & 0xfff, visitors: 0 }
    };
    ranking.iter().enumerate().map(price).collect()
}
