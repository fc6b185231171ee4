//! The arguments that `play` and `view` share.

use std::path::PathBuf;

use gamecert::play::Exhibit;
use gamecert::view::{PictureOptions, Scene};
use gamecert::{Limits, Request, Source};

use super::exit::Failure;
use super::output::Output;
use super::progress::shown;
use super::question_args::{PartArgs, QuestionArgs};
use super::target::Files;
use super::work_args::{EngineArgs, LimitArgs};

#[derive(clap::Args)]
#[group(skip)]
pub struct Args {
    /// A certificate, or a game to solve first: a file or a family
    #[arg(value_name = "GAME|CERT")]
    pub source: PathBuf,
    #[command(flatten)]
    question: QuestionArgs,
    #[command(flatten)]
    parts: PartArgs,
    #[command(flatten)]
    engine: EngineArgs,
    #[command(flatten)]
    limits: LimitArgs,
}

impl Args {
    /// `with_outcome` also proves the other side's claim, which a draw has.
    pub fn load(&self, with_outcome: bool, output: &Output) -> Result<Exhibit, Failure> {
        let (mut request, limits) = self.start(output)?;
        request.options.outcome |= with_outcome;
        Ok(shown("preparing", &limits, || match self.game() {
            Some(game) => request.exhibit(game, &limits),
            None => request.exhibit_file(&self.source, &limits),
        })?)
    }

    pub fn draw(&self, options: PictureOptions, output: &Output) -> Result<Scene, Failure> {
        let (request, limits) = self.start(output)?;
        Ok(shown("drawing", &limits, || match self.game() {
            Some(game) => request.picture(game, options, &limits),
            None => request.picture_file(&self.source, options, &limits),
        })?)
    }

    fn start(&self, output: &Output) -> Result<(Request, Limits), Failure> {
        let (request, limits) =
            (self.engine.added_to(self.question.request(self.parts)), self.limits.start());
        Files::default().require_room(&[&self.source], &request, output)?;
        Ok((request, limits))
    }

    /// `None` for a certificate.
    pub fn game(&self) -> Option<Source> {
        (!Exhibit::is_certificate(&self.source)).then(|| Source::named(&self.source, self.question.format))
    }
}
