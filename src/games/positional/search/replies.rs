//! Joins the refutations of all of a player's moves into one lemma, with as small a relevance zone as they allow.
//!
//! The idea is from Thomsen, "Lambda-search in game trees" (2000).

use std::sync::Arc;

use super::bits::{Bits, Spot};
use super::lemma::{Lemma, Proven, Reply, Rule};
use super::node::Context;

/// The opponent's lemma for the position after `spot`, or after a pass.
#[derive(Clone)]
pub struct Refutation<const W: usize> {
    pub lemma: Proven<W>,
    pub spot: Option<Spot>,
    /// It answers every move but these.
    pub unanswered: Bits<W>,
    /// The moves that left the must-play when it was found.
    pub answered: Bits<W>,
    /// In a race, the sum of the lemma's needs.
    pub demand: u32,
}

pub enum Conclusion<const W: usize> {
    /// The opponent's lemma.
    MoverLoses(Proven<W>),
    /// This move still needs a refutation.
    Unrefuted(Spot),
}

/// `must_play` holds the moves that no refutation answers. Each must be dominated by one that is answered.
pub fn conclude<const W: usize>(
    context: Context<W>,
    refutations: &[Refutation<W>],
    must_play: Bits<W>,
) -> Conclusion<W> {
    let Context { setup, rules, position, .. } = context;
    let side = !context.mover();
    let mut dominated_by: Vec<(Spot, Bits<W>)> = vec![];
    for spot in must_play {
        let dominators = rules.dominators(position, spot) - must_play;
        match dominated_by.iter_mut().find(|(dominator, _)| dominators.has(*dominator)) {
            Some((_, dominated)) => *dominated = dominated.with(spot),
            None => match dominators.first().filter(|_| !refutations.is_empty()) {
                Some(dominator) => dominated_by.push((dominator, Bits::only(spot))),
                None => return Conclusion::Unrefuted(spot),
            },
        }
    }

    let exempt = must_play | position.stones[side];
    let needed = lightest(refutations, exempt);
    let bound = if side == setup.attacker { 0 } else { position.budget };
    let mut lemma = Lemma::plain(side, position.phase, bound, Bits::NONE, Bits::NONE, Rule::Reached);
    let mut replies = Vec::with_capacity(needed.len() + dominated_by.len());
    let mut unanswered = Bits::ALL;
    for refutation in &needed {
        let answered = unanswered - refutation.unanswered;
        if refutation.lemma.is_race && refutation.unanswered != refutation.lemma.zone && !replies.is_empty() {
            // Naming the moves spares the zone the other cells that would spoil the lemma.
            for spot in answered - position.stones[side] {
                replies.push(cite(context, &mut lemma, refutation, Some(spot), Bits::NONE));
                unanswered = unanswered.without(spot);
            }
        } else {
            replies.push(cite(context, &mut lemma, refutation, None, Bits::NONE));
            unanswered -= answered;
        }
    }
    for (dominator, dominated) in dominated_by {
        let refutation = needed.iter().find(|refutation| !refutation.unanswered.has(dominator));
        let Some(refutation) = refutation else { return Conclusion::Unrefuted(dominator) };
        replies.push(cite(context, &mut lemma, refutation, Some(dominator), dominated));
    }
    let taken_as_given = (unanswered & position.stones[side]) - lemma.own;
    lemma.own |= taken_as_given;
    lemma.rule = Rule::Replies(replies.into(), taken_as_given);
    debug_assert!(lemma.fits(&position.stones));
    Conclusion::MoverLoses(Arc::new(lemma))
}

/// One citation for each allowed first move, as the closing step wants them.
pub fn conclude_restricted<const W: usize>(context: Context<W>, refutations: &[Refutation<W>]) -> Proven<W> {
    let none = Bits::NONE;
    let replies = refutations.iter().flat_map(|Refutation { lemma, answered, .. }| {
        answered.into_iter().map(move |spot| Reply {
            lemma: lemma.clone(),
            cell: Some(spot),
            except: none,
            also: none,
        })
    });
    Lemma::shared(!context.mover(), 0, 0, none, none, Rule::Replies(replies.collect(), none))
}

/// Enough refutations to answer all but the `exempt` cells, those that ask least first.
fn lightest<const W: usize>(refutations: &[Refutation<W>], exempt: Bits<W>) -> Vec<&Refutation<W>> {
    let mut sorted: Vec<&Refutation<W>> = refutations.iter().collect();
    sorted.sort_by_cached_key(|it| {
        std::cmp::Reverse((it.demand, it.lemma.zone.len() + 4 * it.lemma.own.len()))
    });
    // The first citation raises the needs of all sets, so in a race it is the lightest even if the others would do.
    let first = sorted.pop_if(|it| it.lemma.is_race);
    let mut lightest = needed(sorted, first.map_or(exempt, |first| exempt | !first.unanswered));
    lightest.extend(first);
    lightest.reverse();
    lightest
}

/// Drops the refutations that later ones make redundant. `exempt` cells need no answer.
pub fn needed<const W: usize>(refutations: Vec<&Refutation<W>>, exempt: Bits<W>) -> Vec<&Refutation<W>> {
    let mut left_by_rest = vec![Bits::ALL; refutations.len() + 1];
    for (index, refutation) in refutations.iter().enumerate().rev() {
        left_by_rest[index] = left_by_rest[index + 1] & refutation.unanswered;
    }
    let mut left = !exempt;
    let mut needed = vec![];
    for (refutation, &rest) in refutations.into_iter().zip(&left_by_rest[1..]) {
        if left.meets(rest) {
            left &= refutation.unanswered;
            needed.push(refutation);
        }
    }
    needed
}

/// Adds to `lemma` the conditions of one citation: for `cell` and `also`, or for all that the refutation answers.
fn cite<const W: usize>(
    context: Context<W>,
    lemma: &mut Lemma<W>,
    refutation: &Refutation<W>,
    cell: Option<Spot>,
    also: Bits<W>,
) -> Reply<W> {
    let cited = &refutation.lemma;
    let zone = match cell {
        Some(_) if cited.is_race => cited.zone | context.rules.expiring(context.position, refutation.spot),
        _ => refutation.unanswered,
    };
    lemma.zone |= zone | cell.filter(|_| !also.is_empty()).map_or(Bits::NONE, Bits::only);
    lemma.own |= cited.own;
    lemma.is_race |= cited.is_race;
    if lemma.side == context.setup.attacker {
        lemma.bound = lemma.bound.max(cited.bound);
    }
    Reply { lemma: cited.clone(), cell, except: zone - cited.zone, also }
}
