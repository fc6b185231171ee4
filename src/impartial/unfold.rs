//! Lists the positions of a small game as an arena, whose engines know nothing of Grundy values.

use std::cell::OnceCell;
use std::time::Duration;

use super::{Position, require_few_moves, require_position, unfit};
use crate::arena::{self, Arena, Draft, End, Moves, Node, Player, Question, Role};
use crate::checker::impartial::{Game, Graph, Part, Piece, Rules};
use crate::limits::{Limits, Stop};
use crate::solve::{EngineKind, Opinion, Options, SolveError, poll, require_same};

const MOST_MEGABYTES: usize = 512;

/// The game as an arena in which player 0 starts. Its node `1,4,5/1` is that position with player 1 to move.
///
/// A graph with one token has all its nodes listed, whether or not play can reach them, and may have cycles.
pub fn to_arena(game: &Game, limits: &Limits) -> Result<Arena, SolveError> {
    game.validate().map_err(unfit)?;
    require_position(game)?;
    if let Some((graph, start)) = lone_token(game) {
        return doubled(graph, start);
    }
    require_few_moves(game)?;
    let capped = Limits { memory: limits.memory.min(MOST_MEGABYTES << 20), ..limits.clone() };
    match arena::explore(&Unfolding(game), &capped) {
        Err(SolveError::Stopped(Stop::Memory)) if capped.memory < limits.memory => {
            Err(Stop::TooLarge(format!("its positions take more than {MOST_MEGABYTES} MB as an arena"))
                .into())
        }
        explored => Ok(explored?.arena),
    }
}

/// The graph and the token's node, if the game has nothing else.
pub fn lone_token(game: &Game) -> Option<(&Graph, u64)> {
    let [Part { rules: Rules::Graph(graph), pieces }] = &game.parts[..] else { return None };
    let [Piece::One(node)] = pieces[..] else { return None };
    Some((graph, node))
}

/// For each first move, the position after it as it is typed, and its node in [`to_arena`].
pub fn first_nodes(game: &Game) -> Vec<(String, String)> {
    let start = Position::start(game);
    let names = |next: Position| {
        let (typed, unfolding) = (next.name(game), Unfolding(game));
        let node = match lone_token(game) {
            Some(_) => format!("{typed}/1"),
            None => arena::Rules::name(&unfolding, &(unfolding.tidied(next), Player::One)),
        };
        (typed, node)
    };
    start.moves(game).filter_map(|it| start.after(game, it)).map(names).collect()
}

fn doubled(graph: &Graph, start: u64) -> Result<Arena, SolveError> {
    let node = |number: u32, mover: Player| Node(2 * number + mover.index() as u32);
    let mut draft = Draft::default();
    draft.start = node(start as u32, Player::Zero);
    for (id, moves) in graph.ids.iter().zip(&graph.moves) {
        for mover in Player::BOTH {
            let moves: Vec<Node> = moves.iter().map(|&next| node(next, !mover)).collect();
            draft.push(format!("{id}/{mover}"), Role::Turn(mover), &moves, None);
        }
    }
    Arena::try_from(draft).map_err(unfit)
}

struct Unfolding<'a>(&'a Game);

impl Unfolding<'_> {
    /// Neither the order of pieces nor those without a move make a difference.
    fn tidied(&self, mut position: Position) -> Position {
        for (pieces, Part { rules, .. }) in position.0.iter_mut().zip(&self.0.parts) {
            pieces.retain(|&piece| rules.options(piece).next().is_some());
            pieces.iter_mut().for_each(|piece| *piece = piece.sorted());
            pieces.sort_unstable();
        }
        position
    }
}

impl arena::Rules for Unfolding<'_> {
    type Position = (Position, Player);

    fn start(&self) -> Self::Position {
        (self.tidied(Position::start(self.0)), Player::Zero)
    }

    fn end(&self, _: &Self::Position) -> Option<End> {
        None
    }

    fn moves(&self, (position, mover): &Self::Position) -> Moves<Self::Position> {
        let after = position.moves(self.0).filter_map(|it| position.after(self.0, it));
        let mut after: Vec<Position> = after.map(|next| self.tidied(next)).collect();
        after.sort_unstable_by(|one, other| one.0.cmp(&other.0));
        after.dedup();
        Moves::Turn(*mover, after.into_iter().map(|next| (next, !*mover)).collect())
    }

    fn name(&self, (position, mover): &Self::Position) -> String {
        let term = |(Part { rules, .. }, pieces): (&Part, &Vec<Piece>)| {
            // Ids are quoted, since they may hold the separators.
            let name = |&piece| match rules {
                Rules::Graph(_) => format!("{:?}", rules.name(piece)),
                _ => rules.name(piece),
            };
            if pieces.is_empty() { "0".into() } else { pieces.iter().map(name).collect::<Vec<_>>().join(",") }
        };
        format!("{}/{mover}", self.0.parts.iter().zip(&position.0).map(term).collect::<Vec<_>>().join("+"))
    }
}

/// Asks each engine for arenas whether the player to move wins. Finding that out first `took` so long.
pub(super) fn cross_check(
    game: &Game,
    (mover_wins, took): (bool, Duration),
    options: &Options,
    limits: &Limits,
) -> Result<Vec<Opinion>, SolveError> {
    let (names, engines) =
        (["attractor", "minimax", "sat"], [EngineKind::Search, EngineKind::Minimax, EngineKind::Sat]);
    let unfolded = OnceCell::new();
    poll(&names, took, limits, |place, limits| {
        let arena = unfolded.get_or_init(|| to_arena(game, limits)).as_ref().map_err(Clone::clone)?;
        let options =
            Options { engine: engines[place], sat_backend: options.sat_backend, ..Options::default() };
        let second = arena::solve(arena, Question::default(), &options, limits)?;
        require_same(("grundy", &mover_wins), (names[place], &second.wins()))
    })
}
