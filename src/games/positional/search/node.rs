//! A position that is not solved yet: its edges with their proof numbers, and the refutations so far.
//!
//! A refutation answers every move outside its relevance zone. The moves in all the zones are the must-play, and no
//! other move is searched. Invariant: a move is in `must_play` unless one of `refutations` answers it.

use gamecert_check::game::{BySide, Side};

use super::bits::{Bits, Spot};
use super::cuts::Cut;
use super::lemma::{Ending, Lemma, Proven, Rule};
use super::needs::Margin;
use super::outlook::Guide;
use super::proof_numbers::{Edge, ProofNumbers};
use super::replies::{self, Conclusion, Refutation};
use super::rules::{Piece, Pieces, Position, Rules};
use super::setup::Setup;
use super::store::Store;

/// How much harder a position with a committed pair may prove than it looked, before the whole position is tried.
const RELUCTANCE: f32 = 149.0;

/// With less work, a position is quicker to search than to cut.
const WORK_FOR_CUT: u64 = 1000;

/// The state of a position that falls into pieces.
#[derive(Clone)]
pub struct Split<const W: usize> {
    pub pieces: Vec<Piece<W>>,
    pub held: Vec<Proven<W>>,
}

#[derive(Clone)]
pub struct Node<const W: usize> {
    pub edges: Vec<Edge>,
    pub must_play: Bits<W>,
    pub refutations: Vec<Refutation<W>>,
    pub split: Option<Box<Split<W>>>,
    /// The symmetries that leave the stones where they are, once a review has looked.
    pub stabiliser: Box<[u32]>,
    /// The positions evaluated below this one.
    pub work: u64,
    /// The `work` at which the lemma index and the symmetries are consulted again.
    pub next_review: u64,
    /// The `work` at which a cover is sought again.
    pub next_cover: u32,
    /// The `work` at which a cut is attempted again, if it is, and the cut that the last attempt could not finish.
    pub next_cut: Option<u64>,
    pub open_cut: Option<Box<Cut<W>>>,
    /// The moves are the allowed first ones, so what is proved here is no lemma about the position.
    pub is_restricted: bool,
    /// Positions below this one have been handed out as jobs.
    pub is_planned: bool,
    /// Where its numbers come from, unless that is a journal.
    pub guide: Option<Guide>,
    pub solution: Option<Proven<W>>,
}

/// What a node needs from outside to draw conclusions.
#[derive(Clone, Copy)]
pub struct Context<'a, const W: usize> {
    pub setup: &'a Setup<'a>,
    pub rules: &'a dyn Rules<W>,
    pub store: &'a Store<W>,
    pub position: &'a Position<W>,
}

impl<const W: usize> Context<'_, W> {
    pub fn mover(&self) -> Side {
        self.setup.turn(self.position.phase).mover
    }
}

impl<const W: usize> Node<W> {
    pub fn with_moves(must_play: Bits<W>) -> Self {
        Node {
            edges: vec![],
            must_play,
            refutations: vec![],
            split: None,
            stabiliser: Box::default(),
            work: 1,
            next_review: 0,
            next_cover: 0,
            next_cut: Some(WORK_FOR_CUT),
            open_cut: None,
            is_restricted: false,
            is_planned: false,
            guide: None,
            solution: None,
        }
    }

    pub fn with_pieces(Pieces { pieces, held }: Pieces<W>, numbers: ProofNumbers, attacker: Side) -> Self {
        let edge = |(piece, option): (&Piece<W>, Spot)| {
            let mut edge = Edge { numbers, option, visitors: 0 };
            if matches!(piece, Piece::Whole) {
                edge.numbers[!attacker] *= RELUCTANCE;
                // The attacker's work on the two is mostly the same, so it is not counted twice.
                edge.numbers[attacker] *= 0.1;
            }
            edge
        };
        let edges = pieces.iter().zip(0..).map(edge).collect();
        let split = Some(Box::new(Split { pieces, held: held.into_iter().collect() }));
        Node { edges, split, ..Node::with_moves(Bits::NONE) }
    }

    /// The side that needs only one option to work. It is the mover, unless the defender may commit to a pair.
    pub fn chooser(&self, mover: Side) -> Side {
        if matches!(self.piece(0), Some(Piece::Paired(_))) { !mover } else { mover }
    }

    /// Whether a search with this `guide` can go on from this node.
    pub fn serves(&self, guide: Guide) -> bool {
        self.guide.map_or(guide != Guide::Defensive, |own| own == guide)
            || self.is_planned
            || self.solution.is_some()
    }

    /// The piece behind `option`, if the options are pieces and not moves.
    pub fn piece(&self, option: Spot) -> Option<Piece<W>> {
        self.split.as_ref()?.pieces.get(option as usize).copied()
    }

    /// Takes in the lemma that solved the child behind `option`.
    pub fn learn(&mut self, context: Context<W>, option: Spot, lemma: Proven<W>) {
        let Context { setup, position, .. } = context;
        let mover = context.mover();
        if let Some(split) = &mut self.split {
            let Some(index) = self.edges.iter().position(|edge| edge.option == option) else { return };
            let solved = self.edges.remove(index);
            match split.pieces[option as usize] {
                Piece::Whole => self.solution = Some(lemma),
                Piece::Paired(_) if lemma.side != mover => {
                    split.held.push(lemma);
                    self.edges.clear();
                }
                // The attack needs a cell of the pair, so it says nothing about the whole position.
                Piece::Paired(_) if !lemma.own.is_within(position.stones[mover]) => {
                    let ease = |whole: &mut Edge| {
                        whole.numbers[!mover] = whole.numbers[!mover].min(solved.numbers[!mover])
                    };
                    self.edges.iter_mut().for_each(ease);
                }
                _ if lemma.side != mover => split.held.push(lemma),
                Piece::Exchange(threat) => {
                    let own = (lemma.own | threat.set).without(threat.attack).without(threat.answer);
                    let (bound, zone) = (lemma.bound.max(1) + 1, lemma.zone | threat.set);
                    let rule = Rule::Threats([threat].into(), Ending::Lemma(lemma));
                    let lemma = Lemma::plain(mover, position.phase, bound, own, zone, rule);
                    self.solution = Some(Lemma { is_race: setup.has_sets(!mover), ..lemma }.into());
                }
                Piece::Part(_) | Piece::Paired(_) => self.solution = Some(lemma),
            }
        } else if lemma.side == mover {
            self.solution = Some(Lemma::before_move(lemma, option, position.phase, mover == setup.attacker));
        } else {
            self.refute(context, Some(option), lemma);
        }
    }

    /// Drops from the must-play every move that `lemma` answers. It is the opponent's, for the position after `spot` or a pass.
    pub fn refute(&mut self, context: Context<W>, spot: Option<Spot>, lemma: Proven<W>) {
        let margin = (lemma.is_race && context.position.handicap.is_none()).then(|| {
            let needs = context.store.needs(context.setup, lemma.side);
            needs.margin(&needs.of(&lemma), &needs.rivals.lacks(context.position), context.position)
        });
        self.refute_with_margin(context, spot, lemma, margin.unwrap_or_default());
    }

    /// As [`Self::refute`], for a lemma whose margin is known.
    pub fn refute_with_margin(
        &mut self,
        context: Context<W>,
        spot: Option<Spot>,
        lemma: Proven<W>,
        Margin { tight, demand }: Margin<W>,
    ) {
        debug_assert!(lemma.side != context.mover());
        let tight = spot.map_or(tight, |spot| tight.without(spot));
        let unanswered = lemma.zone | tight | context.rules.expiring(context.position, spot);
        if self.refutations.is_empty() || !self.must_play.is_within(unanswered) {
            let answered = self.must_play - unanswered;
            self.must_play &= unanswered;
            self.edges.retain(|edge| unanswered.has(edge.option));
            self.refutations.push(Refutation { lemma, spot, unanswered, answered, demand });
        }
    }

    /// Solves the node if no option is left, or reopens the moves that were set aside and are still unanswered.
    pub fn settle(&mut self, context: Context<W>) {
        debug_assert!(
            self.split.is_some() || self.edges.iter().all(|edge| !context.position.taken().has(edge.option))
        );
        debug_assert!(self.refutations.iter().all(|it| self.must_play.is_within(it.unanswered)));
        if self.solution.is_some() || !self.edges.is_empty() {
            return;
        }
        if let Some(split) = &mut self.split {
            let parts = std::mem::take(&mut split.held);
            let zone = parts.iter().fold(Bits::NONE, |zone, part| zone | part.zone);
            let Position { phase, budget, .. } = *context.position;
            let rule = Rule::Parts(parts.into());
            self.solution = Some(Lemma::shared(!context.mover(), phase, budget, Bits::NONE, zone, rule));
            return;
        }
        if self.is_restricted {
            self.solution = Some(replies::conclude_restricted(context, &self.refutations));
            return;
        }
        self.solution = context.rules.reverse(context.position, &self.refutations, self.must_play);
        if self.solution.is_some() {
            return;
        }
        match replies::conclude(context, &self.refutations, self.must_play) {
            Conclusion::MoverLoses(lemma) => self.solution = Some(lemma),
            Conclusion::Unrefuted(option) => {
                self.edges.push(Edge { numbers: BySide { maker: 1.0, breaker: 1.0 }, option, visitors: 0 })
            }
        }
    }

    pub fn bytes(&self) -> usize {
        let lists = self.edges.capacity() * size_of::<Edge>()
            + self.refutations.capacity() * size_of::<Refutation<W>>();
        size_of::<Self>() + lists + size_of_val(&*self.stabiliser) + 80
    }

    pub fn lemmas_mut(&mut self) -> impl Iterator<Item = &mut Proven<W>> {
        let held = self.split.iter_mut().flat_map(|split| &mut split.held);
        self.refutations.iter_mut().map(|refutation| &mut refutation.lemma).chain(held)
    }

    pub fn lemmas(&self) -> impl Iterator<Item = &Proven<W>> {
        let held = self.split.iter().flat_map(|split| &split.held);
        self.refutations.iter().map(|refutation| &refutation.lemma).chain(held).chain(&self.solution)
    }
}
