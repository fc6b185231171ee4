//! The library's errors, as the exceptions of `gamecert/_errors.py`.

use gamecert::SolveError;
use gamecert::internal::text::printable;
use pyo3::{PyErr, import_exception};

import_exception!(gamecert._errors, InputError);
import_exception!(gamecert._errors, LimitReached);
import_exception!(gamecert._errors, Rejected);
import_exception!(gamecert._errors, SolverError);

pub fn bad_input(cause: impl ToString) -> PyErr {
    InputError::new_err(printable(&cause.to_string()))
}

pub fn exception(error: SolveError) -> PyErr {
    let message = printable(&error.to_string());
    match error {
        _ if error.is_bad_input() => InputError::new_err(message),
        SolveError::Stopped(_) => LimitReached::new_err(message),
        SolveError::NotProved(_) => Rejected::new_err(message),
        _ => SolverError::new_err(message),
    }
}
