//! Games that are given by their rules, and solved without listing their positions.
