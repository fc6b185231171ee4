//! Retrograde analysis of the positions met so far, and a breadth-first step to meet more.
//!
//! Proof numbers mislead where most moves can be undone, and may follow an endless line. These two passes take linear
//! time, and between them they find any finite proof in the end.

use std::collections::VecDeque;

use gamecert_check::arena::{NEVER, Node};

use super::table::{Bounds, Table, Task, spend};
use super::{Error, Player, TryRules};

/// Positions between two looks at the limits.
const BATCH: usize = 1 << 12;

/// Gives every position the best bounds that the known moves prove.
pub(super) fn analyse<R: TryRules>(table: &mut Table<R>, attacker: Player) -> Result<(), Error<R::Error>> {
    let parents = Parents::new(table);
    let at_least = distances(table, &parents, attacker, |leaf| leaf.at_least)?;
    let at_most = distances(table, &parents, attacker, |leaf| leaf.at_most)?;
    for (node, (at_least, at_most)) in (0..).map(Node).zip(at_least.into_iter().zip(at_most)) {
        table.tighten(attacker, node, Bounds { at_least, at_most });
    }
    Ok(())
}

/// The attractor, if each position that is not expanded has the distance that `of_leaf` gives: 0, 1 or never.
fn distances<R: TryRules>(
    table: &Table<R>,
    parents: &Parents,
    attacker: Player,
    of_leaf: impl Fn(Bounds) -> u32,
) -> Result<Vec<u32>, Error<R::Error>> {
    let count = table.graph.position_count();
    let (mut distances, mut missing, mut queue) = (vec![NEVER; count], vec![0; count], VecDeque::new());
    for node in (0..count as u32).map(Node) {
        match table.moves(node).len() {
            0 => match of_leaf(table.bounds(attacker, node)) {
                0 => queue.push_front((node, 0)),
                NEVER => {}
                distance => queue.push_back((node, distance)),
            },
            moves => missing[node.index()] = if table.cost(attacker, node) == 1 { 1 } else { moves as u32 },
        }
    }
    while let Some((node, distance)) = queue.pop_front() {
        if node.index().is_multiple_of(BATCH) {
            table.rules.poll(table.graph.bytes())?;
        }
        distances[node.index()] = distance;
        for &parent in parents.of(node) {
            let missing = &mut missing[parent.index()];
            match (*missing, table.cost(attacker, parent)) {
                (1, 0) => queue.push_front((parent, distance)),
                (1, _) => queue.push_back((parent, distance + 1)),
                _ => {}
            }
            *missing = missing.saturating_sub(1);
        }
    }
    Ok(distances)
}

/// Expands the open positions nearest to that of the task, until the table has `enough` moves or none is left.
pub(super) fn widen<R: TryRules>(
    table: &mut Table<R>,
    Task { attacker, node: root, left }: Task,
    enough: usize,
) -> Result<(), Error<R::Error>> {
    // For each position, one more than the most moves left with which it was reached.
    let (mut reached, mut queue) = (vec![], VecDeque::from([(root, left)]));
    while let Some((node, left)) = queue.pop_front().filter(|_| table.graph.move_count() < enough) {
        reached.resize(table.graph.position_count(), 0);
        if reached[node.index()] > left || table.bounds(attacker, node).wins(left).is_some() {
            continue;
        }
        reached[node.index()] = left + 1;
        table.rules.poll(table.graph.bytes())?;
        table.expand(attacker, node, left)?;
        if table.bounds(attacker, node).wins(left).is_none() {
            let left = spend(left, table.cost(attacker, node));
            queue.extend(table.moves(node).iter().map(|it| (it.to, left)));
        }
    }
    Ok(())
}

/// The moves, turned round.
struct Parents {
    starts: Vec<u32>,
    nodes: Vec<Node>,
}

impl Parents {
    fn new<R: TryRules>(table: &Table<R>) -> Self {
        let count = table.graph.position_count();
        let moves = || {
            (0..count as u32).map(Node).flat_map(|from| table.moves(from).iter().map(move |it| (from, it.to)))
        };
        let mut starts = vec![0; count + 1];
        moves().for_each(|(_, to)| starts[to.index()] += 1);
        (0..count).for_each(|node| starts[node + 1] += starts[node]);
        let mut nodes = vec![Node(0); starts[count] as usize];
        for (from, to) in moves() {
            starts[to.index()] -= 1;
            nodes[starts[to.index()] as usize] = from;
        }
        Parents { starts, nodes }
    }

    fn of(&self, node: Node) -> &[Node] {
        &self.nodes[self.starts[node.index()] as usize..self.starts[node.index() + 1] as usize]
    }
}
