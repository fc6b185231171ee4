//! The text of a certificate of any kind: one JSON value a line, the header first.

use serde::Serialize;

use crate::checker::Header;

pub fn push_line(text: &mut Vec<u8>, value: &impl Serialize) {
    serde_json::to_writer(&mut *text, value).expect("writing to memory cannot fail");
    text.push(b'\n');
}

pub fn line(value: impl Serialize) -> Vec<u8> {
    let mut text = vec![];
    push_line(&mut text, &value);
    text
}

pub fn first_line(kind: &str, statement: impl Serialize) -> Vec<u8> {
    line(Header::new(kind, statement))
}

/// The lines after the first.
pub fn count_steps(certificate: &[u8]) -> usize {
    certificate.iter().filter(|&&byte| byte == b'\n').count().saturating_sub(1)
}
