//! The rules when Maker attacks in a connection game with two terminals, such as Hex. No path is ever listed.
//!
//! A position holds the graph with Maker's stones contracted. Its leaves are a path, a cut, and a virtual
//! connection between either side's terminals.

mod connections;
mod graph;
mod heuristics;
mod inferior_cells;
mod move_order;
mod playouts;
mod reversal;

use gamecert_check::game::{BySide, Cell, Phase, Side};

use super::bits::{Bits, Spot};
use super::cpu::with_best_instructions;
use super::lemma::{Lemma, Proven, Rule, UNBOUNDED};
use super::proof_numbers::Selection;
use super::replies::Refutation;
use super::rules::{Choices, Pieces, Position, Rules};
use super::setup::Setup;
use crate::driver::Technique;
use crate::games::positional::symmetry::Group;
use connections::Connections;
use graph::{Graph, contract, touched};
use playouts::Playouts;
use reversal::Reversal;

pub struct PathRules<'a, const W: usize> {
    setup: &'a Setup<'a>,
    graph: Graph<W>,
    playouts: Playouts,
    layers: [Vec<Bits<W>>; 2],
    /// Breaker has none unless the game is planar.
    connections: BySide<Option<Connections<W>>>,
    /// The key of the position whose connections were found last.
    connected: Option<u64>,
    /// The keys of the position that was made last, and of its parent.
    last_move: [u64; 2],
    /// Buffers for move order.
    trial: Position<W>,
    currents: [Vec<f32>; 2],
}

impl<'a, const W: usize> PathRules<'a, W> {
    pub fn new(setup: &'a Setup<'a>, hubs: &[Vec<Cell>], terminals: &[Vec<Cell>], seed: u64) -> Self {
        let graph = Graph::new(setup, hubs, terminals);
        let connections = BySide::from_fn(|side| Connections::new(setup, side));
        let currents = [(); 2].map(|()| vec![0.0; setup.cells.len()]);
        let (layers, trial) = Default::default();
        PathRules {
            setup,
            playouts: Playouts::new(&graph, seed),
            graph,
            layers,
            connections,
            connected: None,
            last_move: [0; 2],
            trial,
            currents,
        }
    }

    fn is_joined(&self, position: &Position<W>) -> bool {
        position.touch[self.graph.ends[0] as usize].has(self.graph.ends[1])
    }

    #[inline(always)]
    fn fill_in(&mut self, position: &mut Position<W>) {
        let alternates = self.setup.takes_turns(position.phase);
        position.fills.clear();
        if !self.is_joined(position) && self.setup.uses(Technique::Filling) {
            inferior_cells::fill_spare_cells(&self.graph, position, Bits::ALL, alternates);
            if position.budget != UNBOUNDED {
                inferior_cells::fill_distant_cells(&self.graph, position, &mut self.layers);
            }
        }
        position.key_by_stones();
    }

    fn reversible(&self, position: &Position<W>, moves: Bits<W>) -> Bits<W> {
        Reversal::new(self.setup, &self.graph, position).map_or(Bits::NONE, |it| it.reversible(moves))
    }

    fn path(&self, phase: Phase, stones: Bits<W>) -> Proven<W> {
        let path = self.graph.path(stones);
        Lemma::shared(Side::Maker, phase, 0, path, path, Rule::Reached)
    }

    fn path_through(&self, position: &Position<W>, spot: Spot, phase: Phase) -> Proven<W> {
        Lemma::before_move(self.path(phase, position.stones.maker.with(spot)), spot, phase, true)
    }

    /// Breaker's win by a cut, or by more layers of free cells between the ends than Maker has stones.
    #[inline(always)]
    fn too_far(&mut self, position: &Position<W>) -> Option<Proven<W>> {
        let (graph, stones) = (&self.graph, position.stones.breaker);
        let defence = |bound: u32, own: Bits<W>, zone: Bits<W>| {
            Lemma::shared(Side::Breaker, position.phase, bound, own, zone | own, Rule::Slow(Box::default()))
        };
        let free = graph.spots - position.taken();
        graph.layers(&position.touch, 0, free, u32::MAX, &mut self.layers[0]);
        let at_far_end = position.touch[graph.ends[1] as usize];
        let Some(last) = self.layers[0].iter().position(|layer| layer.meets(at_far_end)) else {
            let cut = [0, 1].map(|end| graph.cut(stones, end)).into_iter().min_by_key(|cut| cut.len())?;
            return Some(defence(UNBOUNDED, cut, cut));
        };
        let budget = position.budget as usize;
        if last < budget {
            return None;
        }
        graph.layers(&position.touch, 1, free, position.budget + 1, &mut self.layers[1]);
        let barrier = |end: usize| {
            let inner = self.layers[end][..budget].iter().fold(Bits::NONE, |cells, &layer| cells | layer);
            (touched(&position.touch, inner.with(graph.ends[end])) & stones, inner | self.layers[end][budget])
        };
        let (own, zone) = [0, 1].map(barrier).into_iter().min_by_key(|(own, zone)| own.len() + zone.len())?;
        Some(defence(position.budget, own, zone))
    }

    #[inline(always)]
    fn evaluate_inline(&mut self, position: &Position<W>, threats: &mut Vec<Proven<W>>) -> Option<Proven<W>> {
        if self.is_joined(position) {
            return Some(self.path(position.phase, position.stones.maker));
        }
        if let Some(defence) = self.too_far(position) {
            return Some(defence);
        }
        let [near_first, near_second] = self.graph.ends.map(|end| position.touch[end as usize]);
        let mut links = ((near_first & near_second & self.graph.spots) - position.taken()).into_iter();
        let turn = self.setup.turn(position.phase);
        if turn.mover == Side::Maker {
            return links.next().map(|spot| self.path_through(position, spot, position.phase));
        }
        if turn.run == 1 && self.setup.turn(turn.next).mover == Side::Maker {
            threats.extend(links.take(2).map(|spot| self.path_through(position, spot, turn.next)));
        }
        None
    }
}

impl<const W: usize> Rules<W> for PathRules<'_, W> {
    fn start(&mut self, budget: u32) -> Position<W> {
        let mut position = Position {
            touch: self.graph.touch.clone(),
            live: self.graph.spots,
            budget,
            ..Position::default()
        };
        position.key_by_stones();
        position
    }

    fn play(&mut self, position: &Position<W>, spot: Spot, child: &mut Position<W>) {
        with_best_instructions!(play_paths, {
            self.setup.advance(position, spot, child);
            child.live = position.live;
            child.touch.clone_from(&position.touch);
            if child.stones.maker.has(spot) {
                contract(&mut child.touch, spot);
            }
            self.fill_in(child);
            self.last_move = [child.key, position.key];
        });
    }

    fn lift(&self, _: &Position<W>, position: &Position<W>, lemma: Proven<W>) -> Proven<W> {
        with_best_instructions!(lift_fills, inferior_cells::lift(&self.graph, position, lemma))
    }

    fn evaluate(&mut self, position: &Position<W>, choices: &mut Choices<W>) -> Option<Proven<W>> {
        with_best_instructions!(evaluate_paths, self.evaluate_inline(position, &mut choices.threats))
    }

    fn look_deeper(
        &mut self,
        position: &Position<W>,
        must_play: Bits<W>,
        choices: &mut Choices<W>,
    ) -> Option<Proven<W>> {
        self.setup.takes_turns(position.phase).then_some(())?;
        self.connected = None;
        let mover = self.setup.turn(position.phase).mover;
        let open = must_play - self.reversible(position, must_play);
        // Reversing takes at least one threat, which answers a pass.
        let mut open = if open.is_empty() { must_play } else { open };
        if let Some(theirs) = &mut self.connections[!mover] {
            let win = theirs.find_threats(position, &mut open, &mut choices.threats);
            if win.is_some() || open.is_empty() {
                return win;
            }
        }
        self.connected = Some(position.key).filter(|_| self.connections.maker.is_some());
        let [child, parent] = self.last_move;
        self.connections[mover].as_mut()?.find_win(position, Some(parent).filter(|_| child == position.key))
    }

    fn weigh(
        &mut self,
        position: &Position<W>,
        moves: Bits<W>,
        choices: &mut Choices<W>,
    ) -> Option<Pieces<W>> {
        self.order_moves(position, moves, choices);
        None
    }

    fn selection(&self, mover: Side) -> Selection {
        if self.connections.maker.is_some() {
            heuristics::CONNECTED.selection
        } else {
            heuristics::SELECTION[mover]
        }
    }

    fn reverse(
        &self,
        position: &Position<W>,
        refutations: &[Refutation<W>],
        must_play: Bits<W>,
    ) -> Option<Proven<W>> {
        Reversal::new(self.setup, &self.graph, position)?.lemma(refutations, must_play)
    }

    fn symmetries(&self) -> Group {
        self.setup.goal_symmetries()
    }

    fn can_index(&self, side: Side, budget: u32) -> bool {
        // A defence that only outlasts the budget depends on nearly every cell, so it would fit no other position.
        side == Side::Maker || budget == UNBOUNDED
    }
}
