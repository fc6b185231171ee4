//! Inferior cell analysis: fills in dead and captured cells, which cannot change the winner (Björnsson, Hayward,
//! Johanson and van Rijswijck, "Dead cell analysis in Hex and the Shannon game", 2006).
//!
//! [`lift`] turns a lemma about the filled position into one about the real position.

use gamecert_check::game::Side;

use super::graph::{Graph, contract};
use crate::games::positional::search::bits::{Bits, Spot};
use crate::games::positional::search::lemma::{Lemma, Proven, Rule, UNBOUNDED};
use crate::games::positional::search::rules::{Fill, Position};

/// Gives dead cells to Breaker and captured pairs to their owner. It looks at `suspects`, and around each fill.
#[inline(always)]
pub fn fill_spare_cells<const W: usize>(
    graph: &Graph<W>,
    position: &mut Position<W>,
    suspects: Bits<W>,
    alternates: bool,
) {
    // A pair costs Maker a stone, so it is not free while stones are counted.
    let maker_captures = alternates && position.budget == UNBOUNDED;
    let mut room = (graph.spots - position.taken()) | graph.both_ends();
    let mut pending = suspects & room & graph.spots;
    while let Some(spot) = pending.first() {
        pending = pending.without(spot);
        let touch = &mut position.touch;
        let neighbours = touch[spot as usize] & room;
        let rivals = breakers_killers(touch, spot, room) & graph.spots;
        let is_twin = |&other: &Spot| touch[other as usize] & room == neighbours;
        let fill = if rivals.has(spot) {
            Fill::Dead(spot)
        } else if alternates
            && let Some(other) =
                rivals.into_iter().find(|&other| breakers_killers(touch, other, room).has(spot))
        {
            Fill::Captured(Side::Breaker, [spot, other])
        } else if maker_captures
            && let Some(other) = (neighbours & graph.spots).without(spot).into_iter().find(is_twin)
        {
            contract(touch, spot);
            Fill::Captured(Side::Maker, [spot, other])
        } else {
            continue;
        };
        let (side, cells) = fill.stones();
        position.stones[side] |= cells;
        position.fills.push(fill);
        room -= cells;
        pending = cells.into_iter().fold(pending, |pending, cell| pending | touch[cell as usize])
            & room
            & graph.spots;
        if touch[graph.ends[0] as usize].has(graph.ends[1]) {
            return;
        }
    }
}

/// The neighbours without which `spot` would be dead. It includes `spot` itself if that is dead already.
#[inline(always)]
pub fn breakers_killers<const W: usize>(touch: &[Bits<W>], spot: Spot, room: Bits<W>) -> Bits<W> {
    let neighbours = touch[spot as usize] & room;
    let mut killers = neighbours;
    for other in neighbours {
        let strangers = neighbours - touch[other as usize];
        if !strangers.is_empty() {
            killers &= if strangers.len() == 1 { strangers } else { Bits::NONE }.with(other);
            if killers.is_empty() {
                break;
            }
        }
    }
    killers
}

/// The cells on which a stone of Maker's would put all the neighbours of `spot` in touch.
#[inline(always)]
pub fn makers_killers<const W: usize>(touch: &[Bits<W>], spot: Spot, room: Bits<W>) -> Bits<W> {
    let neighbours = touch[spot as usize] & room;
    let has_strangers = |&other: &Spot| !neighbours.is_within(touch[other as usize]);
    neighbours.into_iter().filter(has_strangers).fold(room, |killers, other| killers & touch[other as usize])
}

/// Gives Breaker the cells that lie on no path within the budget, unless that is all of them.
#[inline(always)]
pub fn fill_distant_cells<const W: usize>(
    graph: &Graph<W>,
    position: &mut Position<W>,
    layers: &mut [Vec<Bits<W>>; 2],
) {
    let free = graph.spots - position.taken();
    for (end, layers) in layers.iter_mut().enumerate() {
        graph.layers(&position.touch, end, free, position.budget, layers);
    }
    let mut near = Bits::NONE;
    for (steps, &layer) in layers[0].iter().enumerate() {
        near |= layers[1]
            .iter()
            .take(position.budget as usize - steps)
            .fold(Bits::NONE, |all, &other| all | other)
            & layer;
    }
    if !near.is_empty() && near != free {
        position.stones.breaker |= free - near;
        position.fills.push(Fill::Distant(free - near));
    }
}

/// Undoes the fills of `position`, the last first, adding a step for each that `lemma` relies on.
#[inline(always)]
pub fn lift<const W: usize>(graph: &Graph<W>, position: &Position<W>, mut lemma: Proven<W>) -> Proven<W> {
    let mut stones = position.stones;
    for &fill in position.fills.iter().rev() {
        let (side, cells) = fill.stones();
        stones[side] -= cells;
        if lemma.side != side || !lemma.zone.meets(cells) {
            continue;
        }
        let (mut own, mut zone, mut bound) = (lemma.own - cells, lemma.zone, lemma.bound);
        let rule = match fill {
            Fill::Dead(spot) => {
                own = context(graph, side, own, zone, stones[side], &[(None, spot)]);
                zone = zone.without(spot);
                Rule::Dead(spot, lemma)
            }
            Fill::Captured(_, [a, b]) => {
                zone |= cells;
                own = context(graph, side, own, zone, stones[side], &[(Some(a), b), (Some(b), a)]);
                bound += u32::from(side == Side::Maker);
                Rule::Captured([a, b], lemma)
            }
            Fill::Distant(_) if !lemma.own.meets(cells) => continue,
            Fill::Distant(_) => {
                // Any of the stones and the free cells may be what keeps those cells distant.
                (own, zone) = (stones.breaker, graph.spots - stones.maker);
                bound = position.budget;
                Rule::Distant(lemma)
            }
        };
        lemma = Lemma::shared(side, position.phase, bound, own, zone | own, rule);
    }
    lemma
}

/// `own`, with few more of `stones`, so that each cell is dead once `side` has taken the one listed with it.
#[inline(always)]
pub fn context<const W: usize>(
    graph: &Graph<W>,
    side: Side,
    own: Bits<W>,
    zone: Bits<W>,
    mut stones: Bits<W>,
    kills: &[(Option<Spot>, Spot)],
) -> Bits<W> {
    let suffices = |own: Bits<W>| {
        kills.iter().all(|&(taken, killed)| {
            let own = taken.map_or(own, |spot| own.with(spot));
            let maker = if side == Side::Maker { own } else { graph.spots - zone - own };
            graph.is_dead(killed, maker, zone - own)
        })
    };
    if suffices(own) {
        return own;
    }
    if side == Side::Breaker {
        // A stone that no dead cell touches gives it no new neighbour by changing hands.
        let maker = graph.spots - zone - own - stones;
        stones &= kills.iter().fold(Bits::NONE, |near, &(_, killed)| near | graph.around(killed, maker));
    }
    (stones - own)
        .into_iter()
        .fold(own | stones, |own, spot| if suffices(own.without(spot)) { own.without(spot) } else { own })
}
