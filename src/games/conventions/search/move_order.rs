//! The moves that are worth trying, the most promising first. All go by the weights of Erdős and Selfridge.

use gamecert_check::convention::{Convention, Task};
use gamecert_check::game::Side;

use super::criteria::forced_offers;
use super::node::Node;
use crate::base::limits::Stop;
use crate::games::positional::search::bits::{Bits, Spot};

/// A position with more offers is not searched.
const MOST_OFFERS: usize = 1 << 20;

/// Of a set that lacks so many cells.
pub(super) fn weight(task: &Task, size: usize) -> f32 {
    (task.move_size.max(2) as f32).powi(-(size as i32))
}

/// For each cell, the weight of its sets. Where both sides have sets, the rival's count for half.
fn weights<const W: usize>(task: &Task, node: &Node<W>) -> Vec<f32> {
    let mut weights = vec![0.0; node.free.end()];
    for side in Side::BOTH {
        let share = if task.convention.has_offers() || task.mover(node.free_count()) == Some(side) {
            1.0
        } else {
            0.5
        };
        for &set in &node.sets[side] {
            let weight = share * weight(task, set.len() as usize);
            set.into_iter().for_each(|cell| weights[cell as usize] += weight);
        }
    }
    weights
}

/// For each cell, the cells that it is as safe as. The checker's `Position::safety` defines that.
fn safety<const W: usize>(node: &Node<W>) -> Vec<Bits<W>> {
    let mut safety = vec![node.free; node.free.end()];
    for side in Side::BOTH {
        let singles =
            node.sets[side].iter().filter(|set| set.len() == 1).fold(Bits::NONE, |all, &set| all | set);
        for &set in &node.sets[side] {
            set.into_iter().for_each(|cell| safety[cell as usize] &= set | singles);
        }
    }
    safety
}

/// The moves of whoever is to move, with a cost for each. They are Client's if there is an `offer`.
pub(super) fn moves<const W: usize>(
    task: &Task,
    node: &Node<W>,
    offer: Bits<W>,
) -> Result<Vec<(f32, Bits<W>)>, Stop> {
    let weights = weights(task, node);
    let single = |sign: f32, cells: Bits<W>| {
        Vec::from_iter(cells.into_iter().map(|cell| (sign * weights[cell as usize], Bits::only(cell))))
    };
    if !offer.is_empty() {
        return Ok(single(if task.attacker == Side::Maker { -1.0 } else { 1.0 }, offer));
    }
    let sum = |set: Bits<W>| set.into_iter().map(|cell| weights[cell as usize]).sum::<f32>();
    if let Some(pair) = forced_offers(task, node).max_by(|&a, &b| sum(a).total_cmp(&sum(b))) {
        return Ok(vec![(0.0, pair)]);
    }
    let safety = safety(node);
    if task.convention.has_offers() {
        return offers(task, node, &weights, &safety);
    }
    // A light cell is the least harm to its owner, and the least relief to the rival.
    let mut kept = node.free;
    for cell in node.free {
        if kept.has(cell) {
            kept -= safety[cell as usize].without(cell);
        }
    }
    Ok(single(1.0, kept))
}

/// Waiter's offers. Of cells that can be swapped, each has the first ones.
fn offers<const W: usize>(
    task: &Task,
    node: &Node<W>,
    weights: &[f32],
    safety: &[Bits<W>],
) -> Result<Vec<(f32, Bits<W>)>, Stop> {
    let (width, size) = (weights.len(), task.move_size.min(node.free_count()));
    let mut shared = vec![0.0; width * width];
    for &set in &node.sets.maker {
        let weight = weight(task, set.len() as usize);
        set.into_iter()
            .for_each(|a| set.into_iter().for_each(|b| shared[a as usize * width + b as usize] += weight));
    }
    let mut offers = vec![Bits::<W>::NONE];
    let twins = Vec::from_iter(node.free.into_iter().map(|cell| {
        let is_twin = |&other: &Spot| other < cell && safety[other as usize].has(cell);
        (cell, safety[cell as usize].into_iter().filter(is_twin).last())
    }));
    for later in (0..size).rev() {
        let mut longer = Vec::with_capacity(offers.len() * 4);
        for &offer in &offers {
            let start = twins.partition_point(|&(cell, _)| (cell as usize) < offer.end());
            let next = &twins[start..twins.len() - later];
            let allowed = next.iter().filter(|(_, twin)| twin.is_none_or(|twin| offer.has(twin)));
            longer.extend(allowed.map(|&(cell, _)| offer.with(cell)));
            if longer.len() > MOST_OFFERS {
                return Err(Stop::TooLarge(format!("Waiter has more than {MOST_OFFERS} offers")));
            }
        }
        offers = longer;
    }
    let cost = |offer: Bits<W>| {
        let (mut least, mut most, mut total, mut killed) = (f32::MAX, 0.0f32, 0.0, 0.0);
        for a in offer {
            let weight = weights[a as usize];
            (least, most, total) = (least.min(weight), most.max(weight), total + weight);
            killed += offer
                .into_iter()
                .take_while(|&b| b < a)
                .map(|b| shared[a as usize * width + b as usize])
                .sum::<f32>();
        }
        // What Client's best choice does to the potential. A Waiter who attacks also wants heavy cells that share no set.
        let count = size as f32;
        match task.convention {
            Convention::WaiterClient => total - count * least + 2.0 * killed - 1.5 * least,
            _ => count * most - total - killed,
        }
    };
    Ok(offers.into_iter().map(|offer| (cost(offer), offer)).collect())
}
