//! Holds blocks, covers and their lemmas to the definition of the game.

use std::rc::Rc;

use gamecert_check::game::{Cell, Game, Goal, Side};
use gamecert_check::positional::{Answer, Question};
use rand::seq::index::sample;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use rstest::rstest;

use super::CoverLemmas;
use crate::base::limits::Limits;
use crate::games::positional::covers::{
    Block, BlockSolver, CoverFinder, CoverSearch, Hypergraph, Mask, Packing, Summary, cells_of,
};
use crate::games::positional::search::export::export;
use crate::games::positional::search::setup::Setup;
use crate::games::positional::{minimax, proof};

const QUESTION: Question = Question { player: Side::Maker, within: None };

/// Distinct sets, so many that about half of the games are Maker's.
pub fn random_sets(cells: usize, random: &mut ChaCha8Rng) -> Vec<Mask> {
    let count = random.random_range(cells / 2..2 * cells);
    let set = |_| {
        let size = [2, 3, 3, 3, 3, 4, 4, 4, 4, 4, 5][random.random_range(0..11)];
        sample(random, cells, size).into_iter().fold(0, |set, cell| set | 1 << cell)
    };
    (0..count).map(set).collect::<std::collections::BTreeSet<Mask>>().into_iter().collect()
}

pub fn game_of(cells: usize, sets: impl Iterator<Item = Mask>) -> Game {
    let sets = sets.map(|set| cells_of(set).map(Cell::new).collect()).collect();
    Game::new((0..cells).map(|cell| cell.to_string()).collect(), Goal::Fill { sets })
}

/// Has the checker replay the cover's lemma, and returns the certificate.
fn certified(game: &Game, blocks: &[Block], solver: &mut BlockSolver) -> Vec<u8> {
    let lemma = CoverLemmas::<1>::new(Side::Breaker, [0, 1]).of(blocks, solver);
    let steps = export(
        &Setup::new(game, Side::Maker, &[]),
        &Default::default(),
        &[(None, lemma)],
        &Limits::default(),
    )
    .unwrap();
    let certificate = [proof::first_line(game, QUESTION, &Answer::default()), steps.text].concat();
    gamecert_check::check(&certificate[..]).unwrap_or_else(|rejection| panic!("{rejection} in {game:?}"));
    certificate
}

#[test]
fn a_block_is_solved_as_the_definition_solves_it() {
    let (mut random, mut solver, mut held) = (ChaCha8Rng::seed_from_u64(1), BlockSolver::default(), 0);
    for _ in 0..600 {
        let cells = random.random_range(5..=10);
        let traces = random_sets(cells, &mut random);
        match solver.maker_win(&traces) {
            Some(zone) => {
                let game = game_of(cells, traces.iter().copied().filter(|trace| trace & !zone == 0));
                assert!(minimax::wins(&game, QUESTION), "{traces:?} in the zone {zone}");
            }
            None => {
                let game = game_of(cells, traces.iter().copied());
                assert!(!minimax::wins(&game, QUESTION), "{traces:?}");
                certified(&game, &[Block { cells: (0..cells as u32).collect(), traces }], &mut solver);
                held += 1;
            }
        }
    }
    assert!((120..480).contains(&held), "{held} blocks are held");
}

#[rstest]
#[case::traces(|hypergraph| Box::new(CoverSearch::new(hypergraph)) as _)]
#[case::packing(|hypergraph| Box::new(Packing::new(hypergraph)) as _)]
fn a_repaired_cover_is_one_that_breaker_holds(#[case] finder: fn(Rc<Hypergraph>) -> Box<dyn CoverFinder>) {
    let (mut random, mut solver) = (ChaCha8Rng::seed_from_u64(2), BlockSolver::default());
    let (mut found, mut missed, mut with_blocks) = (0, 0, 0);
    for _ in 0..120 {
        let cells = random.random_range(8..=12);
        let sets = random_sets(cells, &mut random);
        let lists = sets.iter().map(|&set| cells_of(set).map(|cell| cell as u32).collect()).collect();
        let mut search = finder(Rc::new(Hypergraph::new(cells, lists)));
        for _ in 0..4 {
            let stones = sample(&mut random, cells, 2);
            let (maker, breaker): (Mask, Mask) = (1 << stones.index(0), 1 << stones.index(1));
            let live = || (0..sets.len()).filter(|&set| sets[set] & breaker == 0);
            let is_free: Vec<bool> = (0..cells).map(|cell| (maker | breaker) >> cell & 1 == 0).collect();
            search.move_to(&is_free, &sets.iter().map(|set| set & breaker == 0).collect::<Vec<_>>());
            let game = game_of(cells, live().map(|set| sets[set] & !maker));
            if (0..200).any(|_| search.step(&mut solver, &mut random) == 0) {
                assert!(!minimax::wins(&game, QUESTION), "{game:?}");
                let certificate = certified(&game, &search.blocks(), &mut solver);
                with_blocks += usize::from(Summary::of(&certificate).is_some());
                found += 1;
            } else {
                missed += usize::from(!minimax::wins(&game, QUESTION));
            }
        }
    }
    assert!(found > 100 && missed * 10 < found && with_blocks > 5, "{found}, {missed}, {with_blocks}");
}
