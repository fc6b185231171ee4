//! Who wins a position, and each position a move later, under the game's convention.

use super::{Class, Game, Misere, Move, Piece, Table, Tally, Worth};

/// In misère play a lost position is worth `Value(0)`, and a won one `Won`.
pub struct Judge<'a> {
    game: &'a Game,
    tables: &'a [Table],
    misere: &'a Misere,
    tally: Tally<'a>,
    /// The position's pieces with their parts, in misère play.
    pieces: Vec<(usize, Piece)>,
    /// How many of those are of each class.
    counts: [usize; 3],
}

impl<'a> Judge<'a> {
    /// Of the position with these `pieces` for each part. There is a table for each part.
    pub fn new<'p>(
        game: &'a Game,
        tables: &'a [Table],
        misere: &'a Misere,
        pieces: impl Iterator<Item = &'p Vec<Piece>> + Clone,
    ) -> Self {
        let tally = Tally::new(&game.parts, tables, pieces.clone());
        let parts = pieces.enumerate().filter(|_| game.misere);
        let pieces: Vec<_> = parts.flat_map(|(part, all)| all.iter().map(move |&it| (part, it))).collect();
        let mut counts = [0; 3];
        pieces.iter().for_each(|&piece| counts[misere.class(game, tables, piece) as usize] += 1);
        Judge { game, tables, misere, tally, pieces, counts }
    }

    /// What the position is worth in normal play.
    pub fn normal_worth(&self) -> Worth {
        self.tally.worth()
    }

    /// Of the position, in misère play.
    pub fn class(&self) -> Class {
        greatest(self.counts)
    }

    pub fn worth(&self) -> Worth {
        self.convert(self.tally.worth(), self.class(), self.pieces.iter().copied())
    }

    /// The worth of the position after a legal move. The position stays as it is.
    pub fn after(&mut self, it: Move) -> Worth {
        let normal = self.tally.after(it);
        let Move { part, from, to } = it;
        if !self.game.misere {
            return normal;
        }
        let left = || self.game.parts[part].rules.pieces(to).map(move |piece| (part, piece));
        let (class, mut counts) = (|it| self.misere.class(self.game, self.tables, it) as usize, self.counts);
        counts[class((part, from))] -= 1;
        left().for_each(|piece| counts[class(piece)] += 1);
        let mut moved = Some((part, from));
        let others = self.pieces.iter().copied().filter(|piece| moved.take_if(|it| it == piece).is_none());
        self.convert(normal, greatest(counts), others.chain(left()))
    }

    /// What a winning move can leave of a Nim heap, if Grundy values tell.
    ///
    /// Sound: a lost position has the value 0, or 1 in tame misère play. No other heap would give that XOR.
    pub fn nim_targets(&self, heap: u64) -> Option<impl Iterator<Item = Piece> + use<>> {
        let Worth::Value(value) = self.tally.worth() else { return None };
        let heaps = (0..=u64::from(self.game.misere)).map(move |losing| heap ^ value ^ losing);
        (self.class() != Class::Wild).then(|| heaps.filter(move |&rest| rest < heap).map(Piece::One))
    }

    /// From the worth in `normal` play to that under the game's convention.
    fn convert(&self, normal: Worth, class: Class, pieces: impl Iterator<Item = (usize, Piece)>) -> Worth {
        let lemmas = &self.misere.lemmas;
        match (class.losing_value(), normal) {
            _ if !self.game.misere => normal,
            (Some(losing), Worth::Value(value)) if value == losing => Worth::Value(0),
            (Some(_), Worth::Value(_)) | (Some(0), Worth::Won) => Worth::Won,
            (Some(_), _) => Worth::Unknown,
            (None, _) => match self.misere.sum(self.game, self.tables, pieces) {
                Some(sum) if lemmas.is_lost(&sum) => Worth::Value(0),
                Some(sum) if lemmas.is_won(&sum) => Worth::Won,
                _ => Worth::Unknown,
            },
        }
    }
}

fn greatest(counts: [usize; 3]) -> Class {
    match counts {
        [_, 0, 0] => Class::Fickle,
        [_, _, 0] => Class::Firm,
        _ => Class::Wild,
    }
}
