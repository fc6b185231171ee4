//! Finds a win of Maker's again at another place on the board, turned or reflected too.
//!
//! The lemma index keeps such a lemma in each orientation, as seen through a window round its first stone. A lookup lays
//! the window round each of Maker's stones in turn. The proofs of 2026 about Snaky reuse lemmas in this way.

use gamecert_check::game::{Cell, Side};
use gamecert_check::plane::Point;

use super::bits::{Bits, Spot};
use super::lemma::{Lemma, Proven, Rule};
use super::setup::Setup;
use crate::games::positional::lattice::{self, Lattice, turned};

/// The points round an anchor, in 16 rows of 16. The anchor is in row and column [`MARGIN`].
pub type Window = Bits<4>;
const SIDE: i32 = 16;
const MARGIN: i32 = 7;
const ANCHOR: Spot = (MARGIN * SIDE + MARGIN) as Spot;

/// A row of the board and its margins must fit in a [`Grid`]'s.
const LONGEST_SIDE: i32 = 48;

/// A turn and then a shift. Its number is stored in journals.
#[derive(Clone, Copy)]
struct Motion {
    turn: usize,
    shift: Point,
}

/// How a lemma lies in a window: its turn, and where that takes the anchor.
#[derive(Clone, Copy, Default)]
pub struct Placement {
    turn: u8,
    anchor: [i16; 2],
}

/// A lemma as a window shows it.
pub struct View {
    /// Without the anchor.
    pub own: Window,
    pub zone: Window,
    /// Whether the window shows the whole zone.
    pub is_whole: bool,
    pub placement: Placement,
}

/// Some points of the board, with a margin.
pub struct Grid([u64; (LONGEST_SIDE + SIDE) as usize]);

pub struct Translations<const W: usize> {
    lattice: Lattice,
    /// The point of each spot in `mapped`.
    points: Vec<Point>,
    mapped: Bits<W>,
    /// What lies on each point, row by row.
    board: Vec<Square>,
    /// Maker's placed stones, each with what is missing from the open sets through it.
    placed: Vec<(Option<Point>, Vec<Bits<W>>)>,
}

#[derive(Clone, Copy)]
enum Square {
    /// Off the board, or Breaker's.
    Closed,
    Makers,
    Free(Spot),
}

impl Motion {
    fn number(self) -> u32 {
        (self.turn as u32) << 24 | ((self.shift[0] + 2048) as u32) << 12 | (self.shift[1] + 2048) as u32
    }

    fn of(number: u32) -> Motion {
        Motion {
            turn: (number >> 24) as usize,
            shift: [12, 0].map(|place| (number >> place & 4095) as i32 - 2048),
        }
    }
}

/// Where the window at `anchor` shows `point`.
fn bit(point: Point, anchor: Point) -> Option<Spot> {
    let [x, y] = [0, 1].map(|axis| point[axis] - anchor[axis] + MARGIN);
    ((0..SIDE).contains(&x) && (0..SIDE).contains(&y)).then_some((y * SIDE + x) as Spot)
}

impl Grid {
    #[inline(always)]
    pub fn window(&self, [x, y]: Point) -> Window {
        let rows = &self.0[y as usize..][..SIDE as usize];
        let word = |index: usize| {
            (0..4).fold(0, |word, row| word | (rows[4 * index + row] >> x & 0xffff) << (16 * row))
        };
        Window::of_array(std::array::from_fn(word))
    }
}

impl<const W: usize> Translations<W> {
    /// `None` unless Maker attacks in a Maker-Breaker game whose sets lie on a lattice.
    pub fn new(setup: &Setup) -> Option<Self> {
        let game = setup.game;
        setup.has_only_makers_sets().then_some(())?;
        let sets = game.goal.sets().iter().map(|set| set.iter().map(|cell| cell.0).collect()).collect();
        let lattice = lattice::find(game.cells.len(), &sets)?;
        lattice.cells.keys().flatten().all(|&along| along < LONGEST_SIDE).then_some(())?;
        let mut board = vec![Square::Closed; (LONGEST_SIDE * LONGEST_SIDE) as usize];
        for (&[x, y], &cell) in &lattice.cells {
            let placed =
                if game.placed.maker.contains(&Cell(cell)) { Square::Makers } else { Square::Closed };
            board[(y * LONGEST_SIDE + x) as usize] = setup.spot(Cell(cell)).map_or(placed, Square::Free);
        }
        let point = |cell: &Cell| lattice.points[cell.index()];
        let placed = game.placed.maker.iter().map(|cell| {
            let through: Vec<_> = game.goal.sets().iter().filter(|set| set.contains(cell)).cloned().collect();
            (point(cell), setup.open_sets(Side::Maker, &through))
        });
        Some(Translations {
            points: setup.cells.iter().map(|cell| point(cell).unwrap_or_default()).collect(),
            mapped: setup
                .cells
                .iter()
                .zip(0..)
                .filter_map(|(cell, spot)| point(cell).map(|_| spot))
                .collect(),
            placed: placed.collect(),
            board,
            lattice,
        })
    }

    /// Where the motion of this number takes each cell. `None` if there is no such motion.
    pub fn map(&self, number: u32) -> Option<Vec<Option<Cell>>> {
        let motion = Some(Motion::of(number)).filter(|motion| motion.turn < self.lattice.turns.len())?;
        let image =
            |point: &Option<Point>| self.lattice.cells.get(&self.moved((*point)?, motion)).copied().map(Cell);
        Some(self.lattice.points.iter().map(image).collect())
    }

    fn moved(&self, point: Point, Motion { turn, shift }: Motion) -> Point {
        let [x, y] = turned(point, self.lattice.turns[turn]);
        [x + shift[0], y + shift[1]]
    }

    fn points_of(&self, spots: Bits<W>) -> impl Iterator<Item = Point> {
        (spots & self.mapped).into_iter().map(|spot| self.points[spot as usize])
    }

    /// The points of Maker's stones: `played`, and the placed ones.
    pub fn stones(&self, played: Bits<W>) -> impl Iterator<Item = Point> {
        self.points_of(played).chain(self.placed.iter().filter_map(|(point, _)| *point))
    }

    /// The points of `spots`, and of Maker's placed stones.
    pub fn grid(&self, spots: Bits<W>) -> Grid {
        let mut grid = Grid([0; _]);
        self.stones(spots).for_each(|[x, y]| grid.0[(y + MARGIN) as usize] |= 1 << (x + MARGIN));
        grid
    }

    /// `spots` through the window at `anchor`, if it shows them all.
    pub fn window_of(&self, spots: Bits<W>, anchor: Point) -> Option<Window> {
        spots.is_within(self.mapped).then_some(())?;
        self.points_of(spots).map(|point| bit(point, anchor)).collect()
    }

    /// The placed stones that a lemma may use, as the checker counts them: those of the sets that its zone completes.
    fn placed_for(&self, lemma: &Lemma<W>) -> impl Iterator<Item = Option<Point>> {
        let is_used = |sets: &[Bits<W>]| sets.iter().any(|missing| missing.is_within(lemma.zone));
        self.placed.iter().filter(move |(_, sets)| is_used(sets)).map(|(point, _)| *point)
    }

    /// The lemma in each orientation. `None` if some of its cells have no point, or its stones are too far apart.
    pub fn views(&self, lemma: &Lemma<W>) -> Option<Vec<View>> {
        lemma.zone.is_within(self.mapped).then_some(())?;
        let own: Vec<Point> =
            self.points_of(lemma.own).map(Some).chain(self.placed_for(lemma)).collect::<Option<_>>()?;
        let view = |(turn, &matrix): (usize, _)| {
            let anchor = own.iter().map(|&point| turned(point, matrix)).min_by_key(|&[x, y]| (y, x))?;
            let bit = |point: Point| bit(turned(point, matrix), anchor);
            let stones: Window = own.iter().copied().map(bit).collect::<Option<_>>()?;
            let free: Window = self.points_of(lemma.zone - lemma.own).filter_map(bit).collect();
            Some(View {
                own: stones.without(ANCHOR),
                zone: stones | free,
                is_whole: free.len() == (lemma.zone - lemma.own).len(),
                placement: Placement { turn: turn as u8, anchor: anchor.map(|along| along as i16) },
            })
        };
        self.lattice.turns.iter().enumerate().map(view).collect()
    }

    /// The lemma with its anchor on `anchor`, if its zone then lies in `room` and `is_wanted`.
    pub fn image(
        &self,
        (lemma, placement): (&Proven<W>, Placement),
        anchor: Point,
        room: Bits<W>,
        is_wanted: impl FnOnce(Bits<W>) -> bool,
    ) -> Option<Proven<W>> {
        let shift = [0, 1].map(|axis| anchor[axis] - i32::from(placement.anchor[axis]));
        let motion = Motion { turn: placement.turn.into(), shift };
        let add = |spots: Bits<W>, point: Point| {
            let [x, y] = Some(self.moved(point, motion))
                .filter(|at| at.iter().all(|it| (0..LONGEST_SIDE).contains(it)))?;
            match self.board[(y * LONGEST_SIDE + x) as usize] {
                Square::Closed => None,
                Square::Makers => Some(spots),
                Square::Free(spot) => room.has(spot).then(|| spots.with(spot)),
            }
        };
        let own =
            self.points_of(lemma.own).chain(self.placed_for(lemma).flatten()).try_fold(Bits::NONE, add)?;
        let zone = self.points_of(lemma.zone - lemma.own).try_fold(own, add)?;
        is_wanted(zone).then(|| match (motion.turn, shift) {
            (0, [0, 0]) => lemma.clone(),
            _ => Lemma::shared(
                lemma.side,
                lemma.phase,
                lemma.bound,
                own,
                zone,
                Rule::Moved(motion.number(), lemma.clone()),
            ),
        })
    }
}
