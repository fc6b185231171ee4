//! An answer about PyRat as JSON fields and in words, the same for `solve`, `regions` and `check`.

use gamecert::pyrat::{Counts, Move, Opponent, Proof, Rules, Statement, Strategy};
use serde_json::{Map, Value, json};

use crate::cli::reply::Report;

/// More positions than this are counted, and not listed.
const MOST_LISTED: u64 = 250_000;

/// The lists of positions are left out unless `with_lists`.
pub fn of(statement: &Statement, proof: &Proof, with_lists: bool) -> Report {
    let Statement { game, question, answer } = statement;
    let strategy = Strategy::new(statement, proof);
    let mut fields = json!({
        "wins": answer.wins, "player": question.player as u8, "within": question.within,
        "opponent": question.opponent, "first_move": answer.first_move, "moves": answer.moves,
        "outcome": answer.outcome, "game_hash": game.hash(),
    });
    let mut lines = vec![statement.sentence()];
    lines.extend(statement.details());
    if let Some((winning, rules)) = answer.openings.as_ref().zip(Rules::new(game).ok()) {
        let ways = rules.moves(game.start.places[question.player as usize]);
        let open = ways.filter(|_| rules.end(&game.start).is_none());
        fields["openings"] = open.map(|way| (way.to_string(), winning.contains(&way))).collect();
    }
    if question.opponent == Opponent::Greedy && answer.first_move.is_some() {
        let line = match proof {
            Proof::Line(moves) => moves.clone(),
            _ => strategy.as_ref().map(Strategy::line).unwrap_or_default(),
        };
        lines.push(format!("A winning line: {}.", in_runs(&line)));
        fields["line"] = json!(line);
    }
    if let Some((counts, strategy)) = answer.regions.zip(strategy) {
        add_regions(&mut fields, counts, &strategy, with_lists);
    }
    lines.push(format!("Game: {}.", game.describe()));
    Report::new(fields, lines.join("\n"), Some(answer.wins))
}

/// Such as "east 3, north".
fn in_runs(line: &[Move]) -> String {
    let run =
        |run: &[Move]| if run.len() == 1 { run[0].to_string() } else { format!("{} {}", run[0], run.len()) };
    line.chunk_by(|a, b| a == b).map(run).collect::<Vec<_>>().join(", ")
}

fn add_regions(fields: &mut Value, counts: Counts, strategy: &Strategy, with_lists: bool) {
    let positions = counts.rat + counts.python + counts.neither;
    fields["positions"] = json!(positions);
    fields["counts"] = json!(counts);
    fields["start"] = json!(strategy.rules().game().start.to_string());
    for list in ["winning", "undecided", "strategy", "distance"] {
        fields[list] = Value::Null;
    }
    if !with_lists || positions > MOST_LISTED {
        return;
    }
    let (mut winning, mut undecided) = ([vec![], vec![]], vec![]);
    let (mut moves, mut distances) = (Map::new(), Map::new());
    for position in strategy.positions() {
        let id = position.to_string();
        if let Some((player, turns)) = strategy.winner(&position) {
            moves.insert(id.clone(), json!(strategy.best_move(player, &position)));
            distances.insert(id.clone(), json!(turns));
            winning[player as usize].push(id);
        } else {
            undecided.push(id);
        }
    }
    fields["winning"] = json!(winning);
    fields["undecided"] = json!(undecided);
    fields["strategy"] = moves.into();
    fields["distance"] = distances.into();
}
