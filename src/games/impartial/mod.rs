//! Impartial games: Grundy values, their periods, sums, and the winning moves, in normal and in misère play.
//!
//! ```
//! use gamecert::input::AnyGame;
//! use gamecert::{families, impartial};
//!
//! let AnyGame::Impartial(game) = families::build("nim@3,4,5")? else { unreachable!() };
//! let solution = impartial::solve(&game, Default::default(), &Default::default(), &Default::default())?;
//! let (strategy, start) = (&solution.strategy, solution.strategy.start());
//! let next = strategy.play(&start, strategy.winning_move(&start).unwrap()).unwrap();
//! assert_eq!(strategy.name(&next), "1,4,5");
//! assert_eq!((strategy.moves(&next).count(), strategy.winning_move(&next)), (10, None));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod answer;
mod graph;
mod json;
mod kind;
mod listing;
mod misere;
mod period;
mod pieces;
mod position;
mod sequence;
mod sieve;
mod solve;
mod strategy;
mod tables;
mod unfold;
mod wythoff;

pub use answer::{NamedPiece, PartDetails, PositionDetails, WinningMove};
pub(crate) use kind::grundy;
pub use listing::ValuesDetails;
pub use pieces::read_count;
pub(crate) use pieces::read_pieces;
pub use position::Position;
use solve::is_mirror;
pub use solve::{Analysis, solve, values};
pub use strategy::Strategy;
#[doc(hidden)]
pub use unfold::first_nodes;
pub use unfold::to_arena;
