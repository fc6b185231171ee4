//! Reuses lemmas that were proved elsewhere: those in the lemma index, and those of symmetric positions.

use std::ops::RangeInclusive;

use gamecert_check::game::{Phase, Side};

use super::bits::Bits;
use super::lemma::{Lemma, Proven, Rule, UNBOUNDED};
use super::lemma_index::{Bounds, Indexed, LemmaIndex};
use super::needs::{Margin, are_met};
use super::node::{Context, Node};
use super::outlook::Guide;
use super::rules::{Handicap, Position};
use super::store::CanonicalEntry;
use super::symmetries::Symmetries;
use super::translations::Translations;
use super::transposition::{SLOT_BYTES, locked};
use crate::driver::Technique;

/// The work below one node at which the search looks for the game's symmetries.
const WORK_BEFORE_SYMMETRY: u64 = 30;

/// Lemmas that took less work are quicker to prove again than to index and look up.
const WORK_FOR_INDEX: u64 = 1;

/// The work before a node is first reviewed, or stored under its canonical key. It is reviewed at each tripling.
const WORK_FOR_REVIEW: u64 = 8;

/// Positions with no more stones are so often symmetric that they are reviewed at once. The second number is for a
/// large group.
const EARLY_STONES: [usize; 2] = [6, 12];

/// Under a large group a position recurs more often, so such an early one is stored after less work.
const WORK_IN_LARGE_GROUP: u64 = 3;

/// About how many symmetries can be applied to one stone in the time of one evaluation.
const IMAGES_PER_EVALUATION: usize = 2000;

/// In a race, a lookup gives up after so many lemmas whose needs it had to test.
const MOST_TESTED: u32 = 48;

/// Takes a lemma and its margin, and returns the moves that are still unanswered.
type Found<'a, const W: usize> = dyn FnMut(Proven<W>, Margin<W>) -> Bits<W> + 'a;

/// What a lemma of the index must fit.
struct Query<const W: usize> {
    phase: Phase,
    bounds: RangeInclusive<u32>,
    /// The cells that may be among its stones, and in its zone.
    own: Bits<W>,
    room: Bits<W>,
    /// It must answer one of these moves.
    must_play: Bits<W>,
}

/// Tries each of the side's stones as the first stone of a lemma.
fn look_up_movable<const W: usize>(
    index: &LemmaIndex<W>,
    translations: &Translations<W>,
    Query { phase, bounds, own, room, must_play }: &mut Query<W>,
    found: &mut Found<W>,
) {
    if must_play.is_empty() {
        return;
    }
    let (stones, open) = (translations.grid(*own), translations.grid(*room));
    for anchor in translations.stones(*own) {
        // The moves to answer, as the window shows them. If there are others, every lemma may answer one.
        let in_window = |moves: Bits<W>| translations.window_of(moves, anchor).unwrap_or(Bits::ALL);
        let mut shown = None;
        let is_done =
            index.find_movable(*phase, stones.window(anchor), open.window(anchor), &mut |zone, entry| {
                let answers = |zone: Bits<W>| !must_play.is_within(zone);
                if !shown.get_or_insert_with(|| in_window(*must_play)).is_within(zone)
                    && bounds.contains(&entry.lemma.bound)
                    && let Some(image) =
                        translations.image((&entry.lemma, entry.placement), anchor, *room, answers)
                {
                    (*must_play, shown) = (found(image, Margin::default()), None);
                }
                must_play.is_empty()
            });
        if is_done {
            return;
        }
    }
}

impl<const W: usize> Context<'_, W> {
    /// Solves the node with a known win for the mover, or narrows its must-play by the opponent's known wins.
    pub fn consult_index(&self, node: &mut Node<W>) {
        let Context { setup, position, .. } = *self;
        let turn = setup.turn(position.phase);
        if node.split.is_some() || position.handicap.is_some() || !setup.uses(Technique::Library) {
            return;
        }
        self.look_up(turn.mover, (position.phase, position.budget), Bits::ALL, &mut |lemma, _| {
            node.solution = Some(lemma);
            Bits::NONE
        });
        if node.solution.is_none() && setup.turn(turn.next).mover != turn.mover {
            let after_pass = (turn.next, setup.budget_after(position));
            self.look_up(!turn.mover, after_pass, node.must_play, &mut |lemma, margin| {
                node.refute_with_margin(*self, None, lemma, margin);
                node.must_play
            });
        }
    }

    /// In a defence, the attacker's lemmas are small and its stones many, so translations cost more than they save.
    fn translates(&self) -> bool {
        self.rules.guide() != Guide::Defensive && self.position.pairs.is_empty()
    }

    /// Finds the lemmas of `side` that hold here at some phase and budget, and that may answer a move in `must_play`.
    fn look_up(&self, side: Side, (phase, budget): (Phase, u32), must_play: Bits<W>, found: &mut Found<W>) {
        if !self.rules.can_index(side, budget) || must_play.is_empty() {
            return;
        }
        let Position { stones, live, .. } = *self.position;
        let bounds = if side == self.setup.attacker { 0..=budget } else { budget..=UNBOUNDED };
        let mut query =
            Query { phase, bounds, own: stones[side] & live, room: live - stones[!side], must_play };
        let index = self.store.lemma_index();
        self.look_up_fixed(&index, &mut query, found);
        if let Some(Some(translations)) = self.store.translations.get()
            && self.translates()
        {
            look_up_movable(&index, translations, &mut query, found);
        }
    }

    fn look_up_fixed(&self, index: &LemmaIndex<W>, query: &mut Query<W>, found: &mut Found<W>) {
        let Context { setup, store, position, .. } = *self;
        let (mut lacks, mut tested) = (None, 0);
        index.find(query.phase, query.own, query.room, &mut |zone, Indexed { lemma, .. }| {
            if query.must_play.is_within(zone) || !query.bounds.contains(&lemma.bound) {
                return false;
            }
            let mut margin = Some(Margin::default());
            if lemma.is_race {
                let needs = store.needs(setup, lemma.side);
                let (asked, lacks) =
                    (needs.of(lemma), lacks.get_or_insert_with(|| needs.rivals.lacks(position)));
                margin = are_met(&asked, lacks).then(|| needs.margin(&asked, lacks, position));
                tested += 1;
            }
            query.must_play = margin.map_or(query.must_play, |margin| found(lemma.clone(), margin));
            query.must_play.is_empty() || tested >= MOST_TESTED
        });
    }

    /// Consults the lemma index and the symmetries again, each time that the work below the node has grown several times over.
    pub fn review_if_due(&self, node: &mut Node<W>) {
        if node.work < node.next_review || node.is_restricted || node.solution.is_some() {
            return;
        }
        node.next_review = 3 * node.work + WORK_FOR_REVIEW;
        let known = node.refutations.len();
        if node.work > 1 {
            self.consult_index(node);
        }
        let Some(symmetries) = self.symmetries_worth_using(node.work).filter(|_| node.solution.is_none())
        else {
            return;
        };
        let position = self.position;
        let orientation = symmetries.orient(position);
        let original = locked(&self.store.canonical).get(&orientation.key).cloned();
        let turn = |lemma: Proven<W>, number: u32| Lemma::image(lemma, number, symmetries.map(number));
        if let Some(original) = original
            && let Some(numbers) = symmetries.between(&original.stones, &position.stones)
            && let image = numbers.into_iter().fold(original.lemma, turn)
            && image.zone.is_within(position.live)
        {
            node.solution = Some(image);
        } else if node.stabiliser.is_empty() && !orientation.orbits.is_empty() && node.split.is_none() {
            node.stabiliser = orientation.stabiliser;
            self.add_symmetric_refutations(node, 0);
            let mut seen: Bits<W> = Bits::NONE;
            node.edges.retain(|edge| {
                let orbit = orientation.orbits[edge.option as usize];
                let is_new = !seen.has(orbit);
                seen = seen.with(orbit);
                is_new
            });
        } else {
            self.add_symmetric_refutations(node, known);
        }
    }

    /// Adds the useful images of the node's refutations from `first` on.
    pub fn add_symmetric_refutations(&self, node: &mut Node<W>, first: usize) {
        let Some(symmetries) = self.store.symmetries.get().filter(|_| !node.stabiliser.is_empty()) else {
            return;
        };
        for index in first..node.refutations.len() {
            for place in 0..node.stabiliser.len() {
                let (number, refutation) = (node.stabiliser[place], &node.refutations[index]);
                let map = symmetries.map(number);
                let spot = refutation.spot.map(|spot| map[spot as usize]);
                if !node.must_play.is_empty()
                    && !node.must_play.is_within(refutation.unanswered.moved_by(map))
                    && let image = Lemma::image(refutation.lemma.clone(), number, map)
                    && image.zone.is_within(self.position.live)
                {
                    node.refute(*self, spot, image);
                }
            }
        }
    }

    /// Stores the solution of a node wherever it may be looked for. Returns the bytes that this takes.
    pub fn remember(&self, lemma: &Proven<W>, work: u64) -> usize {
        let Context { setup, rules, position, .. } = *self;
        let mut bytes = 0;
        self.store.table.solve(position.key, lemma, work);
        let is_win_for_mover =
            lemma.side == setup.turn(position.phase).mover && lemma.phase == position.phase;
        if is_win_for_mover
            && position.handicap.is_none()
            && setup.uses(Technique::Library)
            && rules.can_index(lemma.side, position.budget)
            && work >= WORK_FOR_INDEX
            && !matches!(lemma.rule, Rule::Moved(..))
        {
            let bounds = Bounds::of(lemma.side == setup.attacker, position.budget != UNBOUNDED);
            bytes += self.store.add_to_index(lemma, work, bounds, self.translates());
        }
        if let Some(symmetries) = self
            .symmetries_worth_using(work)
            .filter(|it| work >= if it.is_large() { WORK_IN_LARGE_GROUP } else { WORK_FOR_REVIEW })
        {
            let original = CanonicalEntry { lemma: lemma.clone(), stones: position.stones, work };
            bytes += SLOT_BYTES + size_of_val(&original);
            let key = symmetries.orient(position).key;
            locked(&self.store.canonical).insert(key, original);
        }
        bytes
    }

    /// The symmetries, if applying them all costs less than the `work` that a position has taken.
    fn symmetries_worth_using(&self, work: u64) -> Option<&Symmetries> {
        let Context { setup, rules, position, .. } = *self;
        // Symmetries go by the stones, which do not tell which cells are paired.
        if !position.pairs.is_empty() || position.handicap == Some(Handicap::Region) {
            return None;
        }
        let find = || Symmetries::new(&rules.symmetries(), setup.cells.len());
        let symmetries = match work {
            WORK_BEFORE_SYMMETRY.. if setup.uses(Technique::Symmetry) => {
                self.store.symmetries.get_or_init(find)
            }
            _ => self.store.symmetries.get()?,
        };
        let stones = position.taken().len() as usize;
        let is_early = stones <= EARLY_STONES[usize::from(symmetries.is_large())];
        let is_cheap = symmetries.len() * (stones + 2) <= IMAGES_PER_EVALUATION * work as usize;
        (symmetries.len() > 1 && is_cheap && (is_early || work >= WORK_FOR_REVIEW)).then_some(symmetries)
    }
}
