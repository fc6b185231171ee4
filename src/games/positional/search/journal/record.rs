//! The records of a journal. They are stored by place, so a field or a variant is never moved, and new ones go last.

use gamecert_check::game::{BySide, Phase, Side};
use serde::{Deserialize, Serialize};

use crate::games::positional::search::bits::Spot;

/// Words of bits, the lowest spots first, without zeros at the end.
pub type Spots = Vec<u64>;

/// A lemma, by how many were recorded after it.
pub type Back = u64;

#[derive(Serialize, Deserialize)]
pub enum Record {
    /// The symmetries in a row, each as the image of every spot.
    Symmetries(Vec<Spot>),
    Lemma(SavedLemma),
    Solved {
        key: u64,
        lemma: Back,
        work: u64,
    },
    Open {
        key: u64,
        node: SavedNode,
    },
    /// A lemma of the lemma index.
    Indexed {
        lemma: Back,
        work: u64,
    },
    /// A lemma for all the images of a position.
    CanonicalEntry {
        key: u64,
        lemma: Back,
        stones: BySide<Spots>,
        work: u64,
    },
}

#[derive(Serialize, Deserialize)]
pub struct SavedLemma {
    pub side: Side,
    pub is_race: bool,
    pub phase: Phase,
    pub bound: u32,
    pub own: Spots,
    /// The first is what the zone adds to `own`. The others are not read.
    pub zones: [Spots; 4],
    pub rule: SavedRule,
}

#[derive(Serialize, Deserialize)]
pub enum SavedRule {
    Reached,
    Slow(Vec<Spots>),
    Pairing(Vec<[Spot; 2]>),
    Potential(Vec<Spots>),
    Fill(Spots),
    ThreatsThenFill(Vec<SavedThreat>, Spots, Spot),
    ThreatsThenLemma(Vec<SavedThreat>, Back),
    Move(Spot, Back),
    Replies(Vec<SavedReply>, Spots),
    Parts(Vec<Back>),
    Narrow(Back),
    Dead(Spot, Back),
    Captured([Spot; 2], Back),
    Distant(Back),
    Image(u32, Back),
    Reversing(Vec<Back>, Vec<[Spot; 2]>),
    /// Breaker's hubs go by their numbers in the drawing, so the same game must always be drawn alike.
    Links(Option<[u32; 2]>, Vec<Back>),
    /// A motion goes by its number on the lattice, so the same game must always get the same coordinates.
    Moved(u32, Back),
}

#[derive(Serialize, Deserialize)]
pub struct SavedThreat {
    pub set: Spots,
    pub attack: Spot,
    pub answer: Spot,
}

#[derive(Serialize, Deserialize)]
pub struct SavedReply {
    pub lemma: Back,
    pub cell: Option<Spot>,
    pub except: Spots,
    pub also: Spots,
}

#[derive(Serialize, Deserialize)]
pub struct SavedNode {
    pub edges: Vec<(Spot, BySide<f32>)>,
    pub must_play: Spots,
    pub refutations: Vec<SavedRefutation>,
    /// The pieces, and the lemmas of those that are held.
    pub split: Option<(Vec<SavedPiece>, Vec<Back>)>,
    pub stabiliser: Vec<u32>,
    pub work: u64,
    pub is_planned: bool,
}

#[derive(Serialize, Deserialize)]
pub struct SavedRefutation {
    pub lemma: Back,
    pub spot: Option<Spot>,
    pub unanswered: Spots,
    pub answered: Spots,
}

#[derive(Serialize, Deserialize)]
pub enum SavedPiece {
    Part(Spots),
    Exchange(SavedThreat),
    Paired([Spot; 2]),
    Whole,
}

/// The position of a job. It is stored whole, since the search may have cut it down on the way there.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SavedPosition {
    pub key: u64,
    pub(super) phase: Phase,
    pub budget: u32,
    pub(super) stones: BySide<Spots>,
    pub(super) live: Spots,
    pub(super) sets: BySide<Vec<Spots>>,
    pub(super) touch: Vec<Spots>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(super) pairs: Vec<[Spot; 2]>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub(super) is_whole: bool,
}
