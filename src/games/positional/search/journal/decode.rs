//! Turns records into lemmas, nodes and positions. Every number is held to its range, or the result is `None`.

use gamecert_check::game::BySide;

use super::record::*;
use crate::games::positional::search::bits::{Bits, Spot};
use crate::games::positional::search::lemma::{Ending, Lemma, Proven, Reply, Rule, Threat};
use crate::games::positional::search::node::{Node, Split};
use crate::games::positional::search::proof_numbers::Edge;
use crate::games::positional::search::replies::Refutation;
use crate::games::positional::search::rules::{Piece, Position};
use crate::games::positional::search::setup::Setup;
use crate::games::positional::search::store::Store;

pub struct Decoder<'a, const W: usize> {
    setup: &'a Setup<'a>,
    store: &'a Store<W>,
    /// The lemma that a record cites by this number.
    find: &'a dyn Fn(Back) -> Option<Proven<W>>,
}

impl<'a, const W: usize> Decoder<'a, W> {
    pub fn new(setup: &'a Setup, store: &'a Store<W>, find: &'a dyn Fn(Back) -> Option<Proven<W>>) -> Self {
        Decoder { setup, store, find }
    }

    /// `start` is the position of the same game before any move.
    pub fn position(&self, saved: &SavedPosition, start: &Position<W>) -> Option<Position<W>> {
        let touch = saved.touch.iter().map(|words| Bits::of_words(words)).collect::<Option<Vec<_>>>()?;
        let is_vertex = |vertex: Spot| usize::from(vertex) < touch.len();
        let fits = touch.len() == start.touch.len() && touch.iter().all(|row| row.into_iter().all(is_vertex));
        (fits && saved.phase < self.setup.game.schedule.phases()).then_some(())?;
        Some(Position {
            stones: self.stones(&saved.stones)?,
            sets: BySide { maker: self.lists(&saved.sets.maker)?, breaker: self.lists(&saved.sets.breaker)? },
            touch,
            fills: vec![],
            pairs: saved.pairs.iter().map(|&pair| self.pair(pair)).collect::<Option<_>>()?,
            is_whole: saved.is_whole,
            is_paired: false,
            handicap: None,
            caution: 0.0,
            live: self.bits(&saved.live)?,
            phase: saved.phase,
            budget: saved.budget,
            key: saved.key,
        })
    }

    pub fn lemma(&self, saved: SavedLemma) -> Option<Lemma<W>> {
        let SavedLemma { side, is_race, phase, bound, .. } = saved;
        (phase < self.setup.game.schedule.phases()).then_some(())?;
        let own = self.bits(&saved.own)?;
        let (zone, rule) = (own | self.bits(&saved.zones[0])?, self.rule(saved.rule)?);
        // An attack may be used again where opposing sets are live that were dead when it was proved.
        let is_race = self.setup.has_sets(side)
            && self.setup.has_sets(!side)
            && (is_race || side == self.setup.attacker);
        Some(Lemma { is_race, ..Lemma::plain(side, phase, bound, own, zone, rule) })
    }

    fn pair(&self, [a, b]: [Spot; 2]) -> Option<[Spot; 2]> {
        Some([self.spot(a)?, self.spot(b)?])
    }

    fn rule(&self, saved: SavedRule) -> Option<Rule<W>> {
        let pair = |spots: [Spot; 2]| self.pair(spots);
        let threats = |saved: Vec<SavedThreat>| {
            saved
                .iter()
                .map(|threat| self.threat(threat))
                .collect::<Option<_>>()
                .filter(|_| !saved.is_empty())
        };
        let reply = |saved: SavedReply| {
            let (except, also) = (self.bits(&saved.except)?, self.bits(&saved.also)?);
            Some(Reply { lemma: self.cited(saved.lemma)?, cell: self.any_spot(saved.cell)?, except, also })
        };
        Some(match saved {
            SavedRule::Reached => Rule::Reached,
            SavedRule::Slow(bars) => Rule::Slow(self.lists(&bars)?.into()),
            SavedRule::Pairing(pairs) => Rule::Pairing(pairs.into_iter().map(pair).collect::<Option<_>>()?),
            SavedRule::Potential(groups) => Rule::Potential(self.lists(&groups)?.into()),
            SavedRule::Fill(set) => Rule::Fill(self.bits(&set)?),
            SavedRule::ThreatsThenFill(saved, set, spot) => {
                Rule::Threats(threats(saved)?, Ending::Fill(self.bits(&set)?, self.spot(spot)?))
            }
            SavedRule::ThreatsThenLemma(saved, back) => {
                Rule::Threats(threats(saved)?, Ending::Lemma(self.cited(back)?))
            }
            SavedRule::Move(spot, back) => Rule::Move(self.spot(spot)?, self.cited(back)?),
            SavedRule::Replies(replies, own) => {
                Rule::Replies(replies.into_iter().map(reply).collect::<Option<_>>()?, self.bits(&own)?)
            }
            SavedRule::Reversing(cited, pairs) => Rule::Reversing(
                self.all_cited(&cited)?.into(),
                pairs.into_iter().map(pair).collect::<Option<_>>()?,
            ),
            SavedRule::Links(ends, links) => Rule::Links(ends, self.all_cited(&links)?.into()),
            SavedRule::Parts(parts) => Rule::Parts(self.all_cited(&parts)?.into()),
            SavedRule::Narrow(back) => Rule::Narrow(self.cited(back)?),
            SavedRule::Dead(spot, back) => Rule::Dead(self.spot(spot)?, self.cited(back)?),
            SavedRule::Captured(spots, back) => Rule::Captured(pair(spots)?, self.cited(back)?),
            SavedRule::Distant(back) => Rule::Distant(self.cited(back)?),
            SavedRule::Image(number, back) => Rule::Image(self.symmetry(number)?, self.cited(back)?),
            SavedRule::Moved(number, back) => Rule::Moved(number, self.cited(back)?),
        })
    }

    pub fn node(&self, saved: SavedNode) -> Option<Node<W>> {
        let piece = |piece: &SavedPiece| match piece {
            SavedPiece::Part(cells) => self.bits(cells).map(Piece::Part),
            SavedPiece::Exchange(threat) => self.threat(threat).map(Piece::Exchange),
            SavedPiece::Paired(pair) => self.pair(*pair).map(Piece::Paired),
            SavedPiece::Whole => Some(Piece::Whole),
        };
        let split = match &saved.split {
            Some((pieces, held)) => {
                let pieces = pieces.iter().map(piece).collect::<Option<_>>()?;
                Some(Box::new(Split { pieces, held: self.all_cited(held)? }))
            }
            None => None,
        };
        let options = split.as_ref().map_or(self.setup.cells.len(), |split| split.pieces.len());
        let edge = |(option, numbers): (Spot, BySide<f32>)| {
            let is_positive =
                [numbers.maker, numbers.breaker].iter().all(|&cost| cost.is_finite() && cost > 0.0);
            (usize::from(option) < options && is_positive).then_some(Edge { numbers, option, visitors: 0 })
        };
        let refutation = |saved: SavedRefutation| {
            let (unanswered, answered) = (self.bits(&saved.unanswered)?, self.bits(&saved.answered)?);
            Some(Refutation {
                lemma: self.cited(saved.lemma)?,
                spot: self.any_spot(saved.spot)?,
                unanswered,
                answered,
                demand: 0,
            })
        };
        Some(Node {
            edges: saved.edges.into_iter().map(edge).collect::<Option<_>>()?,
            refutations: saved.refutations.into_iter().map(refutation).collect::<Option<_>>()?,
            stabiliser: saved
                .stabiliser
                .into_iter()
                .map(|number| self.symmetry(number))
                .collect::<Option<_>>()?,
            split,
            work: saved.work,
            is_planned: saved.is_planned,
            ..Node::with_moves(self.bits(&saved.must_play)?)
        })
    }

    fn threat(&self, saved: &SavedThreat) -> Option<Threat<W>> {
        Some(Threat {
            set: self.bits(&saved.set)?,
            attack: self.spot(saved.attack)?,
            answer: self.spot(saved.answer)?,
        })
    }

    fn cited(&self, back: Back) -> Option<Proven<W>> {
        (self.find)(back)
    }

    fn all_cited(&self, backs: &[Back]) -> Option<Vec<Proven<W>>> {
        backs.iter().map(|&back| self.cited(back)).collect()
    }

    fn symmetry(&self, number: u32) -> Option<u32> {
        ((number as usize) < self.store.symmetries.get()?.len()).then_some(number)
    }

    fn spot(&self, spot: Spot) -> Option<Spot> {
        (usize::from(spot) < self.setup.cells.len()).then_some(spot)
    }

    fn any_spot(&self, spot: Option<Spot>) -> Option<Option<Spot>> {
        spot.map_or(Some(None), |spot| self.spot(spot).map(Some))
    }

    fn bits(&self, words: &[u64]) -> Option<Bits<W>> {
        Bits::of_words(words).filter(|bits| bits.end() <= self.setup.cells.len())
    }

    fn lists(&self, groups: &[Spots]) -> Option<Vec<Bits<W>>> {
        groups.iter().map(|words| self.bits(words)).collect()
    }

    pub fn stones(&self, saved: &BySide<Spots>) -> Option<BySide<Bits<W>>> {
        Some(BySide { maker: self.bits(&saved.maker)?, breaker: self.bits(&saved.breaker)? })
    }
}
