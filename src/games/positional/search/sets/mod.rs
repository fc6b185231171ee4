//! The rules of games in which both sides' goals are sets to fill: Maker-Breaker and strong games.
//!
//! A position lists the sets that each side can still fill. The attacker's list leaves out those that are too
//! slow and, once the defender has no sets, those that hold a smaller one.

mod commitment;
mod estimates;
mod evaluate;
mod heuristics;
mod lists;
mod move_order;
mod pairing;
mod pieces;
mod potential;
mod threat_search;

use gamecert_check::game::{BySide, Side};

use super::bits::{Bits, Spot};
use super::cpu::with_best_instructions;
use super::lemma::{Proven, UNBOUNDED};
use super::model::Model;
use super::outlook::{Guide, Outlook};
use super::proof_numbers::Selection;
use super::rules::{Choices, Handicap, Piece, Pieces, Position, Rules};
use super::setup::Setup;
use crate::base::mix::mix;
use crate::driver::Technique;
use crate::games::positional::symmetry::Group;
use commitment::Commitments;
pub use estimates::Estimator;
#[cfg(any(test, feature = "training"))]
pub use estimates::TRUST;
use heuristics::Heuristics;
use lists::{FREE_SUBSET_TESTS, keep_where};
use move_order::MoveOrder;
use pairing::PairingSearch;
use threat_search::ThreatSearch;

/// The most pairs of sets that are compared at the start.
const FIRST_SUBSET_TESTS: usize = 30_000_000;

pub struct SetRules<'a, const W: usize> {
    setup: &'a Setup<'a>,
    sets: BySide<Vec<Bits<W>>>,
    move_order: MoveOrder<W>,
    /// On a wide board it takes the place of `move_order` while an attack is expected.
    estimator: Option<Estimator<W>>,
    threat_search: ThreatSearch<W>,
    pairing_search: PairingSearch<W>,
    commitments: Commitments,
    outlook: Outlook,
    /// The heuristic parameters until a defence is expected.
    usual: &'static Heuristics,
    shrunk: Vec<Bits<W>>,
    earned_subset_tests: usize,
}

impl<'a, const W: usize> SetRules<'a, W> {
    pub fn new(setup: &'a Setup<'a>) -> Self {
        let (spots, sets) = (setup.cells.len(), BySide::from_fn(|side| setup.sets_of::<W>(side)));
        let heuristics = heuristics::of(&sets[setup.attacker], !sets[!setup.attacker].is_empty());
        let is_wide = || setup.uses(Technique::Model) && estimates::is_wide(spots, &sets[setup.attacker]);
        let model = setup
            .model
            .clone()
            .or_else(|| is_wide().then(|| Model::trained(setup.has_sets(!setup.attacker))));
        SetRules {
            estimator: model.map(|model| Estimator::new(spots, &sets[setup.attacker], model)),
            setup,
            sets,
            move_order: MoveOrder::new(spots, heuristics),
            threat_search: ThreatSearch::new(spots),
            pairing_search: PairingSearch::new(spots),
            commitments: Commitments::new(spots),
            outlook: Outlook::Attack,
            usual: heuristics,
            shrunk: vec![],
            earned_subset_tests: 100 * FREE_SUBSET_TESTS,
        }
    }

    #[inline(always)]
    fn weigh_inline(
        &mut self,
        position: &Position<W>,
        moves: Bits<W>,
        choices: &mut Choices<W>,
    ) -> Option<Pieces<W>> {
        let uses_model = self.guide() == Guide::Model;
        let along = match self.estimator.as_mut().filter(|_| uses_model) {
            Some(estimator) => estimator.weigh(self.setup, position, moves, choices),
            None => self.move_order.weigh(self.setup, position, moves, choices),
        }?;
        let may_split =
            self.setup.turn(position.phase).starts_round && position.sets[!self.setup.attacker].is_empty();
        let may_use = |technique: Technique| may_split && self.setup.uses(technique);
        let pieces = may_use(Technique::Pieces).then(|| pieces::find(self.setup, position, along));
        let may_commit = self.outlook >= Outlook::Open && may_use(Technique::Commitments);
        pieces.flatten().or_else(|| may_commit.then(|| self.commitments.offer(self.setup, position))?)
    }
}

impl<const W: usize> Rules<W> for SetRules<'_, W> {
    fn expect(&mut self, outlook: Outlook) {
        if outlook != self.outlook {
            self.outlook = outlook;
            let is_defensive = self.guide() == Guide::Defensive;
            self.move_order.go_by(if is_defensive { &heuristics::DEFENSIVE } else { self.usual });
        }
    }

    fn selection(&self, mover: Side) -> Selection {
        let is_attacker = mover == self.setup.attacker;
        match self.guide() == Guide::Model {
            true if is_attacker => estimates::ATTACKER,
            true => estimates::DEFENDER,
            false => self.move_order.for_mover(is_attacker).selection,
        }
    }

    fn guide(&self) -> Guide {
        match self.outlook {
            Outlook::Attack if self.estimator.is_some() => Guide::Model,
            Outlook::Defence | Outlook::Region => Guide::Defensive,
            _ => Guide::Plain,
        }
    }

    fn symmetries(&self) -> Group {
        self.setup.symmetries(&self.sets)
    }

    fn can_index(&self, side: Side, _: u32) -> bool {
        side == self.setup.attacker
    }

    fn start(&mut self, budget: u32) -> Position<W> {
        let mut position = Position { sets: self.sets.clone(), budget, ..Position::default() };
        let is_race = !position.sets[!self.setup.attacker].is_empty();
        let sets = &mut position.sets[self.setup.attacker];
        sets.retain(|set| set.len() <= budget);
        if !is_race && sets.len() * sets.len() <= FIRST_SUBSET_TESTS {
            // The sets come shortest first.
            let mut minimal: Vec<Bits<W>> = vec![];
            for &set in sets.iter() {
                let shorter = &minimal[..minimal.partition_point(|small| small.len() < set.len())];
                if !shorter.iter().any(|small| small.is_within(set)) {
                    minimal.push(set);
                }
            }
            *sets = minimal;
        }
        self.update_key(&mut position);
        position
    }

    fn play(&mut self, position: &Position<W>, spot: Spot, child: &mut Position<W>) {
        with_best_instructions!(play_sets, self.play_inline(position, spot, child));
    }

    fn evaluate(&mut self, position: &Position<W>, choices: &mut Choices<W>) -> Option<Proven<W>> {
        with_best_instructions!(evaluate_sets, self.evaluate_inline(position, choices))
    }

    fn weigh(
        &mut self,
        position: &Position<W>,
        moves: Bits<W>,
        choices: &mut Choices<W>,
    ) -> Option<Pieces<W>> {
        with_best_instructions!(weigh_sets, self.weigh_inline(position, moves, choices))
    }

    fn cut(&mut self, position: &Position<W>, piece: &Piece<W>, child: &mut Position<W>) {
        let attacker = self.setup.attacker;
        (child.stones, child.phase, child.budget) = (position.stones, position.phase, position.budget);
        (child.is_whole, child.handicap, child.caution) = (false, position.handicap, position.caution);
        child.pairs.clone_from(&position.pairs);
        child.is_paired = matches!(piece, Piece::Paired(_));
        child.sets[!attacker].clear();
        child.sets[attacker].clone_from(&position.sets[attacker]);
        let (blockers, gains): (Bits<W>, Bits<W>) = match *piece {
            Piece::Part(cells) => (position.live - position.taken() - cells, Bits::NONE),
            Piece::Exchange(threat) => (Bits::only(threat.answer), Bits::only(threat.attack)),
            Piece::Paired([a, b]) => {
                keep_where(&mut child.sets[attacker], |set| !(set.has(a) && set.has(b)));
                child.pairs.push([a, b]);
                (Bits::NONE, Bits::only(a).with(b))
            }
            Piece::Whole => {
                (child.is_whole, child.caution) =
                    (true, 1.0 - (1.0 - position.caution) * commitment::BOLDNESS_AFTER_FAILURE);
                (Bits::NONE, Bits::NONE)
            }
        };
        child.stones[!attacker] |= blockers;
        keep_where(&mut child.sets[attacker], |set| !set.meets(blockers));
        for spot in gains {
            child.stones[attacker] |= Bits::only(spot);
            self.drop_supersets(child, spot);
        }
        self.update_key(child);
        if child.is_whole {
            child.key = mix(!position.key);
        }
    }

    fn handicapped(&self, position: &Position<W>, traces: Option<Vec<Bits<W>>>) -> Position<W> {
        let (Position { phase, budget, .. }, attacker) = (position, self.setup.attacker);
        let mut harder = match traces {
            Some(traces) => {
                let mut region = Position { phase: *phase, budget: *budget, ..Position::default() };
                (region.sets[attacker], region.handicap) = (traces, Some(Handicap::Region));
                region
            }
            None => Position { handicap: Some(Handicap::Passive), ..position.clone() },
        };
        harder.sets[!attacker].clear();
        self.update_key(&mut harder);
        harder
    }

    fn expiring(&self, position: &Position<W>, spot: Option<Spot>) -> Bits<W> {
        let attacker = self.setup.attacker;
        if position.budget == UNBOUNDED || self.setup.turn(position.phase).mover != attacker {
            return Bits::NONE;
        }
        let played = spot.map_or(Bits::NONE, Bits::only);
        let missing = position.sets[attacker].iter().map(|&set| set - position.stones[attacker]);
        let expiring = missing.filter(|missing| missing.len() == position.budget && !missing.meets(played));
        expiring.fold(Bits::NONE, |cells, missing| cells | missing)
    }

    fn dominators(&self, position: &Position<W>, spot: Spot) -> Bits<W> {
        let attacker = self.setup.attacker;
        if self.setup.turn(position.phase).mover != attacker && position.sets[!attacker].is_empty() {
            // An attack that was proved here never uses a dead cell, so its zone does this job.
            return Bits::NONE;
        }
        let through = position.sets.maker.iter().chain(&position.sets.breaker).filter(|set| set.has(spot));
        through.fold(position.live - position.taken(), |common, &set| common & set).without(spot)
    }
}
