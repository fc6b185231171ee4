//! The vectors that the network is made of, and a matrix as a slice of them.

use std::ops::{Add, AddAssign, Mul};

/// The numbers that the network keeps for each cell. Two AVX2 registers hold them.
pub const WIDTH: usize = 16;

#[derive(Clone, Copy, Default, PartialEq, Debug)]
#[repr(align(64))]
pub struct Row(pub [f32; WIDTH]);

impl Row {
    pub const ZERO: Row = Row([0.0; WIDTH]);

    #[inline(always)]
    pub fn zip(mut self, other: Row, combine: impl Fn(f32, f32) -> f32) -> Row {
        for index in 0..WIDTH {
            self.0[index] = combine(self.0[index], other.0[index]);
        }
        self
    }

    #[inline(always)]
    pub fn map(self, change: impl Fn(f32) -> f32) -> Row {
        self.zip(self, |value, _| change(value))
    }

    #[inline(always)]
    pub fn max(self, other: Row) -> Row {
        // Unlike `f32::max`, this is one instruction.
        self.zip(other, |a, b| if a > b { a } else { b })
    }

    #[inline(always)]
    pub fn relu(self) -> Row {
        self.max(Row::ZERO)
    }

    #[inline(always)]
    pub fn dot(self, other: Row) -> f32 {
        let products = (self * other).0;
        let quarters: [f32; 4] = std::array::from_fn(|lane| products[lane..].iter().step_by(4).sum());
        quarters.iter().sum()
    }

    /// This row plus the product of `vector` and `matrix`.
    #[inline(always)]
    pub fn plus_product(mut self, vector: &[f32], matrix: &[Row]) -> Row {
        for (&factor, &row) in vector.iter().zip(matrix) {
            self += row * factor;
        }
        self
    }
}

impl Add for Row {
    type Output = Row;

    #[inline(always)]
    fn add(self, other: Row) -> Row {
        self.zip(other, |a, b| a + b)
    }
}

impl AddAssign for Row {
    #[inline(always)]
    fn add_assign(&mut self, other: Row) {
        *self = *self + other;
    }
}

impl Mul for Row {
    type Output = Row;

    #[inline(always)]
    fn mul(self, other: Row) -> Row {
        self.zip(other, |a, b| a * b)
    }
}

impl Mul<f32> for Row {
    type Output = Row;

    #[inline(always)]
    fn mul(self, factor: f32) -> Row {
        self.map(|value| value * factor)
    }
}

const ONE: i32 = 1f32.to_bits() as i32;
const PER_DOUBLING: f32 = (1 << 23) as f32;

/// Exact at powers of two, and straight between them.
#[inline(always)]
pub fn rough_log2(value: f32) -> f32 {
    (value.to_bits() as i32 - ONE) as f32 / PER_DOUBLING
}

/// The inverse of [`rough_log2`].
#[inline(always)]
pub fn rough_exp2(bits: f32) -> f32 {
    f32::from_bits(((bits.clamp(-80.0, 80.0) * PER_DOUBLING) as i32 + ONE) as u32)
}
