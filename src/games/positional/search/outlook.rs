//! Which side one thread expects to win, going by the positions that it has solved.
//!
//! What shortens the defender's proofs lengthens the search for the attacker's. On its way to a win for the attacker, a
//! proof-number search finishes almost no defence, so a few finished ones are a sign to change over.

/// The defender's shares of the wins at which the outlook changes.
const OPEN_SHARE: f32 = 0.005;
const DEFENCE_SHARE: f32 = 0.3;
/// The model is given up later, since it finds narrow wins where most moves fail.
const MODELS_SHARE: f32 = 0.5;
/// A defence is expected until its share falls below this. Each change makes the nodes anew.
const LASTING_SHARE: f32 = 0.25;
/// What the attacker is credited with at the start, so that one small defence proves nothing.
const HEAD_START: f32 = 30.0;
/// From this many evaluations on, each doubling of their number starts with a trial, which takes one part in so many.
const FIRST_TRIAL: u64 = 1 << 14;
const TRIAL_PARTS: u64 = 16;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Outlook {
    Attack,
    /// The defender may commit to pairs.
    Open,
    /// The heuristic parameters too are those for a defence.
    Defence,
}

#[derive(Clone, Copy, Default)]
pub struct Tally {
    defences: f32,
    attacks: f32,
}

impl Tally {
    /// A position was solved with so much work.
    pub fn record(&mut self, is_defence: bool, work: u64) {
        *if is_defence { &mut self.defences } else { &mut self.attacks } += (work as f32).sqrt();
    }

    pub fn outlook(&self, evaluations: u64, earlier: Outlook, uses_model: bool) -> Outlook {
        let doubled_at = 1 << evaluations.max(FIRST_TRIAL).ilog2();
        let is_trial = (doubled_at..doubled_at + doubled_at / TRIAL_PARTS).contains(&evaluations);
        let defence_share = match earlier {
            Outlook::Defence => LASTING_SHARE,
            _ if uses_model => MODELS_SHARE,
            _ => DEFENCE_SHARE,
        };
        match self.defences / (self.defences + self.attacks + HEAD_START) {
            share if share >= defence_share => Outlook::Defence,
            share if share >= OPEN_SHARE || is_trial => Outlook::Open,
            _ => Outlook::Attack,
        }
    }
}
