//! Who wins a sum, from what is known of its pieces.

use std::collections::BTreeSet;

use super::{Move, Part, Piece, Rules, Table};

/// What is known of a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Worth {
    /// Its Grundy value. The player to move loses exactly when that is 0.
    Value(u64),
    /// The player to move wins, but the value is not known.
    Won,
    Unknown,
}

/// Adds up pieces. Sound (Sprague and Grundy): the value of a sum is the XOR of the values of its pieces.
pub struct Tally<'a> {
    parts: &'a [Part],
    tables: &'a [Table],
    known: u64,
    /// The pieces of unknown value that occur an odd number of times, with their parts. Two equal pieces
    /// cancel whatever their value: that is the mirror strategy.
    odd: BTreeSet<(usize, Piece)>,
}

impl<'a> Tally<'a> {
    /// Of the position with these `pieces` for each part. There is a table for each part.
    pub fn new<'p>(
        parts: &'a [Part],
        tables: &'a [Table],
        pieces: impl Iterator<Item = &'p Vec<Piece>>,
    ) -> Self {
        let mut tally = Tally { parts, tables, known: 0, odd: BTreeSet::new() };
        for (part, pieces) in pieces.enumerate() {
            pieces.iter().for_each(|&piece| tally.toggle(part, piece));
        }
        tally
    }

    pub fn worth(&self) -> Worth {
        match (self.odd.len(), self.odd.first()) {
            (0, _) => Worth::Value(self.known),
            // Sound: every lost pair has a known value, so this one's is not 0.
            (1, Some(&(part, _))) if self.known == 0 && matches!(self.parts[part].rules, Rules::Wythoff) => {
                Worth::Won
            }
            _ => Worth::Unknown,
        }
    }

    /// The worth of the position after a legal move. The tally stays as it is.
    pub fn after(&mut self, Move { part, from, to }: Move) -> Worth {
        let toggle_all = |tally: &mut Self| {
            tally.parts[part].rules.pieces(to).chain([from]).for_each(|piece| tally.toggle(part, piece));
        };
        toggle_all(self);
        let worth = self.worth();
        toggle_all(self);
        worth
    }

    /// Adding a piece and removing it are the same.
    fn toggle(&mut self, part: usize, piece: Piece) {
        match self.tables[part].value(&self.parts[part].rules, piece) {
            Some(value) => self.known ^= value,
            None if self.odd.remove(&(part, piece.sorted())) => {}
            None => drop(self.odd.insert((part, piece.sorted()))),
        }
    }
}
