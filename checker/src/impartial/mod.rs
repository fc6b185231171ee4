//! Certificates about impartial games.

use std::fmt;

use serde::Deserialize;

use crate::Fault;
use crate::lines::Lines;

pub const KIND: &str = "impartial";

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Game {}

#[derive(Clone, Debug, Deserialize)]
pub struct Statement {}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ImpartialFault {}

#[derive(Clone, Debug)]
pub enum Verdict {}

impl Verdict {
    pub fn hash(&self) -> String {
        match *self {}
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, _: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {}
    }
}

pub(crate) fn replay(_statement: Statement, _lines: &mut Lines) -> Result<Verdict, Fault> {
    Err(Fault::UnknownKind(KIND.into()))
}
