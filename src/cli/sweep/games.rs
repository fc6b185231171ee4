//! The games that the names on a command line stand for.

use std::path::{Path, PathBuf};
use std::time::Duration;

use gamecert::families::Family;
use gamecert::formats::Format;
use gamecert::input::{Sources, Stream};
use gamecert::{Limits, SolveError, Source};

use crate::cli::output::printable;

/// A game, or the fault that its row will show.
#[derive(Clone)]
pub struct Entry {
    pub name: String,
    pub source: Result<Source, SolveError>,
}

type Entries = Box<dyn Iterator<Item = Entry> + Send>;

pub struct Games {
    pub entries: Entries,
    /// Unknown for a stream.
    pub count: Option<usize>,
    /// Whether a name is written as a series, even one of a single game.
    pub has_range: bool,
    pub has_graph6: bool,
    /// The family of each name. `None` stands for a file.
    pub families: Vec<Option<&'static Family>>,
    /// Of the longest name that is known in advance.
    pub width: usize,
}

impl Entry {
    fn of(source: Source) -> Entry {
        Entry { name: source.name().into(), source: Ok(source.in_series(true)) }
    }

    fn faulty(name: &Path, error: impl Into<SolveError>) -> Entry {
        Entry { name: name.display().to_string(), source: Err(error.into()) }
    }

    pub fn graph6(&self) -> Option<&str> {
        self.source.as_ref().ok()?.graph6()
    }
}

impl Games {
    /// A fault in the only name is an error. Among several names, it gets a row.
    pub fn find(
        names: &[PathBuf],
        format: Option<Format>,
        is_sweep: bool,
        limits: &Limits,
        timeout: Option<Duration>,
    ) -> Result<Games, SolveError> {
        let mut parts: Vec<Entries> = vec![];
        let (mut count, mut has_range, mut has_graph6, mut families, mut width) =
            (Some(0), false, false, vec![], 0);
        for name in names {
            // The wait for a generator's first graph is no game's time.
            if let Some(stream) = Stream::open(name, format, &limits.renewed(timeout.filter(|_| !is_sweep)))?
            {
                (count, has_graph6, has_range) = (None, true, has_range || stream.has_range());
                // There is room for the numbers of 9,999 graphs.
                width = width.max(name.as_os_str().len() + "#9999".len());
                families.push(Some(stream.family()));
                let name = name.clone();
                parts.push(Box::new(
                    stream.map(move |it| it.map_or_else(|error| Entry::faulty(&name, error), Entry::of)),
                ));
                continue;
            }
            let limits = &limits.renewed(timeout);
            let sources = Sources::within(name, format, limits).and_then(|sources| match sources {
                // A game of a sweep may be loaded more than once.
                Sources::One(source) if is_sweep && source.is_read_once() => Ok(vec![source.held(limits)?]),
                Sources::One(source) => Ok(vec![source]),
                Sources::Series(series) => {
                    has_range = true;
                    Ok(series)
                }
            });
            let entries: Vec<Entry> = match sources {
                Ok(sources) => {
                    families.push(sources[0].family());
                    sources.into_iter().map(Entry::of).collect()
                }
                Err(error) if names.len() == 1 => return Err(error),
                Err(error) => vec![Entry::faulty(name, error)],
            };
            count = count.map(|count| count + entries.len());
            has_graph6 |= entries[0].graph6().is_some();
            width =
                entries.iter().map(|entry| printable(&entry.name).chars().count()).fold(width, usize::max);
            parts.push(Box::new(entries.into_iter()));
        }
        Ok(Games {
            entries: Box::new(parts.into_iter().flatten()),
            count,
            has_range,
            has_graph6,
            families,
            width,
        })
    }

    /// Finds out whether a stream has just one game.
    pub fn look_ahead(&mut self) {
        if self.count.is_none() {
            let start: Vec<Entry> = self.entries.by_ref().take(2).collect();
            self.count = (start.len() == 1).then_some(1);
            let rest = std::mem::replace(&mut self.entries, Box::new(std::iter::empty()));
            self.entries = Box::new(start.into_iter().chain(rest));
        }
    }
}
