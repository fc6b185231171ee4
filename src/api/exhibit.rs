//! What `play` and `view` start from: a certificate, or a game that is solved first.

use std::io::{BufRead, Read};
use std::path::Path;

use gamecert_check::{Finding, Header, decompressed};
use serde::de::IgnoredAny;

use super::open_file;
use crate::base::error::{InputError, Stop};
use crate::base::limits::Limits;
use crate::base::text::bytes;
use crate::base::watchdog::{Cancellable, watched};
use crate::driver::{Request, SolveError, bail_unfit};
use crate::games::AnyGame;
use crate::io::Source;
use crate::show::play::Exhibit;
use crate::show::view::picture::{Drawing, PictureOptions, Scene, USUAL_NAMES};

/// Of a certificate's text, all of which is held in memory.
const MOST_BYTES: usize = 1 << 30;

impl Request {
    /// Solves a game, for its strategies to be played or shown. The certificate is always checked.
    ///
    /// ```
    /// let exhibit = gamecert::Request::default().exhibit("mnk:3,1,2", &Default::default())?;
    /// assert_eq!(exhibit.strategies()[0].start().replies()[0].to_string(), "Maker takes b1.");
    /// # Ok::<(), gamecert::SolveError>(())
    /// ```
    pub fn exhibit(&self, game: impl Into<Source>, limits: &Limits) -> Result<Exhibit, SolveError> {
        let source = game.into();
        let name = source.name().to_owned();
        self.work(source, &in_memory(limits), move |game, request, limits| {
            request.solved(&game, &name, limits)
        })
    }

    /// As [`Self::exhibit`], from the file of a certificate. That states its own game and question.
    ///
    /// ```
    /// let exhibit = gamecert::Request::default().exhibit_file("certificates/pairs-5x5.cert".as_ref(), &Default::default())?;
    /// assert_eq!(exhibit.strategies().len(), 1);
    /// # Ok::<(), gamecert::SolveError>(())
    /// ```
    pub fn exhibit_file(&self, path: &Path, limits: &Limits) -> Result<Exhibit, SolveError> {
        if let Some(name) =
            self.setting_about_play().or(self.options.parts().first()).or(self.own_settings().next())
        {
            bail_unfit!("the setting `{name}` is for a game; a certificate states its own game and question");
        }
        let (file, name) = (open_file(path)?, path.display().to_string());
        watched(limits, move |limits| {
            let mut text = vec![];
            let read = |source| Cancellable(source).take(MOST_BYTES as u64 + 1).read_to_end(&mut text);
            decompressed(file).and_then(read).map_err(|error| InputError::from(error).of(&name))?;
            checked(&text, &name, limits)
        })
    }

    /// Draws a game, and what its checked proof says. If the request has `moves` and asks nothing about the position
    /// that they lead to, that position is drawn with no search.
    ///
    /// ```
    /// let mut request = gamecert::Request::default();
    /// request.options.openings = true;
    /// let scene = request.picture("hex:3", Default::default(), &Default::default())?;
    /// assert!(scene.svg().contains("Maker wins if Maker plays here") && scene.tikz().contains("tikzpicture"));
    /// # Ok::<(), gamecert::SolveError>(())
    /// ```
    pub fn picture(
        &self,
        game: impl Into<Source>,
        options: PictureOptions,
        limits: &Limits,
    ) -> Result<Scene, SolveError> {
        self.require_one_picture(options)?;
        let source = game.into();
        let name = source.name().to_owned();
        self.work(source, &in_memory(limits), move |game, request, limits| {
            let drawing = request.drawing(options);
            if request.is_position_alone(options) {
                return Ok(drawing.of_position(&game)?);
            }
            drawing.require_fit(&game)?;
            Ok(drawing.of_proof(&request.solved(&game, &name, limits)?)?)
        })
    }

    /// As [`Self::picture`], from the file of a certificate. `moves` go on from its position.
    ///
    /// ```
    /// let (request, path) = (gamecert::Request::default(), "certificates/pairs-5x5.cert".as_ref());
    /// let scene = request.picture_file(path, Default::default(), &Default::default())?;
    /// assert!(scene.caption().starts_with("There is a pairing"));
    /// # Ok::<(), gamecert::SolveError>(())
    /// ```
    pub fn picture_file(
        &self,
        path: &Path,
        options: PictureOptions,
        limits: &Limits,
    ) -> Result<Scene, SolveError> {
        self.require_one_picture(options)?;
        let (mut rest, is_position) = (self.clone(), self.is_position_alone(options));
        rest.options.openings = false;
        rest.rules.moves.take_if(|_| is_position);
        let (exhibit, request) = (rest.exhibit_file(path, limits)?, self.clone());
        watched(limits, move |limits| {
            let drawing = request.drawing(options);
            let (game, has_openings) = match exhibit.proved().finding() {
                Finding::Positional(it) => (
                    Some(AnyGame::Positional(it.statement.game.clone())),
                    it.statement.answer.openings.is_some(),
                ),
                Finding::Convention(it) => (
                    Some(AnyGame::Convention(it.statement.game.clone())),
                    it.statement.answer.openings.is_some(),
                ),
                _ => (None, false),
            };
            if request.options.openings && !has_openings {
                bail_unfit!(
                    "the certificate proves no openings on a board; solve the game with the setting `openings`"
                );
            }
            match game {
                _ if !is_position => Ok(drawing.of_proof(&exhibit)?),
                Some(game) => Ok(drawing.of_position(&game.prepared(&request, limits)?)?),
                None => bail_unfit!(
                    "the setting `moves` needs a game on a finite board, or the proof of who wins it"
                ),
            }
        })
    }

    fn solved(&self, game: &AnyGame, name: &str, limits: &Limits) -> Result<Exhibit, SolveError> {
        let mut request = self.clone();
        // One check is enough, unless the work itself relies on one.
        request.options.no_check = !self.options.cross_check && self.options.checkpoint.is_none();
        let report = game.as_kind().solve(&request, limits)?;
        let unknown = || Stop::Undecided(report.reason.unwrap_or_default());
        checked(&report.certificate.ok_or_else(unknown)?, name, limits)
    }

    fn require_one_picture(&self, options: PictureOptions) -> Result<(), SolveError> {
        if options.tree.is_some() && self.options.openings {
            bail_unfit!(
                "the setting `tree` and the setting `openings` are two pictures; ask for one at a time"
            );
        }
        Ok(options.validate()?)
    }

    fn is_position_alone(&self, options: PictureOptions) -> bool {
        let is_asked =
            self.player.is_some() || self.within.is_some() || self.options.parts().first().is_some();
        self.rules.moves.is_some() && options.tree.is_none() && !is_asked
    }

    fn drawing(&self, options: PictureOptions) -> Drawing<'_> {
        // A strategy's promise speaks of Maker and Breaker.
        let is_domination = self.speaks_of_domination() && options.tree.is_none();
        let names = if is_domination { ["Staller", "Dominator"] } else { USUAL_NAMES };
        Drawing { options, moves: self.rules.moves.as_deref(), names }
    }
}

impl Exhibit {
    /// Whether a name stands for a certificate rather than a game. Standard input does.
    pub fn is_certificate(path: &Path) -> bool {
        let has_header = || {
            let mut lines = decompressed(open_file(path).ok()?).ok()?.take(MOST_BYTES as u64).lines();
            let line = lines.find(|line| !line.as_ref().is_ok_and(|line| line.trim().is_empty()))?.ok()?;
            serde_json::from_str::<Header<IgnoredAny>>(line.trim_start_matches('\u{feff}')).ok()
        };
        // A pipe cannot be read twice, and a damaged certificate is better refused by the checker.
        let name = path.to_string_lossy();
        let is_named = name == "-" || [".cert", ".cert.zst"].iter().any(|end| name.ends_with(end));
        is_named || path.is_file() && has_header().is_some()
    }
}

/// The certificate is read back at once, so it is not spooled to a file.
fn in_memory(limits: &Limits) -> Limits {
    Limits { scratch: None, ..limits.clone() }
}

fn checked(text: &[u8], name: &str, limits: &Limits) -> Result<Exhibit, SolveError> {
    if text.len() > MOST_BYTES {
        let cause =
            format!("the certificate's text is over the limit of {}; `check` has none", bytes(MOST_BYTES));
        return Err(InputError::new(cause).of(name).into());
    }
    Exhibit::new(text, limits)?.map_err(|cause| SolveError::NotProved(format!("{name}:{cause}")))
}
