//! The maximin value of a scored game, proved by a strategy for each side.

use std::collections::HashMap;

use serde::{Deserialize, Serialize};

use super::{Arena, ArenaFault, Node, Player, Score};

/// What can `player` guarantee? At a simultaneous move, the player's choice is made first and seen.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Maximin {
    pub player: Player,
    /// Play is cut after this many moves of either player, and the estimate there is the score.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub depth: Option<u32>,
}

/// A node and the moves that are left before the cut. Without a cut, those are always 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct State(pub Node, pub u32);

impl State {
    pub fn then(self, next: Node) -> State {
        State(next, self.1.saturating_sub(1))
    }
}

impl Maximin {
    pub fn start(self, arena: &Arena) -> State {
        State(arena.start(), self.depth.unwrap_or(0))
    }

    /// The worth to the player, if play stops here.
    pub fn leaf(self, arena: &Arena, State(node, left): State) -> Result<Option<Score>, ArenaFault> {
        let score = match arena.end(node) {
            Some(end) => end.score(),
            None if self.depth.is_none() || left > 0 => return Ok(None),
            None => arena.estimate(node).ok_or_else(|| ArenaFault::NoEstimate(arena.name(node).into()))?,
        };
        Ok(Some(self.player.worth(score)))
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Valuation {
    /// As player 0 counts it.
    pub value: Score,
    /// A best move, row or column at the start, by its place.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub first_move: Option<usize>,
    /// The principal line: a play from the start on which both sides keep the value.
    pub line: Vec<Node>,
}

/// The states from which the player gets at least the value, and those from which at most.
#[derive(Clone, Debug)]
pub struct Guarantees {
    question: Maximin,
    worth: Score,
    /// With the player's choice.
    secured: HashMap<State, usize>,
    /// With the place in the list.
    capped: HashMap<State, usize>,
}

impl Guarantees {
    pub(super) fn new(question: Maximin, value: Score) -> Self {
        let worth = question.player.worth(value);
        Guarantees { question, worth, secured: HashMap::new(), capped: HashMap::new() }
    }

    /// The choice that gets the player the value, wherever play can go if the player keeps to these.
    pub fn choice(&self, state: State) -> Option<usize> {
        self.secured.get(&state).copied()
    }

    /// The outcome of `choice` that holds the player to the value. At the opponent's turn, `choice` is 0.
    pub fn defence(&self, arena: &Arena, state: State, choice: usize) -> Option<Node> {
        let outcomes = arena.choices(state.0, self.question.player).outcomes(choice);
        // The earliest in the list, so that play ends.
        let capped = outcomes.filter(|&next| self.is_capped(arena, state.then(next)));
        capped.min_by_key(|&next| self.capped.get(&state.then(next)))
    }

    fn is_secured(&self, arena: &Arena, state: State) -> bool {
        match self.question.leaf(arena, state) {
            Ok(Some(worth)) => worth >= self.worth,
            _ => self.secured.contains_key(&state),
        }
    }

    fn is_capped(&self, arena: &Arena, state: State) -> bool {
        match self.question.leaf(arena, state) {
            Ok(Some(worth)) => worth <= self.worth,
            _ => self.capped.contains_key(&state),
        }
    }

    fn secures(&self, arena: &Arena, state: State, choice: usize) -> bool {
        let choices = arena.choices(state.0, self.question.player);
        choice < choices.count()
            && choices.outcomes(choice).all(|next| self.is_secured(arena, state.then(next)))
    }

    fn require_new(&self, arena: &Arena, state: State, is_listed: bool) -> Result<(), ArenaFault> {
        match self.question.leaf(arena, state)? {
            Some(_) => Err(ArenaFault::PlayStops(arena.name(state.0).into())),
            None if is_listed => Err(ArenaFault::ListedTwice(arena.name(state.0).into())),
            None => Ok(()),
        }
    }

    /// Sound: every outcome of the choice was secured before, so play runs down the list to a leaf that is enough.
    pub(super) fn secure(&mut self, arena: &Arena, state: State) -> Result<(), ArenaFault> {
        self.require_new(arena, state, self.secured.contains_key(&state))?;
        let mut choices = 0..arena.choices(state.0, self.question.player).count();
        let choice = choices.find(|&choice| self.secures(arena, state, choice));
        self.secured.insert(state, choice.ok_or_else(|| ArenaFault::NotSecured(arena.name(state.0).into()))?);
        Ok(())
    }

    /// Sound in the same way, with an answer to every choice.
    pub(super) fn cap(&mut self, arena: &Arena, state: State) -> Result<(), ArenaFault> {
        self.require_new(arena, state, self.capped.contains_key(&state))?;
        let mut choices = arena.choices(state.0, self.question.player).iter();
        if !choices.all(|mut outcomes| outcomes.any(|next| self.is_capped(arena, state.then(next)))) {
            return Err(ArenaFault::NotCapped(arena.name(state.0).into()));
        }
        self.capped.insert(state, self.capped.len());
        Ok(())
    }

    /// A field of `answer` that the lists do not bear out.
    pub(super) fn unproved(&self, answer: &Valuation, arena: &Arena) -> Option<&'static str> {
        let start = self.question.start(arena);
        let first_move_holds = |choice| {
            self.question.leaf(arena, start) == Ok(None)
                && arena.is_mover(start.0, self.question.player)
                && self.secures(arena, start, choice)
        };
        let fields = [
            ("value", self.is_secured(arena, start) && self.is_capped(arena, start)),
            ("first_move", answer.first_move.is_none_or(first_move_holds)),
            ("line", self.is_principal(arena, &answer.line)),
        ];
        fields.into_iter().find_map(|(field, holds)| (!holds).then_some(field))
    }

    /// Each step follows the player's choice to an outcome that is capped, and so has exactly the value.
    fn is_principal(&self, arena: &Arena, line: &[Node]) -> bool {
        let step = |state: State, &next: &Node| {
            let mut outcomes = arena.choices(state.0, self.question.player).outcomes(self.choice(state)?);
            (outcomes.any(|it| it == next) && self.is_capped(arena, state.then(next)))
                .then(|| state.then(next))
        };
        let last = line
            .strip_prefix(&[arena.start()][..])
            .and_then(|rest| rest.iter().try_fold(self.question.start(arena), step));
        last.is_some_and(|state| matches!(self.question.leaf(arena, state), Ok(Some(_))))
    }
}
