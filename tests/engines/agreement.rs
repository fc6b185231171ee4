//! Each engine gives the answer of the definition.

use gamecert::minimax::{self, Minimax};
use gamecert::sample::{Sample, Sampler};

use crate::harness::{checked_answer, is_open};

#[test]
fn minimax_agrees_with_the_definition() {
    for Sample { game, question } in Sampler::new(1, 9).take(3000) {
        if is_open(&game, question) {
            let wins = checked_answer(&mut Minimax::new(&game), &game, question);
            assert_eq!(wins, minimax::wins(&game, question), "{question:?} in {game:?}");
        }
    }
}
