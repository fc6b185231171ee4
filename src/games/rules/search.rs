//! Decides one task by two proof-number searches, which take turns on one table.
//!
//! Narrow thresholds find a short win among many long lines. But where every line must be played out, as in a draw,
//! they open many moves when one would do, and infinite thresholds are many times cheaper. Nothing tells beforehand which
//! kind a game is, so each search gets a fixed share of the work.

use super::dfpn::{Dfpn, Threshold};
use super::retrograde::{analyse, widen};
use super::table::{Table, Task};
use super::{Error, Player, TryRules};

/// The work of one share. Work is counted in moves looked at.
const SHARE: u64 = 1 << 9;
/// A move that the rules must generate counts as so many.
const NEW_MOVE: u64 = 16;
/// The work, for each move in the table, after which a retrograde analysis is due.
const MOST_WORK_PER_MOVE: u64 = 128;
/// A path may first be so long before a retrograde analysis. The length doubles each time.
const FIRST_DEPTH: usize = 256;

pub(super) struct Search<'a, R: TryRules> {
    pub table: Table<'a, R>,
    /// The attacker and the bound that the proof numbers are about.
    aim: (Player, u32),
    /// Each with its number of shares.
    searches: [(Dfpn, u64); 2],
    work: u64,
    work_at_analysis: u64,
    longest_path: usize,
}

fn searches(attacker: Player) -> [(Dfpn, u64); 2] {
    [(Dfpn::new(Threshold::Narrow, attacker), 1), (Dfpn::new(Threshold::Infinite, attacker), 3)]
}

impl<'a, R: TryRules> Search<'a, R> {
    pub fn new(table: Table<'a, R>) -> Self {
        let (aim, searches) = ((Player::Zero, 0), searches(Player::Zero));
        Search { table, aim, searches, work: 0, work_at_analysis: 0, longest_path: FIRST_DEPTH }
    }

    pub fn into_table(self) -> Table<'a, R> {
        self.table
    }

    /// Whether the attacker wins. `None` if the `effort` is spent first.
    pub fn decide(&mut self, task: Task, effort: u64) -> Result<Option<bool>, Error<R::Error>> {
        if self.aim != (task.attacker, task.left) {
            (self.aim, self.searches) = ((task.attacker, task.left), searches(task.attacker));
        }
        let last_work = self.work.saturating_add(effort);
        while self.table.wins(task).is_none() && self.work < last_work {
            self.table.poll(self.searches.iter().map(|it| it.0.bytes()).sum())?;
            let depth = self.searches.iter().map(|it| it.0.depth()).max().unwrap_or(0);
            if depth > self.longest_path {
                self.longest_path *= 2;
                self.look_round(task)?;
            } else if self.work - self.work_at_analysis
                > MOST_WORK_PER_MOVE * self.table.graph.move_count() as u64
            {
                self.look_round(task)?;
            }
            for (search, shares) in &mut self.searches {
                search.resume(&self.table, task.node);
                // Resuming walks the path, so a long one gets long turns.
                let end_of_turn = self.work + *shares * (SHARE + depth as u64);
                while self.work < end_of_turn && self.table.wins(task).is_none() {
                    let known = self.table.graph.move_count();
                    self.work += 1 + search.step(&mut self.table, task)? as u64;
                    self.work += NEW_MOVE * (self.table.graph.move_count() - known) as u64;
                }
            }
        }
        Ok(self.table.wins(task))
    }

    /// For a search that goes ever deeper, or mostly over known positions. Each call grows the table by half,
    /// so the work of a task stays in proportion to the size of the table.
    fn look_round(&mut self, task: Task) -> Result<(), Error<R::Error>> {
        self.work_at_analysis = self.work;
        let moves = self.table.graph.move_count();
        analyse(&mut self.table, task.attacker)?;
        widen(&mut self.table, task, moves + moves / 2 + 1)?;
        analyse(&mut self.table, task.attacker)
    }
}
