//! Killer moves: a reply that has refuted one move is tried early against the next (Akl and Newborn, "The principal
//! continuation and the killer heuristic", 1977).
//!
//! Only the defender has them, and only in the search for a defence. The attacker's gained nothing.

use gamecert_check::game::Side;

use super::Worker;
use crate::driver::Technique;
use crate::games::positional::search::bits::Bits;
use crate::games::positional::search::node::Node;
use crate::games::positional::search::outlook::Guide;

/// The last refutations of a node that give a killer.
const MOST_KILLERS: usize = 8;
/// The factor on the weight of a killer.
const FAVOUR: f32 = 1.73;

impl<const W: usize> Worker<'_, W> {
    /// The killers for the positions below `node`, where `mover` is to move.
    pub(super) fn killers_below(&self, node: &Node<W>, mover: Side) -> Bits<W> {
        if mover != self.setup.attacker
            || self.guide != Guide::Defensive
            || !self.setup.uses(Technique::Killers)
        {
            return Bits::NONE;
        }
        node.refutations.iter().rev().take(MOST_KILLERS).filter_map(|it| it.lemma.first_move()).collect()
    }

    pub(super) fn favour_killers(&mut self, moves: Bits<W>) {
        (moves & self.killers).into_iter().for_each(|spot| self.choices.weights[spot as usize] *= FAVOUR);
    }
}
