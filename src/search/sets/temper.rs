//! The constants that steer the search in games of sets. docs/search.md says how they were fitted.

use crate::search::pricing::{Growth, Stance};

pub struct Temper {
    /// A set weighs this much less for each cell that it lacks. The potential is the sum of the attacker's sets.
    pub decay: f32,
    /// The share of the defender's sets that is taken off the potential.
    pub defence_in_potential: f32,
    pub attack_effort: Ease,
    pub defence_effort: Ease,
    pub attacker: Taste,
    pub defender: Taste,
}

/// How the effort of a proof depends on the position.
pub struct Ease {
    /// The exponent of the potential.
    pub by_potential: f32,
    /// The exponent of the heaviest move's weight.
    pub by_heaviest: f32,
    /// The factor for each stone of the attacker's.
    pub by_stone: f32,
}

/// What applies when one side is to move.
pub struct Taste {
    pub stance: Stance,
    /// The factor on the weights of the defender's sets.
    pub defenders_sets: f32,
    /// The factor on the attacker's sets that lack two cells. A chain of threats was hunted for and not found.
    pub attacks_of_two: f32,
    /// How much a cell gains from the weights of the cells that share its sets.
    pub company: f32,
    /// The factors on the efforts of an attack and of a defence.
    pub efforts: [f32; 2],
}

/// The defender has no sets.
pub const ONE_SIDED: Temper = Temper {
    decay: 0.33,
    defence_in_potential: 0.0,
    attack_effort: Ease { by_potential: -1.6, by_heaviest: -3.4, by_stone: 1.0 },
    defence_effort: Ease { by_potential: 0.82, by_heaviest: -0.85, by_stone: 1.1 },
    attacker: Taste {
        stance: Stance {
            winning: Growth { by_weight: 2.3, by_place: 0.42 },
            refuting: Growth { by_weight: -0.31, by_place: 0.88 },
            additivity: 1.0,
            patience: 0.38,
            resignation: 0.67,
        },
        defenders_sets: 1.0,
        attacks_of_two: 0.12,
        company: 0.18,
        efforts: [1.2, 1.0],
    },
    defender: Taste {
        stance: Stance {
            winning: Growth { by_weight: 4.1, by_place: 2.5 },
            refuting: Growth { by_weight: -0.28, by_place: 0.035 },
            additivity: 1.0,
            patience: 0.097,
            resignation: 1.1,
        },
        defenders_sets: 1.0,
        attacks_of_two: 1.0,
        company: 0.02,
        efforts: [0.49, 1.4],
    },
};

/// Both sides have sets.
pub const RACE: Temper = Temper {
    decay: 0.37,
    defence_in_potential: 0.28,
    attack_effort: Ease { by_potential: -3.0, by_heaviest: -3.2, by_stone: 1.0 },
    defence_effort: Ease { by_potential: 0.55, by_heaviest: -0.47, by_stone: 1.2 },
    attacker: Taste {
        stance: Stance {
            winning: Growth { by_weight: 1.6, by_place: 0.34 },
            refuting: Growth { by_weight: -0.21, by_place: 1.7 },
            additivity: 1.0,
            patience: 0.11,
            resignation: 0.83,
        },
        defenders_sets: 0.42,
        attacks_of_two: 0.072,
        company: 0.3,
        efforts: [1.0, 1.0],
    },
    defender: Taste {
        stance: Stance {
            winning: Growth { by_weight: 2.5, by_place: 2.7 },
            refuting: Growth { by_weight: -0.24, by_place: 0.11 },
            additivity: 1.0,
            patience: 0.052,
            resignation: 1.1,
        },
        defenders_sets: 0.69,
        attacks_of_two: 1.0,
        company: 0.055,
        efforts: [0.44, 1.4],
    },
};
