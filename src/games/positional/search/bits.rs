//! Sets of cells in `W` machine words. The search is compiled once for each width, so small boards stay fast.

use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, Not, Sub, SubAssign};

use crate::base::mix::mix;

/// Wider sets go through plain loops. Unrolling those everywhere would triple the time to compile.
const WIDEST_UNROLLED: usize = 6;

#[inline(never)]
fn combine_wide(words: &mut [u64], others: &[u64], combine: impl Fn(u64, u64) -> u64) {
    words.iter_mut().zip(others).for_each(|(word, &other)| *word = combine(*word, other));
}

#[inline(never)]
fn any_wide(words: &[u64], others: &[u64], combine: impl Fn(u64, u64) -> u64) -> bool {
    words.iter().zip(others).any(|(&word, &other)| combine(word, other) != 0)
}

#[inline(never)]
fn count_wide(words: &[u64]) -> u32 {
    words.iter().filter(|&&word| word != 0).map(|word| word.count_ones()).sum()
}

/// A cell by its place among the cells that the search plays on.
pub type Spot = u16;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Bits<const W: usize>([u64; W]);

impl<const W: usize> Bits<W> {
    pub const NONE: Self = Bits([0; W]);
    pub const ALL: Self = Bits([!0; W]);

    #[inline(always)]
    pub fn of_array(words: [u64; W]) -> Self {
        Bits(words)
    }

    /// `None` if there are too many words.
    pub fn of_words(words: &[u64]) -> Option<Self> {
        let mut bits = Self::NONE;
        bits.0.get_mut(..words.len())?.copy_from_slice(words);
        Some(bits)
    }

    /// Without the zeros at the end.
    pub fn words(&self) -> Vec<u64> {
        self.0[..self.0.iter().rposition(|&word| word != 0).map_or(0, |last| last + 1)].to_vec()
    }

    #[inline(always)]
    pub fn only(spot: Spot) -> Self {
        Self::NONE.with(spot)
    }

    #[inline(always)]
    pub fn with(mut self, spot: Spot) -> Self {
        if W <= WIDEST_UNROLLED {
            // Changing one word in memory would stall the next load of the whole set.
            let bit = |index: usize| u64::from(W == 1 || index == spot as usize / 64) << (spot % 64);
            return self | Bits(std::array::from_fn(bit));
        }
        self.0[spot as usize / 64 % W] |= 1 << (spot % 64);
        self
    }

    #[inline(always)]
    pub fn without(self, spot: Spot) -> Self {
        self - Self::only(spot)
    }

    #[inline(always)]
    pub fn has(&self, spot: Spot) -> bool {
        self.0[spot as usize / 64 % W] >> (spot % 64) & 1 == 1
    }

    #[inline(always)]
    pub fn is_empty(self) -> bool {
        if W > WIDEST_UNROLLED {
            !self.meets(self)
        } else {
            self.0.iter().fold(0, |any, word| any | word) == 0
        }
    }

    #[inline(always)]
    pub fn meets(self, other: Self) -> bool {
        if W > WIDEST_UNROLLED {
            any_wide(&self.0, &other.0, |a, b| a & b)
        } else {
            !(self & other).is_empty()
        }
    }

    #[inline(always)]
    pub fn is_within(self, other: Self) -> bool {
        if W > WIDEST_UNROLLED {
            !any_wide(&self.0, &other.0, |a, b| a & !b)
        } else {
            (self - other).is_empty()
        }
    }

    #[inline(always)]
    pub fn len(self) -> u32 {
        if W > WIDEST_UNROLLED {
            count_wide(&self.0)
        } else {
            self.0.iter().map(|word| word.count_ones()).sum()
        }
    }

    #[inline(always)]
    pub fn count_below(&self, spot: Spot) -> usize {
        let index = spot as usize / 64 % W;
        let whole: u32 = self.0[..index].iter().map(|word| word.count_ones()).sum();
        (whole + (self.0[index] & !(!0 << (spot % 64))).count_ones()) as usize
    }

    #[inline(always)]
    pub fn first(self) -> Option<Spot> {
        self.into_iter().next()
    }

    /// One more than the highest spot, or 0.
    pub fn end(self) -> usize {
        self.0
            .iter()
            .rposition(|&word| word != 0)
            .map_or(0, |last| 64 * last + self.0[last].ilog2() as usize + 1)
    }

    #[inline(always)]
    pub fn hash(self, salt: u64) -> u64 {
        self.0.iter().fold(salt, |hash, word| mix(hash ^ word))
    }

    #[inline(always)]
    pub fn moved_by(self, map: &[Spot]) -> Self {
        self.into_iter().map(|spot| map[spot as usize]).collect()
    }
}

impl<const W: usize> Default for Bits<W> {
    fn default() -> Self {
        Self::NONE
    }
}

impl<const W: usize> Not for Bits<W> {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        Self::ALL - self
    }
}

macro_rules! word_by_word {
    ($operator:ident $method:ident, $assigning:ident $assign:ident, $combine:expr) => {
        impl<const W: usize> $operator for Bits<W> {
            type Output = Self;

            #[inline(always)]
            fn $method(mut self, other: Self) -> Self {
                self.$assign(other);
                self
            }
        }

        impl<const W: usize> $assigning for Bits<W> {
            #[inline(always)]
            #[allow(clippy::suspicious_op_assign_impl)]
            fn $assign(&mut self, other: Self) {
                if W > WIDEST_UNROLLED {
                    return combine_wide(&mut self.0, &other.0, $combine);
                }
                let combine: fn(u64, u64) -> u64 = $combine;
                for index in 0..W {
                    self.0[index] = combine(self.0[index], other.0[index]);
                }
            }
        }
    };
}

word_by_word!(BitAnd bitand, BitAndAssign bitand_assign, |a, b| a & b);
word_by_word!(BitOr bitor, BitOrAssign bitor_assign, |a, b| a | b);
word_by_word!(Sub sub, SubAssign sub_assign, |a, b| a & !b);

pub struct Spots<const W: usize> {
    words: [u64; W],
    index: usize,
    rest: u64,
}

impl<const W: usize> Iterator for Spots<W> {
    type Item = Spot;

    #[inline(always)]
    fn next(&mut self) -> Option<Spot> {
        while self.rest == 0 {
            if W == 1 || self.index + 1 >= W {
                return None;
            }
            self.index += 1;
            self.rest = self.words[self.index];
        }
        let spot = 64 * (self.index % W) as Spot + self.rest.trailing_zeros() as Spot;
        self.rest &= self.rest - 1;
        Some(spot)
    }
}

impl<const W: usize> IntoIterator for Bits<W> {
    type Item = Spot;
    type IntoIter = Spots<W>;

    #[inline(always)]
    fn into_iter(self) -> Spots<W> {
        Spots { words: self.0, index: 0, rest: self.0[0] }
    }
}

impl<const W: usize> FromIterator<Spot> for Bits<W> {
    #[inline(always)]
    fn from_iter<I: IntoIterator<Item = Spot>>(spots: I) -> Self {
        spots.into_iter().fold(Self::NONE, Self::with)
    }
}
