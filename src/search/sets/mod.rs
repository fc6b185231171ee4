//! The rules of games in which both sides' goals are sets to fill: Maker-Breaker and strong games.
//!
//! A position lists the sets that each side can still fill. The attacker's list leaves out those that are too
//! slow and, once the defender has no sets, those that hold a smaller one.

mod pairing;
mod pieces;
mod potential;
mod temper;
mod threats;
mod weights;

use std::sync::Arc;

use super::bits::{Bits, Spot};
use super::cpu::with_best_instructions;
use super::lemma::{Lemma, Proven, Rule, UNBOUNDED};

use super::pricing::Stance;
use super::rules::{Choices, Piece, Pieces, Position, Rules};
use super::setup::Setup;
use super::technique::Technique;

use crate::game::{BySide, Side};
use crate::symmetry::Group;
use pairing::Pairer;
use threats::Hunter;
use weights::Weigher;

/// Pairs of sets that a move may always compare to find supersets.
const FREE_SUBSET_TESTS: usize = 1500;

/// Further comparisons that each superset found earns for later moves.
const TESTS_PER_SUPERSET: usize = 400;

/// The most pairs of sets that are compared at the start.
const FIRST_SUBSET_TESTS: usize = 30_000_000;

pub struct SetRules<'a, const W: usize> {
    setup: &'a Setup<'a>,
    sets: BySide<Vec<Bits<W>>>,
    weigher: Weigher<W>,
    hunter: Hunter<W>,
    pairer: Pairer<W>,
    shrunk: Vec<Bits<W>>,
    earned_subset_tests: usize,
}

/// One side's sets at a glance.
#[derive(Clone, Copy)]
struct Outlook {
    least_lack: u32,
    potential: f32,
}

impl<'a, const W: usize> SetRules<'a, W> {
    pub fn new(setup: &'a Setup<'a>, sets: BySide<Vec<Bits<W>>>) -> Self {
        let spots = setup.cells.len();
        let temper = temper::of(&sets[setup.attacker], !sets[!setup.attacker].is_empty());
        SetRules {
            setup,
            sets,
            weigher: Weigher::new(spots, temper),
            hunter: Hunter::new(spots),
            pairer: Pairer::new(spots),

            shrunk: vec![],
            earned_subset_tests: 100 * FREE_SUBSET_TESTS,
        }
    }

    /// Sound: a set inside the live cells is live, too slow or a superset, so they settle both lists.
    #[inline(always)]
    fn seal(&self, position: &mut Position<W>) {
        let union = |side: Side| position.sets[side].iter().fold(Bits::NONE, |union, &set| union | set);
        let (attack, defence) = (union(self.setup.attacker), union(!self.setup.attacker));
        position.live = attack | defence;
        position.key = (position.taken() & position.live).hash(attack.hash(defence.hash(position.clock())));
    }

    /// Drops the attacker's sets that hold what is left of a set through `spot`.
    #[inline(always)]
    fn drop_supersets(&mut self, position: &mut Position<W>, spot: Spot) {
        if !self.setup.uses(Technique::Supersets) {
            return;
        }
        let attacker = self.setup.attacker;
        let (own, sets) = (position.stones[attacker], &mut position.sets[attacker]);
        self.shrunk.clear();
        self.shrunk.extend(sets.iter().filter(|set| set.has(spot)).map(|&set| set - own));
        let (before, allowed) = (sets.len(), FREE_SUBSET_TESTS + self.earned_subset_tests);
        if self.shrunk.len() * before * W > allowed {
            // The smallest sets lie in the most others.
            self.shrunk.retain(|small| small.len() <= 2);
            self.shrunk.truncate(allowed / before);
        }
        for &small in &self.shrunk {
            let stone = Bits::only(spot);
            let is_superset = |set: Bits<W>| (set & (small | stone)) == small;
            if sets.iter().fold(false, |any, &set| any | is_superset(set)) {
                keep_where(sets, |set| !is_superset(set));
            }
        }
        let spent = (self.shrunk.len() * before * W).saturating_sub(FREE_SUBSET_TESTS);
        self.earned_subset_tests =
            self.earned_subset_tests.saturating_sub(spent) + TESTS_PER_SUPERSET * (before - sets.len());
    }

    #[inline(always)]
    fn outlook(&self, position: &Position<W>, side: Side) -> Outlook {
        let (mut least_lack, mut potential, own) = (u32::MAX, 0u64, position.stones[side]);
        for &set in &position.sets[side] {
            let lack = (set - own).len();
            least_lack = least_lack.min(lack);
            potential += 1 << 32 >> lack.min(63);
        }
        Outlook { least_lack, potential: potential as f32 / (1u64 << 32) as f32 }
    }

    /// A win for whoever has filled a set, or for the mover if it can fill one before the turn passes.
    #[inline(always)]
    fn immediate_win(&self, position: &Position<W>, outlooks: &BySide<Outlook>) -> Option<Proven<W>> {
        let turn = self.setup.turn(position.phase);
        let winner = match outlooks[!turn.mover].least_lack {
            0 => !turn.mover,
            _ if outlooks[turn.mover].least_lack <= turn.run => turn.mover,
            _ => return None,
        };
        let is_nearest =
            |set: &&Bits<W>| (**set - position.stones[winner]).len() == outlooks[winner].least_lack;
        let set = position.sets[winner].iter().find(is_nearest)?;
        Some(threats::fill(self.setup, position, winner, position.phase, *set))
    }

    /// Lists the sets that the opponent would fill on its next turn, as far as they narrow the mover's choice.
    #[inline(always)]
    fn list_direct_threats(&self, position: &Position<W>, threats: &mut Vec<Proven<W>>) {
        let turn = self.setup.turn(position.phase);
        let (rival, run) = (!turn.mover, self.setup.turn(turn.next).run);
        let mut answers = Bits::ALL;
        for &set in &position.sets[rival] {
            let missing = set - position.stones[rival];
            if missing.len() <= run && !answers.is_within(missing) {
                answers &= missing;
                threats.push(threats::fill(self.setup, position, rival, turn.next, set));
            }
        }
    }

    #[inline(always)]
    fn static_defence(&mut self, position: &Position<W>, attack: Outlook) -> Option<Proven<W>> {
        let attacker = self.setup.attacker;
        let (sets, own) = (&position.sets[attacker], position.stones[attacker]);
        let pairs = if self.setup.uses(Technique::Pairing) {
            self.pairer.pair_off(sets, own, attack.potential)
        } else {
            None
        };
        let (zone, rule) = match pairs {
            Some(pairs) => (pairs.iter().flatten().copied().collect(), Rule::Pairing(pairs.into())),
            None if attack.potential < 1.0 && self.setup.uses(Technique::Potential) => {
                potential::defence(sets, own, self.setup.cells.len())?
            }
            None => return None,
        };
        Some(Arc::new(Lemma::plain(!attacker, position.phase, UNBOUNDED, Bits::NONE, zone, rule)))
    }

    #[inline(always)]
    fn play_inline(&mut self, position: &Position<W>, spot: Spot, child: &mut Position<W>) {
        let (mover, attacker) = (self.setup.turn(position.phase).mover, self.setup.attacker);
        self.setup.advance(position, spot, child);
        child.sets.maker.clone_from(&position.sets.maker);
        child.sets.breaker.clone_from(&position.sets.breaker);
        keep_where(&mut child.sets[!mover], |set| !set.has(spot));
        if mover == attacker {
            let (own, budget) = (child.stones[attacker], child.budget);
            if budget != UNBOUNDED {
                keep_where(&mut child.sets[attacker], |set| (set - own).len() <= budget);
            }
            if child.sets[!attacker].is_empty() {
                self.drop_supersets(child, spot);
            }
        }
        self.seal(child);
    }

    #[inline(always)]
    fn survey_inline(&mut self, position: &Position<W>, choices: &mut Choices<W>) -> Option<Proven<W>> {
        let (attacker, turn) = (self.setup.attacker, self.setup.turn(position.phase));
        let (mover, rival) = (turn.mover, !turn.mover);
        if position.sets[attacker].is_empty() {
            let (none, rule) = (Bits::NONE, Rule::Slow(Box::default()));
            return Some(Arc::new(Lemma::plain(
                !attacker,
                position.phase,
                position.budget,
                none,
                none,
                rule,
            )));
        }
        let outlooks = BySide {
            maker: self.outlook(position, Side::Maker),
            breaker: self.outlook(position, Side::Breaker),
        };
        if let Some(win) = self.immediate_win(position, &outlooks) {
            return Some(win);
        }
        if turn.run == 1 && outlooks[rival].least_lack <= self.setup.turn(turn.next).run {
            self.list_direct_threats(position, &mut choices.threats);
        }
        let is_quiet = self.setup.uses(Technique::Threats) && turn.alternates && choices.threats.is_empty();
        if is_quiet
            && outlooks[mover].least_lack == 2
            && let Some(win) = self.hunter.forced_win(self.setup, position, mover, position.phase)
        {
            return Some(win);
        }
        if mover == attacker
            && turn.is_calm
            && let Some(defence) = self.static_defence(position, outlooks[attacker])
        {
            return Some(defence);
        }
        if is_quiet && outlooks[rival].least_lack == 2 {
            choices.threats.extend(self.hunter.forced_win(self.setup, position, rival, turn.next));
        }
        None
    }

    #[inline(always)]
    fn weigh_inline(
        &mut self,
        position: &Position<W>,
        moves: Bits<W>,
        choices: &mut Choices<W>,
    ) -> Option<Pieces<W>> {
        let along = self.weigher.weigh(self.setup, position, moves, choices)?;
        let may_split =
            self.setup.turn(position.phase).starts_round && position.sets[!self.setup.attacker].is_empty();
        if may_split && self.setup.uses(Technique::Pieces) {
            pieces::find(self.setup, position, along)
        } else {
            None
        }
    }
}

impl<const W: usize> Rules<W> for SetRules<'_, W> {
    fn stance(&self, mover: Side) -> Stance {
        self.weigher.taste(mover == self.setup.attacker).stance
    }

    fn symmetries(&self) -> Group {
        self.setup.symmetries(&self.sets)
    }

    fn is_plain(&self, side: Side, _: u32) -> bool {
        side == self.setup.attacker && self.sets[!side].is_empty()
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
        self.seal(&mut position);
        position
    }

    fn play(&mut self, position: &Position<W>, spot: Spot, child: &mut Position<W>) {
        with_best_instructions(
            #[inline(always)]
            || self.play_inline(position, spot, child),
        );
    }

    fn survey(&mut self, position: &Position<W>, choices: &mut Choices<W>) -> Option<Proven<W>> {
        with_best_instructions(
            #[inline(always)]
            || self.survey_inline(position, choices),
        )
    }

    fn weigh(
        &mut self,
        position: &Position<W>,
        moves: Bits<W>,
        choices: &mut Choices<W>,
    ) -> Option<Pieces<W>> {
        with_best_instructions(
            #[inline(always)]
            || self.weigh_inline(position, moves, choices),
        )
    }

    fn cut(&mut self, position: &Position<W>, piece: &Piece<W>, child: &mut Position<W>) {
        let attacker = self.setup.attacker;
        (child.stones, child.phase, child.budget) = (position.stones, position.phase, position.budget);
        match *piece {
            Piece::Part(cells) => child.stones[!attacker] |= position.live - position.taken() - cells,
            Piece::Exchange(threat) => {
                child.stones[attacker] |= Bits::only(threat.attack);
                child.stones[!attacker] |= Bits::only(threat.answer);
            }
        }
        let blockers = child.stones[!attacker];
        child.sets[!attacker].clear();
        child.sets[attacker].clone_from(&position.sets[attacker]);
        keep_where(&mut child.sets[attacker], |set| !set.meets(blockers));
        if let Piece::Exchange(threat) = piece {
            self.drop_supersets(child, threat.attack);
        }
        self.seal(child);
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

/// `Vec::retain` with no branch to mispredict.
#[inline(always)]
fn keep_where<const W: usize>(sets: &mut Vec<Bits<W>>, keep: impl Fn(Bits<W>) -> bool) {
    let mut kept = 0;
    for index in 0..sets.len() {
        let set = sets[index];
        sets[kept] = set;
        kept += usize::from(keep(set));
    }
    sets.truncate(kept);
}
