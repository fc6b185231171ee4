//! One player's strategy, and the replay that shows what it achieves.
//!
//! The *attacker* is the player whose win is in question, and bounds count the attacker's moves.

use std::collections::HashMap;

use serde::{Deserialize, Serialize};

use super::{End, Failure, Graph, Move, RulesFault, START, TryRules};
use crate::Fault;
use crate::arena::{Node, Player};
use crate::lines::Lines;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Aim {
    Win,
    /// To keep the opponent from winning.
    Defend,
}

/// The line before the steps of a strategy.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Heading {
    pub player: Player,
    pub aim: Aim,
    pub positions: usize,
}

/// A position from which the strategy reaches its aim.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Step<S = String> {
    /// An earlier position and the move from it. The start is 0, and steps count from 1. `None` is the start itself.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub after: Option<(usize, S)>,
    /// The move, if it is the turn of the strategy's player.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub play: Option<S>,
    /// A defence holds for so many of the attacker's moves, or else for ever.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub within: Option<u32>,
}

/// Larger than any bound.
const FOR_EVER: u64 = u64::MAX;

pub(super) struct Strategy {
    player: Player,
    aim: Aim,
    /// For each position that is covered: the moves that the win takes, or for which the defence holds.
    bounds: HashMap<Node, u64>,
    pub choices: HashMap<Node, Move>,
}

impl Strategy {
    /// It covers only the positions that need no move.
    pub fn empty(player: Player, aim: Aim) -> Self {
        Strategy { player, aim, bounds: HashMap::new(), choices: HashMap::new() }
    }

    pub fn replay<R: TryRules>(
        Heading { player, aim, positions }: Heading,
        lines: &mut Lines,
        graph: &mut Graph<R::Position>,
        rules: &R,
    ) -> Result<Self, Failure<R::Error>> {
        let (mut strategy, mut nodes) = (Strategy::empty(player, aim), vec![START]);
        let mut listed = HashMap::new();
        for _ in 0..positions {
            let Step { after, play, within }: Step = lines.next()?.ok_or(Fault::Unfinished)?;
            rules.poll(graph.bytes()).map_err(Failure::Rules)?;
            let node = match after {
                None => START,
                Some((from, label)) => {
                    let from = *nodes.get(from).ok_or(RulesFault::NoSuchPosition(from))?;
                    labelled(graph, rules, from, label)?.to
                }
            };
            let misfit = if listed.insert(node, within.map_or(FOR_EVER, u64::from)).is_some() {
                Some("the position is listed twice")
            } else if graph.ask_end(rules, node)?.is_some() {
                Some("the game is over")
            } else if (graph.ask_player(rules, node)? == player) != play.is_some() {
                Some("it is the other player's turn")
            } else {
                (aim == Aim::Win && within.is_some()).then_some("a win states no bound")
            };
            if let Some(cause) = misfit {
                return Err(RulesFault::Misfit(graph.line(node), cause).into());
            } else if let Some(label) = play {
                strategy.choices.insert(node, labelled(graph, rules, node, label)?);
            }
            nodes.push(node);
        }
        if aim == Aim::Defend {
            strategy.bounds = listed;
        }
        for &node in nodes[1..].iter().rev() {
            rules.poll(graph.bytes()).map_err(Failure::Rules)?;
            strategy.verify(graph, rules, node)?;
        }
        Ok(strategy)
    }

    /// Follows the strategy's move, or every move of the opponent's.
    //
    // Sound: a position enters the `bounds` of a win only when all that follows it is won or has entered before. So no
    // play returns to a position, and each ends in a win within the bound. An opponent with no move has lost.
    //
    // The `bounds` of a defence are all assumed at once, and are closed: each move keeps play among them with the rest
    // of the bound, or reaches an end that the attacker has not won. By induction on its length, no play that follows
    // the strategy is won within the bound. The defender never lacks a move, and endless play is not a win.
    fn verify<R: TryRules>(
        &mut self,
        graph: &mut Graph<R::Position>,
        rules: &R,
        node: Node,
    ) -> Result<(), Failure<R::Error>> {
        let cost = u64::from(graph.ask_player(rules, node)? == self.attacker());
        let moves = match self.choices.get(&node) {
            Some(&choice) => vec![choice],
            None => graph.ask_moves(rules, node)?.to_vec(),
        };
        let mut longest = 0;
        for next in moves {
            match self.bound(graph, rules, next.to)?.map(|bound| bound.saturating_add(cost)) {
                Some(bound) if self.aim == Aim::Win => longest = longest.max(bound),
                Some(bound) if bound >= self.bounds[&node] => {}
                _ => return Err(RulesFault::Uncovered(graph.line(node), graph.label(next).into()).into()),
            }
        }
        if self.aim == Aim::Win {
            self.bounds.insert(node, longest);
        }
        Ok(())
    }

    /// Whether it wins from `node` within the bound, or defends for that long.
    pub fn covers<R: TryRules>(
        &self,
        graph: &mut Graph<R::Position>,
        rules: &R,
        node: Node,
        within: Option<u32>,
    ) -> Result<bool, Failure<R::Error>> {
        let within = within.map_or(FOR_EVER, u64::from);
        let is_enough = |bound| if self.aim == Aim::Win { bound <= within } else { bound >= within };
        Ok(self.bound(graph, rules, node)?.is_some_and(is_enough))
    }

    fn bound<R: TryRules>(
        &self,
        graph: &mut Graph<R::Position>,
        rules: &R,
        node: Node,
    ) -> Result<Option<u64>, Failure<R::Error>> {
        if let Some(&bound) = self.bounds.get(&node) {
            return Ok(Some(bound));
        }
        let (end, won) = (graph.ask_end(rules, node)?, End::Win(self.attacker()));
        Ok(match (self.aim, end) {
            (Aim::Win, _) => (end == Some(won)).then_some(0),
            (Aim::Defend, Some(end)) => (end != won).then_some(FOR_EVER),
            // Sound: an attacker who is to move needs at least that move.
            (Aim::Defend, None) => (graph.ask_player(rules, node)? == self.attacker()).then_some(0),
        })
    }

    fn attacker(&self) -> Player {
        if self.aim == Aim::Win { self.player } else { !self.player }
    }
}

fn labelled<R: TryRules>(
    graph: &mut Graph<R::Position>,
    rules: &R,
    node: Node,
    label: String,
) -> Result<Move, Failure<R::Error>> {
    if graph.ask_end(rules, node)?.is_none() {
        graph.ask_moves(rules, node)?;
    }
    graph.find_move(node, &label).ok_or_else(|| RulesFault::NoSuchMove(graph.line(node), label).into())
}
