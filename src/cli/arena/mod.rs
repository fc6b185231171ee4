//! The commands on arenas.
