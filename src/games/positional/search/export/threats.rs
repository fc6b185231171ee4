//! Writes threat sequences. Many positions end in the same threats, so each tail of a sequence is written once.

use gamecert_check::game::{Phase, Side};
use gamecert_check::positional::{Cite, Step};

use super::Exporter;
use crate::base::mix::mix;
use crate::games::positional::search::bits::Bits;
use crate::games::positional::search::lemma::{Ending, Lemma, Rule, Threat};
use crate::games::positional::search::setup::Setup;

/// Of the memory limit, for each tail that is shared. The checker holds such a lemma until its last use.
pub const BYTES_PER_TAIL: usize = 4096;

/// A threat sequence from one of its threats on.
#[derive(Clone, Copy)]
pub struct Tail<'a, const W: usize> {
    pub side: Side,
    pub phase: Phase,
    pub threats: &'a [Threat<W>],
    pub ending: &'a Ending<W>,
}

impl<'a, const W: usize> Tail<'a, W> {
    /// The whole sequence, if `lemma` is one.
    pub fn of(lemma: &'a Lemma<W>) -> Option<Self> {
        let Rule::Threats(threats, ending) = &lemma.rule else { return None };
        Some(Tail { side: lemma.side, phase: lemma.phase, threats, ending })
    }

    fn rest(self, setup: &Setup) -> Option<Self> {
        let (phase, threats) = (setup.turn(setup.turn(self.phase).next).next, &self.threats[1..]);
        (!threats.is_empty()).then_some(Tail { phase, threats, ..self })
    }

    /// A hash of all that its steps say. A tail that goes on with a lemma has none, and is not shared.
    fn key(self) -> Option<u64> {
        let Ending::Fill(set, spot) = *self.ending else { return None };
        let last = set.hash(mix(u64::from(self.phase) << 32 | u64::from(spot) << 1 | self.side as u64));
        let add = |key: u64, threat: &Threat<W>| {
            threat.set.hash(mix(key ^ (u64::from(threat.attack) << 16 | u64::from(threat.answer))))
        };
        Some(self.threats.iter().fold(last, add))
    }
}

impl<const W: usize> Exporter<'_, W> {
    /// Counts a use of `tail`, and returns whether it is shared. If not, its rest is yet to be counted.
    ///
    /// A tail is refused only once there is no room for more, so either all its uses are counted or none.
    pub(super) fn count_tail(&mut self, tail: Tail<W>) -> bool {
        let has_room = self.tails.lemma_count() < self.limits.memory / BYTES_PER_TAIL;
        let Some(key) = tail.key().filter(|&key| has_room || self.tails.has(key)) else { return false };
        if self.tails.count(key) {
            self.count_rest(tail);
        }
        true
    }

    pub(super) fn count_rest(&mut self, tail: Tail<W>) {
        if let Some(rest) = tail.rest(self.setup)
            && !self.count_tail(rest)
        {
            self.count_rest(rest);
        }
    }

    /// If `tail` is shared, makes sure that it is written, and returns its key in [`Self::tails`].
    pub(super) fn write_shared(&mut self, tail: Tail<W>) -> Option<u64> {
        let key = tail.key().filter(|&key| self.tails.has(key))?;
        if self.tails.awaits(key) {
            let step = self.first_threat(tail);
            self.tails.set_step(key, self.writer.write(step));
        }
        Some(key)
    }

    /// Writes all but the first move of `tail`, and returns that move.
    pub(super) fn first_threat(&mut self, tail: Tail<W>) -> Step {
        let (Tail { side, phase, .. }, threat) = (tail, tail.threats[0]);
        let answering = self.setup.turn(phase).next;
        let next = self.setup.turn(answering).next;
        let answered = match (tail.rest(self.setup), tail.ending) {
            (Some(rest), _) => self.cite_rest(rest),
            (None, Ending::Fill(set, spot)) => self.fill(side, next, *set, Bits::only(*spot)).cite(),
            (None, Ending::Lemma(lemma)) => self.cite(lemma),
        };
        let ignored = self.fill(side, next, threat.set, Bits::only(threat.answer)).cite();
        let cites = vec![ignored, Cite { cell: Some(self.setup.cell(threat.answer)), ..answered }];
        let replies =
            Step::Replies { phase: answering, within: None, own: vec![], reversible: vec![], cites };
        let cite = Cite { last: true, ..self.writer.write(replies).cite() };
        Step::Move { phase, cell: self.setup.cell(threat.attack), cite }
    }

    fn cite_rest(&mut self, rest: Tail<W>) -> Cite {
        if let Some(key) = self.write_shared(rest) {
            return self.tails.cite(key);
        }
        let step = self.first_threat(rest);
        Cite { last: true, ..self.writer.write(step).cite() }
    }
}
