//! A sum of impartial games: a move is made in one piece of one part.

use std::collections::BTreeMap;
use std::fmt;

use serde::de::value::{MapAccessDeserializer, SeqAccessDeserializer};
use serde::de::{MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{ImpartialFault, Piece, Rules};
use crate::json_hash;

pub(super) const MOST_PARTS: usize = 1000;

/// In JSON it is the list of its parts, or `{"misere": PARTS}`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Game {
    pub parts: Vec<Part>,
    /// Whoever makes the last move loses. In normal play that player wins.
    pub misere: bool,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Tagged<P> {
    misere: P,
}

/// The pieces that share their rules.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Part {
    pub rules: Rules,
    /// Empty when only the rules are meant.
    pub pieces: Vec<Piece>,
}

/// Equal pieces are not told apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Move {
    /// Counting from 0.
    pub part: usize,
    pub from: Piece,
    pub to: Piece,
}

impl Game {
    /// The sum of these parts, in normal play.
    pub fn new(parts: Vec<Part>) -> Self {
        Game { parts, misere: false }
    }

    /// A `sentence` about this game, which then names the convention unless play is normal.
    pub fn qualify(&self, sentence: &str) -> String {
        match sentence.split_at_checked(1) {
            Some((first, rest)) if self.misere => format!("In misère play, {}{rest}", first.to_lowercase()),
            _ => sentence.into(),
        }
    }

    /// A graph may still have a cycle.
    pub fn validate(&self) -> Result<(), ImpartialFault> {
        if !(1..=MOST_PARTS).contains(&self.parts.len()) {
            return Err(ImpartialFault::BadSum);
        }
        self.parts.iter().try_for_each(|Part { rules, pieces }| {
            rules.validate()?;
            pieces
                .iter()
                .find(|&&piece| !rules.fits(piece))
                .map_or(Ok(()), |&it| Err(ImpartialFault::BadPiece(it)))
        })
    }

    /// The SHA-256 of a spelling that does not depend on the order of parts, heaps and nodes.
    pub fn hash(&self) -> String {
        let mut merged: BTreeMap<Rules, Vec<Piece>> = BTreeMap::new();
        for Part { rules, pieces } in &self.parts {
            let (rules, numbers) = match rules {
                Rules::Graph(graph) => {
                    let (graph, numbers) = graph.canonical();
                    (Rules::Graph(graph), Some(numbers))
                }
                other => (other.clone(), None),
            };
            merged.entry(rules).or_default().extend(pieces.iter().map(|&piece| match (piece, &numbers) {
                (Piece::One(node), Some(numbers)) => Piece::One(numbers[node as usize].into()),
                _ => piece.sorted(),
            }));
        }
        merged.values_mut().for_each(|pieces| pieces.sort_unstable());
        let parts = merged.into_iter().map(|(rules, pieces)| Part { rules, pieces }).collect();
        json_hash(&Game { parts, misere: self.misere })
    }

    /// Such as `5 -> 1,3`, or `nim@5 -> 2` in a sum of different games.
    pub fn describe(&self, Move { part, from, to }: Move) -> String {
        let rules = &self.parts[part].rules;
        let prefix = if self.parts.len() > 1 { format!("{rules}@") } else { String::new() };
        format!("{prefix}{} -> {}", rules.shown(from), rules.shown(to))
    }
}

impl Piece {
    /// The order of two heaps makes no difference to the play.
    pub fn sorted(self) -> Piece {
        match self {
            Piece::Two(a, b) if a > b => Piece::Two(b, a),
            piece => piece,
        }
    }
}

impl Serialize for Game {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.misere {
            true => Tagged { misere: &self.parts }.serialize(serializer),
            false => self.parts.serialize(serializer),
        }
    }
}

impl<'de> Deserialize<'de> for Game {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        // An untagged enum would hide what is wrong inside a part.
        struct EitherForm;

        impl<'de> Visitor<'de> for EitherForm {
            type Value = Game;

            fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str("a list of parts, or an object with that list as \"misere\"")
            }

            fn visit_seq<A: SeqAccess<'de>>(self, list: A) -> Result<Game, A::Error> {
                Vec::deserialize(SeqAccessDeserializer::new(list)).map(Game::new)
            }

            fn visit_map<A: MapAccess<'de>>(self, object: A) -> Result<Game, A::Error> {
                let Tagged { misere: parts } = Tagged::deserialize(MapAccessDeserializer::new(object))?;
                Ok(Game { parts, misere: true })
            }
        }

        deserializer.deserialize_any(EitherForm)
    }
}

/// Such as `nim@3,4+octal:0.77@10`, or `misère nim@3,4`.
impl fmt::Display for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(if self.misere { "misère " } else { "" })?;
        for (number, Part { rules, pieces }) in self.parts.iter().enumerate() {
            write!(f, "{}{rules}", if number > 0 { "+" } else { "" })?;
            for (number, &piece) in pieces.iter().enumerate() {
                write!(f, "{}{}", if number > 0 { ',' } else { '@' }, rules.shown(piece))?;
            }
        }
        Ok(())
    }
}
