//! Applies [`Rules`] to a game that has been read.

use gamecert_check::game::{BySide, Cell, Game, Goal, Schedule, Share, Side};
use rustc_hash::FxHashMap;

use super::{minimal, moves};
use crate::base::error::{InputError, bail};
use crate::base::text::quoted;
use crate::driver::{Bias, Convention, Rules};

/// Reads a share such as `3/4`, `0.75` or `75%`, exactly.
pub fn parse_share(text: &str) -> Result<Share, InputError> {
    let number = |digits: &str| digits.trim().parse::<u32>().ok();
    let decimal = |text: &str, scale: u32| {
        let (whole, places) = text.trim().split_once('.').unwrap_or((text.trim(), ""));
        let places = places.trim_end_matches('0');
        let denominator = 10u32.checked_pow(places.len() as u32)?.checked_mul(scale)?;
        Share::new(number(&[whole, places].concat())?, denominator)
    };
    let share = match (text.split_once('/'), text.trim().strip_suffix('%')) {
        (Some((above, below)), _) => {
            number(above).zip(number(below)).and_then(|(above, below)| Share::new(above, below))
        }
        (None, Some(percent)) => decimal(percent, 100),
        (None, None) => decimal(text, 1),
    };
    let expected = "a fraction is above 0 and at most 1, such as 3/4 or 0.75 with up to 9 places";
    share.ok_or_else(|| InputError::new(format!("{expected}, not {}", quoted(text))))
}

impl Rules {
    /// The valid game `game` under these rules.
    pub fn apply(&self, mut game: Game) -> Result<Game, InputError> {
        if *self == Rules::default() {
            return Ok(game);
        }
        match self.convention {
            Some(Convention::MakerBreaker) if self.strong => {
                bail!("the setting `strong` is the convention maker-maker, and not maker-breaker")
            }
            Some(Convention::MakerBreaker) if has_other_breaker_sets(&game) => {
                bail!("Breaker has other sets than Maker, which the convention maker-breaker would lose")
            }
            Some(Convention::MakerBreaker) => game.breaker_sets = None,
            Some(Convention::MakerMaker) | None => {}
            Some(other) => bail!("the convention {other} makes another kind of game; give it to a `Request`"),
        }
        // In a race each side has sets to fill, so no sides change.
        let changes_sides = self.dual && game.breaker_sets.is_none();
        if self.dual {
            game = dual(game)?;
        }
        self.relax_goal(&mut game)?;
        if self.strong || self.convention == Some(Convention::MakerMaker) {
            game = minimal::with_listed_sets(game)?;
            share_sets(&mut game)?;
        }
        if changes_sides {
            self.change_sides(&mut game)?;
        } else {
            self.reschedule(&mut game)?;
        }
        self.place_stones(&mut game)?;
        drop_taken_first_moves(&mut game)?;
        game.validate()?;
        if let Some(list) = &self.moves {
            moves::play(&mut game, list)?;
        }
        Ok(game)
    }

    /// The rules that turn the game `from` into `to`, if those that `to` shows are enough.
    pub(crate) fn between(from: &Game, to: &Game) -> Option<Rules> {
        let is_new = |cell: &&Cell| !from.is_placed(**cell);
        let [makers, breakers] =
            Side::BOTH.map(|side| to.schedule.cycle.iter().filter(|&&it| it == side).count());
        let has_other_bias = makers + breakers != from.schedule.cycle.len();
        let (fraction, lead) = match (&from.goal, &to.goal) {
            (Goal::Fill { .. }, &Goal::Share { share, .. }) => (Some(share), None),
            (Goal::Fill { .. }, &Goal::Lead { lead, .. }) => (None, Some(lead)),
            _ => (None, None),
        };
        let rules = Rules {
            first: Some(to.schedule.mover(0)).filter(|&first| first != from.schedule.mover(0)),
            strong: to.breaker_sets.is_some() && from.breaker_sets.is_none(),
            bias: format!("{makers}:{breakers}").parse().ok().filter(|_| has_other_bias),
            fraction,
            lead,
            owns: BySide::from_fn(|side| {
                to.placed[side].iter().filter(is_new).map(|&cell| to.name(cell).into()).collect()
            }),
            ..Rules::default()
        };
        let fits = from.cells == to.cells && rules.apply(from.clone()).ok()?.canonical() == to.canonical();
        fits.then_some(rules)
    }

    /// Breaker wins by filling a transversal, so Maker of the dual takes over Breaker's stones and turns.
    fn change_sides(&self, game: &mut Game) -> Result<(), InputError> {
        let first = Some(!self.first.unwrap_or(Side::Maker));
        let bias =
            self.bias.map(|Bias(stones)| Bias(BySide { maker: stones.breaker, breaker: stones.maker }));
        Rules { first, bias, ..Rules::default() }.reschedule(game)?;
        let Game { schedule: Schedule { opening, cycle, .. }, placed, .. } = game;
        opening.iter_mut().chain(cycle).for_each(|side| *side = !*side);
        std::mem::swap(&mut placed.maker, &mut placed.breaker);
        Ok(())
    }

    fn relax_goal(&self, game: &mut Game) -> Result<(), InputError> {
        let sets = match (&mut game.goal, self.fraction, self.lead) {
            (_, None, None) => return Ok(()),
            (_, Some(_), Some(_)) => bail!("Maker plays for a fraction or for a lead, not for both"),
            (Goal::Connect { .. }, ..) => {
                bail!("a connection game lists no sets to take a fraction of or a lead in")
            }
            (Goal::Fill { sets } | Goal::Share { sets, .. } | Goal::Lead { sets, .. }, ..) => {
                std::mem::take(sets)
            }
        };
        game.goal = match (self.fraction, self.lead) {
            (_, Some(lead)) => Goal::Lead { sets, lead },
            (Some(share), _) if share.numerator < share.denominator => Goal::Share { sets, share },
            _ => Goal::Fill { sets },
        };
        Ok(())
    }

    fn reschedule(&self, game: &mut Game) -> Result<(), InputError> {
        let (old, free) = (&game.schedule, game.free_count());
        let first = self.first.unwrap_or(old.mover(0));
        let schedule = match self.bias {
            Some(Bias(stones)) => {
                let cycle = [vec![first; stones[first]], vec![!first; stones[!first]]].concat();
                Schedule { opening: vec![], cycle, length: None }
            }
            None if first == old.mover(0) => return Ok(()),
            None => started_by_the_other(old)?,
        };
        let ends_early = old.turns(free).count() < free;
        let maker_stones = old.turns(free).filter(|&side| side == Side::Maker).count();
        game.schedule = schedule;
        if ends_early {
            // A short schedule is how a file bounds Maker's moves, so that bound is what is kept.
            end_after(game, maker_stones as u32);
        }
        Ok(())
    }

    fn place_stones(&self, game: &mut Game) -> Result<(), InputError> {
        let index: FxHashMap<&str, Cell> =
            game.cells.iter().map(String::as_str).zip((0..).map(Cell)).collect();
        for side in Side::BOTH {
            for name in &self.owns[side] {
                let cell = index.get(name.as_str()).or_else(|| index.get(name.trim()));
                game.placed[side].push(*cell.ok_or_else(|| no_such_cell(side, name, &game.cells))?);
            }
        }
        game.tidy();
        Ok(())
    }
}

/// Who holds each cell before the first turn.
pub(crate) fn owners_at_start(game: &Game) -> Vec<Option<Side>> {
    let owner = |cell| Side::BOTH.into_iter().find(|&side| game.placed[side].binary_search(&cell).is_ok());
    (0..game.cells.len()).map(Cell::new).map(owner).collect()
}

/// Ends play after Maker's stone number `maker_stones`, unless it ends by then anyway.
pub fn end_after(game: &mut Game, maker_stones: u32) {
    let turns = game.schedule.turns(game.free_count()).zip(1..);
    let ends: Vec<u32> = turns.filter(|&(side, _)| side == Side::Maker).map(|(_, stones)| stones).collect();
    let last = maker_stones.checked_sub(1).map_or(Some(0), |last| ends.get(last as usize).copied());
    if let Some(length) = last.filter(|&length| (length as usize) < game.free_count()) {
        game.schedule.length = Some(length);
    }
}

fn dual(game: Game) -> Result<Game, InputError> {
    if has_other_breaker_sets(&game) {
        bail!("Breaker has other sets than Maker, so the game has no dual");
    }
    let mut game = minimal::with_listed_sets(game)?;
    let Goal::Fill { sets } = &mut game.goal else {
        bail!("the file's game is for a fraction or a lead, which has no dual here");
    };
    *sets = minimal::transversals(sets)?;
    if let Some(own) = game.breaker_sets.as_mut().filter(|own| !own.is_empty()) {
        own.clone_from(sets);
    }
    Ok(game)
}

fn share_sets(game: &mut Game) -> Result<(), InputError> {
    if has_other_breaker_sets(game) {
        bail!("Breaker has other sets than Maker, which a strong game would lose");
    }
    game.breaker_sets = Some(game.goal.sets().to_vec());
    Ok(())
}

pub(crate) fn has_other_breaker_sets(game: &Game) -> bool {
    let distinct = |sets: &[Vec<Cell>]| sets.iter().cloned().collect::<std::collections::BTreeSet<_>>();
    game.breaker_sets
        .as_ref()
        .is_some_and(|own| !own.is_empty() && distinct(own) != distinct(game.goal.sets()))
}

/// The same rhythm, begun by the side that came second, and with no end.
fn started_by_the_other(old: &Schedule) -> Result<Schedule, InputError> {
    let swapped = |turns: &[Side]| turns.iter().map(|&side| !side).collect();
    let makers = old.cycle.iter().filter(|&&side| side == Side::Maker).count();
    if 2 * makers == old.cycle.len() {
        return Ok(Schedule { opening: swapped(&old.opening), cycle: swapped(&old.cycle), length: None });
    }
    match old.cycle.chunk_by(|a, b| a == b).collect::<Vec<_>>()[..] {
        [first, second] if old.opening.is_empty() => {
            Ok(Schedule { opening: vec![], cycle: [second, first].concat(), length: None })
        }
        _ => bail!(
            "the game's order of turns is irregular, so another starter alone has no clear meaning: add the setting `bias=P:Q`"
        ),
    }
}

/// A hint for a name that is none of `cells`.
pub(super) fn range_of(cells: &[String]) -> String {
    match cells {
        [] => "the game has no cells".into(),
        [first, .., last] | [first @ last] => {
            format!("its cells run from {} to {}", quoted(first), quoted(last))
        }
    }
}

fn no_such_cell(side: Side, name: &str, cells: &[String]) -> InputError {
    let hint = range_of(cells);
    InputError::new(format!("{side} is to own {}, which is not a cell of the game; {hint}", quoted(name)))
}

pub(crate) fn drop_taken_first_moves(game: &mut Game) -> Result<(), InputError> {
    let Some(mut cells) = game.first_moves.take() else { return Ok(()) };
    cells.retain(|&cell| !game.is_placed(cell));
    if !cells.is_empty() {
        game.first_moves = Some(cells);
    } else if !game.legal_first_moves().is_empty() {
        bail!("no allowed first move is a free cell");
    }
    Ok(())
}
