//! What `gamecert/_sweep.py` shares with the command line's sweeps: ranges, folders and CSV.

use std::path::PathBuf;

use gamecert::families;
use gamecert::input::{Sources, with_folders_opened};
use gamecert::internal::spreadsheet;
use pyo3::prelude::*;
use serde_json::Value;

use crate::errors::bad_input;
use crate::settings::Settings;
use crate::source::Source;

/// The files of a folder, or else the name itself.
#[pyfunction]
pub fn with_folder_opened(name: PathBuf) -> PyResult<Vec<PathBuf>> {
    with_folders_opened(&[name]).map_err(bad_input)
}

/// The games that a name stands for, each with its own name and its line of graph6. If it `holds`, a file is read now.
#[pyfunction]
pub fn members(
    py: Python<'_>,
    name: PathBuf,
    format: Option<&str>,
    holds: bool,
) -> PyResult<Vec<(String, Option<String>, Source)>> {
    let format = format.map(str::parse).transpose().map_err(bad_input)?;
    let sources = match py.detach(|| Sources::find(name, format)).map_err(bad_input)? {
        // A game of a sweep may be loaded more than once.
        Sources::One(source) if holds || source.is_read_once() => {
            vec![py.detach(|| source.held(&Default::default())).map_err(bad_input)?]
        }
        Sources::One(source) => vec![source],
        Sources::Series(series) => series,
    };
    Ok(sources.into_iter().map(|it| (it.name().into(), it.graph6().map(Into::into), Source(it))).collect())
}

/// Finds the faults of the settings that would refuse every game.
#[pyfunction]
pub fn validate(settings: &str) -> PyResult<()> {
    Settings::read(settings)?.request().map(drop)
}

/// The values of a range, such as `1:1..4`.
#[pyfunction]
pub fn spread(text: &str) -> PyResult<Vec<String>> {
    families::spread(text).map_err(bad_input)
}

/// `rows` is a list of objects in JSON.
#[pyfunction]
pub fn csv(keys: Vec<String>, rows: &str) -> PyResult<String> {
    let rows: Vec<Value> = serde_json::from_str(rows).map_err(bad_input)?;
    let keys = Vec::from_iter(keys.iter().map(String::as_str));
    Ok(rows.iter().fold(spreadsheet::heading(&keys), |text, row| text + &spreadsheet::row(&keys, row)))
}
