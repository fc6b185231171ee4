//! The command line: one module a command, beside the flags and the output that they share.

mod audit;
mod bench;
mod check;
mod decide;
mod exhibit;
mod exit;
mod manual;
mod output;
mod play;
mod progress;
mod question_args;
mod ranges;
mod signals;
mod split;
mod sweep;
mod target;
mod translate;
mod view;
mod work_args;

use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};
use gamecert::internal::storage::require_writable;
use question_args::families_and;

const EXAMPLES: &str = "\
Examples:
  gamecert solve mnk:3,3,3 --strong --outcome    Tic-tac-toe is a draw
  gamecert solve game.pg --cert game.cert        Keep the proof
  gamecert check game.pg game.cert               Replay it

Exit codes:
  0 answered or verified, 1 rejected or wrong, 2 bad usage or input, 3 a limit was reached";

/// Decides finite two-player games, and proves each answer with a certificate
#[derive(Parser)]
#[command(version, after_help = EXAMPLES)]
struct Cli {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    output: output::Output,
}

#[derive(Subcommand)]
enum Command {
    /// Decide whether a player can force a win, and prove it
    Solve(decide::Solve),
    /// Replay a certificate
    Check(check::Check),
    /// Play against the proved strategy
    Play(play::Args),
    /// Write a proof as a page for a browser, or as a picture in SVG or TikZ
    #[command(after_help = families_and(view::EXAMPLES))]
    View(view::Args),
    /// Try every criterion: its numbers, whether it applies, and what it proves
    #[command(visible_alias = "analyze")]
    Analyse(decide::Analyse),
    /// 2-colour the cells so that no set has one colour, or prove that impossible
    #[command(visible_alias = "color")]
    Colour(decide::Colour),
    /// Find a pairing strategy for Breaker, or prove that there is none
    #[command(after_help = families_and(decide::PAIRING_EXAMPLES))]
    Pairing(decide::SetArgs),
    /// Find where each player of an arena wins, with strategies
    Regions(decide::Regions),
    /// List the Grundy values of a heap game, and prove their period
    Grundy(decide::Grundy),
    /// Write the question as a formula for a QBF or SAT solver
    Encode(translate::Encode),
    /// Turn a SAT solver's model into a checked certificate
    Decode(translate::Decode),
    /// Write a game in another format, with its rule flags applied
    Convert(translate::Convert),
    /// Cut a long proof into jobs for many machines
    Split(split::Split),
    /// Run one of the jobs that split or merge wrote
    Job(split::Job),
    /// Join the jobs' results into one certificate, or write another round of jobs
    Merge(split::Merge),
    /// Test another solver against certified answers
    Audit(audit::Args),
    /// Run a suite, compare with its right answers, and print the timings
    Bench(bench::Bench),
    /// Write the script that completes commands and flags in a shell
    #[command(after_help = manual::COMPLETIONS_EXAMPLES)]
    Completions { shell: clap_complete::Shell },
    /// Write the man page
    #[command(after_help = manual::MAN_EXAMPLES)]
    Man,
}

pub fn run() -> ExitCode {
    let Cli { command, output } = Cli::try_parse().unwrap_or_else(|error| refuse_usage(&error));
    let writes_folder = matches!(command, Command::Audit(_) | Command::Split(_));
    let ready = output.file().filter(|_| !writes_folder).map_or(Ok(()), require_writable);
    let result = ready.map_err(Into::into).and_then(|()| match command {
        Command::Solve(args) => args.run(&output),
        Command::Check(args) => args.run(&output),
        Command::Play(args) => play::run(args, &output),
        Command::View(args) => view::run(args, &output),
        Command::Analyse(args) => args.run(&output),
        Command::Colour(args) => args.run(&output),
        Command::Pairing(args) => decide::pairing(args, &output),
        Command::Regions(args) => args.run(&output),
        Command::Grundy(args) => args.run(&output),
        Command::Encode(args) => args.run(&output),
        Command::Decode(args) => args.run(&output),
        Command::Convert(args) => args.run(&output),
        Command::Split(args) => args.run(&output),
        Command::Job(args) => args.run(&output),
        Command::Merge(args) => args.run(&output),
        Command::Audit(args) => audit::run(args, &output),
        Command::Bench(args) => args.run(&output),
        Command::Completions { shell } => manual::completions(shell, Cli::command(), &output),
        Command::Man => manual::man(Cli::command(), &output),
    });
    // Work that overran its limit may still be running.
    gamecert::external::end_all();
    // A signal that ended a solver also ends the work, and must not pass for a limit.
    signals::obey_pending();
    let output = if writes_folder { output.to_terminal() } else { output };
    ExitCode::from(result.unwrap_or_else(|failure| output.fail(&failure)) as u8)
}

/// Also ends `--help` and `--version`. A script that asks for JSON gets it even now.
fn refuse_usage(error: &clap::Error) -> ! {
    let mut words = std::env::args_os().take_while(|word| word != "--");
    if error.use_stderr() && words.any(|word| word == "--json") {
        let text = error.to_string();
        let cause: Vec<&str> = text.lines().map(str::trim).take_while(|line| !line.is_empty()).collect();
        let fields = serde_json::json!({ "error": cause.join(" ").trim_start_matches("error: ") });
        let _ = output::print(&format!("{fields}\n"));
    }
    error.exit()
}
