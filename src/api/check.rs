//! Replays a certificate, and puts to the checker whether it answers the request.

use std::fmt;
use std::fs::File;
use std::io::{self, Read};
use std::ops::Deref;
use std::path::Path;

use gamecert_check::query::{Query, Subject};
use gamecert_check::{Finding, Proved, decompressed};
use serde::Serialize;

use crate::base::certificate::replay;
use crate::base::error::InputError;
use crate::base::limits::Limits;
use crate::base::text::{printable, steps};
use crate::base::watchdog::watched;
use crate::driver::{Answer, Identity, Request, Rules, SolveError, bail_unfit};
use crate::games::{AnyGame, cast_of};
use crate::io::Source;

/// The checker's ruling on a certificate. It dereferences to the [`Answer`], which is empty unless that is valid.
///
/// ```
/// let check = gamecert::Request::default().check(None, &b"no certificate"[..], &Default::default())?;
/// assert_eq!((check.valid, check.wins), (Some(false), None));
/// # Ok::<(), gamecert::SolveError>(())
/// ```
#[derive(Debug, Default, Serialize)]
#[non_exhaustive]
pub struct Check {
    /// `None` when a limit came first.
    pub valid: Option<bool>,
    /// Why it is not valid, after the number of the line; or the limit.
    pub error: Option<String>,
    #[serde(flatten)]
    pub answer: Answer,
    pub claim: Option<String>,
    pub steps: Option<usize>,
    #[serde(rename = "game_hash")]
    identity: Option<Identity>,
}

/// Opens a file, such as a certificate for [`Request::check`]. `-` is standard input.
///
/// ```
/// let file = gamecert::open_file("certificates/tic-tac-toe.cert".as_ref())?;
/// assert_eq!(gamecert::Request::default().check(None, file, &Default::default())?.valid, Some(true));
/// # Ok::<(), gamecert::SolveError>(())
/// ```
pub fn open_file(path: &Path) -> Result<Box<dyn Read + Send>, InputError> {
    if path == Path::new("-") {
        return Ok(Box::new(io::stdin()));
    }
    let file = File::open(path).map_err(|error| InputError::from(error).of(&path.display().to_string()))?;
    Ok(Box::new(file))
}

impl Request {
    /// Replays a certificate, plain or compressed. It is valid only if it answers this request about `game`.
    ///
    /// With no `game`, the certificate's own game and question stand, and each setting given must hold of them.
    ///
    /// ```
    /// use std::io::Cursor;
    /// use gamecert::{Limits, Request};
    ///
    /// let (request, limits) = (Request::default(), Limits::default());
    /// let proof = request.solve("mnk:3,3,3", &limits)?.certificate.unwrap();
    /// assert_eq!(request.check(Some("mnk:3,3,3".into()), Cursor::new(proof.clone()), &limits)?.wins, Some(true));
    /// assert_eq!(request.check(Some("mnk:4,3,3".into()), Cursor::new(proof), &limits)?.valid, Some(false));
    /// # Ok::<(), gamecert::SolveError>(())
    /// ```
    pub fn check(
        &self,
        game: Option<Source>,
        certificate: impl Read + Send + 'static,
        limits: &Limits,
    ) -> Result<Check, SolveError> {
        let request = self.clone();
        let result = watched(limits, move |limits| {
            let game = game.map(|source| request.for_loading().load(&source, limits)).transpose()?;
            let text = decompressed(certificate).map_err(InputError::from)?;
            let proved =
                replay(text, limits)?.map_err(|rejection| SolveError::NotProved(rejection.to_string()))?;
            request.rule_on(proved, game, limits)
        });
        match result {
            Err(SolveError::Stopped(stop)) => Ok(Check { error: Some(stop.to_string()), ..Check::default() }),
            Err(SolveError::NotProved(cause)) => {
                Ok(Check { valid: Some(false), error: Some(cause), ..Check::default() })
            }
            result => result,
        }
    }

    fn rule_on(&self, proved: Proved, named: Option<AnyGame>, limits: &Limits) -> Result<Check, SolveError> {
        let parts = proved.parts();
        let answer = match named {
            Some(game) if self.study_name().is_some() => self.check_study(&game, parts, limits)?,
            None if self.explain => {
                bail_unfit!("the setting `explain` needs the game that it was applied to")
            }
            None if self.classify || parts.len() == 2 => {
                let own = self.answer_in(&parts[0], None, limits)?;
                let classified = self.as_stated_in(&parts[0]).map(|(game, request)| {
                    Request { classify: true, ..request }.check_study(&game, parts, limits)
                });
                match classified {
                    Some(Ok(answer)) => answer,
                    // Unasked, the class is told only if the two parts happen to prove one.
                    _ if !self.classify => own,
                    Some(Err(error)) => return Err(error),
                    None => {
                        return Err(SolveError::NotProved(
                            "1: it does not prove what the setting `classify` asks".into(),
                        ));
                    }
                }
            }
            named => self.answer_in(&parts[0], named, limits)?,
        };
        let (claim, steps) = (Some(proved.claim()), Some(proved.steps()));
        let identity = Some(Identity::Proved(proved.into()));
        Ok(Check { valid: Some(true), error: None, answer, claim, steps, identity })
    }

    /// What `proved` says, if the checker finds that it answers this request.
    pub(super) fn answer_in(
        &self,
        proved: &Proved,
        named: Option<AnyGame>,
        limits: &Limits,
    ) -> Result<Answer, SolveError> {
        let (finding, is_named) = (proved.finding(), named.is_some());
        let mismatch = |cause: String| SolveError::NotProved(format!("1: {cause}"));
        if !is_named {
            self.require_convention(finding).map_err(mismatch)?;
            self.require_roles(|| cast_of(finding))?;
        }
        let game = match named {
            None if self.own_settings().next().is_some() => AnyGame::embedded(finding, self).transpose()?,
            named => named,
        };
        game.iter().try_for_each(|game| self.require_fit(game))?;
        let subject = match game.as_ref().map(|game| game.as_kind().subject(finding, self, limits)) {
            Some(Err(SolveError::Unfit(why))) => {
                return Err(mismatch(format!("it is a certificate for an arena, and {why}")));
            }
            subject => subject.transpose()?,
        };
        let query = Query {
            game: subject,
            is_complete: is_named,
            player: self.player,
            within: self.within,
            depth: self.depth,
            opponent: self.opponent,
            parts: self.options.parts(),
            turns: self.setting_about_turns(),
            yes_or_no: self.yes_or_no,
        };
        proved
            .answers(&query)
            .map_err(|cause| mismatch(format!("{cause}{}", hint(finding, &query).unwrap_or_default())))?;
        let unknown = || Err(SolveError::unfit("this kind of certificate cannot be reported"));
        let mut answer = AnyGame::answer(finding, self).unwrap_or_else(unknown)?;
        game.iter().for_each(|game| game.as_kind().retell(&mut answer));
        Ok(answer)
    }

    /// Maker-Breaker and strong games are of one kind, so the checker's query tells those two apart.
    fn require_convention(&self, finding: &Finding) -> Result<(), String> {
        let its =
            if let Finding::Convention(its) = finding { Some(its.statement.game.convention) } else { None };
        match self.rules.convention.filter(|asked| asked.own_kind() != its) {
            Some(asked) => Err(format!("it is not about a game under the setting `convention={asked}`")),
            None => Ok(()),
        }
    }
}

/// Names the settings that would turn the query's game into the certificate's, if there are such.
fn hint(finding: &Finding, query: &Query) -> Option<String> {
    let (Finding::Positional(its), Some(Subject::Positional(yours))) = (finding, &query.game) else {
        return None;
    };
    let request = Request { rules: Rules::between(yours, &its.statement.game)?, ..Request::default() };
    let settings = Vec::from_iter(request.own_settings().map(|name| format!("the setting `{name}`")));
    (!settings.is_empty()).then(|| format!("; it needs {}", settings.join(" and ")))
}

impl Deref for Check {
    type Target = Answer;

    fn deref(&self) -> &Answer {
        &self.answer
    }
}

impl fmt::Display for Check {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let error = printable(self.error.as_deref().unwrap_or_default());
        match (self.valid, self.steps.zip(self.identity.as_ref())) {
            (_, Some((count, identity))) => {
                writeln!(f, "The certificate is valid: {}", self.answer.words(false))?;
                write!(f, "Replayed {}.\nGame hash: {}", steps(count), identity.hash())
            }
            (Some(_), None) => write!(f, "The certificate is rejected.\n{error}"),
            (None, None) => write!(f, "The certificate's validity is unknown: {error}."),
        }
    }
}
