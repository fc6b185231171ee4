//! The techniques that can be switched off, to measure what each is worth and to test the search without it.

use crate::base::named::named_enum;

named_enum! {
    /// docs/search.md describes each. None of them changes an answer.
    pub enum Technique as "techniques" {
        Threats = "threats",
        Pairing = "pairing",
        Potential = "potential",
        Covers = "covers",
        Pieces = "pieces",
        Commitments = "commitments",
        Supersets = "supersets",
        Domination = "domination",
        Filling = "filling",
        Connections = "connections",
        Reversal = "reversal",
        Library = "library",
        Symmetry = "symmetry",
        Translation = "translation",
        Model = "model",
        Cuts = "cuts",
    }
}

impl Technique {
    pub(crate) fn bit(self) -> u32 {
        1 << self as u32
    }
}
