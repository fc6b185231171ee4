//! Writes a scene as TikZ.

use super::latex::escaped;
use super::scene::{Grey, Point, Scene, Shape, Style, Writer, rounded};

/// The size of a pixel, so that a square of a board is 7 mm wide.
const POINTS: f64 = 0.5;

pub(super) const TIKZ: Writer =
    Writer { head, shape: |shape| command(shape) + ";\n", tail: "\\end{tikzpicture}%\n\\gamecertend\n" };

impl Scene {
    /// A file that LaTeX compiles by itself, and that a document which loads `tikz` can `\input`.
    pub fn tikz(&self) -> String {
        TIKZ.document(self)
    }
}

fn head(scene: &Scene) -> String {
    let ([width, height], caption) = (scene.size, escaped(&scene.caption));
    let [paper_width, paper_height] = scene.size.map(|length| length * POINTS + 2.0);
    // LaTeX makes `\@nodocument` mean `\relax` once a document has begun.
    format!(
        r"% {caption}
% Compile this file by itself, or \input it into a document that has \usepackage{{tikz}}.
\expandafter\ifx\csname @nodocument\endcsname\relax\def\gamecertend{{}}\else
\documentclass{{article}}
\usepackage[papersize={{{paper_width}pt,{paper_height}pt}},margin=0pt]{{geometry}}
\usepackage{{tikz}}
\pagestyle{{empty}}\def\gamecertend{{\end{{document}}}}
\begin{{document}}\noindent
\fi
\begin{{tikzpicture}}[x={POINTS}pt,y=-{POINTS}pt,line join=round,inner sep=0pt]
\useasboundingbox (0,0) rectangle ({width},{height});
"
    )
}

fn command(shape: &Shape) -> String {
    match shape {
        Shape::Line(points, style) => format!(r"\path[{}] {}", paint(style), joined(points)),
        Shape::Polygon(points, style) => format!(r"\path[{}] {} -- cycle", paint(style), joined(points)),
        Shape::Circle(centre, radius, style) => {
            format!(r"\path[{}] {} circle ({radius})", paint(style), joined(&[*centre]))
        }
        Shape::Text(text) => {
            let (anchor, size) = (if text.is_centred { "base" } else { "base west" }, text.size * POINTS);
            let (ink, at, words) = (colour(text.ink), joined(&[text.baseline()]), escaped(&text.words));
            format!(
                r"\node[anchor={anchor},text={ink},font=\fontsize{{{size}}}{{{size}}}\selectfont] at {at} {{{words}}}"
            )
        }
    }
}

fn joined(points: &[Point]) -> String {
    Vec::from_iter(points.iter().map(|&[x, y]| format!("({},{})", rounded(x), rounded(y)))).join(" -- ")
}

fn paint(&Style { fill, ink, width, is_dashed }: &Style) -> String {
    let options = [
        fill.map(|grey| format!("fill={}", colour(grey))),
        (width > 0.0).then(|| format!("draw={},line width={}pt", colour(ink), width * POINTS)),
        is_dashed.then(|| "dash pattern=on 4pt off 3pt".into()),
    ];
    Vec::from_iter(options.into_iter().flatten()).join(",")
}

fn colour(grey: Grey) -> String {
    format!("black!{grey}")
}
