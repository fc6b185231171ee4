//! Calls the method of [`Request`] that a command stands for.

use std::fs::File;
use std::io::{Cursor, Read};
use std::path::PathBuf;

use gamecert::encode::Syntax;
use gamecert::view::PictureOptions;
use gamecert::{FormulaKind, FormulaOptions, Limits, Picture, Request, SolveError};
use pyo3::prelude::*;
use pyo3::types::PyBytes;
use serde_json::json;

use crate::answer::{Answer, Found};
use crate::errors::bad_input;
use crate::settings::{Settings, choice, parsed};
use crate::source::Source;
use crate::supervise::supervised;

type Job = Box<dyn FnOnce(Request, gamecert::Source, &Limits) -> Result<Found, SolveError> + Send>;

#[pyfunction]
pub fn run(
    command: &str,
    game: &Bound<'_, Source>,
    settings: &str,
    watcher: Option<&Bound<'_, PyAny>>,
) -> PyResult<Answer> {
    let settings = Settings::read(settings)?;
    let (job, request, (limits, timeout)) =
        (job(command, &settings)?, settings.request()?, settings.limits());
    let source = game.get().0.clone();
    let found = supervised(game.py(), (&limits, timeout), watcher, |limits| job(request, source, limits))?;
    Ok(Answer::new(found, &limits))
}

#[pyfunction]
pub fn check(
    certificate: &Bound<'_, PyAny>,
    game: Option<&Bound<'_, Source>>,
    settings: &str,
    watcher: Option<&Bound<'_, PyAny>>,
) -> PyResult<Answer> {
    let settings = Settings::read(settings)?;
    let (request, (limits, timeout)) = (settings.request()?, settings.limits());
    let (source, text) = (game.map(|game| game.get().0.clone()), opened(certificate)?);
    let work = move |limits: &Limits| request.check(source, text, limits).map(Found::Check);
    Ok(Answer::new(supervised(certificate.py(), (&limits, timeout), watcher, work)?, &limits))
}

/// Takes a certificate's bytes, or its path.
pub fn opened(certificate: &Bound<'_, PyAny>) -> PyResult<Box<dyn Read + Send>> {
    if let Ok(bytes) = certificate.cast::<PyBytes>() {
        return Ok(Box::new(Cursor::new(bytes.as_bytes().to_vec())));
    }
    let path: PathBuf = certificate.extract()?;
    let file = certificate.py().detach(|| File::open(&path));
    Ok(Box::new(file.map_err(|error| bad_input(format!("{}: cannot be read: {error}", path.display())))?))
}

fn job(command: &str, settings: &Settings) -> PyResult<Job> {
    let &Settings { upto, mex, .. } = settings;
    let no_target = || bad_input("the setting `to` must name a format");
    Ok(match command {
        "solve" => Box::new(|request, game, limits| request.solve(game, limits).map(Found::Report)),
        "analyse" => Box::new(|request, game, limits| request.analyse(game, limits).map(Found::Report)),
        "pairing" => Box::new(|request, game, limits| request.pairing(game, limits).map(Found::Report)),
        "grundy" => {
            Box::new(move |request, game, limits| request.grundy(game, upto, mex, limits).map(Found::Report))
        }
        "colour" => {
            let by_play =
                choice("method", &settings.method, &[("sat", false), ("breakers", true)])? == Some(true);
            Box::new(move |request, game, limits| request.colour(game, by_play, limits).map(Found::Report))
        }
        "regions" => {
            let pictures = [("dot", Picture::Dot), ("svg", Picture::Svg), ("text", Picture::Text)];
            let picture = choice("to", &settings.to, &pictures)?;
            Box::new(move |request, game, limits| request.regions(game, picture, limits).map(Found::Report))
        }
        "convert" if settings.to.as_deref() == Some("arena") => {
            Box::new(|request, game, limits| request.unfold(game, limits).map(Found::Text))
        }
        "convert" => {
            let format = parsed(&settings.to)?.ok_or_else(no_target)?;
            Box::new(move |request, game, limits| request.convert(game, format, limits).map(Found::Text))
        }
        "encode" => {
            let syntax: Syntax = parsed(&settings.to)?.ok_or_else(no_target)?;
            let kinds = Vec::from_iter(FormulaKind::ALL.iter().map(|&kind| (kind.name(), kind)));
            let mut options = FormulaOptions::default();
            options.encoding = choice("encoding", &settings.encoding, &kinds)?.unwrap_or(options.encoding);
            options.max_clauses = settings.max_clauses.unwrap_or(options.max_clauses);
            Box::new(move |request, game, limits| {
                Ok(Found::Text(request.encode(game, syntax, options, limits)?.formula.text))
            })
        }
        "view" => Box::new(|request, game, limits| {
            let page = gamecert::view::page(&request.exhibit(game, limits)?);
            Ok(Found::Text(page.map_err(|error| SolveError::Unfit(error.to_string()))?.html))
        }),
        "picture" | "picture_file" => {
            let (mut options, is_certificate) = (PictureOptions::default(), command == "picture_file");
            (options.tree, options.bare) = (settings.tree, settings.bare);
            Box::new(move |request, game, limits| {
                let scene = match is_certificate {
                    true => request.picture_file(game.name().as_ref(), options, limits)?,
                    false => request.picture(game, options, limits)?,
                };
                let (svg, tikz, caption, whole) =
                    (scene.svg(), scene.tikz(), scene.caption(), !scene.is_partial());
                Ok(Found::Text(
                    json!({ "svg": svg, "tikz": tikz, "caption": caption, "whole": whole }).to_string(),
                ))
            })
        }
        _ => return Err(bad_input(format!("there is no command {command:?}"))),
    })
}
