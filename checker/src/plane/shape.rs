//! What Maker wants on the infinite board, and the finite games that windows cut from it.

use std::collections::BTreeSet;
use std::fmt;

use serde::{Deserialize, Serialize};

use super::PlaneFault;
use crate::game::{Cell, Game, Goal};

/// A column and a row.
pub type Point = [i32; 2];

/// The most cells in a shape, and the most columns or rows that it may span.
pub const LARGEST_SHAPE: u32 = 1000;

/// The most cells in a window, or in one period of a pairing.
pub const LARGEST_AREA: u32 = 1 << 12;

/// Maker wins by owning any moved, turned or mirrored copy.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Shape {
    /// This many in a row, a column or a diagonal.
    Row(u32),
    /// Strictly ascending.
    Cells(Vec<Point>),
}

impl Shape {
    /// The copies that touch both axes from above, each sorted. All others are translates of these.
    pub fn orientations(&self) -> Result<BTreeSet<Vec<Point>>, PlaneFault> {
        let fits = |&coordinate: &i32| (0..LARGEST_SHAPE as i32).contains(&coordinate);
        let bases = match self {
            &Shape::Row(length @ 1..=LARGEST_SHAPE) => {
                [0, 1].map(|slope| (0..length as i32).map(|i| [i, i * slope]).collect()).to_vec()
            }
            Shape::Cells(cells)
                if (1..=LARGEST_SHAPE as usize).contains(&cells.len())
                    && cells.is_sorted_by(|a, b| a < b)
                    && cells.iter().flatten().all(fits) =>
            {
                vec![cells.clone()]
            }
            _ => return Err(PlaneFault::BadShape),
        };
        let mut images = BTreeSet::new();
        for mut image in bases {
            // Two reflections, taken in turn, pass through all eight symmetries of the square.
            for step in 0..8 {
                image = image.iter().map(|&[x, y]| if step % 2 == 0 { [-x, y] } else { [y, x] }).collect();
                let [left, bottom] = [0, 1].map(|axis| image.iter().map(|at| at[axis]).min().unwrap_or(0));
                image = image.iter().map(|&[x, y]| [x - left, y - bottom]).collect();
                image.sort_unstable();
                images.insert(image.clone());
            }
        }
        Ok(images)
    }

    /// The stones in one copy.
    pub fn size(&self) -> usize {
        match self {
            Shape::Row(length) => *length as usize,
            Shape::Cells(cells) => cells.len(),
        }
    }

    /// The game of the copies that lie wholly in a rectangle, with Maker first. Cells run row by row.
    pub fn window(&self, width: u32, height: u32) -> Result<Game, PlaneFault> {
        require_area(width, height)?;
        let (width, height) = (width as i32, height as i32);
        let points = || (0..height).flat_map(|y| (0..width).map(move |x| [x, y]));
        let mut sets = vec![];
        for copy in self.orientations()? {
            sets.extend(points().filter_map(|[left, bottom]| {
                let moved = copy.iter().map(|[x, y]| [x + left, y + bottom]);
                moved.map(|[x, y]| (x < width && y < height).then(|| Cell((y * width + x) as u32))).collect()
            }));
        }
        Ok(Game::new(points().map(|[x, y]| format!("{x},{y}")).collect(), Goal::Fill { sets }))
    }
}

pub(super) fn require_area(width: u32, height: u32) -> Result<(), PlaneFault> {
    let is_fit = (1..=LARGEST_AREA).contains(&width.saturating_mul(height));
    if is_fit { Ok(()) } else { Err(PlaneFault::BadArea) }
}

impl fmt::Display for Shape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Shape::Row(length) => write!(f, "{length} in a row"),
            Shape::Cells(cells) => {
                f.write_str("the shape")?;
                cells.iter().try_for_each(|[x, y]| write!(f, " ({x},{y})"))
            }
        }
    }
}
