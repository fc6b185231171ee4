//! Where a game comes from.

use std::path::PathBuf;

use gamecert::families::FAMILIES;
use gamecert::formats::{self, Format};
use gamecert::input::Sources;
use gamecert::internal::storage;
use pyo3::prelude::*;

use crate::errors::bad_input;

#[pyclass(frozen, module = "gamecert._native")]
pub struct Source(pub gamecert::Source);

#[pymethods]
impl Source {
    #[staticmethod]
    fn named(name: PathBuf, format: Option<&str>) -> PyResult<Self> {
        let format = format.map(str::parse).transpose().map_err(bad_input)?;
        Ok(Source(gamecert::Source::named(name, format)))
    }

    /// The user has never seen this text, so an error names no line of it.
    #[staticmethod]
    fn from_json(py: Python<'_>, text: &str) -> PyResult<Self> {
        let game = py.detach(|| formats::read(text.as_bytes(), Some(Format::Json)));
        Ok(Source(game.map_err(|error| bad_input(error.cause))?.into()))
    }

    #[staticmethod]
    fn on_graph(
        name: &str,
        vertices: Vec<String>,
        edges: Vec<(usize, usize)>,
        arguments: Vec<String>,
    ) -> PyResult<Self> {
        let family =
            FAMILIES.iter().find(|it| it.name() == name).ok_or_else(|| bad_input("no such family"))?;
        gamecert::Source::on_graph(family, vertices, edges, arguments).map(Source).map_err(bad_input)
    }
}

/// How each family is written, what it is, and which parts of a graph are its cells.
#[pyfunction]
pub fn families() -> Vec<(&'static str, &'static str, Option<&'static str>)> {
    let cells = |on_vertices| if on_vertices { "vertices" } else { "edges" };
    FAMILIES
        .iter()
        .map(|it| (it.usage, it.about, it.is_on_graph().then(|| cells(it.has_vertex_cells()))))
        .collect()
}

/// Finds out before the work whether `path` can be written, with no harm to the `others`. Those may be families.
#[pyfunction]
pub fn require_room(path: PathBuf, others: Vec<PathBuf>) -> PyResult<()> {
    let mut files = others.iter().flat_map(|other| Sources::files(other));
    files.try_for_each(|file| storage::require_distinct(&path, file)).map_err(bad_input)?;
    storage::require_writable(&path).map_err(bad_input)
}
