//! Puts an answer about a game's arena in the terms of the game.

use std::collections::HashMap;

use gamecert::checker::impartial::{Game, Graph};
use gamecert::impartial::{first_nodes, lone_token};
use serde_json::{Value, json};

use crate::cli::output::printable;
use crate::cli::reply::Report;

/// Moves get the names that they have in an answer by Grundy values, and a graph's regions its own ids.
pub fn translated(mut report: Report, game: &Game) -> Report {
    let fields = &mut report.fields;
    if fields.get("first_move").is_some() {
        let names = first_nodes(game);
        let typed = names.iter().find(|(_, node)| fields["first_move"] == **node).map(|(typed, _)| typed);
        fields["first_move"] = json!(typed);
        if let Some(openings) = fields.get_mut("openings") {
            *openings =
                names.iter().filter_map(|(typed, node)| Some((typed, openings.get(node)?.clone()))).collect();
        }
    } else if fields.get("winning").is_some() && lone_token(game).is_some() {
        keep_first_turns(fields);
    }
    let game_line = format!("\nGame: {game}; after the / stands the player to move.\nArena: ");
    report.words = report.words.replacen("\nArena: ", &game_line, 1);
    report
}

/// Both players have the same moves, so the nodes where player 0 moves tell all.
fn keep_first_turns(fields: &mut Value) {
    let id = |node: &str| node.strip_suffix("/0").map(String::from);
    let ids = |nodes: &Value| -> Value {
        nodes.as_array().into_iter().flatten().filter_map(|node| id(node.as_str()?)).collect()
    };
    fields["winning"] = json!([ids(&fields["winning"][0]), ids(&fields["winning"][1])]);
    fields["undecided"] = ids(&fields["undecided"]);
    fields["start"] = json!(fields["start"].as_str().and_then(id));
    for key in ["distance", "strategy"] {
        let entries = fields[key].as_object().into_iter().flatten().filter_map(|(node, entry)| {
            let target = entry.as_str().and_then(|next| next.strip_suffix("/1"));
            Some((id(node)?, target.map_or_else(|| entry.clone(), Value::from)))
        });
        fields[key] = entries.collect();
    }
}

/// The regions of a graph in words, from their [`translated`] fields.
pub fn regions_table(graph: &Graph, fields: &Value) -> String {
    let lists =
        [("won", &fields["winning"][0]), ("lost", &fields["winning"][1]), ("neither", &fields["undecided"])];
    let ids = lists.map(|(_, ids)| ids.as_array().map_or(&[][..], Vec::as_slice));
    let labelled =
        ids.iter().zip(lists).flat_map(|(ids, (label, _))| ids.iter().map(move |id| (id.as_str(), label)));
    let labels: HashMap<_, _> = labelled.collect();
    let [won, lost, neither] = ids.map(<[Value]>::len);
    let bound = fields["within"]
        .as_u64()
        .map_or(String::new(), |moves| format!(" within {moves} of the winner's moves"));
    let width = graph.ids.iter().map(|id| id.chars().count()).max().unwrap_or(0).clamp("Node".len(), 40);
    let mut text = format!(
        "Nodes for the player to move{bound}: {won} won, {lost} lost, {neither} neither.\n{:width$}  Result   Moves  Play",
        "Node"
    );
    for id in &graph.ids {
        let moves = fields["distance"][id].as_u64().map_or(String::new(), |moves| moves.to_string());
        let (label, play) = (labels[&Some(id.as_str())], fields["strategy"][id].as_str().unwrap_or_default());
        text += format!("\n{:width$}  {label:7}  {moves:>5}  {}", printable(id), printable(play)).trim_end();
    }
    text
}
