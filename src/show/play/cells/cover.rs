//! The pairing or cover with which a strategy begins.

use gamecert_check::game::Cell;
use gamecert_check::positional::Step;

use super::{Play, Strategy};

/// Disjoint pairs and blocks of free cells. The strategy answers in the one where its opponent has played.
#[derive(Debug, Default)]
pub(crate) struct Cover {
    /// The strategy's own stones, which come first.
    pub opening: Vec<Cell>,
    pub pairs: Vec<[Cell; 2]>,
    pub blocks: Vec<Vec<Cell>>,
}

impl Strategy {
    /// `None` unless pairs and blocks are the whole proof, from the start or after the strategy's first turn.
    pub fn cover(&self) -> Option<Cover> {
        let Step::Close { cites } = &self.lemmas.entries[self.lemmas.last()].step else { return None };
        let referee = self.referee();
        let mut play = Play { position: referee.start(), cursor: self.opened(None) };
        if cites.len() != 1 || referee.ending(&play.position).is_some() {
            return None;
        }
        self.cover_at(&play).or_else(|| {
            while referee.mover(&play.position) == self.claim.winner {
                self.answer(&mut play);
                if referee.ending(&play.position).is_some() {
                    return None;
                }
            }
            self.cover_at(&play)
        })
    }

    fn cover_at(&self, Play { position, cursor }: &Play) -> Option<Cover> {
        let cursor = cursor.as_ref().filter(|cursor| cursor.imagined.is_empty())?;
        let is_free = |cell: &Cell| position.owners[cell.index()].is_none();
        let mut cover = Cover { opening: position.played.clone(), ..Cover::default() };
        for thread in &cursor.threads {
            if let Step::Pairing { pairs, .. } = &self.lemmas.entries[thread.place].step {
                let pairs = pairs.iter().map(|pair| pair.map(|cell| thread.on_board(cell)));
                cover.pairs.extend(pairs.filter(|pair| pair.iter().all(is_free)));
            } else if cursor.threads.len() > 1 {
                let mut block = Vec::from_iter(thread.zone(&self.lemmas).filter(is_free));
                block.sort_unstable();
                cover.blocks.extend((!block.is_empty()).then_some(block));
            }
        }
        Some(cover).filter(|cover| cover.pairs.len() + cover.blocks.len() > 0)
    }
}
