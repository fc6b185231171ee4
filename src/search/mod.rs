//! The `search` engine.
