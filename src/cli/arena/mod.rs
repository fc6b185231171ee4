//! What each command does with games on graphs.

mod check;
mod report;

pub use check::check;
use gamecert::arena::{self, Arena, End, Maximin, Player, Question, Role, Solution, player_of};
use gamecert::encode::{Formula, Syntax};
use gamecert::formats::{self, Format};
use gamecert::limits::Limits;
use gamecert::outside::Model;
use gamecert::solve::EngineKind;
use serde_json::json;

use super::encode::FormulaArgs;
use super::exit::Failure;
use super::first::first_true;
use super::game_args::GameArgs;
use super::output::note;
use super::regions::Picture;
use super::reply::{Halt, Report};
use super::request::Request;
use report::Shown;

#[derive(clap::Args, Clone)]
#[group(skip)]
#[command(next_help_heading = "Arenas")]
pub struct Flags {
    /// The nodes that player 0 wants to reach, for files that name none
    #[arg(long, value_name = "IDS", value_delimiter = ',')]
    target: Vec<String>,
    /// Start at this node [default: the file's word, else its first node]
    #[arg(long, value_name = "ID")]
    start: Option<String>,
    /// Cut a scored game after D moves, and use the estimates there
    #[arg(long, value_name = "D")]
    depth: Option<u32>,
}

impl Flags {
    /// One of these flags, if any was given.
    pub fn given(&self) -> Option<&'static str> {
        first_true([
            (!self.target.is_empty(), "--target"),
            (self.start.is_some(), "--start"),
            (self.depth.is_some(), "--depth"),
        ])
    }

    /// The game under these flags.
    pub fn apply(&self, game: Arena) -> Result<Arena, Failure> {
        let is_goal = |node| matches!(game.role(node), Role::End(End::Win(Player::Zero) | End::Score(_)));
        if !self.target.is_empty() && game.nodes().any(is_goal) {
            return Err(Failure::bad_input(
                "--target is for arenas that give player 0 no goal, and this has one",
            ));
        }
        self.change(game)
    }

    /// The reachability game on the graph of a parity game.
    pub fn aim(&self, game: Arena) -> Result<Arena, Failure> {
        if self.target.is_empty() {
            return Err(Failure::bad_input(
                "parity games are not solved; give --target IDS, the nodes that player 0 wants to reach",
            ));
        }
        note("note: the priorities are ignored, since the question is who reaches the target");
        self.change(game)
    }

    fn change(&self, mut game: Arena) -> Result<Arena, Failure> {
        if !self.target.is_empty() {
            game = arena::with_targets(game, &self.target)?;
        }
        Ok(match &self.start {
            Some(name) => arena::with_start(game, name)?,
            None => game,
        })
    }
}

fn question(asked: &GameArgs) -> Question {
    Question { player: asked.player.map_or(Player::Zero, player_of), within: asked.within }
}

fn refuse_depth(asked: &GameArgs, beside: &str) -> Result<(), Failure> {
    match asked.arena.depth {
        Some(_) => Err(Failure::bad_input(format!(
            "--depth asks `solve` for a value, and does not go with {beside}"
        ))),
        None => Ok(()),
    }
}

fn report_of(game: &Arena, solution: Solution, request: &Request) -> Report {
    let Solution { claim, distances, engine, visits, evidence, opinions, .. } = solution;
    let mut report = Shown { arena: game, claim: &claim, distances: &distances }.report(request.json, true);
    if request.json {
        report.fields["game_hash"] = json!(game.hash());
    }
    if let Some(visits) = visits {
        report::add_visits(&mut report, visits);
    }
    report.backed_by(engine, evidence).cross_checked(&opinions)
}

pub fn solve(game: Arena, request: &Request, limits: &Limits) -> Result<Report, Halt> {
    let (question, depth, options) = (question(&request.asked), request.asked.arena.depth, &request.options);
    if !options.without.is_empty() {
        return Err(Failure::bad_input("--without is for positional games, and not for arenas").into());
    }
    let about_wins = [
        (question.within.is_some(), "--within"),
        (options.shortest, "--shortest"),
        (options.outcome, "--outcome"),
        (options.openings, "--openings"),
        (options.engine == EngineKind::Sat, "--engine sat"),
    ];
    let is_scored = || game.nodes().any(|node| matches!(game.role(node), Role::End(End::Score(_))));
    let solution = match first_true(about_wins) {
        None if depth.is_some() || is_scored() => {
            arena::value(&game, Maximin { player: question.player, depth }, options, limits)?
        }
        flag => {
            refuse_depth(&request.asked, flag.unwrap_or_default())?;
            arena::solve(&game, question, options, limits)?
        }
    };
    Ok(report_of(&game, solution, request))
}

pub fn regions(
    game: Arena,
    picture: Option<Picture>,
    request: &Request,
    limits: &Limits,
) -> Result<Report, Halt> {
    refuse_depth(&request.asked, "`regions`")?;
    if picture.is_some_and(|picture| picture != Picture::Dot) {
        return Err(
            Failure::bad_input("an arena is drawn by --to dot; the other pictures are of mazes").into()
        );
    }
    let solution = arena::regions(&game, request.asked.within, &request.options, limits)?;
    let picture =
        picture.map(|_| formats::draw_arena(&game, Some((&solution.distances, request.asked.within))));
    Ok(Report { picture, ..report_of(&game, solution, request) })
}

pub fn convert(game: Arena, to: Format, asked: &GameArgs) -> Result<String, Failure> {
    let flags = [
        (question(asked).player == Player::One, "--player"),
        (asked.within.is_some(), "--within"),
        (asked.arena.depth.is_some(), "--depth"),
    ];
    if let Some(flag) = first_true(flags) {
        return Err(Failure::bad_input(format!(
            "the file would lose {flag}; give that flag when you solve it"
        )));
    }
    formats::write_arena(&game, to).map_err(Failure::bad_input)
}

pub fn encode(game: Arena, to: Syntax, formula: FormulaArgs, asked: &GameArgs) -> Result<Formula, Failure> {
    refuse_depth(asked, "`encode`")?;
    Ok(arena::encode(&game, question(asked), to, formula.limit_of_only_encoding()?)?)
}

pub fn decode(
    game: Arena,
    model: &Model,
    formula: FormulaArgs,
    request: &Request,
    limits: &Limits,
) -> Result<Report, Halt> {
    refuse_depth(&request.asked, "`decode`")?;
    let solution =
        arena::decode(&game, question(&request.asked), model, formula.limit_of_only_encoding()?, limits)?;
    Ok(report_of(&game, solution, request))
}
