//! Writes the lemmas that a proof uses as certificate steps, each after those that it cites.

#[cfg(test)]
mod tests;
mod threats;

use gamecert_check::game::{Cell, Phase, Side};
use gamecert_check::positional::{Cite, Step};
use rustc_hash::FxHashMap;

use super::bits::{Bits, Spot};
use super::lemma::{Lemma, Proven, Reply, Rule, UNBOUNDED};
use super::setup::Setup;
use super::store::Store;
use crate::base::limits::{Limits, Stop};
use crate::games::positional::proof::{Citations, Proof, ProofWriter, StepId};
use threats::Tail;

/// Lemmas written between looks at the clock.
const POLL_INTERVAL: usize = 1024;

/// More bytes than the steps of a lemma take on average.
const ROOM_FOR_LEMMA: usize = 1024;

/// A lemma that closes the claim, for the position after a first move or for the start.
pub type Closing<const W: usize> = (Option<Spot>, Proven<W>);

pub fn export<const W: usize>(
    setup: &Setup,
    store: &Store<W>,
    closings: &[Closing<W>],
    limits: &Limits,
) -> Result<Proof, Stop> {
    let (writer, fills, declared) = Default::default();
    let mut exporter = Exporter {
        setup,
        store,
        limits,
        writer,
        citations: Citations::new(),
        tails: Citations::new(),
        fills,
        declared,
        is_drawn: false,
        lemmas_written: 0,
    };
    closings.iter().try_for_each(|(_, lemma)| exporter.count_use(lemma))?;
    let lemmas = exporter.citations.lemma_count() + exporter.tails.lemma_count();
    let room = (lemmas * ROOM_FOR_LEMMA).min(ProofWriter::most_held(limits) * 2);
    exporter.writer = ProofWriter::with_room(room);
    for (_, lemma) in closings {
        exporter.write(lemma)?;
    }
    let cite =
        |(spot, lemma): &Closing<W>| Cite { cell: spot.map(|spot| setup.cell(spot)), ..exporter.cite(lemma) };
    let cites = closings.iter().map(cite).collect();
    Ok(exporter.writer.close(closings[0].1.side, cites))
}

/// The same for a lemma and its stubs. An address is even.
fn identity<const W: usize>(lemma: &Lemma<W>) -> u64 {
    lemma.place().map_or(std::ptr::from_ref(lemma).addr() as u64, |place| 2 * place + 1)
}

struct Exporter<'a, const W: usize> {
    setup: &'a Setup<'a>,
    store: &'a Store<W>,
    limits: &'a Limits,
    writer: ProofWriter,
    citations: Citations<u64>,
    /// The tails of threat sequences that are shared, whole sequences among them.
    tails: Citations<u64>,
    /// Steps that fill a set, by side, phase, set and missing cells. They are few, and shared by the whole proof.
    fills: FxHashMap<(Side, Phase, Bits<W>, Bits<W>), StepId>,
    /// The certificate's number for each map that it has declared, by whether that is a motion, and its own number.
    declared: FxHashMap<(bool, u32), u32>,
    /// Whether the certificate has declared the drawing.
    is_drawn: bool,
    lemmas_written: usize,
}

impl<const W: usize> Exporter<'_, W> {
    fn count_use(&mut self, lemma: &Proven<W>) -> Result<(), Stop> {
        if matches!(lemma.rule, Rule::Fill(_))
            || Tail::of(lemma).is_some_and(|tail| self.count_tail(tail))
            || !self.citations.count(identity(lemma))
        {
            return Ok(());
        }
        if self.citations.lemma_count().is_multiple_of(POLL_INTERVAL) {
            self.limits.spend(0)?;
        }
        let whole = self.store.whole(self.setup, lemma)?;
        if let Some(tail) = Tail::of(&whole) {
            self.count_rest(tail);
        }
        whole.try_each_cited(|cited| self.count_use(cited))
    }

    fn cite(&mut self, lemma: &Lemma<W>) -> Cite {
        if let Rule::Fill(set) = lemma.rule {
            return self.fill(lemma.side, lemma.phase, set, set - lemma.own).cite();
        }
        match Tail::of(lemma).and_then(|tail| self.write_shared(tail)) {
            Some(key) => self.tails.cite(key),
            None => self.citations.cite(identity(lemma)),
        }
    }

    fn cite_all(&mut self, lemmas: &[Proven<W>]) -> Vec<Cite> {
        lemmas.iter().map(|lemma| self.cite(lemma)).collect()
    }

    fn write(&mut self, lemma: &Proven<W>) -> Result<(), Stop> {
        if Tail::of(lemma).and_then(|tail| self.write_shared(tail)).is_none() {
            if !self.citations.awaits(identity(lemma)) {
                return Ok(());
            }
            let whole = self.store.whole(self.setup, lemma)?;
            whole.try_each_cited(|cited| self.write(cited))?;
            let step = self.step(&whole);
            self.citations.set_step(identity(lemma), self.writer.write(step));
        }
        self.lemmas_written += 1;
        if self.lemmas_written.is_multiple_of(POLL_INTERVAL) {
            self.limits.spend(0)?;
            self.writer.make_room(self.limits)?;
        }
        Ok(())
    }

    fn step(&mut self, lemma: &Lemma<W>) -> Step {
        let (setup, phase) = (self.setup, lemma.phase);
        let within = Some(lemma.bound).filter(|&bound| lemma.side != setup.attacker && bound != UNBOUNDED);
        let lists = |groups: &[Bits<W>]| groups.iter().map(|&group| setup.cells_of(group)).collect();
        let pairs =
            |pairs: &[[Spot; 2]]| pairs.iter().map(|pair| pair.map(|spot| setup.cell(spot))).collect();
        let (own, beyond_own) = (|| setup.cells_of(lemma.own), lemma.zone - lemma.own);
        let own_beyond =
            |cited: &[Proven<W>]| setup.cells_of(cited.iter().fold(lemma.own, |own, it| own - it.own));
        match &lemma.rule {
            Rule::Reached => Step::Reached { side: lemma.side, own: own(), zone: setup.cells_of(beyond_own) },
            Rule::Slow(bars) => {
                let zone = setup.cells_of(bars.iter().fold(beyond_own, |zone, &bar| zone - bar));
                Step::Slow { within, own: own(), zone, bars: lists(bars) }
            }
            Rule::Pairing(paired) => Step::Pairing { phase, pairs: pairs(paired) },
            Rule::Potential(groups) => Step::Potential { phase, groups: lists(groups) },
            Rule::Fill(_) | Rule::Shelved => {
                unreachable!("fills are written where they are cited, and stubs are read back")
            }
            Rule::Threats(threats, ending) => {
                self.first_threat(Tail { side: lemma.side, phase, threats, ending })
            }
            Rule::Move(spot, after) => Step::Move { phase, cell: setup.cell(*spot), cite: self.cite(after) },
            Rule::Replies(replies, own) => {
                let cites = replies.iter().map(|reply| self.reply(reply)).collect();
                Step::Replies { phase, within, own: setup.cells_of(*own), reversible: vec![], cites }
            }
            Rule::Reversing(cited, reversed) => Step::Replies {
                phase,
                within,
                own: own_beyond(cited),
                reversible: pairs(reversed),
                cites: self.cite_all(cited),
            },
            Rule::Links(ends, links) => {
                if lemma.side == Side::Breaker && !std::mem::replace(&mut self.is_drawn, true) {
                    // Only a damaged journal has such links and no drawing, and the checker then rejects them.
                    setup
                        .drawing()
                        .into_iter()
                        .for_each(|it| _ = self.writer.write(Step::Planar(it.clone())));
                }
                Step::Links { phase, ends: *ends, own: own_beyond(links), cites: self.cite_all(links) }
            }
            Rule::Parts(parts) => Step::Parts { phase, cites: self.cite_all(parts) },
            Rule::Narrow(cited) => {
                Step::Narrow { own: own(), zone: setup.cells_of(beyond_own), cite: self.cite(cited) }
            }
            Rule::Dead(spot, cited) => Step::Dead {
                cell: setup.cell(*spot),
                own: setup.cells_of(lemma.own - cited.own),
                cite: self.cite(cited),
            },
            Rule::Captured(pair, cited) => {
                let (pair, own) = (pair.map(|spot| setup.cell(spot)), setup.cells_of(lemma.own - cited.own));
                Step::Captured { phase, pair, own, cite: self.cite(cited) }
            }
            Rule::Distant(cited) => {
                let [cells, own, zone] =
                    [cited.own - lemma.own, lemma.own - cited.own, beyond_own - cited.zone]
                        .map(|spots| setup.cells_of(spots));
                Step::Distant { within: lemma.bound, cells, own, zone, cite: self.cite(cited) }
            }
            Rule::Image(number, original) => {
                Step::Image { symmetry: self.symmetry(*number), cite: self.cite(original) }
            }
            Rule::Moved(number, original) => {
                Step::Image { symmetry: self.motion(*number), cite: self.cite(original) }
            }
        }
    }

    fn reply(&mut self, reply: &Reply<W>) -> Cite {
        let setup = self.setup;
        let (except, also) = (setup.cells_of(reply.except), setup.cells_of(reply.also));
        Cite { cell: reply.cell.map(|spot| setup.cell(spot)), except, also, ..self.cite(&reply.lemma) }
    }

    fn fill(&mut self, side: Side, phase: Phase, set: Bits<W>, missing: Bits<W>) -> StepId {
        let key = (side, if missing.is_empty() { 0 } else { phase }, set, missing);
        if let Some(&step) = self.fills.get(&key) {
            return step;
        }
        let step = match missing.first() {
            None => Step::Reached { side, own: self.setup.cells_of(set), zone: vec![] },
            Some(spot) => {
                let cite = self.fill(side, self.setup.turn(phase).next, set, missing.without(spot)).cite();
                Step::Move { phase, cell: self.setup.cell(spot), cite }
            }
        };
        let step = self.writer.write(step);
        self.fills.insert(key, step);
        step
    }

    fn motion(&mut self, number: u32) -> u32 {
        let next = self.declared.len() as u32;
        *self.declared.entry((true, number)).or_insert_with(|| {
            let map =
                self.store.find_translations(self.setup).and_then(|translations| translations.map(number));
            // Only a damaged journal names another motion, and the checker then rejects the map.
            self.writer.write(Step::Embedding { map: map.unwrap_or_default() });
            next
        })
    }

    fn symmetry(&mut self, number: u32) -> u32 {
        let next = self.declared.len() as u32;
        *self.declared.entry((false, number)).or_insert_with(|| {
            let images = self.store.symmetries.get().expect("images come from symmetries").map(number);
            let mut map: Vec<Cell> = (0..self.setup.game.cells.len()).map(Cell::new).collect();
            for (cell, &image) in self.setup.cells.iter().zip(images) {
                map[cell.index()] = self.setup.cell(image);
            }
            self.writer.write(Step::Symmetry { map });
            next
        })
    }
}
