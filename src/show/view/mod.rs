//! A certificate as one HTML page that needs no other file and no network. See docs/play.md.
//!
//! The page's scripts follow a positional proof themselves. For other games it holds the plays, worked out here.
//!
//! [`picture()`] draws a certificate for a paper instead. See docs/pictures.md.

mod arena;
pub(crate) mod picture;
mod plays;
mod proof;

pub use picture::{PictureOptions, Scene, picture};

use gamecert_check::Finding;
use gamecert_check::game::Game;
use gamecert_check::impartial::Answer;
use gamecert_check::positional::{Question, Statement};
use serde::Serialize;
use serde_json::{Value, json};

use crate::games::positional::board::Board;
use crate::show::play::Exhibit;
use picture::{Embedded, Stencil};

const HTML: &str = include_str!("page/page.html");
const STYLE: &str = include_str!("page/page.css");
/// Each comes after those that it imports.
const SCRIPTS: [&str; 20] = [
    include_str!("page/dom.js"),
    include_str!("page/referee.js"),
    include_str!("page/cursor.js"),
    include_str!("page/criteria.js"),
    include_str!("page/strategy.js"),
    include_str!("page/threats.js"),
    include_str!("page/situation.js"),
    include_str!("page/replies.js"),
    include_str!("page/outlook.js"),
    include_str!("page/figure.js"),
    include_str!("page/places.js"),
    include_str!("page/board.js"),
    include_str!("page/marks.js"),
    include_str!("page/cells.js"),
    include_str!("page/openings.js"),
    include_str!("page/arena.js"),
    include_str!("page/scenes.js"),
    include_str!("page/plays.js"),
    include_str!("page/keyboard.js"),
    include_str!("page/main.js"),
];

const MOST_CELLS: usize = 20_000;
/// Of a cell in a set.
const MOST_INCIDENCES: usize = 2_000_000;
const MOST_CHARTED_VALUES: u64 = 500;

#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Page {
    pub html: String,
    /// Every line of play is on the page. If not, each line that stops early says so.
    pub is_whole: bool,
}

/// Why there is no page: the game is too large, or has a convention that pages do not play.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{cause}")]
#[non_exhaustive]
pub struct TooLarge {
    cause: String,
}

/// page/types.js describes these fields.
#[derive(Serialize)]
struct Data<'a> {
    claim: String,
    hash: String,
    steps: usize,
    #[serde(flatten)]
    subject: Value,
    strategies: Vec<Offer<'a>>,
    openings: Option<Value>,
    /// What is saved of a map of openings, or of a proof that holds no strategy.
    figure: Option<Value>,
}

#[derive(Serialize)]
struct Offer<'a> {
    promise: &'a str,
    you: &'a str,
    proof: Option<proof::Proof<'a>>,
    plays: Option<plays::Plays>,
}

pub fn page(exhibit: &Exhibit) -> Result<Page, TooLarge> {
    let (proved, strategies) = (exhibit.proved(), exhibit.strategies());
    if let Finding::Convention(verdict) = proved.finding() {
        let convention = verdict.statement.game.convention;
        return Err(TooLarge {
            cause: format!("`view` has no page for the convention {convention}; use `play`"),
        });
    }
    let on_cells: Vec<_> = strategies.iter().filter_map(|strategy| strategy.cells.as_deref()).collect();
    let plays: Vec<_> = strategies.iter().filter(|it| it.cells.is_none()).map(plays::Plays::of).collect();
    let subject = match (on_cells.first(), proved.finding()) {
        (Some(strategy), _) => cells(&strategy.table.game, None)?,
        (_, Finding::Positional(verdict)) => cells(&verdict.statement.game, None)?,
        (_, Finding::Pairing(verdict)) => cells(&verdict.game, None)?,
        (_, Finding::Colouring(verdict)) => cells(&verdict.game, verdict.colours.as_deref())?,
        (_, Finding::Arena(verdict)) => json!({ "arena": arena::nodes(verdict, &plays) }),
        (_, Finding::Pyrat(verdict)) => json!({ "maze": verdict.statement.game.maze }),
        (_, Finding::Impartial(verdict)) => match verdict.statement.answer {
            Answer::Values(listing) => {
                let rules = &verdict.statement.game.parts[0].rules;
                let pieces =
                    (0..=listing.upto.min(MOST_CHARTED_VALUES)).map(gamecert_check::impartial::Piece::One);
                let strategy = crate::games::impartial::Strategy::from(verdict.clone());
                let value = |piece| Some((strategy.value(0, piece)?, rules.name(piece)));
                json!({ "values": pieces.map_while(value).collect::<Vec<_>>() })
            }
            Answer::Position(_) => json!({}),
        },
        _ => json!({}),
    };
    let (proofs, has_all_steps) = proof::excerpts(&on_cells)?;
    let is_whole = has_all_steps && plays.iter().all(|plays| plays.is_whole);
    let (mut proofs, mut plays) = (proofs.into_iter(), plays.into_iter());
    let strategies = (strategies.iter())
        .map(|it| Offer {
            promise: it.promise(),
            you: it.opponent_name(),
            proof: proofs.next(),
            plays: plays.next(),
        })
        .collect();
    let openings = openings(proved.finding());
    let scene = (openings.is_some() || exhibit.strategies().is_empty())
        .then(|| picture(exhibit, PictureOptions::default()));
    let figure = scene.and_then(Result::ok).map(|scene| json!({ "svg": scene.svg(), "tex": scene.tikz() }));
    let (claim, hash, steps) = (proved.claim(), proved.hash(), proved.steps());
    let data = Data { claim, hash, steps, subject, strategies, openings, figure };
    Ok(Page { html: assembled(&data), is_whole })
}

fn openings(finding: &Finding) -> Option<Value> {
    let Finding::Positional(verdict) = finding else { return None };
    let Statement { game, question, answer } = &verdict.statement;
    let (winning, moves) = (answer.openings.as_ref()?, game.legal_first_moves());
    let Question { player, within, .. } = question;
    Some(json!({
        "player": player, "within": within, "moves": moves, "winning": winning, "undecided": answer.undecided,
    }))
}

fn cells(game: &Game, colours: Option<&[u8]>) -> Result<Value, TooLarge> {
    let lists = game.goal.lists().chain(game.breaker_sets.iter().flatten());
    require(game.cells.len(), MOST_CELLS, "cells")?;
    require(lists.map(Vec::len).sum(), MOST_INCIDENCES, "cells in its sets, counted set by set")?;
    let layout = Board::of(game);
    let (graph, stencil) = (Embedded::of(game, &layout.0), Stencil::of(game));
    let table =
        json!({ "game": game, "layout": layout, "graph": graph, "colours": colours, "stencil": stencil });
    Ok(json!({ "table": table }))
}

fn require(size: usize, limit: usize, what: &'static str) -> Result<(), TooLarge> {
    let cause = || format!("the game is too large for a page: it has more than {limit} {what}");
    if size <= limit { Ok(()) } else { Err(TooLarge { cause: cause() }) }
}

/// The user's text enters only as JSON, in which no `<` is left to end the element.
fn assembled(data: &Data) -> String {
    let json = serde_json::to_string(data).expect("writing to memory cannot fail").replace('<', "\\u003c");
    let script = SCRIPTS.map(without_imports).join("\n");
    let html = HTML.replacen("/* page.css */", STYLE, 1).replacen("/* main.js */", &script, 1);
    html.replacen("\"the data\"", &json, 1)
}

/// The modules become one, so their top-level names must all differ.
fn without_imports(script: &str) -> &str {
    let last = script.rfind("\nimport ").map_or(script, |start| &script[start..]);
    last.strip_prefix("\nimport ").and_then(|rest| rest.split_once(";\n")).map_or(script, |(_, code)| code)
}
