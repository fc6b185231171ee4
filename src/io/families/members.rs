//! Reads the name of a family, and finds the games that it stands for: ranges and graph6 files give several.

use std::path::Path;
use std::sync::Arc;

use super::named_graphs::{self, is_named};
use super::{Build, FAMILIES, Family, Refusal, family_of, head, heap_family, heaps, unknown};
use crate::base::error::{InputError, bail};
use crate::base::text::quoted;
use crate::base::watchdog::cancellation_point;
use crate::games::AnyGame;
use crate::io::formats::graph::{Cells, Graph, Graphs, listed};
use crate::io::formats::{Format, read_text};

/// The most games that one name may stand for.
pub const MAX_MEMBERS: usize = 1_000_000;

/// One game of a family, not yet built.
#[derive(Clone, Debug)]
pub(crate) struct Member {
    family: &'static Family,
    arguments: Vec<String>,
    /// The file that `GRAPH` names, and the place of the graph in it.
    graph: Option<(Arc<Graphs>, usize)>,
}

/// The members in order, the last argument running fastest, and whether `text` is written as a series.
pub(crate) fn members(text: &str, format: Option<Format>) -> Result<(Vec<Member>, bool), InputError> {
    let (name, arguments) = text.split_once(':').unwrap_or((text, ""));
    let family = FAMILIES.iter().find(|family| family.name().eq_ignore_ascii_case(name.trim()));
    let family = family.or_else(|| heap_family(text));
    let family = family.ok_or_else(|| {
        let names: Vec<_> = FAMILIES.iter().map(Family::name).collect();
        InputError::new(unknown("file or family", head(name), &names))
    })?;
    let arguments: Vec<&str> = match family.build {
        Build::Alone(_) => arguments.split(',').map(str::trim).collect(),
        Build::OnGraph(_) | Build::WithPattern(_) => split_at_graphs(family, arguments)?,
        Build::Heaps => {
            let member = |name: String| Member { family, arguments: vec![name], graph: None };
            return Ok(match heaps::series(text)? {
                Some(names) => (names.into_iter().map(member).collect(), true),
                None => (vec![member(text.into())], false),
            });
        }
    };
    multiplied(family, &arguments, |name| in_file(family, name, format))
}

/// One value of an argument, with its graph if that comes from a file.
type Choice = (String, Option<(Arc<Graphs>, usize)>);

/// As [`members`]. `read` gives the graphs of the file that `GRAPH` names.
fn multiplied(
    family: &'static Family,
    arguments: &[&str],
    read: impl Fn(&str) -> Result<Vec<Choice>, InputError>,
) -> Result<(Vec<Member>, bool), InputError> {
    let (mut members, mut is_series) = (vec![Member { family, arguments: vec![], graph: None }], false);
    for (place, &argument) in arguments.iter().enumerate() {
        let is_graph = family.graph_place().is_some_and(|last| place <= last);
        let has_range =
            range(argument)?.is_some() || (is_graph && is_named(argument) && argument.contains(".."));
        let choices = if has_range {
            spread(&argument.replace(char::is_whitespace, ""))?.into_iter().map(|it| (it, None)).collect()
        } else if family.graph_place() == Some(place) && is_file(argument) {
            read(argument)?
        } else {
            vec![(argument.into(), None)]
        };
        is_series |= has_range || choices.len() > 1;
        require_few(choices.len() as u128 * members.len() as u128)?;
        let with = |member: &Member, (value, graph): &Choice| {
            cancellation_point();
            let mut member = member.clone();
            member.arguments.push(value.clone());
            member.graph = member.graph.or_else(|| graph.clone());
            member
        };
        members =
            members.iter().flat_map(|member| choices.iter().map(|choice| with(member, choice))).collect();
    }
    Ok((members, is_series))
}

/// A family on the graphs of standard input, which are still to come.
pub(crate) struct Template {
    pub family: &'static Family,
    arguments: Vec<String>,
}

impl Template {
    /// If `text` names a family with `-` for its graph.
    pub fn of(text: &str) -> Option<Template> {
        let family = family_of(text)?;
        let (place, arguments) =
            (family.graph_place()?, split_at_graphs(family, text.split_once(':')?.1).ok()?);
        (arguments[place] == "-")
            .then(|| Template { family, arguments: arguments.into_iter().map(Into::into).collect() })
    }

    pub fn has_range(&self) -> bool {
        self.arguments.iter().any(|argument| argument.contains("..") && !is_file(argument))
    }

    /// The members on one graph, whose `place` in the input counts from 1.
    pub fn members(&self, graph: Graphs, place: usize) -> Result<Vec<Member>, InputError> {
        let choice = (format!("-#{place}"), Some((Arc::new(graph), 0)));
        let arguments: Vec<&str> = self.arguments.iter().map(String::as_str).collect();
        Ok(multiplied(self.family, &arguments, |_| Ok(vec![choice.clone()]))?.0)
    }
}

/// The files from which the family `text` reads its graphs.
pub(crate) fn files_in(text: &str) -> Vec<&str> {
    match family_of(text).and_then(|family| Some((family, family.graph_place()?, text.split_once(':')?.1))) {
        Some((family, last, arguments)) => {
            let graphs = split_at_graphs(family, arguments).unwrap_or_default().into_iter().take(last + 1);
            graphs.filter(|graph| is_file(graph)).map(|graph| file_and_place(graph).0).collect()
        }
        _ if heap_family(text).is_some() => {
            let games = text.split('+').filter_map(|term| term.split('@').next()).map(str::trim);
            games.filter(|game| family_of(game).is_none()).collect()
        }
        _ => vec![],
    }
}

/// Splits `FILE#N`, unless a file has that whole name.
fn file_and_place(name: &str) -> (&str, Option<&str>) {
    let picked = name.rsplit_once('#').filter(|(_, place)| is_whole(place) && !Path::new(name).exists());
    picked.map_or((name, None), |(file, place)| (file, Some(place)))
}

/// The commas that are left over belong to `GRAPH`, since the name of a file may have some.
fn split_at_graphs<'a>(family: &Family, text: &'a str) -> Result<Vec<&'a str>, InputError> {
    let (count, place) = (family.usage.split(',').count(), family.graph_place().unwrap_or(0));
    let mut arguments: Vec<&str> = text.splitn(place + 1, ',').map(str::trim).collect();
    let rest = arguments.pop().unwrap_or_default();
    arguments.extend(Vec::from_iter(rest.rsplitn(count - place, ',').map(str::trim)).into_iter().rev());
    let has_extras = |graph: &str| graph.contains(',') && !graph.split(',').map(str::trim).any(is_file);
    if arguments.len() < count || arguments[..=place].contains(&"") || has_extras(arguments[place]) {
        return Err(Refusal::ArgumentCount.explained(family));
    }
    Ok(arguments)
}

/// Whether the text in the place of a graph names a file.
fn is_file(graph: &str) -> bool {
    !is_whole(graph) && !is_named(graph) && matches!(range(graph), Ok(None))
}

fn is_whole(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// Both ends belong to it.
pub(super) fn range(text: &str) -> Result<Option<(u64, u64)>, InputError> {
    let ends = text.split_once("..").map(|(first, last)| (first.trim(), last.trim_start_matches('=').trim()));
    let Some((first, last)) = ends.filter(|(first, last)| is_whole(first) && is_whole(last)) else {
        return Ok(None);
    };
    let ends = first.parse().ok().zip(last.parse().ok()).filter(|(first, last)| first <= last);
    let refusal = || InputError::new(format!("a range runs upwards, such as 4..9, unlike {}", quoted(text)));
    ends.map(Some).ok_or_else(refusal)
}

/// The texts that `text` stands for, with each range replaced by one of its numbers. The last runs fastest.
///
/// ```
/// assert_eq!(gamecert::families::spread("1..2:3..4")?, ["1:3", "1:4", "2:3", "2:4"]);
/// # Ok::<(), gamecert::input::InputError>(())
/// ```
pub fn spread(text: &str) -> Result<Vec<String>, InputError> {
    let is_numeric = |c: char| c.is_ascii_digit() || c == '.' || c == '=';
    let mut texts = vec![String::new()];
    for piece in text.split_inclusive(|c| !is_numeric(c)) {
        let (numbers, end) = piece.split_at(piece.trim_end_matches(|c| !is_numeric(c)).len());
        let Some((first, last)) = range(numbers)? else {
            texts.iter_mut().for_each(|text| text.push_str(piece));
            continue;
        };
        require_few((u128::from(last - first) + 1) * texts.len() as u128)?;
        texts =
            texts.iter().flat_map(|text| (first..=last).map(move |it| format!("{text}{it}{end}"))).collect();
    }
    Ok(texts)
}

pub(super) fn require_few(count: u128) -> Result<(), InputError> {
    if count > MAX_MEMBERS as u128 {
        bail!("{count} games are more than the limit of {MAX_MEMBERS}");
    }
    Ok(())
}

/// Each graph of the file, or the one that `FILE#N` picks.
fn in_file(family: &'static Family, name: &str, format: Option<Format>) -> Result<Vec<Choice>, InputError> {
    let (file, place) = file_and_place(name);
    let text = match file {
        "-" => read_text(std::io::stdin().lock()),
        _ => std::fs::File::open(file).map_err(Into::into).and_then(read_text),
    };
    let origin = if file == "-" { "standard input" } else { file };
    let cells = cells_of(family);
    let graphs =
        Arc::new(text.and_then(|text| Graphs::read(&text, format, cells)).map_err(|error| error.of(origin))?);
    let count = graphs.count();
    let choice = |name: String, index| (name, Some((graphs.clone(), index)));
    match place.map(str::parse::<usize>) {
        Some(Ok(place)) if (1..=count).contains(&place) => Ok(vec![choice(name.into(), place - 1)]),
        Some(_) => Err(InputError::new(format!("the graphs of this file run from #1 to #{count}"))),
        None if count == 1 => Ok(vec![choice(name.into(), 0)]),
        None => {
            require_few(count as u128)?;
            Ok((0..count).map(|index| choice(format!("{file}#{}", index + 1), index)).collect())
        }
    }
}

fn cells_of(family: &Family) -> Cells {
    if family.has_vertex_cells() { Cells::Vertices } else { Cells::Edges }
}

impl Member {
    /// The game of `family` on a graph that is at hand.
    pub fn on_graph(
        family: &'static Family,
        vertices: Vec<String>,
        edges: Vec<(usize, usize)>,
        mut arguments: Vec<String>,
    ) -> Result<Member, InputError> {
        let place = family.graph_place().filter(|_| arguments.len() + 1 == family.usage.split(',').count());
        arguments.insert(place.ok_or_else(|| Refusal::ArgumentCount.explained(family))?, "GRAPH".into());
        let graph = Graphs::One(listed(vertices, edges, cells_of(family))?);
        Ok(Member { family, arguments, graph: Some((graph.into(), 0)) })
    }

    /// What a user would type for this game alone.
    pub fn name(&self) -> String {
        match self.family.build {
            Build::Heaps => self.arguments[0].clone(),
            _ => format!("{}:{}", self.family.name(), self.arguments.join(",")),
        }
    }

    pub fn build(&self) -> Result<AnyGame, InputError> {
        let arguments: Vec<&str> = self.arguments.iter().map(String::as_str).collect();
        match self.family.build {
            Build::Alone(build) => build(&arguments),
            Build::OnGraph(build) => self.graph(0).and_then(|graph| build(&graph, &arguments[1..])),
            Build::WithPattern(build) => self.pattern().and_then(|pattern| build(&pattern, &self.graph(1)?)),
            Build::Heaps => heaps::sum(arguments[0]),
        }
        .map_err(|refusal| refusal.explained(self.family))
    }

    pub fn family(&self) -> &'static Family {
        self.family
    }

    /// The line of graph6 or sparse6 that its graph comes from.
    pub fn graph6(&self) -> Option<&str> {
        self.graph.as_ref().and_then(|(graphs, index)| graphs.line(*index))
    }

    fn graph(&self, place: usize) -> Result<Graph, Refusal> {
        match &self.graph {
            Some((graphs, index)) => Ok(graphs.get(*index)?),
            None => named_graphs::build(&self.arguments[place]),
        }
    }

    fn pattern(&self) -> Result<Graph, Refusal> {
        let name = &self.arguments[0];
        if !is_file(name) {
            return named_graphs::build(name);
        } else if file_and_place(name).0 == "-" {
            bail!("only GRAPH can come from standard input, and not H");
        }
        match &in_file(self.family, name, None)?[..] {
            [(_, Some((graphs, index)))] => Ok(graphs.get(*index)?),
            all => bail!("H must be one graph, and the file has {}; pick one as in {name}#1", all.len()),
        }
    }
}
