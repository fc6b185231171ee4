//! Decimal numbers that are only ever compared, and so are held exactly.

use std::fmt;
use std::ops::Neg;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::Player;

const DIGITS: usize = 19;
const LARGEST_EXPONENT: i64 = 999;
/// Keeps the order of every positive number above 0.
const BIAS: i64 = LARGEST_EXPONENT + 2;

/// A decimal number of up to 19 significant digits, or an infinity.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Score {
    /// The power of ten of the first digit, plus `BIAS`, with the number's sign.
    order: i16,
    /// Exactly `DIGITS` of them. Their bits are inverted in a negative number, so that fields compare as numbers do.
    digits: u64,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a score is a number of at most {DIGITS} significant digits, with an exponent from -999 to 999")]
#[non_exhaustive]
pub struct NotAScore;

impl Score {
    pub const ZERO: Score = Score { order: 0, digits: 0 };
    /// Above every number: an outright win.
    pub const INFINITY: Score = Score { order: i16::MAX, digits: 0 };

    /// The player for whom this is infinite.
    pub fn outright_winner(self) -> Option<Player> {
        Player::BOTH.into_iter().find(|player| player.worth(self) == Score::INFINITY)
    }
}

impl Neg for Score {
    type Output = Score;

    fn neg(self) -> Score {
        if self == Score::ZERO { self } else { Score { order: -self.order, digits: !self.digits } }
    }
}

impl From<i64> for Score {
    fn from(number: i64) -> Score {
        number.to_string().parse().expect("an i64 has at most 19 digits")
    }
}

impl FromStr for Score {
    type Err = NotAScore;

    fn from_str(text: &str) -> Result<Score, NotAScore> {
        let size = text.strip_prefix('-').unwrap_or(text);
        let score = if size == "inf" { Score::INFINITY } else { unsigned(size).ok_or(NotAScore)? };
        Ok(if size == text { score } else { -score })
    }
}

fn unsigned(text: &str) -> Option<Score> {
    let (mantissa, exponent) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
    let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    let (all, exponent) = ([whole, fraction].concat(), exponent.parse::<i32>().ok()?);
    if whole.is_empty() || !all.bytes().all(|byte| byte.is_ascii_digit()) {
        return None;
    }
    let Some(first) = all.find(|digit| digit != '0') else { return Some(Score::ZERO) };
    let significant = all[first..].trim_end_matches('0');
    let power = i64::from(exponent) + whole.len() as i64 - first as i64 - 1;
    if significant.len() > DIGITS || power.abs() > LARGEST_EXPONENT {
        return None;
    }
    let digits = significant.parse::<u64>().ok()? * 10u64.pow((DIGITS - significant.len()) as u32);
    Some(Score { order: (power + BIAS) as i16, digits })
}

impl fmt::Display for Score {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.order {
            ..0 => return write!(f, "-{}", -*self),
            0 => return f.write_str("0"),
            i16::MAX => return f.write_str("inf"),
            _ => {}
        }
        let (padded, power) = (self.digits.to_string(), i64::from(self.order) - BIAS);
        let (digits, places) = (padded.trim_end_matches('0'), power.unsigned_abs() as usize);
        match power {
            0..=20 if digits.len() <= places + 1 => write!(f, "{digits:0<0$}", places + 1),
            0..=20 => write!(f, "{}.{}", &digits[..=places], &digits[places + 1..]),
            -7..0 => write!(f, "0.{}{digits}", "0".repeat(places - 1)),
            _ => write!(f, "{digits}e{}", power + 1 - digits.len() as i64),
        }
    }
}

impl TryFrom<String> for Score {
    type Error = NotAScore;

    fn try_from(text: String) -> Result<Score, NotAScore> {
        text.parse()
    }
}

impl From<Score> for String {
    fn from(score: Score) -> String {
        score.to_string()
    }
}
