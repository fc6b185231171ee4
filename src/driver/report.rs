//! An answer together with its certificate and its cost: what a command prints.

use std::collections::BTreeMap;
use std::fmt;
use std::ops::Deref;

use gamecert_check::Proved;
use serde::{Serialize, Serializer};

use super::{Answer, CrossCheck, Details, Solution};
use crate::base::spool::Spool;
use crate::base::text::{bytes, printable, seconds, steps};

/// The result of a [`Request`](super::Request). It dereferences to its [`Answer`], serialises to the fields of
/// `--json`, and displays as the command's text.
///
/// ```
/// let report = gamecert::Request::default().solve("mnk:3,3,3", &Default::default())?;
/// assert_eq!((report.wins, report.checked), (Some(true), true));
/// assert_eq!(serde_json::to_value(&report)?["first_move"], "b2");
/// assert!(report.to_string().starts_with("Maker wins, starting at b2."));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Default, Serialize)]
#[non_exhaustive]
pub struct Report {
    #[serde(flatten)]
    pub answer: Answer,
    /// Why the answer is unknown, or why a part of it is.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reason: Option<String>,
    /// The engine or the criterion that answered.
    pub engine: Option<&'static str>,
    pub checked: bool,
    /// What the checker confirmed, in its own words.
    pub claim: Option<String>,
    pub steps: Option<usize>,
    pub certificate_bytes: Option<usize>,
    pub solve_seconds: Option<f64>,
    pub check_seconds: Option<f64>,
    #[serde(skip_serializing_if = "Vec::is_empty", serialize_with = "by_engine")]
    pub cross_check: Vec<CrossCheck>,
    /// A drawing that was asked for. It is shown in place of the words.
    #[serde(rename = "text", skip_serializing_if = "Option::is_none")]
    pub picture: Option<String>,
    /// Uncompressed.
    #[serde(skip)]
    pub certificate: Option<Vec<u8>>,
    /// In place of `certificate`, as in [`Solution`].
    #[serde(skip)]
    pub spool: Option<Spool>,
    /// As in [`Evidence`](super::Evidence).
    #[serde(skip)]
    pub lrat: Option<String>,
    #[serde(rename = "game_hash")]
    pub(crate) identity: Option<Identity>,
}

/// Hashing a large game takes seconds, so it waits until someone asks.
#[derive(Debug)]
pub(crate) enum Identity {
    Proved(Box<Proved>),
    Hash(String),
}

/// The fields of a question that got no answer, which are all null.
#[derive(Debug, Serialize)]
struct Unanswered(BTreeMap<&'static str, ()>);

impl Report {
    /// `hash` identifies the game, in case the checker has not seen it.
    pub(crate) fn new(solution: Solution<Answer>, hash: impl FnOnce() -> String) -> Report {
        let Solution { found: mut answer, engine, certificate, spool, evidence, cross_checks } = solution;
        if evidence.proved.is_none() {
            answer.sentence.insert_str(0, "By the engine's word alone: ");
        }
        Report {
            answer,
            engine: Some(engine),
            checked: evidence.proved.is_some(),
            claim: evidence.proved.as_ref().map(Proved::claim),
            steps: Some(evidence.steps),
            certificate_bytes: Some(spool.as_ref().map_or(certificate.len(), |spool| spool.bytes)),
            solve_seconds: Some(evidence.solve_time.as_secs_f64()),
            check_seconds: evidence.check_time.map(|time| time.as_secs_f64()),
            cross_check: cross_checks,
            certificate: spool.is_none().then_some(certificate),
            spool,
            lrat: evidence.lrat,
            identity: Some(
                evidence.proved.map_or_else(|| Identity::Hash(hash()), |it| Identity::Proved(it.into())),
            ),
            ..Report::default()
        }
    }

    /// The same, for an answer of which a limit has left a part open.
    pub(crate) fn cut_short(mut self, reason: impl ToString) -> Report {
        let reason = reason.to_string();
        let remark = printable(&format!(" The rest is unknown: {reason}."));
        if !self.answer.sentence.ends_with(&remark) {
            self.answer.sentence += &remark;
        }
        Report { reason: Some(reason), ..self }
    }

    /// `fields` are those that the details of an answer would have had.
    #[doc(hidden)]
    pub fn unknown(reason: impl ToString, fields: &'static [&'static str]) -> Report {
        let reason = reason.to_string();
        let sentence = printable(&format!("The answer is unknown: {reason}."));
        let details = Unanswered(fields.iter().map(|&field| (field, ())).collect());
        let answer = Answer { sentence, details: Some(Box::new(details)), ..Answer::default() };
        Report { answer, reason: Some(reason), ..Report::default() }
    }

    /// The identity of the game, which no order of its cells or sets changes.
    pub fn game_hash(&self) -> Option<String> {
        self.identity.as_ref().map(Identity::hash)
    }
}

impl Identity {
    pub fn hash(&self) -> String {
        match self {
            Identity::Proved(proved) => proved.hash(),
            Identity::Hash(hash) => hash.clone(),
        }
    }
}

impl Serialize for Identity {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.hash().serialize(serializer)
    }
}

impl Deref for Report {
    type Target = Answer;

    fn deref(&self) -> &Answer {
        &self.answer
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(picture) = &self.picture {
            return f.write_str(picture.trim_end_matches('\n'));
        }
        f.write_str(&self.answer.words(true))?;
        if let (Some(engine), Some(time), Some(count), Some(size)) =
            (self.engine, self.solve_seconds, self.steps, self.certificate_bytes)
        {
            let checked =
                self.check_seconds.map_or("NOT checked".into(), |it| format!("checked in {}", seconds(it)));
            write!(f, "\nSolved by {} in {}.", printable(engine), seconds(time))?;
            write!(f, "\nCertificate {checked}: {}, {}.", steps(count), bytes(size))?;
        }
        self.cross_check.iter().try_for_each(|CrossCheck { engine, stopped }| match stopped {
            None => write!(f, "\nCross-check: {engine} agrees."),
            Some(stop) => write!(f, "\nCross-check: {engine} did not finish, as {stop}."),
        })
    }
}

impl Details for Unanswered {
    fn lines(&self, _: &Answer, _: bool) -> Vec<String> {
        vec![]
    }
}

fn by_engine<S: Serializer>(checks: &[CrossCheck], serializer: S) -> Result<S::Ok, S::Error> {
    serializer
        .collect_map(checks.iter().map(|it| (it.engine, it.stopped.as_ref().map_or("agrees", |_| "unknown"))))
}
