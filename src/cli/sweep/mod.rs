//! Runs a command on each game that its names and flags stand for, saves its files, and prints its report or its row.

mod games;
mod pool;
mod rows;
mod sink;
mod tally;

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use gamecert::input::with_folders_opened;
use gamecert::solve::Backend;
use gamecert::{Limits, Report, Request, SolveError, Source};
use games::{Entry, Games};
use pool::Pool;
use rows::{Form, Layout, Row};
use sink::Sink;
use tally::Tally;

use super::exit::{Exit, Failure, bail, name_flags};
use super::output::Output;
use super::progress::shown;
use super::question_args::QuestionArgs;
use super::ranges::Variant;
use super::target::{self, Files};
use super::work_args::LimitArgs;

/// The arguments of every command that takes several games.
#[derive(clap::Args)]
pub struct SweepArgs {
    /// Files (plain, gzip or zstd), folders, - for standard input, or families
    #[arg(value_name = "GAME", required = true)]
    games: Vec<PathBuf>,
    /// Stop at the first game with this answer
    #[arg(long, value_name = "ANSWER", ignore_case = true, help_heading = "Sweeps")]
    until: Option<Until>,
    /// Print a table with a row for each game, for a spreadsheet
    #[arg(long, help_heading = "Sweeps")]
    csv: bool,
    #[command(flatten)]
    pub question: QuestionArgs<true>,
    #[command(flatten)]
    limits: LimitArgs,
}

#[derive(clap::ValueEnum, Clone, Copy, PartialEq)]
enum Until {
    Yes,
    No,
}

/// The commands that sweep.
#[derive(Clone, Copy, PartialEq)]
pub enum Asked {
    Solve,
    Analyse,
    Colour,
    Pairing,
    Regions,
    Grundy,
}

/// What a command does with one game.
pub trait Work: Fn(&Request, Source, &Files, &Limits) -> Result<Report, Failure> + Sync {}

impl<F: Fn(&Request, Source, &Files, &Limits) -> Result<Report, Failure> + Sync> Work for F {}

/// One game under one value of each flag.
struct Job {
    entry: Entry,
    variant: Variant,
    /// What stands for `{}` in the name of a file.
    tag: String,
}

/// What the games of one run share.
struct Sweep<'a, W> {
    asked: Asked,
    request: &'a Request,
    files: &'a Files,
    output: &'a Output,
    inputs: &'a [&'a Path],
    work: W,
}

impl SweepArgs {
    /// Does the `work` for each game. In a sweep each report becomes a row, and a failure stops no other game.
    pub fn run(
        &self,
        asked: Asked,
        request: &Request,
        files: &Files,
        output: &Output,
        work: impl Fn(&Request, Source, &Files, &Limits) -> Result<Report, Failure> + Sync,
    ) -> Result<Exit, Failure> {
        if self.csv && output.json {
            bail!("--csv and --json are two forms of the answer; give one");
        } else if self.until.is_some() && matches!(asked, Asked::Regions | Asked::Grundy) {
            bail!("--until waits for a yes or a no, which this command does not give");
        }
        let names = with_folders_opened(&self.games).map_err(Failure::bad_input)?;
        let inputs: Vec<&Path> = names.iter().map(PathBuf::as_path).collect();
        inputs.iter().try_for_each(|name| target::require_distinct(output.file(), name))?;
        let (variants, limits) = (self.question.variants()?, self.limits.start());
        let wants_rows = self.csv || self.until.is_some() || self.question.has_range();
        let is_sweep = wants_rows || names.len() > 1 || names != self.games;
        let mut games = match shown("reading", &limits, || {
            Games::find(&names, self.question.format, is_sweep, &limits, self.limits.timeout)
        }) {
            Err(SolveError::Stopped(stop)) => {
                let report = Report::unknown(stop, &[]);
                return output.report(&report, &report).map(|()| Exit::Unknown);
            }
            games => games?,
        };
        let sweep = Sweep { asked, request, files, output, inputs: &inputs, work };
        let form = if self.csv {
            Form::Csv
        } else if output.json {
            Form::Json
        } else {
            Form::Text
        };
        let layout = Layout::new(form, asked, request, &games, &variants);
        let patterns = files.require_patterns(request.options.checkpoint.as_deref());
        // In JSON a graph of a stream has the same form either way, so it need not wait for the next.
        if patterns.is_err() || (form == Form::Text && !is_sweep) {
            games.look_ahead();
        }
        if games.count != Some(1) || variants.len() > 1 {
            patterns?;
        }
        if games.count == Some(1) && !is_sweep && !games.has_range {
            let entry = games.entries.next().expect("there is one game");
            return sweep.once(entry, &variants[0], &layout, &limits);
        }
        self.run_all(&sweep, games, variants, &layout, &limits)
    }

    fn run_all(
        &self,
        sweep: &Sweep<impl Work>,
        games: Games,
        variants: Vec<Variant>,
        layout: &Layout,
        limits: &Limits,
    ) -> Result<Exit, Failure> {
        let options = &sweep.request.options;
        let total = games.count.map(|count| count.saturating_mul(variants.len()));
        // These would notice a neighbour in what they report, or they have threads of their own.
        let runs_alone = options.cross_check
            || options.checkpoint.is_some()
            || options.engine == gamecert::solve::EngineKind::Qbf
            || matches!(options.sat_backend, Some(Backend::External(_)));
        let workers = if runs_alone { 1 } else { limits.threads.min(total.unwrap_or(usize::MAX)) };
        let pool = Pool {
            limits,
            timeout: self.limits.timeout,
            workers,
            total,
            has_threads: sweep.asked == Asked::Solve,
        };
        let until = self.until.map(|until| until == Until::Yes);
        let (mut sink, mut tally) = (Sink::new(sweep.output)?, Tally::new(until));
        sink.add(&layout.heading())?;
        let jobs = jobs(games, variants, sweep.writes_files());
        let ended = pool.run(
            jobs,
            |job, limits, is_last_try| sweep.row(job, layout, limits, is_last_try),
            |row: Row| {
                let is_read = sink.add(&row.line)?;
                // A stream may have no end, so it stops with its reader.
                Ok(tally.add(row) && (is_read || total.is_some()))
            },
        );
        sink.finish((layout.form == Form::Text).then(|| tally.to_string()))?;
        ended.map(|()| tally.exit())
    }
}

/// The flags run fastest. Where the games write files, no two get one tag.
fn jobs(
    games: Games,
    variants: Vec<Variant>,
    writes_files: bool,
) -> impl Iterator<Item = Job> + Send + 'static {
    let mut taken = HashSet::new();
    let pairs =
        games.entries.flat_map(move |entry| variants.clone().into_iter().map(move |it| (entry.clone(), it)));
    pairs.map(move |(entry, variant)| {
        let name = format!("{}{}", entry.name, variant.flags.replace(" --", " "));
        let stem = name.replace(|c: char| !c.is_alphanumeric(), "-");
        let (mut tag, mut copies) = (stem.clone(), 1);
        while writes_files && !taken.insert(tag.to_lowercase()) {
            copies += 1;
            tag = format!("{stem}_{copies}");
        }
        Job { entry, variant, tag }
    })
}

impl<W: Work> Sweep<'_, W> {
    fn writes_files(&self) -> bool {
        self.files.any() || self.request.options.checkpoint.is_some()
    }

    /// The report on one game, and the files that it is to be saved in.
    fn answer(
        &self,
        entry: &Entry,
        variant: &Variant,
        tag: Option<&str>,
        limits: &Limits,
    ) -> Result<(Report, Files), Failure> {
        let (mut request, files) = (variant.applied_to(self.request), self.files.tagged(tag));
        request.options.checkpoint = target::tagged(&request.options.checkpoint, tag);
        // The file of `-o` has been compared with the inputs already.
        let inputs = if self.writes_files() { self.inputs } else { &[] };
        files.require_room(inputs, &request, self.output)?;
        let mut report = (self.work)(&request, entry.source.clone()?, &files, limits)?;
        name_flags(&mut report);
        Ok((report, files))
    }

    fn once(
        &self,
        mut entry: Entry,
        variant: &Variant,
        layout: &Layout,
        limits: &Limits,
    ) -> Result<Exit, Failure> {
        entry.source = entry.source.map(|source| source.in_series(false));
        let (report, files) = shown("solving", limits, || self.answer(&entry, variant, None, limits))?;
        let saved = files.save(&report)?;
        if layout.form == Form::Json && entry.graph6().is_some() {
            self.output.write(&layout.row(&entry, variant, Ok(&report), &files).line)?;
        } else {
            self.output.report(&report, format_args!("{report}{saved}"))?;
        }
        Ok(files.exit(&report))
    }

    /// `None` if a limit was reached, and the game gets another try.
    fn row(&self, job: &Job, layout: &Layout, limits: &Limits, is_last_try: bool) -> Option<Row> {
        let result = self.answer(&job.entry, &job.variant, Some(&job.tag), limits);
        let exit = result.as_ref().map_or_else(|failure| failure.exit, |(report, files)| files.exit(report));
        if exit == Exit::Unknown && !is_last_try {
            return None;
        }
        let result = result.and_then(|(report, files)| files.save(&report).map(|_| report));
        Some(layout.row(&job.entry, &job.variant, result.as_ref(), self.files))
    }
}
