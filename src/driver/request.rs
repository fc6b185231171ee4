//! All that a user can ask about a game of any kind.

use gamecert_check::game::Side;
use gamecert_check::positional::Question;
use gamecert_check::pyrat::Opponent;

use super::{Cast, Options, Role, Rules, SideName};
use crate::base::error::InputError;
use crate::base::formula::Encoding;

/// A question about a game, and the way to answer it. Its fields are the command line's flags, and its methods the
/// commands. The default asks whether the first player wins.
///
/// ```
/// let mut request = gamecert::Request::default();
/// request.rules.strong = true;
/// request.options.outcome = true;
/// let report = request.solve("mnk:3,3,3", &Default::default())?;
/// assert_eq!(report.sentence, "Maker cannot force a win, nor can Breaker: it is a draw.");
/// # Ok::<(), gamecert::SolveError>(())
/// ```
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Request {
    /// Whose win is asked. Outside positional games, Maker stands for player 0. See also [`Self::set_player`].
    pub player: Option<Side>,
    /// The most moves of that player's own.
    pub within: Option<u32>,
    /// For positional games.
    pub rules: Rules,
    /// For arenas: the nodes that player 0 wants to reach.
    pub target: Vec<String>,
    /// For arenas: the node at which play starts.
    pub start: Option<String>,
    /// For scored arenas: the moves after which the estimates count.
    pub depth: Option<u32>,
    /// For impartial games: the sizes of the heaps, or the nodes that hold a token.
    pub heaps: Vec<String>,
    /// For impartial games: whoever takes the last move loses.
    pub misere: bool,
    /// For PyRat.
    pub opponent: Option<Opponent>,
    /// For `solve` and `check`: also the game with the other side starting, which gives its [class](crate::study::Class).
    pub classify: bool,
    /// For `solve` and `check`: also [each ply](crate::study::Ply) of `rules.moves`.
    pub explain: bool,
    /// For a check: the caller will act on a yes or a no, so the certificate must give one to the question put.
    pub yes_or_no: bool,
    pub options: Options,
    /// The names by which `player` and `rules.first` were set.
    pub(crate) side_names: [Option<SideName>; 2],
}

/// A drawing of regions.
///
/// ```
/// let report = gamecert::Request::default().regions("nim@2", Some(gamecert::Picture::Dot), &Default::default())?;
/// assert!(report.picture.unwrap().contains("digraph"));
/// # Ok::<(), gamecert::SolveError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Picture {
    /// A graph, for Graphviz.
    Dot,
    /// A PyRat maze.
    Svg,
    /// A PyRat maze, for the terminal.
    Text,
}

/// How a question is written as a formula.
///
/// ```
/// let mut options = gamecert::FormulaOptions::default();
/// options.encoding = gamecert::FormulaKind::Colouring;
/// let encoded = gamecert::Request::default().encode("fano", "dimacs".parse()?, options, &Default::default())?;
/// assert_eq!(encoded.formula.variables, 7);
/// # Ok::<(), gamecert::SolveError>(())
/// ```
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct FormulaOptions {
    pub encoding: FormulaKind,
    /// A formula that may have more clauses is refused.
    pub max_clauses: u64,
}

/// What a formula says. [`FormulaOptions`] has an example.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum FormulaKind {
    /// The player wins.
    Strategy(Encoding),
    /// The sets have a 2-colouring.
    Colouring,
    /// The sets have a pairing.
    Pairing,
}

impl FormulaKind {
    pub const ALL: &[FormulaKind] = {
        use FormulaKind::*;
        &[Strategy(Encoding::Corrective), Strategy(Encoding::Plain), Colouring, Pairing]
    };

    pub fn name(self) -> &'static str {
        match self {
            FormulaKind::Strategy(encoding) => encoding.name(),
            FormulaKind::Colouring => "colouring",
            FormulaKind::Pairing => "pairing",
        }
    }
}

impl Default for FormulaOptions {
    fn default() -> Self {
        FormulaOptions { encoding: FormulaKind::Strategy(Encoding::default()), max_clauses: 10_000_000 }
    }
}

impl Request {
    pub fn question(&self) -> Question {
        Question { player: self.player.unwrap_or_default(), within: self.within }
    }

    /// Sets `player` by a name such as `breaker`, `0` or `waiter`. A game that has no such role refuses the request.
    pub fn set_player(&mut self, name: &str) -> Result<(), InputError> {
        self.name_sides(Some(name.parse()?), None);
        Ok(())
    }

    /// As [`Self::set_player`], for who starts.
    pub fn set_first(&mut self, name: &str) -> Result<(), InputError> {
        self.name_sides(None, Some(name.parse()?));
        Ok(())
    }

    /// Sets those of `player` and `rules.first` that are given.
    pub fn name_sides(&mut self, player: Option<SideName>, first: Option<SideName>) {
        let fields = [&mut self.player, &mut self.rules.first].into_iter().zip(&mut self.side_names);
        for ((side, kept), name) in fields.zip([player, first]) {
            if let Some(name) = name {
                (*side, *kept) = (Some(name.role.side()), Some(name));
            }
        }
    }

    /// With their settings. A name counts only while its field still has that side.
    fn named_sides(&self) -> impl Iterator<Item = (&'static str, &SideName)> {
        let fields = [("player", self.player), ("first", self.rules.first)].into_iter().zip(&self.side_names);
        fields.filter_map(|((setting, side), name)| {
            Some((setting, name.as_ref().filter(|name| side == Some(name.role.side()))?))
        })
    }

    pub(crate) fn require_roles(&self, cast: impl Fn() -> Cast) -> Result<(), InputError> {
        self.named_sides().try_for_each(|(setting, name)| cast().side(setting, name).map(drop))
    }

    /// Whether the answer is to speak of Staller and Dominator, as the request does.
    pub(crate) fn speaks_of_domination(&self) -> bool {
        self.named_sides().any(|(_, name)| matches!(name.role, Role::Staller | Role::Dominator))
    }

    /// The names of the settings that were given, of those that only some kinds of game take.
    pub(crate) fn own_settings(&self) -> impl Iterator<Item = &'static str> {
        let Request { rules, options, .. } = self;
        let all = [
            (rules.convention.is_some(), "convention"),
            (rules.first.is_some(), "first"),
            (rules.strong, "strong"),
            (rules.dual, "dual"),
            (rules.bias.is_some(), "bias"),
            (rules.fraction.is_some(), "fraction"),
            (rules.lead.is_some(), "lead"),
            (!rules.owns.maker.is_empty(), "maker_owns"),
            (!rules.owns.breaker.is_empty(), "breaker_owns"),
            (rules.moves.is_some(), "moves"),
            (!self.target.is_empty(), "target"),
            (self.start.is_some(), "start"),
            (self.depth.is_some(), "depth"),
            (!self.heaps.is_empty(), "heaps"),
            (self.misere, "misere"),
            (self.opponent.is_some(), "opponent"),
            (!options.without.is_empty(), "without"),
            (options.checkpoint.is_some(), "checkpoint"),
        ];
        all.into_iter().filter_map(|(is_given, name)| is_given.then_some(name))
    }

    /// The games that take one of [`Self::own_settings`].
    pub(crate) fn owners(setting: &str) -> &'static str {
        match setting {
            "target" | "start" | "depth" => "arenas",
            "heaps" | "misere" => "impartial games",
            "opponent" => "PyRat",
            _ => "positional games on a finite board",
        }
    }

    /// A setting that speaks of turns or of a winner, if any was given.
    pub(crate) fn setting_about_play(&self) -> Option<&'static str> {
        self.player.map(|_| "player").or(self.within.map(|_| "within")).or_else(|| self.setting_about_turns())
    }

    pub(crate) fn setting_about_turns(&self) -> Option<&'static str> {
        self.own_settings().find(|name| ["convention", "first", "strong", "bias"].contains(name))
    }
}
