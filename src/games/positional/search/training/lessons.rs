//! Turns what a search has found about a position into a lesson.
//!
//! The costs are the work that solved it, or else the work so far plus its proof numbers. That is the tree learning of
//! Veness et al., "Bootstrapping from game tree search" (2009). The search stops at the first move that wins, and so
//! never shows that another would have been cheaper. Hence a few moves are also compared by the model's own costs for
//! what they lead to. They are drawn as in Danihelka et al., "Policy improvement by planning with Gumbel" (2022).

use gamecert_check::game::{BySide, Side};
use rand::Rng;
use rand_chacha::ChaCha8Rng;

use super::gradient::Lesson;
use super::pupil::Picked;
use crate::games::positional::search::bits::{Bits, Spot};
use crate::games::positional::search::model::Graph;
use crate::games::positional::search::rules::{Choices, Position, Rules};
use crate::games::positional::search::sets::{Estimator, SetRules, TRUST};
use crate::games::positional::search::setup::Setup;
use crate::games::positional::search::store::Store;
use crate::games::positional::search::transposition::Entry;

/// The two costs add up to at most so many bits. So a loss costs a finite amount, and less if it is hard to prove.
const MOST_BITS: f32 = 60.0;
/// The search has trusted only a share of the lower cost's bits. Undoing all of that would let the costs run away.
const RESTORED: f32 = 1.2;
/// The search's choice of a move counts in full once the position has had so much work.
const WORK_FOR_SHARES: f32 = 12.0;
const COMPARED_MOVES: usize = 6;
/// The spread of the draw of those moves, and how sharply the cheapest is preferred.
const SPREAD: f32 = 1.5;
const SHARPNESS: f32 = 1.5;

/// Maker attacks.
pub struct Teacher<'a, const W: usize> {
    pub setup: &'a Setup<'a>,
    pub store: &'a Store<W>,
    pub rules: SetRules<'a, W>,
    pub estimator: Estimator<W>,
}

fn won_by(winner: Side, bits: f32) -> BySide<f32> {
    BySide::from_fn(|side| if side == winner { bits } else { MOST_BITS })
}

impl<const W: usize> Teacher<'_, W> {
    pub fn lesson(&mut self, (position, answers): &Picked<W>, random: &mut ChaCha8Rng) -> Option<Lesson> {
        let (entry, mover) = (self.store.table.get(position.key)?, self.setup.turn(position.phase).mover);
        let (work, (costs, best)) = (entry.work() as f32, self.found(&entry, mover)?);
        let highest = MOST_BITS - costs.maker.min(costs.breaker).min(MOST_BITS / 2.0);
        let is_solved = matches!(entry, Entry::Solved { .. });
        let weight = if is_solved { 3.0 * work } else { work - 2.0 } / WORK_FOR_SHARES;
        self.estimator.evaluate(self.setup, position, *answers);
        let graph = self.estimator.graph.clone();
        Some(Lesson {
            costs: (is_solved || work > 1.0).then(|| Side::BOTH.map(|side| costs[side].min(highest))),
            compared: self.compared(position, &graph, random),
            shares: if weight > 0.0 { self.shares(position, &graph, best, weight.min(1.0)) } else { vec![] },
            graph,
        })
    }

    /// The costs in bits, and the best move if the mover is winning.
    fn found(&self, entry: &Entry<W>, mover: Side) -> Option<(BySide<f32>, Option<Spot>)> {
        let work = entry.work() as f32;
        let node = match entry {
            Entry::Solved { lemma, .. } => {
                return Some((
                    won_by(lemma.side, work.log2()),
                    lemma.first_move().filter(|_| lemma.side == mover),
                ));
            }
            Entry::Open(node) => node.lock(),
        };
        let best = node.edges.iter().min_by(|a, b| a.numbers[mover].total_cmp(&b.numbers[mover]))?;
        let numbers = self.rules.selection(mover).numbers(&node.edges, mover);
        let bits = BySide::from_fn(|side| (numbers[side] + 2.0 * work).log2());
        let least = bits.maker.min(bits.breaker);
        let costs = BySide::from_fn(|side| RESTORED * least + (bits[side] - least) / TRUST[1]);
        Some((costs, Some(best.option).filter(|_| numbers[mover] < numbers[!mover] && node.split.is_none())))
    }

    /// All of `weight` for the `best` move. A mover that has none does best with those that were most work to refute.
    fn shares(
        &mut self,
        position: &Position<W>,
        graph: &Graph,
        best: Option<Spot>,
        weight: f32,
    ) -> Vec<(u16, f32)> {
        let mut child = Position::default();
        let mut work_after = |spot: Spot| match best {
            Some(best) => f32::from(spot == best),
            None => {
                self.rules.play(position, spot, &mut child);
                self.store.table.get(child.key).map_or(0.0, |entry| entry.work() as f32)
            }
        };
        let works = candidates(graph).map(|cell| (cell, work_after(graph.spots[cell as usize])));
        scaled(works.filter(|&(_, work)| work > 0.0).collect(), weight)
    }

    /// Some cells of `graph`, which was evaluated last, each with its share among them.
    fn compared(
        &mut self,
        position: &Position<W>,
        graph: &Graph,
        random: &mut ChaCha8Rng,
    ) -> Vec<(u16, f32)> {
        let mut gumbel = || -(-random.random_range(1e-6f32..1.0).ln()).log2();
        let logits = &self.estimator.activations.logits;
        let mut moves: Vec<_> =
            candidates(graph).map(|cell| (cell, logits[cell as usize] + SPREAD * gumbel())).collect();
        moves.sort_by(|a, b| b.1.total_cmp(&a.1));
        moves.truncate(COMPARED_MOVES);
        let mover = self.setup.turn(position.phase).mover;
        for (cell, merit) in &mut moves {
            let costs = self.costs_after(position, graph.spots[*cell as usize]);
            // A cheap win is best, and of the losses the one that is hardest to prove.
            *merit = if costs[mover] < costs[!mover] { MOST_BITS - costs[mover] } else { costs[!mover] };
        }
        let best = moves.iter().fold(f32::MIN, |best, (_, merit)| merit.max(best));
        scaled(
            moves.into_iter().map(|(cell, merit)| (cell, (SHARPNESS * (merit - best)).exp2())).collect(),
            1.0,
        )
    }

    /// In bits, after the move and any that are forced.
    fn costs_after(&mut self, position: &Position<W>, spot: Spot) -> BySide<f32> {
        let (mut child, mut choices) = (Position::default(), Choices::default());
        self.rules.play(position, spot, &mut child);
        if let Some(lemma) = self.rules.evaluate(&child, &mut choices) {
            return won_by(lemma.side, 0.0);
        }
        let answers = choices.threats.iter().fold(Bits::ALL, |answers, threat| answers & threat.zone);
        let mut moves = ((answers & child.live) - child.taken()).into_iter();
        match [moves.next(), moves.next()] {
            [None, _] => won_by(!self.setup.turn(child.phase).mover, 0.0),
            [Some(only), None] => {
                let costs = self.costs_after(&child, only);
                BySide::from_fn(|side| (costs[side].exp2() + 2.0).log2())
            }
            _ => {
                self.estimator.evaluate(self.setup, &child, answers);
                let [maker, breaker] = self.estimator.activations.costs;
                BySide { maker, breaker }
            }
        }
    }
}

fn candidates(graph: &Graph) -> impl Iterator<Item = u16> {
    (0..graph.spots.len() as u16).filter(|&cell| graph.is_candidate[cell as usize])
}

fn scaled(shares: Vec<(u16, f32)>, sum: f32) -> Vec<(u16, f32)> {
    let total: f32 = shares.iter().map(|(_, share)| share).sum();
    shares.into_iter().map(|(cell, share)| (cell, sum * share / total)).collect()
}
