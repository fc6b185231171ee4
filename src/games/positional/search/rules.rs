//! What the search needs to know about a kind of goal: how a stone changes a position, and what can be seen in one.

use gamecert_check::game::{BySide, Phase, Side};

use super::bits::{Bits, Spot};
use super::lemma::{Proven, Threat};
use super::outlook::{Guide, Outlook};
use super::proof_numbers::Selection;
use super::replies::Refutation;
use crate::base::mix::mix;
use crate::games::positional::symmetry::Group;

#[derive(Clone, Default)]
pub struct Position<const W: usize> {
    pub stones: BySide<Bits<W>>,
    /// The sets that each side can still fill, whole. Goals that list no sets leave these empty.
    pub sets: BySide<Vec<Bits<W>>>,
    /// In a connection game: what each vertex touches, directly or through Maker's stones.
    pub touch: Vec<Bits<W>>,
    /// The stones that were added after the last move, though nobody played them.
    pub fills: Vec<Fill<W>>,
    /// The pairs that the defender is committed to. The sets that hold one are gone, and its cells count as the attacker's.
    pub pairs: Vec<[Spot; 2]>,
    /// It is the [`Piece::Whole`] of a position that was offered a pair, so it is offered none.
    pub is_whole: bool,
    /// It is the [`Piece::Paired`] of such a position.
    pub is_paired: bool,
    pub handicap: Option<Handicap>,
    /// From 0 to 1: how much stricter the choice of a pair is here, because pairs have failed on the way.
    pub caution: f32,
    /// The cells that still matter, taken or free. A lemma about this position names no others.
    pub live: Bits<W>,
    pub phase: Phase,
    /// The attacker's stones that are left.
    pub budget: u32,
    /// Positions with equal keys have the same lemmas.
    pub key: u64,
}

/// How a position was made harder for the defender. The attacker's lemmas about it say nothing about the game.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Handicap {
    /// The defender has given up its own sets.
    Passive = 1,
    /// It is also down to one region of a cut, whose sets are traces.
    Region,
}

impl<const W: usize> Position<W> {
    /// A hash of the phase, the budget and the handicap.
    pub fn clock(&self) -> u64 {
        let handicap = self.handicap.map_or(0, |handicap| handicap as u64);
        mix(handicap << 62 | u64::from(self.phase) << 32 | u64::from(self.budget))
    }

    pub fn key_by_stones(&mut self) {
        self.key = self.stones.maker.hash(self.stones.breaker.hash(self.clock()));
    }

    pub fn taken(&self) -> Bits<W> {
        self.stones.maker | self.stones.breaker
    }
}

/// About how long it takes to evaluate a position with so many sets, in thirds of a microsecond.
pub fn evaluation_cost<const W: usize>(sets: usize, uses_model: bool) -> f64 {
    (10 + sets * (W + 3) / 24 + if uses_model { 60 } else { 0 }) as f64
}

/// Cells that can be given to one side without changing who wins.
#[derive(Clone, Copy)]
pub enum Fill<const W: usize> {
    Dead(Spot),
    Captured(Side, [Spot; 2]),
    Distant(Bits<W>),
}

impl<const W: usize> Fill<W> {
    pub fn stones(self) -> (Side, Bits<W>) {
        match self {
            Fill::Dead(spot) => (Side::Breaker, Bits::only(spot)),
            Fill::Captured(side, [a, b]) => (side, Bits::only(a).with(b)),
            Fill::Distant(cells) => (Side::Breaker, cells),
        }
    }
}

/// A smaller position at the same phase that stands for a piece of this one.
#[derive(Clone, Copy)]
pub enum Piece<const W: usize> {
    /// The attacker's sets on these free cells, and no others.
    Part(Bits<W>),
    /// The position after a threat that costs the attacker nothing, and its answer.
    Exchange(Threat<W>),
    /// What is left if the defender commits to this pair. The attacker may win it and still lose the position.
    Paired([Spot; 2]),
    /// The position itself, as the defender's other choice beside [`Self::Paired`].
    Whole,
}

/// The defender holds a position exactly if it holds each of its pieces, or else either of [`Piece::Paired`] and
/// [`Piece::Whole`]. `held` covers what lies in no piece.
pub struct Pieces<const W: usize> {
    pub pieces: Vec<Piece<W>>,
    pub held: Option<Proven<W>>,
}

/// What the rules report about the moves in a position. The buffers are reused from one position to the next.
#[derive(Default)]
pub struct Choices<const W: usize> {
    /// The opponent's lemmas for the position after a pass.
    pub threats: Vec<Proven<W>>,
    /// The moves that answer the threats of the static evaluation. All cells, if it found none.
    pub answers: Bits<W>,
    /// How promising each cell looks, by spot. Only ratios matter.
    pub weights: Vec<f32>,
    /// Moves that are set aside: they are searched only if the refutations of the others do not answer them.
    pub set_aside: Bits<W>,
    /// The initial proof numbers of the position's best move.
    pub effort: BySide<f32>,
    pub ranking: Vec<u32>,
}

/// One thread's view of the rules, with its scratch space.
pub trait Rules<const W: usize> {
    fn start(&mut self, budget: u32) -> Position<W>;

    /// Fills `child` with the position after the player to move takes `spot`.
    fn play(&mut self, position: &Position<W>, spot: Spot, child: &mut Position<W>);

    /// Static evaluation: returns a lemma that needs no search, or else lists the opponent's threats in `choices`.
    fn evaluate(&mut self, position: &Position<W>, choices: &mut Choices<W>) -> Option<Proven<W>>;

    /// As [`Self::evaluate`], by costlier means, for a position in which the known lemmas leave `must_play` open.
    fn look_deeper(
        &mut self,
        _position: &Position<W>,
        _must_play: Bits<W>,
        _choices: &mut Choices<W>,
    ) -> Option<Proven<W>> {
        None
    }

    /// Fills the rest of `choices` for `moves`, and offers pieces to search in their place if there are any.
    fn weigh(
        &mut self,
        position: &Position<W>,
        moves: Bits<W>,
        choices: &mut Choices<W>,
    ) -> Option<Pieces<W>>;

    /// Tells the rules who seems to be winning.
    fn expect(&mut self, _outlook: Outlook) {}

    fn guide(&self) -> Guide {
        Guide::Plain
    }

    /// The selection parameters for the moves of `mover`.
    fn selection(&self, _mover: Side) -> Selection {
        Selection::EVEN
    }

    /// A group whose first vertices are the spots.
    fn symmetries(&self) -> Group;

    /// Whether the stones, the zone and the needs of a lemma of `side` say all about where it holds.
    fn can_index(&self, side: Side, budget: u32) -> bool;

    /// Turns a lemma about `child` into one that `parent` can cite for the move between them.
    fn lift(&self, _parent: &Position<W>, _child: &Position<W>, lemma: Proven<W>) -> Proven<W> {
        lemma
    }

    /// Fills `child` with a piece that [`Self::weigh`] offered.
    fn cut(&mut self, _position: &Position<W>, _piece: &Piece<W>, _child: &mut Position<W>) {
        unreachable!("these rules offer no pieces");
    }

    /// `position` without the defender's sets, or the game on `traces` alone at its phase.
    fn handicapped(&self, _position: &Position<W>, _traces: Option<Vec<Bits<W>>>) -> Position<W> {
        unreachable!("these rules list no sets");
    }

    /// Fills `child` with the `piece`, or else with the position after the move `option`.
    fn follow(
        &mut self,
        position: &Position<W>,
        option: Spot,
        piece: Option<Piece<W>>,
        child: &mut Position<W>,
    ) {
        match piece {
            Some(piece) => self.cut(position, &piece, child),
            None => self.play(position, option, child),
        }
    }

    /// The free cells of the sets that run out of time when the attacker plays `spot`.
    ///
    /// A defence after that move has ignored those sets, so it answers no move on their cells.
    fn expiring(&self, _position: &Position<W>, _spot: Option<Spot>) -> Bits<W> {
        Bits::NONE
    }

    /// The opponent's win, if every move that `refutations` leave in `must_play` is reversible.
    fn reverse(
        &self,
        _position: &Position<W>,
        _refutations: &[Refutation<W>],
        _must_play: Bits<W>,
    ) -> Option<Proven<W>> {
        None
    }

    /// The free cells that dominate `spot` in the checker's sense.
    fn dominators(&self, _position: &Position<W>, _spot: Spot) -> Bits<W> {
        Bits::NONE
    }
}
