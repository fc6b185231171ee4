//! Reads a suite: a table with tabs between its columns, which its first line names.

use std::path::{Path, PathBuf};

use clap::Parser;
use gamecert::families::FAMILIES;
use gamecert::formats::read_text;

use super::details::Details;
use crate::cli::exit::Failure;
use crate::cli::game_args::GameArgs;
use crate::cli::work_args::DetailArgs;

/// What the column `game` may hold.
#[derive(Parser)]
#[command(no_binary_name = true, disable_help_flag = true)]
pub struct Flags {
    pub game: PathBuf,
    #[command(flatten)]
    pub asked: GameArgs,
    #[command(flatten)]
    pub details: DetailArgs,
}

pub struct Case {
    pub name: String,
    pub tier: String,
    pub expected: Option<bool>,
    pub details: Details,
    pub flags: Flags,
}

pub fn read(path: &Path) -> Result<Vec<Case>, Failure> {
    let text = std::fs::File::open(path).map_err(Into::into).and_then(read_text);
    let text = text.map_err(|error| Failure::bad_input(format!("{}: {error}", path.display())))?;
    let refuse = |line: usize, cause: &str| Failure::bad_input(format!("{}:{line}: {cause}", path.display()));
    let mut lines =
        (1..).zip(text.lines()).filter(|(_, line)| !line.trim().is_empty() && !line.starts_with('#'));
    let (first, heading) = lines.next().ok_or_else(|| refuse(1, "the suite is empty"))?;
    let column = |name: &str| fields(heading).iter().position(|title| title.eq_ignore_ascii_case(name));
    let file = column("file");
    let (Some(game), Some(wins)) = (file.or(column("game")), column("wins").or(column("black_wins"))) else {
        return Err(refuse(
            first,
            "the first line must name the columns `file` or `game`, and `wins`, with tabs between",
        ));
    };
    let case = |(number, line): (usize, &str)| {
        let fields = fields(line);
        let field =
            |index: usize| fields.get(index).copied().ok_or_else(|| refuse(number, "a column is missing"));
        let expected = match field(wins)?.to_lowercase().as_str() {
            "true" => Some(true),
            "false" => Some(false),
            "" | "?" | "unknown" => None,
            other => {
                return Err(refuse(
                    number,
                    &format!("the answer must be true, false or unknown, not {other:?}"),
                ));
            }
        };
        let name = field(game)?;
        let words = if file.is_some() { vec!["--", name] } else { name.split_whitespace().collect() };
        let mut flags = Flags::try_parse_from(words).map_err(|error| {
            refuse(number, error.to_string().lines().next().unwrap_or_default().trim_start_matches("error: "))
        })?;
        flags.game = beside(path, flags.game);
        let optional =
            |title: &str| column(title).and_then(|index| fields.get(index).copied()).unwrap_or_default();
        let details = Details::read(optional).map_err(|cause| refuse(number, &cause))?;
        details.ask(&mut flags.details);
        Ok(Case { name: name.into(), tier: optional("tier").into(), expected, details, flags })
    };
    lines.map(case).collect()
}

/// Takes a path, also that of a family's graph, as relative to the suite.
fn beside(suite: &Path, game: PathBuf) -> PathBuf {
    let (file, text) = (suite.with_file_name(&game), game.to_string_lossy());
    match text.split_once(':') {
        _ if file.exists() => file,
        Some((family, arguments)) if suite.with_file_name(graph_file(arguments)).is_file() => {
            format!("{family}:{}", suite.with_file_name(arguments).display()).into()
        }
        Some(_) => game,
        None if FAMILIES.iter().any(|family| text.split('@').next() == Some(family.name)) => game,
        None => file,
    }
}

fn graph_file(arguments: &str) -> &str {
    arguments.split([',', '#']).next().unwrap_or_default()
}

/// Spreadsheets put quotes round a field that has a comma.
fn fields(line: &str) -> Vec<&str> {
    line.split('\t').map(|field| field.trim().trim_matches('"')).collect()
}
