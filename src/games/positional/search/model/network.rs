//! The network's weights, and its forward pass.
//!
//! Each cell has a state. In each round a set sums the states of its cells and sends a message back, and each cell takes
//! in the messages of its sets. All products with matrices are made at the cells, since the sets are many more.

use std::ops::Range;
use std::sync::{Arc, LazyLock};

use super::graph::{FEATURES, Graph, KINDS};
use super::row::{Row, WIDTH};
use crate::games::positional::search::cpu::with_best_instructions;

pub const ROUNDS: usize = 3;

const fn after(before: Range<usize>, rows: usize) -> Range<usize> {
    before.end..before.end + rows
}

// The rows of one round.
pub const TO_SETS: Range<usize> = 0..WIDTH;
pub const SET_BIAS: Range<usize> = after(TO_SETS, KINDS);
pub const SET_GATE: Range<usize> = after(SET_BIAS, KINDS);
pub const FROM_SETS: Range<usize> = after(SET_GATE, WIDTH);
pub const FROM_CELL: Range<usize> = after(FROM_SETS, WIDTH);
pub const FROM_PEAK: Range<usize> = after(FROM_CELL, WIDTH);
pub const FROM_GLOBALS: Range<usize> = after(FROM_PEAK, WIDTH);
pub const ROUND_ROWS: usize = FROM_GLOBALS.end;

// The rows of one network, which start with those of the rounds.
pub const INPUT: Range<usize> = after(0..ROUNDS * ROUND_ROWS, FEATURES);
pub const INPUT_GLOBALS: Range<usize> = after(INPUT, WIDTH);
pub const HEAD_PEAK: Range<usize> = after(INPUT_GLOBALS, WIDTH);
pub const HEAD_TOTAL: Range<usize> = after(HEAD_PEAK, WIDTH);
pub const HEAD_GLOBALS: Range<usize> = after(HEAD_TOTAL, WIDTH);
pub const COSTS: Range<usize> = after(HEAD_GLOBALS, 2);
pub const POLICY: usize = COSTS.end;
pub const ROWS: usize = POLICY + 1;

/// The head reads the sum of the states times this.
pub const TOTAL_SCALE: f32 = 1.0 / 64.0;
/// A cost in bits is the head's output times this, plus this.
pub const COST_SCALE: f32 = 8.0;

/// The network learns only how a cell's share differs from its plain weight, which counts so much.
const PLAIN_WEIGHT: f32 = 2.8;

/// One network for the defender's turns and one for the attacker's.
#[derive(Clone, PartialEq)]
pub struct Model(pub [Vec<Row>; 2]);

/// All that a forward pass computes. The buffers are reused from one position to the next.
#[derive(Default)]
pub struct Activations {
    /// The cells' states before each round, and after the last.
    pub states: [Vec<Row>; ROUNDS + 1],
    pub sent: [Vec<Row>; ROUNDS],
    pub received: [Vec<Row>; ROUNDS],
    /// The largest of each number in the states.
    pub peaks: [Row; ROUNDS + 1],
    pub total: Row,
    pub hidden: Row,
    /// The base 2 logarithm of the work to prove the attacker's win, and the defender's.
    pub costs: [f32; 2],
    /// The base 2 logarithm of each cell's share, up to a constant.
    pub logits: Vec<f32>,
}

/// Keeps the sum of many messages in range.
#[inline(always)]
pub fn squashed(received: Row) -> Row {
    received.map(|sum| sum / (1.0 + 0.25 * sum.abs()))
}

/// A set's message before its gate.
#[inline(always)]
pub fn gathered(bias: Row, members: &[u16], sent: &[Row]) -> Row {
    let mut sum = bias;
    for &cell in members {
        sum += sent[cell as usize];
    }
    sum.relu()
}

impl Model {
    /// The weights that training has left: for games in which the defender has sets too, or for the others.
    pub fn trained(is_strong: bool) -> Arc<Model> {
        static ONE_SIDED: LazyLock<Arc<Model>> =
            LazyLock::new(|| Model::of_bytes(include_bytes!("one_sided.f32")).into());
        static STRONG: LazyLock<Arc<Model>> =
            LazyLock::new(|| Model::of_bytes(include_bytes!("strong.f32")).into());
        Arc::clone(if is_strong { &STRONG } else { &ONE_SIDED })
    }

    /// The weights in a row, each in four bytes with the lowest first.
    pub fn of_bytes(bytes: &[u8]) -> Model {
        let row = |bytes: &[u8; 4 * WIDTH]| {
            Row(std::array::from_fn(|index| f32::from_le_bytes(bytes.as_chunks().0[index])))
        };
        Model([0, ROWS].map(|first| bytes.as_chunks().0[first..first + ROWS].iter().map(row).collect()))
    }

    pub fn evaluate(&self, graph: &Graph, out: &mut Activations) {
        with_best_instructions!(run_network, forward(&self.0[usize::from(graph.attacker_moves)], graph, out))
    }
}

#[inline(always)]
fn forward(weights: &[Row], graph: &Graph, out: &mut Activations) {
    let globals = &graph.globals.0;
    let bias = Row::ZERO.plus_product(globals, &weights[INPUT_GLOBALS]);
    out.states[0].clear();
    out.peaks[0] = Row::ZERO;
    for features in &graph.features {
        let state = bias.plus_product(&features[..graph.feature_count], &weights[INPUT]).relu();
        out.peaks[0] = out.peaks[0].max(state);
        out.states[0].push(state);
    }
    for round in 0..ROUNDS {
        pass_messages(&weights[round * ROUND_ROWS..][..ROUND_ROWS], graph, round, out);
    }
    out.total = Row::ZERO;
    out.logits.clear();
    for (cell, &state) in out.states[ROUNDS].iter().enumerate() {
        out.total += state * TOTAL_SCALE;
        out.logits.push(state.dot(weights[POLICY]) + PLAIN_WEIGHT * graph.weight(cell));
    }
    out.hidden = Row::ZERO
        .plus_product(&out.peaks[ROUNDS].0, &weights[HEAD_PEAK])
        .plus_product(&out.total.0, &weights[HEAD_TOTAL])
        .plus_product(globals, &weights[HEAD_GLOBALS])
        .relu();
    out.costs = [0, 1].map(|side| COST_SCALE * (1.0 + out.hidden.dot(weights[COSTS][side])));
}

#[inline(always)]
fn pass_messages(weights: &[Row], graph: &Graph, round: usize, out: &mut Activations) {
    let (earlier, later) = out.states.split_at_mut(round + 1);
    let (states, next) = (&earlier[round][..], &mut later[0]);
    let (sent, received) = (&mut out.sent[round], &mut out.received[round]);
    sent.resize(states.len(), Row::ZERO);
    for (sent, state) in sent.iter_mut().zip(states) {
        *sent = Row::ZERO.plus_product(&state.0, &weights[TO_SETS]);
    }
    received.clear();
    received.resize(states.len(), Row::ZERO);
    let (sent, received) = (&sent[..], &mut received[..]);
    for (kind, members) in graph.each_set() {
        let message = gathered(weights[SET_BIAS][kind], members, sent) * weights[SET_GATE][kind];
        for &cell in members {
            received[cell as usize] += message;
        }
    }
    let bias = Row::ZERO
        .plus_product(&out.peaks[round].0, &weights[FROM_PEAK])
        .plus_product(&graph.globals.0, &weights[FROM_GLOBALS]);
    let mut peak = Row::ZERO;
    next.resize(states.len(), Row::ZERO);
    for ((next, state), &received) in next.iter_mut().zip(states).zip(&*received) {
        let from_sets = Row::ZERO.plus_product(&squashed(received).0, &weights[FROM_SETS]);
        *next = *state + (bias.plus_product(&state.0, &weights[FROM_CELL]) + from_sets).relu();
        peak = peak.max(*next);
    }
    out.peaks[round + 1] = peak;
}
