//! Move order and first proof numbers by the model, for an attack on a wide board.

use std::sync::Arc;

use gamecert_check::game::{BySide, Side};

use super::move_order::dominated;
use crate::driver::Technique;
use crate::games::positional::search::bits::{Bits, Spot};
use crate::games::positional::search::lemma::UNBOUNDED;
use crate::games::positional::search::model::{Activations, Graph, Model, Situation, rough_exp2};
use crate::games::positional::search::proof_numbers::{Exponents, Selection};
use crate::games::positional::search::rules::{Choices, Position};
use crate::games::positional::search::setup::Setup;

/// The model sees the shortest sets, up to about so many cells in all: the attacker's, and the defender's.
const MOST_SEEN: [u32; 2] = [1500, 700];
/// Longer sets are seen or left out together.
const LONGEST_COUNTED: u8 = 15;
/// The numbers of a forced move. They are below any threshold, so the search goes straight on.
const FORCED: f32 = 1e-3;

/// The model's costs take no account of lemmas that are used again, so the search counts only a share of their bits:
/// of the lower cost, and of what the higher adds to it.
pub const TRUST: [f32; 2] = [0.65, 0.25];

pub const ATTACKER: Selection = Selection {
    winning: Exponents { by_weight: 0.88, by_place: 0.62 },
    refuting: Exponents { by_weight: -0.9, by_place: 0.3 },
    additivity: 0.87,
    epsilon: 0.45,
    epsilon_growth: 0.5,
    by_work: 0.08,
};

pub const DEFENDER: Selection = Selection {
    winning: Exponents { by_weight: 2.3, by_place: 2.0 },
    refuting: Exponents { by_weight: -0.5, by_place: 0.0 },
    additivity: 0.9,
    epsilon: 0.09,
    epsilon_growth: 0.6,
    by_work: 0.08,
};

/// Whether the model suits a game with these sets: they overlap, and no cell's sets reach across the board.
pub fn is_wide<const W: usize>(spots: usize, sets: &[Bits<W>]) -> bool {
    const LEAST_CELLS: usize = 58;
    if spots < LEAST_CELLS || sets.len() < spots {
        return false;
    }
    let (mut reach, mut pairs) = (vec![Bits::<W>::NONE; spots], 0);
    for &set in sets {
        set.into_iter().for_each(|spot| reach[spot as usize] |= set);
        pairs += u64::from(set.len()).pow(2);
    }
    let distinct: u64 = reach.iter().map(|cells| u64::from(cells.len())).sum();
    5 * distinct < 3 * pairs && 5 * distinct < 3 * (spots as u64).pow(2)
}

pub struct Estimator<const W: usize> {
    pub model: Arc<Model>,
    pub graph: Graph,
    pub activations: Activations,
    overlaps: Vec<f32>,
    /// For each spot, its cell in the graph.
    cell_of: Vec<u16>,
    /// For each cell of the graph, by its spot: the free cells that lie in every set through it.
    along: Vec<Bits<W>>,
    /// What is missing from the sets that the model sees, the attacker's first.
    seen: Vec<Bits<W>>,
    lacks: Vec<u8>,
    centralities: Vec<f32>,
}

impl<const W: usize> Estimator<W> {
    pub fn new(spots: usize, attacks: &[Bits<W>], model: Arc<Model>) -> Self {
        let (graph, activations, overlaps, seen, lacks) = Default::default();
        let (cell_of, along, centralities) =
            (vec![0; spots], vec![Bits::ALL; spots], centralities(spots, attacks));
        Estimator { model, graph, activations, overlaps, cell_of, along, seen, lacks, centralities }
    }

    /// Fills `choices` for `moves`. If every set and free cell was looked at, returns what lies along each cell.
    #[inline(always)]
    pub fn weigh(
        &mut self,
        setup: &Setup,
        position: &Position<W>,
        moves: Bits<W>,
        choices: &mut Choices<W>,
    ) -> Option<&[Bits<W>]> {
        if moves.len() == 1 {
            (choices.effort, choices.set_aside) = (BySide::from_fn(|_| FORCED), Bits::NONE);
            return None;
        }
        let (cells, is_whole) = self.evaluate(setup, position, choices.answers);
        self.favour_the_centre(setup, position);
        choices.set_aside = moves - cells;
        if is_whole && setup.uses(Technique::Domination) {
            choices.set_aside |= dominated(&self.along, moves & cells);
        }
        self.read_estimates(setup, position, moves - choices.set_aside, choices);
        (is_whole && moves == position.live - position.taken()).then_some(&self.along)
    }

    /// Fills the graph and runs the model. Returns the graph's cells, and whether it has all the sets.
    #[inline(always)]
    pub fn evaluate(&mut self, setup: &Setup, position: &Position<W>, answers: Bits<W>) -> (Bits<W>, bool) {
        self.graph.clear();
        self.seen.clear();
        let attacks_left_out = self.add_shortest_sets(position, setup.attacker, MOST_SEEN[0]);
        let attacks = self.seen.len();
        let left_out = [attacks_left_out, self.add_shortest_sets(position, !setup.attacker, MOST_SEEN[1])];
        let cells = self.seen.iter().fold(Bits::NONE, |cells, &missing| cells | missing);
        for spot in cells {
            (self.cell_of[spot as usize], self.along[spot as usize]) =
                (self.graph.spots.len() as u16, Bits::ALL);
            self.graph.spots.push(spot);
            self.graph.is_candidate.push(answers.has(spot));
        }
        for (index, &missing) in self.seen.iter().enumerate() {
            for spot in missing {
                self.graph.members.push(self.cell_of[spot as usize]);
                self.along[spot as usize] &= missing;
            }
            self.graph.end_set(index < attacks, missing.len() as usize);
        }
        let situation = Situation {
            attacker_moves: setup.turn(position.phase).mover == setup.attacker,
            runs: setup.runs(position.phase),
            budget: Some(position.budget).filter(|&budget| budget != UNBOUNDED),
            is_threatened: answers != Bits::ALL,
            left_out,
        };
        self.graph.finish(&situation, &mut self.overlaps);
        self.model.evaluate(&self.graph, &mut self.activations);
        (cells, left_out == [0, 0])
    }

    /// Takes the sets of one lack together, and at least the shortest. Returns how many it leaves out.
    #[inline(always)]
    fn add_shortest_sets(&mut self, position: &Position<W>, side: Side, most_cells: u32) -> usize {
        let (sets, own, before) = (&position.sets[side], position.stones[side], self.seen.len());
        self.lacks.clear();
        self.lacks.extend(sets.iter().map(|&set| (set - own).len().min(LONGEST_COUNTED.into()) as u8));
        let (mut longest, mut cells) = (LONGEST_COUNTED, 0);
        if self.lacks.iter().map(|&lack| u32::from(lack)).sum::<u32>() > most_cells {
            let is_too_many = |&lack: &u8| {
                let added = u32::from(lack) * self.lacks.iter().map(|&it| u32::from(it == lack)).sum::<u32>();
                cells += added;
                cells > most_cells && cells > added
            };
            longest = (1..=longest).find(is_too_many).map_or(longest, |lack| lack - 1);
        }
        let short = sets.iter().zip(&self.lacks).filter(|(_, lack)| **lack <= longest);
        self.seen.extend(short.map(|(&set, _)| set - own));
        sets.len() - (self.seen.len() - before)
    }

    /// The model sees only a few steps from each cell, so it cannot tell where the first stones have the most room.
    #[inline(always)]
    fn favour_the_centre(&mut self, setup: &Setup, position: &Position<W>) {
        let stones = position.stones[setup.attacker].len() as usize + setup.game.placed[setup.attacker].len();
        // First moves near the centre are translates of each other, so trying several would only repeat the work.
        let exponent = if stones == 0 { 1000.0 } else { 6.0 / stones as f32 };
        if setup.turn(position.phase).mover == setup.attacker {
            for (logit, &spot) in self.activations.logits.iter_mut().zip(&self.graph.spots) {
                *logit += exponent * self.centralities[spot as usize];
            }
        }
    }

    /// The model's costs are for all its candidates, of which known lemmas may have left only some `moves`.
    #[inline(always)]
    fn read_estimates(
        &self,
        setup: &Setup,
        position: &Position<W>,
        moves: Bits<W>,
        choices: &mut Choices<W>,
    ) {
        let Activations { costs, logits, .. } = &self.activations;
        let candidates =
            || logits.iter().zip(&self.graph.is_candidate).filter(|(_, is)| **is).map(|(&logit, _)| logit);
        let most = candidates().fold(f32::MIN, f32::max);
        let total: f32 = candidates().map(|logit| rough_exp2(logit - most)).sum();
        let mut shortfall: f32 = 16.0;
        for spot in moves {
            let logit = logits[self.cell_of[spot as usize] as usize];
            choices.weights[spot as usize] = rough_exp2(logit - most);
            shortfall = shortfall.min(most - logit);
        }
        let (attacker, mover) = (setup.attacker, setup.turn(position.phase).mover);
        let (selection, least) =
            (if mover == attacker { ATTACKER } else { DEFENDER }, costs[0].min(costs[1]).max(0.0));
        let bits = |side: Side| {
            (TRUST[0] * least + TRUST[1] * (costs[usize::from(side != attacker)] - least)).min(60.0)
        };
        choices.effort[mover] = rough_exp2(bits(mover) + selection.winning.by_weight * shortfall);
        choices.effort[!mover] =
            rough_exp2(bits(!mover) + selection.refuting.by_weight * shortfall) / total.max(1.0);
    }
}

/// In bits: how many walks of a few steps through the sets end at each spot.
fn centralities<const W: usize>(spots: usize, sets: &[Bits<W>]) -> Vec<f32> {
    let mut walks = vec![1.0f32; spots];
    for _ in 0..6 {
        let mut next = vec![1e-6; spots];
        for &set in sets {
            let total: f32 = set.into_iter().map(|spot: Spot| walks[spot as usize]).sum();
            set.into_iter().for_each(|spot| next[spot as usize] += total);
        }
        let most = next.iter().copied().fold(0.0, f32::max);
        walks = next.into_iter().map(|count| count / most).collect();
    }
    walks.into_iter().map(f32::log2).collect()
}
