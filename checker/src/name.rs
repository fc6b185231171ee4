//! How a name from a certificate stands in a sentence.

/// A single word of plain ASCII stays as it is. Any other name is quoted and escaped, so that it can neither pass
/// for a part of the claim nor steer a terminal.
pub(crate) fn shown(name: &str) -> String {
    let is_plain = |c: char| c.is_ascii_graphic() && !matches!(c, '"' | '\\');
    if !name.is_empty() && name.chars().all(is_plain) { name.into() } else { format!("{name:?}") }
}
