//! Partial answers, from an engine that reaches a limit on some of its tasks.

use gamecert_check::game::Game;
use gamecert_check::positional::{Outcome, Question, Task};
use gamecert_check::query::Query;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::auto::Deciders;
use super::tasks::Tasks;
use crate::base::limits::{Limits, Stop};
use crate::driver::{EngineKind, Options};
use crate::games::positional::engine::Engine;
use crate::games::positional::minimax::wins;
use crate::games::positional::proof::Proof;
use crate::games::positional::sample::{Sample, Sampler};
use crate::games::positional::search::Search;

struct Unreliable<'a>(Search<'a>, ChaCha8Rng);

impl Engine for Unreliable<'_> {
    fn decide(&mut self, task: &Task, limits: &Limits) -> Result<Proof, Stop> {
        if self.1.random_bool(0.35) { Err(Stop::Timeout) } else { self.0.decide(task, limits) }
    }
}

#[test]
fn what_a_limit_leaves_of_an_answer_is_right_and_checked() {
    let options = Options { shortest: true, outcome: true, openings: true, ..Options::default() };
    let (limits, mut open_parts) = (Limits::default(), [0; 3]);
    let samples = Sampler::new(5, 8).take(900).chain(Sampler::new(5, 7).with_other_goals().take(300));
    for (Sample { game, question }, seed) in samples.zip(0..) {
        let mut deciders = Deciders::new(&game, EngineKind::Search, &options);
        deciders.engine = Some(Box::new(Unreliable(Search::new(&game), ChaCha8Rng::seed_from_u64(seed))));
        let mut stop = None;
        let Ok((proposal, _)) = Tasks::new(deciders, true, &limits).prove(question, &mut stop) else {
            continue;
        };
        let proved =
            gamecert_check::check(&proposal.certificate[..]).unwrap_or_else(|it| panic!("{it}: {game:?}"));
        let answer = &proposal.found.statement.answer;
        let are_open =
            [answer.moves_between.is_some(), answer.outcome.is_none(), !answer.undecided.is_empty()];
        open_parts.iter_mut().zip(are_open).for_each(|(count, is_open)| *count += usize::from(is_open));
        assert_eq!(stop.is_some(), are_open.contains(&true), "{answer:?}");
        assert_eq!(
            proved.answers(&Query { parts: options.parts(), ..Query::default() }).is_ok(),
            stop.is_none()
        );

        assert_eq!(answer.wins, wins(&game, question));
        let fewest =
            || (0..).find(|&bound| wins(&game, Question { within: Some(bound), ..question })).unwrap();
        assert!(answer.moves_between.is_none_or(|[least, most]| (least..=most).contains(&fewest())));
        assert!(answer.moves.is_none_or(|moves| moves == fewest()));
        let loses = wins(&game, Question { player: !question.player, ..question });
        assert!(answer.wins || answer.outcome.is_none_or(|outcome| loses == (outcome == Outcome::Loss)));
        let wins_after = |cell: &_| wins(&Game { first_moves: Some(vec![*cell]), ..game.clone() }, question);
        let decided = game.legal_first_moves().into_iter().filter(|cell| !answer.undecided.contains(cell));
        assert_eq!(answer.openings, Some(decided.filter(wins_after).collect()));
    }
    assert!(open_parts.iter().all(|&count| count > 20), "{open_parts:?}");
}
