//! Our own JSON for impartial games: a graph, and the nodes on which tokens start.

use gamecert_check::impartial::{Game, Graph, Part, Piece, Rules};
use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::value::RawValue;

use crate::base::error::{InputError, bail};
use crate::base::json::{VERSION, column, declare_nodes, object, read_node, row, syntax};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct File<'a> {
    #[serde(rename = "version")]
    _version: Option<IgnoredAny>,
    #[serde(rename = "kind")]
    _kind: IgnoredAny,
    /// An id, or a list of them. The default is the first node.
    #[serde(borrow)]
    start: Option<&'a RawValue>,
    #[serde(default)]
    misere: bool,
    nodes: Vec<Node<'a>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a node, such as {\"id\": \"a\", \"moves\": [\"b\"]}")]
struct Node<'a> {
    #[serde(borrow)]
    id: &'a RawValue,
    #[serde(default)]
    moves: Vec<&'a RawValue>,
}

/// The game has one part. Its graph may have cycles.
pub(super) fn read(text: &str) -> Result<Game, InputError> {
    let file: File = serde_json::from_str(text).map_err(syntax)?;
    if file.nodes.is_empty() {
        bail!("\"nodes\" is empty");
    }
    let names = declare_nodes(text, file.nodes.iter().map(|node| node.id))?;
    let number = |raw| read_node(text, &names, raw);
    let mut moves = vec![];
    for node in &file.nodes {
        let mut targets = node.moves.iter().copied().map(number).collect::<Result<Vec<_>, _>>()?;
        targets.sort_unstable();
        targets.dedup();
        moves.push(targets);
    }
    let start = file.start.unwrap_or(file.nodes[0].id);
    let starts = serde_json::from_str(start.get()).unwrap_or_else(|_| vec![start]);
    let tokens = starts.into_iter().map(|raw| number(raw).map(|node| Piece::One(node.into())));
    let pieces = tokens.collect::<Result<_, _>>()?;
    let rules = Rules::Graph(Graph { ids: names.into_list(), moves });
    Ok(Game { parts: vec![Part { rules, pieces }], misere: file.misere })
}

pub(super) fn write(graph: &Graph, tokens: &[Piece], misere: bool) -> String {
    let id = |node: usize| serde_json::json!(graph.ids[node]).to_string();
    let starts = tokens.iter().map(|&(Piece::One(node) | Piece::Two(node, _))| id(node as usize));
    let node = |(node, moves): (usize, &Vec<u32>)| {
        format!(r#"{{"id": {}, "moves": {}}}"#, id(node), row(moves.iter().map(|&next| id(next as usize))))
    };
    let mut fields = vec![("version", VERSION.to_string()), ("kind", r#""impartial""#.into())];
    fields.extend(misere.then(|| ("misere", "true".into())));
    fields.extend([
        ("start", if tokens.len() == 1 { starts.collect() } else { row(starts) }),
        ("nodes", column(graph.moves.iter().enumerate().map(node))),
    ]);
    object(fields)
}
