//! Upper bounds on positive numbers of any size, in integers. Every operation rounds up.

/// A number of units of 2^-80, which leaves room for 2^47 weights of 1.
pub type Weight = u128;

const PRECISION: i64 = 80;

/// The weight 1.
pub const ONE: Weight = 1 << PRECISION;

/// `digits · 2^exponent`, with `digits` from 1 to 2^63.
#[derive(Clone, Copy, Debug)]
pub(super) struct Upper {
    digits: u128,
    exponent: i64,
}

impl Upper {
    fn new(digits: u128, exponent: i64) -> Self {
        let excess = (digits.ilog2() + 1).saturating_sub(63);
        Upper { digits: digits.div_ceil(1 << excess), exponent: exponent + i64::from(excess) }
    }

    /// Both numbers are positive.
    pub fn ratio(numerator: u128, denominator: u128) -> Self {
        let shift = numerator.leading_zeros();
        Upper::new((numerator << shift).div_ceil(denominator), -i64::from(shift))
    }

    /// The weight is positive.
    pub fn of(weight: Weight) -> Self {
        Upper::new(weight, -PRECISION)
    }

    pub fn times(self, other: Upper) -> Self {
        Upper::new(self.digits * other.digits, self.exponent + other.exponent)
    }

    pub fn power(self, exponent: u32) -> Self {
        (0..u32::BITS - exponent.leading_zeros()).rev().fold(Upper::new(1, 0), |so_far, bit| {
            let square = so_far.times(so_far);
            if exponent >> bit & 1 == 1 { square.times(self) } else { square }
        })
    }

    /// In units, or `ONE + 1` for anything above 1.
    pub fn weight(self) -> Weight {
        match self.exponent + PRECISION {
            shift if shift + i64::from(self.digits.ilog2()) > PRECISION => ONE + 1,
            shift @ 0.. => (self.digits << shift).min(ONE + 1),
            shift => self.digits.div_ceil(1 << (-shift).min(64)),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn powers_are_tight_upper_bounds_and_exact_for_a_half() {
        for (top, bottom, exponent) in
            (1..12u128).flat_map(|a| (a..12).flat_map(move |b| (0..12).map(move |e| (a, b, e))))
        {
            let exact = (ONE * top.pow(exponent)).div_ceil(bottom.pow(exponent));
            let bound = Upper::ratio(top, bottom).power(exponent).weight();
            assert!((exact..=exact + 1 + (exact >> 55)).contains(&bound), "({top}/{bottom})^{exponent}");
        }
        assert!((0..=80).all(|size| Upper::ratio(1, 2).power(size).weight() == ONE >> size));
        assert_eq!(Upper::ratio(1, 2).power(u32::MAX).weight(), 1);
        assert_eq!(Upper::ratio(3, 2).power(u32::MAX).weight(), ONE + 1);
    }
}
