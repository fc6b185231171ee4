//! `gamecert encode`.

use std::path::PathBuf;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use gamecert::checker::positional::Question;
use gamecert::encode::{EncodeError, Encoder, Encoding, Syntax};
use gamecert::game::Game;
use indicatif::HumanCount;
use serde_json::json;

use super::exit::{Exit, Failure};
use super::game_args::{GameArgs, families_and};
use super::output::{Output, note};
use super::target;

const EXAMPLES: &str = "  gamecert encode mnk:3,3,3 --strong --to qdimacs | depqbf
  gamecert encode game.pg --to qcir --encoding plain -o game.qcir
  gamecert encode mnk:3,3,3 --within 4 --to dimacs -o game.cnf";

#[derive(clap::Args)]
#[group(skip)]
#[command(after_help = families_and(EXAMPLES))]
pub struct Args {
    /// A file (plain, gzip or zstd), - for standard input, or a family
    game: PathBuf,
    /// The format; dimacs spells out the opponent's moves
    #[arg(long, value_name = "FORMAT", ignore_case = true, value_parser = one_of(Syntax::ALL, Syntax::name))]
    to: Syntax,
    #[command(flatten)]
    formula: FormulaArgs,
    #[command(flatten)]
    asked: GameArgs,
}

#[derive(clap::Args, Clone, Copy)]
#[command(next_help_heading = "The formula")]
pub struct FormulaArgs {
    /// How moves and goals are written
    #[arg(long, value_name = "NAME", ignore_case = true, default_value = Encoding::default().name())]
    #[arg(value_parser = one_of(Encoding::ALL, Encoding::name))]
    encoding: Encoding,
    /// Refuse a formula that may have more clauses
    #[arg(long, value_name = "N", default_value_t = Encoder::MOST_CLAUSES)]
    max_clauses: u64,
}

impl FormulaArgs {
    pub fn encoder<'a>(&self, game: &'a Game, question: Question) -> Result<Encoder<'a>, EncodeError> {
        let mut encoder = Encoder::new(game, question)?;
        (encoder.encoding, encoder.most_clauses) = (self.encoding, self.max_clauses);
        Ok(encoder)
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

impl From<EncodeError> for Failure {
    fn from(error: EncodeError) -> Self {
        let advice = match error {
            EncodeError::TooLarge { size, .. } if size.plays > 1 => {
                "; lower --within, write qdimacs instead, or raise --max-clauses"
            }
            EncodeError::TooLarge { .. } => "; lower --within, or raise --max-clauses",
            EncodeError::NotAModel(_) => "; give the same game and flags as to `encode --to dimacs`",
            _ => "",
        };
        Failure::bad_input(format!("{error}{advice}"))
    }
}

pub fn run(args: Args, output: &Output) -> Result<Exit, Failure> {
    target::require_distinct(output.file(), &args.game)?;
    let game = args.asked.load(&args.game)?;
    let encoder = args.formula.encoder(&game, args.asked.question())?;
    let size = encoder.size(args.to);
    if args.to == Syntax::Dimacs && size.clauses < u64::MAX {
        let (plays, clauses) = (HumanCount(size.plays), HumanCount(size.clauses));
        note(&format!("Sequences of the opponent's moves: {plays}. Clauses: at most {clauses}."));
    }
    let formula = encoder.write(args.to)?;
    if output.json {
        let parts = if args.to == Syntax::Qcir { "gates" } else { "clauses" };
        let fields = json!({
            "format": args.to.name(), "encoding": encoder.encoding.name(),
            "variables": formula.variables, parts: formula.clauses, "text": formula.text,
        });
        output.write(&format!("{fields}\n"))?;
    } else {
        output.write(&formula.text)?;
    }
    Ok(Exit::Done)
}
