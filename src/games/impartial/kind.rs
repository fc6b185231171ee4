//! Impartial games as a [`Kind`].

use gamecert_check::Finding;
use gamecert_check::arena::Arena;
use gamecert_check::impartial::{self as claims, Game, Part, Rules};
use gamecert_check::query::Subject;

use super::solve::{require_few_moves, require_playable};
use super::{Strategy, answer, is_mirror, json, listing, read_pieces, to_arena, unfold};
use crate::base::external::Model;
use crate::base::formula::{Formula, Syntax};
use crate::base::limits::Limits;
use crate::driver::{
    Answer, EngineKind, FormulaOptions, Kind, Reader, Report, Request, SolveError, bail_unfit,
};

/// The largest `upto` beside `mex`, whose lines grow with the heap.
const LONGEST_EXPLANATION: u64 = 2000;
const LONGEST_PAIR_EXPLANATION: u64 = 100;

impl Kind for Game {
    fn noun(&self) -> &'static str {
        "an impartial game"
    }

    fn settings(&self) -> &'static [&'static str] {
        &["heaps", "misere"]
    }

    fn reader() -> Option<Reader<Self>> {
        Some(("impartial", json::read))
    }

    fn prepared(mut self, request: &Request, _: &Limits) -> Result<Self, SolveError> {
        self.misere |= request.misere;
        match &mut self.parts[..] {
            _ if request.heaps.is_empty() => {}
            [part] if part.pieces.is_empty() || matches!(part.rules, Rules::Graph(_)) => {
                part.pieces = read_pieces(&part.rules, request.heaps.iter().map(String::as_str))?;
            }
            _ => bail_unfit!("the position is given twice, after @ and by the setting `heaps`"),
        }
        Ok(self)
    }

    fn solve(&self, request: &Request, limits: &Limits) -> Result<Report, SolveError> {
        let options = &request.options;
        // Grundy values do not say how soon a game ends.
        if request.within.is_some() || options.shortest || options.engine != EngineKind::Auto {
            let mut report = playable_arena(self, limits)?.solve(request, limits)?;
            self.retell(&mut report.answer);
            return Ok(report);
        }
        let solution = super::solve(self, request.question().player, options, limits)?;
        let mut report = Report::new(
            solution.map(|found, _| read_off(&found.answer, found.strategy, options.openings, false)),
            || self.hash(),
        );
        report.engine = report.engine.map(|name| if is_mirror(self) { "mirror" } else { name });
        Ok(report)
    }

    fn answer(finding: &Finding, request: &Request) -> Option<Result<Answer, SolveError>> {
        let Finding::Impartial(verdict) = finding else { return None };
        let openings = request.options.openings;
        let fits = if openings { require_few_moves(&verdict.statement.game) } else { Ok(()) };
        let read = |()| read_off(&verdict.statement.answer, verdict.clone().into(), openings, false);
        Some(fits.map(read).map_err(Into::into))
    }

    fn embedded(finding: &Finding, request: &Request) -> Option<Result<Self, SolveError>> {
        let Finding::Impartial(verdict) = finding else { return None };
        let mut game = verdict.statement.game.clone();
        if !request.heaps.is_empty() {
            // The setting describes one game, which a sum then differs from.
            game.parts.truncate(1);
            game.parts[0].pieces.clear();
        }
        Some(game.prepared(request, &Limits::default()))
    }

    fn subject(&self, finding: &Finding, request: &Request, limits: &Limits) -> Result<Subject, SolveError> {
        let mut game = self.clone();
        match (finding, &mut game.parts[..]) {
            (Finding::Arena(_), _) => return to_arena(self, limits).map(Subject::Arena),
            // The values of all nodes do not depend on the file's start.
            (Finding::Impartial(verdict), [Part { rules: Rules::Graph(_), pieces }])
                if request.heaps.is_empty()
                    && matches!(verdict.statement.answer, claims::Answer::Values(_)) =>
            {
                pieces.clear()
            }
            _ => {}
        }
        Ok(Subject::Impartial(game))
    }

    fn to_arena(&self, limits: &Limits) -> Result<Arena, SolveError> {
        to_arena(self, limits)
    }

    fn retell(&self, answer: &mut Answer) {
        unfold::retell(self, answer);
    }

    fn to_json(&self, request: &Request) -> Result<Option<String>, SolveError> {
        let [Part { rules: Rules::Graph(graph), pieces }] = &self.parts[..] else { return Ok(None) };
        Ok((request.question() == Default::default()).then(|| json::write(graph, pieces, self.misere)))
    }

    fn encode(
        &self,
        syntax: Syntax,
        options: FormulaOptions,
        request: &Request,
        limits: &Limits,
    ) -> Result<(Formula, &'static str), SolveError> {
        playable_arena(self, limits)?.encode(syntax, options, request, limits)
    }

    fn decode(
        &self,
        model: &Model,
        options: FormulaOptions,
        request: &Request,
        limits: &Limits,
    ) -> Result<Report, SolveError> {
        let mut report = playable_arena(self, limits)?.decode(model, options, request, limits)?;
        self.retell(&mut report.answer);
        Ok(report)
    }
}

/// The values of one game's heaps or nodes, with `mex` also those that a move can reach.
pub(crate) fn grundy(
    game: &Game,
    (upto, mex): (Option<u64>, bool),
    request: &Request,
    limits: &Limits,
) -> Result<Report, SolveError> {
    if game.misere {
        let source = if request.misere { "the setting `misere`" } else { "a file with \"misere\": true" };
        bail_unfit!("{source} is not for grundy, since Grundy values do not decide misère sums; use `solve`");
    }
    let rules = match &game.parts[..] {
        [Part { rules, pieces }] if pieces.is_empty() || matches!(rules, Rules::Graph(_)) => rules,
        _ => bail_unfit!("grundy takes one game without heaps; `solve` gives a position's value"),
    };
    let most = if *rules == Rules::Wythoff { LONGEST_PAIR_EXPLANATION } else { LONGEST_EXPLANATION };
    if mex && upto > Some(most) {
        bail_unfit!("the setting `mex` goes up to {most}");
    }
    let solution = super::values(rules, upto, &request.options, limits)?;
    let hash = solution.strategy.game().hash();
    Ok(Report::new(solution.map(|found, _| read_off(&found.answer, found.strategy, false, mex)), || hash))
}

fn playable_arena(game: &Game, limits: &Limits) -> Result<Arena, SolveError> {
    require_playable(game)?;
    to_arena(game, limits)
}

fn read_off(claim: &claims::Answer, strategy: Strategy, openings: bool, mex: bool) -> Answer {
    let sentence = claim.sentence(strategy.game());
    let footer = vec![crate::base::text::printable(&format!("Game: {}.", strategy.game()))];
    match claim {
        claims::Answer::Position(decision) => {
            Answer { sentence, footer, ..answer::of(decision, &strategy, openings) }
        }
        &claims::Answer::Values(listing) => {
            Answer { footer, ..listing::of(sentence, listing, strategy, mex) }
        }
    }
}
