//! Which side the search expects to win, going by the positions that it has solved, and so what guides it.
//!
//! What shortens the defender's proofs lengthens the search for the attacker's. On its way to a win for the attacker, a
//! proof-number search finishes almost no defence, so a few finished ones are a sign to change over.
//!
//! Any guide has blind spots, and the time that one costs has a heavy tail. So the others get regular turns, as in the
//! portfolios of Gomes and Selman ("Algorithm portfolios", 2001). Each guide keeps its own proof numbers, and all share
//! the lemmas.

/// The defender's shares of the wins at which the outlook changes.
const OPEN_SHARE: f32 = 0.005;
const DEFENCE_SHARE: f32 = 0.3;
/// A defence is expected until its share falls below this.
const LASTING_SHARE: f32 = 0.25;
/// The model finds narrow wins where most moves fail, so it keeps a fair part of the time up to this share.
const CLEAR_SHARE: f32 = 0.7;
/// What the attacker is credited with at the start, so that one small defence proves nothing.
const HEAD_START: f32 = 30.0;
/// From this many evaluations on, each doubling of their number starts with trials.
const FIRST_TRIAL: u64 = 1 << 13;
/// The part of a doubling that a trial takes: of committed pairs, and of an attack when a defence is likely or clear.
const PAIR_TRIAL: f32 = 1.0 / 16.0;
const ATTACK_TRIALS: [f32; 2] = [0.15, 0.02];

#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Outlook {
    #[default]
    Attack,
    /// An attack without the model.
    PlainAttack,
    /// The defender may commit to pairs.
    Open,
    /// The heuristic parameters too are those for a defence.
    Defence,
    /// As a defence, in any game of sets, for the regions of a cut.
    Region,
}

impl Outlook {
    /// On a wide board, every other thread takes the guide that is not having its turn.
    pub fn for_second_thread(self, evaluations: u64) -> Outlook {
        match self {
            Outlook::Attack if evaluations >= FIRST_TRIAL / 2 => Outlook::PlainAttack,
            Outlook::PlainAttack | Outlook::Open => Outlook::Attack,
            other => other,
        }
    }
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
        let share = self.defences / (self.defences + self.attacks + HEAD_START);
        self.expects_defence = share >= if self.expects_defence { LASTING_SHARE } else { DEFENCE_SHARE };
        // How far the present doubling has come, from 0 to 1.
        let progress = match evaluations.max(1) {
            ..FIRST_TRIAL => 1.0,
            count => count as f32 / (1u64 << count.ilog2()) as f32 - 1.0,
        };
        let trial = ATTACK_TRIALS[usize::from(share >= CLEAR_SHARE)];
        match (self.expects_defence, has_model) {
            (true, true) if progress < trial => Outlook::Attack,
            (true, true) if progress < 2.0 * trial => Outlook::PlainAttack,
            (true, _) => Outlook::Defence,
            (false, true) if progress >= 0.5 => Outlook::Attack,
            (false, _) if share >= OPEN_SHARE || progress < PAIR_TRIAL => Outlook::Open,
            (false, true) => Outlook::PlainAttack,
            (false, false) => Outlook::Attack,
        }
    }
}
