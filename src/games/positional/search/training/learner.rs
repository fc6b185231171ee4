//! Improves a model from lessons, by Adam (Kingma and Ba, 2015) on batches drawn from the latest ones.

use std::sync::Arc;

use rand::Rng;
use rand_chacha::ChaCha8Rng;

use super::gradient::{Lesson, Slopes};
use crate::games::positional::search::model::network::{ROUND_ROWS, ROUNDS, ROWS, SET_GATE};
use crate::games::positional::search::model::{Activations, KINDS, Model, Row};

const BATCH: usize = 24;
/// The lessons that are kept for each side's turns.
const KEPT: usize = 30_000;
const LESSONS_PER_STEP: usize = 8;

/// The state of one of the two networks.
#[derive(Default)]
struct Course {
    lessons: Vec<Lesson>,
    count: usize,
    steps: i32,
    /// The moving means of the gradient and of its square.
    moments: Vec<[Row; 2]>,
}

pub struct Learner {
    pub model: Arc<Model>,
    /// Adam's step size.
    pub rate: f32,
    courses: [Course; 2],
    activations: Activations,
    slopes: Slopes,
}

impl Learner {
    pub fn new(random: &mut ChaCha8Rng) -> Self {
        let (rate, courses, activations, slopes) = Default::default();
        Learner {
            model: Arc::new(Model([(); 2].map(|()| untrained(random)))),
            rate,
            courses,
            activations,
            slopes,
        }
    }

    /// As [`Model::of_bytes`] reads them.
    pub fn weights(&self) -> Vec<u8> {
        self.model.0.iter().flatten().flat_map(|row| row.0).flat_map(f32::to_le_bytes).collect()
    }

    pub fn study(&mut self, lesson: Lesson, random: &mut ChaCha8Rng) {
        let turn = usize::from(lesson.graph.attacker_moves);
        let course = &mut self.courses[turn];
        if course.lessons.len() < KEPT {
            course.lessons.push(lesson);
        } else {
            course.lessons[course.count % KEPT] = lesson;
        }
        course.count += 1;
        // A few lessons would be learnt by heart.
        if course.count.is_multiple_of(LESSONS_PER_STEP) && course.count >= 8 * BATCH {
            self.step(turn, random);
        }
    }

    fn step(&mut self, turn: usize, random: &mut ChaCha8Rng) {
        let course = &mut self.courses[turn];
        let mut gradient = vec![Row::ZERO; ROWS];
        for _ in 0..BATCH {
            let lesson = &course.lessons[random.random_range(0..course.lessons.len())];
            self.model.evaluate(&lesson.graph, &mut self.activations);
            self.slopes.add_gradient(&self.model.0[turn], lesson, &self.activations, &mut gradient);
        }
        course.moments.resize(ROWS, [Row::ZERO; 2]);
        course.steps = course.steps.saturating_add(1);
        // The means start at zero. Correcting only the squares makes the first steps small.
        let rate = self.rate * (1.0 - 0.995f32.powi(course.steps)).sqrt();
        let weights = Arc::make_mut(&mut self.model).0[turn].iter_mut();
        for ((weight, [mean, square]), slope) in weights.zip(&mut course.moments).zip(gradient) {
            // The constant keeps the means of an unused weight from decaying to subnormal numbers, which are slow.
            *mean = (*mean * 0.9 + slope * 0.1).map(|mean| if mean.abs() < 1e-20 { 0.0 } else { mean });
            *square = (*square * 0.995 + slope * slope * 0.005).map(|square| square.max(1e-10));
            *weight += mean.zip(*square, |mean, square| -rate * mean / square.sqrt());
        }
    }
}

/// Small random weights. A set's message starts weaker for each cell that it lacks.
pub fn untrained(random: &mut ChaCha8Rng) -> Vec<Row> {
    let mut rows: Vec<Row> =
        (0..ROWS).map(|_| Row(std::array::from_fn(|_| random.random_range(-0.22..0.22)))).collect();
    for round in rows.chunks_mut(ROUND_ROWS).take(ROUNDS) {
        for (kind, gate) in round[SET_GATE].iter_mut().enumerate() {
            *gate = gate.map(|_| 1.5 * 0.5f32.powi((kind % (KINDS / 2)) as i32));
        }
    }
    rows
}
