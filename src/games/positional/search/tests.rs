//! Holds to the definition of the game those parts of the search that only long searches or large boards call up.

use gamecert_check::game::{Cell, Game, Goal, Schedule, Side};
use gamecert_check::plane::Shape;
use gamecert_check::positional::{Answer, Question};
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::cover_leaves::tests::{game_of, random_sets};
use super::model::Model;
use super::setup::Setup;
use super::solver::Solver;
use crate::base::limits::Limits;
use crate::driver::Technique;
use crate::games::positional::engine::Engine;
use crate::games::positional::{minimax, proof};

/// The steps of a proof that the checker has accepted, for the answer that the definition gives.
fn checked_steps(setup: Setup, question: Question) -> String {
    let (game, mut solver) = (setup.game, Solver::<1>::new(setup, None));
    solver.store.find_translations(&solver.setup);
    let proof = solver.decide(&question.task(game, None), &Limits::default()).unwrap();
    // The definition is slow on a large board, where most sets are blocked.
    let is_open = |set: &&Vec<Cell>| !set.iter().any(|cell| game.placed.breaker.contains(cell));
    let goal = Goal::Fill { sets: game.goal.sets().iter().filter(is_open).cloned().collect() };
    let wins = minimax::wins(&Game { goal, ..game.clone() }, question);
    assert_eq!(proof.winner == Side::Maker, wins, "{question:?} in {game:?}");
    let certificate =
        [proof::first_line(game, question, &Answer { wins, ..Answer::default() }), proof.text.clone()];
    gamecert_check::check(&certificate.concat()[..])
        .unwrap_or_else(|it| panic!("{it}: {question:?} in {game:?}"));
    String::from_utf8(proof.text).unwrap()
}

fn small_game(random: &mut ChaCha8Rng) -> (Game, Question, Vec<Technique>) {
    let cells = random.random_range(8..=11);
    let sets = random_sets(cells, random).into_iter().filter(|set| set.count_ones() > 2);
    let mut game = game_of(cells, sets);
    game.schedule = Schedule::alternating(*[Side::Maker, Side::Maker, Side::Breaker].choose(random).unwrap());
    if random.random_bool(0.15) {
        game.schedule.opening = vec![Side::Maker];
        game.schedule.cycle = vec![Side::Maker, Side::Breaker, Side::Breaker];
    }
    let within = random.random_bool(0.3).then(|| random.random_range(3..=4));
    // The other leaves would end most of these small games before the part in question has its turn.
    let leaves = [Technique::Pairing, Technique::Potential, Technique::Pieces, Technique::Threats];
    (
        game,
        Question { player: Side::Maker, within },
        leaves.into_iter().filter(|_| random.random_bool(0.6)).collect(),
    )
}

#[test]
fn committing_to_pairs_changes_proofs_and_no_answer() {
    let (mut random, mut changed) = (ChaCha8Rng::seed_from_u64(3), 0);
    for _ in 0..1200 {
        let (game, question, unused) = small_game(&mut random);
        let [with, without] = [vec![], vec![Technique::Commitments]].map(|more| {
            let mut setup = Setup::new(&game, Side::Maker, &[unused.clone(), more].concat());
            setup.first_tally.record(true, u64::MAX);
            checked_steps(setup, question)
        });
        changed += usize::from(with != without);
    }
    assert!(changed > 200, "only {changed} proofs change");
}

#[test]
fn cuts_change_proofs_and_no_answer() {
    let (mut random, mut changed) = (ChaCha8Rng::seed_from_u64(7), [0; 2]);
    for number in 0..900 {
        let (mut game, question, unused) = small_game(&mut random);
        let is_strong = number % 3 == 0;
        game.breaker_sets = is_strong.then(|| game.goal.sets().to_vec());
        let haste = random.random_range(7..=11);
        let [with, without] = [vec![], vec![Technique::Cuts]].map(|more| {
            let mut setup = Setup::new(&game, Side::Maker, &[unused.clone(), more].concat());
            setup.first_tally.record(true, u64::MAX);
            setup.haste = haste;
            checked_steps(setup, question)
        });
        let is_cut = with.matches("parts").count() > without.matches("parts").count();
        changed[usize::from(is_strong)] += usize::from(is_cut);
    }
    assert!(changed.iter().all(|&count| count > 20), "only {changed:?} proofs gain a cut");
}

#[test]
fn the_model_changes_proofs_and_no_answer() {
    let (mut random, mut changed) = (ChaCha8Rng::seed_from_u64(4), 0);
    for number in 0..500 {
        let (mut game, question, unused) = small_game(&mut random);
        game.breaker_sets = (number % 2 == 0).then(|| game.goal.sets().to_vec());
        let [with, without] = [Some(Model::trained(number % 2 == 0)), None].map(|model| {
            let mut setup = Setup::new(&game, Side::Maker, &unused);
            setup.model = model;
            checked_steps(setup, question)
        });
        changed += usize::from(with != without);
    }
    assert!(changed > 100, "only {changed} proofs change");
}

#[test]
fn reusing_lemmas_in_a_race_changes_proofs_and_no_answer() {
    let (mut random, mut changed) = (ChaCha8Rng::seed_from_u64(5), 0);
    for _ in 0..150 {
        let mut game = Shape::Row(3).window(4, 3).unwrap();
        let rows = game.goal.sets().to_vec();
        let mut some =
            |share: f64| rows.iter().filter(|_| random.random_bool(share)).cloned().collect::<Vec<_>>();
        (game.goal, game.breaker_sets) = (Goal::Fill { sets: some(0.85) }, Some(some(0.5)));
        game.placed.breaker = vec![Cell(random.random_range(0..12))];
        let question = Question { player: Side::Maker, within: random.random_bool(0.3).then_some(4) };
        let unused = vec![Technique::Threats];
        let [with, without] = [vec![], vec![Technique::Library]].map(|more| {
            checked_steps(Setup::new(&game, Side::Maker, &[unused.clone(), more].concat()), question)
        });
        changed += usize::from(with != without);
    }
    assert!(changed > 10, "only {changed} proofs change");
}

#[test]
fn a_group_too_large_to_list_changes_no_answer() {
    let (mut random, mut turned) = (ChaCha8Rng::seed_from_u64(8), 0);
    for number in 0..40 {
        // Whether cells form a set goes by how many lie in each of four triples, so there are 6⁴ · 4! symmetries.
        let shape = |set: &u32| {
            let mut counts = [0, 3, 6, 9].map(|first| (set >> first & 7).count_ones());
            counts.sort_unstable();
            counts
        };
        let sizes: Vec<u32> = (0..1 << 12).filter(|set: &u32| (5..=6).contains(&set.count_ones())).collect();
        let shapes: Vec<_> = sizes.choose_multiple(&mut random, 1 + number % 2).map(shape).collect();
        let mut game = game_of(12, sizes.into_iter().filter(|set| shapes.contains(&shape(set))));
        game.breaker_sets = (number % 3 == 0).then(|| game.goal.sets().to_vec());
        game.schedule = Schedule::alternating(*Side::BOTH.choose(&mut random).unwrap());
        let setup = Setup::new(&game, Side::Maker, &[Technique::Pairing, Technique::Threats]);
        turned += usize::from(checked_steps(setup, Question::default()).contains("image"));
    }
    assert!(turned > 10, "only {turned} proofs use a symmetry");
}

#[test]
fn translated_lemmas_change_no_answer() {
    let (mut random, mut translated) = (ChaCha8Rng::seed_from_u64(6), 0);
    let corner = Shape::Cells(vec![[0, 0], [0, 1], [1, 0], [2, 0]]).window(7, 7).unwrap();
    for _ in 0..60 {
        let mut game = corner.clone();
        let (left, bottom) = (random.random_range(0..=3), random.random_range(0..=3));
        let is_near = |cell: &Cell| {
            (left..left + 4).contains(&(cell.0 % 7)) && (bottom..bottom + 4).contains(&(cell.0 / 7))
        };
        let (mut near, far): (Vec<Cell>, Vec<Cell>) = (0..49).map(Cell).partition(is_near);
        near.shuffle(&mut random);
        let makers = random.random_range(0..=2);
        (game.placed.maker, game.placed.breaker) =
            (near[..makers].to_vec(), [&near[makers..3], &far].concat());
        game.schedule = Schedule::alternating(*Side::BOTH.choose(&mut random).unwrap());
        game.tidy();
        let within = random.random_bool(0.3).then(|| random.random_range(4..=5));
        let setup = Setup::new(&game, Side::Maker, &[Technique::Threats]);
        translated +=
            usize::from(checked_steps(setup, Question { player: Side::Maker, within }).contains("embedding"));
    }
    assert!(translated > 4, "only {translated} proofs use a translation");
}
