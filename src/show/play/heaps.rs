//! Plays an impartial game by its Grundy values, or by the lost positions of a proof about misère play.

use std::sync::Arc;

use gamecert_check::impartial::{Answer, Class, Move, Piece, Rules, Verdict, Worth};

use super::{Ending, Playout, Scene, Standing, Strategy, Turn, capitalised, listed};
use crate::base::text::{printable, quoted};
use crate::games::impartial::{self, Position};

const PLAYERS: [&str; 2] = ["the first player", "the second player"];
/// A larger heap is shown by its number alone.
const LARGEST_DRAWN: u64 = 50;
const MOST_DRAWN_PIECES: usize = 30;
/// A hint looks at so many moves.
const MOVES_TRIED: usize = 50;

#[derive(Clone)]
struct OnHeaps {
    strategy: Arc<impartial::Strategy>,
    winner: usize,
    position: Position,
    reply: Option<Move>,
    /// The player who is to move.
    mover: usize,
}

pub(super) fn strategy(verdict: &Verdict) -> Option<Strategy> {
    let Answer::Position(decision) = &verdict.statement.answer else { return None };
    let (strategy, winner) =
        (Arc::new(impartial::Strategy::from(verdict.clone())), usize::from(!decision.mover_wins()));
    let (position, first) = (strategy.start(), decision.winning_moves.first().copied());
    let start = OnHeaps { strategy, winner, position, reply: None, mover: 0 };
    let game = &verdict.statement.game;
    let means = if game.misere { "leaving the last move to the other" } else { "making the last move" };
    let promise = game.qualify(&format!("{} wins, by {means}.", capitalised(PLAYERS[winner])));
    Some(Strategy::new(promise, (1 - winner, PLAYERS[1 - winner].into()), move || start.answered(first)))
}

impl OnHeaps {
    fn answered(&self, reply: Option<Move>) -> Playout {
        Playout::new(match reply.and_then(|it| self.strategy.play(&self.position, it)) {
            Some(position) => OnHeaps { position, reply, mover: 1 - self.winner, ..self.clone() },
            None => OnHeaps { reply: None, ..self.clone() },
        })
    }

    fn name(&self, it: Move) -> String {
        self.strategy.game().describe(it)
    }

    /// The moves that `typed` could mean. A heap may have too many to compare with each.
    fn readings(&self, typed: &str) -> Vec<Move> {
        let squeezed = |text: &str| text.split_whitespace().collect::<String>();
        let typed = squeezed(typed);
        let rest = typed.rsplit_once("->").map_or("", |(_, rest)| rest);
        let heaps: Option<Vec<u64>> = rest.split(',').map(|number| number.parse().ok()).collect();
        let mut readings = vec![];
        for (part, from) in self.position.with_parts() {
            let rules = &self.strategy.game().parts[part].rules;
            let targets = match (rules, heaps.as_deref()) {
                (Rules::Graph(_), _) => rules.options(from).collect(),
                (_, Some(&[heap])) => vec![Piece::One(heap)],
                (_, Some(&[a, b])) => vec![Piece::Two(a, b)],
                _ => vec![],
            };
            for to in targets {
                let name = squeezed(&self.name(Move { part, from, to }));
                // In a sum, the name of the game may be left out.
                if name == typed || name.split_once('@').is_some_and(|(_, bare)| bare == typed) {
                    let to = if *rules == Rules::Wythoff { to } else { to.sorted() };
                    readings.push(Move { part, from, to });
                }
            }
        }
        readings
    }

    /// The label of each piece that is not used up, and its heaps.
    fn labelled(&self) -> Vec<(String, Vec<u64>)> {
        let parts = &self.strategy.game().parts;
        let label = |(part, piece): (usize, Piece)| {
            let rules = &parts[part].rules;
            let game = if parts.len() > 1 { format!("{rules}@") } else { String::new() };
            let heaps = match (rules, piece) {
                (Rules::Graph(_), _) => vec![],
                (_, Piece::One(heap)) => vec![heap],
                (_, Piece::Two(a, b)) => vec![a, b],
            };
            (format!("{game}{}", printable(&rules.name(piece))), heaps)
        };
        self.position.with_parts().map(label).filter(|(_, heaps)| heaps != &[0]).collect()
    }
}

impl Standing for OnHeaps {
    fn picture(&self) -> String {
        let pieces = self.labelled();
        let width = pieces.iter().map(|(label, _)| label.chars().count()).max().unwrap_or(0);
        let heap = |&size: &u64| match size {
            0 => "-".into(),
            1..=LARGEST_DRAWN => "|".repeat(size as usize),
            _ => "||| ... |||".into(),
        };
        let row = |(label, heaps): &(String, Vec<u64>)| {
            let heaps = if heaps.is_empty() {
                "has a token".into()
            } else {
                heaps.iter().map(heap).collect::<Vec<_>>().join("  ")
            };
            format!("  {label:>width$}  {heaps}")
        };
        let mut rows: Vec<String> = pieces.iter().take(MOST_DRAWN_PIECES).map(row).collect();
        match pieces.len() {
            0 => rows.push("  Nothing is left.".into()),
            count if count > rows.len() => rows.push(format!("  and {} more", count - rows.len())),
            _ => {}
        }
        rows.join("\n")
    }

    fn replies(&self) -> Vec<Turn> {
        Vec::from_iter(self.reply.map(|it| Turn::new(PLAYERS[self.winner], "plays", self.name(it))))
    }

    fn ending(&self) -> Option<Ending> {
        let (game, is_over) = (self.strategy.game(), self.strategy.moves(&self.position).next().is_none());
        let (verb, victor) =
            if game.misere && is_over { ("wins", self.mover) } else { ("loses", 1 - self.mover) };
        let words = game.qualify(&format!("{} has no move, and {verb}.", capitalised(PLAYERS[self.mover])));
        (is_over || self.mover == self.winner)
            .then_some(Ending { words, promise_kept: victor == self.winner })
    }

    fn moves(&self) -> Box<dyn Iterator<Item = String> + '_> {
        Box::new(self.strategy.moves(&self.position).map(|it| self.name(it)))
    }

    fn after(&self, typed: &str) -> Result<(Turn, Playout), String> {
        let played = |it: Move| Some((it, self.strategy.play(&self.position, it)?));
        let mut legal: Vec<_> = self.readings(typed).into_iter().filter_map(played).collect();
        // Moves whose names differ in nothing, or only in their spaces.
        legal.sort_by_key(|&(it, _)| self.name(it) != typed);
        let (it, position) = legal.first().cloned().ok_or_else(|| self.no_move(typed))?;
        if self.name(it) != typed && legal.iter().any(|&(other, _)| self.name(other) != self.name(it)) {
            let names = legal.iter().map(|&(it, _)| self.name(it));
            return Err(format!("{} may mean: {}", quoted(typed), listed(names)));
        }
        let reply = self.strategy.winning_move(&position);
        let next = OnHeaps { position, mover: self.winner, ..self.clone() };
        Ok((Turn::new(PLAYERS[self.mover], "plays", self.name(it)), next.answered(reply)))
    }

    fn bound(&self) -> Option<u32> {
        None
    }

    fn fingerprint(&self) -> String {
        format!("{:?} {}", self.position, self.mover)
    }

    fn hint(&self) -> String {
        let escapes = |&it: &Move| {
            let position = self.strategy.play(&self.position, it).expect("the move was listed");
            let reply =
                self.strategy.winning_move(&position).and_then(|it| self.strategy.play(&position, it));
            reply.map_or(0, |next| self.strategy.moves(&next).take(MOVES_TRIED).count())
        };
        let tries: Vec<Move> = self.strategy.moves(&self.position).take(MOVES_TRIED).collect();
        let best = tries.into_iter().rev().max_by_key(escapes).map_or(String::new(), |it| self.name(it));
        format!("Every move loses. This one leaves you much to choose from afterwards: {best}")
    }

    fn reason(&self) -> String {
        if let Some(class) = self.strategy.class(&self.position) {
            return match class {
                Class::Fickle => "The position plays like misère Nim with an odd number of heaps of 1, so the last move is yours.",
                Class::Firm => "The position plays like misère Nim with a heap above 1, and its Grundy value is 0. Every move has a winning reply.",
                Class::Wild => "The proof lists this position as lost in misère play. Every move has a reply to another lost one.",
            }
            .into();
        }
        let value = |(part, piece)| self.strategy.value(part, piece);
        let values: Option<Vec<u64>> = self.position.with_parts().map(value).collect();
        match (values, self.strategy.worth(&self.position)) {
            (Some(values), Worth::Value(0)) if (2..=MOST_DRAWN_PIECES).contains(&values.len()) => {
                let terms: Vec<String> = values.iter().map(u64::to_string).collect();
                format!("The Grundy value is {} = 0. Every move changes that, and some reply restores it.", terms.join(" xor "))
            }
            (Some(_), _) => "The Grundy value is 0. Every move changes that, and some reply restores it.".into(),
            (None, _) => "The position is lost for the player to move. Equal pieces cancel, as a move in one is copied in the other.".into(),
        }
    }

    fn scene(&self) -> Option<Scene> {
        Some(Scene::Heaps(self.labelled()))
    }
}
