//! A small positional game, written out as an arena. Maker is player 0.

use gamecert_check::game::{Cell, Game, Side};
use gamecert_check::positional;

use crate::base::limits::Limits;
use crate::driver::{EngineKind, Options, SolveError, bail_unfit};
use crate::games::arena::{Arena, Claim, End, Moves, Question, Rules, explore, player_of, solve};
use crate::games::positional::minimax::winner;
use crate::games::positional::rules::owners_at_start;

/// Of the arrangements of stones that the turns allow, whether or not play ends before them.
const MOST_POSITIONS: f64 = 5e6;
/// In all those arrangements together.
const MOST_CELLS: f64 = 2e8;
/// A cross-check converts games up to this share of the limits.
const QUICK_SHARE: f64 = 0.05;

struct Stones<'a> {
    game: &'a Game,
    turns: Vec<Side>,
}

impl Stones<'_> {
    fn turn(&self, owners: &[Option<Side>]) -> usize {
        self.game.free_count() - owners.iter().filter(|owner| owner.is_none()).count()
    }
}

impl Rules for Stones<'_> {
    type Position = Box<[Option<Side>]>;

    fn start(&self) -> Self::Position {
        owners_at_start(self.game).into()
    }

    fn end(&self, owners: &Self::Position) -> Option<End> {
        let win = winner(self.game, owners).map(|side| End::Win(player_of(side)));
        win.or((self.turn(owners) == self.turns.len()).then_some(End::Draw))
    }

    fn moves(&self, owners: &Self::Position) -> Moves<Self::Position> {
        let turn = self.turn(owners);
        let cells = match turn {
            0 => self.game.legal_first_moves(),
            _ => (0..owners.len()).filter(|&cell| owners[cell].is_none()).map(Cell::new).collect(),
        };
        let after = |cell: Cell| {
            let mut owners = owners.clone();
            owners[cell.index()] = Some(self.turns[turn]);
            owners
        };
        Moves::Turn(player_of(self.turns[turn]), cells.into_iter().map(after).collect())
    }

    fn name(&self, owners: &Self::Position) -> String {
        owners.iter().map(|owner| owner.map_or('.', |side| ['x', 'o'][side as usize])).collect()
    }
}

/// The size of the arena at most, as a share of the limits.
fn load(game: &Game) -> f64 {
    let (mut stones, mut layer, mut total) = ([0.0; 2], 1.0, 1.0);
    for (turn, side) in game.schedule.turns(game.free_count()).enumerate().take(64) {
        stones[side as usize] += 1.0;
        layer *= (game.free_count() - turn) as f64 / stones[side as usize];
        total += layer;
    }
    (total / MOST_POSITIONS).max(total * game.cells.len() as f64 / MOST_CELLS)
}

pub(crate) fn is_small(game: &Game) -> bool {
    load(game) <= QUICK_SHARE
}

/// A node's name has `x` (Maker), `o` or `.` for each cell. Play that runs out of turns is a draw.
pub fn of_positional(game: &Game, limits: &Limits) -> Result<Arena, SolveError> {
    game.validate()?;
    if load(game) > 1.0 {
        let cause = "the game is too large to be written as an arena";
        bail_unfit!(
            "{cause}: the limits are {MOST_POSITIONS} positions, and {MOST_CELLS} cells in all of them"
        );
    }
    let turns = game.schedule.turns(game.free_count()).collect();
    Ok(explore(&Stones { game, turns }, limits)?.arena)
}

/// The answer to a positional question, found and certified on the game's arena.
pub(crate) fn answer(
    game: &Game,
    question: positional::Question,
    options: &Options,
    limits: &Limits,
) -> Result<positional::Answer, SolveError> {
    let arena = of_positional(game, limits)?;
    let options = Options { engine: EngineKind::Auto, cross_check: false, ..options.clone() };
    let question = Question { player: player_of(question.player), within: question.within };
    let Claim::Win { answer, .. } = solve(&arena, question, &options, limits)?.found.claim else {
        unreachable!("`solve` answers who wins")
    };
    // A game that is over at the start has no moves in the arena, and no stone changes its result.
    let openings = answer.openings.as_ref().map(|results| {
        let cells = game.legal_first_moves().into_iter().enumerate();
        cells
            .filter(|&(place, _)| *results.get(place).unwrap_or(&answer.wins))
            .map(|(_, cell)| cell)
            .collect()
    });
    Ok(positional::Answer {
        wins: answer.wins,
        moves: answer.moves,
        outcome: answer.outcome,
        openings,
        ..Default::default()
    })
}
