//! The commands that write a game in another form: as a file, or as a formula.

use gamecert_check::arena::Arena;
use gamecert_check::game::{Game, Side};
use serde::ser::SerializeMap;
use serde::{Serialize, Serializer};

use crate::base::formula::{Formula, Syntax};
use crate::base::limits::Limits;
use crate::driver::{FormulaOptions, Request, SolveError, bail_unfit};
use crate::games::AnyGame;
use crate::games::positional::rules::end_after;
use crate::io::Source;
use crate::io::formats::{self, Format};

/// A question as a formula, as in the example of [`Request::encode`]. It serialises to the fields of `encode --json`.
#[derive(Debug)]
#[non_exhaustive]
pub struct Encoded {
    pub syntax: Syntax,
    pub encoding: &'static str,
    pub formula: Formula,
}

impl Request {
    /// Writes the game in a format, with the settings applied. It fails where the format would lose a rule.
    ///
    /// ```
    /// use gamecert::formats::Format;
    ///
    /// let text = gamecert::Request::default().convert("mnk:2,1,2", Format::Pace, &Default::default())?;
    /// assert!(text.ends_with("p hs 2 1\n1 2\n"));
    /// # Ok::<(), gamecert::SolveError>(())
    /// ```
    pub fn convert(
        &self,
        game: impl Into<Source>,
        to: Format,
        limits: &Limits,
    ) -> Result<String, SolveError> {
        self.work(game.into(), limits, move |game, request, limits| match game {
            AnyGame::Positional(game) => request.write_positional(game, to),
            AnyGame::Convention(game) if to != Format::Json => {
                bail_unfit!(
                    "the format {to} would lose the convention {}; json holds every rule",
                    game.convention
                )
            }
            AnyGame::Arena(arena) => request.write_arena(&arena, to),
            other => {
                let own = if to == Format::Json { other.as_kind().to_json(request)? } else { None };
                own.map(Ok).unwrap_or_else(|| match other.as_kind().to_arena(limits) {
                    Err(SolveError::Unfit(why)) => bail_unfit!("the format {to} cannot hold the game: {why}"),
                    arena => request.write_arena(&arena?, to),
                })
            }
        })
    }

    /// Writes a small game as the JSON of an arena, with every position listed.
    ///
    /// ```
    /// let text = gamecert::Request::default().unfold("nim@1", &Default::default())?;
    /// assert!(text.contains(r#""kind": "arena""#));
    /// # Ok::<(), gamecert::SolveError>(())
    /// ```
    pub fn unfold(&self, game: impl Into<Source>, limits: &Limits) -> Result<String, SolveError> {
        self.work(game.into(), limits, |game, request, limits| {
            request.write_arena(&game.as_kind().to_arena(limits)?, Format::Json)
        })
    }

    /// Writes a formula that is true exactly when the player wins.
    ///
    /// ```
    /// use gamecert::encode::Syntax;
    ///
    /// let encoded = gamecert::Request::default().encode("hex:2", Syntax::Qcir, Default::default(), &Default::default())?;
    /// assert!(encoded.formula.text.starts_with("#QCIR-G14"));
    /// # Ok::<(), gamecert::SolveError>(())
    /// ```
    pub fn encode(
        &self,
        game: impl Into<Source>,
        syntax: Syntax,
        options: FormulaOptions,
        limits: &Limits,
    ) -> Result<Encoded, SolveError> {
        self.work(game.into(), limits, move |game, request, limits| {
            let (formula, encoding) = game.as_kind().encode(syntax, options, request, limits)?;
            Ok(Encoded { syntax, encoding, formula })
        })
    }

    fn write_positional(&self, mut game: Game, to: Format) -> Result<String, SolveError> {
        match (self.player, self.within) {
            (Some(Side::Breaker), _) if to != Format::Dot => return Err(lost("player=breaker")),
            (None | Some(Side::Maker), Some(bound)) => end_after(&mut game, bound),
            _ => {}
        }
        formats::write(&game, to).map_err(SolveError::unfit)
    }

    fn write_arena(&self, arena: &Arena, to: Format) -> Result<String, SolveError> {
        let player = self.player.filter(|&side| side == Side::Breaker).map(|_| "player");
        match player.or(self.within.map(|_| "within")).or(self.depth.map(|_| "depth")) {
            Some(setting) => Err(lost(setting)),
            None => formats::write_arena(arena, to).map_err(SolveError::unfit),
        }
    }
}

fn lost(setting: &str) -> SolveError {
    SolveError::Unfit(format!("the file would lose the setting `{setting}`; give that when you solve it"))
}

impl Serialize for Encoded {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let rows = if self.syntax == Syntax::Qcir { "gates" } else { "clauses" };
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("format", self.syntax.name())?;
        map.serialize_entry("encoding", self.encoding)?;
        map.serialize_entry("variables", &self.formula.variables)?;
        map.serialize_entry(rows, &self.formula.clauses)?;
        map.serialize_entry("text", &self.formula.text)?;
        map.end()
    }
}
