//! Tests other solvers against certified answers.
