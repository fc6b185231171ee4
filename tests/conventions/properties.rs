//! The search, with all its shortcuts, against minimax by the rules alone.

use std::collections::BTreeMap;

use super::*;

/// How often each rule stands in the proofs.
fn compare(samples: impl Iterator<Item = Sample>) -> BTreeMap<String, usize> {
    let mut rules = BTreeMap::new();
    for sample in samples {
        let [found, truth] = [EngineKind::Search, EngineKind::Minimax].map(|engine| sample.solve(engine));
        let gist = |report: &Report| (report.wins, report.moves, report.outcome, report.openings.clone());
        assert_eq!(gist(&found), gist(&truth), "{sample:?}");
        assert!(found.checked && truth.checked && found.reason.is_none(), "{sample:?}");
        for line in text(&found).lines().skip(1) {
            *rules.entry(line.split('"').nth(1).unwrap().to_owned()).or_default() += 1;
        }
    }
    rules
}

#[test]
fn the_search_agrees_with_minimax() {
    let rules = compare((0..4000).map(|seed| Sample::new(seed, 9)));
    for rule in ["move", "replies", "like", "potential", "pairing", "singles", "forced"] {
        assert!(rules[rule] >= 50, "{rules:?}");
    }
}

#[test]
fn it_agrees_on_games_that_are_large_enough_to_be_won_on_a_part() {
    let dense = |seed: u64| {
        let game = common::family(&format!("random:11,{},3,{seed}", 14 + seed % 13));
        Sample { game, request: under([AvoiderEnforcer, ClientWaiter][seed as usize % 2]) }
    };
    let rules = compare((0..24).map(dense));
    assert!(rules["only"] >= 2, "{rules:?}");
}

#[test]
fn a_named_first_move_wins() {
    let mut named = 0;
    for mut sample in (0..1000).map(|seed| Sample::new(seed, 8)) {
        let Some(first_move) = sample.solve(EngineKind::Search).answer.first_move else { continue };
        sample.request.options.openings = true;
        let openings = sample.solve(EngineKind::Minimax).answer.openings.unwrap();
        assert!(openings.contains(&(first_move.to_string(), Some(true))), "{sample:?}");
        named += 1;
    }
    assert!(named >= 40, "{named}");
}

#[test]
fn json_holds_the_game() {
    for Sample { game, request } in (0..200).map(|seed| Sample::new(seed, 7)) {
        let (limits, mut plain) = (Limits::default(), Request::default());
        plain.rules = request.rules.clone();
        let json = plain.convert(game.clone(), gamecert::formats::Format::Json, &limits).unwrap();
        let read = gamecert::formats::read(json.as_bytes(), None).unwrap();
        let [before, after] =
            [plain.solve(game, &limits), Request::default().solve(read, &limits)].map(Result::unwrap);
        assert_eq!((before.game_hash(), before.wins), (after.game_hash(), after.wins), "{json}");
    }
}
