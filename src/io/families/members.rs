//! Reads the name of a family, and finds the games that it stands for: ranges and graph6 files give several.

use std::path::Path;
use std::sync::Arc;

use super::{Build, FAMILIES, Family, Refusal, family_of, graphs, head, heap_family, heaps, number, unknown};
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
    /// The file that the first argument names, and the place of the graph in it.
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
    let mut arguments: Vec<&str> = match family.build {
        Build::Alone(_) => arguments.split(',').map(str::trim).collect(),
        Build::OnGraph(_) => split_after_graph(family, arguments)?,
        Build::Heaps => {
            let member = |name: String| Member { family, arguments: vec![name], graph: None };
            return Ok(match heaps::series(text)? {
                Some(names) => (names.into_iter().map(member).collect(), true),
                None => (vec![member(text.into())], false),
            });
        }
    };
    let mut members = vec![Member { family, arguments: vec![], graph: None }];
    if matches!(family.build, Build::OnGraph(_)) && !is_whole(arguments[0]) && range(arguments[0])?.is_none()
    {
        members = in_file(family, arguments.remove(0), format)?;
    }
    let mut is_series = members.len() > 1;
    for argument in arguments {
        let Some((first, last)) = range(argument)? else {
            members.iter_mut().for_each(|member| member.arguments.push(argument.into()));
            continue;
        };
        is_series = true;
        require_few((u128::from(last - first) + 1) * members.len() as u128)?;
        let with = |member: &Member, value: u64| {
            cancellation_point();
            let mut member = member.clone();
            member.arguments.push(value.to_string());
            member
        };
        members = members.iter().flat_map(|member| (first..=last).map(|value| with(member, value))).collect();
    }
    Ok((members, is_series))
}

/// The files from which the family `text` reads its graphs.
pub(crate) fn files_in(text: &str) -> Vec<&str> {
    match family_of(text).zip(text.split_once(':')) {
        Some((family, (_, arguments))) if matches!(family.build, Build::OnGraph(_)) => {
            let graph = split_after_graph(family, arguments).ok().map(|arguments| arguments[0]);
            graph.filter(|graph| !is_whole(graph)).map(|graph| file_and_place(graph).0).into_iter().collect()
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

/// From the right, since the name of a file may have commas.
fn split_after_graph<'a>(family: &Family, text: &'a str) -> Result<Vec<&'a str>, InputError> {
    let count = family.usage.split(',').count();
    let mut arguments: Vec<&str> = text.rsplitn(count, ',').map(str::trim).collect();
    arguments.reverse();
    let has_extra_numbers =
        arguments[0].contains(',') && arguments[0].split(',').map(str::trim).all(is_whole);
    if arguments.len() < count || arguments[0].is_empty() || has_extra_numbers {
        return Err(Refusal::ArgumentCount.explained(family));
    }
    Ok(arguments)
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

pub(super) fn require_few(count: u128) -> Result<(), InputError> {
    if count > MAX_MEMBERS as u128 {
        bail!("{count} games are more than the limit of {MAX_MEMBERS}");
    }
    Ok(())
}

/// A member for each graph of the file, or for the one that `FILE#N` picks.
fn in_file(family: &'static Family, name: &str, format: Option<Format>) -> Result<Vec<Member>, InputError> {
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
    let member = |name, index| Member { family, arguments: vec![name], graph: Some((graphs.clone(), index)) };
    match place.map(str::parse::<usize>) {
        Some(Ok(place)) if (1..=count).contains(&place) => Ok(vec![member(name.into(), place - 1)]),
        Some(_) => Err(InputError::new(format!("the graphs of this file run from #1 to #{count}"))),
        None if count == 1 => Ok(vec![member(name.into(), 0)]),
        None => {
            require_few(count as u128)?;
            Ok((0..count).map(|index| member(format!("{file}#{}", index + 1), index)).collect())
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
        arguments.insert(0, "GRAPH".into());
        if !family.is_on_graph() || arguments.len() != family.usage.split(',').count() {
            return Err(Refusal::ArgumentCount.explained(family));
        }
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
            Build::OnGraph(build) => self.graph().and_then(|graph| build(&graph, &arguments[1..])),
            Build::Heaps => heaps::sum(arguments[0]),
        }
        .map_err(|refusal| refusal.explained(self.family))
    }

    fn graph(&self) -> Result<Graph, Refusal> {
        match &self.graph {
            Some((graphs, index)) => Ok(graphs.get(*index)?),
            None => graphs::complete(number("N", &self.arguments[0], 0)?),
        }
    }
}
