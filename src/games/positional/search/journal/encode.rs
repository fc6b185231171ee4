//! Turns lemmas, nodes and positions into records.

use gamecert_check::game::BySide;

use super::record::*;
use crate::games::positional::search::bits::Bits;
use crate::games::positional::search::lemma::{Ending, Lemma, Proven, Rule, Threat};
use crate::games::positional::search::node::Node;
use crate::games::positional::search::rules::{Piece, Position};

/// The number by which a record cites a lemma.
type Cite<'a, const W: usize> = &'a dyn Fn(&Lemma<W>) -> Back;

pub fn saved_lemma<const W: usize>(lemma: &Lemma<W>, cite: Cite<W>) -> SavedLemma {
    let Lemma { side, is_race, phase, bound, own, zone, .. } = *lemma;
    let zones = [(zone - own).words(), vec![], vec![], vec![]];
    SavedLemma { side, is_race, phase, bound, own: own.words(), zones, rule: saved_rule(&lemma.rule, cite) }
}

fn saved_rule<const W: usize>(rule: &Rule<W>, cite: Cite<W>) -> SavedRule {
    let back = |lemma: &Proven<W>| cite(lemma);
    match rule {
        Rule::Reached => SavedRule::Reached,
        Rule::Slow(bars) => SavedRule::Slow(lists(bars)),
        Rule::Pairing(pairs) => SavedRule::Pairing(pairs.to_vec()),
        Rule::Potential(groups) => SavedRule::Potential(lists(groups)),
        Rule::Fill(set) => SavedRule::Fill(set.words()),
        Rule::Threats(threats, ending) => {
            let threats = threats.iter().map(saved_threat).collect();
            match ending {
                Ending::Fill(set, spot) => SavedRule::ThreatsThenFill(threats, set.words(), *spot),
                Ending::Lemma(lemma) => SavedRule::ThreatsThenLemma(threats, back(lemma)),
            }
        }
        Rule::Move(spot, after) => SavedRule::Move(*spot, back(after)),
        Rule::Replies(replies, own) => {
            let replies = replies.iter().map(|reply| SavedReply {
                lemma: back(&reply.lemma),
                cell: reply.cell,
                except: reply.except.words(),
                also: reply.also.words(),
            });
            SavedRule::Replies(replies.collect(), own.words())
        }
        Rule::Reversing(cited, pairs) => {
            SavedRule::Reversing(cited.iter().map(back).collect(), pairs.to_vec())
        }
        Rule::Links(ends, links) => SavedRule::Links(*ends, links.iter().map(back).collect()),
        Rule::Parts(parts) => SavedRule::Parts(parts.iter().map(back).collect()),
        Rule::Narrow(cited) => SavedRule::Narrow(back(cited)),
        Rule::Dead(spot, cited) => SavedRule::Dead(*spot, back(cited)),
        Rule::Captured(pair, cited) => SavedRule::Captured(*pair, back(cited)),
        Rule::Distant(cited) => SavedRule::Distant(back(cited)),
        Rule::Image(number, original) => SavedRule::Image(*number, back(original)),
        Rule::Shelved => unreachable!("a stub is read back whole before it is written"),
        Rule::Moved(number, original) => SavedRule::Moved(*number, back(original)),
    }
}

pub fn saved_node<const W: usize>(node: &Node<W>, cite: Cite<W>) -> SavedNode {
    let refutations = node.refutations.iter().map(|refutation| SavedRefutation {
        lemma: cite(&refutation.lemma),
        spot: refutation.spot,
        unanswered: refutation.unanswered.words(),
        answered: refutation.answered.words(),
    });
    let piece = |piece: &Piece<W>| match piece {
        Piece::Part(cells) => SavedPiece::Part(cells.words()),
        Piece::Exchange(threat) => SavedPiece::Exchange(saved_threat(threat)),
        Piece::Paired(pair) => SavedPiece::Paired(*pair),
        Piece::Whole => SavedPiece::Whole,
    };
    let split = node.split.as_ref().map(|split| {
        (split.pieces.iter().map(piece).collect(), split.held.iter().map(|lemma| cite(lemma)).collect())
    });
    SavedNode {
        edges: node.edges.iter().map(|edge| (edge.option, edge.numbers)).collect(),
        must_play: node.must_play.words(),
        refutations: refutations.collect(),
        split,
        stabiliser: node.stabiliser.to_vec(),
        work: node.work,
        is_planned: node.is_planned,
    }
}

impl SavedPosition {
    pub(in crate::games::positional::search) fn of<const W: usize>(position: &Position<W>) -> Self {
        SavedPosition {
            key: position.key,
            phase: position.phase,
            budget: position.budget,
            stones: BySide::from_fn(|side| position.stones[side].words()),
            live: position.live.words(),
            sets: BySide::from_fn(|side| lists(&position.sets[side])),
            touch: lists(&position.touch),
            pairs: position.pairs.clone(),
            is_whole: position.is_whole,
        }
    }
}

fn lists<const W: usize>(groups: &[Bits<W>]) -> Vec<Spots> {
    groups.iter().map(|group| group.words()).collect()
}

fn saved_threat<const W: usize>(threat: &Threat<W>) -> SavedThreat {
    SavedThreat { set: threat.set.words(), attack: threat.attack, answer: threat.answer }
}
