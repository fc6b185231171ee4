import Verified.Criteria.PairDegree.Degree
import Verified.Criteria.PairDegree.Strategy
/-! Beck's criterion for Maker: many sets, of which few pass through any two cells. -/
namespace Gamecert
open Weights PairDegree

private def missing (s : Start) (set : List Nat) : List Nat := set.filter (s.owner · |>.isNone)

/-- Maker may ignore the sets that are too long for an exact weight. -/
private def live (s : Start) (sets : List (List Nat)) : List (List Nat) :=
  sets.filter fun set => set.all (s.owner · ≠ some .breaker) && set.countP (s.owner · |>.isNone) ≤ 80

/-- Requires P > w + d(b - 1)/4, where P is the weight of the live sets, w that of the heaviest cell, d the pair degree
and b the number of Breaker's turns. -/
def Start.requireHighPotential (s : Start) : Checked Unit := do
  let sets ← expect (s.game.setsOf .maker) "the criterion does not serve this goal"
  let lacking := (live s sets).map (missing s)
  let weighed := lacking.map fun set => (set, one >>> set.length)
  let drain := one / 4 * degree lacking s.owners.size * (s.turns.count .breaker - 1)
  require (drain + heaviest s weighed < total weighed) "the potential could fall to 0"

variable {s : Start} {sets : List (List Nat)} {set : List Nat}

private theorem mem_missing {cell} (empty : s.game.Empty s.position cell) : cell ∈ missing s set ↔ cell ∈ set := by
  simp [missing, (empty_iff.1 empty).2]

private theorem count_empty (ok : s.Ok) (m : set ∈ s.game.lists) :
    count (s.game.Empty s.position) set = set.countP (s.owner · |>.isNone) :=
  count_eq_countP fun cell inside => by simp [empty_iff, ok.valid.exist set m cell inside]

private theorem weight_live (ok : s.Ok) (goal : s.game.setsOf .maker = some sets) (m : set ∈ live s sets) :
    weight s.game s.position set = one >>> (missing s set).length := by
  simp only [live, List.mem_filter, Bool.and_eq_true, List.all_eq_true, decide_eq_true_eq] at m
  rw [weight, if_pos (by exact m.2.1), count_empty ok (Game.mem_lists_of_setsOf goal m.1), List.countP_eq_length_filter, missing]

private theorem sparse_live (ok : s.Ok) (goal : s.game.setsOf .maker = some sets) :
    Sparse s.game (live s sets) (degree ((live s sets).map (missing s)) s.owners.size) s.position := by
  have listed {set} (m : set ∈ live s sets) := Game.mem_lists_of_setsOf goal (List.mem_filter.1 m).1
  refine ⟨ok.valid, ⟨sets, ?_, fun _ m => (List.mem_filter.1 m).1⟩, fun set m => ?_, fun x y ex ey differ => ?_⟩
  · simp only [Game.setsOf] at goal; split at goal <;> simp_all
  · rw [count_empty ok (listed m)]
    exact of_decide_eq_true (Bool.and_eq_true .. ▸ (List.mem_filter.1 m).2).2
  · refine Nat.le_trans ?_ (le_degree ?_ differ (ok.size ▸ ex.1) (ok.size ▸ ey.1))
    · simp [Function.comp_def, mem_missing ex, mem_missing ey]
    · exact List.forall_mem_map.2 fun set m => (ok.valid.ascending set (listed m)).filter _

theorem Start.highPotential_sound {s : Start} (ok : s.Ok) (offence : s.IsOffence) (single : s.SingleTurns)
    (h : s.requireHighPotential = .ok ()) : s.Forced none := by
  simp only [requireHighPotential, bind_ok, expect_ok, require_ok] at h
  obtain ⟨sets, goal, high⟩ := h
  intro n all
  rw [List.take_of_length_le (by simpa using all)]
  have rounds : s.turns.count .breaker - 1 = s.turns.tail.count .breaker := by
    have := offence.maker ▸ ok.loserFirst
    rcases turns : s.turns with _ | ⟨_ | _, _⟩ <;> simp [turns] at this ⊢
  generalize same : ((live s sets).map (missing s)).map (fun set => (set, one >>> set.length)) = weighed at high
  have summed : total weighed = potential s.game (live s sets) s.position := by
    rw [total_eq, ← same, List.map_map, List.map_map]
    exact congrArg _ (List.map_congr_left fun set m => (weight_live ok goal m).symm)
  rw [rounds, summed] at high
  refine (sparse_live ok goal).race offence.noRace offence.fills
    (by simpa only [SingleTurns, offence.maker, Side.other_maker] using single) (by omega) fun _ cell empty => ?_
  have : cellWeight s.game (live s sets) s.position cell = (weighed.map fun set => if cell ∈ set.1 then set.2 else 0).sum := by
    rw [← same, List.map_map, List.map_map]
    exact congrArg _ (List.map_congr_left fun set m => by simp [weight_live ok goal m, mem_missing empty])
  have := le_heaviest ok empty weighed
  omega

end Gamecert
