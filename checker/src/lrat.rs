//! Replays a refutation in binary LRAT, packed into lines. Only unit propagation is accepted, and no RAT step.
//!
//! Binary LRAT writes a number `n` as `2n`, and `-n` as `2n + 1`. Literals keep that form here, so `^ 1` negates.

use base64::prelude::{BASE64_STANDARD, Engine};
use serde::Deserialize;

use crate::Fault;
use crate::cnf::{Formula, Literal};
use crate::lines::Lines;

/// Why an LRAT proof is rejected. Clauses are given by number.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum LratFault {
    #[error("the text is not base64")]
    NotBase64,
    #[error("the bytes are not whole steps of binary LRAT")]
    Malformed,
    #[error("the next clause must have the number {0}")]
    OutOfOrder(usize),
    #[error("the formula has no variable {0}")]
    NoSuchVariable(u32),
    #[error("there is no clause {0}, or it was deleted")]
    NoSuchClause(usize),
    #[error("a hint or a clause number is negative, and RAT steps are not accepted")]
    Negative,
    #[error("clause {clause}: the hint {hint} is neither unit nor false")]
    NotUnit { clause: usize, hint: usize },
    #[error("clause {0}: the hints do not end in a conflict")]
    NoConflict(usize),
    #[error("there is a step after the empty clause")]
    AfterTheEnd,
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Line {
    Lrat(String),
}

/// Reads `lrat` lines, of which the caller may have read the `first`, up to the empty clause.
pub(crate) fn refute(
    formula: &Formula,
    assumed: Option<Literal>,
    mut first: Option<String>,
    lines: &mut Lines,
) -> Result<(), Fault> {
    let mut replayer = Replayer::new(formula, assumed);
    loop {
        let Line::Lrat(text) = match first.take() {
            Some(text) => Line::Lrat(text),
            None => lines.next()?.ok_or(Fault::Unfinished)?,
        };
        lines.rule = Some("lrat");
        if replayer.replay(&BASE64_STANDARD.decode(text).map_err(|_| LratFault::NotBase64)?)? {
            return Ok(());
        }
    }
}

struct Replayer {
    /// By number. There is no clause 0.
    clauses: Vec<Option<Box<[u32]>>>,
    /// By literal. Between steps, none is false.
    is_false: Vec<bool>,
    /// The literals that the step in hand has made false, starting with its own clause.
    trail: Vec<u32>,
}

impl Replayer {
    fn new(formula: &Formula, assumed: Option<Literal>) -> Self {
        let code = |literal: Literal| 2 * literal.unsigned_abs() + u32::from(literal < 0);
        let given =
            formula.clauses_given(assumed).map(|clause| Some(clause?.into_iter().map(code).collect()));
        let is_false = vec![false; 2 * formula.variables() + 2];
        Replayer { clauses: [None].into_iter().chain(given).collect(), is_false, trail: vec![] }
    }

    /// Returns whether the steps end with the empty clause.
    fn replay(&mut self, mut bytes: &[u8]) -> Result<bool, LratFault> {
        while let Some(&kind) = bytes.split_off_first() {
            match kind {
                b'a' if self.add(&mut bytes)? => {
                    return if bytes.is_empty() { Ok(true) } else { Err(LratFault::AfterTheEnd) };
                }
                b'a' => {}
                b'd' => {
                    while let id @ 1.. = clause_number(&mut bytes)? {
                        self.clauses.get_mut(id).and_then(Option::take).ok_or(LratFault::NoSuchClause(id))?;
                    }
                }
                _ => return Err(LratFault::Malformed),
            }
        }
        Ok(false)
    }

    /// Returns whether the new clause is empty.
    fn add(&mut self, bytes: &mut &[u8]) -> Result<bool, LratFault> {
        if clause_number(bytes)? != self.clauses.len() {
            return Err(LratFault::OutOfOrder(self.clauses.len()));
        }
        while let literal @ 1.. = number(bytes)? {
            let slot = self.is_false.get_mut(literal as usize).filter(|_| literal > 1);
            *slot.ok_or(LratFault::NoSuchVariable(literal / 2))? = true;
            self.trail.push(literal);
        }
        let clause: Box<[u32]> = self.trail[..].into();
        self.propagate_to_conflict(bytes)?;
        self.trail.drain(..).for_each(|literal| self.is_false[literal as usize] = false);
        let is_empty = clause.is_empty();
        self.clauses.push(Some(clause));
        Ok(is_empty)
    }

    /// Sound: in a model that falsifies the new clause, each hint forces its one open literal, and the last has none.
    fn propagate_to_conflict(&mut self, bytes: &mut &[u8]) -> Result<(), LratFault> {
        let (clauses, is_false) = (&self.clauses[..], &mut self.is_false[..]);
        while let hint @ 1.. = clause_number(bytes)? {
            let Some(Some(literals)) = clauses.get(hint) else { return Err(LratFault::NoSuchClause(hint)) };
            // No branch depends on a literal's value, since none could be predicted.
            let (mut open, mut unit) = (0usize, 0);
            for &literal in literals {
                let is_open = !is_false[literal as usize];
                open += usize::from(is_open);
                unit |= literal * u32::from(is_open);
            }
            match open {
                0 => {
                    while clause_number(bytes)? != 0 {}
                    return Ok(());
                }
                1 => {
                    is_false[unit as usize ^ 1] = true;
                    self.trail.push(unit ^ 1);
                }
                _ => return Err(LratFault::NotUnit { clause: clauses.len(), hint }),
            }
        }
        Err(LratFault::NoConflict(clauses.len()))
    }
}

#[inline]
fn clause_number(bytes: &mut &[u8]) -> Result<usize, LratFault> {
    let code = number(bytes)?;
    if code % 2 == 0 { Ok(code as usize / 2) } else { Err(LratFault::Negative) }
}

/// Seven bits a byte, lowest first. The high bit says that more follow.
#[inline]
fn number(bytes: &mut &[u8]) -> Result<u32, LratFault> {
    let mut value = 0u64;
    for shift in [0, 7, 14, 21, 28] {
        let &byte = bytes.split_off_first().ok_or(LratFault::Malformed)?;
        value |= u64::from(byte & 0x7f) << shift;
        if byte < 0x80 {
            return u32::try_from(value).map_err(|_| LratFault::Malformed);
        }
    }
    Err(LratFault::Malformed)
}
