use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::gradient::{Lesson, Slopes};
use super::learner::untrained;
use super::train;
use crate::games::positional::search::model::network::{COSTS, HEAD_PEAK, ROWS};
use crate::games::positional::search::model::{Activations, Graph, Model, Row, Situation, WIDTH};

fn random_graph(random: &mut ChaCha8Rng) -> Graph {
    let mut graph = Graph { spots: (0..12).collect(), is_candidate: vec![true; 12], ..Graph::default() };
    for number in 0..20 {
        let lack = random.random_range(2..=5);
        graph.members.extend(rand::seq::index::sample(random, 12, lack).into_iter().map(|cell| cell as u16));
        graph.end_set(number < 14, lack);
    }
    let situation = Situation {
        attacker_moves: false,
        runs: [1; 3],
        budget: Some(5),
        is_threatened: true,
        left_out: [3, 0],
    };
    graph.finish(&situation, &mut vec![]);
    graph
}

#[test]
fn the_gradient_is_that_of_small_changes() {
    let random = &mut ChaCha8Rng::seed_from_u64(1);
    let (graph, weights) = (random_graph(random), untrained(random));
    let run = |weights: &[Row]| {
        let mut seen = Activations::default();
        Model([weights.to_vec(), vec![]]).evaluate(&graph, &mut seen);
        seen
    };
    let (seen, mut gradient) = (run(&weights), vec![Row::ZERO; ROWS]);
    let lesson =
        Lesson { graph: graph.clone(), costs: Some([3.0, 20.0]), compared: vec![], shares: vec![(4, 1.0)] };
    Slopes::default().add_gradient(&weights, &lesson, &seen, &mut gradient);
    let by_costs = lesson.slopes_by_costs(&seen);
    let loss = |seen: Activations| {
        let entropy = seen.logits.iter().map(|&logit| f64::from(logit).exp2()).sum::<f64>().log2()
            - f64::from(seen.logits[4]);
        entropy + f64::from(by_costs[0] * seen.costs[0] + by_costs[1] * seen.costs[1])
    };
    let mut wrong = 0;
    for (row, slopes) in gradient.iter().enumerate() {
        let column = random.random_range(0..WIDTH);
        let [up, down] = [1e-3, -1e-3].map(|change| {
            let mut changed = weights.clone();
            changed[row].0[column] += change;
            loss(run(&changed))
        });
        let (measured, slope) = ((up - down) / 2e-3, f64::from(slopes.0[column]));
        wrong += usize::from((measured - slope).abs() > 0.02 + 0.03 * slope.abs());
    }
    // A change may cross the bend of a ReLU.
    assert!(wrong < ROWS / 40, "{wrong} slopes are wrong");
    assert!([0, HEAD_PEAK.start, COSTS.start].iter().all(|&first| gradient[first..][..2] != [Row::ZERO; 2]));
}

#[test]
fn training_repeats_from_its_seed_and_gives_weights_that_load() {
    let work = || [1, 1, 2].map(|seed| train(false, seed, 3000));
    let [first, again, other] =
        std::thread::Builder::new().stack_size(64 << 20).spawn(work).unwrap().join().unwrap();
    assert!(first == again && first != other);
    assert!(Model::of_bytes(&first).0.iter().flatten().flat_map(|row| row.0).all(f32::is_finite));
}
