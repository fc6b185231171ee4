//! The commands that print a report: `solve`, `regions`, `grundy`, `colour`, `pairing` and `analyse`.

use std::path::PathBuf;

use gamecert::encode::Syntax;
use gamecert::solve::Backend;
use gamecert::{
    FormulaKind, FormulaOptions, Limits, Picture, Report, Request, SolveError, Source, impartial,
};

use super::exit::{Exit, Failure, bail};
use super::output::Output;
use super::question_args::{PartArgs, StudyArgs, families_and};
use super::sweep::{Asked, SweepArgs};
use super::target::{self, Files};
use super::work_args::{EngineArgs, backend};

#[derive(clap::Args)]
#[command(after_help = families_and("  gamecert solve mnk:3,3,3 --shortest
  gamecert solve mnk:3,3,3 --strong --moves b2,b1 --openings
  gamecert solve clique:6,3 --convention avoider-avoider --outcome
  gamecert solve clique:4..6,3 --cert {}.cert
  gamecert solve domination:cycle-3..12 --classify --csv
  gamecert solve mnk:3,3,3 --strong --moves b2,b1,a1 --explain
  gamecert solve game.pg --timeout 60 --cert game.cert.zst --json"))]
pub struct Solve {
    #[command(flatten)]
    files: Files,
    #[command(flatten)]
    sweep: SweepArgs,
    #[command(flatten)]
    parts: PartArgs,
    #[command(flatten)]
    study: StudyArgs,
    #[command(flatten)]
    engine: EngineArgs,
}

impl Solve {
    pub fn run(self, output: &Output) -> Result<Exit, Failure> {
        let request = self.engine.added_to(self.study.added_to(self.sweep.question.request(self.parts)));
        self.sweep.run(Asked::Solve, &request, &self.files, output, |request, game, _, limits| {
            Ok(request.solve(game, limits)?)
        })
    }
}

#[derive(clap::Args)]
#[command(after_help = families_and("  gamecert analyse mnk:5,5,5
  gamecert analyse connectivity:30 --first breaker --cert trees.cert
  gamecert analyse game.hgr --bias 1:2 --json"))]
pub struct Analyse {
    #[command(flatten)]
    files: Files,
    #[command(flatten)]
    sweep: SweepArgs,
}

impl Analyse {
    pub fn run(self, output: &Output) -> Result<Exit, Failure> {
        let request = self.sweep.question.request(PartArgs::default());
        self.sweep.run(Asked::Analyse, &request, &self.files, output, |request, game, _, limits| {
            Ok(request.analyse(game, limits)?)
        })
    }
}

/// The arguments of a command whose answer is neither yes nor no.
#[derive(clap::Args)]
struct Listing {
    /// Save the certificate; a name that ends in .zst compresses it, and {} stands for the member of a range
    #[arg(long, value_name = "FILE")]
    cert: Option<PathBuf>,
    /// Answer without replaying the certificate
    #[arg(long)]
    no_check: bool,
    #[command(flatten)]
    sweep: SweepArgs,
}

impl Listing {
    fn run(
        &self,
        asked: Asked,
        output: &Output,
        answer: impl Fn(&Request, Source, &Limits) -> Result<Report, Failure> + Sync,
    ) -> Result<Exit, Failure> {
        let mut request = self.sweep.question.request(PartArgs::default());
        request.options.no_check = self.no_check;
        let files = Files { cert: self.cert.clone(), ..Files::default() };
        self.sweep
            .run(asked, &request, &files, output, |request, game, _, limits| answer(request, game, limits))
    }
}

#[derive(clap::Args)]
#[command(after_help = "Examples:
  gamecert regions arena.json --cert arena.cert
  gamecert regions parity.pg --target 3,5 --to dot | dot -Tsvg > regions.svg
  gamecert regions pyrat:5,5,3,1 --to svg -o maze.svg")]
pub struct Regions {
    /// Draw the regions
    #[arg(long, value_name = "FORMAT", ignore_case = true)]
    to: Option<Drawing>,
    #[command(flatten)]
    listing: Listing,
}

#[derive(clap::ValueEnum, Clone, Copy)]
enum Drawing {
    /// A graph, for Graphviz
    Dot,
    /// A PyRat maze
    Svg,
    /// A PyRat maze, for the terminal
    Text,
}

impl Regions {
    pub fn run(self, output: &Output) -> Result<Exit, Failure> {
        let picture = self.to.map(|drawing| [Picture::Dot, Picture::Svg, Picture::Text][drawing as usize]);
        self.listing.run(Asked::Regions, output, |request, game, limits| {
            if picture.is_some() && game.is_member() {
                bail!("--to draws one game, and this is a range");
            }
            Ok(request.regions(game, picture, limits)?)
        })
    }
}

#[derive(clap::Args)]
#[command(after_help = "Examples:
  gamecert grundy subtraction:1,3,4 --upto 20 --mex
  gamecert grundy octal:0.16 --cert period.cert.zst
  gamecert grundy wythoff --upto 10
  gamecert grundy graph.json")]
pub struct Grundy {
    /// List the heaps from 0 to N [default: list a few, and go on until the period is proved]
    #[arg(long, value_name = "N", value_parser = |text: &str| impartial::read_count("N", text, 0))]
    upto: Option<u64>,
    /// Show each value as the mex of the values that a move can reach
    #[arg(long)]
    mex: bool,
    #[command(flatten)]
    listing: Listing,
}

impl Grundy {
    pub fn run(self, output: &Output) -> Result<Exit, Failure> {
        self.listing.run(Asked::Grundy, output, |request, game, limits| {
            Ok(request.grundy(game, self.upto, self.mex, limits)?)
        })
    }
}

pub const PAIRING_EXAMPLES: &str = "  gamecert pairing mnk:5,5,5 --cert pairs.cert
  gamecert pairing mnk:4,4,4 --json";

pub fn pairing(sets: SetArgs, output: &Output) -> Result<Exit, Failure> {
    sets.run(FormulaKind::Pairing, output, Request::pairing)
}

#[derive(clap::Args)]
#[command(after_help = families_and("  gamecert colour progression:34,4
  gamecert colour random:1000,20000,16,1 --method breakers
  gamecert colour progression:35,4 --cert w24.cert.zst
  gamecert colour clique:6,3 --dimacs r33.cnf --lrat r33.lrat"))]
pub struct Colour {
    /// How to look for a colouring
    #[arg(long, value_name = "NAME", default_value = "sat")]
    method: Method,
    #[command(flatten)]
    sets: SetArgs,
}

#[derive(clap::ValueEnum, Clone, Copy, PartialEq)]
enum Method {
    /// Finds a colouring, or proves that there is none
    Sat,
    /// Two Breakers play each other: fast, and sure where Erdős–Selfridge holds
    Breakers,
}

impl Colour {
    pub fn run(self, output: &Output) -> Result<Exit, Failure> {
        let by_play = self.method == Method::Breakers;
        if by_play && (self.sets.lrat.is_some() || self.sets.sat_solver.is_some()) {
            bail!("--lrat and --sat-solver need --method sat");
        }
        self.sets.run(FormulaKind::Colouring, output, |request, game, limits| {
            request.colour(game, by_play, limits)
        })
    }
}

/// The arguments of a question about the sets alone.
#[derive(clap::Args)]
pub struct SetArgs {
    #[command(flatten)]
    files: Files,
    /// Save the plain formula
    #[arg(long, value_name = "FILE")]
    dimacs: Option<PathBuf>,
    /// If the answer is no, save an LRAT refutation of that formula for other checkers
    #[arg(long, value_name = "FILE")]
    lrat: Option<PathBuf>,
    /// cadical, varisat, or a command that reads DIMACS [default: cadical, if this build has it]
    #[arg(long, value_name = "NAME|CMD", value_parser = backend)]
    sat_solver: Option<Backend>,
    /// Answer without replaying the certificate
    #[arg(long)]
    no_check: bool,
    #[command(flatten)]
    sweep: SweepArgs,
}

impl SetArgs {
    fn run(
        self,
        encoding: FormulaKind,
        output: &Output,
        answer: impl Fn(&Request, Source, &Limits) -> Result<Report, SolveError> + Sync,
    ) -> Result<Exit, Failure> {
        let mut request = self.sweep.question.request(PartArgs::default());
        let options = &mut request.options;
        (options.sat_backend, options.lrat, options.no_check) =
            (self.sat_solver, self.lrat.is_some(), self.no_check);
        let files = Files { dimacs: self.dimacs, lrat: self.lrat, ..self.files };
        let asked = if encoding == FormulaKind::Colouring { Asked::Colour } else { Asked::Pairing };
        self.sweep.run(asked, &request, &files, output, |request, mut game, files, limits| {
            // The formula is of use even if no answer comes in time.
            if let Some(path) = &files.dimacs {
                let mut formula = FormulaOptions::default();
                (formula.encoding, formula.max_clauses) = (encoding, u64::MAX);
                game = game.held(limits)?;
                let encoded = request.encode(game.clone(), Syntax::Dimacs, formula, limits)?;
                target::write(path, encoded.formula.text.as_bytes())?;
            }
            Ok(answer(request, game, limits)?)
        })
    }
}
