//! Move order in games of sets, and dominated moves.
//!
//! A cell weighs the sum of its live sets, and a set weighs less for each cell that it lacks, as in the potential
//! of Erdős and Selfridge. A move is dominated if another free cell lies in all its sets.

use gamecert_check::game::Side;

use super::heuristics::{EffortModel, Heuristics, MANY_SETS, MoverHeuristics};
use crate::driver::Technique;
use crate::games::positional::search::bits::{Bits, Spot};
use crate::games::positional::search::proof_numbers::rough_power;
use crate::games::positional::search::rules::{Choices, Position};
use crate::games::positional::search::setup::Setup;

/// Longer sets weigh as much as one of this length.
const LONGEST_WEIGHED: usize = 40;

pub struct MoveOrder<const W: usize> {
    heuristics: &'static Heuristics,
    weight_by_lack: [f32; LONGEST_WEIGHED + 1],
    /// For each move, the free cells that lie in every live set through it.
    along: Vec<Bits<W>>,
    /// What is missing from each of the attacker's weighed sets, and the set's weight.
    attacks: Vec<(Bits<W>, f32)>,
    bonus: Vec<f32>,
}

impl<const W: usize> MoveOrder<W> {
    pub fn new(spots: usize, heuristics: &'static Heuristics) -> Self {
        MoveOrder {
            heuristics,
            weight_by_lack: weights_by_lack(heuristics),
            along: vec![Bits::ALL; spots],
            attacks: vec![],
            bonus: vec![0.0; spots],
        }
    }

    pub fn go_by(&mut self, heuristics: &'static Heuristics) {
        (self.heuristics, self.weight_by_lack) = (heuristics, weights_by_lack(heuristics));
    }

    pub fn for_mover(&self, is_attacker: bool) -> &'static MoverHeuristics {
        if is_attacker { &self.heuristics.attacker } else { &self.heuristics.defender }
    }

    /// Fills `choices` for `moves`. If every set and free cell was looked at, returns what lies along each cell.
    #[inline(always)]
    pub fn weigh(
        &mut self,
        setup: &Setup,
        position: &Position<W>,
        moves: Bits<W>,
        choices: &mut Choices<W>,
    ) -> Option<&[Bits<W>]> {
        let (attacker, heuristics) = (setup.attacker, self.heuristics);
        let for_mover = self.for_mover(setup.turn(position.phase).mover == attacker);
        let weights = &mut choices.weights;
        for spot in moves {
            (weights[spot as usize], self.along[spot as usize]) = (0.0, Bits::ALL);
        }
        let is_mostly_empty = is_mostly_empty(position, attacker);
        let (mut potential, mut weighed) = (0.0, Bits::NONE);
        self.attacks.clear();
        for side in Side::BOTH {
            let (scale, counts) = if side == attacker {
                (1.0, 1.0)
            } else {
                (for_mover.defenders_sets, -heuristics.defence_in_potential)
            };
            for &set in &position.sets[side] {
                let missing = set - position.stones[side];
                if is_mostly_empty && missing == set {
                    continue;
                }
                let lack = missing.len() as usize;
                let weight = self.weight_by_lack[lack.min(LONGEST_WEIGHED)];
                potential += counts * weight;
                weighed |= missing;
                if side == attacker {
                    self.attacks.push((missing, weight / (lack.max(2) - 1) as f32));
                }
                let weight =
                    weight * if side == attacker && lack == 2 { for_mover.attacks_of_two } else { scale };
                for spot in missing & moves {
                    weights[spot as usize] += weight;
                    self.along[spot as usize] &= missing;
                }
            }
        }
        let has_all_moves = moves == position.live - position.taken();
        if has_all_moves {
            self.add_neighbour_bonus(weighed, for_mover.neighbour_bonus, weights);
        }
        let (potential, heaviest) = (potential.max(0.01), heaviest(weighed & moves, weights));
        let stones = position.stones[attacker].len() as f32;
        let effort = |model: &EffortModel| {
            let product = rough_power(potential, model.by_potential)
                * rough_power(heaviest, model.by_heaviest)
                * rough_power(model.by_stone, stones);
            product.clamp(1e-25, 1e25)
        };
        choices.effort[attacker] = for_mover.efforts[0] * effort(&heuristics.attack_effort);
        choices.effort[!attacker] = for_mover.efforts[1] * effort(&heuristics.defence_effort);
        choices.set_aside = match is_mostly_empty {
            true => moves - weighed,
            false if setup.uses(Technique::Domination) => dominated(&self.along, moves),
            false => Bits::NONE,
        };
        (has_all_moves && !is_mostly_empty).then_some(&self.along)
    }

    /// Raises each weight by those of the cells that share the attacker's sets with it: one move of lookahead.
    #[inline(always)]
    fn add_neighbour_bonus(&mut self, moves: Bits<W>, share: f32, weights: &mut [f32]) {
        moves.into_iter().for_each(|spot| self.bonus[spot as usize] = 0.0);
        for &(missing, weight) in &self.attacks {
            let mut total = 0.0;
            for spot in missing {
                total += weights[spot as usize];
            }
            for spot in missing {
                self.bonus[spot as usize] += weight * (total - weights[spot as usize]);
            }
        }
        let share = share / heaviest(moves, weights);
        moves
            .into_iter()
            .for_each(|spot| weights[spot as usize] += share * self.bonus[spot as usize].max(0.0));
    }
}

/// Of moves that dominate each other, the first is kept.
#[inline(always)]
pub fn dominated<const W: usize>(along: &[Bits<W>], moves: Bits<W>) -> Bits<W> {
    let beats =
        |rival: Spot, spot: Spot| rival < spot || !moves.has(rival) || !along[rival as usize].has(spot);
    let mut dominated = Bits::NONE;
    for spot in moves {
        if along[spot as usize].without(spot).into_iter().any(|rival| beats(rival, spot)) {
            dominated = dominated.with(spot);
        }
    }
    dominated
}

fn weights_by_lack(heuristics: &Heuristics) -> [f32; LONGEST_WEIGHED + 1] {
    std::array::from_fn(|lack| heuristics.decay.powi(lack as i32))
}

#[inline(always)]
fn heaviest<const W: usize>(moves: Bits<W>, weights: &[f32]) -> f32 {
    moves.into_iter().fold(1e-20, |heaviest, spot| weights[spot as usize].max(heaviest))
}

/// Whether few of many sets hold a stone. The sets with no stone only blur the weights, and take most of the time.
#[inline(always)]
fn is_mostly_empty<const W: usize>(position: &Position<W>, attacker: Side) -> bool {
    let sets = &position.sets[attacker];
    let started = || sets.iter().filter(|set| set.meets(position.stones[attacker])).count();
    sets.len() > MANY_SETS && (1..sets.len() / 3).contains(&started())
}
