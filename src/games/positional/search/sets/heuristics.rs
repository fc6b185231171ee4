//! The heuristic parameters for games of sets. docs/search.md says how they were fitted.

use crate::games::positional::search::bits::Bits;
use crate::games::positional::search::proof_numbers::{Exponents, Selection};

/// A board with no more sets than this is never treated as spacious or as mostly empty.
pub const MANY_SETS: usize = 256;

pub struct Heuristics {
    /// A set weighs this much less for each cell that it lacks. The potential is the sum of the attacker's sets.
    pub decay: f32,
    /// The share of the defender's sets that is taken off the potential.
    pub defence_in_potential: f32,
    pub attack_effort: EffortModel,
    pub defence_effort: EffortModel,
    pub attacker: MoverHeuristics,
    pub defender: MoverHeuristics,
}

/// How an initial proof number depends on the position.
pub struct EffortModel {
    /// The exponent of the potential.
    pub by_potential: f32,
    /// The exponent of the heaviest move's weight.
    pub by_heaviest: f32,
    /// The factor for each stone of the attacker's.
    pub by_stone: f32,
}

/// The parameters that apply when one side is to move.
pub struct MoverHeuristics {
    pub selection: Selection,
    /// The factor on the weights of the defender's sets.
    pub defenders_sets: f32,
    /// The factor on the attacker's sets that lack two cells. The threat search has already found no win there.
    pub attacks_of_two: f32,
    /// How much a cell gains from the weights of the cells that share its sets.
    pub neighbour_bonus: f32,
    /// The factors on the efforts of an attack and of a defence.
    pub efforts: [f32; 2],
}

/// The defender has no sets.
const ONE_SIDED: Heuristics = Heuristics {
    decay: 0.37,
    defence_in_potential: 0.0,
    attack_effort: EffortModel { by_potential: -2.1, by_heaviest: -3.3, by_stone: 1.0 },
    defence_effort: EffortModel { by_potential: 1.0, by_heaviest: -0.9, by_stone: 1.0 },
    attacker: MoverHeuristics {
        selection: Selection {
            winning: Exponents { by_weight: 1.8, by_place: 0.51 },
            refuting: Exponents { by_weight: -0.21, by_place: 0.75 },
            additivity: 0.81,
            epsilon: 0.29,
            epsilon_growth: 0.56,
            by_work: 0.0,
        },
        defenders_sets: 1.0,
        attacks_of_two: 0.07,
        neighbour_bonus: 0.18,
        efforts: [1.2, 1.0],
    },
    defender: MoverHeuristics {
        selection: Selection {
            winning: Exponents { by_weight: 5.1, by_place: 2.3 },
            refuting: Exponents { by_weight: -0.35, by_place: 0.034 },
            additivity: 0.86,
            epsilon: 0.075,
            epsilon_growth: 1.1,
            by_work: 0.0,
        },
        defenders_sets: 1.0,
        attacks_of_two: 1.0,
        neighbour_bonus: 0.022,
        efforts: [0.38, 1.5],
    },
};

/// The defender seems to be winning, whether or not it has sets.
pub const DEFENSIVE: Heuristics = Heuristics {
    decay: 0.48,
    defence_in_potential: 0.12,
    attack_effort: EffortModel { by_potential: -1.29, by_heaviest: -6.18, by_stone: 0.979 },
    defence_effort: EffortModel { by_potential: 5.86, by_heaviest: 0.421, by_stone: 1.04 },
    attacker: MoverHeuristics {
        selection: Selection {
            winning: Exponents { by_weight: 2.16, by_place: 0.729 },
            refuting: Exponents { by_weight: -1.7, by_place: 0.512 },
            additivity: 3.02,
            epsilon: 2.55,
            epsilon_growth: 0.962,
            by_work: 0.0,
        },
        defenders_sets: 0.2,
        attacks_of_two: 0.37,
        neighbour_bonus: 0.203,
        efforts: [3.43, 2.02],
    },
    defender: MoverHeuristics {
        selection: Selection {
            winning: Exponents { by_weight: 4.13, by_place: 1.87 },
            refuting: Exponents { by_weight: -0.813, by_place: 0.198 },
            additivity: 0.941,
            epsilon: 0.0376,
            epsilon_growth: 0.84,
            by_work: 0.0,
        },
        defenders_sets: 0.9,
        attacks_of_two: 0.858,
        neighbour_bonus: 0.158,
        efforts: [0.142, 0.202],
    },
};

/// Both sides have sets.
const STRONG: Heuristics = Heuristics {
    decay: 0.37,
    defence_in_potential: 0.28,
    attack_effort: EffortModel { by_potential: -3.0, by_heaviest: -3.2, by_stone: 1.0 },
    defence_effort: EffortModel { by_potential: 0.55, by_heaviest: -0.47, by_stone: 1.2 },
    attacker: MoverHeuristics {
        selection: Selection {
            winning: Exponents { by_weight: 1.6, by_place: 0.34 },
            refuting: Exponents { by_weight: -0.21, by_place: 1.7 },
            additivity: 1.0,
            epsilon: 0.11,
            epsilon_growth: 0.83,
            by_work: 0.0,
        },
        defenders_sets: 0.42,
        attacks_of_two: 0.072,
        neighbour_bonus: 0.3,
        efforts: [1.0, 1.0],
    },
    defender: MoverHeuristics {
        selection: Selection {
            winning: Exponents { by_weight: 2.5, by_place: 2.7 },
            refuting: Exponents { by_weight: -0.24, by_place: 0.11 },
            additivity: 1.0,
            epsilon: 0.052,
            epsilon_growth: 1.1,
            by_work: 0.0,
        },
        defenders_sets: 0.69,
        attacks_of_two: 1.0,
        neighbour_bonus: 0.055,
        efforts: [0.44, 1.4],
    },
};

/// No cell is in more than a small share of the sets. Stones far apart raise the potential there and achieve
/// nothing, so an attack goes by its heaviest cell.
const SPACIOUS: Heuristics = Heuristics {
    decay: 0.27,
    attack_effort: EffortModel { by_potential: 0.0, by_heaviest: -3.5, by_stone: 1.0 },
    attacker: MoverHeuristics {
        selection: Selection {
            winning: Exponents { by_weight: 4.0, by_place: 0.9 },
            refuting: Exponents { by_weight: -0.26, by_place: 0.3 },
            ..STRONG.attacker.selection
        },
        ..STRONG.attacker
    },
    ..STRONG
};

/// The parameters for a game, chosen by its structure.
pub fn of<const W: usize>(attacks: &[Bits<W>], has_defence: bool) -> &'static Heuristics {
    let mut degrees = vec![0; 64 * W];
    attacks.iter().copied().flatten().for_each(|spot| degrees[spot as usize] += 1);
    match degrees.into_iter().max() {
        Some(degree) if attacks.len() > MANY_SETS && 12 * degree < attacks.len() => &SPACIOUS,
        _ if has_defence => &STRONG,
        _ => &ONE_SIDED,
    }
}
