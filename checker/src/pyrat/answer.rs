//! Holds each part of an answer against a checked table.

use super::game::require;
use super::table::{Checked, turns};
use super::{Counts, Layer, Move, Opponent, Player, PyratFault, Role, Statement, rules};
use crate::positional::Outcome;

pub(super) fn require_answer(statement: &Statement, table: &Checked) -> Result<(), PyratFault> {
    let Statement { game, question, answer } = statement;
    let (reader, player) = (Reader { statement, table }, question.player);
    let needed = reader.turns_from_start(player)?;
    agree(answer.wins == question.allows(needed), "wins")?;
    agree(answer.moves.is_none() || (answer.wins && answer.moves == needed), "moves")?;
    if let Some(outcome) = answer.outcome {
        let due = if answer.wins {
            Outcome::Win
        } else if question.allows(reader.turns_from_start(!player)?) {
            Outcome::Loss
        } else {
            Outcome::Draw
        };
        agree(outcome == due, "outcome")?;
    }
    let mut openings = vec![];
    for way in rules::moves(&game.maze, game.start.places[player as usize]).filter(|_| !reader.is_over()) {
        let turns = table.turns_by(reader.start_layer(player)?, reader.places(player), way)?;
        openings.extend(question.allows(turns).then_some((way, turns)));
    }
    let is_right = |way| openings.iter().any(|&(its, turns)| its == way && answer.moves.or(turns) == turns);
    agree(answer.first_move.map_or(openings.is_empty(), is_right), "first_move")?;
    let openings: Vec<Move> = openings.iter().map(|&(way, _)| way).collect();
    agree(answer.openings.as_ref().is_none_or(|stated| *stated == openings), "openings")?;
    answer.regions.map_or(Ok(()), |stated| agree(stated == reader.counts()?, "regions"))
}

pub(super) fn agree(holds: bool, field: &'static str) -> Result<(), PyratFault> {
    require(holds, PyratFault::NotShown(field))
}

struct Reader<'a> {
    statement: &'a Statement,
    table: &'a Checked<'a>,
}

impl Reader<'_> {
    fn is_over(&self) -> bool {
        let start = &self.statement.game.start;
        rules::is_over(start.cheese.len(), rules::lead(start, Player::Rat))
    }

    fn places(&self, attacker: Player) -> [super::Place; 2] {
        [attacker, !attacker].map(|player| self.statement.game.start.places[player as usize])
    }

    fn start_layer(&self, attacker: Player) -> Result<Layer, PyratFault> {
        let Statement { game, question, .. } = self.statement;
        let greedy = match question.opponent {
            Opponent::Any => None,
            Opponent::Greedy if attacker == question.player => Some(Role::Defender),
            Opponent::Greedy => Some(Role::Attacker),
        };
        Ok(Layer { cheese: self.table.all_cheese()?, lead: rules::lead(&game.start, attacker), greedy })
    }

    fn turns_from_start(&self, attacker: Player) -> Result<Option<u32>, PyratFault> {
        if self.is_over() {
            return Ok((rules::lead(&self.statement.game.start, attacker) > 0).then_some(0));
        }
        self.table.turns_from(self.start_layer(attacker)?, self.places(attacker))
    }

    /// The positions that `attacker` surely wins, and all positions.
    fn count(&self, attacker: Player) -> Result<(u64, u64), PyratFault> {
        if self.is_over() {
            return Ok((0, 0));
        }
        let (start, mut won, mut all) = (self.start_layer(attacker)?, 0, 0);
        // Each set of cheeses needs a layer, so a short certificate ends this loop soon.
        for cheese in 1..=start.cheese {
            let (left, eaten) = (cheese.count_ones() as usize, (start.cheese ^ cheese).count_ones() as i32);
            let leads = (-eaten..=eaten).map(|gain| start.lead + 2 * gain);
            for lead in leads.filter(|&lead| !rules::is_over(left, lead)) {
                let ranks = self.table.ranks(Layer { cheese, lead, ..start })?;
                won +=
                    ranks.iter().filter(|&&rank| self.statement.question.allows(turns(rank))).count() as u64;
                all += ranks.len() as u64;
            }
        }
        Ok((won, all))
    }

    fn counts(&self) -> Result<Counts, PyratFault> {
        let ((rat, all), (python, _)) = (self.count(Player::Rat)?, self.count(Player::Python)?);
        Ok(Counts { rat, python, neither: all - rat - python })
    }
}
