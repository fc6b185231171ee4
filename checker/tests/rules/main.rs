//! Accepted and rejected certificates. Games are typed as `ab ac` on the cells `a` to `f`, turns as `M` and `B`.

mod container;
mod embeddings;
mod goals;
mod links;
mod partial;
mod plane;
mod steps;
mod traps;

use gamecert_check::game::{Cell, Game, Goal, Schedule, Side};
use gamecert_check::{Fault, Header, check};
use serde_json::{Value, json};

fn sets(words: &str) -> Vec<Vec<Cell>> {
    words.split_whitespace().map(|word| word.bytes().map(|c| Cell((c - b'a').into())).collect()).collect()
}

fn game(words: &str, cycle: &str) -> Game {
    let last = words.chars().max().unwrap_or('a');
    let game = Game::new(('a'..=last).map(String::from).collect(), Goal::Fill { sets: sets(words) });
    let cycle = cycle.chars().map(|turn| if turn == 'M' { Side::Maker } else { Side::Breaker }).collect();
    Game { schedule: Schedule { opening: vec![], cycle, length: None }, ..game }
}

fn strong(words: &str, cycle: &str) -> Game {
    Game { breaker_sets: Some(sets(words)), ..game(words, cycle) }
}

/// Steps are typed as `rule key:value,...`, joined by `;`, with no quotes.
fn line(step: &str) -> String {
    let (rule, fields) = step.trim().split_once(' ').unwrap_or((step.trim(), ""));
    let bare: Vec<char> = format!("{{{rule}:{{{fields}}}}}\n").chars().collect();
    let quote = |run: &[char]| match String::from_iter(run) {
        word if run[0].is_alphabetic() && word != "true" && word != "null" => format!("\"{word}\""),
        other => other,
    };
    bare.chunk_by(|a, b| a.is_alphabetic() == b.is_alphabetic()).map(quote).collect()
}

fn ask(game: &Game, question: Value, answer: Value, steps: &str) -> Result<(), Fault> {
    let header = Header::new("positional", json!({"game": game, "question": question, "answer": answer}));
    let text =
        serde_json::to_string(&header).unwrap() + "\n" + &String::from_iter(steps.split(';').map(line));
    check(text.as_bytes()).map(drop).map_err(|rejection| rejection.fault)
}

fn maker_wins(game: &Game, wins: bool, steps: &str) -> Result<(), Fault> {
    ask(game, json!({"player": "maker"}), json!({"wins": wins}), steps)
}

/// Maker's lemma for `ab ac` with `a` in hand and Breaker to move.
const FORK: &str = "reached side:maker,own:[0,1]; move phase:0,cell:1,cite:{back:1};
    reached side:maker,own:[0,2]; move phase:0,cell:2,cite:{back:1}; replies phase:1,cites:[{back:3},{back:1}]";
