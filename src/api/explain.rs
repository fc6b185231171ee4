//! Goes through a line of play: who wins before each ply, and which moves keep the mover's best result.

use gamecert_check::game::Side;
use gamecert_check::positional::Outcome;
use serde::Serialize;

use super::bundle::{Ask, Studied, board, on_board, title};
use crate::base::error::InputError;
use crate::base::limits::{Limits, Stop};
use crate::base::text::printable;
use crate::driver::{Answer, Details, Player, Request, Rules, SolveError, bail_unfit};
use crate::games::AnyGame;
use crate::games::positional::moves;

/// What [`Request::explain`] adds to an answer.
///
/// ```
/// let mut request = gamecert::Request::default();
/// (request.explain, request.rules.strong, request.rules.moves) = (true, true, Some("b2,b1".into()));
/// let report = request.solve("mnk:3,3,3", &Default::default())?;
/// let mistake = &report.details::<gamecert::study::LineDetails>().unwrap().line[1];
/// assert_eq!(mistake.keeps, Some(false));
/// assert_eq!(mistake.best.as_ref().unwrap(), &["a1", "c1", "a3", "c3"]);
/// # Ok::<(), gamecert::SolveError>(())
/// ```
#[derive(Debug, Serialize)]
#[non_exhaustive]
pub struct LineDetails {
    pub line: Vec<Ply>,
    /// Those of the position after the line.
    #[serde(flatten)]
    last: Option<Box<dyn Details>>,
}

/// One stone, and the position before it. A field is `None` if a limit has left it open.
#[derive(Debug, Serialize)]
#[non_exhaustive]
pub struct Ply {
    #[serde(rename = "move")]
    pub cell: String,
    /// Who places it.
    pub player: Player,
    /// Whether that player can force a win.
    pub wins: Option<bool>,
    /// The best result that this player can force.
    pub outcome: Option<Outcome>,
    /// Who can force a win. In a draw that is `None` too.
    pub winner: Option<Player>,
    /// Every move that keeps the `outcome`. After a loss that is every legal move.
    pub best: Option<Vec<String>>,
    /// Whether the move is one of those.
    pub keeps: Option<bool>,
    #[serde(skip)]
    choices: usize,
}

pub(super) fn explain(
    game: &AnyGame,
    request: &Request,
    ask: &mut Ask,
    limits: &Limits,
) -> Result<Studied, SolveError> {
    let start = board(game, "explain")?;
    let Some(list) = &request.rules.moves else {
        bail_unfit!("the setting `explain` needs a line of play; give the setting `moves`");
    };
    if request.within.is_some() {
        bail_unfit!(
            "the setting `explain` is about the whole game, so the setting `within` has no meaning with it"
        );
    }
    let rules = Rules { moves: Some(list.clone()), ..Rules::default() };
    let last = game.clone().prepared(&Request { rules, ..Request::default() }, limits)?;
    let cells = moves::read(start, list).map_err(InputError::new)?;
    let mut answer = ask(&last, request)?;
    let (mut line, mut stop) = (vec![], None);
    // The later positions are the easier ones, so a limit takes the fewest plies this way.
    for (played, &cell) in cells.iter().enumerate().rev() {
        let mut before = start.clone();
        moves::place(&mut before, &cells[..played])?;
        let (mover, cell) = (before.schedule.mover(0), before.name(cell).to_owned());
        let legal: Vec<String> =
            before.legal_first_moves().into_iter().map(|it| before.name(it).into()).collect();
        let (choices, mut outcome, mut best) = (legal.len(), None, None);
        if stop.is_none() {
            let position = Position { game: on_board(game, before), mover, request };
            let found =
                position.outcome(ask).and_then(|found| position.best(*outcome.insert(found), legal, ask));
            match found {
                Err(SolveError::Stopped(its)) => stop = Some(its),
                found => best = found?,
            }
        }
        let winner = outcome.and_then(|outcome| match outcome {
            Outcome::Win => Some(mover),
            Outcome::Draw => None,
            Outcome::Loss => Some(!mover),
        });
        line.push(Ply {
            player: request.role(game, mover),
            wins: outcome.map(|outcome| outcome == Outcome::Win),
            winner: winner.map(|side| request.role(game, side)),
            keeps: best.as_ref().map(|best| best.contains(&cell)),
            cell,
            outcome,
            best,
            choices,
        });
    }
    line.reverse();
    answer.details = Some(Box::new(LineDetails { line, last: answer.details.take() }));
    Ok((answer, stop))
}

struct Position<'a> {
    game: AnyGame,
    mover: Side,
    request: &'a Request,
}

impl Position<'_> {
    fn ask_about(&self, side: Side, openings: bool, ask: &mut Ask) -> Result<Answer, SolveError> {
        let mut request = Request { player: Some(side), ..self.request.clone() };
        (request.options.shortest, request.options.outcome, request.options.openings) =
            (false, false, openings);
        ask(&self.game, &request)
    }

    fn outcome(&self, ask: &mut Ask) -> Result<Outcome, SolveError> {
        for (side, outcome) in [(self.mover, Outcome::Win), (!self.mover, Outcome::Loss)] {
            if self.ask_about(side, false, ask)?.wins.ok_or(Stop::Timeout)? {
                return Ok(outcome);
            }
        }
        Ok(Outcome::Draw)
    }

    /// `None` unless every move is decided.
    fn best(
        &self,
        outcome: Outcome,
        legal: Vec<String>,
        ask: &mut Ask,
    ) -> Result<Option<Vec<String>>, SolveError> {
        // Sound: no move does better than the outcome, so one that is not lost keeps a draw.
        let (side, wanted) = match outcome {
            Outcome::Win => (self.mover, true),
            Outcome::Draw => (!self.mover, false),
            Outcome::Loss => return Ok(Some(legal)),
        };
        let openings = self.ask_about(side, true, ask)?.openings;
        let decided = openings.filter(|all| all.iter().all(|(_, wins)| wins.is_some()));
        Ok(decided.map(|all| all.into_iter().filter(|it| it.1 == Some(wanted)).map(|it| it.0).collect()))
    }
}

impl Ply {
    fn words(&self) -> String {
        let before = match (self.outcome, self.winner) {
            (None, _) => return "Unknown.".into(),
            (_, Some(winner)) => format!("{} wins before it.", title(winner)),
            (_, None) => "A draw before it.".into(),
        };
        match &self.best {
            _ if self.outcome == Some(Outcome::Loss) => format!("{before} Every move loses."),
            None => format!("{before} The best moves are unknown."),
            Some(best) if best.len() == 1 => format!("{before} Forced: {}", best[0]),
            Some(best) if best.len() == self.choices => format!("{before} Every move keeps that."),
            Some(best) => format!("{before} Best: {}", best.join(" ")),
        }
    }
}

impl Details for LineDetails {
    fn lines(&self, answer: &Answer, in_full: bool) -> Vec<String> {
        let mut lines = Vec::from_iter(self.last.iter().flat_map(|last| last.lines(answer, in_full)));
        let numbered = || (1..).zip(&self.line);
        let head = |(number, ply): (usize, &Ply)| {
            let mark = if ply.keeps == Some(false) { "?" } else { "" };
            printable(&format!("{number:2}. {} {}{mark}", title(ply.player), ply.cell))
        };
        let width = numbered().map(|it| head(it).chars().count()).max().unwrap_or(0);
        lines.extend(
            numbered()
                .filter(|_| in_full)
                .map(|it| format!("{:width$}  {}", head(it), printable(&it.1.words()))),
        );
        for (number, ply) in numbered().filter(|(_, ply)| ply.keeps == Some(false)) {
            let prize = if ply.wins == Some(true) { "win" } else { "draw" };
            lines.push(printable(&format!(
                "{} gave away the {prize} with move {number}, at {}.",
                title(ply.player),
                ply.cell
            )));
        }
        lines.extend(
            self.line.iter().all(|ply| ply.keeps == Some(true)).then(|| "No move changed the result.".into()),
        );
        lines
    }

    fn fits_a_row(&self) -> bool {
        true
    }
}
