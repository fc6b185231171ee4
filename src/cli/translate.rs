//! `gamecert convert`, `encode` and `decode`: games to other formats and to formulas, and models back to proofs.

use std::path::{Path, PathBuf};

use clap::builder::{PossibleValuesParser, TypedValueParser};
use gamecert::encode::Syntax;
use gamecert::external::{Model, Reply};
use gamecert::formats::{Format, read_text};
use gamecert::input::InputError;
use gamecert::solve::EngineKind;
use gamecert::{FormulaKind, FormulaOptions, Limits, Request, SolveError, Source, open_file};
use serde_json::json;

use super::exit::{Exit, Failure, bail};
use super::output::Output;
use super::progress::shown;
use super::question_args::{PartArgs, QuestionArgs, families_and};
use super::target::{self, Files};
use super::work_args::LimitArgs;

/// The arguments of a command that takes one game, and no range.
#[derive(clap::Args)]
struct GameArgs {
    /// A file (plain, gzip or zstd), - for standard input, or a family
    game: PathBuf,
    #[command(flatten)]
    question: QuestionArgs,
    #[command(flatten)]
    limits: LimitArgs,
}

impl GameArgs {
    fn once<T>(
        &self,
        verb: &str,
        output: &Output,
        work: impl FnOnce(Request, Source, &Limits) -> Result<T, SolveError>,
    ) -> Result<T, Failure> {
        target::require_distinct(output.file(), &self.game)?;
        let (request, limits) = (self.question.request(PartArgs::default()), self.limits.start());
        Ok(shown(verb, &limits, || work(request, Source::named(&self.game, self.question.format), &limits))?)
    }
}

#[derive(clap::Args)]
#[command(after_help = families_and("  gamecert convert mnk:4,4,3 --strong --to pg -o game.pg
  gamecert convert formula.cnf.gz --to json"))]
pub struct Convert {
    /// json, pg, cnf, hgr (hMETIS), pace, hif, dot, or arena (JSON with every position of a small game)
    #[arg(long, value_name = "FORMAT", value_parser = writable)]
    to: Target,
    #[command(flatten)]
    game: GameArgs,
}

#[derive(Clone, Copy)]
enum Target {
    Format(Format),
    Arena,
}

fn writable(name: &str) -> Result<Target, String> {
    if name.eq_ignore_ascii_case("arena") {
        return Ok(Target::Arena);
    }
    name.parse().ok().filter(|format: &Format| format.is_writable()).map(Target::Format).ok_or_else(|| {
        let names = Format::ALL.iter().filter(|format| format.is_writable()).map(|format| format.name());
        format!("the formats that can be written are {}, arena", names.collect::<Vec<_>>().join(", "))
    })
}

impl Convert {
    pub fn run(self, output: &Output) -> Result<Exit, Failure> {
        let text = self.game.once("converting", output, |request, game, limits| match self.to {
            Target::Format(format) => request.convert(game, format, limits),
            Target::Arena => request.unfold(game, limits),
        })?;
        match self.to {
            Target::Format(to) if output.json && !matches!(to, Format::Json | Format::Hif) => {
                output.report(&json!({ "format": to.name(), "text": text }), "")
            }
            _ => output.write(&text),
        }
        .map(|()| Exit::Done)
    }
}

#[derive(clap::Args, Clone, Copy)]
#[command(next_help_heading = "The formula")]
pub struct FormulaArgs {
    /// How moves and goals are written; or colouring or pairing, for those questions
    #[arg(long, value_name = "NAME", ignore_case = true, default_value = FormulaOptions::default().encoding.name())]
    #[arg(value_parser = one_of(FormulaKind::ALL, FormulaKind::name))]
    encoding: FormulaKind,
    /// Refuse a formula that may have more clauses
    #[arg(long, value_name = "N", default_value_t = FormulaOptions::default().max_clauses)]
    max_clauses: u64,
}

impl FormulaArgs {
    pub fn options(self) -> FormulaOptions {
        let mut options = FormulaOptions::default();
        (options.encoding, options.max_clauses) = (self.encoding, self.max_clauses);
        options
    }
}

fn one_of<T: Copy + Send + Sync + 'static>(
    all: &'static [T],
    name: fn(T) -> &'static str,
) -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(all.iter().map(|&value| name(value))).try_map(move |typed| {
        all.iter().copied().find(|&value| name(value).eq_ignore_ascii_case(&typed)).ok_or("unknown name")
    })
}

#[derive(clap::Args)]
#[command(after_help = families_and("  gamecert encode mnk:3,3,3 --strong --to qdimacs | depqbf
  gamecert encode game.pg --to qcir --encoding plain -o game.qcir
  gamecert encode mnk:3,3,3 --within 4 --to dimacs -o game.cnf"))]
pub struct Encode {
    /// The format; dimacs spells out the opponent's moves
    #[arg(long, value_name = "FORMAT", ignore_case = true, value_parser = one_of(Syntax::ALL, Syntax::name))]
    to: Syntax,
    #[command(flatten)]
    formula: FormulaArgs,
    #[command(flatten)]
    game: GameArgs,
}

impl Encode {
    pub fn run(self, output: &Output) -> Result<Exit, Failure> {
        let (to, formula) = (self.to, self.formula.options());
        let encoded = self
            .game
            .once("encoding", output, |request, game, limits| request.encode(game, to, formula, limits))?;
        if output.json { output.report(&encoded, "") } else { output.write(&encoded.formula.text) }
            .map(|()| Exit::Done)
    }
}

#[derive(clap::Args)]
#[command(after_help = families_and("  gamecert encode mnk:3,3,3 --within 4 --to dimacs -o game.cnf
  kissat game.cnf > model.txt
  gamecert decode mnk:3,3,3 --within 4 model.txt --cert game.cert"))]
pub struct Decode {
    #[command(flatten)]
    files: Files,
    #[command(flatten)]
    game: GameArgs,
    /// What a SAT solver printed for the dimacs formula of the same game and flags, or - for standard input
    #[arg(help_heading = None::<&str>)]
    model: PathBuf,
    #[command(flatten)]
    formula: FormulaArgs,
}

impl Decode {
    pub fn run(self, output: &Output) -> Result<Exit, Failure> {
        let inputs = [self.game.game.as_path(), &self.model];
        if inputs.iter().all(|&path| path == Path::new("-")) {
            bail!("the game and the model cannot both come from standard input");
        }
        self.files.require_room(&inputs, &Request::default(), output)?;
        let model = read_model(&self.model)?;
        let report = self.game.once("decoding", output, |mut request, game, limits| {
            request.options.engine = EngineKind::Sat;
            request.decode(game, model, self.formula.options(), limits)
        })?;
        let saved = self.files.save(&report)?;
        output.report(&report, format_args!("{report}{saved}")).map(|()| self.files.exit(&report))
    }
}

fn read_model(path: &Path) -> Result<Model, Failure> {
    let name = path.display().to_string();
    let reply = read_text(open_file(path)?).and_then(|text| Reply::read(&text));
    let reply = reply.map_err(|error: InputError| error.of(&name))?;
    if !reply.yes {
        bail!(
            "{name}: the solver found no model, so there is no strategy to decode; `solve` can prove that there is no win"
        );
    }
    Ok(reply.model)
}
