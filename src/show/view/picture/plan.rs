//! Where each cell of a game is drawn, and what is drawn around the cells.

use gamecert_check::game::{Cell, Game, Goal};

use super::scene::{BLACK, Point, Shape, Style, WHITE, clipped, corners, distance, width_of};
use crate::games::positional::board::Grid;

/// From one square or hexagon to the next.
pub(super) const PITCH: f64 = 40.0;
pub(super) const LABEL: f64 = 14.0;
pub(super) const LONGEST_NAME: usize = 32;
/// Of a hypergraph whose sets are drawn.
const MOST_COLUMNS: usize = 40;
const MOST_ROWS: usize = 60;

#[derive(Default)]
pub(super) struct Plan {
    /// For each cell.
    pub places: Vec<Place>,
    pub behind: Vec<Shape>,
    pub above: Vec<Shape>,
    /// Where the cells are the vertices of a graph: its edges, each ascending.
    pub edges: Vec<[usize; 2]>,
    /// How to read the layout, unless that is plain.
    pub remark: Option<String>,
}

#[derive(Clone, Default)]
pub(super) struct Place {
    /// The centre of a stone.
    pub at: Point,
    pub form: Form,
}

#[derive(Clone, Default)]
pub(super) enum Form {
    /// A square or a hexagon, by its corners.
    Tile(Vec<Point>),
    /// By points along it.
    Edge(Vec<Point>),
    #[default]
    Vertex,
}

impl Plan {
    /// Whether a bar between two cells would pass over no other.
    pub fn are_adjacent(&self, pair: [Cell; 2]) -> bool {
        let [a, b] = pair.map(Cell::index);
        match self.places[a].form {
            Form::Tile(_) => distance(self.places[a].at, self.places[b].at) < 1.5 * PITCH,
            _ => self.edges.contains(&[a.min(b), a.max(b)]),
        }
    }

    /// A rectangle, or the layers of a cube side by side.
    pub fn squares(grid: &Grid, cell_count: usize) -> Plan {
        let mut plan = Plan { places: vec![Place::default(); cell_count], ..Plan::default() };
        let (columns, rows) = (grid.columns.len(), grid.rows.len());
        // The layers of a large cube would not fit a page in one row.
        let is_long_row = grid.across > 4 && grid.across == grid.panels.len();
        let across = if is_long_row { (grid.across - 1).isqrt() + 1 } else { grid.across };
        for (number, panel) in grid.panels.iter().enumerate() {
            let left = (number % across) as f64 * (columns as f64 + 1.0);
            let top = (number / across) as f64 * (rows as f64 + 1.6);
            let centre = |x: f64, y: f64| [(left + x) * PITCH, (top + y) * PITCH];
            if !panel.title.is_empty() {
                plan.behind.push(Shape::label(&panel.title, centre((columns - 1) as f64 / 2.0, -1.3), 16.0));
            }
            plan.name_lines(grid, |x| centre(x, -0.8), |y| centre(-0.85, y));
            plan.lay(&panel.cells, columns, centre, |at| corners(at, [PITCH; 2]));
        }
        plan
    }

    /// A rhombus, whose borders have the colour of the side that joins them.
    pub fn hexagons(grid: &Grid, maker_joins_rows: bool, cell_count: usize) -> Plan {
        let mut plan = Plan { places: vec![Place::default(); cell_count], ..Plan::default() };
        let radius = PITCH / 3f64.sqrt();
        let centre = |x: f64, y: f64| [(x + y / 2.0) * PITCH, y * 1.5 * radius];
        // Clockwise from the top.
        let corner = |[x, y]: Point, number: usize| {
            let right = [0.0, 0.5, 0.5, 0.0, -0.5, -0.5][number];
            [x + right * PITCH, y + [-1.0, -0.5, 0.5, 1.0, 0.5, -0.5][number] * radius]
        };
        let (columns, rows) = (grid.columns.len(), grid.rows.len());
        let row = |y: usize| Vec::from_iter((0..columns).map(|x| centre(x as f64, y as f64)));
        let column = |x: usize| Vec::from_iter((0..rows).map(|y| centre(x as f64, y as f64)));
        let mut borders = [
            (row(0), [5, 0], 1, maker_joins_rows),
            (row(rows - 1), [4, 3], 2, maker_joins_rows),
            (column(0), [5, 4], 3, !maker_joins_rows),
            (column(columns - 1), [0, 1], 2, !maker_joins_rows),
        ];
        borders.sort_by_key(|border| border.3);
        for (centres, numbers, last, is_makers) in borders {
            let mut points = Vec::from_iter(centres.iter().flat_map(|&at| numbers.map(|it| corner(at, it))));
            points.extend(centres.last().map(|&at| corner(at, last)));
            plan.behind.push(Shape::Line(points.clone(), Style::pen(BLACK, 11.0)));
            plan.behind.extend((!is_makers).then(|| Shape::Line(points, Style::pen(WHITE, 8.6))));
        }
        plan.name_lines(grid, |x| centre(x + 0.3, -1.15), |y| centre(-1.05, y));
        plan.lay(&grid.panels[0].cells, columns, centre, |at| (0..6).map(|it| corner(at, it)).collect());
        plan
    }

    /// The cells in a row, and under them a row of dots for each set: the incidence matrix.
    pub fn hypergraph(game: &Game) -> Plan {
        let names = Vec::from_iter(game.cells.iter().map(|name| clipped(name, LONGEST_NAME)));
        let pitch = names.iter().map(|name| width_of(name, LABEL) + 10.0).fold(PITCH, f64::max);
        let rival = game.breaker_sets.as_deref().filter(|&sets| sets != game.goal.sets()).unwrap_or_default();
        let sets =
            game.goal.sets().iter().map(|set| (set, BLACK)).chain(rival.iter().map(|set| (set, WHITE)));
        let sets = Vec::from_iter(sets);
        let is_listed = !matches!(game.goal, Goal::Connect { .. });
        let has_matrix = is_listed && names.len() <= MOST_COLUMNS && sets.len() <= MOST_ROWS;
        let across = if has_matrix { MOST_COLUMNS } else { 10 * (1 + names.len() / 400) };
        let mut plan = Plan::default();
        for (cell, name) in names.iter().enumerate() {
            let [x, y] = [(cell % across) as f64 * pitch, (cell / across) as f64 * 60.0];
            plan.places.push(Place { at: [x, y], form: Form::Vertex });
            plan.behind.push(Shape::label(name, [x, y - 26.0], LABEL));
        }
        if !has_matrix {
            return Plan { remark: Some("Only the cells are drawn, and not the sets.".into()), ..plan };
        }
        let level = |row: usize| 34.0 + 16.0 * row as f64;
        for &Place { at, .. } in &plan.places {
            plan.behind.push(Shape::Line(vec![at, [at[0], level(sets.len()) - 8.0]], Style::pen(25, 1.0)));
        }
        for (row, (set, fill)) in sets.into_iter().enumerate().filter(|(_, (set, _))| !set.is_empty()) {
            let dots = Vec::from_iter(set.iter().map(|cell| [cell.index() as f64 * pitch, level(row)]));
            plan.behind.push(Shape::Line(vec![dots[0], dots[dots.len() - 1]], Style::pen(BLACK, 1.2)));
            plan.behind.extend(dots.into_iter().map(|at| Shape::Circle(at, 3.5, Style::solid(fill))));
        }
        let whose = if rival.is_empty() { "" } else { " of the side with that colour" };
        Plan { remark: Some(format!("Each row of dots is a set{whose}.")), ..plan }
    }

    fn name_lines(&mut self, grid: &Grid, column: impl Fn(f64) -> Point, row: impl Fn(f64) -> Point) {
        let columns = grid.columns.iter().zip(0u32..).map(|(name, x)| (name, column(x.into())));
        let rows = grid.rows.iter().zip(0u32..).map(|(name, y)| (name, row(y.into())));
        self.behind.extend(columns.chain(rows).map(|(name, at)| Shape::label(name, at, LABEL)));
    }

    fn lay(
        &mut self,
        cells: &[Option<Cell>],
        columns: usize,
        centre: impl Fn(f64, f64) -> Point,
        outline: impl Fn(Point) -> Vec<Point>,
    ) {
        for (index, cell) in cells.iter().enumerate().filter_map(|(index, cell)| Some((index, (*cell)?))) {
            let at = centre((index % columns) as f64, (index / columns) as f64);
            self.places[cell.index()] = Place { at, form: Form::Tile(outline(at)) };
        }
    }
}
