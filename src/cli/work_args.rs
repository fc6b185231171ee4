//! The flags that say how to work and how much to spend.

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::Duration;

use gamecert::external::Program;
use gamecert::solve::{Backend, EngineKind, Technique};
use gamecert::{Limits, Request};

use super::output::note;
use super::signals;

#[derive(clap::Args)]
#[command(next_help_heading = "The work")]
pub struct EngineArgs {
    /// auto, search, sat, qbf or minimax
    #[arg(long, value_name = "NAME", default_value = "auto")]
    engine: EngineKind,
    /// The sat engine's solver: cadical, varisat, or a command that reads DIMACS
    #[arg(long, value_name = "NAME|CMD", value_parser = backend)]
    sat_solver: Option<Backend>,
    /// The qbf engine's solver; {} stands for the QDIMACS file, which otherwise comes last [default: depqbf]
    #[arg(long, value_name = "CMD")]
    qbf_solver: Option<Program>,
    /// Switch off techniques of the search, such as pairing,symmetry, to see what they are worth
    #[arg(long, value_name = "NAMES", value_delimiter = ',')]
    without: Vec<Technique>,
    /// Also run every other engine that can finish, and exit 1 if they differ
    #[arg(long)]
    cross_check: bool,
    /// Answer without replaying the certificate
    #[arg(long)]
    no_check: bool,
    /// Keep the search's lemmas in this folder as it goes, and resume from what is there
    #[arg(long, value_name = "DIR")]
    checkpoint: Option<PathBuf>,
}

impl EngineArgs {
    pub fn added_to(&self, mut request: Request) -> Request {
        if self.engine == EngineKind::Qbf || self.cross_check {
            signals::guard_external_programs();
        } else if self.qbf_solver.is_some() {
            note("warning: --qbf-solver is used only with --engine qbf or --cross-check");
        }
        let options = &mut request.options;
        options.engine = self.engine;
        options.sat_backend = self.sat_solver;
        options.qbf_solver = self.qbf_solver.clone();
        options.without = self.without.clone();
        options.cross_check = self.cross_check;
        options.no_check = self.no_check;
        options.checkpoint = self.checkpoint.clone();
        request
    }
}

#[derive(clap::Args, Clone)]
#[command(next_help_heading = "Limits")]
pub struct LimitArgs {
    /// Give up after this long, checking included
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    pub timeout: Option<Duration>,
    /// Give up rather than use more, such as 500M or 2G; a bare number is in megabytes [default: 4G]
    #[arg(long, value_name = "SIZE", value_parser = size)]
    pub memory: Option<usize>,
    /// The most threads to use [default: all cores]
    #[arg(long, value_name = "N", value_parser = at_least_one)]
    threads: Option<NonZeroUsize>,
    /// Seeds the engines' random choices
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
}

impl LimitArgs {
    /// The clock starts now.
    pub fn start(&self) -> Limits {
        let mut limits = Limits::default().renewed(self.timeout);
        limits.memory = self.memory.unwrap_or(limits.memory);
        limits.threads =
            self.threads.or_else(|| std::thread::available_parallelism().ok()).map_or(1, usize::from);
        (limits.seed, limits.scratch) = (self.seed, Some(std::env::temp_dir()));
        limits
    }
}

pub fn backend(name: &str) -> Result<Backend, String> {
    match name.to_lowercase().as_str() {
        #[cfg(feature = "cadical")]
        "cadical" => Ok(Backend::Cadical),
        #[cfg(not(feature = "cadical"))]
        "cadical" => {
            Err("this build has no CaDiCaL; use varisat, or build with the feature `cadical`".into())
        }
        "varisat" => Ok(Backend::Varisat),
        _ => {
            let program = name.parse::<Program>().map_err(|error| error.to_string())?;
            if !program.is_installed() {
                return Err(
                    "the solvers are cadical, varisat and commands, and there is no such program".into()
                );
            }
            signals::guard_external_programs();
            Ok(Backend::External(Box::leak(Box::new(program))))
        }
    }
}

pub fn at_least_one(text: &str) -> Result<NonZeroUsize, &'static str> {
    text.parse().map_err(|_| "expected a whole number from 1")
}

pub fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.strip_suffix('s').unwrap_or(text).parse().ok();
    seconds
        .and_then(|seconds| Duration::try_from_secs_f64(seconds).ok())
        .ok_or("expected seconds, such as 60 or 0.5")
}

pub fn size(text: &str) -> Result<usize, &'static str> {
    const EXPECTED: &str = "expected a size, such as 500M or 2G";
    let (digits, unit) = text.split_at(text.find(char::is_alphabetic).unwrap_or(text.len()));
    let shift = match unit.to_lowercase().as_str() {
        "b" => 0,
        "k" | "kb" | "kib" => 10,
        "" | "m" | "mb" | "mib" => 20,
        "g" | "gb" | "gib" => 30,
        "t" | "tb" | "tib" => 40,
        _ => return Err(EXPECTED),
    };
    let amount = digits.trim().parse::<f64>().ok().filter(|&amount| amount > 0.0).ok_or(EXPECTED)?;
    Ok((amount * (1u64 << shift) as f64) as usize)
}
