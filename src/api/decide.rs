//! The commands that end in a [`Report`].

use gamecert_check::game::Game;

use crate::base::external::Model;
use crate::base::limits::Limits;
use crate::driver::{FormulaOptions, Picture, Report, Request, SolveError, bail_unfit};
use crate::games::positional::minimal::with_listed_sets;
use crate::games::positional::{hypergraph, theory};
use crate::games::{AnyGame, arena, impartial};
use crate::io::Source;

impl Request {
    /// Decides whether the player can force a win. At a limit, the report has no answer and gives the `reason`.
    ///
    /// ```
    /// use gamecert::{Limits, Request};
    ///
    /// for (game, wins) in [("hex:3", true), ("plane:9", false), ("nim@1,2,3", false), ("pyrat:5,1,1,0", false)] {
    ///     assert_eq!(Request::default().solve(game, &Limits::default())?.wins, Some(wins));
    /// }
    /// # Ok::<(), gamecert::SolveError>(())
    /// ```
    pub fn solve(&self, game: impl Into<Source>, limits: &Limits) -> Result<Report, SolveError> {
        if self.study_name().is_some() {
            let fields: &[&str] = if self.classify { &["class", "starts"] } else { &["line"] };
            let request = self.clone();
            return self.for_loading().report(game.into(), limits, fields, move |game, _, limits| {
                request.solve_study(&game, limits)
            });
        }
        self.report(game.into(), limits, &[], |game, request, limits| game.as_kind().solve(request, limits))
    }

    /// Finds who wins from each position, and draws that if a `picture` is named.
    ///
    /// ```
    /// use gamecert::arena::ArenaDetails;
    ///
    /// let report = gamecert::Request::default().regions("nim@2", None, &Default::default())?;
    /// let regions = report.details::<ArenaDetails>().and_then(|it| it.regions.as_ref()).unwrap();
    /// assert_eq!(regions.won_by(None).count(), 0);
    /// # Ok::<(), gamecert::SolveError>(())
    /// ```
    pub fn regions(
        &self,
        game: impl Into<Source>,
        picture: Option<Picture>,
        limits: &Limits,
    ) -> Result<Report, SolveError> {
        self.report(game.into(), limits, &["winning", "undecided"], move |game, request, limits| {
            let game = game.as_kind();
            if let Some(report) = game.regions(picture, request, limits)? {
                return Ok(report);
            }
            let mut report = arena::regions_report(&game.to_arena(limits)?, picture, request, limits)?;
            game.retell(&mut report.answer);
            Ok(report)
        })
    }

    /// Lists the Grundy values of heaps `upto` a size, or proves their period. `mex` shows where each comes from.
    ///
    /// ```
    /// let report = gamecert::Request::default().grundy("octal:0.77", None, false, &Default::default())?;
    /// assert_eq!(report.sentence, "The Grundy values have period 12 and preperiod 71.");
    /// # Ok::<(), gamecert::SolveError>(())
    /// ```
    pub fn grundy(
        &self,
        game: impl Into<Source>,
        upto: Option<u64>,
        mex: bool,
        limits: &Limits,
    ) -> Result<Report, SolveError> {
        let about_play = self.setting_about_play().filter(|_| self.rules.convention.is_none());
        if let Some(name) = about_play.or(self.heaps.first().map(|_| "heaps")) {
            bail_unfit!("the setting `{name}` asks about one position, which is the job of `solve`");
        }
        self.report(game.into(), limits, &["values", "period", "preperiod"], move |game, request, limits| {
            let AnyGame::Impartial(game) = game else {
                bail_unfit!("only impartial games have Grundy values, and this is {}", game.kind());
            };
            impartial::grundy(&game, (upto, mex), request, limits)
        })
    }

    /// 2-colours the cells so that no set has one colour, or proves that impossible.
    ///
    /// With `by_play`, two Breakers play each other. That is fast, but it never proves a no.
    ///
    /// ```
    /// assert_eq!(gamecert::Request::default().colour("fano", false, &Default::default())?.is_yes(), Some(false));
    /// # Ok::<(), gamecert::SolveError>(())
    /// ```
    pub fn colour(
        &self,
        game: impl Into<Source>,
        by_play: bool,
        limits: &Limits,
    ) -> Result<Report, SolveError> {
        hypergraph::refuse_play(self)?;
        let colour = if by_play { hypergraph::colour_by_breakers } else { hypergraph::colour };
        self.report(game.into(), limits, &["colourable", "colours"], move |game, request, limits| {
            let game = sets_of(game)?;
            Ok(hypergraph::colouring_report(&game, colour(&game, &request.options, limits)?))
        })
    }

    /// Finds a pairing strategy for Breaker, or proves that there is none.
    ///
    /// ```
    /// let report = gamecert::Request::default().pairing("mnk:5,5,5", &Default::default())?;
    /// assert_eq!((report.is_yes(), report.wins), (Some(true), Some(false)));
    /// # Ok::<(), gamecert::SolveError>(())
    /// ```
    pub fn pairing(&self, game: impl Into<Source>, limits: &Limits) -> Result<Report, SolveError> {
        self.report(game.into(), limits, &["pairable", "pairs"], |game, request, limits| {
            let game = sets_of(game)?;
            let pairs = hypergraph::pair(&game, request.question(), &request.options, limits)?;
            Ok(hypergraph::pairing_report(&game, pairs))
        })
    }

    /// Tries every criterion on a positional game.
    ///
    /// ```
    /// let report = gamecert::Request::default().analyse("mnk:6,6,6", &Default::default())?;
    /// assert_eq!((report.wins, report.engine), (Some(false), Some("erdos-selfridge")));
    /// # Ok::<(), gamecert::SolveError>(())
    /// ```
    pub fn analyse(&self, game: impl Into<Source>, limits: &Limits) -> Result<Report, SolveError> {
        self.report(game.into(), limits, &["criteria"], |game, request, limits| {
            let (game, question) = (game.positional()?, request.question());
            Ok(theory::analyse(&game, question, limits)?.into_report(&game, question))
        })
    }

    /// Proves the win in a SAT solver's model of the DIMACS formula that [`Self::encode`] writes.
    ///
    /// ```
    /// let model = gamecert::external::Reply::read("s SATISFIABLE\nv -1 0")?.model;
    /// let result = gamecert::Request::default().decode("mnk:2,1,1", model, Default::default(), &Default::default());
    /// assert!(result.is_err_and(|error| error.to_string().contains("not one of this formula")));
    /// # Ok::<(), gamecert::SolveError>(())
    /// ```
    pub fn decode(
        &self,
        game: impl Into<Source>,
        model: Model,
        formula: FormulaOptions,
        limits: &Limits,
    ) -> Result<Report, SolveError> {
        self.report(game.into(), limits, &[], move |game, request, limits| {
            game.as_kind().decode(&model, formula, request, limits)
        })
    }
}

fn sets_of(game: AnyGame) -> Result<Game, SolveError> {
    Ok(with_listed_sets(game.positional()?)?)
}
