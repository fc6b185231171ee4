//! Our own JSON for positional games, which holds every rule. Cells go by name.

use std::str::FromStr;

use gamecert_check::game::{BySide, Cell, Game, Goal, Schedule, Side};
use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::value::RawValue;

use super::domination;
use super::rules::{drop_taken_first_moves, parse_share};
use crate::base::error::{InputError, bail, bail_at};
use crate::base::json::{VERSION, column, name_of, object, refusal, row, syntax};
use crate::base::names::Names;
use crate::base::text::quoted;
use crate::driver::{Rules, SideName};

type List<'a> = Vec<&'a RawValue>;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Positional<'a> {
    #[serde(rename = "version")]
    _version: Option<IgnoredAny>,
    #[serde(rename = "kind")]
    _kind: Option<IgnoredAny>,
    #[serde(borrow)]
    cells: Option<List<'a>>,
    sets: Option<Vec<List<'a>>>,
    fraction: Option<String>,
    lead: Option<u32>,
    hubs: Option<Vec<List<'a>>>,
    terminals: Option<Vec<List<'a>>>,
    breaker_sets: Option<Vec<List<'a>>>,
    #[serde(default)]
    strong: bool,
    #[serde(default)]
    maker_owns: List<'a>,
    #[serde(default)]
    breaker_owns: List<'a>,
    convention: Option<&'a RawValue>,
    first: Option<&'a RawValue>,
    bias: Option<String>,
    schedule: Option<Schedule>,
    first_moves: Option<List<'a>>,
}

pub(crate) fn read(text: &str) -> Result<Game, InputError> {
    let (game, rules, first) = read_apart(text)?;
    first.map(|name| domination::cast(&game, &rules).side("first", &name)).transpose()?;
    rules.apply(game)
}

/// A field that holds one of a few names.
fn named<T: FromStr<Err = InputError>>(
    text: &str,
    field: Option<&RawValue>,
) -> Result<Option<T>, InputError> {
    let parse = |raw| {
        let name = name_of(raw).unwrap_or(raw.get().into());
        name.parse().map_err(|error: InputError| refusal(text, raw, error.cause))
    };
    field.map(parse).transpose()
}

/// The game, the rules that the file has for it, and the name that it gives to the side that starts.
pub(crate) fn read_apart(text: &str) -> Result<(Game, Rules, Option<SideName>), InputError> {
    let file: Positional = serde_json::from_str(text).map_err(syntax)?;
    let refuse = |raw, cause: String| refusal(text, raw, cause);
    let name = |raw| {
        name_of(raw).ok_or_else(|| {
            refuse(raw, format!("a cell is a string or an integer, not {}", quoted(raw.get())))
        })
    };
    let mut names = Names::default();
    // With no list of cells, the sets declare them.
    let groups = [&file.sets, &file.breaker_sets, &file.terminals, &file.hubs];
    let in_sets = groups.into_iter().flatten().flatten().filter(|_| file.cells.is_none());
    for &raw in file.cells.iter().chain(in_sets).flatten() {
        names.declare(name(raw)?);
    }
    let cell = |raw| {
        let name = name(raw)?;
        names.get(&name).ok_or_else(|| refuse(raw, format!("the cell {} is not in \"cells\"", quoted(&name))))
    };
    let list = |list: &[_]| list.iter().copied().map(cell).collect::<Result<Vec<_>, _>>();
    let sets = |sets: &[Vec<_>]| sets.iter().map(|set| list(set)).collect::<Result<Vec<_>, _>>();
    if file.schedule.is_some() && (file.first.is_some() || file.bias.is_some()) {
        bail!(r#""schedule" gives every turn, so "first" and "bias" cannot stand beside it"#);
    }
    let goal = match (&file.sets, &file.hubs, &file.terminals) {
        (Some(lists), None, None) => Goal::Fill { sets: sets(lists)? },
        (None, hubs, Some(terminals)) => {
            Goal::Connect { hubs: sets(hubs.as_deref().unwrap_or_default())?, terminals: sets(terminals)? }
        }
        _ => bail_at!(1, r#"a game has either "sets", or "terminals" with their "hubs""#),
    };
    let mut game = Game {
        goal,
        breaker_sets: file.breaker_sets.as_deref().map(sets).transpose()?,
        placed: BySide { maker: list(&file.maker_owns)?, breaker: list(&file.breaker_owns)? },
        schedule: file.schedule.clone().unwrap_or_else(|| Schedule::alternating(Side::Maker)),
        first_moves: file.first_moves.as_deref().map(list).transpose()?,
        cells: names.into_list(),
    };
    game.tidy();
    drop_taken_first_moves(&mut game)?;
    game.validate()?;
    let bias = file.bias.as_deref().map(str::parse).transpose()?;
    let fraction = file.fraction.as_deref().map(parse_share).transpose()?;
    let (convention, name) = (named(text, file.convention)?, named::<SideName>(text, file.first)?);
    let (first, strong, lead) = (name.as_ref().map(|name| name.role.side()), file.strong, file.lead);
    Ok((game, Rules { convention, first, strong, bias, fraction, lead, ..Rules::default() }, name))
}

pub(crate) fn write(game: &Game) -> String {
    write_under(game, None)
}

/// `convention` is JSON already.
pub(crate) fn write_under(game: &Game, convention: Option<String>) -> String {
    let names: Vec<String> = game.cells.iter().map(|name| serde_json::json!(name).to_string()).collect();
    let list = |cells: &Vec<Cell>| row(cells.iter().map(|cell| names[cell.index()].as_str()));
    let lists = |sets: &[Vec<Cell>]| column(sets.iter().map(list));
    let owned = |side: Side| Some(&game.placed[side]).filter(|cells| !cells.is_empty()).map(list);
    let strong = game.breaker_sets.as_deref() == Some(game.goal.sets());
    let [goal, goal_detail] = match &game.goal {
        Goal::Fill { sets } => [("sets", Some(lists(sets))), ("strong", strong.then(|| "true".into()))],
        Goal::Share { sets, share } => [
            ("sets", Some(lists(sets))),
            ("fraction", Some(format!("\"{}/{}\"", share.numerator, share.denominator))),
        ],
        Goal::Lead { sets, lead } => [("sets", Some(lists(sets))), ("lead", Some(lead.to_string()))],
        Goal::Connect { hubs, terminals } => {
            [("terminals", Some(lists(terminals))), ("hubs", Some(lists(hubs)))]
        }
    };
    let usual_turns = game.schedule == Schedule::alternating(Side::Maker);
    let fields = [
        ("version", Some(VERSION.to_string())),
        ("kind", Some("\"positional\"".into())),
        ("convention", convention),
        ("cells", Some(format!("[{}]", names.join(", ")))),
        goal,
        goal_detail,
        ("breaker_sets", game.breaker_sets.as_deref().filter(|_| !strong).map(lists)),
        ("maker_owns", owned(Side::Maker)),
        ("breaker_owns", owned(Side::Breaker)),
        ("schedule", (!usual_turns).then(|| serde_json::json!(game.schedule).to_string())),
        ("first_moves", game.first_moves.as_ref().map(list)),
    ];
    object(fields.into_iter().filter_map(|(key, value)| Some((key, value?))))
}
