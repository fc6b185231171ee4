//! Misère play, in which whoever makes the last move loses: what is known of a game's pieces and of their sums.

mod forms;
mod lemmas;

use std::collections::{BTreeSet, HashMap};

pub use forms::{Class, Forms, LARGEST_NIM_TERM, Term};
pub use lemmas::Lemmas;

use super::{Game, ImpartialFault, Piece, Rules, Table};

/// The most moves that the declared pieces have together, counting one more for each piece.
pub const MOST_DECLARED_MOVES: usize = 10_000_000;

/// What a certificate proves beyond its tables. It is empty in normal play.
#[derive(Clone, Debug, Default)]
pub struct Misere {
    pub lemmas: Lemmas,
    /// The declared pieces, by part.
    terms: HashMap<(usize, Piece), Term>,
    moves: usize,
}

impl Rules {
    /// Whether each heap equals, in misère play too, the Nim heap of its Grundy value.
    ///
    /// Sound for subtraction games (Ferguson): a heap of value 0 that has a move has one to value 1. So the misère
    /// mex rule applies to every heap.
    pub fn is_misere_nim(&self) -> bool {
        match self {
            Rules::Nim | Rules::Subtraction(_) => true,
            Rules::Octal(_) => self.takes().all(|take| take.digit == 3),
            _ => false,
        }
    }
}

impl Misere {
    /// Gives a piece the next number as a form. All that its moves leave must be declared before it.
    pub fn declare(
        &mut self,
        game: &Game,
        tables: &[Table],
        (part, piece): (usize, Piece),
    ) -> Result<(), ImpartialFault> {
        let fault = ImpartialFault::BadDeclaration(piece);
        let rules = game.parts.get(part).map(|part| &part.rules);
        let rules = rules.filter(|it| it.fits(piece) && !it.is_misere_nim()).ok_or(fault.clone())?;
        self.moves += 1 + rules.options(piece).take(MOST_DECLARED_MOVES).count();
        if self.moves > MOST_DECLARED_MOVES {
            return Err(ImpartialFault::TooManyDeclared);
        }
        let terms = |option| {
            let mut terms = [0; 2];
            for (term, piece) in terms.iter_mut().zip(rules.pieces(option)) {
                *term = *self.terms.get(&(part, piece.sorted()))?;
            }
            Some([terms[0].min(terms[1]), terms[0].max(terms[1])])
        };
        let options: BTreeSet<_> = rules.options(piece).map(terms).collect::<Option<_>>().ok_or(fault)?;
        let value = tables[part].value(rules, piece).and_then(|value| value.try_into().ok());
        let term = self.lemmas.forms.define(value.ok_or(ImpartialFault::Undecided)?, options);
        self.terms.insert((part, piece.sorted()), term);
        Ok(())
    }

    /// Takes the sum of these terms for lost, if that follows from the lemmas so far.
    pub(super) fn accept(&mut self, terms: Vec<Term>) -> Result<(), ImpartialFault> {
        let sum = self.lemmas.forms.sum(terms.iter().copied()).filter(|sum| self.lemmas.follows(sum));
        self.lemmas.lost.insert(sum.ok_or(ImpartialFault::NotLost(terms))?.into());
        Ok(())
    }

    pub fn class(&self, game: &Game, tables: &[Table], (part, piece): (usize, Piece)) -> Class {
        match (&game.parts[part].rules, piece.sorted()) {
            // Sound (Gurvich and Ho): Wythoff's game is tame. Each other pair has moves to both a value 0 and a
            // value 1 among these four, or to none of them.
            (Rules::Wythoff, Piece::Two(0, 0 | 1) | Piece::Two(1 | 2, 2)) => Class::Fickle,
            (Rules::Wythoff, _) => Class::Firm,
            (rules, _) if rules.is_misere_nim() => {
                tables[part].value(rules, piece).map_or(Class::Wild, Class::of_nim_heap)
            }
            _ => self.terms.get(&(part, piece)).map_or(Class::Wild, |&it| self.lemmas.forms.class(&[it])),
        }
    }

    /// The reduced sum of these pieces, if each has a term.
    pub fn sum(
        &self,
        game: &Game,
        tables: &[Table],
        pieces: impl Iterator<Item = (usize, Piece)>,
    ) -> Option<Vec<Term>> {
        let term = |(part, piece): (usize, Piece)| match &game.parts[part].rules {
            rules if rules.is_misere_nim() => Some(-Term::try_from(tables[part].value(rules, piece)?).ok()?),
            _ => self.terms.get(&(part, piece.sorted())).copied(),
        };
        self.lemmas.forms.sum(pieces.map(term).collect::<Option<Vec<_>>>()?)
    }
}
