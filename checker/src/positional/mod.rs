//! Certificates for positional games: each step derives a lemma from earlier ones, and `close` uses them.

mod board;
mod close;
pub mod criteria;
mod drawing;
mod embedding;
mod family;
mod leaves;
mod lemma;
mod links;
mod moves;
mod network;
mod question;
mod quota;
mod reuse;
mod spare;
mod step;
mod verdict;

use std::cell::LazyCell;
use std::collections::HashMap;
use std::io::BufRead;
use std::rc::Rc;

pub use drawing::Drawing;
pub use question::{Answer, Claim, Outcome, Question, Task};
pub use step::{Cite, Statement, Step};
pub use verdict::{Verdict, describe};

use crate::game::{Cell, Game};
use crate::lines::Lines;
use crate::{Fault, Rejection};
use board::Board;
use embedding::Embedding;
use lemma::Lemma;
use reuse::Symmetry;

pub const KIND: &str = "positional";

/// A citation together with the lemma that it names.
type Cited = (Cite, Rc<Lemma>);

/// What an observer is shown: each step as it is read, and then its lemma if it derives one.
#[non_exhaustive]
pub enum Seen<'a> {
    /// `index` counts the lines before it in `steps`.
    Step {
        index: usize,
        step: &'a Step,
    },
    Lemma {
        bound: u32,
        own: &'a mut dyn Iterator<Item = Cell>,
        zone: &'a mut dyn Iterator<Item = Cell>,
    },
}

/// Replays the `steps` that prove `statement`, for an observer who can read them and change nothing.
pub fn observe(
    statement: Statement,
    mut steps: impl BufRead,
    observer: &mut dyn FnMut(Seen),
) -> Result<Verdict, Rejection> {
    let mut lines = Lines::new(&mut steps);
    replay_seen(statement, &mut lines, observer).map_err(|fault| lines.reject(fault))
}

pub(crate) fn replay(statement: Statement, lines: &mut Lines) -> Result<Verdict, Fault> {
    replay_seen(statement, lines, &mut |_| {})
}

fn replay_seen(
    statement: Statement,
    lines: &mut Lines,
    observer: &mut dyn FnMut(Seen),
) -> Result<Verdict, Fault> {
    statement.game.validate()?;
    let claims = statement.question.claims(&statement.game, &statement.answer)?;
    let mut closed = vec![];
    for claim in &claims {
        closed.push(replay_claim(&statement.game, claim, lines, observer)?);
    }
    let first_move = closed[0].first_move.filter(|_| statement.answer.wins);
    let names_no_move = closed.iter().any(|claim| claim.names_no_move);
    Ok(Verdict { statement, first_move, names_no_move })
}

/// What `image` may apply.
enum Map {
    Symmetry(Symmetry),
    Embedding(Embedding),
}

/// What the last step of a claim says about play.
struct Closed {
    /// The winner's first move, if the winner starts.
    first_move: Option<Cell>,
    names_no_move: bool,
}

/// Replays steps up to the next `close` or `criterion`.
fn replay_claim(
    game: &Game,
    claim: &Claim,
    lines: &mut Lines,
    observer: &mut dyn FnMut(Seen),
) -> Result<Closed, Fault> {
    // A criterion needs none of its tables.
    let board = LazyCell::new(|| Board::new(game, &claim.task));
    let mut lemmas = Lemmas::default();
    let mut maps = vec![];
    loop {
        let step: Step = lines.next()?.ok_or(Fault::Unfinished)?;
        lines.rule = Some(step.rule());
        observer(Seen::Step { index: lines.steps(), step: &step });
        let lemma = match step {
            Step::Reached { side, own, zone } => board.reached(side, &own, &zone)?,
            Step::Slow { within, own, zone, bars } => board.slow(within, &own, &zone, &bars)?,
            Step::Pairing { phase, pairs } => board.pairing(phase, &pairs)?,
            Step::Potential { phase, groups } => board.potential(phase, &groups)?,
            Step::Move { phase, cell, cite } => board.take_cell(phase, cell, lemmas.fetch_plain(&cite)?)?,
            Step::Replies { phase, within, own, reversible, cites } => {
                board.replies(phase, within, &own, &reversible, &lemmas.fetch_all(cites)?)?
            }
            Step::Parts { phase, cites } => board.parts(phase, &lemmas.fetch_all_plain(&cites)?)?,
            Step::Links { phase, ends, own, cites } => {
                board.links(phase, ends, &own, &lemmas.fetch_all_plain(&cites)?)?
            }
            Step::Narrow { own, zone, cite } => board.narrow(&own, &zone, lemmas.fetch_plain(&cite)?)?,
            Step::Dead { cell, own, cite } => board.dead(cell, &own, lemmas.fetch_plain(&cite)?)?,
            Step::Captured { phase, pair, own, cite } => {
                board.captured(phase, pair, &own, lemmas.fetch_plain(&cite)?)?
            }
            Step::Distant { within, cells, own, zone, cite } => {
                board.distant(within, &cells, &own, &zone, lemmas.fetch_plain(&cite)?)?
            }
            Step::Image { symmetry, cite } => {
                let (map, lemma) = (maps.get(symmetry as usize), lemmas.fetch_plain(&cite)?);
                match map.ok_or(Fault::NoSuchSymmetry(symmetry))? {
                    Map::Symmetry(symmetry) => board.image(symmetry, &lemma)?,
                    Map::Embedding(embedding) => board.embedded(embedding, &lemma)?,
                }
            }
            Step::Symmetry { map } => {
                maps.push(Map::Symmetry(board.symmetry(map)?));
                lemmas.steps += 1;
                continue;
            }
            Step::Embedding { map } => {
                maps.push(Map::Embedding(board.embedding(map)?));
                lemmas.steps += 1;
                continue;
            }
            Step::Planar(drawing) => {
                board.planar(&drawing)?;
                lemmas.steps += 1;
                continue;
            }
            Step::Close { cites } => {
                let first_move = board.close(claim, &lemmas.fetch_all(cites)?)?;
                return Ok(Closed { first_move, names_no_move: false });
            }
            Step::Criterion(step) => return criteria::close(game, claim, &step, lines),
        };
        observer(Seen::Lemma {
            bound: lemma.bound,
            own: &mut lemma.own.iter(),
            zone: &mut lemma.zone.iter(),
        });
        lemmas.live.insert(lemmas.steps, Rc::new(lemma));
        lemmas.steps += 1;
    }
}

/// The lemmas of the claim in hand that may still be cited.
#[derive(Default)]
struct Lemmas {
    steps: usize,
    live: HashMap<usize, Rc<Lemma>>,
}

impl Lemmas {
    fn fetch(&mut self, cite: &Cite) -> Result<Rc<Lemma>, Fault> {
        let step = self.steps.checked_sub(cite.back as usize);
        step.and_then(|step| if cite.last { self.live.remove(&step) } else { self.live.get(&step).cloned() })
            .ok_or(Fault::NoSuchLemma(cite.back))
    }

    /// For the rules whose citations name no cells.
    fn fetch_plain(&mut self, cite: &Cite) -> Result<Rc<Lemma>, Fault> {
        if cite.cell.is_some() || !cite.also.is_empty() || !cite.except.is_empty() {
            return Err(Fault::StrayField);
        }
        self.fetch(cite)
    }

    fn fetch_all_plain(&mut self, cites: &[Cite]) -> Result<Vec<Rc<Lemma>>, Fault> {
        cites.iter().map(|cite| self.fetch_plain(cite)).collect()
    }

    fn fetch_all(&mut self, cites: Vec<Cite>) -> Result<Vec<Cited>, Fault> {
        cites.into_iter().map(|cite| self.fetch(&cite).map(|lemma| (cite, lemma))).collect()
    }
}
