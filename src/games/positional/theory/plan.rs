//! A criterion that holds: its proof, and the strategy behind it.

use gamecert_check::game::{Cell, Game, Side};
use gamecert_check::positional::criteria::{Criterion, Graph, Reason, Scale, Start};
use gamecert_check::positional::{Claim, Step};

use super::lehman::SwitchingGame;
use super::{Miss, Rule, counted_sets};
use crate::base::certificate::line;
use crate::base::limits::Limits;
use crate::games::positional::heaviest::Heaviest;
use crate::games::positional::proof::{Proof, by_pairing};
use crate::games::positional::rules::owners_at_start;

/// How one side gets its way in a task. Its methods take the game for which it was found.
#[derive(Clone, Debug)]
pub struct Plan {
    rule: Rule,
    claim: Claim,
    method: Method,
}

#[derive(Clone, Debug)]
enum Method {
    Criterion(Criterion),
    Pairs { first: Option<Cell>, pairs: Vec<[Cell; 2]> },
}

impl Plan {
    pub(super) fn by_criterion(
        rule: Rule,
        game: &Game,
        claim: &Claim,
        opening: Vec<Cell>,
        reason: Reason,
    ) -> Result<Self, Miss> {
        Start::new(game, claim).after(&opening).expect("the opening is legal").require(&reason)?;
        Ok(Plan { rule, claim: claim.clone(), method: Method::Criterion(Criterion { opening, reason }) })
    }

    pub(super) fn by_pairs(game: &Game, claim: Claim, pairs: Vec<[Cell; 2]>) -> Self {
        let allowed = || claim.task.first_moves.clone().unwrap_or_else(|| game.legal_first_moves());
        let first = (game.schedule.mover(0) == claim.winner).then(|| allowed().first().copied()).flatten();
        Plan { rule: Rule::Pairing, claim, method: Method::Pairs { first, pairs } }
    }

    /// The plan of a certificate's `criterion` step. `None` if it does not prove the claim, or names no move.
    pub fn from_step(game: &Game, claim: &Claim, step: Criterion) -> Option<Self> {
        let start = Start::new(game, claim).after(&step.opening).ok()?;
        start.require(&step.reason).ok()?;
        let rule = match step.reason {
            Reason::Potential => super::potentials::rule_for(&game.goal, start.bias()),
            Reason::PairDegree => Rule::PairDegree,
            _ => Rule::Lehman,
        };
        Some(Plan { rule, claim: claim.clone(), method: Method::Criterion(step) })
    }

    pub fn rule(&self) -> Rule {
        self.rule
    }

    pub fn winner(&self) -> Side {
        self.claim.winner
    }

    pub fn proof(&self, game: &Game) -> Proof {
        match &self.method {
            Method::Criterion(step) => Proof::new(self.winner(), line(Step::Criterion(step.clone()))),
            Method::Pairs { first, pairs } => by_pairing(game, self.winner(), *first, pairs),
        }
    }

    /// The winner's move after the legal stones `played`, which follow the schedule. `None` on a full board.
    ///
    /// It gets the winner's way if the winner's earlier stones were its own moves.
    pub fn next_move(&self, game: &Game, played: &[Cell]) -> Option<Cell> {
        let mut owners = owners_at_start(game);
        let turns = || game.schedule.turns(played.len());
        played.iter().zip(turns()).for_each(|(cell, side)| owners[cell.index()] = Some(side));
        let stones = |side| turns().filter(|&mover| mover == side).count();
        let is_free = |cell: &Cell| owners[cell.index()].is_none();
        let wanted = match &self.method {
            Method::Pairs { first, .. } if played.is_empty() => *first,
            Method::Pairs { pairs, .. } => {
                let mut halves = pairs.iter().flat_map(|&[a, b]| [(a, b), (b, a)]);
                let is_attacked =
                    |(a, b): &(Cell, Cell)| owners[a.index()] == Some(!self.winner()) && is_free(b);
                halves.find(is_attacked).map(|(_, partner)| partner)
            }
            Method::Criterion(step) => {
                let stones_left =
                    self.claim.task.turns.saturating_sub(stones(self.claim.task.attacker) as u32);
                let opening = step.opening.get(stones(self.winner())).copied();
                opening.or_else(|| self.by_reason(game, step, &owners, stones_left))
            }
        };
        wanted.filter(is_free).or_else(|| (0..owners.len()).map(Cell::new).find(is_free))
    }

    fn by_reason(
        &self,
        game: &Game,
        step: &Criterion,
        owners: &[Option<Side>],
        stones_left: u32,
    ) -> Option<Cell> {
        let start = Start::new(game, &self.claim).after(&step.opening).ok()?;
        let mend = |graph, terminals: &[usize]| {
            SwitchingGame::new(graph, terminals, &Limits::default()).ok()?.best_move(self.winner())
        };
        match &step.reason {
            Reason::Potential => {
                let scale = Scale::new(&game.goal, start.bias()).ok()?;
                Heaviest::new(scale, start.attackers_sets(), owners, !self.winner(), stones_left).cell()
            }
            Reason::PairDegree => {
                Heaviest::new(Heaviest::halving(), counted_sets(game, &start), owners, Side::Maker, u32::MAX)
                    .cell()
            }
            Reason::Trees(trees) => {
                // Keeping to the trees keeps the bound on Maker's stones.
                let mut graph = Graph::new(&game.goal, owners).ok()?;
                let all = std::mem::replace(&mut graph.edges, vec![None; owners.len()]);
                trees.iter().flatten().for_each(|cell| graph.edges[cell.index()] = all[cell.index()]);
                let terminals = Vec::from_iter(0..graph.terminals);
                mend(graph, &terminals)
            }
            Reason::Forests { ends, .. } => {
                mend(Graph::new(&game.goal, owners).ok()?, &ends.map(|end| end as usize))
            }
            Reason::Cut(cut) => cut.iter().copied().find(|cell| owners[cell.index()].is_none()),
            _ => None,
        }
    }
}
