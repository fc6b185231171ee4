//! Claims about who wins, and how they follow from bounds on distances.

use serde::{Deserialize, Serialize};

use super::{Arena, Distances, NEVER, Node, Player, Role};
use crate::positional::Outcome;

/// Can `player` force a win from the start, in at most `within` own moves?
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Question {
    pub player: Player,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub within: Option<u32>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Answer {
    pub wins: bool,
    /// A winning move, row or column at the start, by its place.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub first_move: Option<usize>,
    /// The fewest own moves that force the win.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub moves: Option<u32>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub outcome: Option<Outcome>,
    /// For each of [`Question::openings`], whether the player wins after it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub openings: Option<Vec<bool>>,
}

impl Question {
    /// The outcomes of each first move: whoever's turn it is, or else of the player's rows or columns.
    pub fn openings(self, arena: &Arena) -> Vec<Vec<Node>> {
        let opener = match arena.role(arena.start()) {
            Role::Turn(mover) => mover,
            Role::Both(_) => self.player,
            Role::End(_) => return vec![],
        };
        arena.choices(arena.start(), opener).iter().map(Iterator::collect).collect()
    }

    /// The bound that is left after the first move. `None` when the bound allows no first move.
    pub fn after_opening(self, arena: &Arena) -> Option<Option<u32>> {
        let spent = arena.is_mover(arena.start(), self.player).into();
        self.within.map_or(Some(None), |bound| bound.checked_sub(spent).map(Some))
    }

    /// A field of `answer` that the bounds do not bear out.
    pub(super) fn unproved(
        self,
        answer: &Answer,
        arena: &Arena,
        both: &[Distances; 2],
    ) -> Option<&'static str> {
        let (own, rival, start) = (&both[self.player.index()], &both[(!self.player).index()], arena.start());
        let opening_wins = |outcomes: &Vec<Node>, question: Question| {
            let Some(left) = question.after_opening(arena) else { return Some(false) };
            let mut results = outcomes.iter().map(|&next| own.wins(next, left));
            let is_refuted = results.clone().any(|result| result == Some(false));
            (is_refuted || results.all(|result| result == Some(true))).then_some(!is_refuted)
        };
        let openings = self.openings(arena);
        let first_move_holds = |choice: usize| {
            let soonest = Question { within: answer.moves.or(self.within), ..self };
            arena.is_mover(start, self.player)
                && openings.get(choice).is_some_and(|outcomes| opening_wins(outcomes, soonest) == Some(true))
        };
        let outcome = match (answer.wins, rival.wins(start, self.within)) {
            (true, _) => Some(Outcome::Win),
            (false, loses) => loses.map(|loses| if loses { Outcome::Loss } else { Outcome::Draw }),
        };
        let results = || openings.iter().map(|outcomes| opening_wins(outcomes, self));
        let fields = [
            ("wins", own.wins(start, self.within) == Some(answer.wins)),
            ("moves", answer.moves.is_none_or(|moves| answer.wins && own.exact(start) == Some(moves))),
            ("first_move", answer.first_move.is_none_or(first_move_holds)),
            ("outcome", answer.outcome.is_none() || answer.outcome == outcome),
            (
                "openings",
                answer.openings.as_ref().is_none_or(|wins| results().eq(wins.iter().copied().map(Some))),
            ),
        ];
        fields.into_iter().find_map(|(field, holds)| (!holds).then_some(field))
    }
}

impl Distances {
    fn exact(&self, node: Node) -> Option<u32> {
        Some(self.at_most[node.index()]).filter(|&distance| distance == self.at_least[node.index()])
    }

    /// The nodes from which the player is known to win in at most `within` own moves.
    pub fn region(&self, within: Option<u32>) -> impl Iterator<Item = Node> {
        let longest = within.unwrap_or(NEVER).min(NEVER - 1);
        (0..).map(Node).zip(&self.at_most).filter(move |&(_, &distance)| distance <= longest).map(|it| it.0)
    }
}

/// A field of a claim about regions that the bounds do not bear out.
pub(super) fn unproved_regions(
    within: Option<u32>,
    won: [usize; 2],
    both: &[Distances; 2],
) -> Option<&'static str> {
    let holds = |(distances, count): (&Distances, usize)| {
        distances.at_most == distances.at_least && distances.region(within).count() == count
    };
    (!both.iter().zip(won).all(holds)).then_some("won")
}
