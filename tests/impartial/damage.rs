//! However a certificate is damaged, what the checker still accepts is true.

use gamecert::checker::impartial::{Answer, Piece, Statement, Verdict};
use gamecert::checker::{Finding, check};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use serde_json::{Value, json};

use crate::oracle::{self, Minimax, random_game, random_heap_rules};
use crate::{solve, text};

pub fn accepted(lines: &[Value]) -> Option<Verdict> {
    let text: String = lines.iter().map(|line| format!("{line}\n")).collect();
    match check(text.as_bytes()).ok()?.into_finding() {
        Finding::Impartial(verdict) => Some(verdict),
        other => panic!("{other:?}"),
    }
}

/// Changes one number or flag, or the length of one list.
pub fn damage(value: &mut Value, random: &mut ChaCha8Rng) {
    match value {
        Value::Bool(flag) => *flag = !*flag,
        Value::Number(number) => {
            let Some(old) = number.as_u64() else { return *value = json!(number.as_i64().unwrap() ^ 1) };
            *value = json!([old ^ 1, old.wrapping_add(1), old / 2, 0, u64::MAX][random.random_range(0..5)]);
        }
        Value::Array(items) if !items.is_empty() => {
            let index = random.random_range(0..items.len());
            match random.random_range(0..8) {
                0 => drop(items.remove(index)),
                1 => items.insert(index, items[index].clone()),
                _ => damage(&mut items[index], random),
            }
        }
        Value::Object(fields) if !fields.is_empty() => {
            let index = random.random_range(0..fields.len());
            match fields.get_mut("claim") {
                Some(claim) => damage(claim, random),
                None => damage(fields.values_mut().nth(index).unwrap(), random),
            }
        }
        _ => {}
    }
}

pub fn assert_true(Statement { game, answer }: Statement) {
    let Answer::Position(mut decision) = answer else { unreachable!() };
    let mut minimax = Minimax::new(&game);
    let start = minimax.start();
    let winning = minimax.winning_moves(&start);
    decision.winning_moves.sort_unstable();
    assert_eq!(decision.mover_wins(), minimax.result(&start).0, "{game}");
    assert!(decision.winning_moves.iter().all(|it| winning.contains(it)), "{game}");
    assert!(!decision.complete || decision.winning_moves == winning, "{game}");
}

#[test]
fn a_damaged_certificate_proves_nothing_false() {
    let (mut rejected, mut passed) = (0, 0);
    for seed in 0..150 {
        let random = &mut ChaCha8Rng::seed_from_u64(seed);
        let whole: Value =
            text(&solve(&random_game(random))).lines().map(|line| line.parse::<Value>().unwrap()).collect();
        for _ in 0..30 {
            let mut lines = whole.clone();
            damage(if random.random_bool(0.5) { &mut lines[0] } else { &mut lines }, random);
            let verdict = accepted(lines.as_array().unwrap());
            rejected += usize::from(verdict.is_none());
            let Some(Verdict { statement, .. }) = verdict.filter(|_| lines[0] != whole[0]) else { continue };
            assert_true(statement);
            passed += 1;
        }
    }
    assert!(rejected > 2000 && passed > 100, "{rejected} were rejected, and {passed} new claims passed");
}

fn table(rules: &Value, values: &[u64], sieve: &Value, period: Option<Value>) -> Vec<Value> {
    let answer = json!({ "values": { "upto": 0, "period": period } });
    let claim = json!({ "game": [{ "rules": rules, "pieces": [] }], "answer": answer });
    let mut lines = vec![
        json!({ "gamecert": 1, "kind": "impartial", "claim": claim }),
        json!({ "table": { "part": 0, "length": values.len(), "sieve": sieve } }),
        json!({ "values": values }),
    ];
    lines.extend(period.map(|period| json!({ "period": period })));
    lines.push(json!({ "close": {} }));
    lines
}

#[test]
fn under_any_sieve_only_the_right_value_passes() {
    for seed in 0..300 {
        let random = &mut ChaCha8Rng::seed_from_u64(seed);
        let rules = random_heap_rules(random);
        let mut values =
            oracle::sequence(&rules, random.random_range(0..if seed % 10 == 0 { 300 } else { 40 }));
        let (mask, alternate, common) =
            (random.random_range(0..16), random.random::<bool>(), random.random::<bool>());
        let sieve = json!({ "mask": mask, "alternate": alternate, "common": common });
        let (last, right) = (values.len() - 1, values[values.len() - 1]);
        for value in 0..right + 9 {
            values[last] = value;
            let passes = accepted(&table(&json!(rules), &values, &sieve, None)).is_some();
            assert_eq!(passes, value == right, "{rules} at {last}, {sieve}");
        }
    }
}

#[test]
fn a_period_that_passes_on_a_short_table_holds_far_beyond_it() {
    let (sieve, mut passed) = (json!({ "mask": 0, "alternate": false, "common": false }), 0);
    for seed in 0..200 {
        let rules = random_heap_rules(&mut ChaCha8Rng::seed_from_u64(seed));
        let values = oracle::sequence(&rules, 150);
        for (preperiod, period) in (0..7).flat_map(|start| (1..7).map(move |step| (start, step))) {
            // The longest table in which the period is not seen to fail is the most tempting one.
            let broken = (preperiod + period..40).find(|&heap| values[heap] != values[heap - period]);
            let claim = json!({ "preperiod": preperiod, "period": period });
            let lines = table(&json!(rules), &values[..broken.unwrap_or(40)], &sieve, Some(claim));
            let Some(verdict) = accepted(&lines) else { continue };
            let proved = (0..=150).map(|heap| verdict.tables[0].value(&rules, Piece::One(heap)).unwrap());
            assert_eq!(proved.collect::<Vec<_>>(), values, "{rules}");
            passed += 1;
        }
    }
    assert!(passed > 10, "{passed}");
}
