//! Puts a hypergraph under a convention, and applies the settings that have a meaning there.

use gamecert_check::convention::{Convention, Game};
use gamecert_check::game::{self, Goal, Schedule, Side};

use crate::base::error::{InputError, bail};
use crate::driver::{Bias, Request, Rules};
use crate::games::AnyGame;
use crate::games::positional::minimal::with_listed_sets;
use crate::games::positional::rules::has_other_breaker_sets;

/// The game as the kind that the request's convention calls for. That convention overrides the game's own.
pub(crate) fn under_convention(game: AnyGame, request: &Request) -> Result<AnyGame, InputError> {
    let asked = request.rules.convention.map(|convention| convention.own_kind());
    let (convention, board) = match (game, asked) {
        (AnyGame::Convention(game), Some(None)) => return Ok(AnyGame::Positional(game.board)),
        (AnyGame::Convention(game), _) => (asked.flatten().unwrap_or(game.convention), game.board),
        (AnyGame::Positional(board), Some(Some(convention))) => (convention, board),
        (game, _) => return Ok(game),
    };
    if let Some(name) = request.own_settings().find(|name| !settings(convention).contains(name)) {
        bail!("the setting `{name}` has no meaning in {}", convention.noun());
    }
    Ok(AnyGame::Convention(Game { convention, board: plain(board, convention)? }))
}

pub(super) fn settings(convention: Convention) -> &'static [&'static str] {
    match convention {
        Convention::AvoiderEnforcer | Convention::AvoiderAvoider => {
            &["convention", "maker_owns", "breaker_owns", "moves", "bias", "first"]
        }
        Convention::WaiterClient => &["convention", "maker_owns", "breaker_owns", "moves", "bias"],
        // With a bias, some authors let Waiter offer fewer cells and others do not, and the winners differ.
        Convention::ClientWaiter => &["convention", "maker_owns", "breaker_owns", "moves"],
    }
}

/// One list of sets, played until the board is full.
fn plain(board: game::Game, convention: Convention) -> Result<game::Game, InputError> {
    let free = board.free_count();
    let rules = [
        (has_other_breaker_sets(&board), "gives Breaker other sets than Maker"),
        (matches!(board.goal, Goal::Share { .. } | Goal::Lead { .. }), "is for a fraction or a lead"),
        (board.legal_first_moves().len() < free, "restricts the first move"),
        (board.schedule.turns(free).count() < free, "ends before the board is full"),
    ];
    if let Some((_, rule)) = rules.into_iter().find(|&(is_present, _)| is_present) {
        bail!("the game {rule}, which has no meaning in {}", convention.noun());
    }
    let schedule = Schedule { length: None, ..board.schedule };
    with_listed_sets(game::Game { breaker_sets: None, first_moves: None, schedule, ..board })
}

/// The valid game under the rules, of which [`under_convention`] has refused those with no meaning.
pub(super) fn apply(Game { convention, board }: Game, rules: &Rules) -> Result<Game, InputError> {
    let mut rules = Rules { convention: None, ..rules.clone() };
    if let Some(Bias(stones)) = rules.bias.filter(|_| convention.has_offers()) {
        if stones.maker != 1 {
            bail!(
                "Client keeps one cell of each offer, so the setting `bias` must be 1:Q, for offers of Q+1 cells"
            );
        }
        rules.first = Some(Side::Maker);
    }
    let moves = rules.moves.take();
    let mut game = Game { convention, board: rules.apply(board)? };
    let validate = |game: &Game| game.validate().map_err(|fault| InputError::new(fault.to_string()));
    validate(&game)?;
    let (schedule, free) = (game.board.schedule.clone(), game.board.free_count());
    game.board = Rules { moves, ..Rules::default() }.apply(game.board)?;
    if convention.has_offers() {
        let is_lone_cell_taken = convention == Convention::ClientWaiter && game.board.free_count() == 0;
        if !(free - game.board.free_count()).is_multiple_of(schedule.cycle.len()) && !is_lone_cell_taken {
            bail!(
                "the setting `moves` must list whole rounds: the cell that Client keeps, and then the rest of the offer"
            );
        }
        game.board.schedule = schedule;
    }
    validate(&game).map(|()| game)
}
