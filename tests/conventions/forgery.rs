//! The checker accepts no false claim.

use gamecert::checker::Fault;
use gamecert::checker::convention::ConventionFault::{self, *};
use rstest::rstest;
use serde_json::{Value, json};

use super::*;

/// Claims that `winner` wins with the `sets` on so many cells, where Maker's side starts.
fn forged(convention: &str, cells: u32, sets: Value, question: Value, steps: &str) -> String {
    let board = json!({
        "cells": Vec::from_iter((0..cells).map(|cell| cell.to_string())), "goal": { "fill": { "sets": sets } },
        "placed": { "maker": [], "breaker": [] }, "schedule": { "cycle": ["maker", "breaker"] },
    });
    let claim = json!({ "game": { "convention": convention, "board": board }, "question": question, "answer": { "wins": true } });
    format!(
        "{}\n{}",
        json!({ "gamecert": 1, "kind": "convention", "claim": claim }),
        steps.replace(' ', "\n")
    )
}

const AE: &str = "avoider-enforcer";
const AA: &str = "avoider-avoider";
const WC: &str = "waiter-client";
const CW: &str = "client-waiter";

#[rstest]
#[case(AE, 3, json!([[0]]), "maker", r#"{"move":[0]}"#, Lost)]
#[case(AE, 3, json!([[0]]), "maker", r#"{"move":[7]}"#, IllegalMove)]
#[case(AE, 3, json!([[0]]), "maker", r#"{"move":[1,2]}"#, IllegalMove)]
#[case(AE, 3, json!([[0]]), "maker", r#""replies""#, OutOfPlace)]
#[case(AE, 3, json!([[0]]), "breaker", r#"{"move":[0]}"#, OutOfPlace)]
#[case(AE, 3, json!([[0]]), "maker", r#""potential""#, PotentialTooHigh)]
#[case(AE, 2, json!([[0]]), "breaker", r#""potential""#, OutOfPlace)]
#[case(AE, 2, json!([[0]]), "breaker", r#""singles""#, TooFewSingles)]
#[case(AE, 3, json!([[0]]), "maker", r#"{"pairing":[[0,0]]}"#, NotAPairing)]
#[case(AE, 3, json!([[0]]), "maker", r#"{"pairing":[[0,1]]}"#, NotAPairing)]
#[case(AE, 3, json!([[0, 1], [1, 2]]), "maker", r#"{"pairing":[[0,1],[1,2]]}"#, NotAPairing)]
#[case(AE, 3, json!([[0]]), "maker", r#"{"only":[1]}"#, OutOfPlace)]
#[case(AE, 2, json!([[0]]), "breaker", r#"{"only":[0]}"#, NothingForgone)]
#[case(AE, 4, json!([[0], [1, 2]]), "breaker", r#"{"only":[0]} {"like":[0]}"#, NothingAlike)]
#[case(AE, 3, json!([[0]]), "maker", r#"{"like":[0]}"#, NothingAlike)]
#[case(AE, 3, json!([[0]]), "maker", r#"{"move":[1]} {"like":[0]}"#, NothingAlike)]
#[case(AE, 3, json!([[0, 1]]), "maker", r#"{"like":[0,0]}"#, NotAnOrder)]
#[case(AE, 4, json!([[0, 1]]), "breaker", r#"{"forced":[0,1]}"#, OutOfPlace)]
#[case(AA, 3, json!([[0], [1], [2]]), "maker", r#""singles""#, OutOfPlace)]
#[case(WC, 2, json!([[0], [1]]), "maker", r#""potential""#, PotentialTooHigh)]
#[case(WC, 4, json!([[0, 1]]), "maker", r#"{"pairing":[[0,1]]}"#, OutOfPlace)]
#[case(WC, 2, json!([[0]]), "breaker", r#""singles""#, TooFewSingles)]
#[case(WC, 2, json!([[0]]), "breaker", r#"{"move":[0]}"#, IllegalMove)]
#[case(WC, 2, json!([[0]]), "breaker", r#"{"move":[0,0]}"#, IllegalMove)]
#[case(WC, 3, json!([[0], [1]]), "maker", r#""replies" {"move":[2]}"#, IllegalMove)]
#[case(WC, 3, json!([[0], [1]]), "maker", r#""replies" "potential""#, OutOfPlace)]
#[case(CW, 2, json!([[0]]), "breaker", r#""potential""#, PotentialTooHigh)]
#[case(CW, 4, json!([[0, 1]]), "maker", r#"{"forced":[0,2]}"#, NotASet)]
#[case(CW, 4, json!([[0, 1]]), "maker", r#""singles""#, TooFewSingles)]
fn a_step_is_rejected_for_each_condition_that_it_breaks(
    #[case] convention: &str,
    #[case] cells: u32,
    #[case] sets: Value,
    #[case] player: &str,
    #[case] steps: &str,
    #[case] fault: ConventionFault,
) {
    let text = forged(convention, cells, sets, json!({ "player": player }), steps);
    assert_eq!(gamecert::check(text.as_bytes()).unwrap_err().fault, Fault::Convention(fault));
}

#[rstest]
#[case(CW, json!([[0]]), r#""singles""#, TooFewSingles)]
#[case(CW, json!([[0, 1]]), r#"{"forced":[0,1]}"#, OutOfPlace)]
#[case(AE, json!([[0]]), "", NoBound("Avoider"))]
fn a_bound_bars_the_rules_that_need_the_whole_play(
    #[case] convention: &str,
    #[case] sets: Value,
    #[case] steps: &str,
    #[case] fault: ConventionFault,
) {
    let text = forged(convention, 6, sets, json!({ "player": "maker", "within": 2 }), steps);
    assert_eq!(gamecert::check(text.as_bytes()).unwrap_err().fault, Fault::Convention(fault));
}

/// Each proof is offered for another answer, question, convention or hypergraph, and with damaged steps.
#[test]
fn whatever_is_accepted_after_damage_is_true() {
    let (mut random, mut counts) = (ChaCha8Rng::seed_from_u64(2), [0; 2]);
    for sample in (0..600).map(|seed| Sample::new(seed, 8)) {
        let report = sample.solve(EngineKind::Search);
        let lines =
            Vec::from_iter(text(&report).lines().map(|line| serde_json::from_str::<Value>(line).unwrap()));
        for damage in 0..10 {
            let (mut lines, cell) = (lines.clone(), random.random_range(0..sample.game.cells.len()));
            let (claim, place) =
                (&mut lines[0]["claim"], random.random_range(1..=report.steps.unwrap().max(1)));
            let wins = claim["answer"]["wins"] == true;
            match damage {
                0 | 7.. => claim["answer"] = json!({ "wins": !wins }),
                1 => claim["question"]["within"] = json!(cell / 2),
                2 => claim["game"]["convention"] = json!([AE, AA, WC, CW].choose(&mut random)),
                3 => claim["game"]["board"]["goal"]["fill"]["sets"][0] = json!([cell]),
                4 => claim["game"]["board"]["schedule"]["opening"] = json!([Side::BOTH.choose(&mut random)]),
                5 => claim["game"]["board"]["cells"].as_array_mut().unwrap().push(json!("more")),
                6 => lines.iter_mut().skip(place).take(1).for_each(|step| *step = json!({ "move": [cell] })),
            }
            if damage >= 7 {
                let pairs =
                    Vec::from_iter((1..sample.game.cells.len()).step_by(2).map(|cell| [cell - 1, cell]));
                let step = [json!("potential"), json!("singles"), json!({ "pairing": pairs })];
                lines.splice(1.., [step[damage - 7].clone()]);
            }
            let text = String::from_iter(lines.iter().map(|line| format!("{line}\n")));
            let finding = gamecert::check(text.as_bytes()).map(gamecert::Proved::into_finding);
            counts[usize::from(finding.is_ok())] += 1;
            let Ok(gamecert::checker::Finding::Convention(verdict)) = finding else { continue };
            let (statement, mut request) = (verdict.statement, Request::default());
            (request.player, request.within) = (Some(statement.question.player), statement.question.within);
            request.options.engine = EngineKind::Minimax;
            let truth =
                request.solve(gamecert::AnyGame::Convention(statement.game), &Limits::default()).unwrap();
            assert_eq!(truth.wins, Some(statement.answer.wins), "{text}");
        }
    }
    assert!(counts[0] > 3000 && counts[1] > 300, "{counts:?}");
}
