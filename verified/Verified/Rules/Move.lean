import Verified.Lemma.Transfer
import Verified.Rules.Reach
/-! The rules `move` and `narrow`, which change the lemma that they cite. -/
namespace Gamecert

def Goal.isLead : Goal → Bool
  | lead .. => true
  | _ => false

namespace Board

def narrow (b : Board) (own zone : List Nat) (cited : Lemma) : Checked Lemma := do
  b.requireFree (own ++ zone)
  return { cited with own := cited.own.insertAll own, zone := cited.zone.insertAll (own ++ zone) }

/-- The lemma before the side's stone on `cell`. -/
def beforeMove (b : Board) (phase cell : Nat) (after : Lemma) : Lemma :=
  { after with
    phase := some phase
    own := after.own.remove cell
    zone := after.zone.insert cell
    bound := if after.side = b.attacker then after.bound + 1 else after.bound
    needs := match b.family after.side.other with
      | some f => (f.through cell).foldl (·.setIfInBounds · 0) after.needs
      | none => #[] }

def move (b : Board) (phase cell : Nat) (after : Lemma) : Checked Lemma := do
  after.requireFit (← b.mover phase) (b.game.next phase)
  b.requireFree [cell]
  let l := b.beforeMove phase cell after
  -- The move may touch a set in which Maker has its lead already, and then it comes too late.
  require (!(l.side = .breaker && b.game.goal.isLead && b.makerHas (b.free.without l.zone) l.own))
    "Maker may have reached the goal already"
  return l

variable {b : Board} {l cited : Lemma}

theorem narrow_sound {own zone} (ok : b.Ok) (holds : cited.Holds b) (h : b.narrow own zone cited = .ok l) : l.Holds b := by
  simp only [narrow, bind_ok, requireFree_ok, pure_ok, exists_unit, ok.free] at h
  obtain ⟨free, rfl⟩ := h
  have ⟨owned, inside, goal, ends⟩ := holds.toFormed
  refine ⟨⟨by grind, by grind, by grind, ends⟩, fun turn fits depth => ?_⟩
  rw [← Cells.add_none (cells := b.given _)]
  exact Seat.Safe.transfer (l := cited) holds.toFormed (holds.safe turn fits depth) rfl rfl Seat.serves_self (by grind) (by grind)
    (fun goal h => ⟨goal, h, by simp⟩) (by simp) fun f _ i _ Y _ _ overrun => by
      rw [Cells.add_none] at overrun
      exact ⟨overrun.1, fun c m z => overrun.2.1 c m (by simp [z]), overrun.2.2⟩

private theorem getD_cleared (numbers : List Nat) (needs : Array Nat) {i} (h : i ∉ numbers) :
    (numbers.foldl (·.setIfInBounds · 0) needs).getD i 0 = needs.getD i 0 := by
  induction numbers generalizing needs with
  | nil => rfl
  | cons j numbers ih => rw [List.foldl_cons, ih _ (by grind)]; simp only [Array.getD_eq_getD_getElem?]; grind

/-- Only a lead depends on Breaker's stones. -/
private theorem target_indifferent {ends} {M B B' : Cells} (plain : ends = none → b.game.goal.isLead = false)
    (h : b.target .breaker ends M B) : b.target .breaker ends M B' := by
  cases ends with
  | some => exact h
  | none => cases goal : b.game.goal <;> simp_all [target, MakerHas, Goal.Reached, Goal.isLead]

theorem move_sound {phase cell} (ok : b.Ok) (holds : cited.Holds b) (h : b.move phase cell cited = .ok l) : l.Holds b := by
  simp only [move, bind_ok, mover_ok, Lemma.requireFit_ok, requireFree_ok, require_ok, pure_ok, exists_unit, ok.free,
    List.forall_mem_singleton] at h
  obtain ⟨_, ⟨exists_, rfl⟩, ⟨mine, fits⟩, free, inTime, eq⟩ := h
  rw [eq] at inTime
  have ⟨owned, inside, goal, ends⟩ := holds.toFormed
  have side : l.side = cited.side := by rw [← eq]; rfl
  have formed : l.Formed b := by subst eq; constructor <;> simp only [beforeMove] <;> grind
  have taken : l.zone.Has cell := by simp [← eq, beforeMove]
  have after (depth) :
      (b.seat l.side).Safe (b.contest l) depth cited.bound (phase + 1) (Cells.add l.own.Has cell) (b.given l) := by
    rw [← Cells.add_none (cells := b.given _), side]
    refine (holds.safe_next exists_ fits depth).transfer holds.toFormed side (by rw [← eq]; rfl) Seat.serves_self
      (by simp [← eq, beforeMove]; grind) (by simp +contextual [← eq, beforeMove]) (fun goal h => ⟨goal, eq ▸ h, by simp⟩)
        (by simp) ?_
    intro f family i _ Y _ apart overrun
    rw [Cells.add_none] at overrun
    have misses : i ∉ f.through cell := fun m => apart cell (overrun.2.1 cell (by simpa using m) taken) (by simp)
    have need : l.need i = cited.need i := by simp only [← eq, Lemma.need, beforeMove, family, getD_cleared _ _ misses]
    exact ⟨need ▸ overrun.1, fun c m z => overrun.2.1 c m (by simp [← eq, beforeMove, z]), need ▸ overrun.2.2⟩
  have alive : ¬ (b.contest l).lost l.own.Has (b.given l) := by
    have later := (after 1).1
    cases family : b.family l.side.other with
    | some f => rw [contest_race family] at later ⊢; exact later
    | none =>
      rw [contest_plain family, given_plain family] at later ⊢
      cases breaker : l.side <;> rw [breaker] at later family
      · exact later
      refine fun lost => later (target_indifferent (fun ordinary => ?_) lost)
      rw [ordinary] at lost
      have := formed.own
      have := formed.zone
      have := ok.free
      have := makerHas_complete (maker := b.free.without l.zone) (breaker := l.own) ok (.inr family) (by grind) (by grind)
        (b.makerHas_mono lost (by grind) fun _ => id)
      simpa [breaker, this] using inTime
  refine ⟨formed, fun turn fits depth => ?_⟩
  obtain rfl : phase = turn := by simpa [Lemma.Fits, ← eq, beforeMove] using fits
  have bound : l.bound = if l.side = b.attacker then cited.bound + 1 else cited.bound := by rw [← eq]; rfl
  cases depth with
  | zero => trivial
  | succ depth =>
    refine ⟨alive, .inr ?_⟩
    split
    · simp only [seat_side, seat_attacker]; grind
    rw [if_pos (by simp [side, mine])]
    refine ⟨cell, fun c h => Option.some.inj h ▸ ⟨?_, by simp [given, taken]⟩, ?_⟩
    · unfold contest; split <;> simp [race, taken, free]
    · rw [show (b.seat l.side).left l.bound (b.seat l.side).side = cited.bound by simp [Seat.left, bound]; grind]
      exact after depth

end Board
end Gamecert
