//! Breaks a question into tasks, decides each of them once, and joins their proofs.

use std::time::{Duration, Instant};

use gamecert_check::game::{Cell, Game};
use gamecert_check::positional::{Answer, Outcome, Question, Statement, Step, Task, Verdict};

use super::auto::Deciders;
use super::join::joined;
use super::start;
use crate::base::limits::{Limits, Stop};
use crate::base::spool::Spool;
use crate::driver::{Options, Proposal};
use crate::games::positional::proof::{Proof, ProofWriter, first_line};
use crate::games::positional::theory::Rule;

/// The parts of an answer leave this share of the time for checking the last proof, and more for the earlier ones.
const KEPT_SHARE: f64 = 0.08;
/// Fewer than the checker replays in a second.
const BYTES_PER_SECOND: f64 = 20e6;

struct Decided {
    task: Task,
    proof: Proof,
    criterion: Option<Rule>,
}

pub(super) struct Tasks<'a> {
    game: &'a Game,
    options: &'a Options,
    limits: &'a Limits,
    deciders: Deciders<'a>,
    decided: Vec<Decided>,
    /// Whether a limit may leave a part of the answer open, and the first that has.
    allows_part: bool,
    stop: Option<Stop>,
    started: Instant,
}

impl<'a> Tasks<'a> {
    pub fn new(deciders: Deciders<'a>, allows_part: bool, limits: &'a Limits) -> Self {
        Tasks {
            game: deciders.game,
            options: deciders.options,
            limits,
            deciders,
            decided: vec![],
            allows_part,
            stop: None,
            started: Instant::now(),
        }
    }

    fn answer(&mut self, question: Question) -> Result<Answer, Stop> {
        let main = self.decide(&question.task(self.game, None), self.limits.deadline)?;
        let mut answer =
            Answer { wins: self.decided[main].proof.winner == question.player, ..Answer::default() };
        if self.options.shortest && answer.wins {
            match self.fewest_moves(question, main)? {
                [least, most] if least == most => answer.moves = Some(least),
                bounds => answer.moves_between = Some(bounds),
            }
        }
        if self.options.outcome {
            let rival = Question { player: !question.player, ..question };
            answer.outcome = match answer.wins {
                true => Some(Outcome::Win),
                false => {
                    self.wins(rival, None, 1.0)?.map(|wins| if wins { Outcome::Loss } else { Outcome::Draw })
                }
            };
        }
        if self.options.openings {
            (answer.openings, answer.undecided) =
                self.openings(question).map(|(won, open)| (Some(won), open))?;
        }
        Ok(answer)
    }

    /// Bounds on the fewest moves, which are equal unless a limit came first. `main` is the place of the player's win.
    ///
    /// Small bounds are cheap, so the bound rises from 0. At the latest it stops at all the player's turns.
    fn fewest_moves(&mut self, question: Question, main: usize) -> Result<[u32; 2], Stop> {
        let (game, Decided { task, proof, criterion }) = (self.game, &self.decided[main]);
        let within = |moves| Question { within: Some(moves), ..question };
        let (mut least, mut most) = (0, question.turns(game));
        if let Some(stones) = proof.stones.filter(|&stones| stones < most && task.attacker == question.player)
        {
            let (task, proof) = (within(stones).task(game, None), proof.clone());
            self.decided.push(Decided { task, proof, criterion: *criterion });
            most = stones;
        }
        while least < most {
            match self.wins(within(least), None, 1.0)? {
                Some(true) => most = least,
                Some(false) => {
                    let superseded = least.checked_sub(1).map(|fewer| within(fewer).task(game, None));
                    self.decided.retain(|known| Some(&known.task) != superseded.as_ref());
                    least += 1;
                }
                None => break,
            }
        }
        Ok([least, most])
    }

    /// The first moves after which the player wins, and those that a limit has left open.
    fn openings(&mut self, question: Question) -> Result<(Vec<Cell>, Vec<Cell>), Stop> {
        let (mut winning, mut open, earlier_stop) =
            (vec![], self.game.legal_first_moves(), self.stop.clone());
        // Each gets a short turn first, so that a hard one does not take the time of the easy ones.
        for share in [0.5 / open.len() as f64, 1.0] {
            self.stop.clone_from(&earlier_stop);
            for cell in std::mem::take(&mut open) {
                match self.wins(question, Some(cell), share)? {
                    Some(wins) => winning.extend(wins.then_some(cell)),
                    None => open.push(cell),
                }
            }
        }
        winning.sort_unstable();
        Ok((winning, open))
    }

    /// For a part of the answer. `None` if a limit, or this `share` of the time that is left, leaves it open.
    fn wins(&mut self, question: Question, opening: Option<Cell>, share: f64) -> Result<Option<bool>, Stop> {
        let held: usize = self.decided.iter().map(|known| known.proof.bytes()).sum();
        let early = |end: Instant| {
            let kept = (end - self.started).mul_f64(KEPT_SHARE)
                + Duration::from_secs_f64(held as f64 / BYTES_PER_SECOND);
            let now = Instant::now().min(end);
            now + (end - now).saturating_sub(kept).mul_f64(share)
        };
        let deadline = if self.allows_part { self.limits.deadline.map(early) } else { self.limits.deadline };
        match self.decide(&question.task(self.game, opening), deadline) {
            Ok(index) => Ok(Some(self.decided[index].proof.winner == question.player)),
            Err(stop @ (Stop::Timeout | Stop::Memory | Stop::TooLarge(_))) if self.allows_part => {
                if stop == Stop::Memory {
                    self.deciders.engine = None;
                }
                self.stop.get_or_insert(stop);
                Ok(None)
            }
            Err(stop) => Err(stop),
        }
    }

    /// Returns the task's place in `decided`.
    fn decide(&mut self, task: &Task, deadline: Option<Instant>) -> Result<usize, Stop> {
        if let Some(index) = self.decided.iter().position(|known| known.task == *task) {
            return Ok(index);
        }
        let held: usize = self.decided.iter().map(|known| known.proof.text.len()).sum();
        let (mut proof, criterion) = match start::decided(self.game, task) {
            Some(winner) => {
                self.limits.spend(0).map(|()| (ProofWriter::default().close(winner, vec![]), None))?
            }
            None => {
                let memory = self.limits.memory.checked_sub(held).ok_or(Stop::Memory)?;
                let limits = Limits { memory, deadline, ..self.limits.clone() };
                limits.spend(0)?;
                self.deciders.decide(task, &limits)?
            }
        };
        // The proofs of many claims would fill the memory together. A small one is not worth an open file.
        let (most, length) = (ProofWriter::most_held(self.limits), proof.text.len());
        if let Some(folder) =
            self.limits.scratch.as_ref().filter(|_| held + length > most && length > most / 256)
        {
            proof.spool_text(folder)?;
        }
        self.decided.push(Decided { task: task.clone(), proof, criterion });
        Ok(self.decided.len() - 1)
    }

    /// Answers the question, and joins the proofs of the answer's claims. `stop` gets the limit that left a part open.
    pub fn prove(
        mut self,
        question: Question,
        stop: &mut Option<Stop>,
    ) -> Result<(Proposal<Verdict>, Option<Spool>), Stop> {
        let statement = Statement { answer: self.answer(question)?, game: self.game.clone(), question };
        let claims =
            statement.question.claims(self.game, &statement.answer).expect("the answer is consistent");
        let order = claims
            .iter()
            .map(|claim| self.decide(&claim.task, self.limits.deadline))
            .collect::<Result<Vec<_>, _>>()?;
        // The engine's tables make room for the certificate and the checker.
        self.deciders.engine = None;
        let wins_and_starts =
            statement.answer.wins && self.game.schedule.mover(0) == statement.question.player;
        let first = &self.decided[order[0]];
        let can_name = wins_and_starts && first.criterion != Some(Rule::Chromatic);
        let first_move = can_name.then(|| first_move(&first.proof)).flatten();
        let engine = first.criterion.map_or(self.deciders.kind.name(), Rule::name);
        let names_no_move = order.iter().any(|&index| self.decided[index].criterion == Some(Rule::Chromatic));
        let header = first_line(self.game, statement.question, &statement.answer);
        let proofs = self.decided.into_iter().map(|known| known.proof).collect();
        let (certificate, spool) = joined(header, proofs, &order, self.limits)?;
        *stop = self.stop;
        Ok((Proposal { found: Verdict { statement, first_move, names_no_move }, engine, certificate }, spool))
    }
}

/// The cell that the proof's last step names.
fn first_move(proof: &Proof) -> Option<Cell> {
    let last_line = proof.text.trim_ascii_end().rsplit(|&byte| byte == b'\n').next()?;
    match serde_json::from_slice(last_line).ok()? {
        Step::Criterion(step) => step.opening.first().copied(),
        mut close => close.cites_mut().first()?.cell,
    }
}
