//! What a command has found. Its parts become Python values only when they are asked for.

use std::io::BufRead;
use std::path::PathBuf;
use std::sync::{Mutex, PoisonError};

use gamecert::board::Board;
use gamecert::checker::decompressed;
use gamecert::game::Game;
use gamecert::internal::storage;
use gamecert::rules::Verdict;
use gamecert::{Check, Limits, Report};
use pyo3::prelude::*;
use pyo3::types::PyBytes;
use serde::Serialize;

use crate::commands::opened;
use crate::errors::bad_input;
use crate::rules::{self, Position};

/// Of a certificate's first line. A game that is longer than this is too large to draw.
const MOST_HEADER_BYTES: u64 = 1 << 20;

#[derive(Serialize)]
#[serde(untagged)]
#[allow(clippy::large_enum_variant, reason = "a call makes one")]
pub enum Found {
    Report(Report),
    Check(Check),
    Text(String),
    /// Of a game by its rules, solved or checked.
    Strategy {
        #[serde(flatten)]
        report: Report,
        positions: Option<usize>,
        #[serde(skip_serializing_if = "Option::is_none")]
        valid: Option<bool>,
        #[serde(skip)]
        verdict: Option<Verdict<Position>>,
    },
}

#[pyclass(frozen, module = "gamecert._native")]
pub struct Answer {
    found: Found,
    #[pyo3(get)]
    notes: Vec<String>,
    /// A spool has one reader at a time.
    reading: Mutex<()>,
}

/// The fields that cost little. The hash of a large game takes seconds.
#[derive(Serialize)]
struct Brief<'a> {
    #[serde(flatten)]
    answer: &'a gamecert::Answer,
    reason: Option<&'a str>,
    checked: bool,
}

impl Answer {
    pub fn new(found: Found, limits: &Limits) -> Self {
        Answer { found, notes: limits.progress.take_notes(), reading: Mutex::new(()) }
    }

    fn answer(&self) -> Option<&gamecert::Answer> {
        match &self.found {
            Found::Report(report) | Found::Strategy { report, .. } => Some(report),
            Found::Check(check) => Some(check),
            Found::Text(_) => None,
        }
    }

    /// `None` if there is no certificate.
    fn read<T: Send>(
        &self,
        py: Python<'_>,
        use_text: impl FnOnce(&mut dyn BufRead) -> PyResult<T> + Send,
    ) -> PyResult<Option<T>> {
        let (Found::Report(report) | Found::Strategy { report, .. }) = &self.found else { return Ok(None) };
        py.detach(|| {
            let _alone = self.reading.lock().unwrap_or_else(PoisonError::into_inner);
            match &report.spool {
                Some(spool) => use_text(&mut spool.reader().map_err(bad_input)?).map(Some),
                None => report.certificate.as_deref().map(|mut text| use_text(&mut text)).transpose(),
            }
        })
    }
}

#[pymethods]
impl Answer {
    #[getter]
    fn wins(&self) -> Option<bool> {
        self.answer()?.wins
    }

    #[getter]
    fn rejection(&self) -> Option<&str> {
        let Found::Check(check) = &self.found else { return None };
        check.error.as_deref().filter(|_| check.valid == Some(false))
    }

    #[getter]
    fn sentence(&self) -> &str {
        self.answer().map_or("", |answer| &answer.sentence)
    }

    /// The answer on one line.
    fn row(&self) -> String {
        self.answer().map(gamecert::Answer::row).unwrap_or_default()
    }

    #[getter]
    fn lrat(&self) -> Option<&str> {
        let Found::Report(report) = &self.found else { return None };
        report.lrat.as_deref()
    }

    fn text(&self, py: Python<'_>) -> String {
        py.detach(|| match &self.found {
            Found::Report(report) | Found::Strategy { report, .. } => report.to_string(),
            Found::Check(check) => check.to_string(),
            Found::Text(text) => text.clone(),
        })
    }

    fn brief(&self) -> PyResult<String> {
        let (reason, checked) = match &self.found {
            Found::Report(report) | Found::Strategy { report, .. } => {
                (report.reason.as_deref(), report.checked)
            }
            Found::Check(check) => (check.error.as_deref(), check.valid == Some(true)),
            Found::Text(_) => (None, false),
        };
        serde_json::to_string(&self.answer().map(|answer| Brief { answer, reason, checked }))
            .map_err(bad_input)
    }

    fn fields(&self, py: Python<'_>) -> PyResult<String> {
        py.detach(|| serde_json::to_string(&self.found)).map_err(bad_input)
    }

    fn certificate<'py>(&self, py: Python<'py>) -> PyResult<Option<Bound<'py, PyBytes>>> {
        let mut bytes = vec![];
        Ok(self.read(py, |text| Ok(text.read_to_end(&mut bytes)?))?.map(|_| PyBytes::new(py, &bytes)))
    }

    fn first_line(&self, py: Python<'_>) -> PyResult<Option<String>> {
        Ok(self.read(py, |text| Ok(header(text)))?.flatten())
    }

    fn move_at(&self, position: Bound<'_, PyAny>) -> PyResult<Option<String>> {
        let Found::Strategy { verdict: Some(verdict), .. } = &self.found else { return Ok(None) };
        rules::move_at(verdict, position)
    }

    /// False if there is no certificate.
    fn save(&self, py: Python<'_>, path: PathBuf) -> PyResult<bool> {
        Ok(self.read(py, |text| storage::write(&path, text).map_err(bad_input))?.is_some())
    }
}

fn header(text: impl BufRead) -> Option<String> {
    let mut line = String::new();
    text.take(MOST_HEADER_BYTES).read_line(&mut line).ok()?;
    line.ends_with('\n').then_some(line)
}

#[pyfunction]
pub fn first_line(certificate: &Bound<'_, PyAny>) -> PyResult<Option<String>> {
    Ok(header(decompressed(opened(certificate)?)?))
}

#[pyfunction]
pub fn is_certificate(path: PathBuf) -> bool {
    gamecert::play::Exhibit::is_certificate(&path)
}

/// Where the cells of a certificate's game lie, as JSON. `None` if it has no cells.
#[pyfunction]
pub fn layout(game: &str) -> Option<String> {
    let game = serde_json::from_str::<Game>(game).ok().filter(|game| game.validate().is_ok())?;
    serde_json::to_string(&Board::of(&game)).ok()
}

/// Whole or not at all, and compressed if the name says so.
#[pyfunction]
pub fn write(py: Python<'_>, path: PathBuf, bytes: &[u8]) -> PyResult<()> {
    py.detach(|| storage::write(&path, bytes)).map_err(bad_input)
}
