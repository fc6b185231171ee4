//! Why an input was refused, and where.

use std::fmt;

use crate::checker::arena::ArenaFault;
use crate::game::InvalidGame;

/// Prints as `game.pg:12: the cause`, leaving out the parts of the place that are not known.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct InputError {
    /// The file or the family.
    pub origin: Option<String>,
    /// Counting from 1.
    pub line: Option<usize>,
    pub cause: String,
}

impl InputError {
    pub(crate) fn new(cause: impl Into<String>) -> Self {
        InputError { origin: None, line: None, cause: cause.into() }
    }

    pub(crate) fn at(line: usize, cause: impl Into<String>) -> Self {
        InputError { line: Some(line), ..InputError::new(cause) }
    }

    /// An origin that is known already is the more exact one, and stays.
    pub(crate) fn of(self, origin: &str) -> Self {
        InputError { origin: self.origin.or_else(|| Some(origin.into())), ..self }
    }
}

impl fmt::Display for InputError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (&self.origin, self.line) {
            (Some(origin), Some(line)) => write!(f, "{origin}:{line}: "),
            (Some(origin), None) => write!(f, "{origin}: "),
            (None, Some(line)) => write!(f, "line {line}: "),
            (None, None) => Ok(()),
        }?;
        f.write_str(&self.cause)
    }
}

impl std::error::Error for InputError {}

impl From<std::io::Error> for InputError {
    fn from(error: std::io::Error) -> Self {
        InputError::new(format!("cannot be read: {error}"))
    }
}

impl From<InvalidGame> for InputError {
    fn from(error: InvalidGame) -> Self {
        InputError::new(error.to_string())
    }
}

impl From<ArenaFault> for InputError {
    fn from(error: ArenaFault) -> Self {
        InputError::new(error.to_string())
    }
}

/// The user's text, made safe and short enough for a message.
pub(crate) fn quoted(text: &str) -> String {
    match text.char_indices().nth(60) {
        Some((end, _)) => format!("{:?}...", &text[..end]),
        None => format!("{text:?}"),
    }
}

/// The known word that `typed` most resembles, if it resembles any.
pub(crate) fn closest<'a>(typed: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let typed: String = typed.chars().take(60).flat_map(char::to_lowercase).collect();
    let distances = known.into_iter().map(|word| (strsim::osa_distance(&typed, &word.to_lowercase()), word));
    distances
        .filter(|&(distance, word)| distance <= word.len().div_ceil(3).min(word.len() - 1))
        .min()
        .map(|(_, word)| word)
}
