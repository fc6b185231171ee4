//! The transposition table: every position met, with what is proved about it.
//!
//! It holds only facts that are true on every path, as bounds on each player's distance. So they serve every question.

use gamecert_check::arena::{LARGEST, NEVER, Node};
use gamecert_check::rules::{Graph, Move};

use super::watched::Watched;
use super::{End, Error, Player, TryRules};

/// The number of moves left when there is no bound. Every distance but [`NEVER`] is within it.
pub(super) const UNBOUNDED: u32 = NEVER - 1;

/// The attacker's moves that are left after a move that costs 0 or 1 of them.
pub(super) fn spend(left: u32, cost: u32) -> u32 {
    if left == UNBOUNDED { left } else { left - cost }
}

/// No distance is larger than the number of moves that a table can hold.
pub(super) fn moves_left(within: Option<u32>) -> u32 {
    within.filter(|&bound| bound as usize <= LARGEST).unwrap_or(UNBOUNDED)
}

/// Does the attacker win from this position with so many moves left?
#[derive(Clone, Copy)]
pub(super) struct Task {
    pub attacker: Player,
    pub node: Node,
    pub left: u32,
}

/// On the fewest own moves with which a player forces a win.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Bounds {
    pub at_least: u32,
    pub at_most: u32,
}

impl Bounds {
    pub const OPEN: Bounds = Bounds { at_least: 0, at_most: NEVER };
    pub const WON: Bounds = Bounds { at_least: 0, at_most: 0 };
    pub const NEVER: Bounds = Bounds { at_least: NEVER, at_most: NEVER };

    pub fn wins(self, left: u32) -> Option<bool> {
        (self.at_most <= left || self.at_least > left).then_some(self.at_most <= left)
    }
}

pub(super) struct Table<'a, R: TryRules> {
    pub rules: Watched<'a, R>,
    pub graph: Graph<R::Position>,
    /// For each position and player.
    bounds: Vec<[Bounds; 2]>,
}

impl<'a, R: TryRules> Table<'a, R> {
    pub fn new(rules: Watched<'a, R>) -> Result<Self, Error<R::Error>> {
        Ok(Table { graph: Graph::new(rules.try_start()?), rules, bounds: vec![[Bounds::OPEN; 2]] })
    }

    pub fn bounds(&self, attacker: Player, node: Node) -> Bounds {
        self.bounds[node.index()][attacker.index()]
    }

    pub fn wins(&self, task: Task) -> Option<bool> {
        self.bounds(task.attacker, task.node).wins(task.left)
    }

    /// The new bounds must follow from those of the moves, since the certificate is read off them.
    pub fn tighten(&mut self, attacker: Player, node: Node, Bounds { at_least, at_most }: Bounds) {
        let both = &mut self.bounds[node.index()];
        let own = &mut both[attacker.index()];
        *own = Bounds { at_least: own.at_least.max(at_least), at_most: own.at_most.min(at_most) };
        debug_assert!(own.at_least <= own.at_most);
        if at_most != NEVER {
            both[(!attacker).index()] = Bounds::NEVER;
        }
    }

    /// The moves of a position that has been expanded, and none for any other.
    pub fn moves(&self, node: Node) -> &[Move] {
        self.graph.moves(node).unwrap_or_default()
    }

    /// What a move at an expanded position costs the attacker.
    pub fn cost(&self, attacker: Player, node: Node) -> u32 {
        u32::from(self.graph.known(node).player == Some(attacker))
    }

    /// Asks whether play has ended.
    fn meet(&mut self, node: Node) -> Result<Option<End>, Error<R::Error>> {
        let end = self.graph.ask_end(&self.rules, node)?;
        match end {
            Some(End::Win(winner)) => self.tighten(winner, node, Bounds::WON),
            Some(End::Draw) => self.bounds[node.index()] = [Bounds::NEVER; 2],
            None => {}
        }
        Ok(end)
    }

    /// Asks for the moves, unless the end or the turn tells whether the attacker wins with so many moves `left`.
    pub fn expand(&mut self, attacker: Player, node: Node, left: u32) -> Result<(), Error<R::Error>> {
        if self.graph.moves(node).is_some() || self.meet(node)?.is_some() {
            return Ok(());
        }
        let mover = self.graph.ask_player(&self.rules, node)?;
        self.tighten(mover, node, Bounds { at_least: 1, at_most: NEVER });
        if mover == attacker && left == 0 {
            return Ok(());
        }
        let count = self.graph.ask_moves(&self.rules, node)?.len();
        self.bounds.resize(self.graph.position_count(), [Bounds::OPEN; 2]);
        if count == 0 {
            self.tighten(!mover, node, Bounds::WON);
        }
        for index in 0..count {
            self.meet(self.moves(node)[index].to)?;
        }
        Ok(())
    }

    /// Draws the bounds of an expanded position from those after its moves.
    pub fn back_up(&mut self, attacker: Player, node: Node) {
        let Some(moves) = self.graph.moves(node) else { return };
        let after = moves.iter().map(|it| self.bounds(attacker, it.to));
        let (at_least, at_most) = if self.cost(attacker, node) == 1 {
            let (low, high) =
                after.fold((NEVER, NEVER), |all, it| (all.0.min(it.at_least), all.1.min(it.at_most)));
            (low.saturating_add(1), high.saturating_add(1))
        } else {
            after.fold((0, 0), |all, it| (all.0.max(it.at_least), all.1.max(it.at_most)))
        };
        self.tighten(attacker, node, Bounds { at_least, at_most });
    }

    /// The rules, which from now on must repeat what they have said. `held` is what the caller holds, in bytes.
    pub fn into_rules(self, held: usize) -> Watched<'a, R> {
        let Table { mut rules, graph, .. } = self;
        rules.other_bytes.set(held + graph.bytes());
        rules.earlier = Some(graph);
        rules
    }

    /// Fails once a limit is reached. `held` is what the caller holds, in bytes.
    pub fn poll(&self, held: usize) -> Result<(), Error<R::Error>> {
        self.rules.other_bytes.set(held + size_of_val(&self.bounds[..]));
        self.rules.poll(self.graph.bytes())
    }
}
