//! What the search has proved, in the compact form that it keeps until a certificate is written.
//!
//! Lemmas are reference-counted, so dropping a table entry frees whatever only that entry needed.

use std::sync::atomic::{AtomicU32, AtomicU64, Ordering};
use std::sync::{Arc, OnceLock};

use gamecert_check::game::{BySide, Phase, Side};

use super::bits::{Bits, Spot};

/// The budget of an attacker who has no bound.
pub const UNBOUNDED: u32 = u32::MAX;

pub type Proven<const W: usize> = Arc<Lemma<W>>;

pub struct Lemma<const W: usize> {
    pub side: Side,
    /// Whether opposing stones outside the zone can add up to a threat, so that the lemma has needs.
    pub is_race: bool,
    pub phase: Phase,
    /// For an attack, the stones that it takes. For a defence, the budget against which it was proved.
    pub bound: u32,
    pub own: Bits<W>,
    /// The relevance zone, exactly as the checker derives it.
    pub zone: Bits<W>,
    /// In a race, for the rules whose needs are kept once they are worked out.
    pub needs: OnceLock<Box<[u8]>>,
    pub rule: Rule<W>,
    pub marks: Marks,
}

/// Lets a walk over shared lemmas know where it has been, without a table.
#[derive(Default)]
pub struct Marks {
    /// The last census, or count of the memory in use, that met the lemma.
    census: AtomicU32,
    /// Its number in the last journal that took it.
    pub number: AtomicU64,
    /// Its place on the shelf, or 0.
    pub place: AtomicU64,
}

pub enum Rule<const W: usize> {
    /// The side has its goal with `own`.
    Reached,
    /// The attacker is too far from the goal. The bars are for Breaker in attack.
    Slow(Box<[Bits<W>]>),
    Pairing(Box<[[Spot; 2]]>),
    Potential(Box<[Bits<W>]>),
    /// The side to move fills this set with its next stones, which it places in a row.
    Fill(Bits<W>),
    /// Threats, each with one answer, then a set to fill or a lemma that goes on from there.
    Threats(Box<[Threat<W>]>, Ending<W>),
    Move(Spot, Proven<W>),
    /// The citations, and the cells that need no answer because the side owns them.
    Replies(Box<[Reply<W>]>, Bits<W>),
    /// In a connection game: lemmas that answer the moves outside their zones, and the other moves, each with the
    /// answer that kills its stone.
    Reversing(Box<[Proven<W>]>, Box<[[Spot; 2]]>),
    Parts(Box<[Proven<W>]>),
    /// In a connection game: the stones and the cited virtual connections join these hubs, or else the terminals.
    Links(Option<[u32; 2]>, Box<[Proven<W>]>),
    /// The cited lemma with more stones or a wider zone.
    Narrow(Proven<W>),
    /// In a connection game, the cited lemma without this cell.
    Dead(Spot, Proven<W>),
    /// In a connection game, the cited lemma with this pair left free.
    Captured([Spot; 2], Proven<W>),
    /// In a connection game, the cited defence without its stones that are too far from any path.
    Distant(Proven<W>),
    /// The image under the symmetry of this number.
    Image(u32, Proven<W>),
    /// The image under the motion of the lattice that has this number.
    Moved(u32, Proven<W>),
    /// The lemma is a stub, and the shelf has its rule.
    Shelved,
}

/// Playing `attack` leaves only `answer` missing from `set`.
#[derive(Clone, Copy)]
pub struct Threat<const W: usize> {
    pub set: Bits<W>,
    pub attack: Spot,
    pub answer: Spot,
}

pub enum Ending<const W: usize> {
    Fill(Bits<W>, Spot),
    Lemma(Proven<W>),
}

/// One citation of a `replies` step.
pub struct Reply<const W: usize> {
    pub lemma: Proven<W>,
    pub cell: Option<Spot>,
    pub except: Bits<W>,
    pub also: Bits<W>,
}

impl<const W: usize> Lemma<W> {
    /// A lemma that holds whatever the opponent has outside `zone`.
    pub fn plain(side: Side, phase: Phase, bound: u32, own: Bits<W>, zone: Bits<W>, rule: Rule<W>) -> Self {
        Lemma {
            side,
            is_race: false,
            phase,
            bound,
            own,
            zone,
            needs: OnceLock::new(),
            rule,
            marks: Marks::default(),
        }
    }

    /// As [`Self::plain`], ready to be cited.
    pub fn shared(
        side: Side,
        phase: Phase,
        bound: u32,
        own: Bits<W>,
        zone: Bits<W>,
        rule: Rule<W>,
    ) -> Proven<W> {
        Arc::new(Self::plain(side, phase, bound, own, zone, rule))
    }

    /// The invariant of a lemma about a position: the side holds `own`, the opponent holds nothing in the relevance
    /// zone, and `own` lies in the zone.
    pub fn fits(&self, stones: &BySide<Bits<W>>) -> bool {
        self.own.is_within(stones[self.side] & self.zone) && !self.zone.meets(stones[!self.side])
    }

    /// The move with which the mover's lemma starts, if it names one itself.
    pub fn first_move(&self) -> Option<Spot> {
        match &self.rule {
            Rule::Move(spot, _) => Some(*spot),
            Rule::Fill(set) => (*set - self.own).first(),
            Rule::Threats(threats, _) => Some(threats[0].attack),
            _ => None,
        }
    }

    /// The lemma for the position before the side took `spot` at `phase`.
    pub fn before_move(after: Proven<W>, spot: Spot, phase: Phase, is_attack: bool) -> Proven<W> {
        let Lemma { side, is_race, bound, own, zone, .. } = *after;
        let (bound, rule) = (bound + u32::from(is_attack), Rule::Move(spot, after));
        Arc::new(Lemma {
            is_race,
            ..Lemma::plain(side, phase, bound, own.without(spot), zone.with(spot), rule)
        })
    }

    pub fn image(original: Proven<W>, number: u32, map: &[Spot]) -> Proven<W> {
        let Lemma { side, is_race, phase, bound, own, zone, .. } = *original;
        let rule = Rule::Image(number, original);
        Arc::new(Lemma {
            is_race,
            ..Lemma::plain(side, phase, bound, own.moved_by(map), zone.moved_by(map), rule)
        })
    }

    /// Its place on the shelf, if it is there.
    pub fn place(&self) -> Option<u64> {
        Some(self.marks.place.load(Ordering::Relaxed)).filter(|&place| place != 0)
    }

    /// Stops at the first error.
    pub fn try_each_cited<E>(&self, mut visit: impl FnMut(&Proven<W>) -> Result<(), E>) -> Result<(), E> {
        let mut result = Ok(());
        self.for_each_cited(|cited| {
            if result.is_ok() {
                result = visit(cited);
            }
        });
        result
    }

    pub fn for_each_cited<'a>(&'a self, mut visit: impl FnMut(&'a Proven<W>)) {
        match &self.rule {
            Rule::Move(_, lemma)
            | Rule::Image(_, lemma)
            | Rule::Moved(_, lemma)
            | Rule::Threats(_, Ending::Lemma(lemma)) => visit(lemma),
            Rule::Narrow(lemma) | Rule::Dead(_, lemma) | Rule::Captured(_, lemma) | Rule::Distant(lemma) => {
                visit(lemma)
            }
            Rule::Replies(replies, _) => replies.iter().for_each(|reply| visit(&reply.lemma)),
            Rule::Parts(parts) | Rule::Links(_, parts) | Rule::Reversing(parts, _) => {
                parts.iter().for_each(visit)
            }
            _ => {}
        }
    }

    /// The memory of this lemma alone, with the allocator's overhead.
    pub fn bytes(&self) -> usize {
        let boxed = match &self.rule {
            Rule::Slow(groups) | Rule::Potential(groups) => size_of_val(&**groups),
            Rule::Pairing(pairs) => size_of_val(&**pairs),
            Rule::Threats(threats, _) => size_of_val(&**threats),
            Rule::Replies(replies, _) => size_of_val(&**replies),
            Rule::Reversing(cited, pairs) => size_of_val(&**cited) + size_of_val(&**pairs),
            Rule::Parts(parts) | Rule::Links(_, parts) => size_of_val(&**parts),
            _ => 0,
        };
        size_of::<Self>() + boxed + self.needs.get().map_or(0, |needs| needs.len()) + 48
    }

    /// The memory of this lemma and all that it cites, leaving out what this census has counted already.
    pub fn count_bytes(&self, census: u32) -> usize {
        if self.marks.census.swap(census, Ordering::Relaxed) == census {
            return 0;
        }
        let mut bytes = self.bytes();
        self.for_each_cited(|cited| bytes += cited.count_bytes(census));
        bytes
    }
}
