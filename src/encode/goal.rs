//! "The goal is reached" as a circuit. This is all that the encodings know of the kinds of goal.

use super::circuit::{Circuit, Wire};
use crate::contest::{Aim, Bits};

/// Whether the holder of the cells whose wires are true has reached `aim`. `held` has a wire for each cell.
///
/// The result must never fall when a wire rises. It may rest on new existential inputs only for the attacker.
pub(super) fn reached(circuit: &mut Circuit, aim: &Aim, held: &[Wire]) -> Wire {
    let wires = |set: &Bits| set.iter().map(|cell| held[cell.index()]).collect::<Vec<_>>();
    match aim {
        Aim::Nothing => Wire::FALSE,
        Aim::Fill(sets) => {
            let filled: Vec<Wire> = sets.iter().map(|set| circuit.all(wires(set))).collect();
            circuit.any(filled)
        }
        Aim::Block(sets) => {
            let touched: Vec<Wire> = sets.iter().map(|set| circuit.any(wires(set))).collect();
            circuit.all(touched)
        }
    }
}
