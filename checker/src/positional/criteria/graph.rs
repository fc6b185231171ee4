//! Lehman's theorem, for connections in which the cells are the edges of a graph.

use super::{Start, Unmet};
use crate::game::{Cell, Goal, Side};

/// Vertices in groups that only ever merge.
#[derive(Clone, Debug)]
pub struct Groups(Vec<usize>);

impl Groups {
    pub fn new(vertices: usize) -> Self {
        Groups((0..vertices).collect())
    }

    /// The vertex that stands for this one's group.
    pub fn find(&mut self, mut vertex: usize) -> usize {
        while self.0[vertex] != vertex {
            self.0[vertex] = self.0[self.0[vertex]];
            vertex = self.0[vertex];
        }
        vertex
    }

    /// Returns whether the two were apart.
    pub fn join(&mut self, ends: [usize; 2]) -> bool {
        let [a, b] = ends.map(|end| self.find(end));
        self.0[a] = b;
        a != b
    }
}

/// The vertices are the terminals and then the hubs.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Graph {
    pub vertices: usize,
    pub terminals: usize,
    /// The ends of each cell that is free and lies in two hubs.
    pub edges: Vec<Option<[usize; 2]>>,
    /// What Maker's stones join.
    pub joined: Groups,
}

impl Graph {
    pub fn new(goal: &Goal, owners: &[Option<Side>]) -> Result<Self, Unmet> {
        let Goal::Connect { hubs, terminals } = goal else { return Err(Unmet::Goal) };
        let vertices = terminals.len() + hubs.len();
        let (mut first_ends, mut edges) = (vec![None; owners.len()], vec![None; owners.len()]);
        let mut joined = Groups::new(vertices);
        for (vertex, hub) in terminals.iter().chain(hubs).enumerate() {
            for cell in hub.iter().map(|cell| cell.index()) {
                let Some(other) = first_ends[cell].replace(vertex) else { continue };
                match owners[cell] {
                    Some(Side::Maker) => _ = joined.join([other, vertex]),
                    Some(Side::Breaker) => {}
                    None if edges[cell].is_some() => return Err(Unmet::NotGraph),
                    None => edges[cell] = Some([other, vertex]),
                }
            }
        }
        Ok(Graph { vertices, terminals: terminals.len(), edges, joined })
    }

    /// Removes these edges, and returns their ends.
    fn take(&mut self, cells: &[Cell]) -> Result<Vec<[usize; 2]>, Unmet> {
        let take = |&cell: &Cell| {
            self.edges.get_mut(cell.index()).and_then(Option::take).ok_or(Unmet::NotEdge(cell))
        };
        cells.iter().map(take).collect()
    }

    /// What Maker would join with all the edges that are left.
    fn conceded(mut self) -> Groups {
        self.edges.into_iter().flatten().for_each(|edge| _ = self.joined.join(edge));
        self.joined
    }
}

impl Start<'_> {
    /// Sound: when Breaker cuts one tree, an edge of the other joins its halves. Maker takes it, which leaves two
    /// trees on one vertex fewer.
    pub(super) fn require_trees(&self, trees: &[Vec<Cell>; 2]) -> Result<(), Unmet> {
        let mut graph = Graph::new(&self.game.goal, &self.owners)?;
        self.require_offence(Some(trees[0].len()))?;
        self.require_single_turns()?;
        let trees = [graph.take(&trees[0])?, graph.take(&trees[1])?];
        for tree in &trees {
            let mut groups = graph.joined.clone();
            tree.iter().for_each(|&edge| _ = groups.join(edge));
            let spanned = (0..graph.terminals).chain(trees.iter().flatten().flatten().copied());
            let mut roots = spanned.map(|vertex| groups.find(vertex));
            if roots.next().is_some_and(|first| roots.any(|root| root != first)) {
                return Err(Unmet::NotSpanning);
            }
        }
        Ok(())
    }

    /// Sound: Maker's edge from one forest closes at most one cycle in the other, counting a link between the ends.
    /// Breaker cuts that cycle, so no edge ever joins the ends.
    pub(super) fn require_forests(&self, ends: [u32; 2], forests: &[Vec<Cell>; 2]) -> Result<(), Unmet> {
        let mut graph = Graph::new(&self.game.goal, &self.owners)?;
        self.require_defence()?;
        self.require_single_turns()?;
        let link = ends.map(|end| end as usize);
        let are_terminals = link.iter().all(|&end| end < graph.terminals);
        let forests = [graph.take(&forests[0])?, graph.take(&forests[1])?];
        let conceded = graph.conceded();
        let is_forest = |edges: &Vec<[usize; 2]>| {
            let mut groups = conceded.clone();
            groups.join(link) && edges.iter().all(|&edge| groups.join(edge))
        };
        if are_terminals && forests.iter().all(is_forest) { Ok(()) } else { Err(Unmet::NotForests) }
    }

    /// Sound: joining k parts takes k - 1 edges of the cut, and Breaker takes one at each turn until none is left.
    pub(super) fn require_cut(&self, cut: &[Cell]) -> Result<(), Unmet> {
        let mut graph = Graph::new(&self.game.goal, &self.owners)?;
        self.require_defence()?;
        graph.take(cut)?;
        let (terminals, mut conceded) = (graph.terminals, graph.conceded());
        let wanted = (1..terminals).filter(|&terminal| conceded.join([0, terminal])).count();
        let gets = self.turns.iter().take(cut.len()).filter(|&&side| side == Side::Maker).count();
        if gets < wanted { Ok(()) } else { Err(Unmet::CutTooWide) }
    }
}
