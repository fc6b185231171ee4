//! Writes a cover as a lemma, with the checker's ordinary rules: `parts` over the blocks, and a small proof in each.

use rustc_hash::FxHashMap;

use gamecert_check::game::{Phase, Side};

use crate::games::positional::covers::{Block, BlockSolver, Mask, cells_of, shared_cells};
use crate::games::positional::search::bits::{Bits, Spot};
use crate::games::positional::search::lemma::{Lemma, Proven, Reply, Rule, UNBOUNDED};

/// The proofs of blocks are forgotten when there are so many.
const MOST_KEPT: usize = 1 << 15;

pub struct CoverLemmas<const W: usize> {
    defender: Side,
    /// The attacker's turn and the defender's, which follow each other for ever.
    phases: [Phase; 2],
    /// By the traces, ascending. Covers of nearby positions share most of their blocks, and so do their proofs.
    known: FxHashMap<Vec<Bits<W>>, Proven<W>>,
}

impl<const W: usize> CoverLemmas<W> {
    pub fn new(defender: Side, phases: [Phase; 2]) -> Self {
        CoverLemmas { defender, phases, known: FxHashMap::default() }
    }

    /// The defender's lemma, with the attacker to move.
    pub fn of(&mut self, blocks: &[Block], solver: &mut BlockSolver) -> Proven<W> {
        if self.known.len() >= MOST_KEPT {
            self.known.clear();
        }
        let (mut pairs, mut parts) = (vec![], vec![]);
        for block in blocks {
            self.split(block, &block.traces, solver, &mut pairs, &mut parts);
        }
        self.join(pairs, parts)
    }

    /// Adds the pairs and the connected games into which `traces` fall.
    fn split(
        &mut self,
        block: &Block,
        traces: &[Mask],
        solver: &mut BlockSolver,
        pairs: &mut Vec<[Spot; 2]>,
        parts: &mut Vec<Proven<W>>,
    ) {
        let mut rest = traces.to_vec();
        rest.sort_unstable();
        rest.dedup();
        rest.retain(|&trace| !traces.iter().any(|&other| other != trace && other & !trace == 0));
        let own_cells = |rest: &[Mask], place: usize| rest[place] & !shared_cells(rest);
        while let Some(place) = (0..rest.len()).find(|&place| own_cells(&rest, place).count_ones() > 1) {
            let spots: Vec<u32> = block.cells_in(own_cells(&rest, place)).collect();
            pairs.push([spots[0] as Spot, spots[1] as Spot]);
            rest.swap_remove(place);
        }
        while let Some(&first) = rest.first() {
            let grow =
                |cells: Mask| rest.iter().filter(|&trace| trace & cells != 0).fold(0, |all, it| all | it);
            let cells = rest.iter().fold(first, |cells, _| grow(cells));
            let connected: Vec<Mask> = rest.extract_if(.., |trace| *trace & cells != 0).collect();
            parts.push(self.connected(block, &connected, solver));
        }
    }

    fn join(&self, pairs: Vec<[Spot; 2]>, mut parts: Vec<Proven<W>>) -> Proven<W> {
        if !pairs.is_empty() || parts.is_empty() {
            parts.push(self.lemma(pairs.iter().flatten().copied().collect(), Rule::Pairing(pairs.into())));
        }
        match &parts[..] {
            [only] => only.clone(),
            _ => {
                self.lemma(parts.iter().fold(Bits::NONE, |all, it| all | it.zone), Rule::Parts(parts.into()))
            }
        }
    }

    fn connected(&mut self, block: &Block, traces: &[Mask], solver: &mut BlockSolver) -> Proven<W> {
        let spots = |mask: Mask| block.cells_in(mask).map(|cell| cell as Spot).collect::<Bits<W>>();
        let mut key: Vec<Bits<W>> = traces.iter().map(|&trace| spots(trace)).collect();
        key.sort_unstable();
        if let Some(known) = self.known.get(&key) {
            return known.clone();
        }
        let cells = traces.iter().fold(0, |all, trace| all | trace);
        let lemma = if BlockSolver::is_light(traces) {
            self.lemma(spots(cells), Rule::Potential(key.clone().into()))
        } else {
            let (mut must_play, mut zone, mut replies) = (cells, Bits::NONE, vec![]);
            let degree = |cell: &usize| traces.iter().filter(|&trace| trace >> cell & 1 == 1).count();
            while let Some(attack) = cells_of(must_play).max_by_key(degree) {
                let lemma = self.answer(block, traces, attack, solver);
                let is_unanswered = |&cell: &usize| lemma.zone.has(block.cells[cell] as Spot);
                must_play = cells_of(must_play).filter(is_unanswered).fold(0, |all, cell| all | 1 << cell);
                zone |= lemma.zone;
                replies.push(Reply { lemma, cell: None, except: Bits::NONE, also: Bits::NONE });
            }
            self.lemma(zone, Rule::Replies(replies.into(), Bits::NONE))
        };
        self.known.insert(key, lemma.clone());
        lemma
    }

    /// The defender's lemma once the attacker has taken `attack`.
    fn answer(
        &mut self,
        block: &Block,
        traces: &[Mask],
        attack: usize,
        solver: &mut BlockSolver,
    ) -> Proven<W> {
        let mut after: Vec<Mask> = traces.iter().map(|trace| trace & !(1 << attack)).collect();
        let reply = solver.reply(&after).expect("the defender holds every block of a cover");
        after.retain(|trace| trace >> reply & 1 == 0);
        let (mut pairs, mut parts) = (vec![], vec![]);
        self.split(block, &after, solver, &mut pairs, &mut parts);
        Lemma::before_move(self.join(pairs, parts), block.cells[reply] as Spot, self.phases[1], false)
    }

    fn lemma(&self, zone: Bits<W>, rule: Rule<W>) -> Proven<W> {
        Lemma::plain(self.defender, self.phases[0], UNBOUNDED, Bits::NONE, zone, rule).into()
    }
}
