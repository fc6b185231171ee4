import Verified.Game.Race
import Verified.Game.Validate
/-! A Maker-Breaker game that plays to a full board is won by exactly one side (Zermelo's argument). -/
namespace Gamecert.Game
variable {g : Game}

/-- Only the cells in the goal's lists matter. -/
private theorem reached_of_lists {goal : Goal} {M M' B : Cells} (h : goal.Reached M B)
    (more : ∀ list ∈ goal.lists, ∀ c ∈ list, M c → M' c) : goal.Reached M' B := by
  cases goal with
  | fill sets => exact h.imp fun set h => ⟨h.1, fun c m => more set h.1 c m (h.2 c m)⟩
  | share sets p q => exact h.imp fun set h => ⟨h.1, Nat.le_trans h.2 (Nat.mul_le_mul_left _ (count_mono (more set h.1)))⟩
  | lead sets m => exact h.imp fun set h => ⟨h.1, Nat.le_trans h.2.1 (count_mono (more set h.1)), h.2.2⟩
  | connect hubs terminals =>
    have key {all : List (List Nat)} {a b} (more : ∀ list ∈ all, ∀ c ∈ list, M c → M' c) (path : Joined all M a b) :
        Joined all M' a b := by
      induction path with
      | stay => exact .stay _
      | step cell _ own inB inC ih => exact .step cell ih (more _ (by grind) cell inB own) inB inC
    exact fun a ha b hb => key more (h a ha b hb)

private theorem won_of_full {position} (v : g.Valid) (weak : g.breakerSets = none) (full : g.empties position = 0)
    (h : ¬ g.HasWon position .maker) : g.HasWon position .breaker := by
  simp only [HasWon, weak] at h ⊢
  refine fun reached => h (reached_of_lists reached fun list m cell inList notBreaker => ?_)
  refine Classical.byContradiction fun notMaker => ?_
  exact empties_eq_zero.1 full cell ⟨v.exist list (by simp [lists, m]) cell inList, fun side => by cases side <;> assumption⟩

private theorem race_breaker_iff {turns allowed} {position : Position} (v : g.Valid) (weak : g.breakerSets = none)
    (apart : ∀ cell, position .maker cell → ¬ position .breaker cell) (full : g.empties position = turns.length) :
    g.Race .breaker turns allowed position ↔ ¬ g.Race .maker turns allowed position := by
  induction turns generalizing allowed position with
  | nil => exact ⟨fun breaker maker => not_both_won_of_apart weak apart ⟨maker, breaker⟩, won_of_full v weak full⟩
  | cons mover turns ih =>
    have next (cell) (empty : g.Empty position cell) := ih (allowed := fun _ => True) (position := position.place mover cell)
      (by have := empty.2 .maker; have := empty.2 .breaker; grind)
      (by have := empties_place (side := mover) empty; simp only [List.length_cons] at full; omega)
    have := not_both_won_of_apart weak apart
    clear ih
    cases mover <;> simp only [Race, Side.other, reduceCtorEq, if_true, if_false] <;> grind

/-- The bound on Breaker's moves must leave it all its turns. -/
theorem canWin_breaker_iff {within} (v : g.Valid) (weak : g.breakerSets = none) (full : g.playLength = g.freeCount)
    (all : g.turnsAmong .breaker g.freeCount = g.turnsWithin .breaker within) :
    g.CanWin .breaker within ↔ ¬ g.CanWin .maker none := by
  rw [canWin_iff_race v (Nat.le_refl _) all, canWin_iff_race v (Nat.le_refl _) (by rw [turnsWithin, full])]
  exact race_breaker_iff v weak v.apart (by simp [v.empties_start])

end Gamecert.Game
