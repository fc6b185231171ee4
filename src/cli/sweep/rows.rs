//! A game's row in a sweep: as words, as JSON or as CSV.

use gamecert::families::Family;
use gamecert::internal::spreadsheet;
use gamecert::{Report, Request};
use serde_json::{Value, json};

use super::Asked;
use super::games::{Entry, Games};
use crate::cli::exit::{Exit, Failure};
use crate::cli::output::printable;
use crate::cli::ranges::Variant;
use crate::cli::target::Files;

/// The keys that every row has, before those of its command and after them.
const ANSWER: &str = "player within wins first_move moves moves_at_least moves_at_most outcome";
const COST: &str =
    "reason error engine checked steps certificate_bytes solve_seconds check_seconds game_hash claim";

#[derive(Clone, Copy, PartialEq)]
pub enum Form {
    Text,
    Json,
    Csv,
}

/// What the rows of a sweep have in common. It is fixed before the first game is read.
pub struct Layout {
    pub form: Form,
    keys: Vec<&'static str>,
    width: usize,
    flags_width: usize,
}

pub struct Row {
    pub line: String,
    /// What a user would type for the game, and its graph6.
    pub label: String,
    /// The word under which it is counted.
    pub result: String,
    pub is_yes: Option<bool>,
    pub exit: Exit,
}

impl Layout {
    pub fn new(form: Form, asked: Asked, request: &Request, games: &Games, variants: &[Variant]) -> Layout {
        let optional = [
            (form == Form::Json || games.has_graph6, "graph6"),
            (variants[0].bias.is_some(), "bias"),
            (variants[0].lead.is_some(), "lead"),
            (request.classify, "class"),
            (true, ANSWER),
            (request.classify, "starts"),
            (request.explain, "line"),
            (request.options.openings, "openings"),
            (request.options.cross_check, "cross_check"),
            (request.rules.convention.is_some(), "convention offer"),
        ];
        let optional = optional.into_iter().filter_map(|(applies, keys)| applies.then_some(keys));
        let own = games.families.iter().map(|&family| own_keys(asked, family));
        let mut keys = vec!["game"];
        for key in optional.chain(own).chain([COST]).flat_map(str::split_whitespace) {
            if !keys.contains(&key) && (form, key) != (Form::Csv, "claim") {
                keys.push(key);
            }
        }
        let flags_width = variants.iter().map(|variant| variant.flags.len()).max().unwrap_or(0);
        Layout { form, keys, width: games.width, flags_width }
    }

    /// What stands before the rows.
    pub fn heading(&self) -> String {
        if self.form == Form::Csv { spreadsheet::heading(&self.keys) } else { String::new() }
    }

    pub fn row(
        &self,
        entry: &Entry,
        variant: &Variant,
        result: Result<&Report, &Failure>,
        files: &Files,
    ) -> Row {
        let exit = result.map_or_else(|failure| failure.exit, |report| files.exit(report));
        let prefix = format!("{}: ", entry.name);
        let result =
            result.map_err(|Failure { message, .. }| message.strip_prefix(&prefix).unwrap_or(message));
        let (name, flags) = (printable(&entry.name), &variant.flags);
        let graph6 = entry.graph6().map_or(String::new(), |line| format!("  {}", printable(line)));
        let line = match self.form {
            Form::Text => {
                let words =
                    result.map_or_else(|cause| printable(&format!("error: {cause}")), |report| report.row());
                format!("{name:0$}{flags:1$}{graph6}  {words}\n", self.width, self.flags_width)
            }
            Form::Json => format!("{}\n", self.fields(entry, variant, result)),
            Form::Csv => spreadsheet::row(&self.keys, &self.fields(entry, variant, result)),
        };
        let is_yes = result.ok().and_then(|report| report.is_yes());
        Row {
            line,
            label: format!("{name}{flags}{graph6}"),
            result: counted_as(result.ok(), exit),
            is_yes,
            exit,
        }
    }

    fn fields(&self, entry: &Entry, variant: &Variant, result: Result<&Report, &str>) -> Value {
        let mut fields =
            result.map_or_else(|cause| json!({ "error": cause, "checked": false }), |report| json!(report));
        let bias = variant.bias.map(|bias| bias.to_string());
        for &key in &self.keys {
            fields[key] = match key {
                "game" => json!(entry.name),
                "graph6" => json!(entry.graph6()),
                "bias" => json!(bias),
                "lead" => json!(variant.lead),
                "within" if result.is_err() => json!(variant.within),
                _ => fields[key].take(),
            };
        }
        fields
    }
}

/// The keys that an answer about a game of this family can add. A file can hold a game of any kind.
fn own_keys(asked: Asked, family: Option<&Family>) -> &'static str {
    match (asked, family) {
        (Asked::Analyse, _) => "shape criteria",
        (Asked::Colour, _) => "colourable colours",
        (Asked::Pairing, _) => "pairable pairs",
        (Asked::Grundy, _) => "upto period preperiod values option_values lost nodes",
        (Asked::Regions, _) => {
            "start positions winning undecided distance strategy counts opponent value estimate depth line"
        }
        (Asked::Solve, Some(family)) if family.is_heap_game() => {
            "value misere winning_moves winning_moves_complete mirror parts"
        }
        (Asked::Solve, Some(family)) if family.name() == "plane" => "proof",
        (Asked::Solve, Some(family)) if family.name() == "pyrat" => "opponent line",
        (Asked::Solve, Some(_)) => "cover note",
        (Asked::Solve, None) => {
            "cover note convention offer start positions value estimate depth line visited opponent proof misere \
             winning_moves winning_moves_complete mirror parts"
        }
    }
}

fn counted_as(report: Option<&Report>, exit: Exit) -> String {
    let word = match (exit, report) {
        (Exit::Unknown, _) => "unknown",
        (Exit::BadInput, _) => "refused",
        (_, None) => "failed",
        (_, Some(report)) => {
            let class = report.details::<gamecert::study::ClassDetails>().map(|details| json!(details.class));
            if let Value::String(word) = class.unwrap_or_else(|| json!(report.outcome)) {
                return word;
            }
            report.is_yes().map_or("answered", |yes| if yes { "yes" } else { "no" })
        }
    };
    word.into()
}
