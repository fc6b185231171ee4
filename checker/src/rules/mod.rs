//! Certificates that hold only a strategy. They are replayed against the rules that their user has written.
//!
//! docs/rules.md specifies them. A position is named by the moves that lead to it, so all that the checker knows of the
//! game comes from the rules.

mod claim;
mod fault;
mod game;
mod graph;
mod numbering;
mod strategy;

use std::fmt;
use std::hash::Hash;
use std::io::BufRead;
use std::ops::Deref;

use serde::{Deserialize, Serialize};

pub use claim::{Answer, Claim, Obligation};
pub use fault::{Failure, InvalidRules, RulesFault};
pub use game::{End, Moves, Rules, TryRules};
pub use graph::{Graph, Known, Move, START};
use strategy::Strategy;
pub use strategy::{Aim, Heading, Step};

use crate::arena::{Node, Player, Question};
use crate::lines::Lines;
use crate::query::Parts;
use crate::{Fault, Header, Rejection, VERSION};

pub const KIND: &str = "strategy";

/// What follows the first line, and each strategy.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Section {
    Strategy(Heading),
    Close,
}

/// An answer whose strategies were replayed. It dereferences to the answer, and displays as one sentence.
pub struct Verdict<P> {
    pub question: Question,
    pub answer: Answer,
    /// The number of the certificate's lines after the first.
    pub steps: usize,
    graph: Graph<P>,
    /// By player and aim.
    strategies: [[Strategy; 2]; 2],
}

impl<P: Eq + Hash> Verdict<P> {
    /// The label of the proof's move, for whoever is to move. `None` if it has no strategy for that player here.
    pub fn move_at(&self, position: &P) -> Option<&str> {
        self.choice(self.graph.node(position)?)
    }

    /// As [`move_at`](Self::move_at), for the position that these moves lead to from the start.
    pub fn move_after(&self, line: &[impl AsRef<str>]) -> Option<&str> {
        let follow = |node, label| Some(self.graph.find_move(node, label)?.to);
        self.choice(line.iter().map(AsRef::as_ref).try_fold(START, follow)?)
    }

    /// A win goes before a defence.
    fn choice(&self, node: Node) -> Option<&str> {
        let choice = self.strategies.iter().flatten().find_map(|strategy| strategy.choices.get(&node))?;
        Some(self.graph.label(*choice))
    }

    /// Fails unless the answer is to this question, and has these parts in full.
    pub fn answers(&self, question: Question, parts: Parts) -> Result<(), RulesFault> {
        let has_openings = self.openings.as_ref().is_some_and(|all| all.iter().all(|it| it.1.is_some()));
        if question != self.question {
            Err(RulesFault::OtherQuestion)
        } else if parts.shortest && self.wins && self.moves.is_none() {
            Err(RulesFault::Unproved("moves"))
        } else if parts.outcome && self.outcome.is_none() {
            Err(RulesFault::Unproved("outcome"))
        } else if parts.openings && !has_openings {
            Err(RulesFault::Unproved("openings"))
        } else {
            Ok(())
        }
    }
}

impl<P> Deref for Verdict<P> {
    type Target = Answer;

    fn deref(&self) -> &Answer {
        &self.answer
    }
}

impl<P> fmt::Display for Verdict<P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Claim { question: self.question, answer: self.answer.clone() }.fmt(f)
    }
}

impl<P> fmt::Debug for Verdict<P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Verdict { question, answer, .. } = self;
        f.debug_struct("Verdict").field("question", question).field("answer", answer).finish_non_exhaustive()
    }
}

/// Replays an uncompressed certificate against the rules.
pub fn check<R: TryRules>(
    rules: &R,
    mut certificate: impl BufRead,
) -> Result<Verdict<R::Position>, Failure<R::Error, Rejection>> {
    let mut lines = Lines::new(&mut certificate);
    replay(rules, &mut lines).map_err(|failure| match failure {
        Failure::Rules(error) => Failure::Rules(error),
        Failure::Invalid(invalid) => Failure::Invalid(invalid),
        Failure::Rejected(fault) => Failure::Rejected(lines.reject(fault)),
    })
}

fn replay<R: TryRules>(rules: &R, lines: &mut Lines) -> Result<Verdict<R::Position>, Failure<R::Error>> {
    let header: Header<Box<serde_json::value::RawValue>> = lines.next()?.ok_or(Fault::Empty)?;
    if header.gamecert != VERSION {
        return Err(Fault::UnknownVersion(header.gamecert).into());
    } else if header.kind != KIND {
        return Err(RulesFault::OtherKind(header.kind).into());
    }
    let claim: Claim = serde_json::from_str(header.claim.get())?;
    let mut graph = Graph::new(rules.try_start().map_err(Failure::Rules)?);

    let mut strategies =
        Player::BOTH.map(|player| [Aim::Win, Aim::Defend].map(|aim| Strategy::empty(player, aim)));
    let mut is_given = [[false; 2]; 2];
    while let Section::Strategy(heading) = lines.next()?.ok_or(Fault::Unfinished)? {
        let (player, aim) = (heading.player.index(), heading.aim as usize);
        if std::mem::replace(&mut is_given[player][aim], true) {
            return Err(RulesFault::SecondStrategy.into());
        }
        strategies[player][aim] = Strategy::replay(heading, lines, &mut graph, rules)?;
    }

    if claim.answer.openings.is_some() && graph.ask_end(rules, START)?.is_none() {
        graph.ask_player(rules, START)?;
        graph.ask_moves(rules, START)?;
    }
    for Obligation { field, attacker, wins, node, within } in claim.obligations(&graph)? {
        let (player, aim) = if wins { (attacker, Aim::Win) } else { (!attacker, Aim::Defend) };
        if !strategies[player.index()][aim as usize].covers(&mut graph, rules, node, within)? {
            return Err(RulesFault::Unproved(field).into());
        }
    }
    let Claim { question, answer } = claim;
    // Sound: this is the strategy that has just met every bound of the answer from the start.
    let first_move = strategies[question.player.index()][Aim::Win as usize].choices.get(&START);
    if answer.first_move.as_deref() != first_move.filter(|_| answer.wins).map(|&it| graph.label(it)) {
        return Err(RulesFault::Unproved("first_move").into());
    } else if lines.next::<serde::de::IgnoredAny>()?.is_some() {
        return Err(Fault::AfterTheEnd.into());
    }
    rules.poll(graph.bytes()).map_err(Failure::Rules)?;
    Ok(Verdict { question, answer, steps: lines.steps(), graph, strategies })
}
