//! Chooses a method, states the answer, and has its certificate checked.

use std::sync::Arc;
use std::time::Instant;

use super::index::Index;
use super::rules::lead;
use super::{Answer, Game, Opponent, Player, Proof, Question, Rules, Statement, Strategy};
use super::{attractor, beam, certificate, graph, mirror};
use crate::checker::Finding;
use crate::checker::positional::Outcome;
use crate::limits::{Limits, Stop};
use crate::solve::{EngineKind, Evidence, Opinion, Options, SolveError, poll, require_same};

#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Solution {
    pub statement: Statement,
    pub proof: Proof,
    pub evidence: Evidence,
    /// What the other methods said in a cross-check.
    pub opinions: Vec<Opinion>,
}

impl Solution {
    /// Always there after [`regions`], or with [`EngineKind::Search`].
    pub fn strategy(&self) -> Option<Strategy> {
        Strategy::new(&self.statement, &self.proof)
    }

    /// The name of the method.
    pub fn decided_by(&self) -> &'static str {
        match self.proof {
            Proof::Mirror(_) => "mirror",
            Proof::Line(_) => "beam",
            _ => "attractor",
        }
    }
}

/// Decides `question` at the start. [`EngineKind::Auto`] first tries the proofs that need no table.
pub fn solve(
    game: &Game,
    question: Question,
    options: &Options,
    limits: &Limits,
) -> Result<Solution, SolveError> {
    let (started, rules) = (Instant::now(), rules_for(game, options)?);
    let shortcut = match options.engine {
        EngineKind::Auto if rules.end(&game.start).is_none() => shortcut(&rules, question, options, limits)?,
        _ => None,
    };
    let (answer, proof) = match shortcut {
        Some(found) => found,
        None => by_table(&rules, question, options, false, limits)?,
    };
    let mut solution =
        certify(Statement { game: game.clone(), question, answer }, proof, started, options, limits)?;
    if options.cross_check {
        solution.opinions = cross_check(&solution, &rules, options, limits)?;
    }
    Ok(solution)
}

fn cross_check(
    first: &Solution,
    rules: &Rules,
    options: &Options,
    limits: &Limits,
) -> Result<Vec<Opinion>, SolveError> {
    let Statement { question, answer, .. } = &first.statement;
    let others: Vec<_> =
        ["attractor", "arena"].into_iter().filter(|&name| name != first.decided_by()).collect();
    let options = Options { cross_check: false, ..options.clone() };
    // The first answer holds its certificate, and a table that is up to half as large again.
    let memory = limits.memory.saturating_sub(first.evidence.certificate.len() / 2 * 5);
    poll(&others, first.evidence.solve_time, &Limits { memory, ..limits.clone() }, |place, limits| {
        let second = match others[place] {
            "arena" => graph::answer(rules, *question, &options, limits)?,
            _ => by_table(rules, *question, &options, false, limits)?.0,
        };
        let gist = |answer: &Answer| Answer { first_move: None, ..answer.clone() };
        require_same((first.decided_by(), &gist(answer)), (others[place], &gist(&second)))
    })
}

/// Decides every position for both players.
pub fn regions(
    game: &Game,
    question: Question,
    options: &Options,
    limits: &Limits,
) -> Result<Solution, SolveError> {
    let (started, rules) = (Instant::now(), rules_for(game, options)?);
    let (answer, proof) = by_table(&rules, question, options, true, limits)?;
    certify(Statement { game: game.clone(), question, answer }, proof, started, options, limits)
}

fn rules_for(game: &Game, options: &Options) -> Result<Rules, SolveError> {
    if !matches!(options.engine, EngineKind::Auto | EngineKind::Search) {
        let engine = options.engine;
        return Err(SolveError::Unfit(format!(
            "the engines for PyRat are auto and search, and not {engine}"
        )));
    }
    if !options.without.is_empty() || options.checkpoint.is_some() {
        return Err(SolveError::Unfit(
            "--without and --checkpoint are for positional games, and not for PyRat".into(),
        ));
    }
    Rules::new(game).map_err(|error| SolveError::Unfit(format!("the game is not valid: {error}")))
}

fn shortcut(
    rules: &Rules,
    question: Question,
    options: &Options,
    limits: &Limits,
) -> Result<Option<(Answer, Proof)>, Stop> {
    let lead = lead(&rules.game().start, question.player);
    Ok(match question.opponent {
        Opponent::Any if lead == 0 || (lead < 0 && !options.outcome) => {
            mirror::find(rules.game()).map(|images| {
                let (outcome, openings) =
                    (options.outcome.then_some(Outcome::Draw), options.openings.then(Vec::new));
                (Answer { outcome, openings, ..Answer::default() }, Proof::Mirror(images))
            })
        }
        Opponent::Greedy if !options.shortest && !options.openings => beam::find(rules, question, limits)?
            .map(|line| {
                let (first_move, outcome) = (line.first().copied(), options.outcome.then_some(Outcome::Win));
                (Answer { wins: true, first_move, outcome, ..Answer::default() }, Proof::Line(line))
            }),
        _ => None,
    })
}

fn by_table(
    rules: &Rules,
    question: Question,
    options: &Options,
    with_regions: bool,
    limits: &Limits,
) -> Result<(Answer, Proof), Stop> {
    let (player, start, with_outcome) =
        (question.player, &rules.game().start, options.outcome || with_regions);
    let attackers = if with_outcome { &Player::BOTH[..] } else { &[player] };
    let index = Index::new(rules, question)?;
    let table = Arc::new(attractor::solve(&index, attackers, limits)?);
    let strategy = Strategy::over(index, table.clone());
    let winner = strategy.winner(start);
    let turns = winner.filter(|&(winner, _)| winner == player).map(|(_, turns)| turns);
    let openings = strategy.move_values(player, start).into_iter().flatten();
    let openings = openings.filter(|(_, value)| question.allows(value.turns())).map(|(way, _)| way);
    let answer = Answer {
        wins: turns.is_some(),
        first_move: turns.and_then(|_| strategy.best_move(player, start)),
        moves: turns.filter(|_| options.shortest || with_regions),
        outcome: with_outcome.then_some(match (turns, winner) {
            (Some(_), _) => Outcome::Win,
            (None, Some(_)) => Outcome::Loss,
            (None, None) => Outcome::Draw,
        }),
        openings: options.openings.then(|| openings.collect()),
        regions: with_regions.then(|| strategy.counts()),
    };
    Ok((answer, Proof::Table(table)))
}

fn certify(
    statement: Statement,
    proof: Proof,
    started: Instant,
    options: &Options,
    limits: &Limits,
) -> Result<Solution, SolveError> {
    let text = certificate::write(&statement, &proof, limits)?;
    // The checker's copy of a table takes the place of ours, so only one is in memory.
    let unchecked = options.no_check.then_some(proof);
    let evidence = Evidence::gather(text, started, options, limits)?;
    let proof = match evidence.proved.as_ref().map(|proved| proved.finding()) {
        Some(Finding::Pyrat(verdict)) => verdict.proof.clone(),
        _ => unchecked.expect("a certificate of this kind was checked, or none was"),
    };
    Ok(Solution { statement, proof, evidence, opinions: vec![] })
}
