//! The loss on one position, and its gradient by backpropagation.

use crate::games::positional::search::cpu::with_best_instructions;
use crate::games::positional::search::model::network::*;
use crate::games::positional::search::model::{Graph, Row, WIDTH};

/// A win that costs c and has the chance p is learnt as the cost c / p^CAUTION. With 1 that would be the best order in
/// which to try moves, if a failed try cost no more than a win.
const CAUTION: f32 = 4.5;
/// The most that one surprise may pull, against 1 for a cost that was far too low.
const MOST_PULL: f32 = 12.0;
/// Errors count for less above so many bits, where no search could tell them apart.
const PRACTICAL_BITS: f32 = 20.0;
const COST_WEIGHT: f32 = 0.09;
const COMPARISON_WEIGHT: f32 = 0.25;

/// A position, and what the search has found out about it.
#[derive(Clone)]
pub struct Lesson {
    pub graph: Graph,
    /// As [`Activations::costs`].
    pub costs: Option<[f32; 2]>,
    /// A few cells of the graph, with their shares among themselves.
    pub compared: Vec<(u16, f32)>,
    /// Cells of the graph with their shares. The sum of the shares is the weight of this part of the lesson.
    pub shares: Vec<(u16, f32)>,
}

impl Lesson {
    /// Of the LINEX loss (Varian, 1975), whose best estimate is a power mean of the costs.
    pub fn slopes_by_costs(&self, seen: &Activations) -> [f32; 2] {
        let Some(found) = self.costs else { return [0.0; 2] };
        [0, 1].map(|side| {
            let pull = (((seen.costs[side] - found[side]) / CAUTION).exp2() - 1.0).min(MOST_PULL);
            COST_WEIGHT * pull / (1.0 + (seen.costs[side] / PRACTICAL_BITS).powi(2))
        })
    }
}

/// The derivatives of the loss by the activations.
#[derive(Default)]
pub struct Slopes {
    states: Vec<Row>,
    received: Vec<Row>,
    sent: Vec<Row>,
    logits: Vec<f32>,
}

impl Slopes {
    /// Adds the gradient for `lesson`, whose forward pass gave `seen`.
    pub fn add_gradient(
        &mut self,
        weights: &[Row],
        lesson: &Lesson,
        seen: &Activations,
        gradient: &mut [Row],
    ) {
        let costs = lesson.slopes_by_costs(seen);
        self.by_logits(lesson, &seen.logits);
        with_best_instructions!(train_network, self.backward(weights, &lesson.graph, costs, seen, gradient))
    }

    /// Cross-entropy among the candidates.
    fn by_logits(&mut self, lesson: &Lesson, logits: &[f32]) {
        let candidates = || logits.iter().zip(&lesson.graph.is_candidate);
        let most = candidates().filter(|(_, is)| **is).fold(f32::MIN, |most, (logit, _)| logit.max(most));
        self.logits.clear();
        self.logits.extend(candidates().map(|(logit, &is)| if is { (logit - most).exp2() } else { 0.0 }));
        let weight: f32 = lesson.shares.iter().map(|(_, share)| share).sum();
        let scale = weight / self.logits.iter().sum::<f32>().max(1.0);
        self.logits.iter_mut().for_each(|slope| *slope *= scale);
        lesson.shares.iter().for_each(|&(cell, share)| self.logits[cell as usize] -= share);

        let most = lesson.compared.iter().fold(f32::MIN, |most, &(cell, _)| most.max(logits[cell as usize]));
        let odds = |cell: u16| (logits[cell as usize] - most).exp2();
        let total: f32 = lesson.compared.iter().map(|&(cell, _)| odds(cell)).sum();
        lesson.compared.iter().for_each(|&(cell, share)| {
            self.logits[cell as usize] += COMPARISON_WEIGHT * (odds(cell) / total - share)
        });
    }

    #[inline(always)]
    fn backward(
        &mut self,
        weights: &[Row],
        graph: &Graph,
        costs: [f32; 2],
        seen: &Activations,
        gradient: &mut [Row],
    ) {
        let costs = costs.map(|slope| slope * COST_SCALE);
        seen.hidden.add_outer(&costs, &mut gradient[COSTS]);
        let hidden = Row::ZERO.plus_product(&costs, &weights[COSTS]).where_positive(seen.hidden);
        hidden.add_outer(&seen.peaks[ROUNDS].0, &mut gradient[HEAD_PEAK]);
        hidden.add_outer(&seen.total.0, &mut gradient[HEAD_TOTAL]);
        hidden.add_outer(&graph.globals.0, &mut gradient[HEAD_GLOBALS]);
        let total = back(hidden, &weights[HEAD_TOTAL]) * TOTAL_SCALE;
        self.states.clear();
        for (&state, &logit) in seen.states[ROUNDS].iter().zip(&self.logits) {
            gradient[POLICY] += state * logit;
            self.states.push(total + weights[POLICY] * logit);
        }
        self.add_at_peaks(back(hidden, &weights[HEAD_PEAK]), seen, ROUNDS);
        for round in (0..ROUNDS).rev() {
            let rows = round * ROUND_ROWS..(round + 1) * ROUND_ROWS;
            self.back_through_round(&weights[rows.clone()], graph, round, seen, &mut gradient[rows]);
        }
        let mut bias = Row::ZERO;
        for ((&slope, &state), features) in self.states.iter().zip(&seen.states[0]).zip(&graph.features) {
            let slope = slope.where_positive(state);
            slope.add_outer(&features[..graph.feature_count], &mut gradient[INPUT]);
            bias += slope;
        }
        bias.add_outer(&graph.globals.0, &mut gradient[INPUT_GLOBALS]);
    }

    /// Turns the slopes by the states after `round` into those by the states before it.
    #[inline(always)]
    fn back_through_round(
        &mut self,
        weights: &[Row],
        graph: &Graph,
        round: usize,
        seen: &Activations,
        gradient: &mut [Row],
    ) {
        let (states, next) = (&seen.states[round], &seen.states[round + 1]);
        let [to_sets, from_sets, from_cell] =
            [TO_SETS, FROM_SETS, FROM_CELL].map(|rows| transposed(&weights[rows]));
        let mut bias = Row::ZERO;
        self.received.clear();
        for (cell, slope) in self.states.iter_mut().enumerate() {
            let (state, received) = (states[cell], seen.received[round][cell]);
            let change = slope.where_positive(next[cell] + state * -1.0);
            bias += change;
            change.add_outer(&state.0, &mut gradient[FROM_CELL]);
            change.add_outer(&squashed(received).0, &mut gradient[FROM_SETS]);
            let by_squashed = Row::ZERO.plus_product(&change.0, &from_sets);
            self.received
                .push(by_squashed.zip(received, |slope, sum| slope / (1.0 + 0.25 * sum.abs()).powi(2)));
            *slope = slope.plus_product(&change.0, &from_cell);
        }
        bias.add_outer(&seen.peaks[round].0, &mut gradient[FROM_PEAK]);
        bias.add_outer(&graph.globals.0, &mut gradient[FROM_GLOBALS]);
        self.add_at_peaks(back(bias, &weights[FROM_PEAK]), seen, round);

        self.sent.clear();
        self.sent.resize(states.len(), Row::ZERO);
        for (kind, members) in graph.each_set() {
            let mut by_message = Row::ZERO;
            for &cell in members {
                by_message += self.received[cell as usize];
            }
            let message = gathered(weights[SET_BIAS][kind], members, &seen.sent[round]);
            gradient[SET_GATE][kind] += by_message * message;
            let by_sum = (by_message * weights[SET_GATE][kind]).where_positive(message);
            gradient[SET_BIAS][kind] += by_sum;
            for &cell in members {
                self.sent[cell as usize] += by_sum;
            }
        }
        for ((slope, sent), state) in self.states.iter_mut().zip(&self.sent).zip(states) {
            sent.add_outer(&state.0, &mut gradient[TO_SETS]);
            *slope = slope.plus_product(&sent.0, &to_sets);
        }
    }

    /// Gives each of the slopes by the peaks to the first cell that reaches that peak.
    #[inline(always)]
    fn add_at_peaks(&mut self, mut by_peak: Row, seen: &Activations, round: usize) {
        for (slope, &state) in self.states.iter_mut().zip(&seen.states[round]) {
            let is_peak = state.zip(seen.peaks[round], |value, peak| if value == peak { 1.0 } else { 0.0 });
            let given = by_peak * is_peak;
            *slope += given;
            by_peak += given * -1.0;
        }
    }
}

/// The slopes by a vector, from those by its product with `matrix`.
#[inline(always)]
fn back(slope: Row, matrix: &[Row]) -> Row {
    Row(std::array::from_fn::<_, WIDTH, _>(|index| slope.dot(matrix[index])))
}

impl Row {
    /// Zero wherever `gate` is not positive.
    #[inline(always)]
    fn where_positive(self, gate: Row) -> Row {
        self.zip(gate, |value, gate| if gate > 0.0 { value } else { 0.0 })
    }

    /// Adds the outer product of `vector` and this row to `matrix`.
    #[inline(always)]
    fn add_outer(self, vector: &[f32], matrix: &mut [Row]) {
        for (&factor, row) in vector.iter().zip(matrix) {
            *row += self * factor;
        }
    }
}

fn transposed(matrix: &[Row]) -> [Row; WIDTH] {
    std::array::from_fn(|row| Row(std::array::from_fn(|column| matrix[column].0[row])))
}
