//! Impartial games.
