//! PyRat.
