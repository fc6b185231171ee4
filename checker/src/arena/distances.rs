//! Bounds on a player's *distance* at each node: the fewest own moves that force a win from there.

use super::{Arena, ArenaFault, Node, Player};

/// The distance where no win can be forced.
pub const NEVER: u32 = u32::MAX;

/// The upper bounds hold the player's strategy, and the lower ones the opponent's.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Distances {
    pub player: Player,
    /// For each node. [`NEVER`] says nothing.
    pub at_most: Vec<u32>,
    /// For each node. 0 says nothing.
    pub at_least: Vec<u32>,
}

impl Distances {
    /// Bounds that say nothing.
    pub fn new(arena: &Arena, player: Player) -> Self {
        Distances {
            player,
            at_most: vec![NEVER; arena.nodes().len()],
            at_least: vec![0; arena.nodes().len()],
        }
    }

    /// Whether the player wins from `node` in at most `within` own moves, if the bounds tell.
    pub fn wins(&self, node: Node, within: Option<u32>) -> Option<bool> {
        let fits = |distance: u32| distance != NEVER && within.is_none_or(|bound| distance <= bound);
        let wins = fits(self.at_most[node.index()]);
        (wins || !fits(self.at_least[node.index()])).then_some(wins)
    }

    /// The winning move, row or column, by its place. `None` unless the player moves here and is known to win.
    pub fn choice(&self, arena: &Arena, node: Node) -> Option<usize> {
        let is_due = arena.is_mover(node, self.player) && self.at_most[node.index()] != NEVER;
        let choices = arena.choices(node, self.player);
        (0..choices.count())
            .filter(|_| is_due)
            .min_by_key(|&it| farthest(choices.outcomes(it), &self.at_most))
    }

    /// The outcome of `choice` with which the opponent holds out longest. At the opponent's turn, `choice` is 0.
    pub fn defence(&self, arena: &Arena, node: Node, choice: usize) -> Option<Node> {
        arena.choices(node, self.player).outcomes(choice).max_by_key(|next| self.at_least[next.index()])
    }

    /// Sound: some choice leads only to nodes that were ranked before, so play runs down the ranking to a win.
    pub(super) fn rank(&mut self, arena: &Arena, node: Node) -> Result<(), ArenaFault> {
        if self.at_most[node.index()] != NEVER {
            return Err(ArenaFault::ListedTwice(arena.name(node).into()));
        }
        self.at_most[node.index()] = match one_step(arena, node, self.player, &self.at_most) {
            NEVER => return Err(ArenaFault::NotForced(self.player, arena.name(node).into())),
            distance => distance,
        };
        Ok(())
    }

    /// Sound by induction over a winning strategy's tree of plays, which is finite: true distances obey
    /// `one_step` exactly, and it is monotone. So bounds that never exceed it never exceed them.
    pub(super) fn require_closed(&self, arena: &Arena) -> Result<(), ArenaFault> {
        let leaks = |&node: &Node| {
            let claimed = self.at_least[node.index()];
            claimed > 0 && claimed > one_step(arena, node, self.player, &self.at_least)
        };
        let leak = arena.nodes().find(leaks);
        leak.map_or(Ok(()), |node| Err(ArenaFault::NotHeld(self.player, arena.name(node).into())))
    }
}

/// The distance at `node`, if `table` has those of the nodes after it.
pub fn one_step(arena: &Arena, node: Node, player: Player, table: &[u32]) -> u32 {
    let best = arena.choices(node, player).iter().map(|outcomes| farthest(outcomes, table)).min();
    best.unwrap_or(NEVER).saturating_add(arena.is_mover(node, player).into())
}

fn farthest(outcomes: impl Iterator<Item = Node>, table: &[u32]) -> u32 {
    outcomes.map(|next| table[next.index()]).max().unwrap_or(0)
}
