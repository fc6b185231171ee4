//! Cells in rows and columns: squares named `b2`, and the layers of a cube named `1.2.3`.

use gamecert_check::game::Cell;
use serde::Serialize;

/// Panels of equal size, in rows of `across`.
#[derive(Clone, Debug, Serialize)]
pub(crate) struct Grid {
    pub columns: Vec<String>,
    pub rows: Vec<String>,
    pub panels: Vec<Panel>,
    pub across: usize,
}

#[derive(Clone, Debug, Serialize)]
pub(crate) struct Panel {
    /// Empty if there is no other panel.
    pub title: String,
    /// Row by row. `None` is a hole.
    pub cells: Vec<Option<Cell>>,
}

impl Grid {
    /// One panel with cell `i` at column and row `points[i]`. `None` if two cells share a point.
    pub fn flat(columns: Vec<String>, rows: Vec<String>, points: &[[usize; 2]]) -> Option<Grid> {
        let mut cells = vec![None; columns.len() * rows.len()];
        for (cell, [column, row]) in points.iter().enumerate() {
            if cells[row * columns.len() + column].replace(Cell::new(cell)).is_some() {
                return None;
            }
        }
        Some(Grid { columns, rows, panels: vec![Panel { title: String::new(), cells }], across: 1 })
    }

    /// `v1` to `v30` are no squares: a board starts at column a and row 1, and is at least half full.
    pub fn of_squares(names: &[String]) -> Option<Grid> {
        let squares: Vec<(&str, [usize; 2])> =
            names.iter().map(|name| square(name)).collect::<Option<_>>()?;
        let points: Vec<[usize; 2]> = squares.iter().map(|&(_, point)| point).collect();
        let extent = |axis: usize| {
            let all = || points.iter().map(|point| point[axis]);
            all().max().filter(|_| all().min() == Some(0)).map(|last| last + 1)
        };
        let (width, height) = (extent(0)?, extent(1)?);
        if width.checked_mul(height)? > 2 * names.len() {
            return None;
        }
        let mut columns = vec![String::new(); width];
        squares.iter().for_each(|&(letters, [column, _])| columns[column] = letters.into());
        Grid::flat(columns, numbers(height), &points)
    }

    /// A full cube of two to four dimensions. The last two coordinates are the row and the column.
    pub fn of_cube(names: &[String]) -> Option<Grid> {
        let coordinates = |name: &String| name.split('.').map(ordinal).collect::<Option<Vec<_>>>();
        let points: Vec<Vec<usize>> = names.iter().map(coordinates).collect::<Option<_>>()?;
        let (dimensions, side) = (points.first()?.len(), points.iter().flatten().max()? + 1);
        let is_full = (2..=4).contains(&dimensions)
            && points.iter().all(|point| point.len() == dimensions)
            && side.checked_pow(dimensions as u32) == Some(names.len());
        if !is_full {
            return None;
        }
        let title = |layer: usize| match dimensions {
            2 => String::new(),
            3 => format!("{}.*.*", layer + 1),
            _ => format!("{}.{}.*.*", layer / side + 1, layer % side + 1),
        };
        let area = side * side;
        let mut panels: Vec<Panel> = (0..names.len() / area)
            .map(|layer| Panel { title: title(layer), cells: vec![None; area] })
            .collect();
        for (cell, point) in points.iter().enumerate() {
            let place = point.iter().fold(0, |place, coordinate| place * side + coordinate);
            panels[place / area].cells[place % area] = Some(Cell::new(cell));
        }
        Some(Grid { columns: numbers(side), rows: numbers(side), across: side.min(panels.len()), panels })
    }

    /// The column and row of each cell of a flat grid.
    pub fn points(&self) -> Vec<[usize; 2]> {
        let (cells, width) = (&self.panels[0].cells, self.columns.len());
        let mut points = vec![[0; 2]; cells.iter().flatten().count()];
        for (place, cell) in cells.iter().enumerate() {
            cell.inspect(|cell| points[cell.index()] = [place % width, place / width]);
        }
        points
    }
}

fn numbers(count: usize) -> Vec<String> {
    (1..=count).map(|number| number.to_string()).collect()
}

/// One less than a number that is written in its shortest form.
fn ordinal(digits: &str) -> Option<usize> {
    let is_plain = digits.starts_with(|first| matches!(first, '1'..='9'));
    digits.parse::<u32>().ok().filter(|_| is_plain).map(|number| number as usize - 1)
}

/// The letters of a name such as `b2` or `AA10`, and its column and row from 0.
fn square(name: &str) -> Option<(&str, [usize; 2])> {
    let (letters, digits) =
        name.split_at(name.find(|c: char| !c.is_ascii_alphabetic()).filter(|&end| end <= 5)?);
    let value = |letter: u8| usize::from(letter.to_ascii_lowercase() - b'a') + 1;
    let column = letters.bytes().fold(0, |column, letter| column * 26 + value(letter));
    Some((letters, [column.checked_sub(1)?, ordinal(digits)?]))
}
