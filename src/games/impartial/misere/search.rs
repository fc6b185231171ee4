//! Depth-first search for the outcome of a misère sum, with a transposition table over sorted multisets.
//!
//! Before a sum is expanded, all its options are looked up: the enhanced transposition cutoff of Plaat, Schaeffer,
//! Pijls and de Bruin (1996). So most won sums are never stored. The search keeps its own stack, since a play may be long.

use gamecert_check::impartial::{Class, Forms, Lemmas, Term};
use rustc_hash::FxHashSet;

use crate::base::limits::{Limits, Stop};

/// Beside a sum's terms: its entry in a hash table that may be growing, and its allocation.
const BYTES_PER_SUM: usize = 64;
/// A lost sum is held by the table, the certificate and the checker.
const COPIES_OF_A_LEMMA: usize = 3;
/// The limits are looked at after so many sums.
const BATCH: u64 = 256;

type Sum = Box<[Term]>;

pub(super) struct Search<'a> {
    limits: &'a Limits,
    /// The lost sums, each after all that it rests on.
    pub proof: Vec<Sum>,
    /// Those that were expanded and found won.
    won: FxHashSet<Sum>,
    bytes: usize,
    /// The sums looked at so far.
    pub visited: u64,
}

/// A sum whose outcome is open.
struct Frame {
    sum: Sum,
    /// The options that are not known to be won, the most promising last.
    open: Vec<Sum>,
}

impl<'a> Search<'a> {
    pub fn new(limits: &'a Limits) -> Self {
        Search { limits, proof: vec![], won: FxHashSet::default(), bytes: 0, visited: 0 }
    }

    /// Adds to the `lemmas` until they decide `sum`, or until `visited` reaches `budget`. Tells if it is shown lost.
    pub fn decide(&mut self, lemmas: &mut Lemmas, sum: &[Term], budget: u64) -> Result<bool, Stop> {
        let mut stack = vec![];
        if self.look_up(lemmas, sum)?.is_none() {
            stack.push(self.expand(lemmas, sum.into()));
        }
        while let Some(frame) = stack.last_mut().filter(|_| self.visited < budget) {
            let mut is_lost = true;
            if let Some(option) = frame.open.pop() {
                self.bytes -= bytes(&option);
                match self.look_up(lemmas, &option)? {
                    Some(true) => is_lost = false,
                    Some(false) => continue,
                    None => {
                        stack.push(self.expand(lemmas, option));
                        continue;
                    }
                }
            }
            // A lost sum settles the one that it is an option of.
            stack.pop().into_iter().for_each(|frame| self.record(lemmas, frame, is_lost));
            stack.pop_if(|_| is_lost).into_iter().for_each(|frame| self.record(lemmas, frame, false));
        }
        Ok(lemmas.is_lost(sum))
    }

    /// Whether the sum is lost, if that is known without expanding it.
    fn look_up(&mut self, lemmas: &Lemmas, sum: &[Term]) -> Result<Option<bool>, Stop> {
        self.visited += 1;
        if self.bytes > self.limits.memory {
            return Err(Stop::Memory);
        } else if self.visited.is_multiple_of(BATCH) {
            self.limits.spend(BATCH)?;
        }
        Ok(if lemmas.is_lost(sum) {
            Some(true)
        } else {
            (self.won.contains(sum) || lemmas.is_won(sum)).then_some(false)
        })
    }

    fn expand(&mut self, lemmas: &Lemmas, sum: Sum) -> Frame {
        let mut open: Vec<Sum> = vec![];
        let collect = |option: &[Term]| {
            open.push(option.into());
            false
        };
        lemmas.forms.any_option(&sum, |_| true, collect);
        open.sort_by_cached_key(|option| std::cmp::Reverse(rank(&lemmas.forms, option)));
        self.bytes += open.iter().map(|option| bytes(option)).sum::<usize>();
        Frame { sum, open }
    }

    fn record(&mut self, lemmas: &mut Lemmas, Frame { sum, open }: Frame, is_lost: bool) {
        self.bytes -= open.iter().map(|option| bytes(option)).sum::<usize>();
        if is_lost {
            self.bytes += COPIES_OF_A_LEMMA * bytes(&sum);
            lemmas.lost.insert(sum.clone());
            self.proof.push(sum);
        } else {
            self.bytes += bytes(&sum);
            self.won.insert(sum);
        }
    }
}

/// Lower is tried sooner. A lost sum mostly has the Grundy value 0, and one with few wild moves is quick to prove.
fn rank(forms: &Forms, sum: &[Term]) -> (u16, usize) {
    let wild = sum.iter().filter(|&&term| forms.class(&[term]) == Class::Wild);
    (forms.value(sum).min(2), wild.map(|&term| forms.options(term).count()).sum())
}

fn bytes(sum: &[Term]) -> usize {
    BYTES_PER_SUM + size_of_val(sum)
}
