//! Avoider-Enforcer, Avoider-Avoider, Waiter-Client and Client-Waiter.

mod commands;
#[path = "../common/mod.rs"]
mod common;
mod forgery;
mod known;
mod play;
mod properties;

use gamecert::game::{Cell, Game, Goal, Side};
use gamecert::input::Convention::{self, *};
use gamecert::solve::EngineKind;
use gamecert::{Limits, Report, Request};
use rand::seq::{IndexedRandom, index};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

const CONVENTIONS: [Convention; 4] = [AvoiderEnforcer, AvoiderAvoider, WaiterClient, ClientWaiter];

fn under(convention: Convention) -> Request {
    let mut request = Request::default();
    request.rules.convention = Some(convention);
    request
}

#[derive(Clone, Debug)]
struct Sample {
    game: Game,
    request: Request,
}

impl Sample {
    /// A game of up to `most_cells` cells, and a question that has a meaning in it.
    fn new(seed: u64, most_cells: usize) -> Sample {
        let mut random = ChaCha8Rng::seed_from_u64(seed);
        let (convention, count) =
            (CONVENTIONS[seed as usize % 4], random.random_range(most_cells / 3..=most_cells));
        let (least, sets) = (random.random_range(1..=3), random.random_range(1..=count + 3));
        // Sets often keep to some of the cells, which leaves dead ones.
        let used = count - random.random_range(0..=count / 4);
        let set = |_| {
            let size = random.random_range(least..=least.max(2) + 1).min(used);
            index::sample(&mut random, used, size).into_iter().map(Cell::new).collect()
        };
        let names = Vec::from_iter((0..count).map(|cell| format!("c{cell}")));
        let game = Game::new(names.clone(), Goal::Fill { sets: (0..sets).map(set).collect() });
        let (mut request, player) = (under(convention), *Side::BOTH.choose(&mut random).unwrap());
        let (rules, has_turns) = (&mut request.rules, matches!(convention, AvoiderEnforcer | AvoiderAvoider));
        rules.first = Side::BOTH.choose(&mut random).copied().filter(|_| has_turns);
        if convention != ClientWaiter && random.random_bool(0.25) {
            let most = if has_turns { 2 } else { 1 };
            rules.bias =
                format!("{}:{}", random.random_range(1..=most), random.random_range(1..=3)).parse().ok();
        }
        if random.random_bool(0.2) {
            rules.owns[*Side::BOTH.choose(&mut random).unwrap()]
                .push(names.choose(&mut random).unwrap().clone());
        }
        let attacks = convention == AvoiderAvoider || (player == Side::Maker) == (convention == ClientWaiter);
        request.player = Some(player);
        request.within = (attacks && random.random_bool(0.3)).then(|| random.random_range(0..=4));
        request.options.shortest = attacks && random.random_bool(0.3);
        request.options.outcome =
            (request.within.is_none() || convention == AvoiderAvoider) && random.random_bool(0.3);
        request.options.openings = random.random_bool(0.15);
        Sample { game, request }
    }

    fn solve(&self, engine: EngineKind) -> Report {
        let mut request = self.request.clone();
        request.options.engine = engine;
        request
            .solve(self.game.clone(), &Limits::default())
            .unwrap_or_else(|error| panic!("{error}: {self:?}"))
    }
}

fn text(report: &Report) -> &str {
    str::from_utf8(report.certificate.as_ref().unwrap()).unwrap()
}
