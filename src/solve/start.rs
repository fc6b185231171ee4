//! Tasks that are over before the first stone, and so need no engine.

use crate::checker::positional::Task;
use crate::game::{Cell, Game, Goal, Side};

/// The side that gets its way in `task` with no play, by the rule of a `close` that cites nothing.
pub(super) fn decided(game: &Game, task: &Task) -> Option<Side> {
    let owns = |side: Side, cell: &Cell| game.placed[side].binary_search(cell).is_ok();
    let filled =
        |side: Side, sets: &[Vec<Cell>]| sets.iter().any(|set| set.iter().all(|cell| owns(side, cell)));
    let Goal::Fill { sets } = &game.goal;
    let reached = |side: Side| match (side, &game.breaker_sets) {
        (Side::Maker, _) => filled(side, sets),
        (Side::Breaker, Some(own_sets)) => filled(side, own_sets),
        // Touching every set is a goal only when Breaker attacks. In defence it takes a lemma.
        (Side::Breaker, None) => {
            task.attacker == side && sets.iter().all(|set| set.iter().any(|cell| owns(side, cell)))
        }
    };
    if reached(task.attacker) {
        Some(task.attacker)
    } else {
        (task.turns == 0 || reached(!task.attacker)).then_some(!task.attacker)
    }
}
