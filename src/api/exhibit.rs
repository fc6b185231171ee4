//! What `play` and `view` start from: a certificate, or a game that is solved first.

use std::io::{BufRead, Read};
use std::path::Path;

use gamecert_check::{Header, decompressed};
use serde::de::IgnoredAny;

use super::open_file;
use crate::base::error::{InputError, Stop};
use crate::base::limits::Limits;
use crate::base::text::bytes;
use crate::base::watchdog::{Cancellable, watched};
use crate::driver::{Request, SolveError, bail_unfit};
use crate::io::Source;
use crate::show::play::Exhibit;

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
        let (source, mut request) = (game.into(), self.clone());
        // One check is enough, unless the work itself relies on one.
        request.options.no_check = !self.options.cross_check && self.options.checkpoint.is_none();
        let name = source.name().to_owned();
        request.work(source, &Limits { scratch: None, ..limits.clone() }, move |game, request, limits| {
            let report = game.as_kind().solve(request, limits)?;
            let unknown = || Stop::Undecided(report.reason.unwrap_or_default());
            checked(&report.certificate.ok_or_else(unknown)?, &name, limits)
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

fn checked(text: &[u8], name: &str, limits: &Limits) -> Result<Exhibit, SolveError> {
    if text.len() > MOST_BYTES {
        let cause =
            format!("the certificate's text is over the limit of {}; `check` has none", bytes(MOST_BYTES));
        return Err(InputError::new(cause).of(name).into());
    }
    Exhibit::new(text, limits)?.map_err(|cause| SolveError::NotProved(format!("{name}:{cause}")))
}
