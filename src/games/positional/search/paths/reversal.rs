//! Reversible moves: if one answer leaves a move's stone dead, the move needs no refutation once all others have one
//! (Hayward, Björnsson, Johanson, Kan, Po and van Rijswijck, "Solving 7×7 Hex with domination, fill-in and virtual
//! connections", 2005, where such cells are called vulnerable).

use gamecert_check::game::Side;

use super::graph::Graph;
use super::inferior_cells::{breakers_killers, context, makers_killers};
use crate::driver::Technique;
use crate::games::positional::search::bits::{Bits, Spot};
use crate::games::positional::search::lemma::{Lemma, Proven, Rule, UNBOUNDED};
use crate::games::positional::search::replies::{Refutation, needed};
use crate::games::positional::search::rules::Position;
use crate::games::positional::search::setup::Setup;

pub struct Reversal<'a, const W: usize> {
    graph: &'a Graph<W>,
    position: &'a Position<W>,
    /// The side that answers.
    side: Side,
    free: Bits<W>,
}

impl<'a, const W: usize> Reversal<'a, W> {
    /// `None` if no move can be reversed in `position`.
    pub fn new(setup: &Setup, graph: &'a Graph<W>, position: &'a Position<W>) -> Option<Self> {
        let (side, free) = (!setup.turn(position.phase).mover, graph.spots - position.taken());
        // The answer costs Maker a stone, so it is not free while stones are counted.
        let is_free = side == Side::Breaker || position.budget == UNBOUNDED;
        let applies = is_free && setup.takes_turns(position.phase) && setup.uses(Technique::Reversal);
        applies.then_some(Reversal { graph, position, side, free })
    }

    /// The answers after which a stone on `spot` is dead.
    #[inline(always)]
    fn killers(&self, spot: Spot) -> Bits<W> {
        let (touch, room) = (&self.position.touch, self.free | self.graph.both_ends());
        let killers = match self.side {
            Side::Breaker => breakers_killers(touch, spot, room),
            Side::Maker => makers_killers(touch, spot, room),
        };
        killers & self.free.without(spot)
    }

    #[inline(always)]
    pub fn reversible(&self, moves: Bits<W>) -> Bits<W> {
        moves.into_iter().filter(|&spot| !self.killers(spot).is_empty()).collect()
    }

    /// The side's win, if there are moves in `must_play` and all are reversible.
    pub fn lemma(&self, refutations: &[Refutation<W>], must_play: Bits<W>) -> Option<Proven<W>> {
        let Reversal { side, position, .. } = *self;
        (!must_play.is_empty() && self.reversible(must_play) == must_play).then_some(())?;
        let mut cited = needed(refutations.iter().collect(), must_play | position.stones[side]);
        if cited.is_empty() {
            // A pass must be answered too.
            cited.push(refutations.first()?);
        }
        let cited: Box<[Proven<W>]> = cited.iter().map(|it| it.lemma.clone()).collect();
        let mut zone = cited.iter().fold(must_play, |zone, lemma| zone | lemma.zone);
        let mut kill = |spot: Spot| {
            let killers = self.killers(spot);
            let killer = (killers & zone).first().or(killers.first())?;
            zone = zone.with(killer);
            Some([spot, killer])
        };
        let pairs: Box<[[Spot; 2]]> = must_play.into_iter().map(&mut kill).collect::<Option<_>>()?;
        let kills: Vec<_> = pairs.iter().map(|&[spot, killer]| (Some(killer), spot)).collect();
        // A stone in every zone would be a move that nothing answers.
        let in_all = cited.iter().fold(position.stones[side], |stones, lemma| stones & lemma.zone);
        let own = cited.iter().fold(in_all, |own, lemma| own | lemma.own);
        let own = context(self.graph, side, own, zone, position.stones[side], &kills);
        let bound = match side {
            Side::Maker => cited.iter().map(|lemma| lemma.bound).max()? + must_play.len(),
            Side::Breaker => position.budget,
        };
        Some(Lemma::shared(side, position.phase, bound, own, zone | own, Rule::Reversing(cited, pairs)))
    }
}
