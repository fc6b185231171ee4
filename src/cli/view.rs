//! `gamecert view`: a certificate as one page for a browser, or as a picture.

use std::io::IsTerminal;
use std::path::Path;

use gamecert::internal::storage::is_stream;
use gamecert::internal::text::bytes;
use gamecert::view::{PictureOptions, Scene};
use serde_json::{Value, json};

use super::exhibit;
use super::exit::{Exit, Failure, bail};
use super::output::{Output, note, printable};

pub const EXAMPLES: &str = "  gamecert view game.cert.zst -o game.html
  gamecert view mnk:3,3,3 --strong --outcome -o tic-tac-toe.html
  gamecert view hex:11 --moves f6,e7,g4 -o position.svg
  gamecert view hex:4 --openings -o openings.tex
  gamecert view clique:5,3 --tree 2 -o strategy.svg";

#[derive(clap::Args)]
#[group(skip)]
pub struct Args {
    #[command(flatten)]
    proof: exhibit::Args,
    /// Draw the top of the strategy, down to DEPTH moves of the opponent
    #[arg(long, value_name = "DEPTH", help_heading = "Pictures (-o FILE.svg or FILE.tex)")]
    tree: Option<u32>,
    /// Leave out the caption and the key
    #[arg(long, help_heading = "Pictures (-o FILE.svg or FILE.tex)")]
    bare: bool,
}

enum Medium {
    Page,
    /// With its writer.
    Picture(fn(&Scene) -> String),
}

pub fn run(args: Args, output: &Output) -> Result<Exit, Failure> {
    let mut exit = Exit::Done;
    let (text, mut fields) = match output.file().map_or(Ok(Medium::Page), medium)? {
        Medium::Page => page(&args, output)?,
        Medium::Picture(write) => {
            let mut options = PictureOptions::default();
            (options.tree, options.bare) = (args.tree, args.bare);
            let scene = args.proof.draw(options, output)?;
            if scene.is_partial() && args.proof.game().is_some() {
                note("note: a limit was reached, so the picture shows only what was proved by then");
                exit = Exit::Unknown;
            }
            (write(&scene), json!({ "caption": scene.caption(), "whole": !scene.is_partial() }))
        }
    };
    fields["bytes"] = json!(text.len());
    let Some(path) = output.file() else {
        fields["text"] = json!(text);
        return output.report(&fields, text.trim_end()).map(|()| exit);
    };
    output.write(&text)?;
    let words = printable(&format!("Wrote {} ({}).", path.display(), bytes(text.len())));
    output.to_terminal().report(&fields, words).map(|()| exit)
}

fn page(args: &Args, output: &Output) -> Result<(String, Value), Failure> {
    if let Some(flag) = args.tree.map(|_| "--tree").or(args.bare.then_some("--bare")) {
        bail!("{flag} is for a picture: name a file for it with -o FILE.svg or -o FILE.tex");
    }
    if output.file().is_none() && !output.json && std::io::stdout().is_terminal() {
        bail!("the page is for a browser: name a file for it with -o FILE.html");
    }
    let exhibit = args.proof.load(false, output)?;
    let page = gamecert::view::page(&exhibit).map_err(Failure::bad_input)?;
    if !page.is_whole {
        note(
            "note: the proof is too large for a page, so its long lines stop early; `gamecert play` has them all",
        );
    }
    Ok((page.html, json!({ "claim": exhibit.proved().claim(), "whole": page.is_whole })))
}

/// Other programs go by the ending, and would take the file for something else.
fn medium(path: &Path) -> Result<Medium, Failure> {
    let name = path.to_string_lossy();
    let plain = name.strip_suffix(".gz").or(name.strip_suffix(".zst")).unwrap_or(&name).to_lowercase();
    match plain.rsplit_once('.').map(|(_, ending)| ending) {
        Some("svg") => Ok(Medium::Picture(Scene::svg)),
        Some("tex") => Ok(Medium::Picture(Scene::tikz)),
        Some("html" | "htm") => Ok(Medium::Page),
        _ if name == "/dev/stdout" || is_stream(path) => Ok(Medium::Page),
        _ => bail!(
            "{name}: the name must end in .html or .htm for a page, .svg for a picture or .tex for TikZ, perhaps followed by .gz or .zst"
        ),
    }
}
