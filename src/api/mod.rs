//! The commands, as methods of a [`Request`]. Each loads a game of any kind, and works on it within the limits.

mod bundle;
mod check;
mod classify;
mod decide;
mod exhibit;
mod explain;
mod split;
mod write;

use std::sync::{Arc, OnceLock};

pub use check::{Check, open_file};
pub use classify::{Class, ClassDetails, Start};
pub use explain::{LineDetails, Ply};
pub use split::Round;
pub use write::Encoded;

use crate::base::error::InputError;
use crate::base::limits::Limits;
use crate::base::watchdog::watched;
use crate::driver::{Player, Report, Request, Role, SolveError, bail_unfit};
use crate::games::AnyGame;
use crate::games::conventions::under_convention;
use crate::io::Source;

impl Request {
    /// The game of `source`, under the settings that change it. The settings of other kinds are refused.
    pub(crate) fn load(&self, source: &Source, limits: &Limits) -> Result<AnyGame, SolveError> {
        let game = under_convention(source.load()?, self).map_err(|error| error.of(source.name()))?;
        self.require_fit(&game)?;
        self.require_roles(|| game.as_kind().cast(self))?;
        let named = |error: SolveError| match error {
            SolveError::Input(error) => error.of(source.name()).into(),
            SolveError::Unfit(cause) => InputError::new(cause).of(source.name()).into(),
            other => other,
        };
        Ok(match game.prepared(self, limits).map_err(named)? {
            AnyGame::Parity(aimed) => AnyGame::Arena(aimed.0),
            game => game,
        })
    }

    fn require_fit(&self, game: &AnyGame) -> Result<(), SolveError> {
        if let Some(name) = self.own_settings().find(|name| !game.as_kind().settings().contains(name)) {
            bail_unfit!("the setting `{name}` is for {}, and this is {}", Request::owners(name), game.kind());
        }
        Ok(())
    }

    /// Loads the game and does the `job` on it, both under the watchdog.
    fn work<T: Send + 'static>(
        &self,
        source: Source,
        limits: &Limits,
        job: impl FnOnce(AnyGame, &Request, &Limits) -> Result<T, SolveError> + Send + 'static,
    ) -> Result<T, SolveError> {
        let request = self.clone();
        watched(limits, move |limits| job(request.load(&source, limits)?, &request, limits))
    }

    /// As [`Self::work`], where a limit gives a report with no answer. That has the null `fields`.
    fn report(
        &self,
        source: Source,
        limits: &Limits,
        fields: &'static [&'static str],
        job: impl FnOnce(AnyGame, &Request, &Limits) -> Result<Report, SolveError> + Send + 'static,
    ) -> Result<Report, SolveError> {
        // How the player is named is known only once the game is loaded.
        let player = Arc::new(OnceLock::new());
        let its_player = player.clone();
        let result = self.work(source, limits, move |game, request, limits| {
            let kind = game.as_kind();
            its_player.get_or_init(|| kind.player(request.player.unwrap_or(kind.usual_player())));
            job(game, request, limits)
        });
        let mut report = match result {
            Err(SolveError::Stopped(stop)) => Report::unknown(stop, fields),
            result => result?,
        };
        if report.reason.is_some() && report.wins.is_none() {
            report.engine = Some(self.options.engine.name());
            report.answer.player =
                self.named_player().or(player.get().copied()).or(Some(Player::Side(self.question().player)));
            report.answer.within = self.within;
        }
        Ok(report)
    }

    /// The player, where the request itself settles the name of the role.
    fn named_player(&self) -> Option<Player> {
        let convention = self.rules.convention.and_then(|convention| convention.own_kind());
        let role = convention.map(|it| Role::of(it, self.player.unwrap_or(it.named_first())));
        role.or(self.speaks_of_domination().then(|| Role::in_domination(self.question().player)))
            .map(Player::Role)
    }
}
