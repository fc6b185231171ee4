//! Positional games as a [`Kind`].

use gamecert_check::Finding;
use gamecert_check::arena::Arena;
use gamecert_check::game::{Game, Goal, Side};
use gamecert_check::positional::{Question, Verdict};
use gamecert_check::query::Subject;

use super::answer::answer;
use super::covers::Summary;
use super::encode::Encoder;
use super::minimal::with_listed_sets;
use super::{as_arena, domination, hypergraph, json, solve};
use crate::base::external::Model;
use crate::base::formula::{Formula, Syntax};
use crate::base::limits::Limits;
use crate::base::text::count;
use crate::driver::{
    Answer, Cast, FormulaKind, FormulaOptions, Kind, Player, Reader, Report, Request, Solution, SolveError,
};

impl Kind for Game {
    fn noun(&self) -> &'static str {
        "a positional game"
    }

    fn settings(&self) -> &'static [&'static str] {
        &[
            "convention",
            "first",
            "strong",
            "dual",
            "bias",
            "fraction",
            "lead",
            "maker_owns",
            "breaker_owns",
            "moves",
            "without",
            "checkpoint",
        ]
    }

    fn cast(&self, request: &Request) -> Cast {
        domination::cast(self, &request.rules)
    }

    fn reader() -> Option<Reader<Self>> {
        Some(("positional", json::read))
    }

    fn prepared(self, request: &Request, limits: &Limits) -> Result<Self, SolveError> {
        let free = self.free_count();
        let game = request.rules.apply(self)?;
        if game.first_moves.is_some() && game.free_count() < free {
            // Files restrict the first move to break a symmetry, which new stones may have broken already.
            let warning =
                "warning: the file restricts the first move, and that still holds with the stones you placed";
            limits.progress.note(warning);
        }
        Ok(game)
    }

    fn solve(&self, request: &Request, limits: &Limits) -> Result<Report, SolveError> {
        let (solution, stop) = solve::solve_in_part(self, request.question(), &request.options, limits)?;
        Ok(stop.into_iter().fold(report_as(solution, request.speaks_of_domination()), Report::cut_short))
    }

    fn answer(finding: &Finding, request: &Request) -> Option<Result<Answer, SolveError>> {
        match finding {
            Finding::Positional(verdict) => Some(Ok(answer(verdict, None, request.speaks_of_domination()))),
            Finding::Colouring(verdict) => Some(Ok(hypergraph::colouring_answer(verdict))),
            Finding::Pairing(verdict) => Some(Ok(hypergraph::pairing_answer(verdict))),
            _ => None,
        }
    }

    fn embedded(finding: &Finding, request: &Request) -> Option<Result<Self, SolveError>> {
        let game = match finding {
            Finding::Positional(verdict) => &verdict.statement.game,
            Finding::Colouring(verdict) => &verdict.game,
            Finding::Pairing(verdict) => &verdict.game,
            _ => return None,
        };
        // The certificate has only the result of these, to which they cannot be applied again.
        if let Some(name) = request.own_settings().find(|name| ["dual", "moves"].contains(name)) {
            return Some(Err(SolveError::unfit(format!(
                "the setting `{name}` needs the game that it was applied to"
            ))));
        }
        Some(request.rules.apply(game.clone()).map_err(Into::into))
    }

    fn subject(&self, finding: &Finding, _: &Request, limits: &Limits) -> Result<Subject, SolveError> {
        let is_listed =
            |its: &Game| matches!(its.goal, Goal::Fill { .. }) && its.cells.len() == self.cells.len();
        Ok(Subject::Positional(match finding {
            Finding::Arena(_) => return self.to_arena(limits).map(Subject::Arena),
            Finding::Colouring(_) | Finding::Pairing(_) => with_listed_sets(self.clone())?,
            // A pairing proves a connection game by way of its minimal sets, which make the same game.
            Finding::Positional(verdict) if is_listed(&verdict.statement.game) => {
                with_listed_sets(self.clone()).unwrap_or_else(|_| self.clone())
            }
            _ => self.clone(),
        }))
    }

    fn to_arena(&self, limits: &Limits) -> Result<Arena, SolveError> {
        as_arena::of_positional(self, limits)
    }

    fn encode(
        &self,
        syntax: Syntax,
        options: FormulaOptions,
        request: &Request,
        limits: &Limits,
    ) -> Result<(Formula, &'static str), SolveError> {
        let name = options.encoding.name();
        if matches!(options.encoding, FormulaKind::Colouring | FormulaKind::Pairing) {
            return Ok((sets_formula(self, syntax, options, request, limits)?, name));
        }
        let encoder = encoder(self, request.question(), options)?;
        let size = encoder.size(syntax);
        if syntax == Syntax::Dimacs && size.clauses < u64::MAX {
            let (plays, clauses) = (count(size.plays), count(size.clauses));
            limits
                .progress
                .note(format!("Sequences of the opponent's moves: {plays}. Clauses: at most {clauses}."));
        }
        Ok((encoder.write(syntax)?, name))
    }

    fn decode(
        &self,
        model: &Model,
        options: FormulaOptions,
        request: &Request,
        limits: &Limits,
    ) -> Result<Report, SolveError> {
        solve::decode(&encoder(self, request.question(), options)?, model, limits).map(report)
    }

    fn player(&self, side: Side) -> Player {
        Player::Side(side)
    }
}

/// Where there is a checked proof, the answer is read off that.
pub(crate) fn report(solution: Solution<Verdict>) -> Report {
    report_as(solution, false)
}

fn report_as(solution: Solution<Verdict>, is_domination: bool) -> Report {
    let claims = &solution.statement.answer;
    let is_one_claim = claims.moves.is_none()
        && claims.moves_between.is_none()
        && claims.outcome.is_none()
        && claims.openings.is_none();
    let (mut hash, cover) = (None, is_one_claim.then(|| Summary::of(&solution.certificate)).flatten());
    let solution =
        solution.map(|own, evidence| match evidence.proved.as_ref().map(|proved| proved.finding()) {
            Some(Finding::Positional(checked)) => answer(checked, cover, is_domination),
            _ => {
                hash = Some(own.statement.game.hash());
                answer(&own, cover, is_domination)
            }
        });
    Report::new(solution, || hash.unwrap_or_default())
}

pub(crate) fn encoder(
    game: &Game,
    question: Question,
    options: FormulaOptions,
) -> Result<Encoder<'_>, SolveError> {
    let FormulaKind::Strategy(encoding) = options.encoding else {
        return Err(SolveError::unfit(
            "this formula holds no strategy; to use your own solver on it, give the setting `sat_solver` to colour or pairing",
        ));
    };
    let mut encoder = Encoder::new(game, question)?;
    (encoder.encoding, encoder.most_clauses) = (encoding, options.max_clauses);
    Ok(encoder)
}

fn sets_formula(
    game: &Game,
    syntax: Syntax,
    FormulaOptions { encoding, max_clauses }: FormulaOptions,
    request: &Request,
    limits: &Limits,
) -> Result<Formula, SolveError> {
    if encoding == FormulaKind::Colouring {
        hypergraph::refuse_play(request)?;
    } else if let Some(name) = request.setting_about_play() {
        limits.progress.note(format!(
            "warning: the setting `{name}` does not change the formula, which asks only for a pairing"
        ));
    }
    if syntax != Syntax::Dimacs {
        let name = encoding.name();
        return Err(SolveError::unfit(format!(
            "the {name} formula has no quantifiers; use the setting `to=dimacs`"
        )));
    }
    let write = if encoding == FormulaKind::Colouring {
        hypergraph::colouring_dimacs
    } else {
        hypergraph::pairing_dimacs
    };
    let formula = write(&with_listed_sets(game.clone())?).map_err(SolveError::unfit)?;
    if formula.clauses as u64 > max_clauses {
        return Err(SolveError::unfit(format!(
            "the formula has {} clauses, and the limit is {max_clauses}; raise the setting `max_clauses`",
            formula.clauses
        )));
    }
    Ok(formula)
}
