//! The module `gamecert._native`: the library's commands, with JSON going in and out. `gamecert/_native.pyi` has its
//! types, and the Python files beside that make it pleasant to use.

mod answer;
mod commands;
mod errors;
mod rules;
mod settings;
mod source;
mod supervise;
mod sweep;

use pyo3::prelude::*;

/// As in the binary. Python keeps its own allocator.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

#[pymodule]
fn _native(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add("VERSION", env!("CARGO_PKG_VERSION"))?;
    module.add_class::<answer::Answer>()?;
    module.add_class::<source::Source>()?;
    module.add_function(wrap_pyfunction!(answer::first_line, module)?)?;
    module.add_function(wrap_pyfunction!(answer::is_certificate, module)?)?;
    module.add_function(wrap_pyfunction!(answer::layout, module)?)?;
    module.add_function(wrap_pyfunction!(answer::write, module)?)?;
    module.add_function(wrap_pyfunction!(commands::check, module)?)?;
    module.add_function(wrap_pyfunction!(commands::run, module)?)?;
    module.add_function(wrap_pyfunction!(rules::by_rules, module)?)?;
    module.add_function(wrap_pyfunction!(source::families, module)?)?;
    module.add_function(wrap_pyfunction!(source::require_room, module)?)?;
    module.add_function(wrap_pyfunction!(sweep::csv, module)?)?;
    module.add_function(wrap_pyfunction!(sweep::members, module)?)?;
    module.add_function(wrap_pyfunction!(sweep::spread, module)?)?;
    module.add_function(wrap_pyfunction!(sweep::validate, module)?)?;
    module.add_function(wrap_pyfunction!(sweep::with_folder_opened, module)?)?;
    module.add_function(wrap_pyfunction!(supervise::settle, module)?)
}
