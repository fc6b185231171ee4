//! Numbers the live cells of a position by its shape, so that isomorphic positions share an entry of the table.
//!
//! This is colour refinement and individualisation (McKay, "Practical graph isomorphism", 1981) with no backtracking.
//! It finds the symmetries of the board, and also those that arise only once sets have died. A tie that is broken badly
//! costs a transposition and no more, since the key is that of the renumbered sets.

use gamecert_check::game::Side;

use super::node::Node;
use crate::base::mix::mix;
use crate::games::positional::search::bits::Spot;

const ROUNDS: usize = 3;
/// The neighbours of numbered cells come first, so that one choice settles all of its surroundings.
const IS_NEIGHBOUR: u64 = 1 << 63;

/// Holds its buffers from one position to the next.
#[derive(Default)]
pub(super) struct Labelling {
    /// The live cells of the last position, by number.
    pub order: Vec<Spot>,
    colours: Vec<u64>,
    set_colours: Vec<u64>,
}

impl Labelling {
    /// Numbers the cells, and returns a hash of the result.
    pub fn key<const W: usize>(&mut self, node: &Node<W>) -> [u64; 2] {
        let live = node.live();
        self.order.clear();
        self.order.extend(live);
        self.colours.clear();
        self.colours.resize(live.end(), 1);
        self.refine(node);
        self.individualise(node);
        // Each cell now stands for its number.
        self.order.iter().zip(1..).for_each(|(&cell, number)| self.colours[cell as usize] = mix(number));
        let mut key = [mix(!(node.free_count() as u64)), 0];
        for side in Side::BOTH {
            for &set in &node.sets[side] {
                let sum = set
                    .into_iter()
                    .fold(side as u64, |sum, cell| sum.wrapping_add(self.colours[cell as usize]));
                key = [key[0].wrapping_add(mix(sum)), key[1].wrapping_add(mix(!sum))];
            }
        }
        [key[0], key[1] ^ node.free_count() as u64]
    }

    fn refine<const W: usize>(&mut self, node: &Node<W>) {
        let Labelling { colours, set_colours, .. } = self;
        set_colours.clear();
        set_colours.extend(
            Side::BOTH.into_iter().flat_map(|side| node.sets[side].iter().map(move |_| (side as u64) << 32)),
        );
        for _ in 0..ROUNDS {
            for (set, colour) in node.all_sets().zip(set_colours.iter_mut()) {
                *colour =
                    mix(set.into_iter().fold(*colour, |sum, cell| sum.wrapping_add(colours[cell as usize])));
            }
            for (set, &colour) in node.all_sets().zip(set_colours.iter()) {
                set.into_iter()
                    .for_each(|cell| colours[cell as usize] = colours[cell as usize].wrapping_add(colour));
            }
            colours.iter_mut().for_each(|colour| *colour = mix(*colour) & !IS_NEIGHBOUR);
        }
    }

    fn individualise<const W: usize>(&mut self, node: &Node<W>) {
        let Labelling { order, colours, set_colours } = self;
        for number in 0..order.len() {
            let colour = |place: usize| colours[order[place] as usize];
            let (mut best, mut is_tied) = (number, false);
            for place in number + 1..order.len() {
                if colour(place) >= colour(best) {
                    (best, is_tied) = (
                        if colour(place) > colour(best) { place } else { best },
                        colour(place) == colour(best),
                    );
                }
            }
            order.swap(number, best);
            let cell = order[number];
            // A cell whose colour was its own from the start tells nothing that refinement has not found.
            if !is_tied && colours[cell as usize] & IS_NEIGHBOUR == 0 {
                continue;
            }
            for (set, colour) in node.all_sets().zip(set_colours.iter_mut()).filter(|(set, _)| set.has(cell))
            {
                *colour = mix(colour.wrapping_add(number as u64));
                for other in set {
                    colours[other as usize] = colours[other as usize].wrapping_add(*colour) | IS_NEIGHBOUR;
                }
            }
        }
    }
}
