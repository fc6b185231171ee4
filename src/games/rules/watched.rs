//! The user's rules, held to the limits and to their own earlier answers.

use std::cell::Cell;
use std::collections::HashMap;
use std::time::{Duration, Instant};

use gamecert_check::arena::Node;
use gamecert_check::rules::{Graph, Move, START};

use super::{End, Error, InvalidRules, Moves, Player, TryRules};
use crate::base::limits::{Limits, Stop, resident_bytes};

/// The time between two looks at the memory of the process.
const TICK: Duration = Duration::from_millis(20);
/// What the process may gain beyond the limit, for the allocator's own needs.
const OVERHEAD: usize = 32 << 20;

pub(super) struct Watched<'a, R: TryRules> {
    rules: &'a R,
    pub limits: Limits,
    /// What the rules told the search, while they are asked again for the check.
    pub earlier: Option<Graph<R::Position>>,
    /// The bytes that are held beside the graph that is being built.
    pub other_bytes: Cell<usize>,
    resident_at_start: Option<usize>,
    last_look: Cell<Instant>,
}

impl<'a, R: TryRules> Watched<'a, R> {
    pub fn new(rules: &'a R, limits: &Limits) -> Self {
        Watched {
            rules,
            limits: limits.clone(),
            earlier: None,
            other_bytes: Cell::new(0),
            resident_at_start: resident_bytes(),
            last_look: Cell::new(Instant::now()),
        }
    }

    /// Only the process as a whole shows what positions keep on the heap.
    fn has_outgrown_memory(&self) -> bool {
        if self.last_look.get().elapsed() < TICK {
            return false;
        }
        self.last_look.set(Instant::now());
        let gained = resident_bytes().zip(self.resident_at_start).map(|(now, then)| now.saturating_sub(then));
        gained.is_some_and(|gained| gained > self.limits.memory.saturating_add(OVERHEAD))
    }

    /// Fails if `differs` finds that the search was told something else about the position.
    fn compare(
        &self,
        position: &R::Position,
        differs: impl FnOnce(&Graph<R::Position>, Node) -> Option<String>,
    ) -> Result<(), Error<R::Error>> {
        let Some(graph) = &self.earlier else { return Ok(()) };
        let Some(node) = graph.node(position) else { return Ok(()) };
        differs(graph, node).map_or(Ok(()), |what| Err(changed(graph.line(node), &what)))
    }
}

fn changed<E>(line: Vec<String>, what: &str) -> Error<E> {
    Error::Invalid(InvalidRules {
        line,
        cause: format!("they answered differently when asked twice: {what}"),
    })
}

impl<R: TryRules> TryRules for Watched<'_, R> {
    type Position = R::Position;
    type Label = R::Label;
    type Error = Error<R::Error>;

    fn try_start(&self) -> Result<R::Position, Self::Error> {
        let start = self.rules.try_start().map_err(Error::Rules)?;
        match &self.earlier {
            Some(graph) if *graph.position(START) != start => {
                Err(changed(vec![], "the two starts are not equal"))
            }
            _ => Ok(start),
        }
    }

    fn try_player(&self, position: &R::Position) -> Result<Player, Self::Error> {
        let player = self.rules.try_player(position).map_err(Error::Rules)?;
        self.compare(position, |graph, node| {
            let first = graph.known(node).player?;
            (first != player).then(|| format!("`player` was {first}, and then {player}"))
        })?;
        Ok(player)
    }

    fn try_end(&self, position: &R::Position) -> Result<Option<End>, Self::Error> {
        let end = self.rules.try_end(position).map_err(Error::Rules)?;
        let words = |end| match end {
            None => "none".into(),
            Some(End::Draw) => "a draw".into(),
            Some(End::Win(player)) => format!("a win for player {player}"),
        };
        self.compare(position, |graph, node| {
            let first = graph.known(node).end?;
            (first != end).then(|| format!("`end` was {}, and then {}", words(first), words(end)))
        })?;
        Ok(end)
    }

    fn try_moves(&self, position: &R::Position) -> Result<Moves<R::Label, R::Position>, Self::Error> {
        self.limits.spend(1)?;
        let moves = self.rules.try_moves(position).map_err(Error::Rules)?;
        // The order of the moves may change, as that of a set does.
        self.compare(position, |graph, node| {
            let mut first: HashMap<&str, Move> =
                graph.moves(node)?.iter().map(|&it| (graph.label(it), it)).collect();
            for (label, after) in &moves {
                let label = label.to_string();
                match first.remove(label.as_str()) {
                    None => return Some(format!("the move {label:?} is new")),
                    Some(known) if graph.position(known.to) != after => {
                        return Some(format!("the move {label:?} led to two positions that are not equal"));
                    }
                    Some(_) => {}
                }
            }
            first.keys().min().map(|label| format!("the move {label:?} is gone"))
        })?;
        Ok(moves)
    }

    fn poll(&self, bytes: usize) -> Result<(), Self::Error> {
        let bytes = bytes + self.other_bytes.get();
        self.rules.poll(bytes).map_err(Error::Rules)?;
        self.limits.spend(0)?;
        if bytes > self.limits.memory || self.has_outgrown_memory() {
            Err(Stop::Memory.into())
        } else {
            Ok(())
        }
    }
}
