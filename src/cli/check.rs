//! `gamecert check`.

use std::path::{Path, PathBuf};

use gamecert::{Source, open_file};

use super::exit::{Exit, Failure, bail, with_flags};
use super::output::Output;
use super::progress::shown;
use super::question_args::{PartArgs, QuestionArgs, StudyArgs};
use super::target;
use super::work_args::LimitArgs;

#[derive(clap::Args)]
#[command(override_usage = "gamecert check [OPTIONS] [GAME] <CERT>")]
#[command(after_help = "Examples:
  gamecert check game.cert                       What does it prove?
  gamecert check mnk:3,3,3 --strong game.cert    Does it answer this question about this game?")]
pub struct Check {
    /// The game that the certificate must be about; given alone, the certificate
    #[arg(value_name = "GAME")]
    first_path: PathBuf,
    /// The certificate (plain or zstd), or - for standard input
    #[arg(value_name = "CERT")]
    second_path: Option<PathBuf>,
    /// Exit with 10 if it proves yes and 20 if it proves no; with a GAME, it must say who wins
    #[arg(long)]
    exit_code: bool,
    #[command(flatten)]
    question: QuestionArgs,
    #[command(flatten)]
    parts: PartArgs,
    #[command(flatten)]
    study: StudyArgs,
    #[command(flatten)]
    limits: LimitArgs,
}

impl Check {
    pub fn run(self, output: &Output) -> Result<Exit, Failure> {
        let (game, cert) = match self.second_path {
            Some(cert) => (Some(self.first_path), cert),
            None => (None, self.first_path),
        };
        if game.as_ref() == Some(&cert) && cert == Path::new("-") {
            bail!("the game and the certificate cannot both come from standard input");
        }
        game.iter().chain([&cert]).try_for_each(|path| target::require_distinct(output.file(), path))?;
        let (name, limits) = (cert.display().to_string(), self.limits.start());
        let file = open_file(&cert).map_err(|error| {
            let hint =
                if name.contains(':') { "; if this is the game, name the certificate after it" } else { "" };
            Failure::bad_input(format!("{error}{hint}"))
        })?;
        let mut request = self.study.added_to(self.question.request(self.parts));
        request.yes_or_no = self.exit_code;
        let game = game.map(|name| Source::named(name, self.question.format));
        let mut check = shown("checking", &limits, || request.check(game, file, &limits))?;
        if let (Some(false), Some(error)) = (check.valid, &mut check.error) {
            *error = format!("{name}:{}", with_flags(error));
        }
        output.report(&check, &check)?;
        Ok(match check.valid {
            Some(true) => Exit::answered(check.is_yes(), self.exit_code),
            Some(false) => Exit::Wrong,
            None => Exit::Unknown,
        })
    }
}
