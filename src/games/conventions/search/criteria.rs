//! The criteria that end a line of the search. The checker's [`Task`] holds their conditions and their reasons.

use gamecert_check::convention::{Convention, Step, Task};
use gamecert_check::game::Side;

use super::move_order::weight;
use super::node::Node;
use crate::games::positional::search::bits::{Bits, Spot};

/// The winner, and the step that says so, by a criterion that only counts.
pub(super) fn counting<const W: usize>(task: &Task, node: &Node<W>) -> Option<(Side, Step)> {
    let sizes = || node.sets[task.filler].iter().map(|set| set.len() as usize);
    if node.sets[!task.filler].is_empty() && task.is_won_by_singles(sizes().filter(|&size| size == 1).count())
    {
        return Some((task.attacker, Step::Singles));
    }
    // The potentials of Lu (1991) for Avoider, and of Beck (2002) for Client. The rough sum spares most exact ones.
    let is_low = task.convention != Convention::ClientWaiter
        && sizes().map(|size| weight(task, size)).sum::<f32>() < 1.001
        && task.is_potential_low(sizes(), node.free_count());
    is_low.then_some((!task.attacker, Step::Potential))
}

/// Disjoint pairs with one in each of the filler's sets, found greedily: the set with the least choice goes first.
pub(super) fn pairing<const W: usize>(task: &Task, node: &Node<W>) -> Option<Vec<[Spot; 2]>> {
    if !task.heeds_pairs(node.free_count()) {
        return None;
    }
    let (mut open, mut pairs) = (node.sets[task.filler].clone(), vec![]);
    while let Some(&tightest) = open.iter().min_by_key(|set| set.len()) {
        // A pair is good if it serves many sets, and takes few cells from those that are short of them.
        let gain = |&[a, b]: &[Spot; 2]| {
            let harm = |set: &Bits<W>| match (set.has(a), set.has(b)) {
                (true, true) => -64,
                (false, false) => 0,
                _ => 1024 >> (2 * set.len().saturating_sub(2)).min(8),
            };
            -open.iter().map(harm).sum::<i64>()
        };
        let all = tightest
            .into_iter()
            .flat_map(|a| tightest.into_iter().filter(move |&b| a < b).map(move |b| [a, b]));
        let pair = all.max_by_key(gain)?;
        let cells = Bits::from_iter(pair);
        open.retain(|&set| !cells.is_within(set));
        open.iter_mut().for_each(|set| *set -= cells);
        pairs.push(pair);
    }
    Some(pairs)
}

/// In Client-Waiter, the sets of two cells. Waiter may as well offer one at once (Csernenszky, Mándity and Pluhár, 2009).
pub(super) fn forced_offers<const W: usize>(task: &Task, node: &Node<W>) -> impl Iterator<Item = Bits<W>> {
    let applies = task.is_whole_client_waiter();
    node.sets.maker.iter().copied().filter(move |set| applies && set.len() == 2)
}
