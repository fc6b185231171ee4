//! The rules of PyRat as the checker knows them, for a valid game. The solver shares none of this.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap};

use super::{Maze, Move, Mud, Place, Player, Position};

/// The cell to which a passage leads from `cell`, and its weight.
fn passage(maze: &Maze, cell: u32, way: Move) -> Option<(u32, u32)> {
    let column = cell % maze.width;
    let next = match way {
        Move::North => cell.checked_sub(maze.width)?,
        Move::South => cell + maze.width,
        Move::West if column > 0 => cell - 1,
        Move::East if column + 1 < maze.width => cell + 1,
        _ => return None,
    };
    Some((next, maze.weight(cell, next)?))
}

/// Staying, and the open passages. Any other move is the same as staying.
pub(super) fn moves(maze: &Maze, place: Place) -> impl Iterator<Item = Move> {
    let is_open = move |way| place.mud.is_none() && passage(maze, place.cell, way).is_some();
    Move::ALL.into_iter().filter(move |&way| way == Move::Stay || is_open(way))
}

pub(super) fn step(maze: &Maze, place: Place, way: Move) -> Place {
    let crossing = place.mud.map(|mud| (mud.target, mud.count)).or_else(|| passage(maze, place.cell, way));
    match crossing {
        None => place,
        Some((target, 1)) => Place::at(target),
        Some((target, turns)) => Place { cell: place.cell, mud: Some(Mud { target, count: turns - 1 }) },
    }
}

/// Every place, ascending.
pub(super) fn places(maze: &Maze) -> Vec<Place> {
    let mut places: Vec<Place> = maze.cells.iter().map(|&cell| Place::at(cell)).collect();
    for &(a, b, weight) in &maze.passages {
        for (cell, target) in [(a, b), (b, a)] {
            places.extend((1..weight).map(|count| Place { cell, mud: Some(Mud { target, count }) }));
        }
    }
    places.sort_unstable();
    places
}

/// The length of [`places`], with nothing built.
pub(super) fn place_count(maze: &Maze) -> u64 {
    let in_mud = maze.passages.iter().map(|&(_, _, weight)| 2 * u64::from(weight - 1));
    maze.cells.len() as u64 + in_mud.sum::<u64>()
}

/// In half points.
pub(super) fn lead(position: &Position, player: Player) -> i32 {
    position.half_points[player as usize] as i32 - position.half_points[!player as usize] as i32
}

/// No cheese is left, or the one behind cannot catch up.
pub(super) fn is_over(cheeses: usize, lead: i32) -> bool {
    cheeses == 0 || lead.unsigned_abs() as usize > 2 * cheeses
}

/// What players on two cells add to the first one's lead, given whether each cell has a cheese.
pub(super) fn gain(first_eats: bool, second_eats: bool) -> i32 {
    // A shared cheese leaves the lead as it was, just as a cheese for each does.
    2 * (i32::from(first_eats) - i32::from(second_eats))
}

/// The player who heads for the nearest cheese.
pub(super) struct Greedy<'a> {
    maze: &'a Maze,
    /// The turns to the nearest cheese, from the cells that reach one.
    distance: HashMap<u32, u32>,
}

impl<'a> Greedy<'a> {
    pub fn new(maze: &'a Maze, cheese: impl Iterator<Item = u32>) -> Self {
        let mut distance = HashMap::new();
        let mut queue: BinaryHeap<_> = cheese.map(|cell| Reverse((0, cell))).collect();
        while let Some(Reverse((turns, cell))) = queue.pop() {
            if distance.contains_key(&cell) {
                continue;
            }
            distance.insert(cell, turns);
            let exits = Move::ALL.into_iter().filter_map(|way| passage(maze, cell, way));
            queue.extend(exits.map(|(next, weight)| Reverse((turns + weight, next))));
        }
        Greedy { maze, distance }
    }

    /// The first of north, east, south and west that begins a shortest way. With none, it stays.
    pub fn choice(&self, place: Place) -> Move {
        let Some(&turns) = self.distance.get(&place.cell) else { return Move::Stay };
        let is_shortest = |(next, weight)| self.distance[&next] + weight == turns;
        moves(self.maze, place)
            .find(|&way| passage(self.maze, place.cell, way).is_some_and(is_shortest))
            .unwrap_or(Move::Stay)
    }
}
