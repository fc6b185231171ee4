//! Every reason for which a certificate is rejected.

use std::fmt;

use crate::LratFault;
use crate::game::{Cell, InvalidGame, Phase, Side};

/// A fault and its place. It prints as `41: step 40 (replies): ...`, ready for a file name in front.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Rejection {
    pub line: usize,
    /// The number of the step, counting from 1, and its rule.
    pub step: Option<(usize, &'static str)>,
    pub fault: Fault,
}

impl fmt::Display for Rejection {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: ", self.line)?;
        if let Some((number, rule)) = self.step {
            write!(f, "step {number} ({rule}): ")?;
        }
        self.fault.fmt(f)
    }
}

impl std::error::Error for Rejection {}

/// Cells are given by name, and quoted, because names come from the user's file.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Fault {
    #[error("the file is empty")]
    Empty,
    #[error("the file cannot be read: {0}")]
    Unreadable(String),
    #[error("a line is longer than {0} bytes")]
    LineTooLong(u64),
    #[error("this is not a line of a certificate: {0}")]
    Syntax(String),
    #[error("format version {0} is not known to this checker")]
    UnknownVersion(u32),
    #[error("certificates of the kind {0:?} are not known to this checker")]
    UnknownKind(String),
    #[error("a bundle cannot hold a certificate of the kind {0:?}")]
    NotForBundle(String),
    #[error("the game is not valid: {0}")]
    Game(#[from] InvalidGame),
    #[error("the answer's field `{0}` contradicts the question or the rest of the answer")]
    AnswerContradictsItself(&'static str),
    #[error("the file ends before the claim is closed")]
    Unfinished,
    #[error("there is a line after the last claim was closed")]
    AfterTheEnd,

    #[error("colourings and pairings need a game whose goal is to fill one of a list of sets")]
    NotPlainSets,
    #[error("Breaker has other sets than Maker, so the game has no one family of sets to colour")]
    TwoFamilies,
    #[error("the formula would need {size} {unit}, and the limit is {limit}")]
    FormulaTooLarge { size: usize, unit: &'static str, limit: usize },
    #[error(transparent)]
    Lrat(#[from] LratFault),
    #[error(transparent)]
    Convention(#[from] crate::convention::ConventionFault),
    #[error(transparent)]
    Plane(#[from] crate::plane::PlaneFault),
    #[error(transparent)]
    Arena(#[from] crate::arena::ArenaFault),
    #[error(transparent)]
    Impartial(#[from] crate::impartial::ImpartialFault),
    #[error(transparent)]
    Pyrat(#[from] crate::pyrat::PyratFault),
    #[error(transparent)]
    Rules(#[from] crate::rules::RulesFault),
    #[error("there must be one colour, 0 or 1, for each cell")]
    NotTwoColours,
    #[error("the stone on {0:?} does not keep its owner's colour")]
    StoneRecoloured(String),
    #[error("the set {0:?} does not have both colours")]
    Monochromatic(Vec<String>),
    #[error("the colours cannot be swapped, since stones are placed")]
    SwapWithStones,
    #[error("there is no pair among the free cells {0:?} of a live set")]
    Unpaired(Vec<String>),
    #[error("these are not the numbers of live sets in ascending order")]
    NoSuchSets,
    #[error("the live sets number {0} and {1} could share a pair")]
    SetsSharePair(u32, u32),
    #[error("{cells} cells are enough for {sets} pairs")]
    NotCrowded { sets: usize, cells: usize },
    #[error("there must be one weight for each live set and one for each cell")]
    WeightsMiscounted,
    #[error("the sets that hold the pair {0:?} weigh more than its cells")]
    PairTooHeavy(Vec<String>),
    #[error("the sets weigh {sets}, which is no more than the cells' {cells}")]
    NotOutweighed { sets: u64, cells: u64 },

    #[error(transparent)]
    Criterion(#[from] crate::positional::criteria::Unmet),

    #[error("cell number {0} is not a free cell of the game")]
    NotFree(Cell),
    #[error("the schedule has no phase {0}")]
    NoSuchPhase(Phase),
    #[error("there is no lemma {0} steps back")]
    NoSuchLemma(u32),
    #[error("the citation has a field that means nothing here")]
    StrayField,
    #[error("no lemma is cited")]
    NothingCited,
    #[error("the cited lemma is not {0}'s")]
    WrongSide(Side),
    #[error("the cited lemma is not for phase {0}")]
    WrongPhase(Phase),
    #[error("the cited defence holds for only {0} of the attacker's moves")]
    DefenceTooShort(u32),
    #[error("the cited win takes {0} moves, which is past the bound")]
    WinTooLong(u32),
    #[error("`within` must be at least 1, and belongs to the defender's lemmas alone")]
    BadBound,
    #[error("the rule does not serve this goal")]
    WrongGoal,
    #[error("{0} has not reached the goal")]
    NotReached(Side),
    #[error("{0} may have reached the goal already")]
    RivalMayHaveWon(Side),
    #[error("the attacker may be fast enough")]
    NotTooSlow,
    #[error("the attacker can move twice running")]
    AttackerMovesTwice,
    #[error("the cell {0:?} is used twice")]
    Overlap(String),
    #[error("the potential plus the heaviest cell's weight is not below 1")]
    PotentialTooHigh,
    #[error("{0}'s move {1:?} is not covered")]
    Uncovered(Side, String),
    #[error("the cited lemma needs the cell {0:?}, which the opponent takes")]
    MoveInZone(String),
    #[error("the cited lemma wins through the cell {0:?}, so that cell is not dominated")]
    NotDominated(String),
    #[error("the turns from this phase do not come in the rounds that the rule needs")]
    NotAlternating,
    #[error("a part relies on the defender's own goal")]
    PartNotPassive,
    #[error("a path may need the cell {0:?}")]
    NotSpare(String),
    #[error("the cited lemma does not join the hubs that the rule needs")]
    WrongEnds,
    #[error("Breaker has no hubs, since no drawing was declared")]
    NotDrawn,
    #[error("a drawing was declared already")]
    DrawnTwice,
    #[error("the drawing does not list the game's hubs and cells")]
    NotThisGraph,
    #[error("edges of the drawing cross, or the terminals' edge has one face on both sides")]
    NotPlanar,
    #[error("the map is not a symmetry of the game")]
    NotSymmetry,
    #[error("the map does not take distinct cells to distinct cells, and sets to sets")]
    NotEmbedding,
    #[error("the map takes {0} off the board or onto a stone of Breaker's")]
    NotEmbedded(String),
    #[error("no symmetry number {0} was declared")]
    NoSuchSymmetry(u32),
    #[error("the game is already decided for {0}")]
    AlreadyDecided(Side),
    #[error("the winner moves first, so exactly one first move must be named")]
    NoFirstMove,
    #[error("{0:?} is not allowed as the first move")]
    FirstMoveNotAllowed(String),
    #[error("the cited lemma needs a stone on {0:?}")]
    MissingStone(String),
    #[error("the cited lemma does not stop {0}'s set {1:?}")]
    SetNotStopped(Side, Vec<String>),
}

impl From<serde_json::Error> for Fault {
    fn from(error: serde_json::Error) -> Self {
        let message = error.to_string();
        let cause = message.rsplit_once(" at line ").map_or(message.as_str(), |(cause, _)| cause);
        // The parser quotes the file, which may hold terminal escapes.
        Fault::Syntax(cause.chars().take(200).map(|c| if c.is_control() { '?' } else { c }).collect())
    }
}
