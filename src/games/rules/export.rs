//! Reads the strategies off the table, and writes them as a certificate. It asks the rules nothing.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use gamecert_check::arena::Node;
use gamecert_check::rules::{Aim, Claim, Heading, KIND, Move, START, Section, Step};
use rustc_hash::FxHashMap;

use super::table::{Table, UNBOUNDED, moves_left, spend};
use super::{Error, Player, TryRules};
use crate::base::certificate::{first_line, push_line};

/// A position of a strategy.
#[derive(Clone, Copy)]
struct Listed {
    node: Node,
    /// The position from which the strategy reaches it. That of an opening is the start.
    parent: Node,
    play: Option<Move>,
    /// The moves for which a defence must hold.
    left: u32,
}

/// The first move of the claim is taken from the strategy.
pub(super) fn certificate<R: TryRules>(
    table: &Table<R>,
    mut claim: Claim,
) -> Result<Vec<u8>, Error<R::Error>> {
    let (obligations, mut steps) = (claim.obligations(&table.graph).unwrap_or_default(), vec![]);
    for (attacker, wins) in
        Player::BOTH.into_iter().flat_map(|attacker| [(attacker, true), (attacker, false)])
    {
        let roots = obligations.iter().filter(|it| (it.attacker, it.wins) == (attacker, wins));
        let (player, aim, listed) = match wins {
            true => (attacker, Aim::Win, win(table, attacker, roots.map(|it| it.node))?),
            false => {
                let roots = roots.map(|it| (it.node, moves_left(it.within)));
                (!attacker, Aim::Defend, defence(table, attacker, roots)?)
            }
        };
        if wins && claim.answer.wins && player == claim.question.player {
            let first_move = listed.iter().find(|it| it.node == START).and_then(|it| it.play);
            claim.answer.first_move = first_move.map(|it| table.graph.label(it).into());
        }
        if !listed.is_empty() {
            push_line(&mut steps, &Section::Strategy(Heading { player, aim, positions: listed.len() }));
            write(table, &listed, &mut steps)?;
        }
    }
    push_line(&mut steps, &Section::Close);
    steps.splice(..0, first_line(KIND, claim));
    Ok(steps)
}

fn write<R: TryRules>(
    table: &Table<R>,
    listed: &[Listed],
    text: &mut Vec<u8>,
) -> Result<(), Error<R::Error>> {
    let mut numbers = FxHashMap::from_iter([(START, 0)]);
    for (number, &Listed { node, parent, play, left }) in (1..).zip(listed) {
        table.poll(text.len())?;
        let arrival = table.moves(parent).iter().find(|it| it.to == node && node != START);
        let after = arrival.map(|&it| (numbers[&parent], table.graph.label(it)));
        let (play, within) = (play.map(|it| table.graph.label(it)), (left != UNBOUNDED).then_some(left));
        push_line(text, &Step { after, play, within });
        numbers.entry(node).or_insert(number);
    }
    Ok(())
}

/// In reverse postorder, so that every move leads further down the list.
fn win<R: TryRules>(
    table: &Table<R>,
    attacker: Player,
    roots: impl Iterator<Item = Node>,
) -> Result<Vec<Listed>, Error<R::Error>> {
    enum Visit {
        Enter(Node, Node),
        Leave(Listed),
    }
    let mut stack: Vec<_> = roots.map(|root| Visit::Enter(root, START)).collect();
    let (mut listed, mut is_met) = (vec![], vec![false; table.graph.position_count()]);
    let distance = |node| table.bounds(attacker, node).at_most;
    while let Some(visit) = stack.pop() {
        let (node, parent) = match visit {
            Visit::Enter(node, parent) => (node, parent),
            Visit::Leave(done) => {
                listed.push(done);
                continue;
            }
        };
        let Some(moves) = table.graph.moves(node) else { continue };
        if std::mem::replace(&mut is_met[node.index()], true) {
            continue;
        }
        table.poll(size_of_val(&listed[..]))?;
        // A move to a position that the strategy has already keeps it small.
        let nearer =
            moves.iter().filter(|it| table.cost(attacker, node) == 1 && distance(it.to) < distance(node));
        let play = nearer.min_by_key(|it| (distance(it.to) > 0, !is_met[it.to.index()], distance(it.to)));
        stack.push(Visit::Leave(Listed { node, parent, play: play.copied(), left: UNBOUNDED }));
        stack.extend(play.map_or(moves, std::slice::from_ref).iter().map(|it| Visit::Enter(it.to, node)));
    }
    listed.reverse();
    Ok(listed)
}

/// By falling bound, so that each position is listed once, with the most that is asked of it.
fn defence<R: TryRules>(
    table: &Table<R>,
    attacker: Player,
    roots: impl Iterator<Item = (Node, u32)>,
) -> Result<Vec<Listed>, Error<R::Error>> {
    let mut queue: BinaryHeap<_> = roots.map(|(root, left)| (left, Reverse(root), START)).collect();
    let count = table.graph.position_count();
    let (mut listed, mut is_listed, mut is_met) = (vec![], vec![false; count], vec![false; count]);
    while let Some((left, Reverse(node), parent)) = queue.pop() {
        let cost = table.cost(attacker, node);
        let Some(moves) = table.graph.moves(node).filter(|_| left >= cost) else { continue };
        if std::mem::replace(&mut is_listed[node.index()], true) {
            continue;
        }
        table.poll(size_of_val(&listed[..]))?;
        let safe = moves.iter().filter(|it| cost == 0 && table.bounds(attacker, it.to).at_least > left);
        let play = safe.min_by_key(|it| (!table.moves(it.to).is_empty(), !is_met[it.to.index()]));
        listed.push(Listed { node, parent, play: play.copied(), left });
        for next in play.map_or(moves, std::slice::from_ref).iter().filter(|it| !is_listed[it.to.index()]) {
            is_met[next.to.index()] = true;
            queue.push((spend(left, cost), Reverse(next.to), node));
        }
    }
    Ok(listed)
}
