//! Searches, writes the certificate, and has the checker replay it against the rules.

use std::io::BufRead;
use std::ops::Deref;
use std::time::{Duration, Instant};

use gamecert_check::rules::{Claim, START};

use super::search::Search;
use super::table::{Table, UNBOUNDED};
use super::watched::Watched;
use super::{Error, Parts, Question, TryRules, Verdict, answer, export};
use crate::base::limits::{Limits, Stop};

/// A checked answer with its proof. It dereferences to the verdict, and so to the answer.
#[derive(Debug)]
#[non_exhaustive]
pub struct Solution<P> {
    pub verdict: Verdict<P>,
    /// Uncompressed.
    pub certificate: Vec<u8>,
    /// The distinct positions that the search generated: the start, and all that `moves` returned.
    pub positions: usize,
    pub solve_time: Duration,
    pub check_time: Duration,
    /// The limit that left a part of the answer open.
    pub stopped: Option<Stop>,
}

impl<P> Deref for Solution<P> {
    type Target = Verdict<P>;

    fn deref(&self) -> &Verdict<P> {
        &self.verdict
    }
}

/// Decides whether the player wins, on the caller's thread, and checks the proof.
///
/// A limit that comes before that is known is an error. One that stops only the further `parts` gives a partial answer.
pub fn solve<R: TryRules>(
    rules: &R,
    question: Question,
    parts: Parts,
    limits: &Limits,
) -> Result<Solution<R::Position>, Error<R::Error>> {
    let started = Instant::now();
    let mut search = Search::new(Table::new(Watched::new(rules, limits))?);
    // The check asks the rules afresh, so it needs memory and time of its own.
    search.table.rules.limits.memory = limits.memory / 3 * 2;
    if parts.openings {
        search.table.expand(question.player, START, UNBOUNDED)?;
    }
    let is_won = answer::wins(&mut search, question.player, question.within)?;
    let sooner = |deadline: Instant| deadline - deadline.saturating_duration_since(started) / 3;
    search.table.rules.limits.deadline = limits.deadline.map(sooner);
    let stopped = match answer::search_parts(&mut search, question, parts, is_won) {
        Err(Error::Stopped(stop @ (Stop::Timeout | Stop::Memory))) => Some(stop),
        result => result.map(|()| None)?,
    };
    let claim = Claim { question, answer: answer::read(&search, question, parts) };
    let mut table = search.into_table();
    table.rules.limits = limits.clone();
    let certificate = export::certificate(&table, claim)?;
    let (positions, solve_time) = (table.graph.position_count(), started.elapsed());

    let rules = table.into_rules(certificate.len());
    let verdict = gamecert_check::rules::check(&rules, &certificate[..])?;
    let stopped = stopped.filter(|_| verdict.answers(question, parts).is_err());
    Ok(Solution {
        verdict,
        certificate,
        positions,
        solve_time,
        check_time: started.elapsed() - solve_time,
        stopped,
    })
}

/// Replays an uncompressed certificate against the rules. [`Verdict::answers`] tests that it is about your question.
pub fn check<R: TryRules>(
    rules: &R,
    certificate: impl BufRead,
    limits: &Limits,
) -> Result<Verdict<R::Position>, Error<R::Error>> {
    Ok(gamecert_check::rules::check(&Watched::new(rules, limits), certificate)?)
}
