//! What the picture of each kind of certificate shows.

use std::collections::BTreeMap;

use gamecert_check::game::{Cell, Game, Goal, Side};
use gamecert_check::{Finding, convention, plane, positional};

use super::diagram::Diagram;
use super::{USUAL_NAMES, no_board};
use crate::base::error::{InputError, bail};
use crate::io::boards::cell_names;
use crate::show::play::Exhibit;
use crate::show::play::cells::Cover;

/// The squares of the infinite board that are shown of a cover.
const PATCH_SIDE: i32 = 15;

/// The board and the caption. `moves` are stones of the certificate's position, in the order of play.
pub(super) fn diagram(
    exhibit: &Exhibit,
    moves: &[Cell],
    names: [&'static str; 2],
) -> Result<(Diagram, String), InputError> {
    match exhibit.proved().finding() {
        Finding::Positional(verdict) => of_verdict(exhibit, verdict, moves, names),
        Finding::Convention(verdict) => of_convention(verdict, moves),
        Finding::Plane(verdict) => of_plane(exhibit, verdict),
        Finding::Pairing(verdict) => {
            let mut diagram = Diagram::new(&verdict.game, names)?;
            let pairs = verdict.pairs.clone().unwrap_or_default();
            diagram.cover(Side::Breaker, Cover { pairs, ..Cover::default() });
            Ok((diagram, verdict.sentence()))
        }
        Finding::Colouring(verdict) => {
            let mut diagram = Diagram::new(&verdict.game, ["Colour 0", "Colour 1"])?;
            for (cell, &colour) in verdict.colours.iter().flatten().enumerate() {
                diagram.place(Side::BOTH[usize::from(colour)], Cell::new(cell));
            }
            Ok((diagram, verdict.sentence()))
        }
        Finding::Arena(_) => Err(no_board("an arena")),
        Finding::Impartial(_) => Err(no_board("an impartial game")),
        Finding::Pyrat(_) => Err(no_board("PyRat")),
        _ => Err(no_board("this kind of game")),
    }
}

/// The pairing or cover behind the main answer, and whose it is.
fn cover(exhibit: &Exhibit) -> Option<(Side, Cover)> {
    let strategy = exhibit.strategies().first()?.cells.as_ref()?;
    Some((strategy.claim.winner, strategy.cover()?))
}

fn of_verdict(
    exhibit: &Exhibit,
    verdict: &positional::Verdict,
    moves: &[Cell],
    names: [&'static str; 2],
) -> Result<(Diagram, String), InputError> {
    let positional::Statement { game, question, answer } = &verdict.statement;
    let mut diagram = Diagram::new(game, names)?;
    diagram.number(moves);
    if let Some(winning) = &answer.openings {
        let result = |cell| (cell, (!answer.undecided.contains(&cell)).then(|| winning.contains(&cell)));
        let results = Vec::from_iter(game.legal_first_moves().into_iter().map(result));
        diagram.openings([question.player, game.schedule.mover(0)], question.within, &results);
    } else if let Some((side, cover)) = cover(exhibit) {
        diagram.cover(side, cover);
    } else {
        diagram.first_move(question.player, verdict.first_move.as_slice());
    }
    Ok((diagram, verdict.sentence_with(names)))
}

fn of_convention(verdict: &convention::Verdict, moves: &[Cell]) -> Result<(Diagram, String), InputError> {
    let convention::Statement { game, question, answer } = &verdict.statement;
    let mut diagram = Diagram::new(&game.board, Side::BOTH.map(|side| game.convention.role(side)))?;
    diagram.number(moves);
    match &answer.openings {
        Some(_) if game.move_size() > 1 => {
            bail!(
                "{} has no map of openings, since each is an offer of several cells",
                game.convention.noun()
            )
        }
        Some(results) => {
            let results =
                game.first_moves().zip(results).filter_map(|(cells, &wins)| Some((*cells.first()?, wins)));
            diagram.openings([question.player, game.starter()], question.within, &Vec::from_iter(results));
        }
        None => diagram.first_move(question.player, verdict.first_move.as_deref().unwrap_or_default()),
    }
    Ok((diagram, verdict.sentence()))
}

fn of_plane(exhibit: &Exhibit, verdict: &plane::Verdict) -> Result<(Diagram, String), InputError> {
    let caption = |part| format!("{} This is {part} of the infinite board.", verdict.statement.sentence());
    if let plane::Step::Tiled { lattice, traces } = &verdict.step {
        let side = PATCH_SIDE as usize;
        let patch = Game::new(cell_names(side, side), Goal::Fill { sets: vec![] });
        let mut diagram = Diagram::new(&patch, USUAL_NAMES)?;
        diagram.cover(Side::Breaker, Cover { blocks: tiles(*lattice, traces), ..Cover::default() });
        return Ok((diagram, caption("a patch")));
    }
    let Some(strategy) = exhibit.strategies().first().and_then(|it| it.cells.as_ref()) else {
        bail!("this proof about the infinite board has no window, pairing or cover to draw")
    };
    let mut diagram = Diagram::new(&strategy.table.game, USUAL_NAMES)?;
    cover(exhibit).into_iter().for_each(|(side, cover)| diagram.cover(side, cover));
    let is_window = matches!(verdict.step, plane::Step::Window { .. });
    Ok((diagram, caption(if is_window { "Maker's window" } else { "a patch" })))
}

/// What each translate of the tile has of the patch.
fn tiles(lattice: plane::Lattice, traces: &[plane::Trace]) -> Vec<Vec<Cell>> {
    let points =
        BTreeMap::from_iter(plane::tile_points(traces).into_iter().map(|it| (lattice.class(it), it)));
    let mut tiles: BTreeMap<_, Vec<Cell>> = BTreeMap::new();
    for cell in 0..PATCH_SIDE * PATCH_SIDE {
        let [x, y] = [cell % PATCH_SIDE, cell / PATCH_SIDE];
        if let Some([u, v]) = points.get(&lattice.class([x, y])) {
            tiles.entry([x - u, y - v]).or_default().push(Cell(cell as u32));
        }
    }
    tiles.into_values().collect()
}
