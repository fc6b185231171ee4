//! Which side the search expects to win, going by the positions that it has solved, and so what guides it.
//!
//! What shortens the defender's proofs lengthens the search for the attacker's. On its way to a win for the attacker, a
//! proof-number search finishes almost no defence, so a few finished ones are a sign to change over.
//!
//! Any guide has blind spots, and the time that one costs has a heavy tail. So another gets regular trials. A change of
//! guide is a restart that keeps the lemmas (Gomes, Selman and Kautz, "Boosting combinatorial search through
//! randomization", 1998).

/// The defender's shares of the wins at which the outlook changes.
const OPEN_SHARE: f32 = 0.005;
/// To expect a defence, and to go on expecting one. The gap is there because each change makes the nodes anew.
const DEFENCE_SHARES: [f32; 2] = [0.3, 0.25];
/// The model is given up later, since it finds narrow wins where most moves fail.
const MODELS_SHARES: [f32; 2] = [0.7, 0.55];
/// What the attacker is credited with at the start, so that one small defence proves nothing.
const HEAD_START: f32 = 30.0;
/// From this many evaluations on, or half as many with a model, each doubling of their number starts with a trial.
const FIRST_TRIAL: u64 = 1 << 14;
/// A trial takes one part in so many: of committed pairs, of the plain weights, and of the model in a defence.
const PAIR_TRIAL: u64 = 16;
const PLAIN_TRIAL: u64 = 2;
const MODEL_TRIAL: u64 = 24;

#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Outlook {
    #[default]
    Attack,
    /// The defender may commit to pairs. Where there is a model, the plain weights take its place instead.
    Open,
    /// The heuristic parameters too are those for a defence.
    Defence,
}

/// Where a node's first proof numbers come from. Those of two guides cannot be compared.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Guide {
    Model,
    Plain,
    Defensive,
}

#[derive(Clone, Copy, Default)]
pub struct Tally {
    defences: f32,
    attacks: f32,
    expects_defence: bool,
}

impl Tally {
    /// A position was solved with so much work.
    pub fn record(&mut self, is_defence: bool, work: u64) {
        *if is_defence { &mut self.defences } else { &mut self.attacks } += (work as f32).sqrt();
    }

    pub fn outlook(&mut self, evaluations: u64, has_model: bool) -> Outlook {
        let doubled_at = 1 << evaluations.max(if has_model { FIRST_TRIAL / 2 } else { FIRST_TRIAL }).ilog2();
        let is_trial = |parts: u64| (doubled_at..doubled_at + doubled_at / parts).contains(&evaluations);
        let share = self.defences / (self.defences + self.attacks + HEAD_START);
        let shares = if has_model { MODELS_SHARES } else { DEFENCE_SHARES };
        self.expects_defence = share >= shares[usize::from(self.expects_defence)];
        match (self.expects_defence, has_model) {
            (true, true) if is_trial(MODEL_TRIAL) => Outlook::Attack,
            (true, _) => Outlook::Defence,
            (false, true) if is_trial(PLAIN_TRIAL) => Outlook::Open,
            (false, false) if share >= OPEN_SHARE || is_trial(PAIR_TRIAL) => Outlook::Open,
            (false, _) => Outlook::Attack,
        }
    }
}
