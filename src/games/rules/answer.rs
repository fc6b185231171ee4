//! Breaks a question into searches, each for one player's win from one position within one bound.

use gamecert_check::arena::Node;
use gamecert_check::rules::START;

use super::search::Search;
use super::table::{Bounds, Task, moves_left, spend};
use super::{Answer, Error, Outcome, Parts, Player, Question, TryRules};

/// The work that the search may spend on its first try of an opening.
const FIRST_EFFORT: u64 = 1 << 16;

pub(super) fn wins<R: TryRules>(
    search: &mut Search<R>,
    attacker: Player,
    within: Option<u32>,
) -> Result<bool, Error<R::Error>> {
    let wins = search.decide(Task { attacker, node: START, left: moves_left(within) }, u64::MAX)?;
    Ok(wins.expect("the effort has no end"))
}

/// Leaves in the table what the parts need, or as much as was found before an error.
pub(super) fn search_parts<R: TryRules>(
    search: &mut Search<R>,
    Question { player, within }: Question,
    parts: Parts,
    is_won: bool,
) -> Result<(), Error<R::Error>> {
    if parts.outcome && !is_won {
        wins(search, !player, within)?;
    }
    if parts.shortest && is_won {
        shortest(search, player)?;
    }
    if parts.openings {
        openings(search, Question { player, within })?;
    }
    Ok(())
}

/// Low bounds are the cheapest to refute, so it starts with them, and takes longer strides only in a long game.
fn shortest<R: TryRules>(search: &mut Search<R>, player: Player) -> Result<(), Error<R::Error>> {
    loop {
        let Bounds { at_least, at_most } = search.table.bounds(player, START);
        if at_least == at_most {
            return Ok(());
        }
        let bound = at_least.saturating_add(at_least / 8).min(at_least.midpoint(at_most));
        wins(search, player, Some(bound))?;
    }
}

/// Every opening gets a short try before any gets a long one, so that a hard one does not hold up the rest.
fn openings<R: TryRules>(search: &mut Search<R>, question: Question) -> Result<(), Error<R::Error>> {
    let Some(left) = left_after_opening(search, question) else { return Ok(()) };
    let mut open: Vec<Node> = search.table.moves(START).iter().map(|it| it.to).collect();
    let mut effort = FIRST_EFFORT;
    while !open.is_empty() {
        for node in std::mem::take(&mut open) {
            if search.decide(Task { attacker: question.player, node, left }, effort)?.is_none() {
                open.push(node);
            }
        }
        effort = effort.saturating_mul(4);
    }
    Ok(())
}

/// `None` if the bound allows no first move.
fn left_after_opening<R: TryRules>(search: &Search<R>, question: Question) -> Option<u32> {
    let (left, cost) = (moves_left(question.within), search.table.cost(question.player, START));
    (left >= cost).then(|| spend(left, cost))
}

/// What the table proves of the parts, without the first move.
pub(super) fn read<R: TryRules>(search: &Search<R>, question: Question, parts: Parts) -> Answer {
    let (table, Question { player, within }) = (&search.table, question);
    let (bounds, mut answer) = (table.bounds(player, START), Answer::default());
    answer.wins = bounds.wins(moves_left(within)) == Some(true);
    if parts.shortest && answer.wins {
        if bounds.at_least == bounds.at_most {
            answer.moves = Some(bounds.at_most);
        } else {
            (answer.moves_at_least, answer.moves_at_most) = (Some(bounds.at_least), Some(bounds.at_most));
        }
    }
    if parts.outcome {
        let loses = table.bounds(!player, START).wins(moves_left(within));
        let otherwise = loses.map(|loses| if loses { Outcome::Loss } else { Outcome::Draw });
        answer.outcome = if answer.wins { Some(Outcome::Win) } else { otherwise };
    }
    if parts.openings {
        let left = left_after_opening(search, question);
        let wins = |node| left.map_or(Some(false), |left| table.bounds(player, node).wins(left));
        let openings = table.moves(START).iter().map(|&it| (table.graph.label(it).into(), wins(it.to)));
        answer.openings = Some(openings.collect());
    }
    answer
}
