//! `gamecert analyse`.

use std::path::{Path, PathBuf};

use gamecert::checker::positional::{Question, describe};
use gamecert::game::{Game, Goal};
use gamecert::solve::SolveError;
use gamecert::theory::{Analysis, Row, Shape, Status, analyse};
use serde_json::{Value, json};

use super::exit::{Exit, Failure};
use super::game_args::{GameArgs, families_and};
use super::keep_args::KeepArgs;
use super::output::{Output, note, printable};
use super::reply::unknown;
use super::watch::watch;
use super::work_args::LimitArgs;
use super::{series, target};

const EXAMPLES: &str = "  gamecert analyse mnk:5,5,5
  gamecert analyse connectivity:30 --first breaker --cert trees.cert
  gamecert analyse game.hgr --bias 1:2 --json";

/// Longer numbers are cut short in words. JSON has all of them.
const LONGEST_NUMBER: usize = 60;

#[derive(clap::Args)]
#[group(skip)]
#[command(after_help = families_and(EXAMPLES))]
pub struct Args {
    /// A file (plain, gzip or zstd), - for standard input, or a family
    game: PathBuf,
    #[command(flatten)]
    keep: KeepArgs,
    #[command(flatten)]
    asked: GameArgs,
    #[command(flatten)]
    limits: LimitArgs,
}

pub fn run(args: Args, output: &Output) -> Result<Exit, Failure> {
    let question = args.asked.question();
    series::each(&args.game, &args.asked, &[("--cert", args.keep.cert.as_deref())], output, |member| {
        let keep = KeepArgs { cert: member.file(args.keep.cert.as_deref()), ..args.keep };
        let (asked, output) = (args.asked.clone(), member.output);
        keep.require_room(&[&args.game], output)?;
        let result = watch("analysing", &args.limits, move |limits| {
            asked
                .load_from(&member.source)
                .map(|game| analyse(&game, question, limits).map(|found| (game, found)))
        });
        match result.unwrap_or_else(|stop| Ok(Err(stop.into())))? {
            Ok((game, analysis)) => report(&game, question, &analysis, &keep, output),
            Err(SolveError::Stopped(stop)) => {
                unknown(stop, json!({ "wins": null, "criteria": null }), output)
            }
            Err(error) => Err(Failure { exit: Exit::Wrong, message: error.to_string() }),
        }
    })
}

fn report(
    game: &Game,
    question: Question,
    analysis: &Analysis,
    keep: &KeepArgs,
    output: &Output,
) -> Result<Exit, Failure> {
    let conclusion = analysis.conclusion.as_ref();
    let saved = keep.cert.as_deref().zip(conclusion);
    if let Some((path, conclusion)) = saved {
        target::write(path, &conclusion.certificate)?;
    } else if keep.cert.is_some() {
        note("warning: no criterion decides the question, so there is no certificate to save");
    }
    let fields = || {
        json!({
            "wins": conclusion.map(|it| it.wins),
            "player": question.player,
            "within": question.within,
            "first_move": conclusion.and_then(|it| it.first_move).map(|cell| game.name(cell)),
            "engine": conclusion.map(|it| it.rule.name()),
            "checked": conclusion.is_some(),
            "claim": conclusion.map(|it| &it.sentence),
            "shape": analysis.shape,
            "criteria": analysis.rows.iter().map(row_fields).collect::<Value>(),
        })
    };
    let path = saved.map(|(path, _)| path);
    output
        .report(fields, || if output.is_row() { headline(analysis) } else { words(game, analysis, path) })?;
    Ok(conclusion.map_or(Exit::Done, |it| Exit::answered(it.wins, keep.exit_code)))
}

fn row_fields(row: &Row) -> Value {
    json!({
        "name": row.name,
        "applies": row.status != Status::Inapplicable,
        "status": row.status,
        "numbers": row.numbers.iter().cloned().collect::<Value>(),
        "says": row.says,
    })
}

fn headline(analysis: &Analysis) -> String {
    match &analysis.conclusion {
        Some(conclusion) => format!("{} Decided by {}, and checked.", conclusion.sentence, conclusion.rule),
        None => "No criterion decides the question; solve may.".into(),
    }
}

fn words(game: &Game, analysis: &Analysis, saved: Option<&Path>) -> String {
    let mut lines = vec![headline(analysis), format!("Game: {}.", describe(game))];
    lines.extend(shape_words(game, &analysis.shape));
    lines.push(String::new());
    for row in &analysis.rows {
        let status = match row.status {
            Status::Decides => "DECIDES",
            Status::Holds => "holds",
            Status::Fails => "fails",
            Status::Inapplicable => "-",
            _ => "unknown",
        };
        lines.push(format!("{:<17}{status:<9}{}", row.name, row.says));
        let number =
            |(name, value): &(&str, String)| format!("{} {}", name.replace('_', " "), shortened(value));
        let numbers: Vec<String> = row.numbers.iter().map(number).collect();
        lines.extend((!numbers.is_empty()).then(|| format!("{:26}{}", "", numbers.join(", "))));
    }
    lines.extend(saved.map(|path| printable(&format!("Saved to {}", path.display()))));
    lines.join("\n")
}

fn shape_words(game: &Game, shape: &Shape) -> [String; 2] {
    let Shape { smallest_set, rank, least_degree, greatest_degree, parts, unused_cells, .. } = shape;
    let noun = if matches!(game.goal, Goal::Connect { .. }) { "hub" } else { "set" };
    let pairs = shape.pair_degree.map_or("not counted".into(), |degree| degree.to_string());
    let bound = if shape.symmetries_exact { "" } else { "at least " };
    let why = if shape.symmetries_exact { "" } else { ", as the search for them is bounded" };
    [
        format!(
            "Rank {rank}, smallest {noun} {smallest_set}, degrees {least_degree} to {greatest_degree}, pair degree {pairs}."
        ),
        format!(
            "Parts: {parts}. Cells in no {noun}: {unused_cells}. Symmetries: {bound}{}{why}.",
            shortened(&shape.symmetries)
        ),
    ]
}

/// Numbers are ASCII.
fn shortened(number: &str) -> String {
    match number.len() {
        ..=LONGEST_NUMBER => number.into(),
        length => format!("{}... ({length} characters)", &number[..LONGEST_NUMBER / 2]),
    }
}
