//! A game under one of the four conventions as a [`Kind`].

use gamecert_check::Finding;
use gamecert_check::convention::{Convention, Game, Statement};
use gamecert_check::game::Side;
use gamecert_check::positional::Question;
use gamecert_check::query::Subject;

use super::answer::answer;
use super::prover::{Halt, Prover};
use super::{json, rules, under_convention};
use crate::base::limits::Limits;
use crate::driver::{
    Answer, Cast, EngineKind, Kind, Player, Proposal, Report, Request, Role, SolveError, bail_unfit, certify,
};
use crate::games::AnyGame;

/// Each with whether it is minimax.
const ENGINES: [(bool, &str); 2] = [(false, "search"), (true, "minimax")];

impl Kind for Game {
    fn noun(&self) -> &'static str {
        self.convention.noun()
    }

    fn settings(&self) -> &'static [&'static str] {
        rules::settings(self.convention)
    }

    fn cast(&self, _: &Request) -> Cast {
        Cast::Of(self.convention)
    }

    fn prepared(self, request: &Request, _: &Limits) -> Result<Self, SolveError> {
        self.board.validate()?;
        Ok(rules::apply(self, &request.rules)?)
    }

    fn solve(&self, request: &Request, limits: &Limits) -> Result<Report, SolveError> {
        let (question, options) = (question(self, request)?, &request.options);
        let (is_minimax, engine) = match options.engine {
            EngineKind::Auto | EngineKind::Search => ENGINES[0],
            EngineKind::Minimax => ENGINES[1],
            other => bail_unfit!(
                "the setting `engine={other}` cannot solve {}; use search or minimax",
                self.noun()
            ),
        };
        let solvers =
            [(options.sat_backend.is_some(), "sat_solver"), (options.qbf_solver.is_some(), "qbf_solver")];
        if let Some((_, name)) = solvers.into_iter().find(|&(is_given, _)| is_given) {
            bail_unfit!("the setting `{name}` has no meaning in {}", self.noun());
        }
        let mut stop = None;
        let mut solution = certify(options.no_check, limits, || {
            let mut prover = Prover::new(self, is_minimax);
            let (answer, its_stop) = prover.decide(question, options.parts(), limits)?;
            stop = its_stop;
            match prover.certificate(Statement { game: self.clone(), question, answer }, limits) {
                Ok((found, certificate)) => Ok(Proposal { found, engine, certificate }),
                Err(Halt::Stopped(stop)) => Err(stop.into()),
                Err(Halt::Rejected(rejection)) => {
                    Err(SolveError::Rejected { engine, rejection: rejection.into() })
                }
            }
        })?;
        if stop.is_none() {
            solution = solution.cross_checked(
                options,
                limits,
                &ENGINES,
                |verdict| verdict.statement.answer.clone(),
                |is_minimax, options, limits| {
                    let (answer, stop) =
                        Prover::new(self, is_minimax).decide(question, options.parts(), limits)?;
                    stop.map_or(Ok(answer), |stop| Err(stop.into()))
                },
            )?;
        }
        let solution = solution.map(|own, evidence| match evidence.proved.as_ref().map(|it| it.finding()) {
            Some(Finding::Convention(checked)) => answer(checked),
            _ => answer(&own),
        });
        Ok(stop.into_iter().fold(Report::new(solution, || self.hash()), Report::cut_short))
    }

    fn answer(finding: &Finding, _: &Request) -> Option<Result<Answer, SolveError>> {
        let Finding::Convention(verdict) = finding else { return None };
        Some(Ok(answer(verdict)))
    }

    fn embedded(finding: &Finding, request: &Request) -> Option<Result<Self, SolveError>> {
        let Finding::Convention(verdict) = finding else { return None };
        let game = verdict.statement.game.clone();
        let prepared = || {
            if request.rules.moves.is_some() {
                bail_unfit!("the setting `moves` needs the game that it was applied to");
            }
            under_convention(AnyGame::Convention(game.clone()), request)?;
            Ok(rules::apply(game, &request.rules)?)
        };
        Some(prepared())
    }

    fn subject(&self, _: &Finding, _: &Request, _: &Limits) -> Result<Subject, SolveError> {
        Ok(Subject::Convention(self.clone()))
    }

    fn to_json(&self, request: &Request) -> Result<Option<String>, SolveError> {
        let player = request.player.filter(|&side| side != self.usual_player()).map(|_| "player");
        if let Some(name) = player.or(request.within.map(|_| "within")) {
            bail_unfit!("the file would lose the setting `{name}`; give that when you solve it");
        }
        Ok(Some(json::write(self)))
    }

    fn usual_player(&self) -> Side {
        self.convention.named_first()
    }

    fn player(&self, side: Side) -> Player {
        Player::Role(Role::of(self.convention, side))
    }
}

fn question(game: &Game, request: &Request) -> Result<Question, SolveError> {
    let (convention, options) = (game.convention, &request.options);
    let (player, within) = (request.player.unwrap_or(game.usual_player()), request.within);
    let must_last = convention.filler_for(player).is_none();
    if let Some(name) =
        within.map(|_| "within").or(options.shortest.then_some("shortest")).filter(|_| must_last)
    {
        let (role, rival) = (convention.role(player), Role::of(convention, !player));
        bail_unfit!(
            "the setting `{name}` has no meaning for {role}, who wins only by lasting to the end; it has one with \
             the setting `player={rival}`"
        );
    }
    if within.is_some() && options.outcome && convention != Convention::AvoiderAvoider {
        let rival = convention.role(!player);
        bail_unfit!(
            "the setting `outcome` has no meaning with the setting `within`, since {rival} cannot win early"
        );
    }
    Ok(Question { player, within })
}
