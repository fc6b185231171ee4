//! Answers that rest on several questions, whose proofs go into one certificate.
//!
//! A study puts its questions in an order that only the answers steer. So the same code leads the solver, which adds a
//! proof for each, and the check, which has the checker match the next proof with each.

use std::num::NonZeroU32;

use gamecert_check::game::{Game, Side};
use gamecert_check::{Finding, Proved, bundle};

use super::{classify, explain};
use crate::base::certificate::first_line;
use crate::base::limits::{Limits, Stop};
use crate::base::spool::Spool;
use crate::driver::{Answer, Player, Report, Request, Role, SolveError, bail_unfit};
use crate::games::AnyGame;

/// Gives the proved answer to a request about a game that is under its rules already.
pub(super) type Ask<'a> = dyn FnMut(&AnyGame, &Request) -> Result<Answer, SolveError> + 'a;

/// An answer, and the limit that has left a part of it open.
pub(super) type Studied = (Answer, Option<Stop>);

impl Request {
    /// The setting that asks for a study, if one does.
    pub(super) fn study_name(&self) -> Option<&'static str> {
        self.classify.then_some("classify").or(self.explain.then_some("explain"))
    }

    /// The request under which the game is loaded. An explanation starts before the moves.
    pub(super) fn for_loading(&self) -> Request {
        let mut request = self.clone();
        request.rules.moves.take_if(|_| self.explain);
        request
    }

    fn study(&self, game: &AnyGame, ask: &mut Ask, limits: &Limits) -> Result<Studied, SolveError> {
        match (self.classify, self.explain) {
            (true, true) => bail_unfit!("the setting `classify` cannot be used with the setting `explain`"),
            (true, false) => classify::classify(game, self, ask),
            (false, _) => explain::explain(game, self, ask, limits),
        }
    }

    pub(super) fn solve_study(&self, game: &AnyGame, limits: &Limits) -> Result<Report, SolveError> {
        if let (Some(name), Some(_)) = (self.study_name(), &self.options.checkpoint) {
            bail_unfit!(
                "the setting `checkpoint` keeps the lemmas of one position, and the setting `{name}` has several"
            );
        }
        let mut parts: Vec<Report> = vec![];
        let mut ask = |game: &AnyGame, request: &Request| {
            let held: usize = parts.iter().flat_map(|part| &part.certificate).map(Vec::len).sum();
            let memory = limits.memory.checked_sub(held).ok_or(Stop::Memory)?;
            let mut part = game.as_kind().solve(request, &Limits { memory, ..limits.clone() })?;
            let answer = std::mem::take(&mut part.answer);
            parts.push(part);
            Ok(answer)
        };
        let (answer, stop) = self.study(game, &mut ask, limits)?;
        let report = Report { answer, ..bundled(parts, limits)? };
        Ok(match stop.map(|stop| stop.to_string()).or(report.reason.clone()) {
            Some(reason) => report.cut_short(reason),
            None => report,
        })
    }

    /// The answer that the `parts` of a certificate prove, if they are the ones that the study asks for.
    pub(super) fn check_study(
        &self,
        game: &AnyGame,
        parts: &[Proved],
        limits: &Limits,
    ) -> Result<Answer, SolveError> {
        let name = self.study_name().unwrap_or_default();
        let lacks = || SolveError::NotProved(format!("1: it does not prove what the setting `{name}` asks"));
        let mut parts = parts.iter();
        let mut ask = |game: &AnyGame, request: &Request| {
            request.answer_in(parts.next().ok_or_else(lacks)?, Some(game.clone()), limits)
        };
        let (answer, stop) = self.study(game, &mut ask, limits)?;
        stop.map_or(Ok(answer), |stop| Err(stop.into()))
    }

    /// The game of a part, and a request that puts that part's own question about it.
    pub(super) fn as_stated_in(&self, part: &Proved) -> Option<(AnyGame, Request)> {
        let (game, question) = match part.finding() {
            Finding::Positional(its) => {
                (AnyGame::Positional(its.statement.game.clone()), its.statement.question)
            }
            Finding::Convention(its) => {
                (AnyGame::Convention(its.statement.game.clone()), its.statement.question)
            }
            _ => return None,
        };
        Some((game, Request { player: Some(question.player), within: question.within, ..self.clone() }))
    }

    /// The side as the answer names it.
    pub(super) fn role(&self, game: &AnyGame, side: Side) -> Player {
        if self.speaks_of_domination() {
            Player::Role(Role::in_domination(side))
        } else {
            game.as_kind().player(side)
        }
    }
}

/// The board of a game in which the sides take turns to claim cells. Any other game refuses the `setting`.
pub(super) fn board<'a>(game: &'a AnyGame, setting: &str) -> Result<&'a Game, SolveError> {
    match game {
        AnyGame::Positional(board) => Ok(board),
        AnyGame::Convention(game) if !game.convention.has_offers() => Ok(&game.board),
        _ => bail_unfit!(
            "the setting `{setting}` is for games in which the sides take turns to claim cells of a finite board, and \
             this is {}",
            game.kind()
        ),
    }
}

/// The game of the same convention on another board.
pub(super) fn on_board(game: &AnyGame, board: Game) -> AnyGame {
    match game {
        AnyGame::Convention(game) => {
            AnyGame::Convention(gamecert_check::convention::Game { convention: game.convention, board })
        }
        _ => AnyGame::Positional(board),
    }
}

/// The player's name, as it stands in a sentence.
pub(super) fn title(player: Player) -> String {
    let mut name = serde_json::json!(player).as_str().unwrap_or("player").to_owned();
    name[..1].make_ascii_uppercase();
    name
}

/// The first report, with the certificates and the costs of all.
fn bundled(mut parts: Vec<Report>, limits: &Limits) -> Result<Report, SolveError> {
    let count = NonZeroU32::new(parts.len() as u32).expect("a study starts with the request's own question");
    let header = first_line(bundle::KIND, bundle::Statement { parts: count });
    let is_spooled = parts.iter().any(|part| part.spool.is_some());
    let mut spool = limits.scratch.as_deref().filter(|_| is_spooled).map(Spool::new).transpose()?;
    let mut text = header;
    let bytes = text.len() + parts.iter().flat_map(|part| part.certificate_bytes).sum::<usize>();
    for part in &mut parts {
        text.extend(part.certificate.take().unwrap_or_default());
        if let Some(spool) = &mut spool {
            spool.push(&std::mem::take(&mut text))?;
            part.spool.iter().try_for_each(|its| spool.append(its))?;
        }
    }
    let claims: Option<Vec<_>> = parts.iter().map(|part| part.claim.as_deref()).collect();
    Ok(Report {
        reason: parts.iter().find_map(|part| part.reason.clone()),
        claim: claims.map(|claims| claims.join(" ")),
        steps: parts.iter().map(|part| Some(part.steps? + 1)).sum(),
        certificate_bytes: Some(bytes),
        solve_seconds: parts.iter().map(|part| part.solve_seconds).sum(),
        check_seconds: parts.iter().map(|part| part.check_seconds).sum(),
        certificate: spool.is_none().then_some(text),
        spool,
        ..parts.swap_remove(0)
    })
}
