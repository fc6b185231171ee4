//! Connect Four from its rules: `cargo run --release --example connect_four 5 4`.

use gamecert::Limits;
use gamecert::rules::{End, Parts, Player, Question, Rules, solve};

pub struct ConnectFour {
    pub columns: u32,
    pub rows: u32,
}

/// Each player's discs. A column takes one bit more than it has rows, so that no line runs on into the next.
type Discs = [u64; 2];

impl Rules for ConnectFour {
    type Position = Discs;
    /// The column, counting from 1.
    type Label = u32;

    fn start(&self) -> Discs {
        [0, 0]
    }

    fn player(&self, discs: &Discs) -> Player {
        Player::BOTH[(discs[0] | discs[1]).count_ones() as usize % 2]
    }

    fn moves(&self, discs: &Discs) -> Vec<(u32, Discs)> {
        let mut columns: Vec<u32> = (0..self.columns).collect();
        columns.sort_by_key(|column| (2 * column + 1).abs_diff(self.columns));
        let drop_in = |column: u32| {
            let bottom = column * (self.rows + 1);
            let height = ((discs[0] | discs[1]) >> bottom).trailing_ones();
            let mut after = *discs;
            after[self.player(discs).index()] |= 1 << (bottom + height);
            (height < self.rows).then_some((column + 1, after))
        };
        columns.into_iter().filter_map(drop_in).collect()
    }

    fn end(&self, discs: &Discs) -> Option<End> {
        let has_four = |own: u64| {
            [1, self.rows, self.rows + 1, self.rows + 2].into_iter().any(|step| {
                let pairs = own & (own >> step);
                pairs & (pairs >> (2 * step)) != 0
            })
        };
        let is_full = (discs[0] | discs[1]).count_ones() == self.columns * self.rows;
        let winner = Player::BOTH.into_iter().find(|player| has_four(discs[player.index()]));
        winner.map(End::Win).or(is_full.then_some(End::Draw))
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let size = std::env::args().skip(1).map(|it| it.parse()).collect::<Result<Vec<u32>, _>>();
    let (columns, rows) = match size.as_deref() {
        Ok([]) => (5, 4),
        Ok(&[columns @ 1..=8, rows @ 1..=7]) => (columns, rows),
        _ => return Err("give up to 8 columns and up to 7 rows, such as 5 4".into()),
    };
    let parts = Parts { outcome: true, ..Parts::default() };
    let solution = solve(&ConnectFour { columns, rows }, Question::default(), parts, &Limits::default())?;
    println!("{}", solution.verdict);
    println!("Solved in {:.2?}, after generating {} positions.", solution.solve_time, solution.positions);
    println!("Certificate of {} steps checked in {:.2?}.", solution.steps, solution.check_time);
    Ok(())
}
