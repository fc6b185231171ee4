//! The outcome class of a game: who wins it with each side starting.

use gamecert_check::convention::Convention;
use gamecert_check::game::Side;
use serde::{Serialize, Serializer};

use super::bundle::{Ask, Studied, board, on_board, title};
use crate::driver::{Answer, Details, Move, Player, Request, Rules, SolveError, bail_unfit};
use crate::games::AnyGame;

/// Who wins, whichever side starts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Class {
    /// The side that starts.
    First,
    /// The side that does not.
    Second,
    #[serde(untagged)]
    Always(Player),
}

/// What [`Request::classify`] adds to an answer.
///
/// ```
/// use gamecert::study::{Class, ClassDetails};
///
/// let mut request = gamecert::Request::default();
/// request.classify = true;
/// let report = request.solve("domination:path-3", &Default::default())?;
/// assert_eq!(report.details::<ClassDetails>().unwrap().class, Some(Class::First));
/// # Ok::<(), gamecert::SolveError>(())
/// ```
#[derive(Debug, Serialize)]
#[non_exhaustive]
pub struct ClassDetails {
    /// `None` if a limit has left the second start open.
    pub class: Option<Class>,
    /// Maker's start, and then Breaker's.
    #[serde(serialize_with = "by_starter")]
    pub starts: [Start; 2],
    /// Those of the game's own start.
    #[serde(flatten)]
    own: Option<Box<dyn Details>>,
}

/// The answer to the request's question, with one side starting. The fields are as in [`Answer`].
#[derive(Debug, Serialize)]
#[non_exhaustive]
pub struct Start {
    #[serde(skip)]
    pub starter: Player,
    pub wins: Option<bool>,
    pub first_move: Option<Move>,
    pub moves: Option<u32>,
    #[serde(skip)]
    words: String,
}

pub(super) fn classify(game: &AnyGame, request: &Request, ask: &mut Ask) -> Result<Studied, SolveError> {
    let (own_board, kind) = (board(game, "classify")?, game.as_kind());
    if own_board.breaker_sets.is_some()
        || matches!(game, AnyGame::Convention(game) if game.convention == Convention::AvoiderAvoider)
    {
        bail_unfit!(
            "the setting `classify` has no class for a game that can be drawn; use the setting `outcome`"
        );
    }
    let starter = own_board.schedule.mover(0);
    let other_board = Rules { first: Some(!starter), ..Rules::default() }.apply(own_board.clone())?;
    let mut answer = ask(game, request)?;
    let (other, stop) = match ask(&on_board(game, other_board), request) {
        Err(SolveError::Stopped(stop)) => (Answer::default(), Some(stop)),
        other => (other?, None),
    };
    let player = request.player.unwrap_or(kind.usual_player());
    let winner = |answer: &Answer| answer.wins.map(|wins| if wins { player } else { !player });
    let name = |side| title(request.role(game, side));
    let starts = Side::BOTH.map(|side| {
        let its = if side == starter { &answer } else { &other };
        let words = format!("{} first: {}", name(side), its.wins.map_or("unknown.", |_| &its.sentence));
        Start {
            starter: kind.player(side),
            wins: its.wins,
            first_move: its.first_move.clone(),
            moves: its.moves,
            words,
        }
    });
    let (class, sentence) = match (winner(&answer), winner(&other)) {
        (Some(one), Some(two)) if one == two => {
            (Some(Class::Always(kind.player(one))), format!("{} wins, whoever starts", name(one)))
        }
        (Some(one), Some(_)) if one == starter => (Some(Class::First), "The first player wins".into()),
        (Some(_), Some(_)) => (Some(Class::Second), "The second player wins".into()),
        _ => (None, format!("Only the game with {} first is decided", name(starter))),
    };
    let bound = request.within.map(|bound| format!(", if {} must win by move {bound}", name(player)));
    let caveat = if request.options.no_check { "By the engine's word alone: " } else { "" };
    answer.sentence = format!("{caveat}{sentence}{}.", bound.unwrap_or_default());
    answer.details = Some(Box::new(ClassDetails { class, starts, own: answer.details.take() }));
    Ok((answer, stop))
}

impl Details for ClassDetails {
    fn lines(&self, answer: &Answer, in_full: bool) -> Vec<String> {
        let says_more = in_full || self.class.is_none() || self.starts.iter().any(|it| it.moves.is_some());
        let starts = self.starts.iter().filter(|_| says_more).map(|start| start.words.clone());
        starts.chain(self.own.iter().flat_map(|own| own.lines(answer, in_full))).collect()
    }

    fn fits_a_row(&self) -> bool {
        true
    }
}

fn by_starter<S: Serializer>(starts: &[Start; 2], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_map(starts.iter().map(|start| (start.starter, start)))
}
