//! Breaker's pairing strategies: by matching where that settles it, and by SAT in general.

use std::time::Instant;

use super::{Decision, Error, Options, matching};
use crate::checker::pairing::{KIND, Statement, Step, formula, live_sets};
use crate::checker::positional::{self, Answer, Cite, Question};
use crate::cnf::{self, Outcome};
use crate::encode::{Formula, Syntax, existential};
use crate::game::{Cell, Game, Side};
use crate::limits::Limits;
use crate::lines::{first_line, line};
use crate::proof::ProofWriter;

type Pairs = Vec<[Cell; 2]>;

/// Finds disjoint pairs of free cells, one inside each set that Breaker has not touched, or proves that there are none.
///
/// Where the pairs answer `question`, the certificate is a positional one for it. Otherwise it has the kind
/// `pairing`, and says nothing about who wins.
///
/// ```
/// use gamecert::hypergraph::{Options, pair};
///
/// let game = gamecert::families::build("mnk:5,5,5")?.positional()?;
/// let decision = pair(&game, Default::default(), &Options::default(), &Default::default())?;
/// assert_eq!(decision.found.map(|pairs| pairs.len()), Some(12));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn pair(
    game: &Game,
    question: Question,
    options: &Options,
    limits: &Limits,
) -> Result<Decision<Pairs>, Error> {
    // This comes first, since a bounded game's certificate does not vouch for the sets that are too long.
    let mut decision = search(game, options, limits)?.checked(options, limits)?;
    match decision.found.as_ref().and_then(|pairs| strategy(game, question, pairs)) {
        Some(certificate) => {
            decision.evidence.certificate = certificate;
            decision.checked(options, limits)
        }
        None => Ok(decision),
    }
}

fn search(game: &Game, options: &Options, limits: &Limits) -> Result<Decision<Pairs>, Error> {
    let started = Instant::now();
    let sets = live_sets(game)?;
    limits.spend(0)?;
    let header = |pairable| first_line(KIND, Statement { game: game.clone(), pairable });
    let paired = |mut pairs: Pairs, engine| {
        pairs.sort_unstable();
        let certificate = [header(true), line(Step::Pairs(pairs.clone()))].concat();
        Ok(Decision::unchecked(Some(pairs), certificate, engine, started))
    };
    if let Some(pairs) = matching::own_pairs(&sets, game.cells.len()) {
        return paired(pairs, "matching");
    }
    // Such a count is the pigeonhole principle, of which every LRAT proof by propagation is exponentially long.
    if !options.lrat
        && let Some(crowded) = matching::crowded_sets(&sets, game.cells.len())
    {
        let certificate = [header(false), line(Step::Crowded(crowded))].concat();
        return Ok(Decision::unchecked(None, certificate, "matching", started));
    }
    let (formula, candidates) = formula(game)?;
    let engine = options.sat_backend.name();
    match cnf::decide(&formula, None, options.sat_backend, limits)? {
        Outcome::Model(model) => paired(
            candidates.into_iter().zip(model).filter_map(|(pair, used)| used.then_some(pair)).collect(),
            engine,
        ),
        Outcome::Refuted(refutation) => {
            let mut certificate = header(false);
            refutation.pack(&mut certificate);
            let decision = Decision::unchecked(None, certificate, options.refuter(), started);
            Ok(Decision { lrat: options.lrat.then(|| refutation.text()), ..decision })
        }
    }
}

/// The positional certificate, if stopping Maker answers the question and Maker never moves twice running.
fn strategy(game: &Game, question: Question, pairs: &Pairs) -> Option<Vec<u8>> {
    let schedule = &game.schedule;
    let twice = |phase| [phase, schedule.next(phase)].iter().all(|&p| schedule.mover(p) == Side::Maker);
    if question.task(game, None).attacker != Side::Maker || (0..schedule.phases()).any(twice) {
        return None;
    }
    // Breaker's first stone, if Breaker starts, may go anywhere.
    let cell = game.legal_first_moves().first().copied().filter(|_| schedule.mover(0) == Side::Breaker);
    let phase = cell.map_or(0, |_| schedule.next(0));
    let mut writer = ProofWriter::default();
    let lemma = writer.write(positional::Step::Pairing { phase, pairs: pairs.clone() });
    let proof = writer.close(Side::Breaker, vec![Cite { cell, ..lemma.cite() }]);
    let answer = Answer { wins: question.player == Side::Breaker, ..Answer::default() };
    let statement = positional::Statement { game: game.clone(), question, answer };
    Some([first_line(positional::KIND, statement), proof.text].concat())
}

/// The formula that is satisfiable exactly when there is a pairing.
pub fn pairing_dimacs(game: &Game) -> Result<Formula, Error> {
    let (formula, pairs) = formula(game)?;
    let title = "gamecert pairing 1: a variable listed here is true when its pair is used".to_string();
    let names = |(&[a, b], variable): (&[Cell; 2], usize)| {
        format!("{variable} pair {:?} {:?}", game.name(a), game.name(b))
    };
    let comments: Vec<String> = [title].into_iter().chain(pairs.iter().zip(1..).map(names)).collect();
    Ok(existential(&formula, &comments, Syntax::Dimacs))
}
