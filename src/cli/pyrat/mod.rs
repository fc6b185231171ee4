//! The commands on PyRat.
