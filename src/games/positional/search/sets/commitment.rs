//! Partial pairings: the defender commits to one pair of cells, and the rest of the game is left to the search.
//!
//! The pair stops the sets that hold it, and for all other sets its cells count as the attacker's. The rest is harder
//! for the defender, but the attacker has two moves fewer at every turn, so a proof can be far smaller. Czifra, Csóka,
//! Zombori and Makay ("Towards solving the 7-in-a-row game", 2021) do this where it costs nothing. Here it is a gamble
//! on any pair that costs little, and the search can come back to the whole position.

use crate::games::positional::search::bits::{Bits, Spot};
use crate::games::positional::search::lemma::{Lemma, Rule, UNBOUNDED};
use crate::games::positional::search::rules::{Piece, Pieces, Position};
use crate::games::positional::search::setup::Setup;

/// A pair is offered if the sets that it shortens weigh less than this many times those that it stops.
const MOST_HARM: f32 = 1.08;
/// With a lower limit, so few pairs pass that it does not pay to look.
const LEAST_HARM: f32 = 0.3;
/// A set weighs this much less for each cell that it lacks.
const DECAY: f32 = 0.46;
/// Longer sets weigh too little to matter, and hold too many pairs.
const LONGEST: usize = 9;
/// The table of pairs grows with the square of the board.
const MOST_CELLS: usize = 512;

/// What is left of the limit on harm in a position whose pair has failed.
pub const BOLDNESS_AFTER_FAILURE: f32 = 0.73;

pub struct Commitments {
    weight_by_lack: [f32; LONGEST + 1],
    /// For each cell, what shortening all its sets would cost.
    harms: Vec<f32>,
    /// For each two cells: the weight of the sets through both, and their part of each cell's harm.
    shared: Vec<[f32; 2]>,
}

impl Commitments {
    pub fn new(spots: usize) -> Self {
        let weight_by_lack = std::array::from_fn(|lack| DECAY.powi(lack as i32));
        Commitments { weight_by_lack, harms: vec![0.0; spots], shared: vec![] }
    }

    /// The position with the cheapest pair, and the whole position to fall back on.
    pub fn offer<const W: usize>(&mut self, setup: &Setup, position: &Position<W>) -> Option<Pieces<W>> {
        let (sets, own) = (&position.sets[setup.attacker], position.stones[setup.attacker]);
        // A pair would break the symmetries of the empty board, which are worth more.
        if position.is_whole || own.is_empty() || self.harms.len() > MOST_CELLS {
            return None;
        }
        let pair = self.cheapest(sets, own, MOST_HARM * (1.0 - position.caution))?;
        let (zone, rule) = (pair.into_iter().collect(), Rule::Pairing([pair].into()));
        let held = Some(Lemma::shared(!setup.attacker, position.phase, UNBOUNDED, Bits::NONE, zone, rule));
        Some(Pieces { pieces: vec![Piece::Paired(pair), Piece::Whole], held })
    }

    #[inline(always)]
    fn cheapest<const W: usize>(
        &mut self,
        sets: &[Bits<W>],
        own: Bits<W>,
        most_harm: f32,
    ) -> Option<[Spot; 2]> {
        if most_harm < LEAST_HARM {
            return None;
        }
        let spots = self.harms.len();
        self.shared.resize(spots * spots, [0.0; 2]);
        self.harms.fill(0.0);
        let mut pairs = smallvec::SmallVec::<[[Spot; 2]; 512]>::new();
        for missing in sets.iter().map(|&set| set - own) {
            let Some(&weight) = self.weight_by_lack.get(missing.len() as usize) else { continue };
            // The attacker is to move, and would fill a set that lacked one cell.
            let harm = if missing.len() <= 2 { 100.0 * weight } else { weight };
            let mut later = missing;
            for a in missing {
                later = later.without(a);
                self.harms[a as usize] += harm;
                for b in later {
                    let shared = &mut self.shared[a as usize * spots + b as usize];
                    if shared[0] == 0.0 {
                        pairs.push([a, b]);
                    }
                    *shared = [shared[0] + weight, shared[1] + harm];
                }
            }
        }
        let (mut best, mut to_beat) = (None, most_harm);
        for [a, b] in pairs {
            let [stopped, spared] = std::mem::take(&mut self.shared[a as usize * spots + b as usize]);
            let harm = self.harms[a as usize] + self.harms[b as usize] - 2.0 * spared;
            if harm < to_beat * stopped {
                (best, to_beat) = (Some([a, b]), harm / stopped);
            }
        }
        best
    }
}
