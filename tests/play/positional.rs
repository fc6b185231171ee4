//! No opponent beats the strategy of a positional certificate. Each play is judged by the definition of the game.

use std::collections::BTreeMap;

use gamecert::checker::plane::{Point, Step, Verdict};
use gamecert::checker::positional::{Answer, Claim, KIND, Question, Statement};
use gamecert::checker::{Finding, Header, check, decompressed};
use gamecert::game::{Cell, Game, Goal, Side};
use gamecert::minimax::wins;
use gamecert::play::Turn;
use gamecert::sample::{Sample, Sampler};
use gamecert::solve::{EngineKind, Options, Technique, solve};
use gamecert::theory::{Plan, plans};
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;
use rstest::rstest;

use crate::forger::{Slip, forge};
use crate::networks::random_network;
use crate::opponents::{every_line, random_lines};
use crate::{certificate, exhibit, family};

/// The stones must be legal and in turn, and must leave the claim's winner its way.
fn judge(game: &Game, claim: &Claim, turns: &[Turn]) {
    let mut end = Game { first_moves: None, ..game.clone() };
    let movers: Vec<Side> = game.schedule.turns(game.free_count()).collect();
    for (number, turn) in turns.iter().enumerate() {
        let cell = Cell::new(game.cells.iter().position(|name| *name == turn.name).unwrap());
        assert!(number > 0 || claim.task.first_moves.as_ref().is_none_or(|cells| cells.contains(&cell)));
        assert!(!end.is_placed(cell) && turn.player == movers[number].to_string(), "{turns:?}");
        end.placed[movers[number]].push(cell);
        end.tidy();
    }
    let attacker = claim.task.attacker;
    let stones = (end.placed[attacker].len() - game.placed[attacker].len()) as u32;
    let has_won = |&player: &Side| wins(&end, Question { player, within: Some(0) });
    let winner = Side::BOTH.into_iter().find(has_won).or((stones == claim.task.turns).then_some(!attacker));
    assert!(stones <= claim.task.turns && winner == Some(claim.winner), "{claim:?} {turns:?}");
}

/// How often the certificates that were played use each rule.
#[derive(Default)]
struct Played(BTreeMap<&'static str, usize>);

impl Played {
    fn play(&mut self, certificate: &[u8], is_small: bool) {
        let exhibit = exhibit(certificate);
        let Finding::Positional(verdict) = exhibit.proved().finding() else { panic!("another kind") };
        let Statement { game, question, answer } = &verdict.statement;
        let claims = question.claims(game, answer).unwrap();
        assert_eq!(claims.len(), exhibit.strategies().len());
        for (claim, strategy) in claims.iter().zip(exhibit.strategies()) {
            let judge = |turns: &[Turn]| judge(game, claim, turns);
            random_lines(strategy, if is_small { 1 } else { 60 }, &judge);
            if is_small {
                every_line(strategy, &judge);
            }
        }
        let text = String::from_utf8_lossy(certificate);
        let words = "reached slow bars pairing potential\": move replies also except narrow parts image embedding dead \
                     captured distant links planar reversible potential\"} pair_degree trees forests cut";
        for word in words.split(' ').filter(|word| text.contains(&format!("\"{word}"))) {
            *self.0.entry(word).or_default() += 1;
        }
    }

    fn require(&self, words: &str) {
        for word in words.split(' ') {
            assert!(self.0.get(word) >= Some(&3), "{word} is hardly used: {:?}", self.0);
        }
    }
}

fn samples(cells: usize, usual: usize) -> impl Iterator<Item = Sample> {
    let count = std::env::var("GAMECERT_PLAYED_GAMES").map_or(usual, |count| count.parse().unwrap());
    let both = Sampler::new(1, cells).zip(Sampler::new(2, cells).with_other_goals());
    both.flat_map(|(a, b)| [a, b]).take(count)
}

pub fn first_line(game: &Game, question: Question, wins: bool) -> Vec<u8> {
    let statement = Statement { game: game.clone(), question, answer: Answer { wins, ..Answer::default() } };
    (serde_json::to_string(&Header::new(KIND, statement)).unwrap() + "\n").into_bytes()
}

#[rstest]
#[case(EngineKind::Search, 600, "reached slow pairing move replies also")]
#[case(EngineKind::Minimax, 150, "reached slow move replies")]
#[case(EngineKind::Sat, 100, "reached slow move replies")]
fn every_line_fails_against_the_proofs_of_an_engine(
    #[case] engine: EngineKind,
    #[case] count: usize,
    #[case] rules: &str,
) {
    let mut played = Played::default();
    for (number, Sample { game, question }) in samples(9, count).enumerate() {
        let mut options = Options::default();
        (options.engine, options.no_check) = (engine, true);
        (options.shortest, options.outcome, options.openings) =
            (number % 3 == 0, number % 3 == 1, number % 7 == 0);
        played.play(&solve(&game, question, &options, &Default::default()).unwrap().certificate, true);
    }
    played.require(rules);
}

/// The search's proofs of so many connection games.
pub fn by_connections(count: u64, size: [usize; 2]) -> impl Iterator<Item = Vec<u8>> {
    (0..count).map(move |seed| {
        let game = random_network(&mut ChaCha8Rng::seed_from_u64(seed), size);
        let mut options = Options::default();
        (options.engine, options.shortest) = (EngineKind::Search, seed % 3 == 0);
        solve(&game, Question::default(), &options, &Default::default()).unwrap().certificate
    })
}

#[test]
fn every_line_fails_against_virtual_connections() {
    let mut played = Played::default();
    by_connections(150, [3, 4]).for_each(|text| played.play(&text, true));
    by_connections(60, [6, 5]).for_each(|text| played.play(&text, false));
    played.require("links planar reversible");
}

/// Proofs with translated lemmas, of which some rest on placed stones and some land on them.
pub fn by_translations() -> impl Iterator<Item = Vec<u8>> {
    [vec![], vec![Cell(24)], vec![Cell(16)], vec![Cell(8)]].into_iter().map(|stones| {
        let mut game = family("polyomino:Z,7");
        (game.placed.maker, game.placed.breaker) =
            (stones.clone(), stones.iter().map(|cell| Cell(cell.0 + 1)).collect());
        let mut options = Options::default();
        options.without = vec![Technique::Threats];
        solve(&game, Question::default(), &options, &Default::default()).unwrap().certificate
    })
}

#[test]
fn random_lines_fail_against_translated_lemmas() {
    let mut played = Played::default();
    by_translations().for_each(|text| played.play(&text, false));
    played.require("embedding");
}

/// The valid ones among the forger's proofs for so many games.
pub fn forged(count: usize) -> impl Iterator<Item = Vec<u8>> {
    let mut random = ChaCha8Rng::seed_from_u64(0);
    samples(6, count).enumerate().filter_map(move |(number, Sample { game, question })| {
        let answer = Answer { wins: wins(&game, question), ..Answer::default() };
        let claim = &question.claims(&game, &answer).unwrap()[0];
        let slip = if number % 3 == 0 { Slip::ALL[number / 3 % Slip::ALL.len()] } else { Slip::None };
        let text = forge(&game, claim, &first_line(&game, question, answer.wins), slip, &mut random);
        text.filter(|text| check(&text[..]).is_ok())
    })
}

/// The proof of each criterion that holds in so many games.
pub fn by_criteria(count: usize) -> impl Iterator<Item = Vec<u8>> {
    samples(8, count).flat_map(|Sample { game, question }| {
        let (task, limits) = (question.task(&game, None), Default::default());
        let text = |plan: Plan| {
            [first_line(&game, question, plan.winner() == question.player), plan.proof(&game).text].concat()
        };
        plans(&game, &task, &limits).map(|plan| text(plan.unwrap())).collect::<Vec<_>>()
    })
}

/// Breaker, moving second, keeps apart the ends of two paths of two edges.
pub fn two_forests() -> Vec<u8> {
    let star = |cells: [u32; 2]| cells.map(Cell).to_vec();
    let (hubs, terminals) = (vec![star([0, 2]), star([1, 3])], vec![star([0, 1]), star([2, 3])]);
    let game =
        Game::new(["s-a", "s-b", "a-t", "b-t"].map(String::from).into(), Goal::Connect { hubs, terminals });
    let step = r#"{"criterion":{"reason":{"forests":{"ends":[0,1],"forests":[[0,1],[2,3]]}}}}"#;
    [first_line(&game, Question::default(), false), step.into()].concat()
}

#[test]
fn every_line_fails_against_whatever_else_the_checker_accepts() {
    let mut played = Played::default();
    forged(2500).for_each(|text| played.play(&text, true));
    played.require("bars pairing potential\": also except narrow parts image dead captured distant");
}

#[test]
fn every_line_fails_against_a_criterion() {
    let mut played = Played::default();
    by_criteria(1500).chain([two_forests()]).for_each(|text| played.play(&text, true));
    played.require("potential\"} pair_degree trees cut pairing");
}

#[rstest]
#[case("mnk:3,3,3 --strong --outcome --openings", true)]
#[case("mnk:4,3,3 --shortest", true)]
#[case("mnk:4,3,3 --bias 1:2", true)]
#[case("hex:3 --shortest --openings", true)]
#[case("hex:3,4 --first breaker --engine search", true)]
#[case("hex:4 --shortest", false)]
#[case("hex:6", false)]
#[case("hex:5,6", false)]
#[case("hex:4 --first breaker --player breaker --shortest", false)]
#[case("clique:5,3 --shortest", true)]
#[case("connectivity:4 --first breaker --shortest", true)]
#[case("connectivity:9 --first breaker", false)]
#[case("mnk:4,4,4 --engine search", false)]
#[case("mnk:5,5,5 --engine search", false)]
#[case("mnk:7,7,7 --bias 1:2", false)]
#[case("mnk:6,6,6 --lead 5", false)]
#[case("polyomino:tippy,4 --strong --shortest", false)]
#[case("progression:20,4", false)]
#[case("cube:3,3 --strong --shortest", false)]
fn named_games_hold(#[case] question: &str, #[case] is_small: bool) {
    Played::default().play(&certificate(&format!("solve {question}"), ""), is_small);
}

#[rstest]
#[case("pairing mnk:5,5,5")]
#[case("pairing mnk:4,4,4 --breaker-owns b2 --maker-owns a4")]
#[case("solve plane:9")]
#[case("solve plane:fatty")]
#[case("solve plane:3 --within 3")]
#[case("solve plane:tippy")]
fn pairings_and_windows_hold(#[case] command: &str) {
    let exhibit = exhibit(&certificate(command, ""));
    let [strategy] = exhibit.strategies() else { panic!("there is one strategy") };
    let winner = if strategy.opponent() == Side::Maker { "Breaker" } else { "Maker" };
    random_lines(strategy, 20, &|turns| assert_eq!(turns.last().unwrap().player, winner));
    if strategy.start().moves().count() <= 13 {
        every_line(strategy, &|_| {});
    }
}

/// Maker must own no translate of a trace. A random Maker soon would, though it would seldom fill a whole copy.
fn assert_tiles_hold(certificate: &[u8]) {
    let (exhibit, names) = (exhibit(certificate), family("mnk:15,15,8").cells);
    let Finding::Plane(Verdict { step: Step::Tiled { lattice, traces }, .. }) = exhibit.proved().finding()
    else {
        panic!("another proof")
    };
    let point = |turn: &Turn| {
        names.iter().position(|name| *name == turn.name).map(|it| [it as i32 % 15, it as i32 / 15])
    };
    random_lines(&exhibit.strategies()[0], 30, &|turns| {
        let stones: Vec<Point> = turns.iter().step_by(2).map(|turn| point(turn).unwrap()).collect();
        assert!(turns[0].player == "Maker" && stones.len() > 20, "{turns:?}");
        for (trace, &[x, y]) in traces.iter().flat_map(|trace| stones.iter().map(move |at| (trace, at))) {
            let first @ [left, bottom] = trace[0].map(i32::from);
            let is_owned =
                |&[u, v]: &[i16; 2]| stones.contains(&[i32::from(u) - left + x, i32::from(v) - bottom + y]);
            assert!(
                lattice.class(first) != lattice.class([x, y]) || !trace.iter().all(is_owned),
                "{turns:?}"
            );
        }
    });
}

pub fn eight_in_a_row() -> Vec<u8> {
    let (file, mut text) = (&include_bytes!("../../certificates/plane-8.cert.zst")[..], vec![]);
    decompressed(file).unwrap().read_to_end(&mut text).unwrap();
    text
}

#[test]
fn the_cover_of_eight_in_a_row_holds_in_every_tile() {
    assert_tiles_hold(&eight_in_a_row());
}

const BRICKS: &str = r#"{"gamecert":1,"kind":"plane","claim":{"shape":{"cells":[[0,0],[0,1],[1,0],[1,1]]},"question":{"player":"maker"},"wins":false}}
    {"tiled":{"lattice":{"width":2,"height":1,"shear":1},"traces":[[[0,0],[1,0]]]}}"#;

#[test]
fn a_tile_may_close_with_a_lemma_for_each_first_move() {
    let steps = r#"{"slow":{"own":[1]}}
        {"move":{"phase":1,"cell":1,"cite":{"back":1}}}
        {"slow":{"own":[0]}}
        {"move":{"phase":1,"cell":0,"cite":{"back":1}}}
        {"close":{"cites":[{"back":3,"cell":0},{"back":1,"cell":1}]}}"#;
    assert_tiles_hold(format!("{BRICKS}\n{steps}").as_bytes());
}

/// These steps name no move: Maker gets only one cell of a brick, since Breaker's next stone must be the other.
pub fn bricks_by_counting() -> Vec<u8> {
    let steps = [r#"{"pairing":{"phase":0,"pairs":[]}}"#, r#"{"close":{"cites":[{"back":1}]}}"#];
    format!("{BRICKS}\n{}", steps.join("\n")).into_bytes()
}

#[test]
fn a_spare_stone_stays_in_the_tile() {
    assert_tiles_hold(&bricks_by_counting());
}

#[test]
fn a_tile_that_a_criterion_holds_is_played_alone() {
    let exhibit = exhibit(format!("{BRICKS}\n{}", r#"{"criterion":{"reason":"potential"}}"#).as_bytes());
    let [strategy] = exhibit.strategies() else { panic!("there is one strategy") };
    assert_eq!(strategy.start().moves().count(), 2);
    every_line(strategy, &|turns| assert_eq!(turns.last().unwrap().player, "Breaker"));
}

#[test]
fn the_kept_certificates_hold() {
    let mut strategies = 0;
    for entry in std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/certificates")).unwrap() {
        let (path, mut text) = (entry.unwrap().path(), vec![]);
        if path.to_string_lossy().contains(".cert") && path.metadata().unwrap().len() < 20_000 {
            decompressed(std::fs::File::open(path).unwrap()).unwrap().read_to_end(&mut text).unwrap();
            strategies += exhibit(&text).strategies().iter().map(|it| random_lines(it, 10, &|_| {})).count();
        }
    }
    assert!(strategies >= 12, "only {strategies} strategies");
}
