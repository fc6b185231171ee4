//! Declares every piece that play can reach, so that each is known as a Nim heap, as tame or as wild.

use gamecert_check::impartial::{Game, MOST_DECLARED_MOVES, Misere, Part, Piece};
use rustc_hash::FxHashSet;

use crate::base::limits::{Limits, Stop};
use crate::driver::SolveError;
use crate::games::impartial::tables::{Tables, corner};

/// Of one part.
const MOST_PIECES: usize = 1_000_000;
/// For a piece's form and its entry in the index, here and in the checker.
const BYTES_PER_PIECE: usize = 256;
const BYTES_PER_MOVE: usize = 24;

/// Tabulates these `parts`, and declares the pieces of those that need it. Returns the pieces in their order.
pub(super) fn declare(
    game: &Game,
    parts: &[usize],
    tables: &mut Tables,
    misere: &mut Misere,
    limits: &Limits,
) -> Result<Vec<(usize, Piece)>, SolveError> {
    let mut declared = vec![];
    for &number in parts {
        let part = &game.parts[number];
        let pieces = if part.rules.is_misere_nim() { vec![] } else { reachable(part, limits)? };
        if let Some(corner) = corner(part.pieces.iter().copied()) {
            tables.cover(number, &part.rules, corner, limits)?;
        }
        for piece in pieces {
            limits.spend(1)?;
            misere
                .declare(game, &tables.tables, (number, piece))
                .map_err(|it| Stop::TooLarge(it.to_string()))?;
            declared.push((number, piece));
        }
    }
    Ok(declared)
}

/// Each piece comes after all that its moves leave.
fn reachable(Part { rules, pieces }: &Part, limits: &Limits) -> Result<Vec<Piece>, Stop> {
    let (mut seen, mut order, mut moves) = (FxHashSet::default(), vec![], 0);
    // Each entry has a piece, and those that are left to follow from it. The first stands above all pieces.
    let mut stack: Vec<(_, Box<dyn Iterator<Item = Piece>>)> = vec![(None, Box::new(pieces.iter().copied()))];
    while let Some((piece, rest)) = stack.last_mut() {
        let Some(next) = rest.map(Piece::sorted).find(|&next| seen.insert(next)) else {
            order.extend(*piece);
            stack.pop();
            continue;
        };
        moves += 1 + rules.options(next).take(MOST_DECLARED_MOVES).count();
        if seen.len() > MOST_PIECES || moves > MOST_DECLARED_MOVES {
            return Err(Stop::TooLarge(format!(
                "misère play of {rules} reaches more than {MOST_PIECES} pieces, or {MOST_DECLARED_MOVES} moves in them"
            )));
        } else if seen.len() * BYTES_PER_PIECE + moves * BYTES_PER_MOVE > limits.memory {
            return Err(Stop::Memory);
        }
        limits.spend(0)?;
        stack.push((Some(next), Box::new(rules.options(next).flat_map(|option| rules.pieces(option)))));
    }
    Ok(order)
}
