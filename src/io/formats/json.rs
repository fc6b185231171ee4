//! Finds the reader of a JSON file: `kind` says what sort of game it is.

use serde::Deserialize;
use serde::de::IgnoredAny;

use crate::base::error::{InputError, bail_at};
use crate::base::json::{VERSION, syntax};
use crate::base::text::{line_at, quoted};
use crate::games::{AnyGame, conventions};

/// The fields that say how to read the rest.
#[derive(Deserialize)]
#[serde(expecting = "an object that describes a game")]
struct Envelope {
    version: Option<u32>,
    kind: Option<String>,
    convention: Option<IgnoredAny>,
    gamecert: Option<IgnoredAny>,
    incidences: Option<IgnoredAny>,
    nodes: Option<IgnoredAny>,
}

pub(super) fn read(text: &str) -> Result<AnyGame, InputError> {
    read_by_kind(text).map_err(|error| super::foreign::json(text).unwrap_or(error))
}

fn read_by_kind(text: &str) -> Result<AnyGame, InputError> {
    if text.trim_start().starts_with('[') {
        bail_at!(1, r#"a game is an object, such as {{"sets": [["a", "b"]]}}, and not a list"#);
    }
    let envelope = Envelope::deserialize(&mut serde_json::Deserializer::from_str(text)).map_err(syntax)?;
    let refuse = |field: &str, cause: &str| {
        let line = text.find(&format!("\"{field}\"")).map(|offset| line_at(text, offset));
        Err(InputError { line, ..InputError::new(cause) })
    };
    if envelope.gamecert.is_some() {
        return refuse("gamecert", "this is a certificate and not a game; `gamecert check` replays it");
    }
    if envelope.incidences.is_some() {
        return super::sets::hif::read(text).map(AnyGame::Positional);
    }
    if let Some(version) = envelope.version.filter(|&version| version != VERSION) {
        return refuse("version", &format!("version {version} is not known; only {VERSION} is"));
    }
    if envelope.kind.is_none() && envelope.nodes.is_some() {
        return refuse("nodes", r#"a game of nodes needs "kind": "arena" or "kind": "impartial""#);
    }
    let kind = envelope.kind.map_or("positional".into(), |kind| kind.trim().to_lowercase());
    if kind == "positional" && envelope.convention.is_some() {
        return conventions::json::read(text);
    }
    AnyGame::read_json(&kind, text).unwrap_or_else(|| {
        let known = AnyGame::json_kinds().join(", ");
        refuse("kind", &format!("there is no kind {}; the kinds are {known}", quoted(&kind)))
    })
}
