//! A game with no board, as lists: who holds which cells, and the sets that are nearest to being won.

use gamecert_check::game::{Cell, Game, Goal, Side};

use super::Mark;
use crate::base::text::printable;

const MOST_SETS: usize = 12;
const MOST_NAMES: usize = 60;

pub(super) fn cells_and_sets(game: &Game, marks: &[Mark], fillers: &[(Side, &str)]) -> String {
    let lists = Lists { game, marks };
    let holder = |owner: Option<Side>, title: &str| {
        let cells: Vec<Cell> =
            (0..marks.len()).filter(|&cell| marks[cell].owner() == owner).map(Cell::new).collect();
        (!cells.is_empty()).then(|| format!("  {title:6}{}", lists.names(&cells, false)))
    };
    let holders = [holder(Some(Side::Maker), "X:"), holder(Some(Side::Breaker), "O:"), holder(None, "Free:")];
    let mut lines: Vec<String> = holders.into_iter().flatten().collect();
    match (&game.goal, &game.breaker_sets) {
        (Goal::Connect { hubs, terminals }, _) => {
            lines.extend(lists.section("Terminals", terminals.iter().collect()));
            lines.extend(lists.section("Hubs", hubs.iter().collect()));
        }
        (Goal::Share { sets, .. }, _) => lines.extend(lists.section("Sets", sets.iter().collect())),
        (goal, rival) => {
            lines.extend(fillers.iter().flat_map(|&filler| lists.open_sets(filler, goal.sets())));
            lines.extend(rival.iter().flat_map(|sets| lists.open_sets((Side::Breaker, "Breaker"), sets)));
        }
    }
    lines.join("\n")
}

struct Lists<'a> {
    game: &'a Game,
    marks: &'a [Mark],
}

impl Lists<'_> {
    fn open_sets(&self, (side, name): (Side, &str), sets: &[Vec<Cell>]) -> Vec<String> {
        let stones = |set: &[Cell], side| {
            set.iter().filter(|cell| self.marks[cell.index()].owner() == Some(side)).count()
        };
        let mut open: Vec<_> = sets.iter().filter(|set| stones(set, !side) == 0).collect();
        open.sort_by_cached_key(|set| set.len() - stones(set, side));
        self.section(&format!("{name}'s open sets"), open)
    }

    fn section(&self, title: &str, sets: Vec<&Vec<Cell>>) -> Vec<String> {
        let heading = (!sets.is_empty()).then(|| format!("  {title}:"));
        let shown = sets.iter().take(MOST_SETS).map(|set| format!("    {{{}}}", self.names(set, true)));
        let rest = (sets.len() > MOST_SETS).then(|| format!("    and {} more", sets.len() - MOST_SETS));
        heading.into_iter().chain(shown).chain(rest).collect()
    }

    /// Such as `a=X b c=*`. Cells with a note come first, so that a list that is cut short keeps them.
    fn names(&self, cells: &[Cell], with_owners: bool) -> String {
        let mut cells = cells.to_vec();
        if cells.len() > MOST_NAMES {
            cells.sort_by_key(|cell| !matches!(self.marks[cell.index()], Mark::Note(_)));
        }
        let name = |&cell: &Cell| match (printable(self.game.name(cell)), self.marks[cell.index()]) {
            (name, mark) if mark == Mark::Empty || mark.owner().is_some() && !with_owners => name,
            (name, mark) => format!("{name}={}", mark.symbol()),
        };
        let rest = (cells.len() > MOST_NAMES).then(|| format!("and {} more", cells.len() - MOST_NAMES));
        cells.iter().take(MOST_NAMES).map(name).chain(rest).collect::<Vec<_>>().join(" ")
    }
}
