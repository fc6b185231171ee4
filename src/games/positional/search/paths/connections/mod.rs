//! One side's virtual connections in a position: what they prove, and what they say of the moves.
//!
//! Maker's stones join by the game's hubs. Breaker's join by the faces of a drawing in the plane, so in a game that
//! cannot be drawn only Maker has connections.

mod budget;
mod connection;
mod h_search;
mod lemmas;
mod network;
mod or_rule;
mod pairs;
mod resistance;
mod wires;

use gamecert_check::game::{Goal, Side};

use crate::driver::Technique;
use crate::games::positional::search::bits::Bits;
use crate::games::positional::search::cpu::with_best_instructions;
use crate::games::positional::search::lemma::{Proven, UNBOUNDED};
use crate::games::positional::search::rules::Position;
use crate::games::positional::search::setup::Setup;
use h_search::HSearch;
use lemmas::Prover;
use network::{Groups, Network};
use resistance::Circuit;
use wires::Wires;

/// With more cells and hubs, H-search and the circuit take too long for one position.
const MOST_VERTICES: usize = 512;

pub struct Connections<const W: usize> {
    side: Side,
    spots: Bits<W>,
    network: Network<W>,
    /// These three are about the position that was looked at last.
    groups: Groups<W>,
    search: HSearch<W>,
    wires: Wires<W>,
    prover: Prover<W>,
    circuit: Circuit,
}

impl<const W: usize> Connections<W> {
    /// `None` if the side has no hubs, or the players never come to take turns.
    pub fn new(setup: &Setup, side: Side) -> Option<Self> {
        let is_fit = |_: &_| setup.uses(Technique::Connections) && setup.cells.len() < MOST_VERTICES;
        let round = setup.round().filter(is_fit)?;
        let hubs = match (side, &setup.game.goal) {
            (Side::Maker, Goal::Connect { hubs, terminals }) => [&terminals[..], hubs].concat(),
            _ => setup.drawing()?.faces(setup.game).ok()?,
        };
        let network = Network::new(setup, side, &hubs).filter(|it| it.vertex_count() <= MOST_VERTICES)?;
        let mut phases = [round, setup.turn(round).next];
        if setup.turn(round).mover != side {
            phases.reverse();
        }
        let ((groups, search, wires, circuit), prover) = (Default::default(), Prover::new(side, phases));
        Some(Connections { side, spots: setup.all_spots(), network, groups, search, wires, prover, circuit })
    }

    /// With the opponent to move: the side's win, if it has a full connection. Otherwise this adds to `threats` the
    /// wins that it would have after a pass, and takes from `must_play` the moves that they answer.
    pub fn find_threats(
        &mut self,
        position: &Position<W>,
        must_play: &mut Bits<W>,
        threats: &mut Vec<Proven<W>>,
    ) -> Option<Proven<W>> {
        self.find_groups(position);
        self.run(position, *must_play);
        let mut zone = Bits::NONE;
        while let Some(threat) = self.search.best_threat(*must_play, zone) {
            let lemma =
                self.prover.between_terminals(&self.network, &self.groups, &self.search.derived, threat);
            if self.search.derived[threat].is_full {
                return Some(lemma);
            }
            (*must_play, zone) = (*must_play & lemma.zone, zone | lemma.zone);
            threats.push(lemma);
        }
        if !must_play.is_empty() {
            self.wires.take_from(&self.search.derived, &self.groups);
            self.wires.remember(position.key);
        }
        None
    }

    /// A win for the side, which is to move. None is sought if the connections of the position `parent` are
    /// remembered: the opponent's move since then has met all of their threats.
    pub fn find_win(&mut self, position: &Position<W>, parent: Option<u64>) -> Option<Proven<W>> {
        self.find_groups(position);
        if parent.is_some_and(|key| self.wires.inherit(key, &self.groups)) {
            return None;
        }
        self.run(position, Bits::NONE);
        self.wires.take_from(&self.search.derived, &self.groups);
        let semi = self.search.best_threat(Bits::ALL, Bits::NONE)?;
        Some(self.prover.between_terminals(&self.network, &self.groups, &self.search.derived, semi))
    }

    fn find_groups(&mut self, position: &Position<W>) {
        self.groups.find(&self.network, position.stones[self.side], self.spots - position.taken());
    }

    fn run(&mut self, position: &Position<W>, must_play: Bits<W>) {
        let budget = if self.side == Side::Maker { position.budget } else { UNBOUNDED };
        with_best_instructions!(h_search, self.search.run(&self.groups, budget, must_play));
    }

    /// The conductance between the terminals, and the current through each free spot.
    pub fn conduct(&mut self, currents: &mut [f32]) -> f32 {
        with_best_instructions!(
            solve_circuit,
            self.circuit.solve(&self.groups, &self.wires.present, currents)
        )
    }

    pub fn nearly_through(&self) -> Bits<W> {
        self.wires.nearly_through(&self.groups)
    }
}
