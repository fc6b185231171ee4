//! Graph6 on standard input, read a line at a time, so that a generator of graphs need never finish.

use std::io::{self, BufRead, Read};
use std::path::Path;

use super::Source;
use super::families::{Family, Member, Template};
use super::formats::Format;
use super::formats::graph::Graphs;
use crate::base::error::InputError;
use crate::base::limits::Limits;
use crate::base::watchdog::watched;
use crate::driver::SolveError;

const ORIGIN: &str = "standard input";
/// In bytes. It is more than the graph6 of 28,000 vertices.
const LONGEST_LINE: u64 = 64 << 20;

/// The games of a name such as `domination:-`, each as soon as its line has come. A damaged line gives a game that
/// fails to load. An error ends the stream.
pub struct Stream {
    template: Template,
    /// The games of the last graph that are still to be given.
    members: std::vec::IntoIter<Member>,
    lines: usize,
    graphs: usize,
    has_ended: bool,
}

impl Stream {
    /// `None` unless `name` is a family on standard input, and that starts as graph6. Then nothing has been taken from it.
    pub fn open(name: &Path, format: Option<Format>, limits: &Limits) -> Result<Option<Stream>, SolveError> {
        let is_possible = !name.exists() && matches!(format, None | Some(Format::Graph6));
        let Some(template) = name.to_str().filter(|_| is_possible).and_then(Template::of) else {
            return Ok(None);
        };
        // A fault in the other arguments is the name's, and not that of each graph.
        template.members(Graphs::Lines(vec![]), 0).map_err(|error| error.of(&name.to_string_lossy()))?;
        watched(limits, move |_| {
            let mut input = io::stdin().lock();
            let start = input.fill_buf().map_err(|error| InputError::from(error).of(ORIGIN))?;
            let whole_lines = &start[..start.iter().rposition(|&byte| byte == b'\n').unwrap_or(0)];
            let is_graph6 = str::from_utf8(whole_lines).is_ok_and(Graphs::starts_graph6);
            Ok(is_graph6.then(|| Stream {
                template,
                members: vec![].into_iter(),
                lines: 0,
                graphs: 0,
                has_ended: false,
            }))
        })
    }

    pub fn family(&self) -> &'static Family {
        self.template.family
    }

    /// Whether each graph gives several games.
    pub fn has_range(&self) -> bool {
        self.template.has_range()
    }

    fn read_line(&mut self) -> Result<(), InputError> {
        let mut line = vec![];
        let length = io::stdin().lock().take(LONGEST_LINE).read_until(b'\n', &mut line)?;
        (self.lines, self.has_ended) = (self.lines + 1, length == 0);
        if length as u64 == LONGEST_LINE {
            return Err(InputError::at(self.lines, format!("the line is longer than {LONGEST_LINE} bytes")));
        }
        if let Some(graph) = Graphs::of_line(self.lines, String::from_utf8_lossy(&line).trim()) {
            self.graphs += 1;
            self.members = self.template.members(graph, self.graphs)?.into_iter();
        }
        Ok(())
    }
}

impl Iterator for Stream {
    type Item = Result<Source, InputError>;

    fn next(&mut self) -> Option<Self::Item> {
        while self.members.len() == 0 && !self.has_ended {
            if let Err(error) = self.read_line() {
                self.has_ended = true;
                return Some(Err(error.of(ORIGIN)));
            }
        }
        self.members.next().map(|member| Ok(Source::of_series(member)))
    }
}
