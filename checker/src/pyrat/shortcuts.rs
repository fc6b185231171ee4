//! Two proofs that need no table, and so serve any amount of cheese.

use super::answer::agree;
use super::game::require;
use super::rules::{self, Greedy};
use super::{Answer, Game, Move, Mud, Opponent, Place, PyratFault, Statement};
use crate::positional::Outcome;

/// Sound: one answer to each move is its mirror image. The position then stays its own image with the players
/// exchanged, so both eat or neither does, and the lead never changes.
pub(super) fn require_mirror(statement: &Statement, images: &[u32]) -> Result<(), PyratFault> {
    let Statement { game: Game { maze, start }, question, answer } = statement;
    require(question.opponent == Opponent::Any, PyratFault::WrongOpponent)?;
    let image = |cell: u32| images.get(maze.cells.binary_search(&cell).ok()?).copied();
    let is_involution = maze.cells.iter().all(|&cell| image(cell).and_then(image) == Some(cell));
    require(images.len() == maze.cells.len() && is_involution, PyratFault::NotMirrored("cells"))?;
    let image = |cell| image(cell).expect("every cell has an image");
    let keeps_passages = maze.passages.iter().all(|&(a, b, w)| maze.weight(image(a), image(b)) == Some(w));
    require(keeps_passages, PyratFault::NotMirrored("passages"))?;
    let keeps_cheese = start.cheese.iter().all(|&cell| start.cheese.binary_search(&image(cell)).is_ok());
    require(keeps_cheese, PyratFault::NotMirrored("cheeses"))?;
    let [Place { cell, mud }, python] = start.places;
    let mud = mud.map(|mud| Mud { target: image(mud.target), ..mud });
    require(python == Place { cell: image(cell), mud }, PyratFault::NotMirrored("players"))?;

    let lead = rules::lead(start, question.player);
    require(lead <= 0, PyratFault::Ahead)?;
    let shown =
        Answer { outcome: (lead == 0).then_some(Outcome::Draw), openings: Some(vec![]), ..Answer::default() };
    require_part_of(answer, &shown)
}

/// Sound: a greedy opponent has no choice, so this is the one game that the player's moves lead to.
pub(super) fn require_line(statement: &Statement, moves: &[Move]) -> Result<(), PyratFault> {
    let Statement { game: Game { maze, start }, question, answer } = statement;
    require(question.opponent == Opponent::Greedy, PyratFault::WrongOpponent)?;
    let [mut own, mut rival] = [question.player, !question.player].map(|who| start.places[who as usize]);
    let (mut cheese, mut lead) = (start.cheese.clone(), rules::lead(start, question.player));
    let mut greedy = Greedy::new(maze, cheese.iter().copied());
    for &way in moves {
        require(!rules::is_over(cheese.len(), lead), PyratFault::LineDoesNotWin)?;
        (own, rival) = (rules::step(maze, own, way), rules::step(maze, rival, greedy.choice(rival)));
        let eats = [own, rival].map(|place| cheese.binary_search(&place.cell).is_ok());
        if eats.contains(&true) {
            lead += rules::gain(eats[0], eats[1]);
            cheese.retain(|&cell| cell != own.cell && cell != rival.cell);
            greedy = Greedy::new(maze, cheese.iter().copied());
        }
    }
    require(rules::is_over(cheese.len(), lead) && lead > 0, PyratFault::LineDoesNotWin)?;
    let wins = question.allows(moves.len().try_into().ok());
    agree(wins, "wins")?;
    let shown =
        Answer { wins, first_move: moves.first().copied(), outcome: Some(Outcome::Win), ..Answer::default() };
    require_part_of(answer, &shown)
}

fn require_part_of(answer: &Answer, shown: &Answer) -> Result<(), PyratFault> {
    let Answer { wins, first_move, moves, outcome, openings, regions } = answer;
    agree(*wins == shown.wins, "wins")?;
    agree(*first_move == shown.first_move, "first_move")?;
    agree(moves.is_none(), "moves")?;
    agree(outcome.is_none() || *outcome == shown.outcome, "outcome")?;
    agree(openings.is_none() || *openings == shown.openings, "openings")?;
    agree(regions.is_none(), "regions")
}
