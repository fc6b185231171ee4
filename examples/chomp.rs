//! The winning first moves of Chomp, from its rules: `cargo run --release --example chomp 8 10`.

use std::fmt;

use gamecert::Limits;
use gamecert::rules::{Parts, Player, Question, Rules, solve};

const MOST_ROWS: usize = 15;

/// A bite takes a square with all those below it and to its right. Nobody takes the poisoned square at the top left, so
/// whoever is left with it has no move, and loses.
pub struct Chomp {
    pub rows: usize,
    pub columns: u8,
}

/// The length of each row, and whose turn it is.
type Bar = ([u8; MOST_ROWS], Player);

pub struct Bite {
    row: usize,
    column: u8,
}

impl fmt::Display for Bite {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{},{}", self.row + 1, self.column + 1)
    }
}

impl Rules for Chomp {
    type Position = Bar;
    type Label = Bite;

    fn start(&self) -> Bar {
        (std::array::from_fn(|row| if row < self.rows { self.columns } else { 0 }), Player::Zero)
    }

    fn player(&self, &(_, mover): &Bar) -> Player {
        mover
    }

    fn moves(&self, &(lengths, mover): &Bar) -> Vec<(Bite, Bar)> {
        let bites = (0..self.rows).flat_map(|row| (0..lengths[row]).map(move |column| Bite { row, column }));
        let take = |bite: Bite| {
            let mut after = lengths;
            after[bite.row..].iter_mut().for_each(|length| *length = bite.column.min(*length));
            (bite, (after, !mover))
        };
        bites.skip(1).map(take).collect()
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let size = std::env::args().skip(1).map(|it| it.parse()).collect::<Result<Vec<u8>, _>>();
    let (rows, columns) = match size.as_deref() {
        Ok([]) => (8, 10),
        Ok(&[rows, columns @ 1..=u8::MAX]) if (1..=MOST_ROWS).contains(&rows.into()) => {
            (rows.into(), columns)
        }
        _ => return Err(format!("give up to {MOST_ROWS} rows and up to 255 columns, such as 8 10").into()),
    };
    let parts = Parts { openings: true, ..Parts::default() };
    let solution = solve(&Chomp { rows, columns }, Question::default(), parts, &Limits::default())?;
    println!("{}", solution.verdict);
    for (bite, _) in solution.openings.iter().flatten().filter(|opening| opening.1 == Some(true)) {
        println!("The bite at row and column {bite} wins.");
    }
    if let Some(stop) = &solution.stopped {
        println!("Some bites are undecided, since {stop}.");
    }
    println!("Solved in {:.2?}, after generating {} positions.", solution.solve_time, solution.positions);
    println!("Certificate of {} steps checked in {:.2?}.", solution.steps, solution.check_time);
    Ok(())
}
