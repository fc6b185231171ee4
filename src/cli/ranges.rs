//! Ranges in flags, such as `--bias 1:1..4`.

use std::fmt::Display;
use std::str::FromStr;

use gamecert::Request;
use gamecert::families::{MAX_MEMBERS, spread};
use gamecert::input::Bias;

use super::exit::{Failure, bail};

/// The values of a flag. There is at least one.
#[derive(Clone)]
pub struct Values<T> {
    all: Vec<T>,
    pub is_range: bool,
}

/// One value of each flag that takes a range.
#[derive(Clone, Default)]
pub struct Variant {
    pub bias: Option<Bias>,
    pub lead: Option<u32>,
    pub within: Option<u32>,
    /// Those that were given as a range, as a user would type them after the game.
    pub flags: String,
}

/// Only a command that `SWEEPS` takes a range.
pub fn values<T: FromStr<Err: Display>, const SWEEPS: bool>(text: &str) -> Result<Values<T>, String> {
    let is_range = text.contains("..");
    if is_range && !SWEEPS {
        return Err("this command takes one value, and no range".into());
    }
    let texts = spread(text).map_err(|error| error.to_string())?;
    let all = texts.iter().map(|text| text.parse().map_err(|error: T::Err| error.to_string()));
    Ok(Values { all: all.collect::<Result<_, _>>()?, is_range })
}

impl<T: Copy + Display> Values<T> {
    pub fn first(&self) -> T {
        self.all[0]
    }

    /// Each of the `variants` with each value of this `flag`, which `set` puts in.
    pub fn times(
        &self,
        variants: &[Variant],
        flag: &str,
        set: fn(&mut Variant, T),
    ) -> Result<Vec<Variant>, Failure> {
        if variants.len().saturating_mul(self.all.len()) > MAX_MEMBERS {
            bail!("the ranges of the flags multiply to more than the limit of {MAX_MEMBERS}");
        }
        let with = |variant: &Variant, value: T| {
            let mut variant = variant.clone();
            set(&mut variant, value);
            if self.is_range {
                variant.flags += &format!(" {flag} {value}");
            }
            variant
        };
        Ok(variants.iter().flat_map(|variant| self.all.iter().map(|&value| with(variant, value))).collect())
    }
}

impl Variant {
    pub fn applied_to(&self, request: &Request) -> Request {
        let mut request = request.clone();
        (request.rules.bias, request.rules.lead, request.within) = (self.bias, self.lead, self.within);
        request
    }
}
