//! What the page tells a reader on a phone's screen: its reasons, the map of openings, saved pictures, and the keys.

use std::collections::{BTreeMap, BTreeSet};

use gamecert::Question;
use gamecert::checker::Finding;
use gamecert::game::{Cell, Game, Side};
use gamecert::minimax::wins;
use gamecert::play::Exhibit;
use rand::SeedableRng;
use rand::seq::IteratorRandom;
use rand_chacha::ChaCha8Rng;
use serde::Deserialize;
use serde_json::json;

use crate::chromium::browse;
use crate::pictures::drawn;
use crate::positional::eight_in_a_row;
use crate::{certificate, exhibit};

#[derive(Debug, Deserialize)]
struct Sight {
    status: String,
    history: Vec<String>,
    /// By title.
    reasons: BTreeMap<String, String>,
    /// The cells of each class.
    marks: BTreeMap<String, BTreeSet<String>>,
    moves: BTreeSet<String>,
    /// How many different names of blocks are on the board.
    letters: usize,
    /// Of the Tab key, on the board.
    stops: usize,
    focus: String,
    fits: bool,
    /// A file's name and text.
    saved: Option<[String; 2]>,
}

impl Sight {
    fn marked(&self, kind: &str) -> BTreeSet<String> {
        self.marks.get(kind).cloned().unwrap_or_default()
    }

    fn says(&self, title: &str) -> &str {
        self.reasons.get(title).unwrap_or_else(|| panic!("{title} is not in {self:?}"))
    }

    /// The cells that have been played, in order.
    fn line(&self) -> Vec<&str> {
        self.history.iter().map(|words| words.trim_end_matches('.').rsplit(' ').next().unwrap()).collect()
    }
}

fn cells(names: &str) -> BTreeSet<String> {
    names.split_whitespace().map(String::from).collect()
}

fn solved(game: &str) -> Exhibit {
    exhibit(&certificate(&format!("solve {game} --threads 1"), ""))
}

/// For each page: what it shows at the start, and after each of the deeds that reader.js knows.
fn read(frames: &[(&Exhibit, Vec<String>)]) -> Vec<Vec<Sight>> {
    let frames = Vec::from_iter(frames.iter().map(|(exhibit, deeds)| (*exhibit, json!(deeds))));
    let reports: Vec<(Vec<Sight>, Vec<String>)> =
        browse(include_str!("reader.js"), "width=340 height=640", &frames);
    let sound = |(sights, errors): (Vec<Sight>, Vec<String>)| {
        assert_eq!(errors, [""; 0]);
        assert!(sights.iter().all(|it| it.fits && it.stops == it.moves.len().min(1)), "{sights:?}");
        sights
    };
    reports.into_iter().map(sound).collect()
}

fn read_one(exhibit: &Exhibit, deeds: &str) -> Vec<Sight> {
    read(&[(exhibit, deeds.split_terminator(", ").map(String::from).collect())]).remove(0)
}

fn of_sets(sets: &str, flags: &str) -> Exhibit {
    exhibit(&certificate(&format!("solve - --format plain --engine search {flags}"), sets))
}

/// Several plays to the end with random moves, half of them in the must-play so that they last.
fn random_deeds(exhibit: &Exhibit, seed: u64) -> Vec<String> {
    let (mut random, mut deeds) = (ChaCha8Rng::seed_from_u64(seed), vec![]);
    for round in 0..6 {
        let mut playout = exhibit.strategies()[0].start();
        while playout.ending().is_none() {
            let lasts = |name: &String| round % 2 == 0 && playout.after(name).unwrap().1.ending().is_none();
            let lasting = playout.moves().filter(lasts).choose(&mut random);
            let name = lasting.or_else(|| playout.moves().choose(&mut random)).unwrap();
            playout = playout.after(&name).unwrap().1;
            deeds.push(name);
        }
        deeds.push("#restart".into());
    }
    deeds
}

/// The empty cells with which `side` would win at once, by the definition of the game.
fn winning_cells(game: &Game, sight: &Sight, side: Side) -> BTreeSet<String> {
    let cell = |name: &String| Cell::new(game.cells.iter().position(|it| it == name).unwrap());
    let wins_at = |name: &&String| {
        let mut end = game.clone();
        end.placed.maker = sight.marked("maker").iter().map(cell).collect();
        end.placed.breaker = sight.marked("breaker").iter().map(cell).collect();
        end.placed[side].push(cell(name));
        end.tidy();
        wins(&end, Question { player: side, within: Some(0) })
    };
    sight.moves.iter().filter(wins_at).cloned().collect()
}

#[test]
#[ignore = "needs chromium"]
fn the_threats_on_the_page_are_those_of_the_rules() {
    let games = [
        "cube:3,3 --strong --engine search",
        "clique:5,3 --engine search",
        "mnk:4,4,3 --strong",
        "mnk:5,4,4",
        "hex:4",
        "domination:path-9",
        "mnk:4,4,4 --fraction 3/4 --engine search",
        "mnk:4,4,4 --lead 2 --engine search",
    ];
    let exhibits = games.map(solved);
    let frames = Vec::from_iter(exhibits.iter().zip(0..).map(|(it, seed)| (it, random_deeds(it, seed))));
    let mut titles = BTreeSet::new();
    for (sights, exhibit) in read(&frames).iter().zip(&exhibits) {
        let Finding::Positional(verdict) = exhibit.proved().finding() else { panic!("another kind") };
        for sight in sights.iter().filter(|it| !it.moves.is_empty()) {
            let threats = winning_cells(&verdict.statement.game, sight, Side::Maker);
            assert_eq!(sight.marked("threat"), threats, "{sight:?}");
            let told = ["A threat", "A double threat"].map(|title| sight.reasons.get(title));
            assert_eq!(told.iter().flatten().count(), threats.len().min(1), "{sight:?}");
            if let ([Some(words), None], 1) = (told, threats.len()) {
                assert!(words.contains(&format!("must take {}", threats.first().unwrap())), "{sight:?}");
            }
            assert!(sight.marked("idle").is_disjoint(&sight.marked("zone")));
        }
        // After a double threat the next reply wins.
        for pair in sights.windows(2).filter(|pair| pair[0].reasons.contains_key("A double threat")) {
            assert!(pair[1].status.starts_with("Maker wins"), "{pair:?}");
        }
        titles.extend(sights.iter().flat_map(|it| it.reasons.keys().cloned()));
    }
    for title in ["A threat", "A double threat", "The winning move", "Cells that do not matter"] {
        assert!(titles.contains(title), "{title} is not in {titles:?}");
    }
}

#[test]
#[ignore = "needs chromium"]
fn an_attack_is_told_from_its_plan_to_its_end() {
    let sets = "a b c\na b d\na e f\na e g\nx y z\n";
    let sights = read_one(&of_sets(sets, "--maker-owns a --first breaker"), "b, f, #undo, #proof");
    assert_eq!(sights[0].marked("idle"), cells("x y z"));
    assert!(sights[0].says("The threat: a forced win").starts_with("If you play at x, say, Maker takes"));
    assert!(["b", "e"].map(cells).contains(&sights[0].marked("planned")));
    assert_eq!(
        sights[1].says("A double threat"),
        "Maker threatens to win at f and at g. You have one stone, and cannot stop them all."
    );
    assert_eq!(
        (sights[1].marked("threat"), sights[1].marked("threatened")),
        (cells("f g"), cells("a e f g"))
    );
    assert_eq!(sights[2].says("The winning move"), "With g, Maker has a, e and g.");
    assert!(sights[4].reasons.is_empty() && sights[4].marked("threat").is_empty());
}

#[test]
#[ignore = "needs chromium"]
fn a_defence_names_the_pair_the_block_or_the_threat_that_it_answers() {
    let pairing = exhibit(&certificate("pairing - --format plain", "a b c\nb c d\nx y z\nw x y\nb c x\n"));
    let (cover, draw) = (exhibit(&eight_in_a_row()), solved("mnk:3,3,3 --strong --moves b2,a1"));
    let frames = [
        (&pairing, vec!["x".into()]),
        (&cover, Vec::from_iter(cells("h8 d4 l11 e11 k4 g6"))),
        (&draw, vec!["b1".into()]),
    ];
    let sights = read(&frames);
    for (sights, title) in sights.iter().zip(["The other of a pair", "An answer in the same block"]) {
        let answers = Vec::from_iter(sights.iter().filter(|it| it.reasons.contains_key(title)));
        assert!(!answers.is_empty(), "{title} is not in {sights:?}");
        for sight in answers {
            let is_told =
                |name: &&str| sight.marked("answered").contains(*name) && sight.says(title).contains(name);
            assert!(sight.line().iter().rev().take(2).all(is_told), "{sight:?}");
        }
    }
    for sight in &sights[1] {
        assert!(sight.says("Blocks").contains(&format!("keeps {} blocks", sight.letters)), "{sight:?}");
    }
    assert_eq!(sights[0][1].marked("idle"), cells("a d w z"));
    assert_eq!(sights[2][1].says("A block"), "You threatened to win at b3, so Breaker blocks at b3.");
    assert_eq!(sights[2][1].marked("answered"), cells("b1 b2 b3"));
}

#[test]
#[ignore = "needs chromium"]
fn no_reason_says_more_than_is_so() {
    let games = [
        ("mnk:3,3,3 --first breaker --player breaker --within 4", "c2, b1"),
        ("mnk:4,4,4 --fraction 3/4 --bias 2:1 --first breaker", "b1"),
    ];
    let [blocking, share] = games.map(|(game, deeds)| read_one(&solved(game), deeds));
    assert!(blocking.iter().any(|it| it.reasons.values().any(|words| words.ends_with(", and wins."))));
    assert!(blocking[2].says("The winning move").ends_with("Breaker puts your goal out of reach."));
    // Maker has two stones, so one block is not all that it takes.
    assert!(!share[1].says("A threat").contains("You must"));
}

#[test]
#[ignore = "needs chromium"]
fn a_click_on_the_map_starts_that_line() {
    let sights = read_one(&solved("hex:3 --openings"), "b2, #map, a1, key o, #svg");
    assert_eq!(
        (sights[0].marked("wins"), sights[0].marked("fails")),
        (cells("c1 a2 b2 c2 a3"), cells("a1 b1 b3 c3"))
    );
    assert_eq!((sights[1].line(), sights[1].status.as_str()), (vec!["b2"], "Your move, as Breaker."));
    assert_eq!((sights[3].line()[0], sights[3].line().len()), ("a1", 2));
    assert_eq!(sights[3].status, "Your move, as Maker.");
    assert!([2, 4].iter().all(|&it| sights[it].marks == sights[0].marks && sights[it].history.is_empty()));
    let [name, text] = sights[5].saved.as_ref().unwrap();
    assert!(name == "openings.svg" && text.contains("Maker wins if Maker plays here"));
}

#[test]
#[ignore = "needs chromium"]
fn a_saved_position_is_the_picture_that_view_draws() {
    let games = [
        "mnk:5,4,4",
        "hex:4",
        "cube:3,3 --engine search",
        "clique:5,3 --engine search",
        "mnk:4,4,3 --maker-owns a1",
    ];
    let exhibits = games.map(solved);
    let deeds = |exhibit| vec![random_deeds(exhibit, 1).remove(0), "#svg".into(), "#tex".into()];
    for (sights, game) in read(&Vec::from_iter(exhibits.iter().map(|it| (it, deeds(it))))).iter().zip(games) {
        for (sight, ending) in sights[2..].iter().zip(["svg", "tex"]) {
            let expected = drawn(&format!("{game} --bare --moves {}", sight.line().join(",")), ending);
            let expected = expected.replacen(&format!(" after {} moves", sight.line().len()), "", 1);
            assert_eq!(sight.saved, Some([format!("position.{ending}"), expected]), "{game}");
        }
    }
    let names = of_sets("a_1 50%\na_1 R&D\n", "");
    let sights = read_one(&names, "#svg, #tex");
    assert!(sights[1].saved.as_ref().unwrap()[1].contains(">R&amp;D<"));
    assert!(sights[2].saved.as_ref().unwrap()[1].contains(r"{50\%}"));
}

#[test]
#[ignore = "needs chromium"]
fn the_keys_alone_play_a_line() {
    let deeds =
        "key Tab, key ArrowRight, key ArrowDown, key Enter, key Home, key PageDown, key  , key u, key r";
    let sights = read_one(&solved("mnk:4,4,4 --openings"), deeds);
    assert_eq!(Vec::from_iter(sights[1..4].iter().map(|it| it.focus.as_str())), ["a1", "b1", "b2"]);
    assert_eq!(sights[4].line()[0], "b2");
    assert_eq!(sights[7].line()[2], sights[6].focus);
    assert_eq!((sights[8].line(), sights[9].line().len()), (sights[4].line(), 0));
    assert!(sights[1..].iter().all(|it| it.moves.contains(&it.focus)), "{sights:?}");
    let sights = read_one(&solved("mnk:3,1,2"), "key Tab, key Enter");
    assert_eq!((sights[2].status.as_str(), sights[2].focus.as_str()), ("Maker wins.", "turn"));
}
