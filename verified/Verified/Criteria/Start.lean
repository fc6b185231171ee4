import Verified.Data.Checked
import Verified.Game.Claim
/-! The position at which a criterion is judged, and the two things that a criterion can show there. -/
namespace Gamecert

/-- The position after the winner's opening. -/
structure Start where
  game : Game
  claim : Claim
  owners : Array (Option Side)
  /-- The turns to come, as far as they can matter. -/
  turns : List Side
  /-- The attacker's stones that the task still allows. -/
  stonesLeft : Nat

namespace Start
variable (s : Start)

@[inline] def owner (cell : Nat) : Option Side := s.owners.getD cell none

def position : Position := fun side cell => s.owner cell = some side

structure Ok : Prop where
  valid : s.game.Valid
  size : s.owners.size = s.game.names.size
  placed : ∀ side, ∀ cell ∈ s.game.placed side, s.owner cell = some side
  room : s.turns.length ≤ s.game.empties s.position
  loserFirst : s.turns.head? ≠ some s.claim.winner

/-- The loser never moves twice running. -/
def SingleTurns : Prop := ∀ i, s.turns[i]? = some s.claim.winner.other → s.turns[i + 1]? ≠ some s.claim.winner.other

/-- The winner defends, against an attacker who does not win by blocking. -/
structure IsDefence : Prop where
  defends : s.claim.winner = s.claim.attacker.other
  noBlocking : s.claim.attacker = .breaker → s.game.breakerSets.isSome

/-- The winner is Maker, and Breaker has no set to fill. -/
structure IsOffence : Prop where
  maker : s.claim.winner = .maker
  noRace : s.game.breakerSets.getD [] = []
  fills : s.turns.length = s.game.empties s.position

structure Defended : Prop where
  /-- The defender's opening would come too late for a lead that is there already. -/
  before : ¬ s.game.HasWon (fun side => if side = s.claim.attacker then s.position side else s.game.start side) s.claim.attacker
  after : ∀ n, (s.turns.take n).count s.claim.attacker ≤ s.stonesLeft →
    ¬ s.game.Race s.claim.attacker (s.turns.take n) (fun _ => True) s.position

/-- Maker gets the goal by the last turn, and by the time it has placed `stones` more if that is given. -/
def Forced (stones : Option Nat) : Prop :=
  ∀ n, (s.turns.length ≤ n ∨ ∃ k, stones = some k ∧ k ≤ (s.turns.take n).count .maker) →
    s.game.Race .maker (s.turns.take n) (fun _ => True) s.position

end Start
end Gamecert
