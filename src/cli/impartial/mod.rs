//! The commands on impartial games.
