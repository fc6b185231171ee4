//! The pictures that `view` draws. They are read back from the SVG, as a person would read them.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use std::process::Command;

use gamecert::Request;
use gamecert::game::Game;
use gamecert::play::Playout;
use quick_xml::events::Event;
use rstest::rstest;
use serde_json::{Value, json};

use crate::run;

const BLACK: &str = "#000000";
const WHITE: &str = "#ffffff";
const NAMES: [&str; 10] = [
    "a_1",
    "50%",
    "R&D",
    "#4",
    "\\input{x}",
    "}$^~{",
    "</text><b>\"",
    "Erdős é ß α",
    "中😀\u{ffff}",
    "\u{1b}[2J^^M\n",
];

type Point = [f64; 2];

#[derive(Debug)]
struct Element {
    tag: String,
    attributes: BTreeMap<String, String>,
    text: String,
}

struct Svg(Vec<Element>);

impl Element {
    fn number(&self, name: &str) -> f64 {
        self.attributes[name].parse().unwrap()
    }

    fn points(&self) -> Vec<Point> {
        let point =
            |text: &str| text.split_once(',').map(|(x, y)| [x, y].map(|it| it.parse().unwrap())).unwrap();
        match self.tag.as_str() {
            "text" => vec![[self.number("x"), self.number("y") - 0.35 * self.number("font-size")]],
            "circle" => vec![[self.number("cx"), self.number("cy")]],
            _ => self.attributes.get("points").map_or(vec![], |list| list.split(' ').map(point).collect()),
        }
    }

    fn has(&self, name: &str, value: &str) -> bool {
        self.attributes.get(name).is_some_and(|it| it == value)
    }
}

impl Svg {
    /// Fails unless the text is well-formed, holds only plain shapes, and has them all inside its frame.
    fn parse(text: &str) -> Svg {
        let (mut reader, mut elements, mut depth) = (quick_xml::Reader::from_str(text), vec![], 0);
        loop {
            let event = reader.read_event().unwrap();
            depth += i32::from(matches!(event, Event::Start(_))) - i32::from(matches!(event, Event::End(_)));
            let string = |bytes: &[u8]| String::from_utf8(bytes.to_vec()).unwrap();
            let words = match event {
                Event::Start(tag) | Event::Empty(tag) => {
                    let attributes = tag.attributes().map(Result::unwrap);
                    let attributes = attributes.map(|it| (string(it.key.0), string(&it.value))).collect();
                    elements.push(Element { tag: string(tag.name().0), attributes, text: String::new() });
                    continue;
                }
                Event::Text(words) => string(&words).replace('\n', ""),
                Event::GeneralRef(name) => {
                    quick_xml::escape::resolve_xml_entity(&string(&name)).unwrap().into()
                }
                Event::End(_) => continue,
                Event::Eof => break,
                other => panic!("{other:?}"),
            };
            elements.last_mut().unwrap().text += &words;
        }
        assert!(depth == 0 && elements[0].has("xmlns", "http://www.w3.org/2000/svg"));
        assert!(!text.contains(|it: char| it.is_control() && it != '\n' || it == '\u{ffff}'));
        let frame = ["width", "height"].map(|name| 0.0..elements[0].number(name));
        for element in &elements[1..] {
            assert!(
                ["title", "rect", "polygon", "polyline", "circle", "text"].contains(&element.tag.as_str())
            );
            assert!(element.points().iter().all(|[x, y]| frame[0].contains(x) && frame[1].contains(y)));
        }
        Svg(elements)
    }

    fn of(arguments: &str) -> Svg {
        Svg::parse(&drawn(arguments, "svg"))
    }

    fn all(&self, tag: &str) -> impl Iterator<Item = &Element> {
        self.0.iter().filter(move |it| it.tag == tag)
    }

    fn words(&self) -> String {
        Vec::from_iter(self.all("text").map(|it| it.text.as_str())).join(" ")
    }

    /// The first text with these words. Coordinates come before marks, and names of vertices after them.
    fn label(&self, words: &str) -> Point {
        self.all("text").find(|it| it.text == words).unwrap_or_else(|| panic!("{words}")).points()[0]
    }

    /// The centre of a square such as `b2`.
    fn square(&self, name: &str) -> Point {
        [self.label(&name[..1])[0], self.label(&name[1..])[1]]
    }

    fn at(&self, tag: &str, point: Point) -> Option<&Element> {
        self.all(tag).filter(|it| distance(it.points()[0], point) < 1.0).last()
    }

    /// The colour of the stone on a square, and the text on it.
    fn mark(&self, name: &str) -> (&str, &str) {
        let [stone, text] = ["circle", "text"].map(|tag| self.at(tag, self.square(name)));
        (stone.map_or("", |it| &it.attributes["fill"]), text.map_or("", |it| &it.text))
    }

    /// The names of the vertices nearest to the two ends of a line.
    fn ends(&self, line: &Element, vertices: &[String]) -> BTreeSet<String> {
        let nearest = |end: Point| {
            let label =
                |name: &str| self.all("text").filter(|it| it.text == name).last().unwrap().points()[0];
            let gap = |name: &&String| distance(label(name), end);
            vertices.iter().min_by(|a, b| gap(a).total_cmp(&gap(b))).unwrap().clone()
        };
        line.points().into_iter().map(nearest).collect()
    }
}

fn distance([x, y]: Point, [u, v]: Point) -> f64 {
    (x - u).hypot(y - v)
}

pub fn drawn(arguments: &str, ending: &str) -> String {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join(format!("picture.{ending}"));
    let (code, out, err) = run(&format!("view {arguments} --json -o '{}'", path.display()), "");
    assert_eq!(code, 0, "{arguments}: {out}{err}");
    let (report, text) =
        (serde_json::from_str::<Value>(&out).unwrap(), std::fs::read_to_string(path).unwrap());
    assert!(report["bytes"] == text.len() && report["caption"].is_string());
    text
}

fn game(name: &str) -> Game {
    gamecert::load(name, None).unwrap().positional().unwrap()
}

/// The arguments for a picture of each kind, most of them with [`NAMES`] in it.
fn every_kind(folder: &Path) -> Vec<String> {
    let file = |name: &str, cells: Vec<String>, sets: Vec<Vec<usize>>| {
        let sets = Vec::from_iter(sets.iter().map(|set| Vec::from_iter(set.iter().map(|&it| &cells[it]))));
        let text = json!({ "kind": "positional", "cells": cells, "sets": sets }).to_string();
        std::fs::write(folder.join(name), text).unwrap();
        format!("'{}'", folder.join(name).display())
    };
    let (names, count) = (|| NAMES.map(String::from).to_vec(), NAMES.len());
    let pairs = file("pairs.json", names(), (0..count / 2).map(|it| vec![it, it + count / 2]).collect());
    let ring = file(
        "ring.json",
        names(),
        (0..count).map(|it| vec![(it + count - 1) % count, it, (it + 1) % count]).collect(),
    );
    let star = file("star.json", NAMES.map(|it| format!("hub-{it}")).to_vec(), vec![vec![4, 0], vec![4, 1]]);
    let mut all = vec![];
    for game in [pairs, ring, star] {
        all.extend(["", "--openings", "--tree 1"].map(|flags| format!("{game} {flags}")));
    }
    let others = [
        "hex:11 --moves f6,e7",
        "cube:3,3 --moves 2.2.2,1.1.1",
        "clique:5,3 --moves 1-2,3-4",
        "mnk:3,3,3 --convention avoider-avoider --openings",
        "mnk:2,2,2 --convention waiter-client --tree 1",
        "certificates/pairs-5x5.cert",
        "certificates/plane-8.cert.zst",
        "certificates/plane-9.cert",
        "certificates/schur-4.cert",
        "certificates/bridge.cert --tree 2",
        "nim@2,3 --tree 3",
    ];
    all.into_iter().chain(others.map(String::from)).collect()
}

#[test]
fn a_position_has_its_moves_numbered_in_the_colours_of_the_schedule() {
    let svg = Svg::of("mnk:15,15,5 --bias 2:1 --breaker-owns a1 --moves '2.h8 3.c9 4.b2 5.o15'");
    let marks = ["h8", "c9", "b2", "o15", "a1", "b1"].map(|name| svg.mark(name));
    assert_eq!(marks, [(BLACK, "1"), (BLACK, "2"), (WHITE, "3"), (BLACK, "4"), (WHITE, ""), ("", "")]);
    assert!(svg.words().ends_with("The position after 4 moves. Maker Breaker"));
}

#[test]
fn a_position_says_who_wins_only_when_that_is_asked_and_proved() {
    assert!(!Svg::of("mnk:3,3,3 --strong --moves b2,b1").words().contains("win"));
    let svg = Svg::of("mnk:3,3,3 --strong --moves a1,b1,a2,b2 --shortest");
    assert!(svg.words().contains("Maker wins in 1 move, and no sooner, starting at a3."));
    assert_eq!([svg.mark("a3"), svg.mark("b2")], [("", "×"), (WHITE, "4")]);
    let svg = Svg::of("certificates/tic-tac-toe.cert --moves c3 --bare");
    assert_eq!((svg.mark("c3"), svg.words().as_str()), ((BLACK, "1"), "a b c 1 2 3 1"));
}

#[rstest]
#[case("mnk:3,3,3 --strong --moves b2,b1")]
#[case("mnk:4,1,2 --first breaker")]
#[case("mnk:4,3,3 --within 3")]
#[case("mnk:3,3,3 --convention avoider-avoider --player second")]
fn a_map_of_openings_agrees_with_solve(#[case] question: &str) {
    let report: Value =
        serde_json::from_str(&run(&format!("solve {question} --openings --json"), "").1).unwrap();
    let (svg, openings) =
        (Svg::of(&format!("{question} --openings")), report["openings"].as_object().unwrap());
    assert!(openings.len() > 3);
    for (cell, wins) in openings {
        assert_eq!(svg.mark(cell).1, if wins == true { "+" } else { "−" }, "{cell}");
    }
}

#[rstest]
#[case("certificates/pairs-5x5.cert", "mnk:5,5,5")]
#[case("certificates/pairing-5x5.cert", "mnk:5,5,5")]
#[case("mnk:6,2,3 --first breaker", "mnk:6,2,3")]
#[case("certificates/plane-9.cert", "mnk:15,15,9")]
fn a_drawn_pairing_stops_every_set(#[case] source: &str, #[case] board: &str) {
    let (svg, game) = (Svg::of(&format!("{source} --bare")), game(board));
    let mut pairs: BTreeMap<String, Vec<usize>> = BTreeMap::new();
    let bars = Vec::from_iter(svg.all("polyline").map(Element::points));
    for (cell, name) in game.cells.iter().enumerate() {
        let centre = svg.square(name);
        let on_cell = (0..bars.len()).filter(|&bar| bars[bar].iter().any(|&end| distance(end, centre) < 1.0));
        let number =
            Some(svg.mark(name).1.to_owned()).filter(|text| !text.is_empty() && svg.mark(name).0.is_empty());
        let keys = Vec::from_iter(on_cell.map(|bar| format!("bar {bar}")).chain(number));
        assert!(keys.len() <= 1, "{name} is in two pairs");
        keys.into_iter().for_each(|key| pairs.entry(key).or_default().push(cell));
    }
    assert!(!pairs.is_empty() && pairs.values().all(|pair| pair.len() == 2));
    for set in game.goal.sets() {
        let holds = |cell: &usize| set.iter().any(|it| it.index() == *cell);
        let is_blocked = || set.iter().any(|&cell| svg.mark(game.name(cell)).0 == WHITE);
        assert!(pairs.values().any(|pair| pair.iter().all(holds)) || is_blocked(), "{set:?}");
    }
}

#[test]
fn an_undecided_opening_is_drawn_as_unknown() {
    let whole = String::from_utf8(crate::certificate("solve mnk:3,1,2 --openings", "")).unwrap();
    let mut lines = Vec::from_iter(whole.lines().map(|line| serde_json::from_str::<Value>(line).unwrap()));
    lines[0]["claim"]["answer"]["undecided"] = json!([2]);
    lines.pop();
    while ["close", "criterion"].iter().all(|rule| lines[lines.len() - 1].get(rule).is_none()) {
        lines.pop();
    }
    let partial = String::from_iter(lines.iter().map(|line| format!("{line}\n")));
    let scene =
        |text: &str| gamecert::view::picture(&crate::exhibit(text.as_bytes()), Default::default()).unwrap();
    let svg = Svg::parse(&scene(&partial).svg());
    assert_eq!(["a1", "b1", "c1"].map(|cell| svg.mark(cell).1), ["−", "+", "?"]);
    assert!(scene(&partial).is_partial() && !scene(&whole).is_partial());
}

#[test]
fn each_line_of_eight_has_two_cells_in_one_drawn_block() {
    let (svg, game) = (Svg::of("certificates/plane-8.cert.zst --bare"), game("mnk:15,15,8"));
    let letters = Vec::from_iter(game.cells.iter().map(|name| svg.mark(name).1));
    assert!(BTreeSet::from_iter(&letters).len() > 4);
    for set in game.goal.sets() {
        let blocks = Vec::from_iter(set.iter().map(|cell| letters[cell.index()]).filter(|it| !it.is_empty()));
        assert!(BTreeSet::from_iter(&blocks).len() < blocks.len(), "{set:?}");
    }
}

#[test]
fn the_two_bridges_of_a_win_at_hex_are_blocks() {
    let svg = Svg::of("hex:3 --moves b2 --player maker --bare");
    let rows = ["A", "B"].map(|letter| {
        Vec::from_iter(svg.all("text").filter(|it| it.text == letter).map(|it| it.points()[0][1].round()))
    });
    assert_eq!(rows, ["1", "3"].map(|row| vec![svg.label(row)[1].round(); 2]));
}

#[test]
fn makers_edges_are_solid_and_breakers_are_dashed() {
    let svg = Svg::of("clique:6,3 --moves 1-2,3-5,2-6 --bare");
    let vertices = Vec::from_iter((1..=6).map(|vertex| vertex.to_string()));
    let edges = |name, value| {
        let lines = svg.all("polyline").filter(|it| it.has(name, value));
        Vec::from_iter(lines.map(|line| Vec::from_iter(svg.ends(line, &vertices)).join("-")))
    };
    assert_eq!(svg.all("polyline").count(), 15);
    assert_eq!(edges("stroke-width", "4"), ["1-2", "2-6"]);
    assert_eq!(edges("stroke-dasharray", "8 6"), ["3-5"]);
}

#[rstest]
#[case::path("a-b b-c c-d")]
#[case::grid("a-b b-c d-e e-f a-d b-e c-f")]
#[case::cycle("a-c c-e e-b b-d d-a")]
#[case::star("a-b a-c a-d a-e")]
#[case::bipartite("a-x a-y a-z b-x b-y b-z c-x c-y c-z")]
#[case::petersen("a-b b-c c-d d-e e-a a-f b-g c-h d-i e-j f-h h-j j-g g-i i-f")]
#[case::two_parts("a-b b-c a-c c-d x-y")]
fn a_domination_game_is_drawn_as_its_graph(#[case] edges: &str) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("graph.edges");
    std::fs::write(&path, edges.replace(' ', "\n").replace('-', " ")).unwrap();
    let svg = Svg::of(&format!("'domination:{}' --moves a,b --bare", path.display()));
    let edges =
        BTreeSet::from_iter(edges.split(' ').map(|it| BTreeSet::from_iter(it.split('-').map(String::from))));
    let vertices = Vec::from_iter(edges.iter().flatten().cloned());
    assert_eq!(BTreeSet::from_iter(svg.all("polyline").map(|line| svg.ends(line, &vertices))), edges);
    assert!(
        distance(svg.label("1"), svg.label("a")) < 35.0 && distance(svg.label("2"), svg.label("b")) < 35.0
    );
}

#[test]
fn hex_has_hexagons_a_cube_has_layers_and_other_games_have_their_sets() {
    let tiles = |svg: &Svg, corners| svg.all("polygon").filter(|it| it.points().len() == corners).count();
    assert_eq!(tiles(&Svg::of("hex:4,3 --moves a1"), 6), 12);
    let cube = Svg::of("cube:3,3 --moves 3.2.2");
    let stone = cube.all("circle").next().unwrap().points()[0];
    assert_eq!((tiles(&cube, 4), stone[0]), (27, cube.label("3.*.*")[0]));
    assert_eq!(Svg::of("fano --moves ''").all("circle").filter(|it| it.has("r", "3.5")).count(), 21);
}

/// The boxes to the right of a point: each with its words, and the middle of its right side.
fn branches(svg: &Svg, from: Point) -> Vec<(Vec<&str>, Point)> {
    let ends = svg.all("polyline").map(Element::points).filter(|line| distance(line[0], from) < 1.0);
    let branch = |line: Vec<Point>| {
        let is_its = |it: &Vec<Point>| distance([it[0][0], it[0][1].midpoint(it[2][1])], line[3]) < 1.0;
        let corners = svg.all("polygon").map(Element::points).find(is_its)?;
        let is_inside = |it: &&Element| {
            (0..2).all(|axis| (corners[0][axis]..corners[2][axis]).contains(&it.points()[0][axis]))
        };
        let words = svg.all("text").filter(is_inside).flat_map(|it| it.text.split([',', ' ']));
        Some((words.filter(|it| !it.is_empty()).collect(), [corners[2][0], line[3][1]]))
    };
    ends.filter_map(branch).collect()
}

/// Follows every line of play through the picture. Returns how many there are.
fn follow(svg: &Svg, from: Point, playout: &Playout, depth: u32) -> usize {
    let choices = branches(svg, from);
    if depth == 0 || playout.ending().is_some() {
        assert!(choices.is_empty());
        return 1;
    }
    let line = |name: String| {
        let listed = |word: &str| choices.iter().find(|(words, _)| words.contains(&word));
        let (_, end) = listed(&name).or(listed("any")).unwrap_or_else(|| panic!("{name} is missing"));
        let (next, drawn) = (playout.after(&name).unwrap().1, branches(svg, *end));
        let replies = Vec::from_iter(next.replies().into_iter().map(|turn| turn.name));
        assert_eq!(drawn.first().map_or(vec![], |it| it.0.clone()), replies, "after {name}");
        follow(svg, drawn.first().map_or(*end, |it| it.1), &next, depth - 1)
    };
    playout.moves().map(line).sum()
}

#[rstest]
#[case("mnk:3,3,3", 3)]
#[case("hex:3", 2)]
#[case("clique:5,3", 2)]
#[case("mnk:4,3,3", 1)]
fn every_line_of_a_tree_is_the_strategys_own(#[case] game: &str, #[case] depth: u32) {
    let exhibit = Request::default().exhibit(game, &Default::default()).unwrap();
    let mut options = gamecert::view::PictureOptions::default();
    (options.tree, options.bare) = (Some(depth), true);
    let svg = Svg::parse(&gamecert::view::picture(&exhibit, options).unwrap().svg());
    let boxes = svg.all("polygon").filter(|it| it.has("fill", BLACK)).map(Element::points);
    let root = boxes.min_by(|a, b| a[0][0].total_cmp(&b[0][0])).unwrap();
    let lines =
        follow(&svg, [root[2][0], root[0][1].midpoint(root[2][1])], &exhibit.strategies()[0].start(), depth);
    assert!(lines >= 8);
}

#[test]
fn every_kind_of_picture_is_valid_and_names_stay_text() {
    let folder = tempfile::tempdir().unwrap();
    let kinds = every_kind(folder.path());
    let pictures = Vec::from_iter(kinds.iter().map(|arguments| Svg::of(arguments).words()));
    for words in &pictures[..9] {
        assert!(NAMES[..8].iter().chain(&["\\u{1b}[2J^^M\\n"]).all(|name| words.contains(name)), "{words}");
    }
    let tikz = drawn(&kinds[0], "tex");
    let expected = [r"{a\_1}", r"{50\%}", r"{R\&D}", r"{\#4}", r"Erd\H{o}s \'{e} {\ss} $\alpha$", r"4E\\2D"];
    assert!(expected.iter().all(|it| tikz.contains(it)), "{tikz}");
    assert!(tikz.is_ascii() && !tikz.contains(r"\input{") && !tikz.contains("^^"));
}

#[test]
#[ignore = "needs pdflatex and TikZ"]
fn every_kind_of_picture_compiles_alone_and_in_a_paper() {
    let folder = tempfile::tempdir().unwrap();
    let compiled = |name: &str, text: &str| {
        std::fs::write(folder.path().join(name), text).unwrap();
        let flags = ["-no-shell-escape", "-halt-on-error", "-interaction=nonstopmode", name];
        let output = Command::new("pdflatex").args(flags).current_dir(&folder).output().unwrap();
        let log = String::from_utf8_lossy(&output.stdout).into_owned();
        assert!(output.status.success(), "{log}");
        log
    };
    let mut paper = String::from("\\documentclass{article}\\usepackage{tikz}\\begin{document}\n");
    for (number, arguments) in every_kind(folder.path()).iter().enumerate() {
        let log = compiled(&format!("{number}.tex"), &drawn(arguments, "tex"));
        assert!(log.contains("(1 page") && !log.contains("Overfull"), "{arguments}: {log}");
        paper += &format!("\\begin{{center}}\\input{{{number}}}\\end{{center}}\n");
    }
    assert!(
        compiled("paper.tex", &(paper + "\\typeout{The last line}\\end{document}")).contains("The last line")
    );
}

#[rstest]
#[case("hex:3", "x.png", 2, "must end in .html or .htm for a page, .svg")]
#[case("hex:3", "svg", 2, "must end in")]
#[case("hex:3 --tree 2", "x.html", 2, "--tree is for a picture")]
#[case("hex:3 --tree 0", "x.svg", 2, "--tree takes a depth from 1 to 20")]
#[case("hex:3 --tree 1 --openings", "x.svg", 2, "two pictures")]
#[case("hex:3 --moves b2,b2", "x.tex", 2, "is on a cell that is taken")]
#[case("nim@3,4", "x.svg", 2, "an impartial game has no picture of a position")]
#[case("certificates/bridge.cert", "x.tex", 2, "an arena has no picture of a position")]
#[case("nim@10000,10000 --tree 1", "x.svg", 2, "more than 2500 moves")]
#[case("nim@250,250 --tree 1", "x.svg", 2, "more than 200 branches")]
#[case("mnk:60,60,5", "x.svg", 2, "more than 2500 cells")]
#[case("clique:40,2", "x.svg", 2, "more than 500 edges")]
#[case("mnk:1000,1,2 --moves a1", "x.tex", 2, "more than 16000 pixels")]
#[case("mnk:2,2,2 --convention waiter-client --openings", "x.svg", 2, "has no map of openings")]
#[case("certificates/schur-4.cert --tree 1", "x.svg", 2, "holds no strategy")]
#[case("certificates/tic-tac-toe.cert --openings", "x.svg", 2, "proves no openings")]
#[case("certificates/tic-tac-toe.cert --moves b2 --tree 1", "x.svg", 2, "--moves is for a game")]
#[case("mnk:9,9,5 --timeout 0.05", "x.svg", 3, "the answer is unknown")]
#[case("-", "x.svg", 1, "the certificate is rejected")]
fn refuses(#[case] arguments: &str, #[case] name: &str, #[case] exit: i32, #[case] message: &str) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join(name);
    let (code, _, err) = run(&format!("view {arguments} -o '{}'", path.display()), "{\"gamecert\":1}");
    assert!(code == exit && err.contains(message) && !path.exists(), "{code} {err}");
}

#[rstest]
#[case("pictures.md", "hex:4 --openings", "hex-openings.svg")]
#[case("tutorial.md", "domination:path-7 --player staller --openings", "path-openings.svg")]
fn the_figures_in_the_manual_are_up_to_date(
    #[case] page: &str,
    #[case] arguments: &str,
    #[case] figure: &str,
) {
    let read = |name| std::fs::read_to_string(format!("{}/docs/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap();
    assert!(read(page).contains(&format!("$ gamecert view {arguments} -o {figure}")));
    assert!(drawn(arguments, "svg") == read(figure), "run `gamecert view {arguments} -o docs/{figure}`");
}
