//! Games on graphs: who wins, from where and how soon, and what a scored game is worth. See docs/arenas.md.
//!
//! An [`Arena`] comes from a file, from a [`Draft`], or by [`explore`] from your own [`Rules`].

mod alpha_beta;
mod attractor;
mod edit;
mod explore;
mod formula;
mod positional;
mod prover;
mod scored;

use std::time::Instant;

pub use edit::{with_start, with_targets};
pub(crate) use explore::flattened;
pub use explore::{Explored, Moves, Rules, explore, next_node};
pub use formula::encode;
pub(crate) use positional::{answer_as_arena, is_small};
pub use positional::{of_positional, player_of};

use crate::checker::LONGEST_LINE;
pub use crate::checker::arena::{
    Answer, Arena, Claim, Distances, Draft, End, Maximin, NEVER, Node, Player, Question, Role, Score, State,
    Valuation,
};
use crate::checker::arena::{KIND, Statement, Step};
use crate::limits::{Limits, Stop};
use crate::lines::{first_line, push_line};
use crate::outside::Model;
use crate::solve::{EngineKind, Evidence, Opinion, Options, SolveError, poll, require_same};
use formula::Unrolled;
use prover::Prover;
use scored::Scored;

#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Solution {
    pub claim: Claim,
    /// For each player, with the strategies. Those of a value are in the checker's verdict.
    pub distances: [Distances; 2],
    pub engine: &'static str,
    /// What finding a value took.
    pub visits: Option<Visits>,
    pub evidence: Evidence,
    /// What the other engines said in a cross-check.
    pub opinions: Vec<Opinion>,
}

/// Positions, each counted as often as it is visited.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Visits {
    /// `None` if it did not run.
    pub alpha_beta: Option<u64>,
    /// With no pruning and no table. It stops at `u64::MAX`.
    pub minimax: u64,
}

impl Solution {
    /// Whether it proves that the player who was asked about wins from the start.
    pub fn wins(&self) -> bool {
        self.claim.wins() == Some(true)
    }
}

/// Decides who wins from the start. The default engine gives the player's exact distance at every node.
pub fn solve(
    arena: &Arena,
    question: Question,
    options: &Options,
    limits: &Limits,
) -> Result<Solution, SolveError> {
    let engines =
        [(EngineKind::Search, "attractor"), (EngineKind::Minimax, "minimax"), (EngineKind::Sat, "sat")];
    cross_checked(&engines, options, limits, |engine, options, limits| {
        let (started, mut prover) = (Instant::now(), Prover::new(arena, options, limits));
        let claim = Claim::Win { question, answer: prover.answer(question)? };
        Work::of(prover, claim, engine, started).certify(arena, options, limits)
    })
}

/// Labels every node, with both players' exact distances. A region is cut to the wins `within` so many own moves.
pub fn regions(
    arena: &Arena,
    within: Option<u32>,
    options: &Options,
    limits: &Limits,
) -> Result<Solution, SolveError> {
    let (started, mut prover) = (Instant::now(), Prover::new(arena, options, limits));
    Player::BOTH.into_iter().try_for_each(|player| prover.attract(player))?;
    let won = prover.distances.each_ref().map(|distances| distances.region(within).count());
    Work::of(prover, Claim::Regions { within, won }, "attractor", started).certify(arena, options, limits)
}

/// Finds the maximin value and the principal line. Without a depth, play must not be able to go on for ever.
pub fn value(
    arena: &Arena,
    question: Maximin,
    options: &Options,
    limits: &Limits,
) -> Result<Solution, SolveError> {
    let engines = [(EngineKind::Search, "alpha-beta"), (EngineKind::Minimax, "minimax")];
    cross_checked(&engines, options, limits, |engine, options, limits| {
        let (started, mut steps) = (Instant::now(), vec![]);
        let is_plain = options.engine == EngineKind::Minimax;
        let (answer, visits) =
            Scored { arena, question, limits }.solve(is_plain, |step| push_line(&mut steps, &step))?;
        let distances = Player::BOTH.map(|player| Distances::new(arena, player));
        let work = Work { claim: Claim::Value { question, answer }, distances, steps, engine, started };
        Ok(Solution { visits: Some(visits), ..work.certify(arena, options, limits)? })
    })
}

/// Proves the win in a model of the formula that [`encode`] writes for the same arguments.
pub fn decode(
    arena: &Arena,
    question: Question,
    model: &Model,
    most_clauses: u64,
    limits: &Limits,
) -> Result<Solution, SolveError> {
    let (started, options) = (Instant::now(), Options { engine: EngineKind::Sat, ..Options::default() });
    let unrolled = Unrolled::of_question(arena, question, most_clauses)?;
    unrolled.require_model(model)?;
    let mut prover = Prover::new(arena, &options, limits);
    unrolled.read(|variable| model.holds(variable), &mut prover.distances[question.player.index()]);
    let claim = Claim::Win { question, answer: prover.answer(question)? };
    Work::of(prover, claim, "sat", started).certify(arena, &options, limits)
}

/// Runs the engine that the options name among `engines`, and in a cross-check the others too.
fn cross_checked(
    engines: &[(EngineKind, &'static str)],
    options: &Options,
    limits: &Limits,
    run: impl Fn(&'static str, &Options, &Limits) -> Result<Solution, SolveError>,
) -> Result<Solution, SolveError> {
    let wanted = if options.engine == EngineKind::Auto { EngineKind::Search } else { options.engine };
    let Some(&(_, name)) = engines.iter().find(|engine| engine.0 == wanted) else {
        let known = engines.iter().map(|engine| engine.0.name()).collect::<Vec<_>>().join(", ");
        return Err(SolveError::Unfit(format!(
            "the engines for this question are auto, {known}, and not {wanted}"
        )));
    };
    let mut first = run(name, options, limits)?;
    let (kinds, names): (Vec<_>, Vec<_>) =
        engines.iter().copied().filter(|engine| options.cross_check && engine.0 != wanted).unzip();
    first.opinions = poll(&names, first.evidence.solve_time, limits, |place, limits| {
        let second = run(names[place], &Options { engine: kinds[place], ..options.clone() }, limits)?;
        require_same((name, &gist(&first.claim)), (second.engine, &gist(&second.claim)))
    })?;
    Ok(first)
}

/// The claim without its moves, of which several may be as good.
fn gist(claim: &Claim) -> Claim {
    let mut claim = claim.clone();
    match &mut claim {
        Claim::Win { answer, .. } => answer.first_move = None,
        Claim::Value { answer, .. } => (answer.first_move, answer.line) = (None, vec![]),
        _ => {}
    }
    claim
}

/// An engine's result, before the checker has seen it.
struct Work {
    claim: Claim,
    distances: [Distances; 2],
    steps: Vec<u8>,
    engine: &'static str,
    started: Instant,
}

impl Work {
    fn of(mut prover: Prover, claim: Claim, engine: &'static str, started: Instant) -> Work {
        let mut steps = vec![];
        prover.prove(|step| push_line(&mut steps, &step));
        Work { claim, distances: prover.distances, steps, engine, started }
    }

    fn certify(self, arena: &Arena, options: &Options, limits: &Limits) -> Result<Solution, SolveError> {
        let Work { claim, distances, steps, engine, started } = self;
        let mut text = first_line(KIND, Statement { says: claim.clone(), arena: arena.draft() });
        if text.len() as u64 >= LONGEST_LINE {
            return Err(Stop::TooLarge("the arena does not fit a certificate's line of 1 GiB".into()).into());
        }
        text.extend(steps);
        push_line(&mut text, &Step::Close);
        let evidence = Evidence::gather(text, started, options, limits)?;
        Ok(Solution { claim, distances, engine, visits: None, evidence, opinions: vec![] })
    }
}
