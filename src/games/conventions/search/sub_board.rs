//! Dense parts of a board. An attacker who wins with the sets of a part wins with all, and the other cells are then
//! dead, so they cost the search almost nothing.

use gamecert_check::convention::Task;

use super::move_order::weight;
use super::node::Node;
use crate::games::positional::search::bits::Bits;

/// Larger parts are beyond the search anyway.
const MOST_CELLS: u32 = 40;
/// The sets that are tried as the next to join a part.
const MOST_CANDIDATES: usize = 256;

/// Ever larger parts, short of all live cells. Each adds the set that brings the most weight for each new cell.
pub(super) fn chain<const W: usize>(task: &Task, node: &Node<W>) -> Vec<Bits<W>> {
    let (sets, live) = (&node.sets[task.filler], node.live());
    let (mut part, mut chain) = (Bits::NONE, vec![]);
    while part.len() < MOST_CELLS {
        let mut outside = Vec::from_iter(sets.iter().filter(|set| !set.is_within(part)).copied());
        outside.sort_by_key(|&set| (set - part).len());
        // Sets that the part only touches count for a little, which draws it to where the board is dense.
        let gain = |new: Bits<W>| {
            let share =
                |set: &Bits<W>| weight(task, set.len() as usize + 2 * (*set - part - new).len() as usize);
            outside.iter().filter(|set| set.meets(new)).map(share).sum::<f32>() / new.len() as f32
        };
        let candidates = outside.iter().take(MOST_CANDIDATES).map(|&set| (gain(set - part), set));
        let Some((_, set)) = candidates.max_by(|a, b| a.0.total_cmp(&b.0)) else { break };
        part |= set;
        chain.extend((part != live).then_some(part));
    }
    chain
}

pub(super) fn restricted<const W: usize>(task: &Task, node: &Node<W>, part: Bits<W>) -> Node<W> {
    let mut node = node.clone();
    node.sets[task.filler].retain(|set| set.is_within(part));
    node
}
