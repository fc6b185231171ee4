//! One task as the rules see it: the free cells, what each side plays for, and whose turn it is.
//!
//! The placed stones are folded into the goals, so every position here starts from an empty board.

use std::cell::OnceCell;

use super::Task;
use super::embedding::WholeSets;
use super::family::Family;
use super::links::Hubs;
use super::network::{Network, Stones};
use super::quota::Quotas;
use crate::Fault;
use crate::cells::CellSet;
use crate::game::{BySide, Cell, Game, Goal, Phase, Side};

/// What one side plays for.
pub(super) enum Aim<'a> {
    /// Breaker in defence, in a Maker-Breaker game.
    Nothing,
    Fill(Family),
    Quota(Quotas),
    Connect(Network<'a>),
    /// Breaker in attack, in a Maker-Breaker game: put Maker's goal out of reach.
    Block,
}

pub(super) struct Board<'a> {
    pub game: &'a Game,
    pub attacker: Side,
    pub free: CellSet,
    pub aims: BySide<Aim<'a>>,
    /// For virtual connections. Maker's are made when first needed, and Breaker's by a drawing.
    pub hubs: BySide<OnceCell<Hubs>>,
    /// The attacker's sets that are left out of its aim as too long.
    pub dropped: Option<Family>,
    /// Made when the first embedding is declared.
    pub whole_sets: OnceCell<WholeSets<'a>>,
    /// The first phase from which the attacker never moves twice running.
    calm_from: Phase,
}

impl<'a> Board<'a> {
    pub fn new(game: &'a Game, task: &Task) -> Self {
        let cell_count = game.cells.len();
        let free =
            CellSet::of(cell_count, (0..cell_count).map(Cell::new).filter(|&cell| !game.is_placed(cell)));
        let mut dropped = None;
        let mut fill = |side: Side, sets: &[Vec<Cell>]| {
            let blockers = CellSet::of(cell_count, game.placed[!side].iter().copied());
            let open = sets.iter().filter(|set| !set.iter().any(|&cell| blockers.contains(cell)));
            let missing = open.map(|set| set.iter().copied().filter(|&cell| free.contains(cell)).collect());
            // Sound: the attacker has too few turns to fill a longer set.
            let in_time = |set: &Vec<Cell>| side != task.attacker || set.len() <= task.turns as usize;
            let (kept, too_long): (Vec<_>, Vec<_>) = missing.partition(in_time);
            if !too_long.is_empty() {
                dropped = Some(Family::new(cell_count, too_long));
            }
            Aim::Fill(Family::new(cell_count, kept))
        };
        let maker = match &game.goal {
            Goal::Fill { sets } => fill(Side::Maker, sets),
            Goal::Share { share, .. } => Aim::Quota(Quotas::new(game, false, |size| share.of(size))),
            Goal::Lead { lead, .. } => Aim::Quota(Quotas::new(game, true, |_| *lead as usize)),
            Goal::Connect { hubs, terminals } => Aim::Connect(Network::new(game, hubs, terminals)),
        };
        let breaker = match &game.breaker_sets {
            Some(sets) => fill(Side::Breaker, sets),
            None if task.attacker == Side::Breaker => Aim::Block,
            None => Aim::Nothing,
        };
        let schedule = &game.schedule;
        let twice = |&phase: &Phase| {
            [phase, schedule.next(phase)].iter().all(|&p| schedule.mover(p) == task.attacker)
        };
        let calm_from = match (0..schedule.phases()).rfind(twice) {
            Some(phase) if phase as usize >= schedule.opening.len() => Phase::MAX,
            Some(phase) => phase + 1,
            None => 0,
        };
        let (aims, hubs) = (BySide { maker, breaker }, BySide::from_fn(|_| OnceCell::new()));
        Board {
            game,
            attacker: task.attacker,
            free,
            aims,
            hubs,
            dropped,
            whole_sets: OnceCell::new(),
            calm_from,
        }
    }

    /// Whether `side` has its goal when it holds `own` and the opponent holds `theirs`.
    pub fn has_reached(&self, side: Side, own: &CellSet, theirs: &CellSet) -> bool {
        match &self.aims[side] {
            Aim::Nothing => false,
            Aim::Fill(family) => (0..family.sets().len()).any(|set| family.is_within(set, own)),
            Aim::Quota(_) | Aim::Connect(_) => self.maker_distance(own, theirs) == Some(0),
            Aim::Block => !self.has_reached(!side, &self.free.without(own), own),
        }
    }

    /// For a quota or a connection: no fewer further stones reach it, and `None` if no number does.
    pub fn maker_distance(&self, maker: &CellSet, breaker: &CellSet) -> Option<u32> {
        match &self.aims.maker {
            Aim::Quota(quotas) => quotas.distance(maker, breaker),
            Aim::Connect(network) => network.distance(Stones { maker, breaker }),
            _ => Some(0),
        }
    }

    /// The sets that `side` wants to fill, if that is its aim.
    pub fn family(&self, side: Side) -> Option<&Family> {
        match &self.aims[side] {
            Aim::Fill(family) => Some(family),
            _ => None,
        }
    }

    pub fn mover(&self, phase: Phase) -> Result<Side, Fault> {
        let schedule = &self.game.schedule;
        if phase < schedule.phases() { Ok(schedule.mover(phase)) } else { Err(Fault::NoSuchPhase(phase)) }
    }

    pub fn require_no_double_turn(&self, phase: Phase) -> Result<(), Fault> {
        self.mover(phase)?;
        if phase >= self.calm_from { Ok(()) } else { Err(Fault::AttackerMovesTwice) }
    }

    /// Requires the sides to place one stone each in turn, from `phase` on.
    pub fn require_alternation(&self, phase: Phase) -> Result<(), Fault> {
        let schedule = &self.game.schedule;
        self.mover(phase)?;
        let alternates = matches!(schedule.cycle[..], [first, second] if first != second);
        if alternates && phase as usize >= schedule.opening.len() {
            Ok(())
        } else {
            Err(Fault::NotAlternating)
        }
    }

    /// The goal, if it is a connection that Maker attacks.
    pub fn network(&self) -> Result<&Network<'_>, Fault> {
        match &self.aims.maker {
            Aim::Connect(network) if self.attacker == Side::Maker => Ok(network),
            _ => Err(Fault::WrongGoal),
        }
    }

    pub fn no_cells(&self) -> CellSet {
        CellSet::empty(self.game.cells.len())
    }

    pub fn require_free(&self, cell: Cell) -> Result<Cell, Fault> {
        if self.free.contains(cell) { Ok(cell) } else { Err(Fault::NotFree(cell)) }
    }

    pub fn free_cells<'c>(&self, cells: impl IntoIterator<Item = &'c Cell>) -> Result<CellSet, Fault> {
        let mut set = self.no_cells();
        for &cell in cells {
            set.insert(self.require_free(cell)?);
        }
        Ok(set)
    }

    /// As [`Self::free_cells`], for cells that must all differ.
    pub fn distinct_cells<'c>(&self, cells: impl IntoIterator<Item = &'c Cell>) -> Result<CellSet, Fault> {
        let mut set = self.no_cells();
        for &cell in cells {
            if set.contains(cell) {
                return Err(Fault::Overlap(self.name(cell)));
            }
            set.insert(self.require_free(cell)?);
        }
        Ok(set)
    }

    /// The name of a cell that is known to exist.
    pub fn name(&self, cell: Cell) -> String {
        self.game.name(cell).into()
    }
}
