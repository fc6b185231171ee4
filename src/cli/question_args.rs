//! The flags that say which game is meant and what is asked of it.

use std::num::NonZeroU32;

use gamecert::Request;
use gamecert::families::FAMILIES;
use gamecert::formats::Format;
use gamecert::game::Share;
use gamecert::input::{self, Bias, Convention, SideName};
use gamecert::pyrat::Opponent;

use super::exit::Failure;
use super::ranges::{Values, Variant, values};

// A command that `SWEEPS` takes ranges in some of these. A doc comment here would show in the help.
#[derive(clap::Args, Clone)]
#[command(next_help_heading = "The question")]
pub struct QuestionArgs<const SWEEPS: bool = false> {
    /// maker-breaker, maker-maker, avoider-enforcer, avoider-avoider, waiter-client or client-waiter [default: the file's word, else maker-breaker]
    #[arg(long, value_name = "NAME")]
    convention: Option<Convention>,
    /// Whose win is asked: maker (black) or breaker (white), or a role of the convention; in arenas 0 or 1 [default: maker, the role named first, or 0]
    #[arg(long, value_name = "SIDE")]
    player: Option<SideName>,
    /// Win with at most K more of that player's own moves
    #[arg(long, value_name = "K", allow_negative_numbers = true, value_parser = values::<u32, SWEEPS>)]
    within: Option<Values<u32>>,
    /// Who starts [default: the file's word, else maker, avoider or first]
    #[arg(long, value_name = "SIDE")]
    first: Option<SideName>,
    /// Both players want the same sets, and the first to fill one wins
    #[arg(long)]
    strong: bool,
    /// Play from Breaker's side: on the minimal transversals, with the file's stones and turns swapped
    #[arg(long)]
    dual: bool,
    /// Maker takes P cells a turn and Breaker Q
    #[arg(long, value_name = "P:Q", value_parser = values::<Bias, SWEEPS>)]
    bias: Option<Values<Bias>>,
    /// Maker needs only this share of one set, rounded up, such as 3/4 or 0.75
    #[arg(long, value_name = "T", value_parser = input::parse_share, conflicts_with_all = ["lead", "strong"])]
    fraction: Option<Share>,
    /// Maker needs M cells of a set that Breaker has not touched
    #[arg(long, value_name = "M", value_parser = values::<NonZeroU32, SWEEPS>, conflicts_with = "strong")]
    lead: Option<Values<NonZeroU32>>,
    /// Cells that Maker (or Avoider, First, Client) holds at the start, such as a1,b2
    #[arg(long, value_name = "CELLS", value_delimiter = ',')]
    maker_owns: Vec<String>,
    /// Cells that Breaker (or Enforcer, Second, Waiter) holds at the start
    #[arg(long, value_name = "CELLS", value_delimiter = ',')]
    breaker_owns: Vec<String>,
    /// Play these moves first, each by the side whose turn it is: b2,a1 or "1.b2 2.a1" or b2a1
    #[arg(long, value_name = "LIST")]
    moves: Option<String>,
    /// Read the file as json, pg, cnf, hgr, pace, hif, plain, csv, sgf, psq, bddl or pgsolver, or a graph as graph6, col, gml, graphml, dot, edges, multigraph, weighted, adjlist, multiline-adjlist, matrix or metis [default: by its content]
    #[arg(long, value_name = "NAME")]
    pub format: Option<Format>,
    /// The nodes that player 0 wants to reach, for files that name none
    #[arg(long, value_name = "IDS", value_delimiter = ',', help_heading = "Arenas")]
    target: Vec<String>,
    /// Start at this node [default: the file's word, else node 0 of a parity game, else its first node]
    #[arg(long, value_name = "ID", help_heading = "Arenas")]
    start: Option<String>,
    /// Cut a scored game after D moves, and use the estimates there
    #[arg(long, value_name = "D", help_heading = "Arenas")]
    depth: Option<u32>,
    /// The position of a heap game, such as 3,4,5 or 10^18; on a graph, the nodes that hold a token
    #[arg(long, value_name = "SIZES", value_delimiter = ',', help_heading = "Heap games")]
    heaps: Vec<String>,
    /// Whoever takes the last move loses
    #[arg(long, alias = "misère", help_heading = "Heap games")]
    misere: bool,
    /// Whom the player must beat [default: any]
    #[arg(long, value_name = "NAME", ignore_case = true, help_heading = "PyRat")]
    opponent: Option<Rival>,
}

#[derive(clap::ValueEnum, Clone, Copy)]
enum Rival {
    /// Every opponent
    Any,
    /// One that heads for the nearest cheese
    Greedy,
}

/// The parts of an answer beyond yes or no.
#[derive(clap::Args, Clone, Copy, Default)]
#[command(next_help_heading = "The answer")]
pub struct PartArgs {
    /// Include the fewest moves that force the win
    #[arg(long)]
    shortest: bool,
    /// Include whether it is a win, a draw or a loss
    #[arg(long)]
    outcome: bool,
    /// Include the result after every first move
    #[arg(long)]
    openings: bool,
}

/// The answers that take several proofs.
#[derive(clap::Args, Clone, Copy)]
#[command(next_help_heading = "The answer")]
pub struct StudyArgs {
    /// Include the game with the other side starting, and its class: maker, breaker, first or second
    #[arg(long, conflicts_with = "explain")]
    classify: bool,
    /// Include, for each ply of --moves, who wins before it and which moves keep that
    #[arg(long, requires = "moves")]
    explain: bool,
}

impl StudyArgs {
    pub fn added_to(self, mut request: Request) -> Request {
        (request.classify, request.explain) = (self.classify, self.explain);
        request
    }
}

impl QuestionArgs<true> {
    pub fn has_range(&self) -> bool {
        self.bias.as_ref().is_some_and(|it| it.is_range)
            || self.lead.as_ref().is_some_and(|it| it.is_range)
            || self.within.as_ref().is_some_and(|it| it.is_range)
    }

    /// Each way to pick from the ranges. There is at least one.
    pub fn variants(&self) -> Result<Vec<Variant>, Failure> {
        let mut all = vec![Variant::default()];
        if let Some(values) = &self.bias {
            all = values.times(&all, "--bias", |variant, bias| variant.bias = Some(bias))?;
        }
        if let Some(values) = &self.lead {
            all = values.times(&all, "--lead", |variant, lead| variant.lead = Some(lead.get()))?;
        }
        if let Some(values) = &self.within {
            all = values.times(&all, "--within", |variant, within| variant.within = Some(within))?;
        }
        Ok(all)
    }
}

impl<const SWEEPS: bool> QuestionArgs<SWEEPS> {
    /// A range gives its first value.
    pub fn request(&self, parts: PartArgs) -> Request {
        let (args, mut request) = (self.clone(), Request::default());
        let names = |cells: Vec<String>| cells.into_iter().filter(|name| !name.is_empty()).collect();
        request.name_sides(args.player, args.first);
        (request.rules.convention, request.within) = (args.convention, args.within.map(|it| it.first()));
        (request.target, request.start, request.depth) = (args.target, args.start, args.depth);
        (request.heaps, request.misere) = (args.heaps, args.misere);
        request.opponent = args.opponent.map(|rival| match rival {
            Rival::Any => Opponent::Any,
            Rival::Greedy => Opponent::Greedy,
        });
        let (rules, options) = (&mut request.rules, &mut request.options);
        (rules.strong, rules.dual, rules.bias) = (args.strong, args.dual, args.bias.map(|it| it.first()));
        (rules.fraction, rules.lead, rules.moves) =
            (args.fraction, args.lead.map(|it| it.first().get()), args.moves);
        (rules.owns.maker, rules.owns.breaker) = (names(args.maker_owns), names(args.breaker_owns));
        (options.shortest, options.outcome, options.openings) =
            (parts.shortest, parts.outcome, parts.openings);
        request
    }
}

/// The end of a command's help.
pub fn families_and(examples: &str) -> String {
    let rows: String =
        FAMILIES.iter().map(|family| format!("  {:<24}{}\n", family.usage, family.about)).collect();
    format!(
        "Families:\n{rows}  GRAPH is a file, N for K_N, or path-5, cycle-5, star-4, grid-2x5, torus-4x4, complete-3x3, \
         hypercube-3, petersen.\n  A range, as in clique:4..9,3 or --bias 1:1..4, answers for each member.\n\nExamples:\n{examples}"
    )
}
