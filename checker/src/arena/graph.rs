//! A game on a graph. An [`Arena`] is valid by construction.

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use super::{ArenaFault, End, Node, Player, Role, Score};

/// The most nodes, and the most moves. It keeps every distance far below `u32::MAX`.
pub const LARGEST: usize = 1 << 31;

/// An arena as plain data, which is not yet known to be valid. The lists have an entry for each node.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Draft {
    pub start: Node,
    pub names: Vec<String>,
    pub roles: Vec<Role>,
    /// How many of the `moves` each node has.
    pub counts: Vec<u32>,
    /// Where the moves lead, node by node.
    pub moves: Vec<Node>,
    /// For some nodes, in ascending order.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub estimates: Vec<(Node, Score)>,
}

impl Draft {
    pub fn push(&mut self, name: String, role: Role, moves: &[Node], estimate: Option<Score>) {
        self.estimates.extend(estimate.map(|score| (Node(self.names.len() as u32), score)));
        self.names.push(name);
        self.roles.push(role);
        self.counts.push(u32::try_from(moves.len()).unwrap_or(u32::MAX));
        self.moves.extend(moves);
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Arena {
    draft: Draft,
    /// Where the moves of each node begin, and then their total.
    offsets: Vec<u32>,
    /// Shorter names first, so that numbers come in order.
    by_name: Vec<Node>,
}

impl TryFrom<Draft> for Arena {
    type Error = ArenaFault;

    fn try_from(draft: Draft) -> Result<Arena, ArenaFault> {
        let Draft { start, names, roles, counts, moves, estimates } = &draft;
        if names.len().max(moves.len()) > LARGEST {
            return Err(ArenaFault::TooLarge);
        }
        if roles.len() != names.len()
            || counts.len() != names.len()
            || counts.iter().map(|&count| u64::from(count)).sum::<u64>() != moves.len() as u64
            || !estimates.is_sorted_by(|a, b| a.0 < b.0)
        {
            return Err(ArenaFault::Misshapen);
        }
        let mut mentioned =
            moves.iter().chain(std::iter::once(start)).chain(estimates.iter().map(|(node, _)| node));
        if let Some(node) = mentioned.find(|node| node.index() >= names.len()) {
            return Err(ArenaFault::NoSuchNode(node.0));
        }
        let mut offsets = vec![0];
        for ((name, role), &count) in names.iter().zip(roles).zip(counts) {
            match *role {
                Role::End(_) if count > 0 => return Err(ArenaFault::MovesAfterEnd(name.clone())),
                Role::Both(columns) if count == 0 || !count.is_multiple_of(columns) => {
                    return Err(ArenaFault::NoMatrix(name.clone()));
                }
                _ => offsets.push(offsets[offsets.len() - 1] + count),
            }
        }
        Ok(Arena { by_name: by_name(names)?, draft, offsets })
    }
}

fn by_name(names: &[String]) -> Result<Vec<Node>, ArenaFault> {
    // These order names of one length as their text does, mostly without a look at it.
    let leading = |name: &str| name.bytes().take(8).fold(0, |bytes, byte| bytes << 8 | u64::from(byte));
    let mut keys: Vec<_> =
        names.iter().zip(0..).map(|(name, at)| ((name.len(), leading(name), name), at)).collect();
    keys.sort_unstable();
    match keys.windows(2).find(|pair| pair[0].0 == pair[1].0) {
        Some(pair) => Err(ArenaFault::NameTwice(pair[0].0.2.clone())),
        None => Ok(keys.iter().map(|&(_, at)| Node(at)).collect()),
    }
}

impl Arena {
    pub fn draft(&self) -> &Draft {
        &self.draft
    }

    pub fn into_draft(self) -> Draft {
        self.draft
    }

    pub fn start(&self) -> Node {
        self.draft.start
    }

    pub fn nodes(&self) -> impl ExactSizeIterator<Item = Node> + use<> {
        (0..self.by_name.len() as u32).map(Node)
    }

    pub fn name(&self, node: Node) -> &str {
        &self.draft.names[node.index()]
    }

    /// The name for a sentence: quoted and escaped, unless it is one plain word.
    pub fn shown(&self, node: Node) -> String {
        crate::words::shown(self.name(node))
    }

    pub fn named(&self, name: &str) -> Option<Node> {
        let key = |&node: &Node| (self.name(node).len(), self.name(node));
        self.by_name.binary_search_by_key(&(name.len(), name), key).ok().map(|place| self.by_name[place])
    }

    pub fn role(&self, node: Node) -> Role {
        self.draft.roles[node.index()]
    }

    pub fn moves(&self, node: Node) -> &[Node] {
        &self.draft.moves[self.offsets[node.index()] as usize..self.offsets[node.index() + 1] as usize]
    }

    pub fn estimate(&self, node: Node) -> Option<Score> {
        let estimates = &self.draft.estimates;
        estimates.binary_search_by_key(&node, |&(node, _)| node).ok().map(|place| estimates[place].1)
    }

    /// How play ends at `node`, if it does.
    pub fn end(&self, node: Node) -> Option<End> {
        match self.role(node) {
            Role::End(end) => Some(end),
            Role::Turn(player) if self.moves(node).is_empty() => Some(End::Win(!player)),
            _ => None,
        }
    }

    /// Whether a step from `node` is one of the player's own moves.
    pub fn is_mover(&self, node: Node, player: Player) -> bool {
        matches!(self.role(node), Role::Both(_)) || self.role(node) == Role::Turn(player)
    }

    /// What `player` can do at `node`. Every rule of play is stated here, and all proofs go through it.
    pub fn choices(&self, node: Node, player: Player) -> Choices<'_> {
        let moves = self.moves(node);
        let (count, spacing, answers, stride) = match (self.role(node), player) {
            (Role::Turn(mover), _) if mover == player => (moves.len(), 1, 1, 0),
            (Role::Turn(_), _) => (1, 0, moves.len(), 1),
            (Role::Both(columns), Player::Zero) => {
                (moves.len() / columns as usize, columns as usize, columns as usize, 1)
            }
            (Role::Both(columns), Player::One) => {
                (columns as usize, 1, moves.len() / columns as usize, columns as usize)
            }
            (Role::End(end), _) => (usize::from(player.worth(end.score()) > Score::ZERO), 0, 0, 0),
        };
        Choices { moves, count, spacing, answers, stride }
    }

    /// The SHA-256 of a spelling in which the order of nodes, and of the moves of a turn, plays no part.
    pub fn hash(&self) -> String {
        let mut places = vec![0; self.by_name.len()];
        self.by_name.iter().zip(0u32..).for_each(|(node, place)| places[node.index()] = place);
        let mut hasher = Sha256::new_with_prefix(format!("arena {}\n", places[self.start().index()]));
        let (mut moves, mut line) = (vec![], vec![]);
        for &node in &self.by_name {
            moves.extend(self.moves(node).iter().map(|next| places[next.index()]));
            if matches!(self.role(node), Role::Turn(_)) {
                moves.sort_unstable();
                moves.dedup();
            }
            serde_json::to_writer(
                &mut line,
                &(self.name(node), self.role(node), &moves, self.estimate(node)),
            )
            .expect("writing to memory cannot fail");
            line.push(b'\n');
            hasher.update(&line);
            moves.clear();
            line.clear();
        }
        format!("{:x}", hasher.finalize())
    }
}

/// A player commits to one choice, and then the opponent picks one of its outcomes.
///
/// The opponent's turn is a single choice. A win is a choice with no outcome, and any other end has no choice.
#[derive(Clone, Copy, Debug)]
pub struct Choices<'a> {
    moves: &'a [Node],
    count: usize,
    spacing: usize,
    answers: usize,
    stride: usize,
}

impl<'a> Choices<'a> {
    pub fn count(self) -> usize {
        self.count
    }

    /// The outcome of `choice` after the opponent's `answer`, if there are such.
    pub fn outcome(self, choice: usize, answer: usize) -> Option<Node> {
        let exists = choice < self.count && answer < self.answers;
        exists.then(|| self.moves[choice * self.spacing + answer * self.stride])
    }

    pub fn outcomes(self, choice: usize) -> impl Iterator<Item = Node> + use<'a> {
        (0..).map_while(move |answer| self.outcome(choice, answer))
    }

    pub fn iter(self) -> impl Iterator<Item = impl Iterator<Item = Node> + use<'a>> + use<'a> {
        (0..self.count).map(move |choice| self.outcomes(choice))
    }
}
