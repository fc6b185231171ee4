//! Writes a scene as SVG.

use quick_xml::escape::escape;

use super::scene::{Grey, Point, Scene, Shape, Style, Writer, rounded};

pub(super) const SVG: Writer = Writer { head, shape: |shape| element(shape) + "\n", tail: "</svg>\n" };

impl Scene {
    /// A document that needs no other file, and has no script.
    pub fn svg(&self) -> String {
        SVG.document(self)
    }
}

fn head(scene: &Scene) -> String {
    let ([width, height], title) = (scene.size, escaped(&scene.caption));
    format!(
        r##"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" role="img" font-family="Helvetica, Arial, sans-serif" stroke-linejoin="round">
<title>{title}</title>
<rect width="{width}" height="{height}" fill="#ffffff"/>
"##
    )
}

fn element(shape: &Shape) -> String {
    match shape {
        Shape::Line(points, style) => format!(r#"<polyline points="{}"{}/>"#, listed(points), paint(style)),
        Shape::Polygon(points, style) => format!(r#"<polygon points="{}"{}/>"#, listed(points), paint(style)),
        Shape::Circle(centre, radius, style) => {
            let [x, y] = centre.map(rounded);
            format!(r#"<circle cx="{x}" cy="{y}" r="{radius}"{}/>"#, paint(style))
        }
        Shape::Text(text) => {
            let ([x, y], size, ink) = (text.baseline().map(rounded), text.size, colour(text.ink));
            let anchor = if text.is_centred { r#" text-anchor="middle""# } else { "" };
            let words = escaped(&text.words);
            format!(r#"<text x="{x}" y="{y}" font-size="{size}" fill="{ink}"{anchor}>{words}</text>"#)
        }
    }
}

fn listed(points: &[Point]) -> String {
    Vec::from_iter(points.iter().map(|&[x, y]| format!("{},{}", rounded(x), rounded(y)))).join(" ")
}

fn paint(&Style { fill, ink, width, is_dashed }: &Style) -> String {
    let mut attributes = format!(r#" fill="{}""#, fill.map_or("none".into(), colour));
    if width > 0.0 {
        attributes += &format!(r#" stroke="{}" stroke-width="{width}""#, colour(ink));
    }
    attributes + if is_dashed { r#" stroke-dasharray="8 6""# } else { "" }
}

fn colour(grey: Grey) -> String {
    format!("#{0:02x}{0:02x}{0:02x}", 255 - u32::from(grey) * 255 / 100)
}

/// A scene has no control characters. XML forbids two more.
fn escaped(words: &str) -> String {
    escape(words.replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}")).into_owned()
}
