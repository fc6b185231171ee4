//! Plays by the tables and lemmas of a certificate.

use std::collections::BTreeSet;

use gamecert_check::impartial::{
    Class, Game, Judge, LARGEST_NIM_TERM, LARGEST_TABULATED_PAIR, MOST_MOVES_TRIED, Misere, Move, Period,
    Piece, Rules, Table, Term, Verdict, Worth,
};

use super::{Position, wythoff};

/// Whoever wins the start, and always plays the [winning move](Self::winning_move), is never left without one.
/// In misère play that holds until no move is left at all, which is the win.
#[derive(Clone, Debug)]
pub struct Strategy {
    pub(super) game: Game,
    pub(super) tables: Vec<Table>,
    pub(super) misere: Misere,
}

impl From<Verdict> for Strategy {
    fn from(verdict: Verdict) -> Self {
        Strategy { game: verdict.statement.game, tables: verdict.tables, misere: verdict.misere }
    }
}

impl Strategy {
    pub fn game(&self) -> &Game {
        &self.game
    }

    pub fn start(&self) -> Position {
        Position::start(&self.game)
    }

    /// The legal moves, made as they are asked for: a large heap has too many to collect.
    pub fn moves<'a>(&'a self, position: &'a Position) -> impl Iterator<Item = Move> + 'a {
        position.moves(&self.game)
    }

    /// `None` if the move is not legal.
    pub fn play(&self, position: &Position, it: Move) -> Option<Position> {
        position.after(&self.game, it).filter(|_| self.game.parts[it.part].rules.allows(it.from, it.to))
    }

    /// In misère play a lost position is worth `Value(0)`, and a won one `Won`.
    pub fn worth(&self, position: &Position) -> Worth {
        self.judge(position).worth()
    }

    /// Whether the position is tame, if play is misère.
    pub fn class(&self, position: &Position) -> Option<Class> {
        self.game.misere.then(|| self.judge(position).class())
    }

    /// The Grundy value in normal play of a piece of this part, or of what a move leaves of one, if it is known.
    pub fn value(&self, part: usize, piece: Piece) -> Option<u64> {
        let rules = &self.game.parts.get(part)?.rules;
        let value = |piece| rules.fits(piece).then(|| self.tables[part].value(rules, piece))?;
        rules.pieces(piece).try_fold(0, |sum, piece| Some(sum ^ value(piece)?))
    }

    /// The period of this part's values, if the certificate proves one.
    pub fn period(&self, part: usize) -> Option<Period> {
        self.tables.get(part)?.period
    }

    /// A move that is known to win.
    pub fn winning_move(&self, position: &Position) -> Option<Move> {
        let (guide, mut judge) = (self.judge(position), self.judge(position));
        let is_lost = guide.worth() == Worth::Value(0);
        let pieces = position.distinct().filter(|_| !is_lost);
        let mut moves = pieces.flat_map(|piece| self.candidates(position, &guide, piece, false));
        moves.find(|&it| judge.after(it) == Worth::Value(0))
    }

    /// Up to `most` winning moves, and whether it is known that there are no others.
    pub fn winning_moves(&self, position: &Position, most: usize) -> (Vec<Move>, bool) {
        let (guide, mut judge) = (self.judge(position), self.judge(position));
        if guide.worth() == Worth::Value(0) {
            return (vec![], true);
        }
        // A heap of Nim has at most one move to each value, so its others need not be tried.
        let is_direct =
            |part: usize| self.game.parts[part].rules == Rules::Nim && guide.nim_targets(0).is_some();
        let others = position.distinct().filter(|&(part, _)| !is_direct(part));
        let mut options = others.flat_map(|(part, piece)| self.game.parts[part].rules.options(piece));
        let try_all = options.nth(MOST_MOVES_TRIED).is_none();
        let (mut found, mut seen, mut complete) = (vec![], BTreeSet::new(), try_all);
        for it in position.distinct().flat_map(|piece| self.candidates(position, &guide, piece, try_all)) {
            match judge.after(it) {
                Worth::Value(0) if found.len() == most => return (found, false),
                Worth::Value(0) => found.extend(seen.insert(it).then_some(it)),
                Worth::Unknown => complete = false,
                _ => {}
            }
        }
        (found, complete)
    }

    /// What a user would type for the position: the heaps alone if there is one part, and else the whole sum.
    pub fn name(&self, position: &Position) -> String {
        position.name(&self.game)
    }

    /// The position as the search of misère play sees it.
    pub(super) fn sum(&self, position: &Position) -> Option<Vec<Term>> {
        self.misere.sum(&self.game, &self.tables, position.with_parts())
    }

    /// The moves that the search of misère play can judge.
    pub(super) fn misere_moves(&self, position: &Position) -> Vec<Move> {
        let guide = self.judge(position);
        position.distinct().flat_map(|piece| self.candidates(position, &guide, piece, false)).collect()
    }

    fn judge(&self, position: &Position) -> Judge<'_> {
        Judge::new(&self.game, &self.tables, &self.misere, position.0.iter())
    }

    /// Legal moves in a piece. Unless `try_all` is set they are few, but reach each value that can be reached.
    fn candidates<'a>(
        &'a self,
        position: &'a Position,
        judge: &Judge,
        (part, from): (usize, Piece),
        try_all: bool,
    ) -> impl Iterator<Item = Move> + use<'a> {
        let (rules, table) = (&self.game.parts[part].rules, &self.tables[part]);
        // The mirror's reply leaves what the opponent has just left of the twin piece.
        let is_mirrored = judge.normal_worth() == Worth::Unknown && table.value(rules, from).is_none();
        let models = position.0[part].iter().copied().take(if is_mirrored { usize::MAX } else { 0 });
        let targets =
            if let (Rules::Nim, Piece::One(heap)) = (rules, from) { judge.nim_targets(heap) } else { None };
        let options: Box<dyn Iterator<Item = Piece>> = match (rules, from, targets) {
            (.., Some(targets)) => Box::new(targets),
            _ if try_all => rules.options(from),
            (Rules::Nim, Piece::One(heap), _) if judge.class() == Class::Wild => {
                Box::new((0..heap.min(u64::from(LARGEST_NIM_TERM) + 1)).map(Piece::One))
            }
            (Rules::Nim, ..) => Box::new(std::iter::empty()),
            (_, Piece::Two(a, b), _) if a.max(b) > LARGEST_TABULATED_PAIR => {
                let copies = models.flat_map(|model| match model {
                    Piece::Two(c, d) => [model, Piece::Two(d, c)],
                    Piece::One(_) => [model; 2],
                });
                // The fickle pairs, where misère play departs from normal play.
                let endings = [(0, 1), (1, 0), (2, 2), (0, 0), (1, 2), (2, 1)].map(|(c, d)| Piece::Two(c, d));
                let endings = endings.into_iter().filter(|_| self.game.misere);
                let targets = wythoff::ways_to_a_lost_pair(a, b).into_iter().chain(copies).chain(endings);
                Box::new(targets.filter(move |&to| rules.allows(from, to)))
            }
            (Rules::Wythoff | Rules::Graph(_), ..) | (_, Piece::Two(..), _) => rules.options(from),
            _ if self.game.misere => rules.options(from),
            (_, Piece::One(heap), _) => {
                Box::new(rules.takes().take_while(move |take| take.amount <= heap).flat_map(move |take| {
                    let rest = heap - take.amount;
                    let most = if take.splits() { rules.smaller_half(rest) } else { 0 };
                    let copies = models.clone().filter_map(move |model| match model {
                        Piece::One(half) if (1..=most).contains(&half) => Some(half),
                        _ => None,
                    });
                    // Past the table, the values of both halves only repeat.
                    let halves = (1..=most.min(table.values.len() as u64)).chain(copies);
                    let whole = take.leaves_whole(rest).then_some(Piece::One(rest));
                    whole.into_iter().chain(halves.map(move |half| Piece::Two(half, rest - half)))
                }))
            }
        };
        options.map(move |to| Move { part, from, to })
    }
}
