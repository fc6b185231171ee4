//! Plays a typed list of moves, such as `b2,a1`, `1.b2 2.a1` or `b2a1`, in the order of a game's schedule.

use gamecert_check::game::{Cell, Game, Goal, Side};
use rustc_hash::FxHashMap;

use super::rules::{owners_at_start, range_of};
use crate::base::error::InputError;
use crate::base::text::quoted;

fn is_separator(c: char) -> bool {
    c.is_whitespace() || c == ',' || c == ';'
}

/// The cells that a list names, whether or not they are free.
pub(crate) fn read(game: &Game, list: &str) -> Result<Vec<Cell>, String> {
    Cells::of(game).read(list)
}

/// Places the stones, and leaves the turns that remain.
pub(super) fn play(game: &mut Game, list: &str) -> Result<(), InputError> {
    place(game, &read(game, list).map_err(InputError::new)?)
}

/// As [`play`], for moves that have been read.
pub(crate) fn place(game: &mut Game, moves: &[Cell]) -> Result<(), InputError> {
    let Some(&first) = moves.first() else { return Ok(()) };
    let refuse = |index: usize, cause: &str| {
        InputError::new(format!("move {}, {}, {cause}", index + 1, quoted(game.name(moves[index]))))
    };
    let mut stones = Vec::from_iter(owners_at_start(game).into_iter().map(|owner| Some((owner?, 0))));
    let mut turns = game.schedule.turns(game.free_count());
    for (index, cell) in moves.iter().enumerate() {
        if stones[cell.index()].is_some() {
            return Err(refuse(index, "is on a cell that is taken"));
        }
        let side = turns.next().ok_or_else(|| refuse(index, "comes after the game's last turn"))?;
        stones[cell.index()] = Some((side, index + 1));
    }
    drop(turns);
    if !game.legal_first_moves().contains(&first) {
        return Err(refuse(0, "is not among the first moves that the game allows"));
    }
    if let Some((side, count)) = first_win(game, &stones).filter(|&(_, count)| count < moves.len()) {
        return Err(refuse(count, &format!("comes after {side} has won")));
    }
    for cell in moves {
        if let Some((side, _)) = stones[cell.index()] {
            game.placed[side].push(*cell);
        }
    }
    game.first_moves = None;
    game.tidy();
    let schedule = &mut game.schedule;
    let in_opening = schedule.opening.drain(..moves.len().min(schedule.opening.len())).count();
    let in_cycle = (moves.len() - in_opening) % schedule.cycle.len();
    schedule.cycle.rotate_left(in_cycle);
    schedule.length = schedule.length.map(|length| length - moves.len() as u32);
    Ok(())
}

/// Who won first and after how many moves, in the games where later stones could hide that: a race, or a lead.
///
/// `stones` has each cell's owner, and the number of the move that placed it.
pub(crate) fn first_win(game: &Game, stones: &[Option<(Side, usize)>]) -> Option<(Side, usize)> {
    let times = |set: &[Cell], side: Side| {
        let own = set.iter().filter_map(|cell| stones[cell.index()]).filter(|&(owner, _)| owner == side);
        let mut times: Vec<usize> = own.map(|(_, time)| time).collect();
        times.sort_unstable();
        times
    };
    let won = |set: &[Cell], side: Side, needed: usize| {
        let time = needed.checked_sub(1).map_or(Some(0), |last| times(set, side).get(last).copied())?;
        times(set, !side).first().is_none_or(|&touched| touched > time).then_some((side, time))
    };
    let wins: Vec<_> = match (&game.goal, &game.breaker_sets) {
        (Goal::Lead { sets, lead }, _) => {
            sets.iter().filter_map(|set| won(set, Side::Maker, *lead as usize)).collect()
        }
        (Goal::Fill { sets }, Some(theirs)) => {
            let all = sets
                .iter()
                .map(|set| (set, Side::Maker))
                .chain(theirs.iter().map(|set| (set, Side::Breaker)));
            all.filter_map(|(set, side)| won(set, side, set.len())).collect()
        }
        _ => vec![],
    };
    wins.into_iter().min_by_key(|&(_, time)| time)
}

/// Finds cells by the names that people type.
struct Cells<'a> {
    game: &'a Game,
    exact: FxHashMap<&'a str, Cell>,
    /// By the name in lower case. `None` if several cells share it.
    folded: FxHashMap<String, Option<Cell>>,
    longest_name: usize,
}

impl<'a> Cells<'a> {
    fn of(game: &'a Game) -> Self {
        let exact: FxHashMap<_, _> = game.cells.iter().map(String::as_str).zip((0..).map(Cell)).collect();
        let mut folded = FxHashMap::default();
        for (name, &cell) in &exact {
            folded.entry(name.to_lowercase()).and_modify(|known| *known = None).or_insert(Some(cell));
        }
        Cells { game, exact, folded, longest_name: game.cells.iter().map(String::len).max().unwrap_or(0) }
    }

    fn get(&self, name: &str) -> Option<Cell> {
        self.exact.get(name).copied().or_else(|| *self.folded.get(&name.to_lowercase())?)
    }

    fn read(&self, mut list: &str) -> Result<Vec<Cell>, String> {
        let mut moves = vec![];
        loop {
            list = list.trim_start_matches(is_separator);
            if list.is_empty() {
                return Ok(moves);
            }
            let word = list.split(is_separator).next().unwrap_or(list);
            if let Some((cell, length)) = self.name_at_start(list)? {
                moves.push(cell);
                list = &list[length..];
            } else if let Some((number, length)) = number_at_start(word) {
                self.require_number(number, moves.len(), word)?;
                list = &list[length..];
            } else {
                moves.extend(self.run_together(word).ok_or_else(|| self.no_cell(word))?);
                list = &list[word.len()..];
            }
        }
    }

    /// A name may hold separators, so each run of words is tried.
    fn name_at_start(&self, list: &str) -> Result<Option<(Cell, usize)>, String> {
        let ends = list.match_indices(is_separator).map(|(end, _)| end).chain([list.len()]);
        let ends = ends.take_while(|&end| end <= self.longest_name);
        match ends.filter_map(|end| Some((self.get(&list[..end])?, end))).collect::<Vec<_>>()[..] {
            [] => Ok(None),
            [.., (_, short), (_, long)] if self.read_whole(&list[short..long]) => {
                Err(format!("{} may be one cell or several; put `;` between moves", quoted(&list[..long])))
            }
            [.., longest] => Ok(Some(longest)),
        }
    }

    fn read_whole(&self, words: &str) -> bool {
        self.get(words.trim_matches(is_separator)).is_some()
            || words.split(is_separator).all(|word| word.is_empty() || self.get(word).is_some())
    }

    /// Moves are numbered singly or in pairs, from the start of the list or of the game.
    fn require_number(&self, number: usize, before: usize, word: &str) -> Result<(), String> {
        let placed = self.game.cells.len() - self.game.free_count();
        let fits =
            |before: usize| number == before + 1 || (before.is_multiple_of(2) && number == before / 2 + 1);
        if fits(before) || fits(placed + before) {
            return Ok(());
        }
        Err(format!("{} is no cell, and as move {} it has the wrong number", quoted(word), before + 1))
    }

    /// `b2a1`: a name ends where a letter follows a digit.
    fn run_together(&self, word: &str) -> Option<Vec<Cell>> {
        let names = word.as_bytes().chunk_by(|a, b| !(a.is_ascii_digit() && b.is_ascii_alphabetic()));
        names.map(|name| self.get(str::from_utf8(name).ok()?)).collect()
    }

    fn no_cell(&self, word: &str) -> String {
        if self.folded.contains_key(&word.to_lowercase()) {
            return format!("the move {} fits several cells, which differ only in letter case", quoted(word));
        }
        format!("the move {} is not a cell of the game; {}", quoted(word), range_of(&self.game.cells))
    }
}

/// The number in `12.b2`, `12.` or `12)`, and the length of that prefix.
fn number_at_start(word: &str) -> Option<(usize, usize)> {
    let (digits, _) = word.split_once(['.', ')'])?;
    Some((digits.parse().ok()?, digits.len() + 1))
}
