//! The rules when Breaker attacks in a Maker-Breaker game: touch every set within a number of stones.

use gamecert_check::game::{BySide, Side};

use super::bits::{Bits, Spot};
use super::lemma::{Lemma, Proven, Rule, UNBOUNDED};
use super::rules::{Choices, Pieces, Position, Rules};
use super::setup::Setup;
use crate::games::positional::symmetry::Group;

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

    /// Maker's win by more disjoint sets than Breaker has stones.
    fn too_many_bars(position: &Position<W>) -> Option<Proven<W>> {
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
        let (sets, stones) = (&position.sets.maker, position.stones.maker);
        choices.weights.fill(0.0);
        for &set in sets {
            let weight = 0.6f32.powi((set - stones).len().min(40) as i32);
            (set - stones).into_iter().for_each(|spot| choices.weights[spot as usize] += weight);
        }
        choices.set_aside = Bits::NONE;
        choices.effort = BySide { maker: 1.0, breaker: 1.0 };
        None
    }

    fn symmetries(&self) -> Group {
        self.setup.symmetries(&BySide { maker: self.sets.clone(), breaker: vec![] })
    }

    fn can_index(&self, _: Side, _: u32) -> bool {
        true
    }
}
