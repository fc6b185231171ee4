//! Who wins a position, as JSON fields and in words.

use gamecert::checker::impartial::{Decision, Game, Move, Part, Period, Piece, Rules};
use gamecert::impartial::{self, MOVES_LISTED, Strategy};
use serde_json::{Value, json};

use crate::cli::output::printable;
use crate::cli::reply::Report;

/// The most values that are written out as a sum.
const TERMS_SHOWN: usize = 12;
/// A list of moves ends once it is this long, unless all openings are asked for.
const LIST_WIDTH: usize = 80;

/// With `openings`, the list of winning moves is complete and the moves are few.
pub fn report(sentence: String, decision: &Decision, strategy: &Strategy, openings: bool) -> Report {
    let (game, start) = (strategy.game(), strategy.start());
    let leads_to = |it: Move| strategy.play(&start, it).map(|next| strategy.name(&next));
    let spelt_out = |&it: &Move| {
        let rules = &game.parts[it.part].rules;
        let (from, to) = (piece_json(rules, it.from), piece_json(rules, it.to));
        json!({ "part": it.part, "from": from, "to": to, "position": leads_to(it) })
    };
    let part = |(number, Part { rules, pieces }): (usize, &Part)| {
        let period = strategy.period(number);
        json!({
            "game": rules.to_string(),
            "pieces": pieces.iter().map(|&piece| piece_json(rules, piece)).collect::<Value>(),
            "values": pieces.iter().map(|&piece| strategy.value(number, piece)).collect::<Value>(),
            "period": period.map(|it| it.period), "preperiod": period.map(|it| it.preperiod),
        })
    };
    let mut fields = json!({
        "wins": decision.wins, "player": decision.player, "within": null, "moves": null,
        "outcome": if decision.wins { "win" } else { "loss" },
        "first_move": decision.winning_moves.first().filter(|_| decision.wins).and_then(|&it| leads_to(it)),
        "value": decision.value,
        "winning_moves": decision.winning_moves.iter().take(MOVES_LISTED).map(spelt_out).collect::<Value>(),
        "winning_moves_complete": decision.complete && decision.winning_moves.len() <= MOVES_LISTED,
        "mirror": impartial::is_mirror(game),
        "parts": game.parts.iter().enumerate().map(part).collect::<Value>(),
        "game_hash": game.hash(),
    });
    let mut lines = vec![sentence, reason(decision, strategy)];
    lines.extend(game.parts.iter().enumerate().filter_map(|(number, part)| {
        let Period { preperiod, period } = strategy.period(number)?;
        Some(format!("The values of {} have period {period} and preperiod {preperiod}.", part.rules))
    }));
    if decision.mover_wins() {
        let (text, count) =
            list(game, &decision.winning_moves, if openings { usize::MAX } else { LIST_WIDTH });
        let are_all = decision.complete && count == decision.winning_moves.len();
        lines.push(format!("{}: {text}", if are_all { "Winning moves" } else { "Some winning moves" }));
    }
    if openings {
        let winning: std::collections::HashSet<&Move> = decision.winning_moves.iter().collect();
        let result = |it: Move| Some((leads_to(it)?, winning.contains(&it) == (decision.player == 0)));
        fields["openings"] = strategy.moves(&start).filter_map(result).collect();
        let losing: Vec<Move> = strategy.moves(&start).filter(|it| !winning.contains(it)).collect();
        lines.extend(
            (!losing.is_empty()).then(|| format!("Losing moves: {}", list(game, &losing, usize::MAX).0)),
        );
    }
    lines.push(format!("Game: {game}."));
    let words = lines.iter().map(|line| printable(line)).collect::<Vec<_>>().join("\n");
    Report::new(fields, words, Some(decision.wins))
}

/// The first moves, until they fill the width, and how many those are.
fn list(game: &Game, moves: &[Move], width: usize) -> (String, usize) {
    let mut used = 0;
    let names = moves.iter().map(|&it| game.describe(it)).take_while(|name| {
        used += name.len() + 2;
        used - name.len() < width
    });
    let names: Vec<String> = names.collect();
    (names.join("; "), names.len())
}

fn piece_json(rules: &Rules, piece: Piece) -> Value {
    if matches!(rules, Rules::Graph(_)) { json!(rules.name(piece)) } else { json!(piece) }
}

fn reason(decision: &Decision, strategy: &Strategy) -> String {
    let parts = strategy.game().parts.iter().enumerate();
    let values: Vec<Option<u64>> = parts
        .flat_map(|(number, part)| part.pieces.iter().map(move |&it| strategy.value(number, it)))
        .collect();
    let known: Vec<String> = values.iter().flatten().map(u64::to_string).collect();
    let terms = if (2..=TERMS_SHOWN).contains(&known.len()) {
        format!(" = {}", known.join(" xor "))
    } else {
        String::new()
    };
    match decision.value {
        _ if impartial::is_mirror(strategy.game()) => {
            "Mirror strategy: the position has two equal halves, and each move is copied in the other.".into()
        }
        None => "By Wythoff's theorem the pair is not a lost one.".into(),
        Some(value) if known.len() < values.len() => {
            format!("Grundy value {value}{terms}; equal pieces cancel by the mirror strategy.")
        }
        Some(value) => format!("Grundy value {value}{terms}."),
    }
}
