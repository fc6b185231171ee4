//! The heuristic parameters for connection games. docs/search.md says how they were fitted.

use gamecert_check::game::BySide;

use crate::games::positional::search::proof_numbers::{Exponents, Selection};

/// For a game that has virtual connections. A name with `by` is an exponent.
pub struct Connected {
    pub selection: Selection,
    /// A move's weight grows with the playouts that it decides, its current, and the cells that it captures or kills.
    pub by_playouts: f32,
    pub by_current: f32,
    pub by_gain: f32,
    /// The factor on the weight of a cell that the mover has nearly connected to both terminals.
    pub nearly_through: f32,
    pub current_by_conductance: f32,
    /// The mover's odds grow with those in playouts, and with the mover's conductance and the opponent's.
    pub tempo: f32,
    pub odds_by_playouts: f32,
    pub odds_by_conductance: [f32; 2],
    /// Where Breaker has no circuit, the product of the two conductances is taken to be this.
    pub dual_product: f32,
    pub effort_by_size: f32,
    pub to_win: Effort,
    pub to_refute: Effort,
}

/// How a proof's effort grows with the mover's odds, and with the moves to be searched.
pub struct Effort {
    pub factor: f32,
    pub by_odds: f32,
    pub by_moves: f32,
}

pub const CONNECTED: Connected = Connected {
    selection: Selection {
        winning: Exponents { by_weight: 1.7, by_place: 2.4 },
        refuting: Exponents { by_weight: -0.19, by_place: 0.37 },
        additivity: 0.45,
        epsilon: 0.28,
        epsilon_growth: 0.79,
        by_work: 0.0,
    },
    by_playouts: 0.66,
    by_current: 1.5,
    by_gain: 0.71,
    nearly_through: 1.6,
    current_by_conductance: -0.66,
    tempo: 1.3,
    odds_by_playouts: 0.55,
    odds_by_conductance: [3.0, -1.3],
    dual_product: 5.0,
    effort_by_size: 0.52,
    to_win: Effort { factor: 1.0, by_odds: -0.75, by_moves: -1.1 },
    to_refute: Effort { factor: 0.61, by_odds: 0.85, by_moves: 1.2 },
};

/// This and the next three are for a game that has no virtual connections, as under a bias.
pub const SELECTION: BySide<Selection> = BySide {
    maker: Selection {
        winning: Exponents { by_weight: 1.4, by_place: 1.3 },
        refuting: Exponents { by_weight: -0.77, by_place: -0.41 },
        additivity: 0.36,
        epsilon: 0.28,
        epsilon_growth: 0.62,
        by_work: 0.0,
    },
    breaker: Selection {
        winning: Exponents { by_weight: 2.0, by_place: 1.5 },
        refuting: Exponents { by_weight: -0.92, by_place: 0.47 },
        additivity: 1.0,
        epsilon: 0.59,
        epsilon_growth: 0.77,
        by_work: 0.0,
    },
};

/// The factor by which the move improves its player's odds.
pub const TEMPO: f32 = 1.7;

/// The exponents by which the effort of a proof grows with the odds against it, and with the free cells.
pub const BY_ODDS: f32 = 0.93;
pub const BY_SIZE: f32 = 1.9;

/// When stones are counted: the factor on a cell's weight for each step from an end, by the mover.
pub const BY_STEP: BySide<f32> = BySide { maker: 0.6, breaker: 0.74 };

/// When stones are counted: the exponent by which each side's effort grows with Maker's stones to spare.
pub const BY_SLACK: BySide<f32> = BySide { maker: -1.8, breaker: 0.95 };
