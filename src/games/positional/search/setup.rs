//! What stays fixed during a search: who attacks, the cells in play, and the shape of the schedule.

use std::sync::{Arc, OnceLock};

use gamecert_check::game::{BySide, Cell, Game, Goal, Phase, Side};
use gamecert_check::positional::Drawing;

use super::bits::{Bits, Spot};
use super::lemma::UNBOUNDED;
use super::model::Model;
use super::outlook::Tally;
use super::rules::Position;
use crate::driver::Technique;
use crate::games::positional::planarity;
use crate::games::positional::symmetry::{Group, KindedSet};

/// The incidences that the search for symmetries may visit, which is under a second's work.
pub const SYMMETRY_EFFORT: usize = 100_000_000;

/// A thread's stack for each cell of the board. Only the part in use takes memory.
const STACK_PER_CELL: usize = 32 << 10;

/// The share of [`Position::caution`] that is left after a move.
const CAUTION_KEPT: f32 = 0.9;

pub struct Setup<'a> {
    pub game: &'a Game,
    pub attacker: Side,
    /// The game's cell for each spot: those that are free at the start, ascending.
    pub cells: Vec<Cell>,
    /// What each thread starts with.
    pub first_tally: Tally,
    /// Cuts are attempted as if each position had had more work, by so many doublings. Tests need them in small games.
    pub haste: u32,
    /// A model for any game of sets, in place of the trained one for wide boards.
    pub model: Option<Arc<Model>>,
    turns: Vec<Turn>,
    unused: u32,
    drawing: OnceLock<Option<Drawing>>,
}

/// What the schedule holds from one phase on.
#[derive(Clone, Copy)]
pub struct Turn {
    pub mover: Side,
    pub next: Phase,
    /// How many stones the mover places in a row from here.
    pub run: u32,
    /// The attacker never again moves twice running.
    pub attacker_moves_singly: bool,
    /// Neither player ever again moves twice running.
    pub alternates: bool,
    /// The attacker moves now, and the turns ahead repeat with one stone of the attacker's in each round.
    pub starts_round: bool,
}

impl<'a> Setup<'a> {
    pub fn new(game: &'a Game, attacker: Side, unused: &[Technique]) -> Self {
        let cells: Vec<Cell> =
            (0..game.cells.len()).map(Cell::new).filter(|&cell| !game.is_placed(cell)).collect();
        let schedule = &game.schedule;
        let last_double = |side: Side| {
            let doubles =
                |&phase: &Phase| [phase, schedule.next(phase)].iter().all(|&p| schedule.mover(p) == side);
            let last = (0..schedule.phases()).rfind(doubles);
            last.map(|phase| if (phase as usize) < schedule.opening.len() { phase } else { Phase::MAX })
        };
        let (attacker_double, defender_double) = (last_double(attacker), last_double(!attacker));
        let has_rounds =
            schedule.cycle.len() > 1 && schedule.cycle.iter().filter(|&&side| side == attacker).count() == 1;
        let turn = |phase: Phase| {
            let mover = schedule.mover(phase);
            let ahead = std::iter::successors(Some(phase), |&phase| Some(schedule.next(phase)));
            let attacker_moves_singly = attacker_double < Some(phase);
            Turn {
                mover,
                next: schedule.next(phase),
                run: ahead
                    .take(cells.len().max(1))
                    .take_while(|&phase| schedule.mover(phase) == mover)
                    .count() as u32,
                attacker_moves_singly,
                alternates: attacker_moves_singly && defender_double < Some(phase),
                starts_round: has_rounds && mover == attacker && phase as usize >= schedule.opening.len(),
            }
        };
        let unused = unused.iter().fold(0, |bits, technique| bits | technique.bit());
        Setup {
            game,
            attacker,
            unused,
            drawing: OnceLock::new(),
            first_tally: Tally::default(),
            haste: 0,
            model: None,
            turns: (0..schedule.phases()).map(turn).collect(),
            cells,
        }
    }

    /// A thread that can recurse once for each stone.
    pub fn thread(&self) -> std::thread::Builder {
        std::thread::Builder::new().stack_size(STACK_PER_CELL * (self.cells.len() + 64))
    }

    pub fn uses(&self, technique: Technique) -> bool {
        self.unused & technique.bit() == 0
    }

    /// How many stones are placed in a row in each of the next three turns.
    pub fn runs(&self, mut phase: Phase) -> [u32; 3] {
        [(); 3].map(|()| {
            let run = self.turn(phase).run;
            phase = (0..run).fold(phase, |phase, _| self.turn(phase).next);
            run
        })
    }

    /// The game drawn in the plane, if it is a connection game that can be.
    pub fn drawing(&self) -> Option<&Drawing> {
        self.drawing.get_or_init(|| planarity::draw(self.game)).as_ref()
    }

    /// Whether `phase` lies in a cycle of one stone for each side.
    pub fn takes_turns(&self, phase: Phase) -> bool {
        let schedule = &self.game.schedule;
        phase as usize >= schedule.opening.len() && schedule.cycle.len() == 2 && self.turn(phase).alternates
    }

    pub fn turn(&self, phase: Phase) -> Turn {
        self.turns[phase as usize]
    }

    /// The attacker's phase in the rounds of one stone each with which the schedule ends, if it does.
    pub fn round(&self) -> Option<Phase> {
        self.turns.iter().position(|turn| turn.starts_round && turn.alternates).map(|phase| phase as Phase)
    }

    pub fn spot(&self, cell: Cell) -> Option<Spot> {
        self.cells.binary_search(&cell).ok().map(|index| index as Spot)
    }

    pub fn cell(&self, spot: Spot) -> Cell {
        self.cells[spot as usize]
    }

    pub fn cells_of<const W: usize>(&self, spots: Bits<W>) -> Vec<Cell> {
        spots.into_iter().map(|spot| self.cell(spot)).collect()
    }

    pub fn all_spots<const W: usize>(&self) -> Bits<W> {
        (0..self.cells.len() as Spot).collect()
    }

    pub fn spots_of<const W: usize>(&self, cells: &[Cell]) -> Bits<W> {
        cells.iter().filter_map(|&cell| self.spot(cell)).collect()
    }

    /// Whether `side` wins by filling a set.
    pub fn has_sets(&self, side: Side) -> bool {
        match side {
            Side::Maker => matches!(self.game.goal, Goal::Fill { .. }),
            Side::Breaker => self.game.breaker_sets.is_some(),
        }
    }

    /// Whether Maker attacks in a Maker-Breaker game of sets.
    pub fn has_only_makers_sets(&self) -> bool {
        self.attacker == Side::Maker && self.has_sets(Side::Maker) && !self.has_sets(Side::Breaker)
    }

    /// What is missing from each set that `side` can still fill at the start.
    pub fn sets_of<const W: usize>(&self, side: Side) -> Vec<Bits<W>> {
        match side {
            Side::Maker => self.open_sets(side, self.game.goal.sets()),
            Side::Breaker => self.open_sets(side, self.game.breaker_sets.as_deref().unwrap_or_default()),
        }
    }

    /// What is missing from each of `sets` that the placed stones leave open to `side`.
    pub fn open_sets<const W: usize>(&self, side: Side, sets: &[Vec<Cell>]) -> Vec<Bits<W>> {
        let is_blocker = |cell: &Cell| self.game.placed[!side].binary_search(cell).is_ok();
        let open = sets.iter().filter(|set| !set.iter().any(is_blocker));
        let mut open: Vec<Bits<W>> = open.map(|set| self.spots_of(set)).collect();
        open.sort_unstable_by_key(|&set| (set.len(), set));
        open.dedup();
        open
    }

    /// The permutations that preserve both sides' sets. Cells in no set stay put, as swapping them gains nothing.
    pub fn symmetries<const W: usize>(&self, sets: &BySide<Vec<Bits<W>>>) -> Group {
        let used = sets.maker.iter().chain(&sets.breaker).fold(Bits::NONE, |used, &set| used | set);
        let colour = |spot: Spot| if used.has(spot) { 0 } else { 1 + u64::from(spot) };
        let colours: Vec<u64> = (0..self.cells.len() as Spot).map(colour).collect();
        let kinded = Side::BOTH.into_iter().flat_map(|side| {
            let vertices = |set: Bits<W>| set.into_iter().map(u32::from).collect();
            sets[side].iter().map(move |&set| KindedSet { kind: side as u64, vertices: vertices(set) })
        });
        Group::of(&colours, kinded, SYMMETRY_EFFORT)
    }

    /// The permutations that preserve the lists of Maker's goal and move no placed stone.
    pub fn goal_symmetries(&self) -> Group {
        let game = self.game;
        let placed: Vec<Cell> = game.placed.maker.iter().chain(&game.placed.breaker).copied().collect();
        let mut vertex_of = vec![0; game.cells.len()];
        self.cells.iter().chain(&placed).zip(0..).for_each(|(cell, vertex)| vertex_of[cell.index()] = vertex);
        let colours: Vec<u64> = self.cells.iter().map(|_| 0).chain(1..=placed.len() as u64).collect();
        let (others, terminals) = match &game.goal {
            Goal::Connect { hubs, terminals } => (hubs.as_slice(), terminals.as_slice()),
            goal => (goal.sets(), &[][..]),
        };
        let kinded = |kind: usize, cells: &Vec<Cell>| {
            let mut vertices: Vec<u32> = cells.iter().map(|cell| vertex_of[cell.index()]).collect();
            vertices.sort_unstable();
            KindedSet { kind: kind as u64, vertices }
        };
        let copies = |cells: &Vec<Cell>| terminals.iter().filter(|&other| other == cells).count();
        let terminals = terminals.iter().map(|cells| kinded(copies(cells), cells));
        Group::of(&colours, others.iter().map(|cells| kinded(0, cells)).chain(terminals), SYMMETRY_EFFORT)
    }

    /// Copies the stones into `child`, with the mover's on `spot`, and advances the phase and the budget.
    pub fn advance<const W: usize>(&self, position: &Position<W>, spot: Spot, child: &mut Position<W>) {
        let turn = self.turn(position.phase);
        debug_assert!(!position.taken().has(spot), "a move takes a free cell");
        (child.stones, child.handicap) = (position.stones, position.handicap);
        child.pairs.clone_from(&position.pairs);
        (child.is_whole, child.is_paired, child.caution) = (false, false, position.caution * CAUTION_KEPT);
        child.stones[turn.mover] |= Bits::only(spot);
        child.phase = turn.next;
        child.budget = self.budget_after(position);
    }

    pub fn budget_after<const W: usize>(&self, position: &Position<W>) -> u32 {
        let spends = self.turn(position.phase).mover == self.attacker && position.budget != UNBOUNDED;
        position.budget - u32::from(spends)
    }
}
