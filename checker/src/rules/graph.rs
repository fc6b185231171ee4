//! The part of a game that has been asked about. It remembers each answer, so the rules get no question twice.

use std::fmt::Write;
use std::hash::Hash;

use super::numbering::Numbering;
use super::{End, Failure, InvalidRules, RulesFault, TryRules};
use crate::arena::{LARGEST, Node, Player};

pub const START: Node = Node(0);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Move {
    /// [`Graph::label`] has its text.
    pub label: u32,
    pub to: Node,
}

/// What the rules have said of a position. `None` is a question that has not been asked.
#[derive(Clone, Copy, Debug, Default)]
pub struct Known {
    pub end: Option<Option<End>>,
    pub player: Option<Player>,
    has_moves: bool,
    moves: (u32, u32),
    /// The position from which it was first reached.
    parent: Node,
}

/// It must be used with the same rules throughout.
pub struct Graph<P> {
    positions: Numbering<P>,
    known: Vec<Known>,
    moves: Vec<Move>,
    labels: Numbering<String>,
    label_bytes: usize,
    /// For each label, the last position that had it.
    last_use: Vec<Option<Node>>,
}

impl<P: Eq + Hash> Graph<P> {
    pub fn new(start: P) -> Self {
        let (mut positions, labels) = (Numbering::new(), Numbering::new());
        positions.number(start);
        let known = vec![Known::default()];
        Graph { positions, known, moves: vec![], labels, label_bytes: 0, last_use: vec![] }
    }

    pub fn ask_end<R>(&mut self, rules: &R, node: Node) -> Result<Option<End>, Failure<R::Error>>
    where
        R: TryRules<Position = P>,
    {
        if self.known(node).end.is_none() {
            self.known[node.index()].end = Some(self.ask(rules, node, R::try_end)?);
        }
        Ok(self.known(node).end.flatten())
    }

    /// Play must not have ended.
    pub fn ask_player<R>(&mut self, rules: &R, node: Node) -> Result<Player, Failure<R::Error>>
    where
        R: TryRules<Position = P>,
    {
        let player = self.known(node).player.map_or_else(|| self.ask(rules, node, R::try_player), Ok)?;
        Ok(*self.known[node.index()].player.insert(player))
    }

    /// Play must not have ended.
    pub fn ask_moves<R>(&mut self, rules: &R, node: Node) -> Result<&[Move], Failure<R::Error>>
    where
        R: TryRules<Position = P>,
    {
        if !self.known(node).has_moves {
            let (moves, first, mut text) =
                (self.ask(rules, node, R::try_moves)?, self.moves.len(), String::new());
            if first + moves.len() > LARGEST {
                return Err(RulesFault::TooLarge.into());
            }
            for (label, position) in moves {
                text.clear();
                write!(text, "{label}").expect("a label can be displayed");
                let label = self.labels.find(text.as_str()).unwrap_or_else(|| {
                    self.label_bytes += text.len();
                    self.last_use.push(None);
                    self.labels.number(text.clone())
                });
                if self.last_use[label as usize].replace(node) == Some(node) {
                    let cause = format!("two moves have the label {text:?}");
                    return Err(Failure::Invalid(InvalidRules { line: self.line(node), cause }));
                }
                self.moves.push(Move { label, to: Node(self.positions.number(position)) });
            }
            self.known.resize(self.positions.values.len(), Known { parent: node, ..Known::default() });
            let known = &mut self.known[node.index()];
            (known.has_moves, known.moves) = (true, (first as u32, self.moves.len() as u32));
        }
        Ok(self.moves(node).unwrap_or_default())
    }

    fn ask<R: TryRules, T>(
        &self,
        rules: &R,
        node: Node,
        question: impl FnOnce(&R, &P) -> Result<T, R::Error>,
    ) -> Result<T, Failure<R::Error>> {
        rules.poll(self.bytes()).and_then(|()| question(rules, self.position(node))).map_err(Failure::Rules)
    }

    pub fn known(&self, node: Node) -> &Known {
        &self.known[node.index()]
    }

    /// `None` if they have not been asked for.
    pub fn moves(&self, node: Node) -> Option<&[Move]> {
        let Known { has_moves, moves: (first, last), .. } = *self.known(node);
        has_moves.then(|| &self.moves[first as usize..last as usize])
    }

    pub fn find_move(&self, node: Node, label: &str) -> Option<Move> {
        let label = self.labels.find(label)?;
        self.moves(node)?.iter().copied().find(|it| it.label == label)
    }

    pub fn label(&self, of: Move) -> &str {
        &self.labels.values[of.label as usize]
    }

    pub fn node(&self, position: &P) -> Option<Node> {
        self.positions.find(position).map(Node)
    }

    pub fn position(&self, node: Node) -> &P {
        &self.positions.values[node.index()]
    }

    /// The labels of some moves that lead from the start to `node`.
    pub fn line(&self, mut node: Node) -> Vec<String> {
        let mut line = vec![];
        while node != START {
            let parent = self.known(node).parent;
            let taken = self.moves(parent).unwrap_or_default().iter().find(|it| it.to == node);
            line.extend(taken.map(|&it| self.label(it).to_owned()));
            node = parent;
        }
        line.reverse();
        line
    }

    pub fn position_count(&self) -> usize {
        self.known.len()
    }

    pub fn move_count(&self) -> usize {
        self.moves.len()
    }

    /// Without what positions keep on the heap.
    pub fn bytes(&self) -> usize {
        let labels = self.labels.bytes() + self.label_bytes + size_of_val(&self.last_use[..]);
        self.positions.bytes() + size_of_val(&self.known[..]) + size_of_val(&self.moves[..]) + labels
    }
}
