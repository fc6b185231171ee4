//! One row for each criterion.

use super::exact::{Weights, count, ratio};
use super::{Row, Shape, Status};
use crate::checker::positional::criteria::{Scale, Start, Unmet};
use crate::checker::positional::{Claim, Question, Task};
use crate::game::{Cell, Game, Goal, Side};
use crate::limits::{Limits, Stop};
use crate::proof::Proof;
use crate::theory::lehman::{self, Standing};
use crate::theory::{Heaviest, Miss, Plan, Rule, bounded, could_steal, incidences, pairs, potentials, steal};

/// Loading a larger formula takes longer than a try may.
const MOST_COLOURED_INCIDENCES: usize = 1 << 20;

type Numbers = Vec<(&'static str, String)>;
type Proved = Option<(Rule, Proof)>;

struct Table<'a> {
    game: &'a Game,
    question: Question,
    task: Task,
    shape: &'a Shape,
    limits: &'a Limits,
    rows: Vec<Row>,
    proved: Proved,
}

/// The rows, and the proof of the first that decides. The one that names no move comes last of those.
pub(super) fn all(
    game: &Game,
    question: Question,
    shape: &Shape,
    limits: &Limits,
) -> Result<(Vec<Row>, Proved), Stop> {
    let task = question.task(game, None);
    let mut table = Table { game, question, task, shape, limits, rows: vec![], proved: None };
    for add in [
        Table::potentials,
        Table::pair_degree,
        Table::pairings,
        Table::lehman,
        Table::colourings,
        Table::remarks,
    ] {
        add(&mut table);
        limits.spend(0)?;
    }
    Ok((table.rows, table.proved))
}

impl Table<'_> {
    fn add(&mut self, name: &'static str, status: Status, numbers: Numbers, says: impl ToString) {
        self.rows.push(Row { name, status, numbers, says: says.to_string() });
    }

    /// `how` follows the answer, and `otherwise` says that the condition is false.
    fn add_try(
        &mut self,
        name: &'static str,
        numbers: Numbers,
        found: Result<(Rule, Proof), Miss>,
        [how, otherwise]: [&str; 2],
    ) {
        match found {
            Ok((rule, proof)) => {
                let Question { player, within } = self.question;
                let verb = if proof.winner == player { "wins" } else { "cannot force a win" };
                let bound = within.map_or(String::new(), |bound| format!(" within {bound}"));
                self.add(
                    name,
                    Status::Decides,
                    numbers,
                    format!("{player} {verb}{bound}: {} {how}", proof.winner),
                );
                self.proved.get_or_insert((rule, proof));
            }
            Err(Miss::Fails) => self.add(name, Status::Fails, numbers, otherwise),
            Err(Miss::Unfit(unmet)) => self.add(name, Status::Inapplicable, numbers, unmet),
            Err(Miss::Stopped(Stop::TooLarge(why))) => {
                self.add(name, Status::Unknown, numbers, format!("not tried, as {why}"))
            }
            Err(Miss::Stopped(stop)) => {
                self.add(name, Status::Unknown, numbers, format!("in a short try, {stop}"))
            }
        }
    }

    fn add_plan(&mut self, name: &'static str, numbers: Numbers, plan: Result<Plan, Miss>, words: [&str; 2]) {
        self.add_try(name, numbers, plan.map(|plan| (plan.rule(), plan.proof(self.game))), words);
    }

    fn has_plain_sets(&self) -> bool {
        matches!(self.game.goal, Goal::Fill { .. })
    }

    fn potentials(&mut self) {
        let (game, claim) = (self.game, Claim { task: self.task.clone(), winner: !self.task.attacker });
        let start = Start::new(game, &claim);
        let fitting = potentials::rule_for(&game.goal, start.bias());
        for rule in [Rule::ErdosSelfridge, Rule::Biased, Rule::Lead, Rule::Fraction] {
            if rule == fitting {
                let numbers = self.potential_numbers(&start).unwrap_or_default();
                let plan = potentials::defence(game, &self.task, self.limits);
                self.add_plan(rule.name(), numbers, plan, ["takes a heaviest cell", "the sum is too high"]);
            } else {
                let why = match rule {
                    Rule::ErdosSelfridge if self.has_plain_sets() => "the turns are not 1:1".into(),
                    Rule::Biased if self.has_plain_sets() => "the turns are 1:1".into(),
                    _ => Unmet::Goal.to_string(),
                };
                self.add(rule.name(), Status::Inapplicable, vec![], why);
            }
        }
    }

    fn potential_numbers(&self, start: &Start) -> Option<Numbers> {
        let (goal, (p, q), sets) = (&self.game.goal, start.bias(), start.attackers_sets());
        let (scale, weights) = (Scale::new(goal, (p, q)).ok()?, Weights::new(goal, (p, q)));
        let all = count(sets.iter().filter_map(|set| start.tally(&scale, set)));
        let limit =
            if start.opening_length() >= q as usize { "1".into() } else { weights.limit_for_second() };
        let mut numbers =
            vec![("sum", weights.sum(&all)), ("roughly", weights.roughly(&all)), ("enough_below", limit)];
        if let Some(cell) =
            Heaviest::new(scale, sets, start.owners(), self.task.attacker, start.stones_left()).cell()
        {
            let through = sets.iter().filter(|set| set.binary_search(&cell).is_ok());
            numbers.push((
                "heaviest_cell",
                weights.sum(&count(through.filter_map(|set| start.tally(&scale, set)))),
            ));
        }
        numbers.extend(((p, q) != (1, 1)).then(|| ("bias", format!("{p}:{q}"))));
        Some(numbers)
    }

    fn pair_degree(&mut self) {
        let game = self.game;
        let mut numbers = vec![];
        if self.has_plain_sets() {
            let (scale, weights) = (Heaviest::halving(), Weights::new(&game.goal, (1, 1)));
            let stones = |side, set: &[Cell]| {
                set.iter().filter(|cell| game.placed[side].binary_search(cell).is_ok()).count() as u32
            };
            let tally = |set: &Vec<Cell>| {
                scale.tally(set.len(), stones(Side::Maker, set), stones(Side::Breaker, set))
            };
            numbers.push(("sum", weights.sum(&count(game.goal.sets().iter().filter_map(tally)))));
            if let Some(degree) = self.shape.pair_degree {
                numbers.push(("pair_degree", degree.to_string()));
                if game.schedule.mover(0) == Side::Maker {
                    numbers.push((
                        "enough_above",
                        ratio(u128::from(degree) * game.free_count() as u128, 8).to_string(),
                    ));
                }
            }
        }
        let plan = potentials::offence(game, &self.task, self.limits);
        self.add_plan(
            Rule::PairDegree.name(),
            numbers,
            plan,
            ["takes a heaviest cell", "the sum is too low"],
        );
    }

    fn pairings(&mut self) {
        let (game, shape) = (self.game, self.shape);
        let plan = pairs::greedily(game, &self.task, self.limits)
            .or_else(|_| pairs::by_solver(game, &self.task, self.limits));
        let how = "answers each stone with its partner";
        let disjoint = match pairs::claim(game, &self.task) {
            Err(unmet) => Err(unmet.into()),
            Ok(_) if shape.greatest_degree > 1 => Err(Miss::Fails),
            Ok(_) => plan.clone(),
        };
        let numbers = vec![
            ("greatest_degree", shape.greatest_degree.to_string()),
            ("smallest_set", shape.smallest_set.to_string()),
        ];
        let numbers = if self.has_plain_sets() { numbers } else { vec![] };
        self.add_plan(
            "disjoint-sets",
            numbers,
            disjoint,
            [how, "two sets meet, or one has no two free cells"],
        );
        self.almost_disjoint();
        self.add_plan(Rule::Pairing.name(), vec![], plan, [how, "there is no pairing"]);
    }

    fn almost_disjoint(&mut self) {
        const NAME: &str = "almost-disjoint";
        if !self.has_plain_sets() {
            return self.add(NAME, Status::Inapplicable, vec![], Unmet::Goal);
        }
        let mut numbers = vec![
            ("sets", self.shape.sets.to_string()),
            ("smallest_set", self.shape.smallest_set.to_string()),
        ];
        numbers.extend(self.shape.pair_degree.map(|degree| ("pair_degree", degree.to_string())));
        let (status, says) = match self.shape.pair_degree {
            Some(..=1) => (
                Status::Holds,
                "no two sets share two cells; Beck's bound has no explicit constant, so nothing follows",
            ),
            Some(_) => (Status::Fails, "two sets share two cells"),
            None => (Status::Unknown, "the sets have too many pairs to count"),
        };
        self.add(NAME, status, numbers, says);
    }

    fn lehman(&mut self) {
        let claim = Claim { task: self.task.clone(), winner: self.game.schedule.mover(0) };
        let standing = Standing::of(self.game, Start::new(self.game, &claim).owners(), self.limits);
        let lack = |standing: Standing| {
            ("edges_short_of_two_trees", ["0", "1", "2 or more"][standing.shortfall()].into())
        };
        let numbers = standing.into_iter().map(lack).collect();
        let plan = lehman::plan(self.game, &self.task, self.limits);
        let how = match plan.as_ref().map(Plan::winner) {
            Ok(Side::Maker) => "mends each of two spanning trees from the other",
            _ => "keeps the terminals apart, as two spanning trees are out of reach",
        };
        self.add_plan(
            Rule::Lehman.name(),
            numbers,
            plan,
            [how, "neither two trees nor an obstruction was found"],
        );
    }

    fn colourings(&mut self) {
        let game = self.game;
        let is_bare = self.has_plain_sets() && game.free_count() == game.cells.len();
        let no_stones = vec![None; game.cells.len()];
        let colourable = is_bare
            && Heaviest::new(Heaviest::halving(), game.goal.sets(), &no_stones, Side::Maker, u32::MAX)
                .is_safe();
        let found = match could_steal(game, &self.task) {
            Err(unmet) => Err(Miss::Unfit(unmet)),
            Ok(()) if colourable => Err(Miss::Fails),
            Ok(()) if incidences(game) > MOST_COLOURED_INCIDENCES => Err(Stop::TooLarge(format!(
                "the sets hold more than {MOST_COLOURED_INCIDENCES} cells in all"
            ))
            .into()),
            Ok(()) => steal(game, &self.task, &bounded(self.limits)).map(|proof| (Rule::Chromatic, proof)),
        };
        let words = ["has a win, as there is no 2-colouring; this names no move", "there is a 2-colouring"];
        self.add_try(Rule::Chromatic.name(), vec![], found, words);
        let (status, says) = match (is_bare, colourable) {
            (false, _) => (Status::Inapplicable, "it needs sets to fill and an empty board"),
            (true, false) => (Status::Fails, "Erdős–Selfridge does not hold for Breaker moving second"),
            (true, true) => {
                (Status::Holds, "two Breakers leave a 2-colouring, which `colour --method breakers` prints")
            }
        };
        self.add("two-breakers", status, vec![], says);
    }

    /// The laws that carry an answer over to another game, and decide none themselves.
    fn remarks(&mut self) {
        let (game, first) = (self.game, self.game.schedule.mover(0));
        let turns: Vec<Side> = game.schedule.turns(game.free_count()).collect();
        let is_classic = turns.len() == game.free_count()
            && turns.windows(2).all(|pair| pair[0] != pair[1])
            && game.first_moves.is_none()
            && game.breaker_sets.is_none()
            && self.task.budget.is_none();
        let is_bare = self.has_plain_sets() && game.free_count() == game.cells.len();
        let winner = self.proved.as_ref().map(|(_, proof)| proof.winner);
        let tempo = match winner {
            Some(Side::Breaker) if first == Side::Maker && is_bare => {
                "Breaker also wins moving first, and the strong game is a draw".into()
            }
            Some(side) if side != first => format!("{side} also wins moving first"),
            Some(Side::Breaker) if is_bare => "Maker, moving second, has no strong win either".into(),
            _ => "moving first never hurts, and a strong win is a Maker win".into(),
        };
        let (duality, formula) = match winner {
            Some(side) => (
                format!("{} wins the dual game when {} starts it", !side, !first),
                format!("with the sets as positive clauses, the formula ends up {}", side == Side::Breaker),
            ),
            None => (
                format!("Breaker wins here exactly when Maker wins the dual game that {} starts", !first),
                "with the sets as positive clauses, Breaker wins exactly when the formula ends up true"
                    .into(),
            ),
        };
        for (name, fits, says) in
            [("duality", is_bare, duality), ("tempo", true, tempo), ("positive-cnf", is_bare, formula)]
        {
            match (fits, is_classic) {
                (false, _) => {
                    self.add(name, Status::Inapplicable, vec![], "it needs sets to fill and an empty board")
                }
                (true, false) => self.add(
                    name,
                    Status::Inapplicable,
                    vec![],
                    "it needs a Maker-Breaker game at 1:1 with no bound or restriction",
                ),
                (true, true) => self.add(name, Status::Holds, vec![], says),
            }
        }
        self.add("infinite-board", Status::Inapplicable, vec![], "the board is finite");
    }
}
