//! Virtual connections: lemmas whose goal is to join two hubs, and the rule that chains them.
//!
//! `links` is the AND rule of Anshelevich, "A hierarchical approach to computer Hex" (2002). The OR rule is `replies`.

use std::rc::Rc;

use super::board::Board;
use super::criteria::Groups;
use super::drawing::Drawing;
use super::lemma::{FOREVER, Lemma};
use super::network::hubs_at_cells;
use crate::Fault;
use crate::game::{Cell, Game, Phase, Side};

/// The hubs by which one side's stones join. The first two are that side's terminals.
pub(super) struct Hubs {
    count: usize,
    at_cell: Vec<Vec<usize>>,
    /// By the side's placed stones.
    joined: Groups,
}

impl Hubs {
    pub fn new(game: &Game, side: Side, hubs: &[impl AsRef<[Cell]>]) -> Self {
        let at_cell = hubs_at_cells(game, hubs);
        let unplaced = Hubs { count: hubs.len(), at_cell, joined: Groups::new(hubs.len()) };
        Hubs { joined: unplaced.joined_by(game.placed[side].iter().copied()), ..unplaced }
    }

    fn joined_by(&self, stones: impl Iterator<Item = Cell>) -> Groups {
        let mut joined = self.joined.clone();
        for pair in stones.flat_map(|cell| self.at_cell[cell.index()].windows(2)) {
            joined.join([pair[0], pair[1]]);
        }
        joined
    }
}

impl Board<'_> {
    /// Gives Breaker its hubs. A second drawing would change what earlier lemmas mean.
    pub fn planar(&self, drawing: &Drawing) -> Result<(), Fault> {
        let hubs = Hubs::new(self.game, Side::Breaker, &drawing.faces(self.game)?);
        self.hubs.breaker.set(hubs).map_err(|_| Fault::DrawnTwice)
    }

    /// Sound: the side answers in the zone where the opponent played, so it gets every cited connection.
    pub fn links(
        &self,
        phase: Phase,
        ends: Option<[u32; 2]>,
        own: &[Cell],
        cited: &[Rc<Lemma>],
    ) -> Result<Lemma, Fault> {
        let (side, network) = (!self.mover(phase)?, self.network()?);
        self.require_alternation(phase)?;
        if network.terminals != 2 {
            return Err(Fault::WrongGoal);
        }
        let hubs = match side {
            Side::Maker => self.hubs.maker.get_or_init(|| Hubs::new(self.game, side, &network.hubs)),
            Side::Breaker => self.hubs.breaker.get().ok_or(Fault::NotDrawn)?,
        };
        let mut own = self.free_cells(own)?;
        cited.iter().for_each(|link| own.insert_all(&link.own));
        let (mut joined, mut zone) = (hubs.joined_by(own.iter()), self.no_cells());
        for link in cited {
            link.require(side, phase)?;
            joined.join(link.ends.ok_or(Fault::WrongEnds)?.map(|hub| hub as usize));
            if let Some(cell) = link.zone.iter().find(|&cell| zone.contains(cell) && !own.contains(cell)) {
                return Err(Fault::Overlap(self.name(cell)));
            }
            zone.insert_all(&link.zone);
        }
        let [one, other] = ends.unwrap_or([0, 1]).map(|hub| hub as usize);
        if one.max(other) >= hubs.count || joined.find(one) != joined.find(other) {
            return Err(Fault::NotReached(side));
        }
        let bounds = cited.iter().map(|link| link.bound);
        let bound = match side {
            Side::Maker => bounds.fold(0, u32::saturating_add),
            Side::Breaker => bounds.fold(FOREVER, u32::min),
        };
        zone.insert_all(&own);
        Ok(Lemma { side, phase: Some(phase), bound, own, zone, needs: vec![], goal_cells: None, ends })
    }
}
