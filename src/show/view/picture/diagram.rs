//! One board with its marks and their key: a position, a map of openings, a pairing or a cover.

use gamecert_check::game::{Cell, Game, Side};

use super::graph::{MOST_EDGES, MOST_VERTICES};
use super::key::{Key, Sample};
use super::marks::{BAR, Mark, Marks, SHADE, claimed, colour};
use super::plan::{Form, Plan};
use super::scene::{Shape, WHITE};
use super::{graph, require};
use crate::base::error::InputError;
use crate::games::positional::board::{Board, Layout};
use crate::games::positional::rules::owners_at_start;
use crate::show::play::cells::Cover;
use crate::show::play::within;

const MOST_CELLS: usize = 2_500;

pub(super) struct Diagram {
    plan: Plan,
    marks: Marks,
    /// Of Maker and Breaker.
    names: [&'static str; 2],
    /// The stones that have a number.
    numbered: usize,
    key: Key,
}

impl Diagram {
    /// The stones that are placed before the first turn.
    pub fn new(game: &Game, names: [&'static str; 2]) -> Result<Diagram, InputError> {
        let stone = |owner: Option<Side>| owner.map_or(Mark::Empty, |side| Mark::Stone(side, None));
        let (plan, cells) = (plan_of(game)?, owners_at_start(game).into_iter().map(stone).collect());
        let marks = Marks { cells, bars: vec![], blocks: vec![] };
        Ok(Diagram { plan, marks, names, numbered: 0, key: vec![] })
    }

    pub fn place(&mut self, side: Side, cell: Cell) {
        self.marks.cells[cell.index()] = Mark::Stone(side, None);
    }

    /// Gives these stones the next numbers.
    pub fn number(&mut self, moves: &[Cell]) {
        for cell in moves {
            if let Mark::Stone(_, number) = &mut self.marks.cells[cell.index()] {
                self.numbered += 1;
                *number = Some(self.numbered);
            }
        }
    }

    pub fn first_move(&mut self, player: Side, cells: &[Cell]) {
        self.note(cells, "×", SHADE, format!("{}'s winning move", self.names[player as usize]));
    }

    /// Each first move of `starter`, and whether `player` wins after it.
    pub fn openings(&mut self, sides: [Side; 2], bound: Option<u32>, results: &[(Cell, Option<bool>)]) {
        let [player, starter] = sides.map(|side| self.names[side as usize]);
        let bound = within(bound, "move");
        let kinds = [
            (Some(true), "+", 30, format!("{player} wins{bound} if {starter} plays here")),
            (Some(false), "−", WHITE, format!("{player} cannot force a win{bound}")),
            (None, "?", WHITE, "Unknown".into()),
        ];
        for (result, note, shade, words) in kinds {
            let cells = Vec::from_iter(results.iter().filter(|it| it.1 == result).map(|it| it.0));
            self.note(&cells, note, shade, words);
        }
    }

    pub fn cover(&mut self, side: Side, Cover { opening, mut pairs, mut blocks }: Cover) {
        let name = self.names[side as usize];
        opening.iter().for_each(|&cell| self.place(side, cell));
        self.number(&opening);
        if !opening.is_empty() {
            let first = self.numbered + 1 - opening.len();
            self.key.push((Sample::Nothing, format!("{name}'s strategy starts with stone {first}.")));
        }
        pairs.sort_unstable_by_key(|&[a, b]| a.min(b));
        let (bars, far): (Vec<_>, Vec<_>) = pairs.into_iter().partition(|&pair| self.plan.are_adjacent(pair));
        for (pair, number) in far.iter().zip(1usize..) {
            pair.iter()
                .for_each(|cell| self.marks.cells[cell.index()] = Mark::Note(number.to_string(), WHITE));
        }
        blocks.sort_unstable();
        for (number, block) in blocks.iter().enumerate() {
            block.iter().for_each(|cell| self.marks.cells[cell.index()] = Mark::Note(letters(number), SHADE));
        }
        let entries = [
            (bars.len(), Sample::Line(BAR), format!("A pair: {name} gets one of its cells")),
            (far.len(), Sample::Note("1", WHITE), format!("Equal numbers are a pair: {name} gets one")),
            (
                blocks.len(),
                Sample::Note("A", SHADE),
                format!("Equal letters are a block: {name} answers in it"),
            ),
        ];
        self.key.extend(entries.into_iter().filter(|it| it.0 > 0).map(|(_, sample, words)| (sample, words)));
        (self.marks.bars, self.marks.blocks) = (bars, blocks);
    }

    pub fn drawn(self) -> (Vec<Shape>, Key) {
        let shapes = self.marks.drawn(&self.plan);
        let is_on_edges = self.plan.places.iter().any(|place| matches!(place.form, Form::Edge(_)));
        let has_stone = |side: &Side| {
            self.marks.cells.iter().any(|it| matches!(it, Mark::Stone(owner, _) if owner == side))
        };
        let entry = |side: Side| {
            let sample = if is_on_edges { Sample::Line(claimed(side)) } else { Sample::Stone(colour(side)) };
            (sample, self.names[side as usize].to_owned())
        };
        let mut key = Vec::from_iter(Side::BOTH.into_iter().filter(has_stone).map(entry));
        key.extend(self.key);
        key.extend(self.plan.remark.map(|words| (Sample::Nothing, words)));
        (shapes, key)
    }

    fn note(&mut self, cells: &[Cell], note: &'static str, shade: u8, words: String) {
        cells.iter().for_each(|cell| self.marks.cells[cell.index()] = Mark::Note(note.into(), shade));
        self.key.extend((!cells.is_empty()).then_some((Sample::Note(note, shade), words)));
    }
}

pub(super) fn plan_of(game: &Game) -> Result<Plan, InputError> {
    let count = game.cells.len();
    require(count, MOST_CELLS, "cells")?;
    let require_graph = |vertices: usize, edges: usize| {
        require(vertices, MOST_VERTICES, "vertices").and(require(edges, MOST_EDGES, "edges"))
    };
    if let Some(edges) = graph::of_neighbourhoods(game) {
        return require_graph(count, edges.len()).map(|()| Plan::on_vertices(&game.cells, edges));
    }
    match Board::of(game).0 {
        Layout::Grid(grid) => Ok(Plan::squares(&grid, count)),
        Layout::Hex { grid, maker_joins_rows } => Ok(Plan::hexagons(&grid, maker_joins_rows, count)),
        Layout::Edges(edges) => require_graph(edges.vertices.len(), count).map(|()| Plan::on_edges(&edges)),
        Layout::Sets => Ok(Plan::hypergraph(game)),
    }
}

/// A to Z, then AA, AB and so on.
fn letters(number: usize) -> String {
    let last = char::from(b'A' + (number % 26) as u8);
    format!("{}{last}", (number / 26).checked_sub(1).map(letters).unwrap_or_default())
}
