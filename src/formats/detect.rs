//! Tells formats apart by their first line that is no comment. File names play no part.

use super::{Format, cnf, format_names};
use crate::input::{InputError, quoted};

pub(super) fn detect(text: &str) -> Result<Format, InputError> {
    let mut lines = (1..).zip(text.lines().map(str::trim));
    let (number, line) = lines
        .find(|(_, line)| !line.is_empty() && !line.starts_with('%') && !cnf::is_comment(line))
        .ok_or_else(|| InputError::new("there is no game here: the text is empty or all comments"))?;
    if line.starts_with(['{', '[']) {
        return Ok(Format::Json);
    }
    if line.starts_with('#') {
        return Ok(Format::Pg);
    }
    let words: Vec<String> = line.split_whitespace().take(2).map(str::to_lowercase).collect();
    let words: Vec<&str> = words.iter().map(String::as_str).collect();
    let other = match words[..] {
        ["p", "cnf"] => return Ok(Format::Cnf),
        ["p", "hs"] => "a PACE hitting set instance".into(),
        ["p", "edge" | "col"] => "a DIMACS graph".into(),
        ["parity", _] => "a PGSolver arena".into(),
        _ if words.iter().all(|word| word.parse::<u64>().is_ok()) => {
            "hMETIS, a plain list of sets, or CNF with no `p cnf` header".into()
        }
        _ => format!("no known format, as it starts with {}", quoted(line)),
    };
    Err(InputError::at(
        number,
        format!("this looks like {other}; the formats that can be read are {}", format_names()),
    ))
}
