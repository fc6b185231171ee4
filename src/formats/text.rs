//! From bytes as people save them to clean text, in the one place that all readers share.

use std::io::Read;

use crate::input::InputError;

/// A bound on the text, so that a small compressed file cannot exhaust memory.
const MAX_BYTES: u64 = 1 << 30;

/// Undoes gzip, zstd, UTF-16, byte-order marks and foreign line ends. Lines keep their numbers.
pub fn read_text(source: impl Read) -> Result<String, InputError> {
    let mut bytes = read_bounded(source)?;
    match bytes[..] {
        [0x1f, 0x8b, ..] => bytes = read_bounded(flate2::bufread::MultiGzDecoder::new(&bytes[..]))?,
        // The second form is a skippable frame, with which parallel compressors start.
        [0x28, 0xb5, 0x2f, 0xfd, ..] | [0x50..=0x5f, 0x2a, 0x4d, 0x18, ..] => {
            bytes = read_bounded(zstd::Decoder::with_buffer(&bytes[..])?)?;
        }
        _ => {}
    }
    let mut text = decode(bytes)?;
    if text.contains('\r') {
        text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace('\r', "\n");
    }
    if text.contains('\u{feff}') {
        // Joined files have a mark at the start of each part.
        text = text.trim_start_matches('\u{feff}').replace("\n\u{feff}", "\n");
    }
    // DOS editors end a file with Ctrl-Z.
    text.truncate(text.trim_end_matches('\u{1a}').len());
    match text.find('\0') {
        Some(offset) => Err(InputError::at(line_at(&text, offset), "this is binary data, not text")),
        None => Ok(text),
    }
}

/// The number of the line that holds the byte at `offset`.
pub(super) fn line_at(text: &str, offset: usize) -> usize {
    1 + text.as_bytes()[..offset].iter().filter(|&&byte| byte == b'\n').count()
}

fn read_bounded(source: impl Read) -> Result<Vec<u8>, InputError> {
    let mut bytes = Vec::with_capacity(1 << 13);
    if source.take(MAX_BYTES + 1).read_to_end(&mut bytes)? as u64 > MAX_BYTES {
        return Err(InputError::new("the text is longer than the limit of 1 GiB"));
    }
    Ok(bytes)
}

fn decode(bytes: Vec<u8>) -> Result<String, InputError> {
    match bytes[..] {
        [0xff, 0xfe, ..] | [1..=127, 0, ..] => decode_utf16(&bytes, u16::from_le_bytes),
        [0xfe, 0xff, ..] | [0, 1..=127, ..] => decode_utf16(&bytes, u16::from_be_bytes),
        // Latin-1 gives each byte its own letter, so names that differ in the file still differ.
        _ => Ok(String::from_utf8(bytes).unwrap_or_else(|error| {
            let bytes = error.as_bytes();
            bytes
                .strip_prefix("\u{feff}".as_bytes())
                .unwrap_or(bytes)
                .iter()
                .copied()
                .map(char::from)
                .collect()
        })),
    }
}

fn decode_utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> Result<String, InputError> {
    let (pairs, rest) = bytes.as_chunks();
    let text: Result<String, _> = char::decode_utf16(pairs.iter().copied().map(unit)).collect();
    text.ok()
        .filter(|_| rest.is_empty())
        .ok_or_else(|| InputError::new("the UTF-16 text is damaged or cut short"))
}
