//! A hypergraph, and the convention by which it is played.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::{ConventionFault, Moves};
use crate::game::{self, Cell, Goal, Side};
use crate::{Fault, counted, json_hash};

/// In each of these, [`Side::Maker`] stands for the role whose stones fill the sets, or for the first of two such.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Convention {
    /// Enforcer wins once Avoider owns a set, and Avoider if the board fills first.
    AvoiderEnforcer,
    /// The first to own a set loses. A full board is a draw.
    AvoiderAvoider,
    /// Waiter offers cells, Client keeps one, and Waiter gets the rest. Waiter wins once Client owns a set. Cells that
    /// are too few for an offer go to Waiter.
    WaiterClient,
    /// The same play with offers of two, but Client wins by owning a set, and gets a last lone cell.
    ClientWaiter,
}

impl Convention {
    pub fn role(self, side: Side) -> &'static str {
        let roles = match self {
            Convention::AvoiderEnforcer => ["Avoider", "Enforcer"],
            Convention::AvoiderAvoider => ["First", "Second"],
            Convention::WaiterClient | Convention::ClientWaiter => ["Client", "Waiter"],
        };
        roles[side as usize]
    }

    pub fn noun(self) -> &'static str {
        match self {
            Convention::AvoiderEnforcer => "an Avoider-Enforcer game",
            Convention::AvoiderAvoider => "an Avoider-Avoider game",
            Convention::WaiterClient => "a Waiter-Client game",
            Convention::ClientWaiter => "a Client-Waiter game",
        }
    }

    pub fn has_offers(self) -> bool {
        matches!(self, Convention::WaiterClient | Convention::ClientWaiter)
    }

    /// The role that its name begins with, whose win is asked by default.
    pub fn named_first(self) -> Side {
        if self == Convention::WaiterClient { Side::Breaker } else { Side::Maker }
    }

    /// Who wins once `side` owns a set.
    pub fn winner_if_filled_by(self, side: Side) -> Side {
        if self == Convention::ClientWaiter { side } else { !side }
    }

    /// The side whose set would be a win for `player`. `None` if `player` wins only by lasting to the end.
    pub fn filler_for(self, player: Side) -> Option<Side> {
        let fills = |side: &Side| *side == Side::Maker || self == Convention::AvoiderAvoider;
        Side::BOTH.into_iter().filter(fills).find(|&side| self.winner_if_filled_by(side) == player)
    }
}

impl fmt::Display for Convention {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Convention::AvoiderEnforcer => "Avoider-Enforcer",
            Convention::AvoiderAvoider => "Avoider-Avoider",
            Convention::WaiterClient => "Waiter-Client",
            Convention::ClientWaiter => "Client-Waiter",
        })
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Game {
    pub convention: Convention,
    /// The cells, the sets, the placed stones and the turns. With offers, one cycle of turns is one round: Client's
    /// stone, and then Waiter's.
    pub board: game::Game,
}

impl Game {
    /// Every other method assumes that this passed.
    pub fn validate(&self) -> Result<(), Fault> {
        let Game { convention, board } = self;
        board.validate()?;
        let schedule = &board.schedule;
        let is_round = schedule.opening.is_empty()
            && matches!(&schedule.cycle[..], [Side::Maker, rest @ ..] if !rest.is_empty() && !rest.contains(&Side::Maker))
            && (schedule.cycle.len() == 2 || *convention == Convention::WaiterClient);
        let has_filled = |side: Side| {
            let owns = |cell: &Cell| board.placed[side].binary_search(cell).is_ok();
            board.goal.sets().iter().any(|set| set.iter().all(owns))
        };
        let rules = [
            (!matches!(board.goal, Goal::Fill { .. }), "a goal other than whole sets"),
            (board.breaker_sets.is_some(), "a second family of sets"),
            (board.first_moves.is_some(), "a restriction on the first move"),
            (schedule.length.is_some(), "a bound on the length of play"),
            (convention.has_offers() && !is_round, "this order of turns"),
        ];
        if let Some((_, rule)) = rules.into_iter().find(|&(is_present, _)| is_present) {
            return Err(ConventionFault::ForeignRule(*convention, rule).into());
        }
        if *convention == Convention::AvoiderAvoider && Side::BOTH.into_iter().all(has_filled) {
            return Err(game::InvalidGame::BothHaveWon.into());
        }
        Ok(())
    }

    /// The cells of a whole offer, or 1 where the players take turns.
    pub fn move_size(&self) -> usize {
        if self.convention.has_offers() { self.board.schedule.cycle.len() } else { 1 }
    }

    /// Who makes the first move. An offer is a move of Waiter's.
    pub fn starter(&self) -> Side {
        if self.convention.has_offers() { Side::Breaker } else { self.board.schedule.mover(0) }
    }

    /// Every legal first move, in lexicographic order.
    pub fn first_moves(&self) -> Moves {
        let free = self.board.legal_first_moves();
        let is_lone = self.convention == Convention::ClientWaiter && free.len() == 1;
        Moves::among(free, if is_lone { 1 } else { self.move_size() })
    }

    /// Such as `a1`, or `a1+b2` for an offer.
    pub fn name(&self, cells: &[Cell]) -> String {
        Vec::from_iter(cells.iter().map(|&cell| self.board.name(cell))).join("+")
    }

    /// What is left of the game once the order of its cells and sets is forgotten.
    pub(crate) fn canonical(&self) -> (Convention, usize, game::Game) {
        (self.convention, self.move_size(), self.board.canonical())
    }

    /// The SHA-256 of the canonical game's JSON, in hexadecimal.
    pub fn hash(&self) -> String {
        json_hash(&self.canonical())
    }

    /// The rules in a line, with the counts that identify the game.
    pub fn describe(&self) -> String {
        let Game { convention, board } = self;
        let [maker, breaker] = Side::BOTH.map(|side| convention.role(side));
        let initials =
            |turns: &[Side]| String::from_iter(turns.iter().map(|&side| &convention.role(side)[..1]));
        let turns = match (&board.schedule.opening[..], &board.schedule.cycle[..]) {
            _ if convention.has_offers() => format!("offers of {}", self.move_size()),
            ([], &[first, second]) if first != second => format!("{} starts", convention.role(first)),
            (opening, cycle) => format!("turns {}({})...", initials(opening), initials(cycle)),
        };
        let stones = match (board.placed.maker.len(), board.placed.breaker.len()) {
            (0, 0) => String::new(),
            (ours, theirs) => format!(", {maker} owns {ours} and {breaker} {theirs}"),
        };
        let (cells, sets) = (counted(board.cells.len(), "cell"), counted(board.goal.sets().len(), "set"));
        format!("{cells}, {sets}, {convention}, {turns}{stones}")
    }
}
