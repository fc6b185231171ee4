//! The turns to a sure win from every position, checked a layer at a time.
//!
//! A layer must solve `rank = 1 + min over the attacker's moves of max over the defender's answers`, where a game
//! that the attacker has won counts 0 and any other end counts [`NEVER`]. By induction on k, the positions of rank at
//! most k are then exactly those that are surely won within k turns. So the finite ranks are a ranking, and the
//! others a trap.

use std::collections::HashMap;
use std::fmt;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use serde::{Deserialize, Serialize};

use super::game::require;
use super::rules::{self, Greedy};
use super::{Game, Move, Place, PyratFault};

/// The rank of a position that the attacker does not surely win.
pub const NEVER: u16 = u16::MAX;
/// The most cheeses that a [`Layer`] can speak of.
pub const MOST_TABLED_CHEESE: usize = 30;

/// The rules treat both players alike, so a layer speaks of whoever tries to win, and of the other.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Role {
    Attacker,
    Defender,
}

/// The positions that differ only in the players' places.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Layer {
    /// Bit i is set if the start's cheese number i is left.
    pub cheese: u32,
    /// The attacker's, in half points.
    pub lead: i32,
    /// Who has no choice but to head for the nearest cheese.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub greedy: Option<Role>,
}

/// A layer's ranks are a row for each place of the attacker, and a column for each of the defender.
#[derive(Clone, Default)]
pub struct Table(pub HashMap<Layer, Box<[u16]>>);

impl fmt::Debug for Table {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Table of {} layers", self.0.len())
    }
}

/// Holds only layers that were checked.
pub(super) struct Checked<'a> {
    game: &'a Game,
    /// Listed at the first layer, whose length shows that they are few.
    places: Vec<Place>,
    pub table: Table,
}

impl<'a> Checked<'a> {
    pub fn new(game: &'a Game) -> Self {
        Checked { game, places: vec![], table: Table::default() }
    }

    pub fn add(&mut self, layer: Layer, text: &str) -> Result<(), PyratFault> {
        let is_over = rules::is_over(layer.cheese.count_ones() as usize, layer.lead);
        require(layer.cheese <= self.all_cheese()? && !is_over, PyratFault::NoSuchLayer)?;
        require(!self.table.0.contains_key(&layer), PyratFault::LayerTwice)?;
        let ranks = decode(text, rules::place_count(&self.game.maze))?;
        if self.places.is_empty() {
            self.places = rules::places(&self.game.maze);
        }
        self.table.0.insert(layer, ranks);
        self.require_equation(layer)
    }

    pub fn all_cheese(&self) -> Result<u32, PyratFault> {
        let count = self.game.start.cheese.len();
        require(count <= MOST_TABLED_CHEESE, PyratFault::TooMuchCheese).map(|()| (1 << count) - 1)
    }

    pub fn ranks(&self, layer: Layer) -> Result<&[u16], PyratFault> {
        self.table.0.get(&layer).map(|ranks| &ranks[..]).ok_or(PyratFault::MissingLayer(layer))
    }

    fn require_equation(&self, layer: Layer) -> Result<(), PyratFault> {
        let (ranks, size) = (self.ranks(layer)?, self.places.len());
        let eats: Vec<u32> = self.places.iter().map(|&place| self.eats(layer, place)).collect();
        let (moves, answers) =
            (self.successors(layer, Role::Attacker), self.successors(layer, Role::Defender));
        // By the place to which the attacker goes, and the place from which the defender answers.
        let mut worst = Vec::with_capacity(ranks.len());
        for (a, row) in ranks.chunks(size).enumerate() {
            let mut arrivals = row.to_vec();
            for d in (0..size).filter(|&d| eats[a] | eats[d] != 0) {
                arrivals[d] = self.rank(after(layer, eats[a], eats[d]), a, d)?;
            }
            worst.extend(answers.iter().map(|next| next.iter().fold(0, |most, &d| arrivals[d].max(most))));
        }
        for (a, row) in ranks.chunks(size).enumerate() {
            let mut best = vec![NEVER; size];
            for &next in &moves[a] {
                best.iter_mut()
                    .zip(&worst[next * size..])
                    .for_each(|(best, &worst)| *best = worst.min(*best));
            }
            let due = |d: usize| (best[d] != NEVER).then(|| u32::from(best[d]) + 1);
            if let Some(d) = (0..size).find(|&d| turns(row[d]) != due(d)) {
                let places = [self.places[a], self.places[d]];
                return Err(PyratFault::WrongRank { places, stated: turns(row[d]), due: due(d) });
            }
        }
        Ok(())
    }

    /// The turns that the attacker needs if `way` is the first move. The game must not be over.
    pub fn turns_by(&self, layer: Layer, places: [Place; 2], way: Move) -> Result<Option<u32>, PyratFault> {
        self.ranks(layer)?;
        let attacker = rules::step(&self.game.maze, places[0], way);
        let mut worst = 0;
        for d in self.successors(layer, Role::Defender)[self.number(places[1])] {
            let next = after(layer, self.eats(layer, attacker), self.eats(layer, self.places[d]));
            worst = worst.max(self.rank(next, self.number(attacker), d)?);
        }
        Ok(turns(worst).map(|turns| turns + 1))
    }

    /// The turns that the attacker needs. The game must not be over.
    pub fn turns_from(&self, layer: Layer, places: [Place; 2]) -> Result<Option<u32>, PyratFault> {
        self.ranks(layer)?;
        self.rank(layer, self.number(places[0]), self.number(places[1])).map(turns)
    }

    fn rank(&self, layer: Layer, attacker: usize, defender: usize) -> Result<u16, PyratFault> {
        if rules::is_over(layer.cheese.count_ones() as usize, layer.lead) {
            return Ok(if layer.lead > 0 { 0 } else { NEVER });
        }
        Ok(self.ranks(layer)?[attacker * self.places.len() + defender])
    }

    fn number(&self, place: Place) -> usize {
        self.places.binary_search(&place).expect("every place is listed")
    }

    /// The bit of the cheese that a player takes who ends a turn at `place`, or 0.
    fn eats(&self, layer: Layer, place: Place) -> u32 {
        self.game.start.cheese.binary_search(&place.cell).map_or(0, |bit| layer.cheese & (1 << bit))
    }

    /// For each place, where each move leads.
    fn successors(&self, layer: Layer, role: Role) -> Vec<[usize; 5]> {
        let Game { maze, start } = self.game;
        let left = start.cheese.iter().copied().filter(|&cell| self.eats(layer, Place::at(cell)) != 0);
        let greedy = (layer.greedy == Some(role)).then(|| Greedy::new(maze, left));
        let ways = |place| greedy.as_ref().map_or(Move::ALL, |greedy| [greedy.choice(place); 5]);
        let from = |&place: &Place| ways(place).map(|way| self.number(rules::step(maze, place, way)));
        self.places.iter().map(from).collect()
    }
}

/// The layer once the attacker and the defender have taken these bits.
fn after(layer: Layer, attacker: u32, defender: u32) -> Layer {
    let lead = layer.lead + rules::gain(attacker != 0, defender != 0);
    Layer { cheese: layer.cheese & !(attacker | defender), lead, ..layer }
}

pub(super) fn turns(rank: u16) -> Option<u32> {
    (rank != NEVER).then_some(rank.into())
}

/// The low bytes of all ranks, then their high bytes if any is needed. 0 stands for [`NEVER`].
fn decode(text: &str, places: u64) -> Result<Box<[u16]>, PyratFault> {
    let bytes = STANDARD.decode(text).map_err(|_| PyratFault::NotBase64)?;
    let (size, length) = (places * places, bytes.len() as u64);
    require(length == size || length == 2 * size, PyratFault::WrongLength { length, size })?;
    let (low, high) = bytes.split_at(size as usize);
    let rank = |(index, &low)| u16::from_le_bytes([low, high.get(index).copied().unwrap_or(0)]);
    Ok(low.iter().enumerate().map(rank).map(|rank| if rank == 0 { NEVER } else { rank }).collect())
}
