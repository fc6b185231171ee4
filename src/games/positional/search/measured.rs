//! The rules of the goals that have no search of their own. Their leaves come from [`Problem`].

use gamecert_check::game::{BySide, Side};
use gamecert_check::positional::Task;

use super::bits::{Bits, Spot};
use super::lemma::{Lemma, Proven, Rule};
use super::rules::{Choices, Pieces, Position, Rules};
use super::setup::Setup;
use crate::games::positional::lemmas::{self, Problem};
use crate::games::positional::symmetry::Group;

pub struct MeasuredRules<'a> {
    setup: &'a Setup<'a>,
    problem: Problem,
}

impl<'a> MeasuredRules<'a> {
    pub fn new(setup: &'a Setup<'a>) -> Self {
        let task = Task { attacker: setup.attacker, budget: None, turns: u32::MAX, first_moves: None };
        MeasuredRules { setup, problem: Problem::new(setup.game, &task) }
    }

    fn widened<const W: usize>(&self, position: &Position<W>) -> lemmas::Position {
        let stones = |side: Side| {
            lemmas::Bits::of(self.problem.cell_count, self.setup.cells_of(position.stones[side]))
        };
        lemmas::Position { stones: BySide::from_fn(stones), phase: position.phase, turns: position.budget }
    }
}

impl<const W: usize> Rules<W> for MeasuredRules<'_> {
    fn start(&mut self, budget: u32) -> Position<W> {
        let mut position = Position { live: self.setup.all_spots(), budget, ..Position::default() };
        position.key_by_stones();
        position
    }

    fn play(&mut self, position: &Position<W>, spot: Spot, child: &mut Position<W>) {
        self.setup.advance(position, spot, child);
        child.live = position.live;
        child.key_by_stones();
    }

    fn lift(&self, parent: &Position<W>, _: &Position<W>, lemma: Proven<W>) -> Proven<W> {
        let is_breakers = lemma.side == Side::Breaker;
        let Some((own, zone)) =
            is_breakers.then(|| self.problem.not_too_late(&self.widened(parent))).flatten()
        else {
            return lemma;
        };
        let [own, zone] = [own, zone].map(|cells| self.setup.spots_of(&cells.to_vec()));
        Lemma::shared(
            lemma.side,
            lemma.phase,
            lemma.bound,
            lemma.own | own,
            lemma.zone | zone,
            Rule::Narrow(lemma),
        )
    }

    fn evaluate(&mut self, position: &Position<W>, _: &mut Choices<W>) -> Option<Proven<W>> {
        let leaf = self.problem.leaf(&self.widened(position))?;
        let spots = |cells: &lemmas::Bits| self.setup.spots_of(&cells.to_vec());
        let rule = leaf.bars().map_or(Rule::Reached, |bars| Rule::Slow(bars.iter().map(spots).collect()));
        Some(Lemma::shared(leaf.side, position.phase, leaf.bound, spots(&leaf.own), spots(&leaf.zone), rule))
    }

    fn weigh(
        &mut self,
        position: &Position<W>,
        moves: Bits<W>,
        choices: &mut Choices<W>,
    ) -> Option<Pieces<W>> {
        let weights = self.problem.measured_weights(&self.widened(position))?;
        moves
            .into_iter()
            .for_each(|spot| choices.weights[spot as usize] = weights[self.setup.cell(spot).index()]);
        choices.set_aside = Bits::NONE;
        choices.effort = BySide { maker: 1.0, breaker: 1.0 };
        None
    }

    fn symmetries(&self) -> Group {
        self.setup.goal_symmetries()
    }

    fn can_index(&self, _: Side, _: u32) -> bool {
        true
    }
}
