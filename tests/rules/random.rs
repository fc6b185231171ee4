//! Seeded random games, and the truth about any small game from its arena.

use gamecert::arena::{self, NEVER, explore, regions};
use gamecert::rules::{Answer, End, Outcome, Parts, Player, Question, Rules};
use rand::Rng;
use rand_chacha::ChaCha8Rng;

/// Positions are numbers, and a label is the place of its move.
#[derive(Clone, Debug)]
pub struct RandomGame(pub Vec<(Player, Option<End>, Vec<usize>)>);

impl RandomGame {
    /// With dead ends, draws, repeated moves and runs of turns. Moves go back often, seldom or never.
    pub fn new(rng: &mut ChaCha8Rng, most: usize) -> Self {
        let (count, back) = (rng.random_range(1..=most), [0.0, 0.1, 0.5][rng.random_range(0..3)]);
        let (reach, rare, favourite) = (rng.random_range(2..=30), rng.random_range(3..=20), player(rng));
        let position = |number: usize| {
            let end = match rng.random_range(0..8) {
                0 => End::Draw,
                1..4 => End::Win(player(rng)),
                _ => End::Win(favourite),
            };
            let end = (number + 1 == count || rng.random_ratio(1, rare)).then_some(end);
            let moves = if rng.random_ratio(1, 4 * rare) { 0 } else { rng.random_range(1..=4) };
            let target = |_| match (rng.random_bool(back), rng.random_range(1..=reach)) {
                (true, step) => number.saturating_sub(step - 1),
                (false, step) => (number + step).min(count - 1),
            };
            let moves = (0..moves).map(target).collect();
            (player(rng), end, moves)
        };
        RandomGame((0..count).map(position).collect())
    }
}

impl Rules for RandomGame {
    type Position = usize;
    type Label = usize;

    fn start(&self) -> usize {
        0
    }

    fn player(&self, &number: &usize) -> Player {
        assert_eq!(self.end(&number), None);
        self.0[number].0
    }

    fn moves(&self, &number: &usize) -> Vec<(usize, usize)> {
        assert_eq!(self.end(&number), None);
        self.0[number].2.iter().copied().enumerate().collect()
    }

    fn end(&self, &number: &usize) -> Option<End> {
        self.0[number].1
    }
}

pub fn player(rng: &mut ChaCha8Rng) -> Player {
    Player::BOTH[rng.random_range(0..2)]
}

pub fn question(rng: &mut ChaCha8Rng) -> (Question, Parts) {
    let within = match rng.random_range(0..10) {
        0..5 => None,
        5..8 => Some(rng.random_range(0..5)),
        8 => Some(rng.random_range(5..40)),
        _ => Some([1 << 30, u32::MAX - 2, u32::MAX][rng.random_range(0..3)]),
    };
    let parts = Parts { shortest: rng.random(), outcome: rng.random(), openings: rng.random() };
    (Question { player: player(rng), within }, parts)
}

struct Listed<'a, R>(&'a R);

impl<R: Rules<Position: Clone + std::fmt::Debug>> arena::Rules for Listed<'_, R> {
    type Position = R::Position;

    fn start(&self) -> R::Position {
        self.0.start()
    }

    fn end(&self, position: &R::Position) -> Option<arena::End> {
        self.0
            .end(position)
            .map(|end| if let End::Win(winner) = end { arena::End::Win(winner) } else { arena::End::Draw })
    }

    fn moves(&self, position: &R::Position) -> arena::Moves<R::Position> {
        arena::Moves::Turn(
            self.0.player(position),
            self.0.moves(position).into_iter().map(|it| it.1).collect(),
        )
    }

    fn name(&self, position: &R::Position) -> String {
        format!("{position:?}")
    }
}

/// Both players' distances at the start and after each opening, by the arena solver.
pub struct Truth {
    start: [u32; 2],
    opener: Option<Player>,
    openings: Vec<(String, [u32; 2])>,
}

impl Truth {
    pub fn of<R: Rules<Position: Clone + std::fmt::Debug>>(rules: &R) -> Self {
        let ((options, limits), start) = (Default::default(), rules.start());
        let game = explore(&Listed(rules), &limits).unwrap();
        let solution = regions(&game.arena, None, &options, &limits).unwrap();
        let at = |position| {
            solution.distances.each_ref().map(|it| it.at_most[game.node(position).unwrap().index()])
        };
        let opener = rules.end(&start).is_none().then(|| rules.player(&start));
        let moves = if opener.is_some() { rules.moves(&start) } else { vec![] };
        let openings = moves.iter().map(|(label, after)| (label.to_string(), at(after))).collect();
        Truth { start: at(&start), opener, openings }
    }

    /// Panics unless all that the answer says is so.
    pub fn confirm(&self, Question { player, within }: Question, answer: &Answer) {
        let is_win = |distance: u32| distance != NEVER && within.is_none_or(|bound| distance <= bound);
        let (own, rival) = (self.start[player.index()], self.start[(!player).index()]);
        assert_eq!(answer.wins, is_win(own));
        assert!(answer.moves.is_none_or(|moves| moves == own));
        assert!(answer.moves_at_least.is_none_or(|moves| moves <= own));
        assert!(answer.moves_at_most.is_none_or(|moves| moves >= own));
        let otherwise = if is_win(rival) { Outcome::Loss } else { Outcome::Draw };
        assert!(answer.outcome.is_none_or(|it| it == if answer.wins { Outcome::Win } else { otherwise }));
        let after = |label: &String| {
            let distances = self.openings.iter().find(|it| it.0 == *label).unwrap().1;
            distances[player.index()].saturating_add((self.opener == Some(player)).into())
        };
        assert_eq!(answer.first_move.is_some(), answer.wins && self.opener == Some(player));
        assert!(
            answer
                .first_move
                .iter()
                .map(after)
                .all(|it| is_win(it) && answer.moves.is_none_or(|moves| moves == it))
        );
        if let Some(openings) = &answer.openings {
            assert_eq!(openings.len(), self.openings.len());
            assert!(
                openings.iter().all(|(label, wins)| wins.is_none_or(|wins| wins == is_win(after(label))))
            );
        }
    }
}
