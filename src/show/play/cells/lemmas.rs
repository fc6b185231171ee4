//! The steps of one claim, each with the lemma that the checker derived from it.

use std::collections::HashSet;

use gamecert_check::Rejection;
use gamecert_check::game::Cell;
use gamecert_check::positional::{Cite, Seen, Statement, Step, observe};

use crate::games::positional::lemmas::Bits;

/// The lemma's fields are empty for a step that derives none.
#[derive(Debug)]
pub(crate) struct Entry {
    pub step: Step,
    pub bound: u32,
    pub own: Bits,
    pub zone: Bits,
    /// The stones in the longest line that the lemma spells out.
    pub depth: u32,
}

#[derive(Debug, Default)]
pub(crate) struct Lemmas {
    /// The last one closes the claim.
    pub entries: Vec<Entry>,
    /// The symmetries, which fix the placed cells, and the embeddings, as permutations. Or each lays a tile on the board.
    pub symmetries: Vec<Vec<Cell>>,
    /// For a cover of the plane: the cells on which each translate of the tile lies.
    pub tiles: Vec<Vec<Cell>>,
    /// The number in the certificate of the first step.
    pub first_number: usize,
}

impl Lemmas {
    /// One for each claim of `statement`. `skipped` steps of the certificate come before `steps`.
    pub fn read(statement: &Statement, steps: &[u8], skipped: usize) -> Result<Vec<Lemmas>, Rejection> {
        let (mut claims, mut open) = (vec![], Lemmas::default());
        observe(statement.clone(), steps, &mut |seen| match seen {
            Seen::Step { index, step } => {
                open.first_number = skipped + index + 1 - open.entries.len();
                open.push(step.clone(), statement);
                if matches!(step, Step::Close { .. } | Step::Criterion(_)) {
                    claims.push(std::mem::take(&mut open));
                }
            }
            Seen::Lemma { bound, own, zone } => {
                let entry = open.entries.last_mut().expect("a lemma follows its step");
                let count = statement.game.cells.len();
                (entry.bound, entry.own, entry.zone) = (bound, Bits::of(count, own), Bits::of(count, zone));
            }
            _ => {}
        })?;
        Ok(claims)
    }

    /// The step is not checked yet.
    fn push(&mut self, mut step: Step, statement: &Statement) {
        if let Step::Symmetry { map } = &mut step {
            let fixed = |(cell, image)| {
                if statement.game.is_placed(Cell::new(cell)) { Cell::new(cell) } else { image }
            };
            self.symmetries.push(std::mem::take(map).into_iter().enumerate().map(fixed).collect());
        }
        if let Step::Embedding { map } = &mut step {
            self.symmetries.push(extended(&std::mem::take(map), statement.game.cells.len()));
        }
        self.push_entry(step, Bits::of(statement.game.cells.len(), []));
    }

    fn push_entry(&mut self, mut step: Step, zone: Bits) {
        let stones = u32::from(matches!(step, Step::Move { .. } | Step::Replies { .. }));
        let cited = |cite: &Cite| self.entries.get(self.entries.len().checked_sub(cite.back as usize)?);
        let depth = stones + step.cites_mut().iter().filter_map(cited).map(|it| it.depth).max().unwrap_or(0);
        self.entries.push(Entry { step, bound: 0, own: zone.without(&zone), zone, depth });
    }

    /// Turns the defence of a tile into that of a board. Each layout says on which cells one translate lies.
    ///
    /// The steps that it adds are for play alone, and are not checked. `None` if the defence is a criterion.
    pub fn laid_out(mut self, layouts: Vec<Vec<Cell>>, cell_count: usize) -> Option<Lemmas> {
        let Step::Close { cites } = self.entries.pop()?.step else { return None };
        let (tile, tile_size) = (self.entries.len(), layouts.first()?.len());
        let start = match cites.iter().find(|cite| cite.cell.is_none()) {
            Some(cite) => Step::Narrow { own: vec![], zone: vec![], cite: cite.clone() },
            None => Step::Replies { phase: 0, within: None, own: vec![], reversible: vec![], cites },
        };
        self.push_entry(start, Bits::of(tile_size, (0..tile_size).map(Cell::new)));
        let back = |back: usize| Cite { back: back as u32, ..Cite::default() };
        let (count, all) = (layouts.len(), Bits::of(cell_count, layouts.iter().flatten().copied()));
        for layout in &layouts {
            let (symmetry, cite) = (self.symmetries.len() as u32, back(self.entries.len() - tile));
            self.push_entry(Step::Image { symmetry, cite }, Bits::of(cell_count, layout.iter().copied()));
            self.symmetries.push(layout.clone());
        }
        self.push_entry(Step::Parts { phase: 0, cites: (1..=count).map(back).collect() }, all);
        self.push_entry(Step::Close { cites: vec![back(1)] }, Bits::of(cell_count, []));
        Some(Lemmas { tiles: layouts, ..self })
    }

    pub fn last(&self) -> usize {
        self.entries.len() - 1
    }
}

/// A permutation that agrees with `map`, if that is an embedding. No zone holds the cells that it adds.
fn extended(map: &[Option<Cell>], cell_count: usize) -> Vec<Cell> {
    let images: HashSet<Cell> = map.iter().flatten().copied().collect();
    let mut spare = (0..cell_count).map(Cell::new).filter(|cell| !images.contains(cell));
    map.iter().filter_map(|image| image.or_else(|| spare.next())).collect()
}

/// The place of the lemma that the step at `place` cites.
pub(crate) fn cited(place: usize, cite: &Cite) -> usize {
    place - cite.back as usize
}
