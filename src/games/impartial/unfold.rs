//! Lists the positions of a small game as an arena, whose engines know nothing of Grundy values.

use std::cell::OnceCell;
use std::collections::HashMap;

use gamecert_check::impartial::{Answer as Claim, Game, Graph, Part, Piece, Rules};

use super::solve::{require_few_moves, require_position};
use super::{Analysis, Position};
use crate::base::limits::{Limits, Stop};
use crate::base::text::printable;
use crate::driver::{Answer, Move, Options, Solution, SolveError};
use crate::games::arena::{self, Arena, ArenaDetails, Draft, End, Moves, Node, Player, Question, Role};

const MOST_MEGABYTES: usize = 512;

/// The game as an arena in which player 0 starts. Its node `1,4,5/1` is that position with player 1 to move.
///
/// A graph with one token has all its nodes listed, whether or not play can reach them, and may have cycles.
pub fn to_arena(game: &Game, limits: &Limits) -> Result<Arena, SolveError> {
    game.validate().map_err(SolveError::unfit)?;
    require_position(game)?;
    if let Some((graph, start)) = lone_token(game) {
        return doubled(graph, start, game.misere);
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
fn lone_token(game: &Game) -> Option<(&Graph, u64)> {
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

fn doubled(graph: &Graph, start: u64, misere: bool) -> Result<Arena, SolveError> {
    let node = |number: u32, mover: Player| Node(2 * number + mover.index() as u32);
    let mut draft = Draft::default();
    draft.start = node(start as u32, Player::Zero);
    for (id, moves) in graph.ids.iter().zip(&graph.moves) {
        for mover in Player::BOTH {
            let moves: Vec<Node> = moves.iter().map(|&next| node(next, !mover)).collect();
            let role =
                if misere && moves.is_empty() { Role::End(End::Win(mover)) } else { Role::Turn(mover) };
            draft.push(format!("{id}/{mover}"), role, &moves, None);
        }
    }
    Arena::try_from(draft).map_err(SolveError::unfit)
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

    fn end(&self, (position, mover): &Self::Position) -> Option<End> {
        (self.0.misere && position.moves(self.0).next().is_none()).then_some(End::Win(*mover))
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

/// Asks each engine for arenas whether the player to move wins.
pub(super) fn cross_checked(
    solution: Solution<Analysis>,
    game: &Game,
    options: &Options,
    limits: &Limits,
) -> Result<Solution<Analysis>, SolveError> {
    let mover_wins = |it: &Analysis| matches!(&it.answer, Claim::Position(decision) if decision.mover_wins());
    let unfolded = OnceCell::new();
    solution.cross_checked(options, limits, &arena::ENGINES, mover_wins, |engine, options, limits| {
        let arena = unfolded.get_or_init(|| to_arena(game, limits)).as_ref().map_err(Clone::clone)?;
        let options = Options { engine, sat_backend: options.sat_backend, ..Options::default() };
        Ok(arena::solve(arena, Question::default(), &options, limits)?.wins())
    })
}

/// Gives moves the names that they have in an answer by Grundy values, and a graph's regions its own ids.
pub(super) fn retell(game: &Game, answer: &mut Answer) {
    let within = answer.within;
    let Some(details) = answer.details_mut::<ArenaDetails>() else { return };
    match &mut details.regions {
        Some(regions) if lone_token(game).is_some() => {
            // Both players have the same moves, so the nodes where player 0 moves tell all.
            let id = |name: &mut String| name.truncate(name.len() - "/0".len());
            let labels = regions.labels.get_or_insert_default();
            labels.retain(|label| label.position.ends_with("/0"));
            for label in labels {
                id(&mut label.position);
                if let Some(Move::Named(next)) = &mut label.play {
                    id(next);
                }
            }
            id(&mut details.start);
            regions.is_impartial = true;
            let [won, lost, neither] =
                [Some(Player::Zero), Some(Player::One), None].map(|it| regions.won_by(it).count());
            let bound =
                within.map_or(String::new(), |moves| format!(" within {moves} of the winner's moves"));
            answer.sentence = game.qualify(&format!(
                "Nodes for the player to move{bound}: {won} won, {lost} lost, {neither} neither."
            ));
            return;
        }
        Some(_) => {}
        None => {
            let names = first_nodes(game);
            let typed = |node: Move| {
                names.iter().find(|it| it.1 == node.to_string()).map(|it| Move::Named(it.0.clone()))
            };
            answer.first_move = answer.first_move.take().and_then(typed);
            answer.openings = answer.openings.take().map(|results| {
                let results: HashMap<String, Option<bool>> = results.into_iter().collect();
                names.iter().filter_map(|(typed, node)| Some((typed.clone(), *results.get(node)?))).collect()
            });
        }
    }
    answer.sentence = game.qualify(&answer.sentence);
    answer.footer.insert(0, printable(&format!("Game: {game}; after the / stands the player to move.")));
}
