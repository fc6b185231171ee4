//! Decides finite two-player games, and proves each answer with a certificate that [`checker`] replays.
//!
//! Build a game, solve it, and check the certificate:
//!
//! ```
//! use gamecert::game::{Cell, Game, Goal};
//! use gamecert::{Limits, Options, Question};
//!
//! // Maker wants a and b, or a and c.
//! let [a, b, c] = [0, 1, 2].map(Cell::new);
//! let names = ["a", "b", "c"].map(String::from).to_vec();
//! let game = Game::new(names, Goal::Fill { sets: vec![vec![a, b], vec![a, c]] });
//!
//! let solution = gamecert::solve(&game, Question::default(), &Options::default(), &Limits::default())?;
//! assert!(solution.statement.answer.wins);
//! assert_eq!(solution.first_move, Some(a));
//!
//! // Whoever gets the certificate needs only the checker, which is a crate of its own.
//! let proved = gamecert::check(&solution.certificate[..])?;
//! assert!(proved.claim().starts_with("Maker wins"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! [`load`] takes a file or a family, as the command line does. A limit that is reached is an error, never a verdict:
//!
//! ```
//! use gamecert::{Limits, Options, Question, SolveError, limits::Stop};
//!
//! let game = gamecert::load("hex:11", None)?.positional()?;
//! let mut limits = Limits::default();
//! limits.deadline = Some(std::time::Instant::now());
//! let result = gamecert::solve(&game, Question::default(), &Options::default(), &limits);
//! assert!(matches!(result, Err(SolveError::Stopped(Stop::Timeout))));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! | For | See |
//! |---|---|
//! | A game with rules of your own | [`arena`] |
//! | Heap games, PyRat, the infinite board | [`impartial`], [`pyrat`], [`plane`] |
//! | Colourings and pairings; criteria | [`hypergraph`]; [`theory`] |
//! | Formulas for SAT and QBF solvers | [`encode`] |
//! | Testing another solver | [`audit`], [`sample`] |
//! | One proof on many machines | [`split`] |

// The hidden modules are public only for the binary and the tests, and may change in any release.
pub mod arena;
pub mod audit;
pub mod board;
mod cnf;
mod contest;
pub mod encode;
#[doc(hidden)]
pub mod engine;
pub mod families;
pub mod formats;
pub mod hypergraph;
pub mod impartial;
pub mod input;
pub mod limits;
mod lines;
pub mod minimal;
pub mod minimax;
mod mix;
pub mod outside;
pub mod plane;
pub mod play;
mod printable;
#[doc(hidden)]
pub mod proof;
pub mod pyrat;
#[doc(hidden)]
pub mod qbf;
pub mod sample;
#[doc(hidden)]
pub mod sat;
#[doc(hidden)]
pub mod search;
pub mod solve;
pub mod split;
#[doc(hidden)]
pub mod storage;
mod symmetry;
pub mod theory;
pub mod view;

pub use gamecert_check as checker;
pub use gamecert_check::game;
pub use gamecert_check::positional::Question;
pub use gamecert_check::{Proved, Rejection, check};
pub use input::load;
pub use limits::Limits;
pub use printable::printable;
pub use solve::{Options, Solution, SolveError, solve};
