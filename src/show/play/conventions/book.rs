//! The steps of a checked certificate, by the position at which each stands.

use std::sync::Arc;

use gamecert_check::Fault;
use gamecert_check::convention::{Position, Statement, Step, walk};
use gamecert_check::game::{Cell, Side};
use gamecert_check::positional::Question;
use rustc_hash::FxHashMap;

/// The stones, the offer and the sets. The last are not settled by the first, since the attacker may forgo some.
type Key = (Vec<Option<Side>>, Vec<Cell>, Vec<Cell>, Box<[u32]>);

fn key(position: &Position) -> Key {
    let live = position.live_cells();
    (position.owners().into(), position.offer().into(), live.clone(), position.form(&live))
}

/// For the claims about one question.
#[derive(Default)]
pub(super) struct Book {
    steps: FxHashMap<Key, Step>,
    /// What a step `like` refers to.
    by_form: FxHashMap<Box<[u32]>, (Position, Step)>,
}

impl Book {
    pub fn all(statement: &Statement, certificate: &[u8]) -> Vec<(Question, Arc<Book>)> {
        let text = String::from_utf8_lossy(certificate);
        let lines = text.lines().map(|line| line.trim_start_matches('\u{feff}').trim_ascii());
        let mut lines = lines.filter(|line| !line.is_empty()).skip(1);
        let mut books: Vec<(Question, Book)> = vec![];
        let walked = walk::<Fault>(statement.clone(), &mut |claim, _, position| {
            let step: Step = serde_json::from_str(lines.next().ok_or(Fault::Unfinished)?)?;
            let place =
                books.iter().position(|(question, _)| *question == claim.question).unwrap_or_else(|| {
                    books.push((claim.question, Book::default()));
                    books.len() - 1
                });
            books[place].1.add(position, &step);
            Ok(step)
        });
        walked.expect("the certificate was checked");
        books.into_iter().map(|(question, book)| (question, book.into())).collect()
    }

    fn add(&mut self, position: &Position, step: &Step) {
        self.steps.entry(key(position)).or_insert_with(|| step.clone());
        if position.offer().is_empty() && !matches!(step, Step::Like(_) | Step::Only(_)) {
            let form = position.form(&position.live_cells());
            self.by_form.entry(form).or_insert_with(|| (position.clone(), step.clone()));
        }
    }

    pub fn step(&self, position: &Position) -> Option<&Step> {
        self.steps.get(&key(position))
    }

    pub fn like(&self, position: &Position, order: &[Cell]) -> &(Position, Step) {
        &self.by_form[&position.form(order)]
    }
}
