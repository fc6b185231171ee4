//! Decides finite two-player games, and proves each answer with a certificate that [`checker`] replays.
//!
//! A [`Request`] has the flags of the command line as fields and its commands as methods. It takes a game of any kind,
//! by name or as a value, and gives a [`Report`] with the fields of `--json`:
//!
//! ```
//! use gamecert::{Limits, Request};
//!
//! let (mut request, limits) = (Request::default(), Limits::default());
//! request.options.shortest = true;
//! let report = request.solve("mnk:3,3,3", &limits)?;
//! assert_eq!((report.wins, report.moves), (Some(true), Some(4)));
//!
//! let certificate = std::io::Cursor::new(report.certificate.unwrap());
//! assert_eq!(request.check(Some("mnk:3,3,3".into()), certificate, &limits)?.valid, Some(true));
//! # Ok::<(), gamecert::SolveError>(())
//! ```
//!
//! Each kind also has functions on its own types, which give a [`Solution`]. For positional games that is [`solve()`]:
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
//! let proved: gamecert::Proved = gamecert::check(&solution.certificate[..])?;
//! assert!(proved.claim().starts_with("Maker wins"));
//! let _: gamecert::Rejection = gamecert::check(&solution.certificate[1..]).unwrap_err();
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! For these functions a limit that is reached is an error, never a verdict:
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
//! | A game with rules of your own; one that is listed in full | [`rules`]; [`arena`] |
//! | Avoidance games and games of offers | [`input::Convention`] |
//! | Heap games, PyRat, the infinite board | [`impartial`], [`pyrat`], [`plane`] |
//! | Colourings and pairings; criteria | [`hypergraph`]; [`theory`] |
//! | Outcome classes; the mistakes in a line of play | [`study`] |
//! | Files, families and ranges | [`input`], [`formats`], [`families`] |
//! | Playing and showing a proof | [`play`], [`view`], [`board`] |
//! | Formulas for SAT and QBF solvers | [`encode`], [`external`] |
//! | Testing another solver; timing this one | [`audit`], [`sample`]; [`bench`](mod@bench) |
//! | One proof on many machines | [`split`] |

mod api;
pub mod audit;
mod base;
pub mod bench;
mod driver;
mod games;
mod io;
mod show;

pub use api::{Check, Encoded, Round, open_file};
pub use base::spool::Spool;
pub use base::{external, limits};
pub use driver::{
    Answer, Details, FormulaKind, FormulaOptions, Move, Options, Picture, Player, Report, Request, Solution,
    SolveError,
};
pub use gamecert_check as checker;
pub use gamecert_check::positional::Question;
pub use gamecert_check::{Proved, Rejection, check, game};
pub use games::positional::solve::solve;
pub use games::positional::{board, encode, hypergraph, minimal, minimax, sample, split, theory};
pub use games::{AnyGame, arena, impartial, plane, pyrat, rules};
pub use io::{Source, families, formats, load};
pub use limits::Limits;
pub use show::{play, view};

/// What a user names, and the rules that change it.
pub mod input {
    pub use crate::base::error::InputError;
    pub use crate::driver::{Bias, Convention, Role, Rules, SideName};
    pub use crate::games::AnyGame;
    pub use crate::games::positional::rules::{end_after, parse_share};
    pub use crate::io::{Source, Sources, Stream, load, with_folders_opened};
}

/// The class of a game, and the explanation of a line of play.
pub mod study {
    pub use crate::api::{Class, ClassDetails, LineDetails, Ply, Start};
}

/// The engines for positional games, and the types that the solutions of all kinds share.
pub mod solve {
    pub use crate::base::certificate::replay;
    pub use crate::base::sat::Backend;
    pub use crate::driver::{CrossCheck, EngineKind, Evidence, Options, Solution, SolveError, Technique};
    pub use crate::games::positional::solve::{decode, solve};
}

/// For the binary and the tests alone. These may change in any release.
#[doc(hidden)]
pub mod internal {
    pub use crate::base::{spreadsheet, storage, text, watchdog};
    pub use crate::games::positional::as_arena::of_positional;
    pub use crate::games::positional::{engine, proof, qbf, sat, search};
}

/// Runs the examples of the manual as tests.
#[cfg(doctest)]
#[doc = include_str!("../docs/library.md")]
struct Manual;
