//! Holds the sharing of threat sequences to the checker, with room for all tails, for some and for none.

use std::io::Read;

use gamecert_check::game::{Cell, Game, Schedule, Side};
use gamecert_check::plane::Shape;
use gamecert_check::positional::{Answer, Question};

use super::export;
use super::threats::BYTES_PER_TAIL;
use crate::base::limits::Limits;
use crate::games::positional::proof;
use crate::games::positional::search::lemma::UNBOUNDED;
use crate::games::positional::search::setup::Setup;
use crate::games::positional::search::solver::Solver;

#[test]
fn sharing_tails_shortens_a_proof_with_any_room() {
    let board = Shape::Row(4).window(6, 6).unwrap();
    for breaker_sets in [None, Some(board.goal.sets().to_vec())] {
        let mut game = Game { breaker_sets, ..board.clone() };
        // With Breaker to move, one lemma closes the claim.
        game.placed.maker = vec![Cell(14)];
        game.schedule = Schedule::alternating(Side::Breaker);
        let (solver, limits) =
            (Solver::<1>::new(Setup::new(&game, Side::Maker, &[]), None), Limits::default());
        let mut worker = solver.worker(&limits);
        let start = worker.rules().start(UNBOUNDED);
        let closings =
            [(None, solver.solve_within(&mut worker, &start, None, u64::MAX, &limits).unwrap().unwrap())];
        let first_line =
            proof::first_line(&game, Question::default(), &Answer { wins: true, ..Answer::default() });
        let steps = [0, 8, 40, 100_000].map(|tails| {
            let limits = Limits {
                memory: (tails + 1) * BYTES_PER_TAIL - 1,
                scratch: Some(std::env::temp_dir()),
                ..limits.clone()
            };
            let proof = export(&solver.setup, &solver.store, &closings, &limits).unwrap();
            let mut text = first_line.clone();
            if let Some(spool) = &proof.spool {
                spool.reader().unwrap().read_to_end(&mut text).unwrap();
            }
            text.extend(&proof.text);
            gamecert_check::check(&text[..]).unwrap().steps()
        });
        assert!(steps.is_sorted_by(|a, b| a >= b) && steps[3] < steps[0], "{steps:?}");
    }
}
