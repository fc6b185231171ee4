//! `gamecert encode`.

use std::path::PathBuf;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use gamecert::checker::positional::Question;
use gamecert::encode::{EncodeError, Encoder, Encoding, Formula, Syntax};
use gamecert::game::Game;
use gamecert::hypergraph;
use gamecert::input::AnyGame;
use gamecert::minimal::with_listed_sets;
use indicatif::HumanCount;
use serde_json::json;

use super::exit::{Exit, Failure};
use super::game_args::{GameArgs, families_and};
use super::output::{Output, note};
use super::{arena, impartial, pyrat, sets, target};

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
    /// How moves and goals are written; or colouring or pairing, for those questions
    #[arg(long, value_name = "NAME", ignore_case = true, default_value = Encoding::default().name())]
    #[arg(value_parser = one_of(Subject::all().leak(), Subject::name))]
    encoding: Subject,
    /// Refuse a formula that may have more clauses
    #[arg(long, value_name = "N", default_value_t = Encoder::MOST_CLAUSES)]
    max_clauses: u64,
}

/// What a formula asks for.
#[derive(Clone, Copy)]
enum Subject {
    Strategy(Encoding),
    Colouring,
    Pairing,
}

impl Subject {
    fn all() -> Vec<Subject> {
        Encoding::ALL
            .iter()
            .copied()
            .map(Subject::Strategy)
            .chain([Subject::Colouring, Subject::Pairing])
            .collect()
    }

    fn name(self) -> &'static str {
        match self {
            Subject::Strategy(encoding) => encoding.name(),
            Subject::Colouring => "colouring",
            Subject::Pairing => "pairing",
        }
    }
}

impl FormulaArgs {
    /// The limit on clauses, for a kind of game that has no choice of encodings.
    pub fn limit_of_only_encoding(&self) -> Result<u64, Failure> {
        match self.encoding {
            Subject::Strategy(encoding) if encoding == Encoding::default() => Ok(self.max_clauses),
            other => Err(Failure::bad_input(format!("--encoding {} is for positional games", other.name()))),
        }
    }

    pub fn encoder<'a>(&self, game: &'a Game, question: Question) -> Result<Encoder<'a>, Failure> {
        let Subject::Strategy(encoding) = self.encoding else {
            return Err(Failure::bad_input(
                "this formula holds no strategy; to use your own solver on it, give --sat-solver CMD to `colour` or `pairing`",
            ));
        };
        let mut encoder = Encoder::new(game, question)?;
        (encoder.encoding, encoder.most_clauses) = (encoding, self.max_clauses);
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
    let (to, formula, asked) = (args.to, args.formula, &args.asked);
    let (formula, encoding) = match asked.load(&args.game)? {
        AnyGame::Arena(game) => (arena::encode(game, to, formula, asked)?, "reachability"),
        AnyGame::Impartial(game) => (impartial::encode(game, to, formula, asked)?, "reachability"),
        AnyGame::Pyrat(_) => return Err(pyrat::no_formula()),
        other => (positional_formula(other.positional()?, &args)?, formula.encoding.name()),
    };
    if output.json {
        let parts = if args.to == Syntax::Qcir { "gates" } else { "clauses" };
        let fields = json!({
            "format": args.to.name(), "encoding": encoding,
            "variables": formula.variables, parts: formula.clauses, "text": formula.text,
        });
        output.write(&format!("{fields}\n"))?;
    } else {
        output.write(&formula.text)?;
    }
    Ok(Exit::Done)
}

fn positional_formula(game: Game, args: &Args) -> Result<Formula, Failure> {
    Ok(match args.formula.encoding {
        Subject::Strategy(_) => strategy_formula(&game, args)?,
        Subject::Colouring => {
            sets::refuse_play(&args.asked)?;
            sets_formula(hypergraph::colouring_dimacs, &with_listed_sets(game)?, args)?
        }
        Subject::Pairing => {
            if let Some(flag) = args.asked.flag_about_play() {
                note(&format!("warning: {flag} does not change the formula, which asks only for a pairing"));
            }
            sets_formula(hypergraph::pairing_dimacs, &with_listed_sets(game)?, args)?
        }
    })
}

fn strategy_formula(game: &Game, args: &Args) -> Result<Formula, Failure> {
    let encoder = args.formula.encoder(game, args.asked.question())?;
    let size = encoder.size(args.to);
    if args.to == Syntax::Dimacs && size.clauses < u64::MAX {
        let (plays, clauses) = (HumanCount(size.plays), HumanCount(size.clauses));
        note(&format!("Sequences of the opponent's moves: {plays}. Clauses: at most {clauses}."));
    }
    Ok(encoder.write(args.to)?)
}

fn sets_formula(
    write: fn(&Game) -> Result<Formula, hypergraph::Error>,
    game: &Game,
    args: &Args,
) -> Result<Formula, Failure> {
    let FormulaArgs { encoding, max_clauses } = args.formula;
    if args.to != Syntax::Dimacs {
        return Err(Failure::bad_input(format!(
            "the {} formula has no quantifiers; use --to dimacs",
            encoding.name()
        )));
    }
    let formula = write(game).map_err(Failure::bad_input)?;
    if formula.clauses as u64 > max_clauses {
        return Err(Failure::bad_input(format!(
            "the formula has {} clauses, and the limit is {max_clauses}; raise --max-clauses",
            formula.clauses
        )));
    }
    Ok(formula)
}
