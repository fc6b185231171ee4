//! The rules of a game of sets, which also put some of the positions that they weigh aside for lessons.

use std::cell::RefCell;

use gamecert_check::game::Side;

use crate::base::mix::mix;
use crate::games::positional::search::bits::{Bits, Spot};
use crate::games::positional::search::lemma::Proven;
use crate::games::positional::search::outlook::Guide;
use crate::games::positional::search::proof_numbers::Selection;
use crate::games::positional::search::rules::{Choices, Piece, Pieces, Position, Rules};
use crate::games::positional::search::sets::SetRules;
use crate::games::positional::symmetry::Group;

/// The chance that an easy position is picked. Harder ones are rarer, and so are picked up to eight times as often.
const CHANCE: f32 = 0.035;

/// A position, and the moves that answer the threats in it.
pub type Picked<const W: usize> = (Position<W>, Bits<W>);

pub struct Pupil<'a, const W: usize> {
    pub rules: SetRules<'a, W>,
    /// They are picked when they are first seen, so that the choice does not depend on how they turn out.
    pub picked: &'a RefCell<Vec<Picked<W>>>,
}

impl<const W: usize> Rules<W> for Pupil<'_, W> {
    fn weigh(
        &mut self,
        position: &Position<W>,
        moves: Bits<W>,
        choices: &mut Choices<W>,
    ) -> Option<Pieces<W>> {
        let pieces = self.rules.weigh(position, moves, choices);
        let chance = CHANCE * choices.effort.maker.min(choices.effort.breaker).powf(0.4).clamp(1.0, 8.0);
        if moves.len() > 1 && (mix(position.key) as f32) < chance * u64::MAX as f32 {
            self.picked.borrow_mut().push((position.clone(), choices.answers));
        }
        pieces
    }

    fn start(&mut self, budget: u32) -> Position<W> {
        self.rules.start(budget)
    }

    fn play(&mut self, position: &Position<W>, spot: Spot, child: &mut Position<W>) {
        self.rules.play(position, spot, child)
    }

    fn evaluate(&mut self, position: &Position<W>, choices: &mut Choices<W>) -> Option<Proven<W>> {
        self.rules.evaluate(position, choices)
    }

    fn selection(&self, mover: Side) -> Selection {
        self.rules.selection(mover)
    }

    fn guide(&self) -> Guide {
        self.rules.guide()
    }

    fn symmetries(&self) -> Group {
        self.rules.symmetries()
    }

    fn can_index(&self, side: Side, budget: u32) -> bool {
        self.rules.can_index(side, budget)
    }

    fn cut(&mut self, position: &Position<W>, piece: &Piece<W>, child: &mut Position<W>) {
        self.rules.cut(position, piece, child)
    }

    fn handicapped(&self, position: &Position<W>, traces: Option<Vec<Bits<W>>>) -> Position<W> {
        self.rules.handicapped(position, traces)
    }

    fn expiring(&self, position: &Position<W>, spot: Option<Spot>) -> Bits<W> {
        self.rules.expiring(position, spot)
    }

    fn dominators(&self, position: &Position<W>, spot: Spot) -> Bits<W> {
        self.rules.dominators(position, spot)
    }
}
