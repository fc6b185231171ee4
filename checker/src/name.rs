//! How a name from a certificate stands in a sentence.

/// A single word of plain ASCII that leaves no quote open stays as it is. Any other name is quoted and escaped, so
/// that it can neither pass for a part of the claim nor steer a terminal.
pub(crate) fn shown(name: &str) -> String {
    let is_word = !name.is_empty() && name.chars().all(|c| c.is_ascii_graphic() && c != '\\');
    if is_word && name.matches('"').count().is_multiple_of(2) { name.into() } else { format!("{name:?}") }
}
