//! Turns an engine's lemmas into the lines that prove one claim.
//!
//! Engines cite by [`StepId`]. The distances and the `last` marks of the format are filled in here.

use std::hash::Hash;
use std::path::Path;

use gamecert_check::game::{Cell, Game, Side};
use gamecert_check::positional::{Answer, Cite, KIND, Question, Step};
use rustc_hash::FxHashMap;

use crate::base::certificate::{self, push_line};
use crate::base::limits::{Limits, Stop};
use crate::base::spool::Spool;

/// The steps of one claim, up to and including its `close`.
#[derive(Clone, Debug)]
pub struct Proof {
    pub winner: Side,
    /// The first lines, if there are too many to hold.
    pub spool: Option<Spool>,
    /// JSON Lines.
    pub text: Vec<u8>,
    /// For an attack, if it is known: the same steps prove the win within so many stones.
    pub stones: Option<u32>,
}

impl Proof {
    pub fn new(winner: Side, text: Vec<u8>) -> Proof {
        Proof { winner, spool: None, text, stones: None }
    }

    /// Moves all but the last line to the spool, which no copy of this proof may share.
    pub(crate) fn spool_text(&mut self, folder: &Path) -> Result<(), Stop> {
        let Some(end) = self.text.trim_ascii_end().iter().rposition(|&byte| byte == b'\n') else {
            return Ok(());
        };
        push_to(&mut self.spool, folder, &self.text[..=end])?;
        self.text = self.text[end + 1..].to_vec();
        Ok(())
    }

    pub fn bytes(&self) -> usize {
        self.text.len() + self.spool.as_ref().map_or(0, |spool| spool.bytes)
    }
}

/// Opens the spool in `folder` if there is none yet.
fn push_to(spool: &mut Option<Spool>, folder: &Path, text: &[u8]) -> Result<(), Stop> {
    let open = spool.take().map_or_else(|| Spool::new(folder), Ok)?;
    spool.insert(open).push(text)?;
    Ok(())
}

/// A step's place in a [`ProofWriter`] or a [`LemmaPool`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct StepId(u32);

impl StepId {
    /// A citation for a step that is yet to be added. Until it is written, `back` holds the id.
    pub fn cite(self) -> Cite {
        Cite { back: self.0, ..Cite::default() }
    }

    /// A citation for the one move `cell`.
    pub fn cite_for(self, cell: Cell) -> Cite {
        Cite { cell: Some(cell), ..self.cite() }
    }
}

/// Writes steps as they come, for engines that know which ones the proof uses.
#[derive(Default)]
pub struct ProofWriter {
    spool: Option<Spool>,
    text: Vec<u8>,
    written: u32,
}

impl ProofWriter {
    /// Room that is never written costs no memory, whereas a text that grows is held twice while it is moved.
    pub fn with_room(bytes: usize) -> Self {
        let mut writer = ProofWriter::default();
        // If so much is refused, the text grows as it goes.
        let _ = writer.text.try_reserve_exact(bytes);
        writer
    }

    pub fn write(&mut self, mut step: Step) -> StepId {
        step.cites_mut().iter_mut().for_each(|cite| cite.back = self.written - cite.back);
        push_line(&mut self.text, &step);
        self.written += 1;
        StepId(self.written - 1)
    }

    /// The most text that a proof may hold in memory.
    pub fn most_held(limits: &Limits) -> usize {
        limits.memory / if limits.scratch.is_some() { 16 } else { 4 }
    }

    /// Spools the text if there is too much of it, or fails if the limits allow no spool.
    pub fn make_room(&mut self, limits: &Limits) -> Result<(), Stop> {
        if self.text.len() > Self::most_held(limits) {
            let folder = limits.scratch.as_ref().ok_or(Stop::Memory)?;
            push_to(&mut self.spool, folder, &self.text)?;
            self.text.clear();
        }
        Ok(())
    }

    pub fn close(mut self, winner: Side, cites: Vec<Cite>) -> Proof {
        self.write(Step::Close { cites });
        Proof { spool: self.spool, ..Proof::new(winner, self.text) }
    }
}

/// Finds the last use of each lemma, after which the checker can free it.
///
/// Count every citation first. Then write the lemmas, and ask for the citations in the order of the file.
pub(crate) struct Citations<Key>(FxHashMap<Key, Uses>);

#[derive(Default)]
struct Uses {
    left: u32,
    step: Option<StepId>,
}

impl<Key: Hash + Eq> Citations<Key> {
    pub fn new() -> Self {
        Citations(FxHashMap::default())
    }

    /// Returns whether this is the lemma's first citation, in which case its own citations must be counted too.
    pub fn count(&mut self, lemma: Key) -> bool {
        let uses = self.0.entry(lemma).or_default();
        uses.left += 1;
        uses.left == 1
    }

    pub fn lemma_count(&self) -> usize {
        self.0.len()
    }

    pub fn has(&self, lemma: Key) -> bool {
        self.0.contains_key(&lemma)
    }

    /// Whether the lemma is cited, and not written yet.
    pub fn awaits(&self, lemma: Key) -> bool {
        self.0.get(&lemma).is_some_and(|uses| uses.step.is_none())
    }

    pub fn set_step(&mut self, lemma: Key, step: StepId) {
        self.0.entry(lemma).or_default().step = Some(step);
    }

    pub fn cite(&mut self, lemma: Key) -> Cite {
        let uses = self.0.get_mut(&lemma).expect("every use was counted");
        uses.left -= 1;
        Cite { last: uses.left == 0, ..uses.step.expect("cited lemmas are written first").cite() }
    }
}

/// Collects both sides' lemmas, for engines that learn only at the end which ones the proof uses.
///
/// It takes no `symmetry` steps.
#[derive(Default)]
pub struct LemmaPool {
    steps: Vec<Step>,
}

impl LemmaPool {
    pub fn add(&mut self, step: Step) -> StepId {
        self.steps.push(step);
        StepId(self.steps.len() as u32 - 1)
    }

    /// The proof that closes with `cites`, trimmed to the steps that they depend on.
    pub fn close(&self, winner: Side, mut cites: Vec<Cite>) -> Proof {
        let (mut citations, mut kept) = (Citations::new(), vec![]);
        cites.iter().for_each(|cite| _ = citations.count(cite.back));
        for (id, step) in (0..self.steps.len() as u32).zip(&self.steps).rev() {
            if citations.awaits(id) {
                let mut step = step.clone();
                step.cites_mut().iter().for_each(|cite| _ = citations.count(cite.back));
                kept.push((id, step));
            }
        }
        let resolve = |cites: &mut [Cite], citations: &mut Citations<u32>| {
            for cite in cites {
                Cite { back: cite.back, last: cite.last, .. } = citations.cite(cite.back);
            }
        };
        let mut writer = ProofWriter::default();
        for (id, mut step) in kept.into_iter().rev() {
            resolve(step.cites_mut(), &mut citations);
            citations.set_step(id, writer.write(step));
        }
        resolve(&mut cites, &mut citations);
        writer.close(winner, cites)
    }
}

/// The proof that `winner` holds by answering in `pairs`, after its own `first` move if it starts.
pub(crate) fn by_pairing(game: &Game, winner: Side, first: Option<Cell>, pairs: &[[Cell; 2]]) -> Proof {
    let phase = first.map_or(0, |_| game.schedule.next(0));
    let mut writer = ProofWriter::default();
    let lemma = writer.write(Step::Pairing { phase, pairs: pairs.to_vec() });
    writer.close(winner, vec![Cite { cell: first, ..lemma.cite() }])
}

/// The first line of a positional certificate, written without a copy of the game.
pub(crate) fn first_line(game: &Game, question: Question, answer: &Answer) -> Vec<u8> {
    #[derive(serde::Serialize)]
    struct Borrowed<'a> {
        game: &'a Game,
        question: Question,
        answer: &'a Answer,
    }
    certificate::first_line(KIND, Borrowed { game, question, answer })
}
