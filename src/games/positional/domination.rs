//! The Maker-Breaker domination game (Duchêne, Gledel, Parreau and Renault, 2020), in which Maker is called Staller and
//! Breaker is called Dominator.

use gamecert_check::game::{Cell, Game, Goal};

use crate::driver::{Cast, Convention, Rules};

/// It goes by the sets and not by the family's name, so that files and certificates get the same roles.
pub(crate) fn cast(game: &Game, rules: &Rules) -> Cast {
    let is_changed = rules.dual || rules.strong || rules.convention == Some(Convention::MakerMaker);
    if !is_changed && is_domination(game) { Cast::Domination } else { Cast::Usual }
}

/// Whether the sets are the closed neighbourhoods of a graph, or the open ones, in the order of its vertices.
fn is_domination(game: &Game) -> bool {
    let Goal::Fill { sets } = &game.goal else { return false };
    let holds =
        |set: Cell, cell: Cell| sets.get(set.index()).is_some_and(|set| set.binary_search(&cell).is_ok());
    let is_closed = |vertex: Cell| holds(vertex, vertex);
    let is_neighbourhood = |vertex: Cell| {
        is_closed(vertex) == is_closed(Cell(0))
            && sets[vertex.index()].iter().all(|&near| holds(near, vertex))
    };
    game.breaker_sets.is_none()
        && sets.len() == game.cells.len()
        && (0..sets.len()).map(Cell::new).all(is_neighbourhood)
}
