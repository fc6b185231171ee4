//! The rules that put lemmas to a new use: `narrow`, `parts`, and `image` under a declared `symmetry`.

use std::rc::Rc;

use super::board::Board;
use super::family::Family;
use super::lemma::{FOREVER, Lemma, beyond_zone, out_of_reach};
use crate::Fault;
use crate::cells::CellSet;
use crate::game::{BySide, Cell, Phase, Side};

/// A permutation of the free cells that was checked to preserve both aims.
pub(super) struct Symmetry {
    cells: Vec<Cell>,
    /// Where it sends each set of each side's family.
    sets: BySide<Vec<usize>>,
    /// Whether it also sends the attacker's dropped sets to such sets.
    keeps_dropped_sets: bool,
}

impl Board<'_> {
    /// Sound: it only asks for more.
    pub fn narrow(&self, own: &[Cell], zone: &[Cell], cited: Rc<Lemma>) -> Result<Lemma, Fault> {
        let mut lemma = Rc::unwrap_or_clone(cited);
        lemma.own.insert_all(&self.free_cells(own)?);
        lemma.zone.insert_all(&self.free_cells(own.iter().chain(zone))?);
        Ok(lemma)
    }

    /// Sound: each round is played in one part, and leaves the others at the phase where they were.
    pub fn parts(&self, phase: Phase, parts: &[Rc<Lemma>]) -> Result<Lemma, Fault> {
        let family = self.family(self.attacker).ok_or(Fault::WrongGoal)?;
        let schedule = &self.game.schedule;
        let attacks = schedule.cycle.iter().filter(|&&side| side == self.attacker).count();
        let in_cycle = phase as usize >= schedule.opening.len();
        if self.mover(phase)? != self.attacker || !in_cycle || attacks != 1 || schedule.cycle.len() < 2 {
            return Err(Fault::NotAlternating);
        }
        let bound = parts.iter().map(|part| part.bound).min().unwrap_or(FOREVER);
        let (mut own, mut zone) = (self.no_cells(), self.no_cells());
        let mut needs = vec![out_of_reach(bound); family.sets().len()];
        for part in parts {
            part.require(!self.attacker, phase)?;
            if part.goal_cells.is_some() {
                return Err(Fault::PartNotPassive);
            }
            if let Some(cell) = part.zone.first_shared(&zone) {
                return Err(Fault::Overlap(self.name(cell)));
            }
            own.insert_all(&part.own);
            zone.insert_all(&part.zone);
            for (set, &need) in part.needs.iter().enumerate() {
                if beyond_zone(family, set, need.min(out_of_reach(bound)), &part.zone) == 0 {
                    needs[set] = 0;
                }
            }
        }
        Ok(Lemma {
            side: !self.attacker,
            phase: Some(phase),
            bound,
            own,
            zone,
            needs,
            goal_cells: None,
            ends: None,
        })
    }

    pub fn symmetry(&self, map: Vec<Cell>) -> Result<Symmetry, Fault> {
        if map.len() != self.game.cells.len() {
            return Err(Fault::NotSymmetry);
        }
        self.distinct_cells(self.free.iter().map(|cell| &map[cell.index()]))
            .map_err(|_| Fault::NotSymmetry)?;
        if self.family(Side::Maker).is_none() {
            let game = self.game;
            let moves_a_stone =
                game.placed.maker.iter().chain(&game.placed.breaker).any(|&cell| map[cell.index()] != cell);
            let unmoved: Vec<Cell> = (0..map.len()).map(Cell::new).collect();
            if moves_a_stone || game.goal.renumbered(&map) != game.goal.renumbered(&unmoved) {
                return Err(Fault::NotSymmetry);
            }
        }
        let permute = |side: Side| self.family(side).map_or(Ok(vec![]), |family| permute_sets(family, &map));
        let sets = BySide { maker: permute(Side::Maker)?, breaker: permute(Side::Breaker)? };
        let keeps_dropped_sets =
            self.dropped.as_ref().is_none_or(|dropped| permute_sets(dropped, &map).is_ok());
        Ok(Symmetry { cells: map, sets, keeps_dropped_sets })
    }

    pub fn image(&self, symmetry: &Symmetry, lemma: &Lemma) -> Result<Lemma, Fault> {
        lemma.require_ends(None)?;
        // Sound: under an embedding, a win may have come to rest on a dropped set.
        if self.whole_sets.get().is_some() && !symmetry.keeps_dropped_sets {
            return Err(Fault::NotSymmetry);
        }
        let moved = |cells: &CellSet| {
            CellSet::of(self.game.cells.len(), cells.iter().map(|cell| symmetry.cells[cell.index()]))
        };
        let mut needs = lemma.needs.clone();
        for (&image, &need) in symmetry.sets[!lemma.side].iter().zip(&lemma.needs) {
            needs[image] = need;
        }
        let goal_cells = lemma.goal_cells.as_ref().map(moved);
        Ok(Lemma { own: moved(&lemma.own), zone: moved(&lemma.zone), needs, goal_cells, ..*lemma })
    }
}

fn permute_sets(family: &Family, map: &[Cell]) -> Result<Vec<usize>, Fault> {
    let image = |set: &Vec<Cell>| {
        let mut image: Vec<Cell> = set.iter().map(|cell| map[cell.index()]).collect();
        image.sort_unstable();
        family.sets().binary_search(&image).map_err(|_| Fault::NotSymmetry)
    };
    family.sets().iter().map(image).collect()
}
