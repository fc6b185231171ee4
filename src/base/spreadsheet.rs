//! JSON objects as rows of CSV, in which names stay text.

use serde_json::Value;

use super::text::printable;

pub fn heading(keys: &[&str]) -> String {
    line(keys.iter().map(|&key| key.into()))
}

pub fn row(keys: &[&str], fields: &Value) -> String {
    line(keys.iter().map(|&key| cell(key, &fields[key])))
}

fn line(cells: impl Iterator<Item = String>) -> String {
    let mut writer = csv::Writer::from_writer(vec![]);
    writer.write_record(cells).expect("writing to memory cannot fail");
    String::from_utf8_lossy(&writer.into_inner().expect("writing to memory cannot fail")).into()
}

/// Lists and objects stay JSON.
fn cell(key: &str, value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(text) if key != "game_hash" && !stays_text(text) => format!("'{}", printable(text)),
        Value::String(text) => printable(text),
        other => printable(&other.to_string()),
    }
}

/// Whether a spreadsheet leaves it alone. It runs `=1+1`, and reads `1-2`, `1:2`, `007`, `mar1` and `true` as values.
fn stays_text(text: &str) -> bool {
    const VALUES: &str =
        "true false january february march april may june july august september october november december";
    let word = text.split(|c: char| !c.is_alphabetic()).next().unwrap_or_default().to_lowercase();
    let is_value = word.len() >= 3 && VALUES.split(' ').any(|value| value.starts_with(&word));
    !word.is_empty() && !is_value
}
