//! The rules when Breaker attacks in a Maker-Breaker game: touch every set within a number of stones.

use gamecert_check::game::{BySide, Side};

use super::bits::{Bits, Spot};
use super::lemma::{Lemma, Proven, Rule, UNBOUNDED};
use super::proof_numbers::{Exponents, Selection};
use super::rules::{Choices, Pieces, Position, Rules};
use super::setup::Setup;
use crate::games::positional::symmetry::Group;

// An evolution strategy fitted these constants, on time. docs/search.md names its games.

/// By the mover: a set weighs this to the power of the cells that it lacks, times a power of its cost.
const WEIGHT_BY_LACK: BySide<f32> = BySide { maker: 0.5, breaker: 0.8 };
const WEIGHT_BY_COST: f32 = 0.35;
/// The stones that Breaker is expected to need, from the sets' costs and from their Erdős–Selfridge potential.
const STONES_BY_COST: f32 = 1.1;
const STONES_BY_POTENTIAL: f32 = -0.4;
/// The doublings of each side's work for each stone that Breaker can spare, and of Breaker's for each that it needs.
const WORK_BY_SLACK: BySide<f32> = BySide { maker: 1.0, breaker: -0.7 };
const WORK_BY_STONES: f32 = 1.4;
const SELECTION: Selection = Selection {
    winning: Exponents { by_weight: 2.2, by_place: 2.5 },
    refuting: Exponents { by_weight: -1.5, by_place: 0.0 },
    additivity: 0.8,
    epsilon: 0.9,
    epsilon_growth: 0.7,
    by_work: 0.0,
};

/// Comparing each two sets takes too long with more.
const MOST_COMPARED_SETS: usize = 64;

pub struct BlockRules<'a, const W: usize> {
    setup: &'a Setup<'a>,
    /// Maker's sets, shortest first.
    sets: Vec<Bits<W>>,
}

impl<'a, const W: usize> BlockRules<'a, W> {
    pub fn new(setup: &'a Setup<'a>, sets: Vec<Bits<W>>) -> Self {
        BlockRules { setup, sets }
    }

    fn update_key(position: &mut Position<W>) {
        position.live = position.sets.maker.iter().fold(position.stones.breaker, |live, &set| live | set);
        let stones = position.stones;
        position.key = (stones.maker & position.live).hash(stones.breaker.hash(position.clock()));
    }

    /// Breaker's win, with no more of its stones than it takes.
    fn touched_all(&self, position: &Position<W>) -> Proven<W> {
        let touches_all = |stones: Bits<W>| self.sets.iter().all(|set| set.meets(stones));
        let stones = position.stones.breaker;
        let own = stones
            .into_iter()
            .fold(stones, |own, spot| if touches_all(own.without(spot)) { own.without(spot) } else { own });
        Lemma::shared(Side::Breaker, position.phase, 0, own, own, Rule::Reached)
    }

    /// What each set lacks, unless Breaker would touch it on the way to touching another.
    fn lacks(position: &Position<W>) -> Vec<Bits<W>> {
        let all = Vec::from_iter(position.sets.maker.iter().map(|&set| set - position.stones.maker));
        let is_minimal = |set: &Bits<W>| {
            all.len() > MOST_COMPARED_SETS || !all.iter().any(|other| other != set && other.is_within(*set))
        };
        all.iter().copied().filter(is_minimal).collect()
    }

    /// The share of one of Breaker's stones that a set takes. Its two busiest cells count, since Maker may take one.
    fn cost(lack: Bits<W>, degrees: &[f32]) -> f32 {
        let top_two =
            |(first, second): (f32, f32), degree: f32| (first.max(degree), second.max(first.min(degree)));
        let (first, second) = lack.into_iter().map(|spot| degrees[spot as usize]).fold((1.0, 1.0), top_two);
        2.0 / (first + second)
    }

    /// Maker's win by more disjoint sets than Breaker has stones.
    fn too_many_bars(position: &Position<W>) -> Option<Proven<W>> {
        if position.sets.maker.len() <= position.budget as usize {
            return None;
        }
        let stones = position.stones.maker;
        let mut by_lack = position.sets.maker.clone();
        by_lack.sort_by_key(|&set| (set - stones).len());
        let (mut bars, mut zone) = (vec![], Bits::NONE);
        for set in by_lack {
            if !(set - stones).meets(zone) {
                bars.push(set - stones);
                zone |= set;
            }
            if bars.len() > position.budget as usize {
                let rule = Rule::Slow(bars.into());
                return Some(Lemma::shared(
                    Side::Maker,
                    position.phase,
                    position.budget,
                    zone & stones,
                    zone,
                    rule,
                ));
            }
        }
        None
    }
}

impl<const W: usize> Rules<W> for BlockRules<'_, W> {
    fn start(&mut self, budget: u32) -> Position<W> {
        let sets = BySide { maker: self.sets.clone(), breaker: vec![] };
        let mut position = Position { sets, budget, ..Position::default() };
        Self::update_key(&mut position);
        position
    }

    fn play(&mut self, position: &Position<W>, spot: Spot, child: &mut Position<W>) {
        self.setup.advance(position, spot, child);
        let blockers = child.stones.breaker;
        child.sets.maker.clear();
        child.sets.maker.extend(position.sets.maker.iter().filter(|set| !set.meets(blockers)));
        Self::update_key(child);
    }

    fn evaluate(&mut self, position: &Position<W>, _: &mut Choices<W>) -> Option<Proven<W>> {
        let sets = &position.sets.maker;
        if sets.is_empty() {
            return Some(self.touched_all(position));
        }
        match sets.iter().find(|set| set.is_within(position.stones.maker)) {
            Some(&set) => {
                Some(Lemma::shared(Side::Maker, position.phase, UNBOUNDED, set, set, Rule::Reached))
            }
            None => Self::too_many_bars(position),
        }
    }

    fn weigh(&mut self, position: &Position<W>, _: Bits<W>, choices: &mut Choices<W>) -> Option<Pieces<W>> {
        let (lacks, weights) = (Self::lacks(position), &mut choices.weights);
        weights.fill(0.0);
        lacks.iter().copied().flatten().for_each(|spot| weights[spot as usize] += 1.0);
        let costs = Vec::from_iter(lacks.iter().map(|&lack| Self::cost(lack, weights)));
        weights.fill(0.0);
        let (by_lack, mut stones) = (WEIGHT_BY_LACK[self.setup.turn(position.phase).mover], 0.0);
        for (lack, cost) in lacks.into_iter().zip(costs) {
            let size = lack.len().min(40) as i32;
            let weight = by_lack.powi(size) * cost.powf(WEIGHT_BY_COST);
            lack.into_iter().for_each(|spot| weights[spot as usize] += weight);
            stones += STONES_BY_COST * cost + STONES_BY_POTENTIAL * 0.5f32.powi(size);
        }
        let stones = stones.max(0.0);
        let slack = (position.budget as f32 - stones).min(stones + 2.0);
        let work = BySide { maker: 0.0, breaker: WORK_BY_STONES * stones };
        choices.effort =
            BySide::from_fn(|side| (work[side] + WORK_BY_SLACK[side] * slack).clamp(-60.0, 60.0).exp2());
        choices.set_aside = Bits::NONE;
        None
    }

    fn selection(&self, _: Side) -> Selection {
        SELECTION
    }

    fn symmetries(&self) -> Group {
        self.setup.symmetries(&BySide { maker: self.sets.clone(), breaker: vec![] })
    }

    fn can_index(&self, _: Side, _: u32) -> bool {
        true
    }
}
