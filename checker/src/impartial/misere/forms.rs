//! Sums of games in misère play, reduced by equalities that hold in every sum. The theory is that of
//! Conway's *On Numbers and Games*.

use std::collections::BTreeSet;

/// A game in a sum. Above 0 it is the form of that number, and otherwise a Nim heap of the opposite size.
pub type Term = i32;

/// The largest Nim heap that is a term.
pub const LARGEST_NIM_TERM: u16 = 1023;

/// How a game behaves in misère sums. A sum has the greatest class among its terms.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Class {
    /// Tame, like Nim with no heap above 1: its Grundy values in normal and misère play are 0 and 1, or 1 and 0.
    Fickle,
    /// Tame, like Nim with a heap above 1: its two Grundy values are equal.
    Firm,
    /// It, or a position that play can reach, is not known to be either.
    Wild,
}

impl Class {
    pub fn of_nim_heap(heap: u64) -> Class {
        if heap <= 1 { Class::Fickle } else { Class::Firm }
    }

    /// The Grundy value in normal play at which the player to move loses a sum of this class in misère play.
    ///
    /// Sound (Bouton for Nim, Conway for all tame games): docs/impartial.md has the proof.
    pub fn losing_value(self) -> Option<u64> {
        match self {
            Class::Fickle => Some(1),
            Class::Firm => Some(0),
            Class::Wild => None,
        }
    }
}

#[derive(Clone, Debug)]
struct Form {
    /// Its own number, or the Nim heap that it equals.
    term: Term,
    /// Its Grundy value in normal play.
    value: u16,
    class: Class,
    /// What each move leaves, after the value of that. Empty if the form equals a Nim heap.
    options: Vec<(u16, [Term; 2])>,
}

/// Games that are given by their options, numbered from 0. The first has no move, and so is the Nim heap 0.
#[derive(Clone, Debug, Default)]
pub struct Forms(Vec<Form>);

impl Forms {
    /// Adds the game with these options, each a sum of two terms, and this Grundy value. Returns its term.
    pub(super) fn define(&mut self, value: u16, options: BTreeSet<[Term; 2]>) -> Term {
        // Sound: *n + *1 = *(n xor 1), also in misère play.
        let as_heap = |&[a, b]: &[Term; 2]| (a.max(b) == 0 || a.max(b) == -1).then(|| -a ^ -b);
        let heaps: Option<Vec<Term>> = options.iter().map(as_heap).collect();
        // Sound (the misère mex rule): a move to a larger heap can be reversed. Where nothing else is left to move
        // in, the option 0 or 1 gives the game the outcome of its heap.
        let is_heap = heaps.is_some_and(|heaps| heaps.iter().min().is_none_or(|&least| least <= 1));
        self.0.push(if is_heap && value <= LARGEST_NIM_TERM {
            Form { term: -Term::from(value), value, class: Class::of_nim_heap(value.into()), options: vec![] }
        } else {
            let class = self.classify(value, &options).unwrap_or(Class::Wild);
            let options = options.into_iter().map(|option| (self.value(&option), option)).collect();
            Form { term: self.0.len() as Term, value, class, options }
        });
        self.0[self.0.len() - 1].term
    }

    /// The class of a game that has a move, if it is tame.
    fn classify(&self, value: u16, options: &BTreeSet<[Term; 2]>) -> Option<Class> {
        let misere_value =
            |option: &[Term; 2]| Some(u64::from(self.value(option)) ^ self.class(option).losing_value()?);
        let reached: BTreeSet<u64> = options.iter().map(misere_value).collect::<Option<_>>()?;
        match (u64::from(value), (0..).find(|it| !reached.contains(it))?) {
            (0, 1) | (1, 0) => Some(Class::Fickle),
            (normal, misere) => (normal == misere).then_some(Class::Firm),
        }
    }

    /// The reduced sum of these terms, unless one of them is not defined.
    pub fn sum(&self, terms: impl IntoIterator<Item = Term>) -> Option<Vec<Term>> {
        let mut sum = vec![];
        for term in terms {
            let heap = (term >= -Term::from(LARGEST_NIM_TERM)).then_some(term);
            add(&mut sum, if term > 0 { self.0.get(term as usize)?.term } else { heap? });
        }
        Some(sum)
    }

    /// The Grundy value in normal play.
    pub fn value(&self, sum: &[Term]) -> u16 {
        let value = |&term: &Term| if term > 0 { self.0[term as usize].value } else { -term as u16 };
        sum.iter().map(value).fold(0, |sum, value| sum ^ value)
    }

    pub fn class(&self, sum: &[Term]) -> Class {
        let class = |&term: &Term| match term {
            1.. => self.0[term as usize].class,
            _ => Class::of_nim_heap(term.unsigned_abs().into()),
        };
        sum.iter().map(class).fold(Class::Fickle, Class::max)
    }

    /// What each move in a term leaves, after the value of that.
    pub fn options(&self, term: Term) -> impl Iterator<Item = (u16, [Term; 2])> {
        let listed = if term > 0 { &self.0[term as usize].options[..] } else { &[] };
        (0..-term).map(|heap| (heap as u16, [-heap, 0])).chain(listed.iter().copied())
    }

    /// Whether a move leads from the reduced `sum` to one that has a `wanted` value and passes the `test`.
    pub fn any_option(
        &self,
        sum: &[Term],
        wanted: impl Fn(u16) -> bool,
        mut test: impl FnMut(&[Term]) -> bool,
    ) -> bool {
        let (total, mut next) = (self.value(sum), Vec::with_capacity(sum.len() + 3));
        (0..sum.len()).filter(|&place| place == 0 || sum[place - 1] != sum[place]).any(|place| {
            let rest = total ^ self.value(&[sum[place]]);
            self.options(sum[place]).filter(|&(value, _)| wanted(rest ^ value)).any(|(_, option)| {
                sum.clone_into(&mut next);
                next.remove(place);
                option.into_iter().for_each(|term| add(&mut next, term));
                test(&next)
            })
        })
    }
}

/// Keeps a sum reduced: ascending, with no heap of 0, and with no odd heap but one of 1 at most.
fn add(sum: &mut Vec<Term>, mut term: Term) {
    // Sound: *(2n + 1) = *2n + *1, and *1 + *1 = 0. No other pair of equal games may be dropped in misère play.
    if term < 0 && term % 2 != 0 {
        term += 1;
        match sum.binary_search(&-1) {
            Ok(place) => drop(sum.remove(place)),
            Err(place) => sum.insert(place, -1),
        }
    }
    if term != 0 {
        sum.insert(sum.partition_point(|&other| other < term), term);
    }
}
