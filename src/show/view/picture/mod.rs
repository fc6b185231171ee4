//! Pictures for papers, as SVG and TikZ. See docs/pictures.md.
//!
//! A certificate becomes a diagram or a tree, that becomes a [`Scene`] of plain shapes, and two writers print the scene.

mod diagram;
mod embedding;
mod findings;
mod graph;
mod key;
mod latex;
mod marks;
mod plan;
mod scene;
mod stencil;
mod svg;
mod tikz;
mod tree;

pub(super) use graph::Embedded;
pub use scene::Scene;
pub(super) use stencil::Stencil;

use gamecert_check::game::{Cell, Game, Side};
use gamecert_check::{Finding, convention, counted, positional};

use crate::base::error::{InputError, bail};
use crate::games::AnyGame;
use crate::games::positional::moves;
use crate::show::play::Exhibit;
use diagram::Diagram;
use key::Key;
use scene::{Shape, bounds, shift};

pub(crate) const USUAL_NAMES: [&str; 2] = ["Maker", "Breaker"];
/// In pixels. TeX has no lengths above 16,383 points.
const LONGEST_SIDE: usize = 16_000;

/// What a picture is to show. [`Request::picture`](crate::Request::picture) has an example.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct PictureOptions {
    /// Draw the top of the strategy, down to so many moves of the opponent.
    pub tree: Option<u32>,
    /// Leave out the caption and the key.
    pub bare: bool,
}

/// A picture that has been asked for.
pub(crate) struct Drawing<'a> {
    pub options: PictureOptions,
    /// The list that led to the position, as it was typed.
    pub moves: Option<&'a str>,
    /// Of Maker and Breaker.
    pub names: [&'static str; 2],
}

/// Draws what a certificate proves: its openings, its pairing or cover, or else its position.
pub fn picture(exhibit: &Exhibit, options: PictureOptions) -> Result<Scene, InputError> {
    Drawing { options, moves: None, names: USUAL_NAMES }.of_proof(exhibit)
}

impl Drawing<'_> {
    /// Refuses, before any search, a game whose proof could not be drawn.
    pub fn require_fit(&self, game: &AnyGame) -> Result<(), InputError> {
        match board_of(game) {
            Some(board) => Diagram::new(board, self.names).map(drop),
            None if self.options.tree.is_some() || matches!(game, AnyGame::Plane(_)) => Ok(()),
            None => Err(no_board(game.kind())),
        }
    }

    /// The stones alone. It says nothing about who wins, and so needs no proof.
    pub fn of_position(&self, game: &AnyGame) -> Result<Scene, InputError> {
        let board = board_of(game).ok_or_else(|| no_board(game.kind()))?;
        let names = match game {
            AnyGame::Convention(game) => Side::BOTH.map(|side| game.convention.role(side)),
            _ => self.names,
        };
        let (mut diagram, moves) = (Diagram::new(board, names)?, self.stones(board)?);
        diagram.number(&moves);
        let caption = match moves.len() {
            0 => "The position.".into(),
            count => format!("The position after {}.", counted(count, "move")),
        };
        self.finished(diagram.drawn(), &caption)
    }

    pub fn of_proof(&self, exhibit: &Exhibit) -> Result<Scene, InputError> {
        let (game, is_partial) = match exhibit.proved().finding() {
            Finding::Positional(verdict) => {
                let positional::Statement { game, answer, .. } = &verdict.statement;
                (Some(game), answer.moves_between.is_some() || !answer.undecided.is_empty())
            }
            Finding::Convention(verdict) => {
                let convention::Statement { game, answer, .. } = &verdict.statement;
                let is_range = answer.moves.is_some_and(|[least, most]| least < most);
                (Some(&game.board), is_range || answer.openings.iter().flatten().any(Option::is_none))
            }
            _ => (None, false),
        };
        Ok(Scene { is_partial, ..self.of_finding(exhibit, game)? })
    }

    /// `game` is that of a proof of who wins on a finite board.
    fn of_finding(&self, exhibit: &Exhibit, game: Option<&Game>) -> Result<Scene, InputError> {
        let moves = game.map_or(Ok(vec![]), |game| self.stones(game))?;
        let Some(depth) = self.options.tree else {
            let (diagram, caption) = findings::diagram(exhibit, &moves, self.names)?;
            return self.finished(diagram.drawn(), &caption);
        };
        self.options.validate()?;
        let Some(strategy) = exhibit.strategies().first() else {
            bail!("the certificate holds no strategy, so there is no tree to draw")
        };
        let (mut shapes, key) = tree::drawn(strategy, depth)?;
        // The board at the root tells where the cells are.
        if let Some(game) = strategy.cells.as_ref().map(|it| &it.table.game).or(game) {
            let mut diagram = Diagram::new(game, self.names)?;
            diagram.number(&moves);
            let (mut board, _) = diagram.drawn();
            let ([[_, top], [right, bottom]], [_, [_, height]]) = (bounds(&board), bounds(&shapes));
            shift(&mut board, [-right - 30.0, (height - top - bottom) / 2.0]);
            shapes.append(&mut board);
        }
        self.finished((shapes, key), strategy.promise())
    }

    /// The cells of the moves, in a game in which they have been played.
    fn stones(&self, game: &Game) -> Result<Vec<Cell>, InputError> {
        let Some(list) = self.moves else { return Ok(vec![]) };
        let mut earlier = game.clone();
        // The list may count on from the stones that came before it, so stones are taken back until it fits.
        loop {
            match moves::read(&earlier, list) {
                Err(_) if Side::BOTH.into_iter().any(|side| earlier.placed[side].pop().is_some()) => {}
                result => return result.map_err(InputError::new),
            }
        }
    }

    fn finished(&self, (mut shapes, key): (Vec<Shape>, Key), caption: &str) -> Result<Scene, InputError> {
        if !self.options.bare {
            key::add(&mut shapes, caption, &key);
        }
        let scene = Scene::new(caption, shapes);
        require(scene.size[0].max(scene.size[1]) as usize, LONGEST_SIDE, "pixels on a side")?;
        Ok(scene)
    }
}

impl PictureOptions {
    pub(crate) fn validate(self) -> Result<(), InputError> {
        if self.tree.is_some_and(|depth| !(1..=tree::DEEPEST).contains(&depth)) {
            bail!("the setting `tree` takes a depth from 1 to {}", tree::DEEPEST);
        }
        Ok(())
    }
}

fn board_of(game: &AnyGame) -> Option<&Game> {
    match game {
        AnyGame::Positional(game) => Some(game),
        AnyGame::Convention(game) => Some(&game.board),
        _ => None,
    }
}

/// `kind` is such as "an arena".
fn no_board(kind: &str) -> InputError {
    InputError::new(format!("{kind} has no picture of a position; the setting `tree` draws its strategy"))
}

fn require(size: usize, limit: usize, what: &str) -> Result<(), InputError> {
    if size > limit {
        bail!("the game is too large for a picture: it has more than {limit} {what}");
    }
    Ok(())
}
