//! `gamecert play`: the user takes the losing side against the strategy in a certificate.

mod session;

use std::io::{self, IsTerminal};
use std::path::Path;

use gamecert::checker::Finding;
use gamecert::game::Side;
use gamecert::input::SideName;
use gamecert::play::{Exhibit, Strategy};
use serde_json::json;

use super::exhibit;
use super::exit::{Exit, Failure, bail};
use super::output::{Output, printable};
use super::question_args::families_and;
use session::Session;

const EXAMPLES: &str = "  gamecert play mnk:3,3,3 --strong              Try to win at tic-tac-toe
  gamecert play mnk:3,3,3 --strong --as breaker  The same, moving second
  gamecert play game.cert.zst                    Play against a proof that you kept
  echo a1 hint c3 | gamecert play hex:4          Moves from a pipe";

/// An error lists so many strategies.
const MOST_LISTED: usize = 12;

#[derive(clap::Args)]
#[command(after_help = families_and(EXAMPLES))]
pub struct Args {
    /// The side that you take, where the proof has a strategy against it [default: the loser]
    #[arg(long = "as", value_name = "SIDE")]
    you: Option<SideName>,
    /// Which of the certificate's strategies to face, from 1
    #[arg(long, value_name = "N", conflicts_with = "you")]
    strategy: Option<usize>,
    #[command(flatten)]
    proof: exhibit::Args,
}

pub fn run(args: Args, output: &Output) -> Result<Exit, Failure> {
    if args.proof.source == Path::new("-") {
        bail!("the moves come from standard input, so the game must be a file or a family");
    }
    super::target::require_distinct(output.file(), Path::new("-"))?;
    let mut exhibit = args.proof.load(false, output)?;
    if args.you.is_some() && args.choose(&exhibit).is_err() && !Exhibit::is_certificate(&args.proof.source) {
        // In a draw, the other side's strategy is a claim of its own. Not every kind of game has one.
        exhibit = match args.proof.load(true, output) {
            Err(failure) if failure.exit == Exit::BadInput => exhibit,
            loaded => loaded?,
        };
    }
    let strategy = args.choose(&exhibit)?;
    let (claim, stdin) = (printable(&exhibit.proved().claim()), io::stdin());
    let mut session = Session::new(strategy, stdin.is_terminal(), output);
    session.open(&introduction(&claim, exhibit.proved().finding(), strategy))?;
    session.read(stdin.lock())?;
    let ending = session.playout().ending();
    let moves = session.turns().map(|turn| json!({ "player": turn.player, "move": turn.name }));
    let fields = json!({
        "claim": claim, "promise": strategy.promise(), "you": strategy.opponent_name(),
        "moves": moves.collect::<Vec<_>>(), "over": ending.is_some(),
        "ending": ending.as_ref().map(|it| &it.words),
    });
    if output.json || output.file().is_some() {
        output.report(&fields, session.transcript.trim_end())?;
    }
    match ending {
        Some(ending) if !ending.promise_kept => Err(Failure {
            exit: Exit::Wrong,
            message: "the strategy broke its promise, which is a bug".into(),
        }),
        _ => Ok(Exit::Done),
    }
}

impl Args {
    fn choose<'a>(&self, exhibit: &'a Exhibit) -> Result<&'a Strategy, Failure> {
        let all = exhibit.strategies();
        if all.is_empty() {
            let claim = exhibit.proved().claim();
            bail!("the proof holds no strategy to play against. It says: {claim}");
        }
        let (chosen, lack) = match (self.strategy, &self.you) {
            (Some(number), _) => (all.get(number.wrapping_sub(1)), format!("strategy {number}")),
            (_, Some(name)) => {
                let you = exhibit.side("as", name)?;
                (all.iter().find(|it| it.opponent() == you), "strategy against that side".into())
            }
            _ => return Ok(&all[0]),
        };
        let numbered = (1..).zip(all).map(|(number, it)| format!(" ({number}) {}", it.promise()));
        let rest = (all.len() > MOST_LISTED).then(|| format!(" ... ({})", all.len()));
        let list: String = numbered.take(MOST_LISTED).chain(rest).collect();
        chosen.ok_or_else(|| Failure::bad_input(format!("the proof has no {lack}; it has:{list}")))
    }
}

fn introduction(claim: &str, finding: &Finding, strategy: &Strategy) -> String {
    let (symbol, remark) = match (finding, strategy.opponent()) {
        (Finding::Arena(_) | Finding::Impartial(_) | Finding::Pyrat(_), _) => ("", ""),
        (Finding::Plane(_), Side::Maker) => (" (X)", " Only a patch of the board is shown."),
        (Finding::Plane(_), Side::Breaker) => (" (O)", " A stone outside this window would be wasted."),
        (_, Side::Maker) => (" (X)", ""),
        (_, Side::Breaker) => (" (O)", ""),
    };
    let (you, promise) = (strategy.opponent_name(), strategy.promise());
    format!("{claim}\nYou are {you}{symbol}. The proof's promise: {promise}{remark}")
}
