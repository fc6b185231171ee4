//! The keywords of a call, as `gamecert/_keywords.py` has prepared them, turned into a request and its limits.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::str::FromStr;
use std::sync::{LazyLock, Mutex, PoisonError};
use std::time::Duration;

use gamecert::external::Program;
use gamecert::input::parse_share;
use gamecert::pyrat::Opponent;
use gamecert::solve::Backend;
use gamecert::{Limits, Request};
use pyo3::PyResult;
use serde::Deserialize;

use crate::errors::bad_input;

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    player: Option<String>,
    within: Option<u32>,
    convention: Option<String>,
    first: Option<String>,
    strong: bool,
    dual: bool,
    bias: Option<String>,
    fraction: Option<String>,
    lead: Option<u32>,
    maker_owns: Vec<String>,
    breaker_owns: Vec<String>,
    moves: Option<String>,
    target: Vec<String>,
    start: Option<String>,
    depth: Option<u32>,
    heaps: Vec<String>,
    misere: bool,
    opponent: Option<String>,
    shortest: bool,
    outcome: bool,
    openings: bool,
    classify: bool,
    explain: bool,
    engine: Option<String>,
    sat_solver: Option<String>,
    qbf_solver: Option<String>,
    without: Vec<String>,
    cross_check: bool,
    no_check: bool,
    checkpoint: Option<PathBuf>,
    lrat: bool,
    timeout: Option<f64>,
    memory: Option<usize>,
    threads: Option<usize>,
    seed: u64,
    pub method: Option<String>,
    pub upto: Option<u64>,
    pub mex: bool,
    pub to: Option<String>,
    pub encoding: Option<String>,
    pub max_clauses: Option<u64>,
    pub tree: Option<u32>,
    pub bare: bool,
}

impl Settings {
    pub fn read(json: &str) -> PyResult<Settings> {
        serde_json::from_str(json).map_err(bad_input)
    }

    pub fn request(&self) -> PyResult<Request> {
        let mut request = Request::default();
        self.player.iter().try_for_each(|name| request.set_player(name)).map_err(bad_input)?;
        self.first.iter().try_for_each(|name| request.set_first(name)).map_err(bad_input)?;
        (request.within, request.classify, request.explain) = (self.within, self.classify, self.explain);
        (request.target, request.start, request.depth) =
            (self.target.clone(), self.start.clone(), self.depth);
        (request.heaps, request.misere) = (self.heaps.clone(), self.misere);
        let opponents = [("any", Opponent::Any), ("greedy", Opponent::Greedy)];
        request.opponent = choice("opponent", &self.opponent, &opponents)?;

        let rules = &mut request.rules;
        (rules.convention, rules.strong, rules.dual) = (parsed(&self.convention)?, self.strong, self.dual);
        (rules.bias, rules.fraction) = (parsed(&self.bias)?, read(&self.fraction, parse_share)?);
        (rules.lead, rules.moves) = (self.lead, self.moves.clone());
        (rules.owns.maker, rules.owns.breaker) = (self.maker_owns.clone(), self.breaker_owns.clone());

        let options = &mut request.options;
        (options.shortest, options.outcome, options.openings) = (self.shortest, self.outcome, self.openings);
        (options.cross_check, options.no_check, options.lrat) = (self.cross_check, self.no_check, self.lrat);
        (options.engine, options.checkpoint) =
            (parsed(&self.engine)?.unwrap_or_default(), self.checkpoint.clone());
        (options.sat_backend, options.qbf_solver) =
            (read(&self.sat_solver, backend)?, parsed(&self.qbf_solver)?);
        options.without =
            self.without.iter().map(|name| name.parse().map_err(bad_input)).collect::<PyResult<_>>()?;
        Ok(request)
    }

    /// The limits with no deadline yet, and the time allowed.
    pub fn limits(&self) -> (Limits, Option<Duration>) {
        // Finding this out takes longer than solving a small game.
        static CORES: LazyLock<usize> =
            LazyLock::new(|| std::thread::available_parallelism().map_or(1, usize::from));
        let mut limits = Limits::default();
        (limits.memory, limits.threads) =
            (self.memory.unwrap_or(limits.memory), self.threads.unwrap_or(*CORES));
        (limits.seed, limits.scratch) = (self.seed, Some(std::env::temp_dir()));
        (limits, self.timeout.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok()))
    }
}

fn read<T, E: ToString>(text: &Option<String>, parse: impl Fn(&str) -> Result<T, E>) -> PyResult<Option<T>> {
    text.as_deref().map(parse).transpose().map_err(bad_input)
}

pub fn parsed<T: FromStr<Err: ToString>>(text: &Option<String>) -> PyResult<Option<T>> {
    read(text, str::parse)
}

pub fn choice<T: Copy>(setting: &str, text: &Option<String>, all: &[(&str, T)]) -> PyResult<Option<T>> {
    read(text, |text| {
        let names = || Vec::from_iter(all.iter().map(|it| it.0)).join(", ");
        let found = all.iter().find(|it| it.0.eq_ignore_ascii_case(text));
        found
            .map(|it| it.1)
            .ok_or_else(|| format!("the setting `{setting}` is one of {}, and not {text:?}", names()))
    })
}

fn backend(name: &str) -> Result<Backend, String> {
    // A backend borrows its program for ever, so each command is kept just once.
    static PROGRAMS: Mutex<BTreeMap<String, &'static Program>> = Mutex::new(BTreeMap::new());
    match name.to_lowercase().as_str() {
        #[cfg(feature = "cadical")]
        "cadical" => Ok(Backend::Cadical),
        #[cfg(not(feature = "cadical"))]
        "cadical" => Err("this build has no CaDiCaL; use varisat".into()),
        "varisat" => Ok(Backend::Varisat),
        _ => {
            let program = name.parse::<Program>().map_err(|error| error.to_string())?;
            if !program.is_installed() {
                return Err(format!("the solvers are cadical, varisat and commands, and {name:?} is none"));
            }
            let mut programs = PROGRAMS.lock().unwrap_or_else(PoisonError::into_inner);
            Ok(Backend::External(programs.entry(name.into()).or_insert_with(|| Box::leak(program.into()))))
        }
    }
}
