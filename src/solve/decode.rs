//! Turns a SAT solver's model of an expanded formula into a checked certificate.

use super::tasks::Tasks;
use super::{EngineKind, Options, Solution, SolveError, conclude, on_deep_stack};
use crate::encode::Encoder;
use crate::limits::Limits;
use crate::outside::Model;

/// Proves the win that `model` describes. It must satisfy the DIMACS formula of `encoder`.
pub fn decode(encoder: &Encoder, model: &Model, limits: &Limits) -> Result<Solution, SolveError> {
    let (game, options, engine) = (encoder.game, Options::default(), EngineKind::Sat);
    on_deep_stack(game, || {
        let tasks = Tasks::new(game, engine, &options, limits).run_by(Box::new(encoder.strategy(model)?));
        conclude(tasks, game, encoder.question, &options, limits)
    })
}
