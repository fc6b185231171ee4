//! What a thread does between visits: it looks at the limits and the other threads, and chooses its guide.

use std::sync::atomic::Ordering;

use super::{Halt, Worker};
use crate::games::positional::search::cover_leaves::CoverLeaves;
use crate::games::positional::search::lemma::Proven;
use crate::games::positional::search::outlook::{Guide, Outlook};
use crate::games::positional::search::rules::Position;
use crate::games::positional::search::transposition::locked;

/// Looking for a lattice takes about as long as so many.
const EVALUATIONS_BEFORE_TRANSLATION: u64 = 500;

impl<const W: usize> Worker<'_, W> {
    pub(super) fn poll(&mut self) -> Result<(), Halt> {
        let evaluations =
            self.evaluations - std::mem::replace(&mut self.reported_evaluations, self.evaluations);
        self.limits.spend(evaluations).map_err(Halt::Stop)?;
        self.store.require_checkpoint_writable().map_err(Halt::Stop)?;
        self.store
            .charge(std::mem::take(&mut self.unreported_bytes), self.setup, self.limits)
            .map_err(Halt::Stop)?;
        if self.cover_the_start() || (self.review_outlook() && !self.path.is_empty()) {
            return Err(Halt::Overtaken(0));
        }
        if self.evaluations >= EVALUATIONS_BEFORE_TRANSLATION && self.guide != Guide::Defensive {
            self.store.find_translations(self.setup);
        }
        match self.path.iter().position(|node| node.is_solved.load(Ordering::Relaxed)) {
            Some(depth) => Err(Halt::Overtaken(depth)),
            None if self.visits >= self.pause_at => Err(Halt::Paused),
            None => Ok(()),
        }
    }

    /// Gives the search for a cover of the start its turn. Returns whether the start is now solved, or due for a cut.
    fn cover_the_start(&mut self) -> bool {
        let Some((covers, root)) = self.covers.as_mut().zip(self.path.first()) else { return false };
        let Some((lemma, effort)) = covers.try_start(|| root.lock().is_restricted) else { return false };
        let mut root = root.lock();
        let falls_due = root.next_cut.is_some_and(|due| (root.work..root.work + effort).contains(&(due - 1)));
        root.work += effort;
        root.solution = root.solution.take().or(lemma);
        root.solution.is_some() || (falls_due && !self.cutting.is_under_way())
    }

    /// Returns whether the guide has changed, so that the search must go on in other nodes.
    fn review_outlook(&mut self) -> bool {
        let mut shared = locked(&self.store.outlook);
        if let Some(tally) = &mut self.tally {
            *shared = tally.outlook(self.evaluations, self.has_model);
        }
        self.leaning = *shared;
        drop(shared);
        if self.cutting.is_under_way() {
            return false;
        }
        let outlook = match self.leaning {
            leaning if self.has_model && self.thread % 2 == 1 => leaning.for_second_thread(self.evaluations),
            leaning => leaning,
        };
        // Where a pair stops only one set, a search for defences would stray from the positions that have covers.
        let is_packing =
            outlook >= Outlook::Open && self.covers.as_mut().is_some_and(CoverLeaves::is_packing);
        let before = self.guide;
        self.expect(if is_packing { Outlook::Attack } else { outlook });
        self.guide != before
    }

    pub(super) fn expect(&mut self, outlook: Outlook) {
        self.rules.expect(outlook);
        (self.outlook, self.guide) = (outlook, self.rules.guide());
    }

    pub(super) fn add_to_tally(&mut self, position: &Position<W>, lemma: &Proven<W>, work: u64) {
        // An attack that may rest on the cells of a pair says nothing about the game.
        let is_defence = lemma.side != self.setup.attacker;
        let counts = self.setup.turn(position.phase).starts_round
            && position.handicap.is_none()
            && (is_defence || position.pairs.is_empty());
        // A search for a defence finds mostly defences. With a model, the trials of an attack judge instead.
        let is_fair = !(self.has_model && self.guide == Guide::Defensive);
        if let Some(tally) = self.tally.as_mut().filter(|_| counts && is_fair) {
            tally.record(is_defence, work);
        }
    }
}
