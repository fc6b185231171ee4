//! The page in headless Chromium, where driver.js clicks through it.

use gamecert::game::{Cell, Game, Goal};
use gamecert::play::{Exhibit, Strategy};
use gamecert::view::page;
use serde::Deserialize;
use serde_json::Value;

use crate::chromium::browse;
use crate::positional::{
    bricks_by_counting, by_connections, by_criteria, by_translations, eight_in_a_row, first_line, forged,
    two_forests,
};
use crate::{HOSTILE_ARENA, HOSTILE_GAME, certificate, exhibit};

#[derive(Debug, Deserialize)]
struct Visit {
    claim: String,
    shapes: usize,
    plays: Vec<Play>,
    /// Elements that only a name could have made.
    intruders: usize,
    errors: Vec<String>,
}

#[derive(Debug, Deserialize)]
struct Play {
    strategy: usize,
    history: Vec<String>,
    status: String,
}

fn visit(exhibits: &[Exhibit]) -> Vec<Visit> {
    let frames = Vec::from_iter(exhibits.iter().map(|exhibit| (exhibit, Value::Null)));
    let visits: Vec<Visit> = browse(include_str!("driver.js"), "hidden", &frames);
    for (visit, exhibit) in visits.iter().zip(exhibits) {
        assert!(!visit.claim.is_empty() && exhibit.proved().claim().starts_with(&visit.claim), "{visit:?}");
        assert!(visit.intruders == 0 && visit.errors.is_empty(), "{visit:?}");
        assert_eq!(visit.plays.len(), 3 * exhibit.strategies().len().min(3));
    }
    visits
}

/// The page must have said exactly what the library says after the same moves.
fn assert_same(strategy: &Strategy, play: &Play) {
    let mut playout = strategy.start();
    let mut said: Vec<String> = playout.replies().iter().map(ToString::to_string).collect();
    while let Some(next) = play.history.get(said.len()) {
        let found = playout
            .moves()
            .filter(|name| next.contains(name))
            .map(|name| playout.after(&name).unwrap())
            .find(|(yours, _)| yours.to_string() == *next);
        let (yours, after) = found.unwrap_or_else(|| panic!("{said:?} and not {play:?}"));
        said.extend([yours].into_iter().chain(after.replies()).map(|turn| turn.to_string()));
        playout = after;
    }
    assert_eq!(said, play.history, "{}", strategy.promise());
    let expected = playout.ending().map_or("Your move".into(), |ending| ending.words);
    assert!(play.status.starts_with(expected.split(" with ").next().unwrap()), "{expected} {play:?}");
}

fn assert_all_same(exhibits: &[Exhibit]) -> Vec<Visit> {
    let visits = visit(exhibits);
    for (visit, exhibit) in visits.iter().zip(exhibits) {
        visit.plays.iter().for_each(|play| assert_same(&exhibit.strategies()[play.strategy], play));
    }
    visits
}

/// The first few certificates in which each of the words occurs.
fn with_each(words: &[&str], certificates: Vec<Vec<u8>>) -> Vec<Exhibit> {
    let with = |word: &&str| {
        let has_word = |text: &&Vec<u8>| String::from_utf8_lossy(text).contains(word);
        let lasts = |it: &Exhibit| it.strategies()[0].start().moves().count() > 2;
        let found: Vec<_> =
            certificates.iter().filter(has_word).map(|it| exhibit(it)).filter(lasts).take(4).collect();
        assert!(!found.is_empty(), "{word}");
        found
    };
    words.iter().flat_map(with).collect()
}

#[test]
#[ignore = "needs chromium"]
fn the_page_draws_every_kind_and_makes_the_moves_of_the_library() {
    let commands = [
        ("solve mnk:3,3,3 --strong --outcome --engine search", ""),
        ("solve mnk:4,4,4 --engine search", ""),
        ("solve hex:4 --shortest", ""),
        ("solve cube:3,3 --engine search", ""),
        ("solve clique:5,3 --openings --engine search", ""),
        ("solve fano --bias 2:1 --engine search", ""),
        ("solve plane:3 --within 3", ""),
        ("pairing mnk:5,5,5", ""),
        ("colour schur:4", ""),
        ("colour fano", ""),
        ("solve nim@3,4,5", ""),
        ("grundy octal:0.77 --upto 100", ""),
        ("solve pyrat:3,3,3,1 --within 4", ""),
        ("solve - --engine search", HOSTILE_GAME),
        ("regions -", HOSTILE_ARENA),
    ];
    let visits = assert_all_same(&commands.map(|(command, input)| exhibit(&certificate(command, input))));
    assert!(visits.iter().all(|visit| visit.shapes >= 7), "{visits:?}");
}

#[test]
#[ignore = "needs chromium"]
fn the_page_follows_every_rule_as_the_library_does() {
    let rules =
        ["also", "except", "narrow", "parts", "image", "dead", "captured", "distant", "pairing", "potential"];
    assert_all_same(&with_each(&rules, forged(1500).collect()));
}

#[test]
#[ignore = "needs chromium"]
fn the_page_follows_translated_lemmas() {
    assert_all_same(&with_each(&["embedding"], by_translations().collect()));
}

#[test]
#[ignore = "needs chromium"]
fn the_page_follows_virtual_connections() {
    assert_all_same(&with_each(&["links", "planar", "reversible"], by_connections(60, [6, 5]).collect()));
}

#[test]
#[ignore = "needs chromium"]
fn the_page_follows_a_cover_of_the_plane() {
    assert_all_same(&[exhibit(&eight_in_a_row()), exhibit(&bricks_by_counting())]);
}

#[test]
#[ignore = "needs chromium"]
fn the_page_keeps_the_promise_of_every_criterion() {
    let mut exhibits =
        with_each(&["\"potential\"}", "pair_degree", "trees", "cut"], by_criteria(1500).collect());
    let named = [
        "connectivity:6 --first breaker",
        "mnk:6,6,6",
        "mnk:6,6,6 --bias 1:2 --fraction 5/6",
        "clique:9,3 --first breaker",
    ];
    exhibits.extend(named.map(|game| exhibit(&certificate(&format!("solve {game}"), ""))));
    exhibits.push(exhibit(&two_forests()));
    for (visit, exhibit) in visit(&exhibits).iter().zip(&exhibits) {
        let strategy = &exhibit.strategies()[0];
        let (loser, is_attack) = (strategy.opponent(), !strategy.promise().contains(" stops "));
        for Play { status, .. } in &visit.plays {
            let has_won = status.starts_with(&format!("{} wins", !loser));
            let has_held =
                !is_attack && (status.contains("nobody has won") || status.contains("has not won"));
            assert!(has_won || has_held, "{} {visit:?}", strategy.promise());
        }
    }
}

#[test]
#[ignore = "needs chromium"]
fn a_line_that_is_left_off_the_page_says_so() {
    // Maker wins `ab ac` on a large board, by way of a long chain of needless steps.
    let (names, chain) = ((0..5003).map(|cell| format!("n{cell}")).collect(), 11_000);
    let sets = [5001, 5002].map(|cell| vec![Cell(5000), Cell(cell)]).into();
    let mut game = Game::new(names, Goal::Fill { sets });
    game.placed.breaker = (0..5000).map(Cell).collect();
    let steps = [
        r#"{"reached":{"side":"maker","own":[5000,5001]}}
        {"move":{"phase":0,"cell":5001,"cite":{"back":1}}}
        {"reached":{"side":"maker","own":[5000,5002]}}
        {"move":{"phase":0,"cell":5002,"cite":{"back":1}}}
        {"replies":{"phase":1,"cites":[{"back":3},{"back":1}]}}"#,
        &"\n{\"narrow\":{\"cite\":{\"back\":1,\"last\":true}}}".repeat(chain),
        "\n{\"close\":{\"cites\":[{\"back\":1,\"cell\":5000}]}}",
    ];
    let exhibit = exhibit(&[first_line(&game, Default::default(), true), steps.concat().into()].concat());
    assert!(!page(&exhibit).unwrap().is_whole);
    assert_eq!(exhibit.strategies()[0].start().moves().count(), 2);
    assert!(
        visit(&[exhibit])[0].plays.iter().all(|play| play.status == "This line goes on beyond the page.")
    );
}
