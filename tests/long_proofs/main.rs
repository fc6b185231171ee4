//! Checkpoints and jobs through the library, with their files cut, damaged, lost and doubled.

mod checkpoint;
#[path = "../common/mod.rs"]
mod common;
mod jobs;
mod large;

use std::fs;
use std::path::Path;

use gamecert::checker::positional::Question;
use gamecert::game::{Game, Side};
use gamecert::input::{Rules, parse_share};
use gamecert::sample::Sample;
use rand::Rng;
use rand_chacha::ChaCha8Rng;

/// One for each kind of rules in the search, each worth hundreds or thousands of positions.
fn middling_games() -> Vec<Sample> {
    let build = |family: &str, change: fn(&mut Rules)| -> Game {
        let mut rules = Rules::default();
        change(&mut rules);
        rules.apply(common::family(family)).unwrap()
    };
    let asked = |game, player, within| Sample { game, question: Question { player, within } };
    vec![
        asked(build("polyomino:snaky,7", |_| {}), Side::Maker, None),
        asked(build("polyomino:Y,7", |rules| rules.strong = true), Side::Maker, None),
        asked(build("progression:28,5", |_| {}), Side::Maker, None),
        asked(build("hex:7", |_| {}), Side::Maker, None),
        asked(build("hex:6", |_| {}), Side::Maker, Some(8)),
        asked(build("mnk:5,5,5", |_| {}), Side::Breaker, Some(7)),
        asked(build("mnk:6,6,6", |rules| rules.fraction = parse_share("5/6").ok()), Side::Maker, Some(5)),
    ]
}

/// Cuts the file short, flips a bit after its first line, or adds rubbish.
fn damage(path: &Path, random: &mut ChaCha8Rng) {
    let mut bytes = fs::read(path).unwrap();
    let body = bytes.iter().position(|&byte| byte == b'\n').map_or(bytes.len(), |end| end + 1);
    match random.random_range(0..3) {
        0 if body < bytes.len() => {
            let place = random.random_range(body..bytes.len());
            bytes[place] ^= 1 << random.random_range(0..8);
        }
        1 => bytes.extend((0..random.random_range(1..40)).map(|_| random.random::<u8>())),
        _ => bytes.truncate(random.random_range(0..=bytes.len())),
    }
    fs::write(path, bytes).unwrap();
}
