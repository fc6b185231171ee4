import Verified.Criteria.Weights
/-! Maker, who takes heaviest cells, keeps the potential above 0: Beck (1981). -/
namespace Gamecert.PairDegree
open Weights

open Classical in
/-- A live set that lacks `n` cells weighs 2^-n. -/
noncomputable def weight (g : Game) (position : Position) (set : List Nat) : Nat :=
  if ∀ cell ∈ set, ¬ position .breaker cell then one >>> count (g.Empty position) set else 0

noncomputable def potential (g : Game) (sets : List (List Nat)) (position : Position) : Nat := (sets.map (weight g position)).sum

noncomputable def cellWeight (g : Game) (sets : List (List Nat)) (position : Position) (cell : Nat) : Nat :=
  (sets.map fun set => if cell ∈ set then weight g position set else 0).sum

/-- Some of Maker's sets, short enough for exact weights, and with at most `degree` through any two empty cells. -/
structure Sparse (g : Game) (sets : List (List Nat)) (degree : Nat) (position : Position) : Prop where
  valid : g.Valid
  goal : ∃ all, g.goal = .fill all ∧ sets ⊆ all
  short : ∀ set ∈ sets, count (g.Empty position) set ≤ 80
  pairs : ∀ x y, g.Empty position x → g.Empty position y → x ≠ y → sets.countP (fun set => x ∈ set ∧ y ∈ set) ≤ degree

variable {g : Game} {sets : List (List Nat)} {set : List Nat} {degree cell other : Nat} {position : Position}

private theorem sum_le {a b c : List Nat → Nat} (h : ∀ set ∈ sets, a set ≤ b set + c set) :
    (sets.map a).sum ≤ (sets.map b).sum + (sets.map c).sum := by
  induction sets with
  | nil => simp
  | cons set sets ih =>
    rw [List.forall_mem_cons] at h
    have := ih h.2
    simp only [List.map_cons, List.sum_cons]; omega

private theorem sum_add {a b : List Nat → Nat} :
    (sets.map fun set => a set + b set).sum = (sets.map a).sum + (sets.map b).sum := by
  induction sets with
  | nil => rfl
  | cons set sets ih => simp only [List.map_cons, List.sum_cons]; omega

private theorem sum_const (p : List Nat → Prop) [DecidablePred p] (n : Nat) :
    (sets.map fun set => if p set then n else 0).sum = n * sets.countP (p ·) := by
  induction sets with
  | nil => rfl
  | cons set sets ih => by_cases h : p set <;> simp [h, ih, Nat.mul_add, Nat.add_comm]

private theorem count_place (side) (distinct : set.Nodup) (empty : g.Empty position cell) :
    count (g.Empty position) set = count (g.Empty (position.place side cell)) set + if cell ∈ set then 1 else 0 :=
  count_insert distinct (by simp [Game.empty_place]) fun c => by rw [Game.empty_place]; grind

namespace Sparse
variable (sparse : Sparse g sets degree position)
include sparse

theorem place (side cell) : Sparse g sets degree (position.place side cell) :=
  { sparse with
    short := fun set m => Nat.le_trans (count_mono fun _ _ e => (Game.empty_place.1 e).1) (sparse.short set m)
    pairs := fun x y ex ey => sparse.pairs x y (Game.empty_place.1 ex).1 (Game.empty_place.1 ey).1 }

theorem mem_lists (m : set ∈ sets) : set ∈ g.lists := by
  obtain ⟨all, goal, among⟩ := sparse.goal
  simp [Game.lists, goal, Goal.lists, among m]

theorem weight_maker (empty : g.Empty position cell) (m : set ∈ sets) :
    weight g (position.place .maker cell) set = weight g position set + if cell ∈ set then weight g position set else 0 := by
  have short := sparse.short set m
  have doubles : ∀ n < 80, one >>> n = one >>> (n + 1) + one >>> (n + 1) := by decide
  have same : position.place .maker cell .breaker = position .breaker := by funext c; simp
  rw [weight, weight, same]
  rw [count_place .maker (sparse.valid.nodup (sparse.mem_lists m)) empty] at short ⊢
  by_cases inside : cell ∈ set <;> simp only [inside, if_true, if_false, Nat.add_zero] at short ⊢
  split
  · exact doubles _ short
  · rfl

theorem potential_maker (empty : g.Empty position cell) :
    potential g sets (position.place .maker cell) = potential g sets position + cellWeight g sets position cell := by
  rw [potential, List.map_congr_left fun _ => sparse.weight_maker empty, sum_add]; rfl

/-- A set that lacks both cells weighs at most 1/4. -/
theorem cellWeight_maker (empty : g.Empty position cell) (still : g.Empty (position.place .maker cell) other) :
    cellWeight g sets (position.place .maker cell) other ≤ cellWeight g sets position other + one / 4 * degree := by
  have ⟨before, differ⟩ := Game.empty_place.1 still
  refine Nat.le_trans ?_ (Nat.add_le_add_left (Nat.mul_le_mul_left _ (sparse.pairs other cell before empty differ)) _)
  rw [← sum_const fun set => other ∈ set ∧ cell ∈ set]
  refine sum_le fun set m => ?_
  have light (both : other ∈ set ∧ cell ∈ set) : weight g position set ≤ one / 4 := by
    have distinct := sparse.valid.nodup (sparse.mem_lists m)
    rw [weight, count_place .maker distinct empty, count_place .maker distinct still, if_pos both.1, if_pos both.2]
    split
    · rw [Nat.add_assoc, Nat.add_comm, Nat.shiftRight_add]; exact Nat.shiftRight_le (one >>> 2) _
    · omega
  rw [sparse.weight_maker empty m]
  generalize one / 4 = quarter at *
  grind

theorem potential_breaker (empty : g.Empty position cell) :
    potential g sets position ≤ potential g sets (position.place .breaker cell) + cellWeight g sets position cell :=
  sum_le fun set m => by
    split
    · omega
    · have live : (∀ c ∈ set, ¬ position.place .breaker cell .breaker c) ↔ ∀ c ∈ set, ¬ position .breaker c := by grind
      rw [weight, weight, count_place .breaker (sparse.valid.nodup (sparse.mem_lists m)) empty, if_neg ‹cell ∉ set›]
      split
      · rw [if_pos (live.2 ‹_›)]; exact Nat.le_refl _
      · omega

/-- Some set is live, so Maker has the goal with all the cells that are not Breaker's. -/
theorem reached (positive : 0 < potential g sets position) {maker : Cells}
    (rest : ∀ cell < g.names.size, ¬ position .breaker cell → maker cell) : g.goal.Reached maker (position .breaker) := by
  obtain ⟨_, listed, heavy⟩ := List.sum_pos_iff_exists_pos_nat.1 positive
  obtain ⟨set, m, rfl⟩ := List.mem_map.1 listed
  obtain ⟨all, goal, among⟩ := sparse.goal
  rw [weight] at heavy
  split at heavy
  next live =>
    exact goal ▸ ⟨set, among m, fun c inside => rest c (sparse.valid.exist _ (sparse.mem_lists m) c inside) (live c inside)⟩
  next => omega

theorem not_lost (noRace : g.breakerSets.getD [] = []) (positive : 0 < potential g sets position) :
    ¬ g.HasWon position .breaker := by
  simp only [Game.HasWon]; split
  · simp_all
  · exact fun blocked => blocked (sparse.reached positive fun _ _ => id)

/-- Each stone of Breaker's that answers one of Maker's costs at most `degree / 4` on balance.
When Breaker is to move, the potential must also cover any cell that it may take. -/
theorem race {turns : List Side} (noRace : g.breakerSets.getD [] = []) (fills : turns.length = g.empties position)
    (single : ∀ i, turns[i]? = some .breaker → turns[i + 1]? ≠ some .breaker)
    (high : one / 4 * degree * turns.tail.count .breaker < potential g sets position)
    (covers : turns.head? = some .breaker → ∀ cell, g.Empty position cell →
      one / 4 * degree * turns.tail.count .breaker + cellWeight g sets position cell < potential g sets position) :
    g.Race .maker turns (fun _ => True) position := by
  induction turns generalizing position with
  | nil =>
    refine sparse.reached (by omega) fun cell exist notBreakers => Classical.byContradiction fun notMakers => ?_
    exact Game.empties_eq_zero.1 fills.symm cell ⟨exist, fun side => by cases side <;> assumption⟩
  | cons mover turns ih =>
    have next {cell} (side) (empty : g.Empty position cell) := ih (sparse.place side cell)
      (by have := Game.empties_place (side := side) empty; rw [List.length_cons] at fills; omega) fun i => single (i + 1)
    have fewer := Nat.mul_le_mul_left (one / 4 * degree) ((List.tail_sublist turns).count_le .breaker)
    rw [List.tail_cons] at high covers
    refine .inr ⟨sparse.not_lost noRace (by omega), ?_⟩
    cases mover
    · obtain ⟨best, empty, heaviest⟩ :=
        exists_heaviest (g := g) (position := position) (cellWeight g sets position ·) (fills ▸ Nat.succ_pos _)
      have gained := sparse.potential_maker empty
      rw [if_pos rfl]
      refine ⟨best, empty, trivial, next _ empty (by omega) fun head cell still => ?_⟩
      obtain ⟨rest, rfl⟩ := List.head?_eq_some_iff.1 head
      have := sparse.cellWeight_maker empty still
      have := Rat.natCast_le_natCast.1 (heaviest cell (Game.empty_place.1 still).1)
      rw [List.count_cons_self, Nat.mul_succ] at high
      rw [List.tail_cons]; omega
    · rw [if_neg (by decide)]
      refine fun cell empty _ => next _ empty ?_ fun head => absurd (List.head?_eq_getElem? ▸ head) (single 0 rfl)
      have := sparse.potential_breaker empty
      have := covers rfl cell empty
      omega

end Sparse
end Gamecert.PairDegree
