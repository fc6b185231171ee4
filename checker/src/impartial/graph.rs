//! An impartial game that is given node by node.

use std::collections::HashSet;

use serde::{Deserialize, Serialize};

use super::{ImpartialFault, Piece};

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Graph {
    pub ids: Vec<String>,
    /// For each node, the numbers of those that a token can move to, ascending.
    pub moves: Vec<Vec<u32>>,
}

impl Graph {
    pub(super) fn validate(&self) -> Result<(), ImpartialFault> {
        let count = self.ids.len();
        let are_nodes = |moves: &Vec<u32>| {
            moves.is_sorted_by(|a, b| a < b) && moves.last().is_none_or(|&last| (last as usize) < count)
        };
        let is_valid = count > 0
            && self.moves.len() == count
            && self.moves.iter().all(are_nodes)
            && self.ids.iter().collect::<HashSet<_>>().len() == count;
        is_valid.then_some(()).ok_or(ImpartialFault::BadGraph)
    }

    /// Removes the nodes that no move leads to, for as long as there are any.
    pub(super) fn is_acyclic(&self) -> bool {
        let mut entries = vec![0usize; self.ids.len()];
        self.moves.iter().flatten().for_each(|&next| entries[next as usize] += 1);
        let mut free: Vec<usize> = (0..entries.len()).filter(|&node| entries[node] == 0).collect();
        while let Some(node) = free.pop() {
            for &next in &self.moves[node] {
                entries[next as usize] -= 1;
                free.extend((entries[next as usize] == 0).then_some(next as usize));
            }
        }
        entries.iter().all(|&count| count == 0)
    }

    /// There is a value for each node. Sound: without cycles, the equations have one solution.
    pub(super) fn require_mex(&self, values: &[u16]) -> Result<(), ImpartialFault> {
        let mut last_seen_by = vec![usize::MAX; 1 << 16];
        for (node, (moves, &value)) in self.moves.iter().zip(values).enumerate() {
            moves.iter().for_each(|&next| last_seen_by[usize::from(values[next as usize])] = node);
            if last_seen_by.iter().position(|&seer| seer != node) != Some(value.into()) {
                return Err(ImpartialFault::NotMex(Piece::One(node as u64), value));
            }
        }
        Ok(())
    }

    /// The same graph with its nodes ordered by id, and the new number of each node.
    pub(super) fn canonical(&self) -> (Graph, Vec<u32>) {
        let mut by_id: Vec<usize> = (0..self.ids.len()).collect();
        by_id.sort_unstable_by_key(|&node| &self.ids[node]);
        let mut renumbered = vec![0; by_id.len()];
        (0..).zip(&by_id).for_each(|(new, &old)| renumbered[old] = new);
        let moves = by_id.iter().map(|&old| {
            let mut moves: Vec<u32> = self.moves[old].iter().map(|&next| renumbered[next as usize]).collect();
            moves.sort_unstable();
            moves
        });
        let ids = by_id.iter().map(|&old| self.ids[old].clone()).collect();
        (Graph { ids, moves: moves.collect() }, renumbered)
    }
}
