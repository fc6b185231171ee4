import Verified.Criteria.Weights
/-! The pair degree: the most sets through any two cells. -/
namespace Gamecert.PairDegree
open Weights

/-- Enters, at each cell of an ascending set, the cells that follow it. -/
private def enter (later : Array (List (List Nat))) : List Nat → Array (List (List Nat))
  | [] => later
  | cell :: rest => enter (later.modify cell (rest :: ·)) rest

/-- Raises `most` to the number of times that any cell is in `lists`. The counters are 0 before and after. -/
private def meet : Array Nat × Nat → (lists : List (List Nat)) → Array Nat × Nat
  | (counters, most), lists =>
    let counters := lists.foldl (addTo 1) counters
    let most := lists.foldl (List.foldl fun most cell => max most (counters.getD cell 0)) most
    (lists.foldl (List.foldl (·.setIfInBounds · 0)) counters, most)

/-- It takes the sum of the squares of the sets' sizes in time. -/
def degree (sets : List (List Nat)) (cellCount : Nat) : Nat :=
  ((sets.foldl enter (.replicate cellCount [])).toList.foldl meet (.replicate cellCount 0, 0)).2

variable {x y : Nat} {later : Array (List (List Nat))}

private theorem size_enter {set} : (enter later set).size = later.size := by
  induction set generalizing later <;> simp [enter, *]

private theorem count_enter {set : List Nat} (less : x < y) (exist : x < later.size) (ascending : set.Pairwise (· < ·)) :
    (later.getD x []).flatten.count y + (if x ∈ set ∧ y ∈ set then 1 else 0) ≤ ((enter later set).getD x []).flatten.count y := by
  induction set generalizing later with
  | nil => simp [enter]
  | cons cell rest ih =>
    rw [List.pairwise_cons] at ascending
    refine Nat.le_trans ?_ (ih (later := later.modify cell (rest :: ·)) (by simpa using exist) ascending.2)
    have : (later.modify cell (rest :: ·)).getD x [] = if cell = x then rest :: later.getD x [] else later.getD x [] := by
      simp only [Array.getD_eq_getD_getElem?, Array.getElem?_modify]; grind
    have positive := @List.count_pos_iff _ _ _ y rest
    have first := ascending.1 x
    rw [this]; clear this ih ascending
    by_cases same : cell = x <;>
      simp only [same, if_true, if_false, List.flatten_cons, List.count_append, List.mem_cons] <;> grind

private theorem count_enterAll {sets : List (List Nat)} (less : x < y) (exist : x < later.size)
    (ascending : ∀ set ∈ sets, set.Pairwise (· < ·)) :
    (later.getD x []).flatten.count y + sets.countP (fun set => x ∈ set ∧ y ∈ set) ≤
      ((sets.foldl enter later).getD x []).flatten.count y := by
  induction sets generalizing later with
  | nil => simp
  | cons set sets ih =>
    rw [List.forall_mem_cons] at ascending
    have := ih (later := enter later set) (by rwa [size_enter]) ascending.2
    have := count_enter less exist ascending.1
    simp only [List.foldl_cons, List.countP_cons, decide_eq_true_eq]; omega

private theorem meet_spec (state : Array Nat × Nat) (lists) (exist : y < state.1.size) :
    y < (meet state lists).1.size ∧ state.2 ≤ (meet state lists).2 ∧ lists.flatten.count y ≤ (meet state lists).2 := by
  obtain ⟨counters, most⟩ := state
  have added : lists.foldl (addTo 1) counters = addTo 1 counters lists.flatten := List.foldl_flatten.symm
  have cleared (cells : List Nat) (counters : Array Nat) : (cells.foldl (·.setIfInBounds · 0) counters).size = counters.size := by
    induction cells generalizing counters <;> simp [*]
  simp only [meet, added, ← List.foldl_flatten, cleared, size_addTo]
  refine ⟨exist, (le_foldl_max ..).1, ?_⟩
  by_cases m : y ∈ lists.flatten
  · refine Nat.le_trans ?_ ((le_foldl_max ..).2 y m)
    rw [getD_addTo exist]; omega
  · rw [List.count_eq_zero.2 m]; omega

private theorem meetAll_spec (all : List (List (List Nat))) (state : Array Nat × Nat) (exist : y < state.1.size) :
    state.2 ≤ (all.foldl meet state).2 ∧ ∀ lists ∈ all, lists.flatten.count y ≤ (all.foldl meet state).2 := by
  induction all generalizing state with
  | nil => simp
  | cons lists all ih =>
    obtain ⟨exist, more, counted⟩ := meet_spec state lists exist
    obtain ⟨le, rest⟩ := ih _ exist
    exact ⟨Nat.le_trans more le, List.forall_mem_cons.2 ⟨Nat.le_trans counted le, rest⟩⟩

theorem le_degree {sets : List (List Nat)} {cellCount} (ascending : ∀ set ∈ sets, set.Pairwise (· < ·))
    (differ : x ≠ y) (hx : x < cellCount) (hy : y < cellCount) :
    sets.countP (fun set => x ∈ set ∧ y ∈ set) ≤ degree sets cellCount := by
  have ordered {x y} (less : x < y) (exist : y < cellCount) :
      sets.countP (fun set => x ∈ set ∧ y ∈ set) ≤ degree sets cellCount := by
    refine Nat.le_trans (Nat.le_of_add_left_le
      (count_enterAll (later := .replicate cellCount []) less (by simp; omega) ascending)) ?_
    rw [degree]
    generalize sets.foldl enter _ = later
    by_cases inside : x < later.size
    · exact (meetAll_spec _ _ (by simpa using exist)).2 _ (by simp [inside])
    · simp [inside]
  rcases Nat.lt_or_gt_of_ne differ with less | less
  · exact ordered less hy
  · simpa only [and_comm] using ordered less hx

end Gamecert.PairDegree
