//! Replays gamecert certificates. This crate is all that has to be trusted: it holds no search and no solver.
//!
//! docs/certificates.md specifies the format and gives the reason why each rule is sound.

pub mod arena;
pub mod bundle;
mod cells;
pub mod cnf;
pub mod colouring;
pub mod convention;
mod fault;
pub mod game;
mod hypergraph;
pub mod impartial;
mod lines;
mod lrat;

pub mod pairing;
pub mod plane;
pub mod positional;
pub mod pyrat;
pub mod query;
pub mod rules;
mod words;

use std::io::BufRead;

use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;
use sha2::{Digest, Sha256};

pub use fault::{Fault, Rejection};
pub use hypergraph::describe_sets;
use lines::Lines;
pub use lines::{LONGEST_LINE, decompressed};
pub use lrat::LratFault;
#[doc(hidden)]
pub use words::{counted, shown};

/// The version of the certificate format.
pub const VERSION: u32 = 1;

/// The first line of a certificate. `kind` says how to read the claim and the later lines.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Header<C> {
    pub gamecert: u32,
    pub kind: String,
    pub claim: C,
}

impl<C> Header<C> {
    pub fn new(kind: &str, claim: C) -> Self {
        Header { gamecert: VERSION, kind: kind.into(), claim }
    }
}

/// What a certificate establishes, by its kind.
#[derive(Clone, Debug)]
#[non_exhaustive]
#[allow(clippy::large_enum_variant, reason = "a run makes one")]
pub enum Finding {
    Positional(positional::Verdict),
    Convention(convention::Verdict),
    Colouring(colouring::Verdict),
    Pairing(pairing::Verdict),
    Plane(plane::Verdict),
    Arena(arena::Verdict),
    Impartial(impartial::Verdict),
    Pyrat(pyrat::Verdict),
    /// At least one part. The first is the one that a query is put to.
    Bundle(Vec<Proved>),
}

/// A claim whose proof was replayed to its end. Only [`check`] makes one.
#[derive(Clone, Debug)]
pub struct Proved {
    finding: Finding,
    steps: usize,
}

impl Proved {
    pub fn finding(&self) -> &Finding {
        &self.finding
    }

    pub fn into_finding(self) -> Finding {
        self.finding
    }

    /// The certificates in a bundle, or else this one alone.
    pub fn parts(&self) -> &[Proved] {
        if let Finding::Bundle(parts) = &self.finding { parts } else { std::slice::from_ref(self) }
    }

    /// The number of lines after the first.
    pub fn steps(&self) -> usize {
        self.steps
    }

    /// Identifies the game that the claim is about.
    pub fn hash(&self) -> String {
        match &self.finding {
            Finding::Positional(verdict) => verdict.statement.game.hash(),
            Finding::Convention(verdict) => verdict.statement.game.hash(),
            Finding::Colouring(verdict) => verdict.game.hash(),
            Finding::Pairing(verdict) => verdict.game.hash(),
            Finding::Plane(verdict) => verdict.statement.shape.hash().expect("the shape was checked"),
            Finding::Arena(verdict) => verdict.hash(),
            Finding::Impartial(verdict) => verdict.hash(),
            Finding::Pyrat(verdict) => verdict.hash(),
            Finding::Bundle(parts) => parts[0].hash(),
        }
    }

    /// The claim in plain words.
    pub fn claim(&self) -> String {
        let about_sets = |sentence, game| format!("{sentence} Hypergraph: {}.", describe_sets(game));
        match &self.finding {
            Finding::Arena(verdict) => verdict.to_string(),
            Finding::Impartial(verdict) => verdict.to_string(),
            Finding::Pyrat(verdict) => verdict.to_string(),
            Finding::Bundle(parts) => Vec::from_iter(parts.iter().map(Proved::claim)).join(" "),
            Finding::Positional(verdict) => verdict.to_string(),
            Finding::Convention(verdict) => verdict.to_string(),
            Finding::Colouring(verdict) => about_sets(verdict.sentence(), &verdict.game),
            Finding::Pairing(verdict) => about_sets(verdict.sentence(), &verdict.game),
            Finding::Plane(plane::Verdict { statement, .. }) => {
                format!("{} Game: {}.", statement.sentence(), statement.describe())
            }
        }
    }
}

/// Replays an uncompressed certificate; [`decompressed`] opens any.
pub fn check(mut certificate: impl BufRead) -> Result<Proved, Rejection> {
    let mut lines = Lines::new(&mut certificate);
    let finding = replay(&mut lines).map_err(|fault| lines.reject(fault))?;
    Ok(Proved { finding, steps: lines.steps() })
}

fn replay(lines: &mut Lines) -> Result<Finding, Fault> {
    let header = read_header(lines)?.ok_or(Fault::Empty)?;
    let finding = replay_kind(header, lines)?;
    match lines.next::<serde::de::IgnoredAny>()? {
        Some(_) => Err(Fault::AfterTheEnd),
        None => Ok(finding),
    }
}

fn read_header(lines: &mut Lines) -> Result<Option<Header<Box<RawValue>>>, Fault> {
    match lines.next::<Header<_>>()? {
        Some(header) if header.gamecert != VERSION => Err(Fault::UnknownVersion(header.gamecert)),
        header => Ok(header),
    }
}

/// Replays the lines that prove the claim of `header`.
fn replay_kind(header: Header<Box<RawValue>>, lines: &mut Lines) -> Result<Finding, Fault> {
    let claim = header.claim.get();
    Ok(match header.kind.as_str() {
        positional::KIND => Finding::Positional(positional::replay(serde_json::from_str(claim)?, lines)?),
        convention::KIND => Finding::Convention(convention::replay(serde_json::from_str(claim)?, lines)?),
        colouring::KIND => Finding::Colouring(colouring::replay(serde_json::from_str(claim)?, lines)?),
        pairing::KIND => Finding::Pairing(pairing::replay(serde_json::from_str(claim)?, lines)?),
        plane::KIND => Finding::Plane(plane::replay(serde_json::from_str(claim)?, lines)?),
        arena::KIND => Finding::Arena(arena::replay(serde_json::from_str(claim)?, lines)?),
        impartial::KIND => Finding::Impartial(impartial::replay(serde_json::from_str(claim)?, lines)?),
        pyrat::KIND => Finding::Pyrat(pyrat::replay(serde_json::from_str(claim)?, lines)?),
        bundle::KIND => Finding::Bundle(bundle::replay(serde_json::from_str(claim)?, lines)?),
        rules::KIND => return Err(rules::RulesFault::NoRules.into()),
        _ => return Err(Fault::UnknownKind(header.kind)),
    })
}

/// The SHA-256 of a game's JSON, in hexadecimal.
fn json_hash(game: &impl Serialize) -> String {
    format!("{:x}", Sha256::digest(serde_json::to_vec(game).expect("a game has only strings and integers")))
}
