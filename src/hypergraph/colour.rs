//! 2-colouring by SAT.

use std::time::Instant;

use super::{Decision, Error, Options};
use crate::checker::colouring::{KIND, Statement, Step, formula, variable};
use crate::cnf::{self, Outcome};
use crate::encode::{Formula, Syntax, existential};
use crate::game::{Cell, Game};
use crate::limits::Limits;
use crate::lines::{first_line, line};

/// Gives each cell the colour 0 or 1 so that no set has only one colour, or proves that impossible.
///
/// Maker's placed stones have colour 0, and Breaker's colour 1.
///
/// ```
/// use gamecert::hypergraph::{Options, colour};
///
/// let game = gamecert::families::build("fano")?.positional()?;
/// let decision = colour(&game, &Options::default(), &Default::default())?;
/// assert!(decision.found.is_none() && decision.evidence.proved.is_some());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn colour(game: &Game, options: &Options, limits: &Limits) -> Result<Decision<Vec<u8>>, Error> {
    let started = Instant::now();
    let formula = formula(game)?;
    let fixed = cell_to_fix(game);
    let header = |colourable| first_line(KIND, Statement { game: game.clone(), colourable });
    let engine = options.sat_backend.name();
    let decision = match cnf::decide(&formula, fixed.map(variable), options.sat_backend, limits)? {
        Outcome::Model(model) => {
            let colours: Vec<u8> = model.into_iter().map(u8::from).collect();
            let certificate = [header(true), line(Step::Colours(colours.clone()))].concat();
            Decision::unchecked(Some(colours), certificate, engine, started)
        }
        Outcome::Refuted(refutation) => {
            let mut certificate = header(false);
            certificate.extend(fixed.into_iter().flat_map(|cell| line(Step::Swap(cell))));
            refutation.pack(&mut certificate);
            let mut decision = Decision::unchecked(None, certificate, options.refuter(), started);
            decision.lrat = options.lrat.then(|| match fixed {
                Some(cell) => refutation.mirrored_text(variable(cell)),
                None => refutation.text(),
            });
            decision
        }
    };
    decision.checked(options, limits)
}

/// While the colours can be swapped, one cell's is free to choose. The cell in most sets settles most.
fn cell_to_fix(game: &Game) -> Option<Cell> {
    let mut degrees = vec![0usize; game.cells.len()];
    game.goal.sets().iter().flatten().for_each(|cell| degrees[cell.index()] += 1);
    let busiest = (0..degrees.len()).max_by_key(|&index| degrees[index]);
    busiest.map(Cell::new).filter(|_| game.free_count() == game.cells.len())
}

/// The plain formula that is satisfiable exactly when there is a colouring, with no symmetry broken.
pub fn colouring_dimacs(game: &Game) -> Result<Formula, Error> {
    let formula = formula(game)?;
    let title = "gamecert colouring 1: a variable is true when its cell has colour 1".to_string();
    let cells = game.cells.iter().zip(1..).map(|(name, variable)| format!("{variable} cell {name:?}"));
    let comments: Vec<String> = [title].into_iter().chain(cells).collect();
    Ok(existential(&formula, &comments, Syntax::Dimacs))
}
