//! A board in pieces, from which the page's figure.js puts together the picture of any position.

use gamecert_check::game::{Game, Side};
use serde::Serialize;

use super::diagram::plan_of;
use super::marks::{Mark, ground, stone_size};
use super::plan::Form;
use super::scene::{Point, Scene, Shape, Style, WHITE, Writer};
use super::svg::SVG;
use super::tikz::TIKZ;

const MARKS: [Mark; 3] = [Mark::Empty, Mark::Stone(Side::Maker, None), Mark::Stone(Side::Breaker, None)];

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Stencil {
    svg: Pieces,
    tex: Pieces,
    /// Of the stone on each cell.
    centres: Vec<Point>,
    radius: f64,
    /// Of a stone's number.
    size: f64,
    /// There the line shows the owner, and only a numbered move has a stone.
    is_on_edges: bool,
}

/// Text in one format. All names are in here, so the page escapes none.
#[derive(Serialize)]
struct Pieces {
    start: String,
    /// For each cell: when it is empty, and then Maker's and Breaker's unless they look the same.
    grounds: Vec<Vec<String>>,
    end: String,
}

impl Stencil {
    /// `None` if the board is too large for a picture.
    pub fn of(game: &Game) -> Option<Stencil> {
        let plan = plan_of(game).ok()?;
        let form = &plan.places.first()?.form;
        let (radius, size) = stone_size(form);
        // The frame leaves room for a stone on every cell.
        let mut shapes = [&plan.behind[..], &plan.above].concat();
        for place in &plan.places {
            shapes.push(Shape::Circle(place.at, radius, Style::solid(WHITE)));
            shapes.extend(MARKS.iter().map(|mark| ground(place, mark)));
        }
        let scene = Scene::new("The position.", shapes);
        let (behind, rest) = scene.shapes.split_at(plan.behind.len());
        let (above, cells) = rest.split_at(plan.above.len());
        let cells = || cells.chunks(1 + MARKS.len());
        let pieces = |writer: Writer| {
            let grounds = |cell: &[Shape]| {
                let mut texts = Vec::from_iter(cell[1..].iter().map(writer.shape));
                texts.dedup();
                texts
            };
            Pieces {
                start: (writer.head)(&scene) + &writer.shapes(behind),
                grounds: cells().map(grounds).collect(),
                end: writer.shapes(above) + writer.tail,
            }
        };
        let centre = |cell: &[Shape]| if let Shape::Circle(at, ..) = cell[0] { Some(at) } else { None };
        let (centres, is_on_edges) = (cells().filter_map(centre).collect(), matches!(form, Form::Edge(_)));
        Some(Stencil { svg: pieces(SVG), tex: pieces(TIKZ), centres, radius, size, is_on_edges })
    }
}
