import Verified.Criteria.Weights
import Verified.Criteria.Potential.Bias
/-! The defender who takes heaviest cells keeps the potential below 1: Erdős and Selfridge (1973), with Beck's bias (1982). -/
namespace Gamecert.Potential

/-- Weights for the attacker's sets, given the stones that it has left.
Its stone multiplies a weight by at most `rise`, and the defender's takes away at least the part `drop`. -/
structure Weighing (g : Game) (attacker : Side) (sets : List (List Nat)) (rise drop : Rat)
    (weight : (left : Nat) → Position → List Nat → Rat) : Prop where
  rises : 1 ≤ rise
  drops : 0 ≤ drop
  nonneg : ∀ left position set, 0 ≤ weight left position set
  attack : ∀ left {position cell}, g.Empty position cell → ∀ set ∈ sets,
    weight left (position.place attacker cell) set ≤
      weight (left + 1) position set + (rise - 1) * if cell ∈ set then weight (left + 1) position set else 0
  defend : ∀ left {position cell}, g.Empty position cell → ∀ set ∈ sets,
    weight left (position.place attacker.other cell) set ≤
      weight left position set + -drop * if cell ∈ set then weight left position set else 0
  won : ∀ left {position : Position}, (∀ c, position attacker c → ¬ position attacker.other c) → g.HasWon position attacker →
    ∃ set ∈ sets, 1 ≤ weight left position set

def cellWeight (sets : List (List Nat)) (weight : List Nat → Rat) (cell : Nat) : Rat :=
  (sets.map fun set => if cell ∈ set then weight set else 0).sum

/-- The potential is below 1 even with `credit` times the heaviest cell added. -/
def Low (g : Game) (sets : List (List Nat)) (weight : Position → List Nat → Rat) (position : Position) (credit : Rat) : Prop :=
  ∃ most, 0 ≤ most ∧ (∀ cell, g.Empty position cell → cellWeight sets (weight position) cell ≤ most) ∧
    (sets.map (weight position)).sum + credit * most < 1

variable {g : Game} {attacker : Side} {sets : List (List Nat)} {rise drop credit credit' : Rat}
  {weight : Nat → Position → List Nat → Rat} {position : Position} {left cell : Nat}

private theorem sum_le {a b c : List Nat → Rat} (k : Rat) (h : ∀ set ∈ sets, a set ≤ b set + k * c set) :
    (sets.map a).sum ≤ (sets.map b).sum + k * (sets.map c).sum := by
  induction sets with
  | nil => simp [Rat.add_zero]
  | cons set sets ih =>
    rw [List.forall_mem_cons] at h
    have := ih h.2; have := h.1
    simp only [List.map_cons, List.sum_cons]; grind

private theorem le_sum {a : List Nat → Rat} (h : ∀ set, 0 ≤ a set) :
    0 ≤ (sets.map a).sum ∧ ∀ set ∈ sets, a set ≤ (sets.map a).sum := by
  induction sets with
  | nil => simp
  | cons set sets ih => have := h set; simp only [List.map_cons, List.sum_cons]; grind

theorem Low.mono {weight} (low : Low g sets weight position credit) (le : credit' ≤ credit) :
    Low g sets weight position credit' := by
  obtain ⟨most, positive, bound, low⟩ := low
  have := Rat.mul_le_mul_of_nonneg_right le positive
  exact ⟨most, positive, bound, by grind⟩

theorem one_le_pow {x : Rat} (h : 1 ≤ x) (n : Nat) : 1 ≤ x ^ n := by
  induction n with
  | zero => simp
  | succ n ih => have := Rat.mul_le_mul_of_nonneg_left h (c := x ^ n) (by grind); rw [Rat.pow_succ]; grind

namespace Weighing
variable (w : Weighing g attacker sets rise drop weight)
include w

theorem not_won (apart : ∀ c, position attacker c → ¬ position attacker.other c) (low : Low g sets (weight left) position 0) :
    ¬ g.HasWon position attacker := fun won => by
  obtain ⟨set, m, heavy⟩ := w.won left apart won
  obtain ⟨most, -, -, low⟩ := low
  have := (le_sum (w.nonneg left position)).2 set m
  grind

theorem low_attack {n : Nat} (empty : g.Empty position cell)
    (low : Low g sets (weight (left + 1)) position (rise ^ (n + 1) - 1)) :
    Low g sets (weight left) (position.place attacker cell) (rise ^ n - 1) := by
  obtain ⟨most, positive, bound, low⟩ := low
  have rises := w.rises
  refine ⟨rise * most, Rat.mul_nonneg (by grind) positive, fun c e => ?_, ?_⟩
  · have : cellWeight sets (weight left (position.place attacker cell)) c ≤
        cellWeight sets (weight (left + 1) position) c + (rise - 1) * cellWeight sets (weight (left + 1) position) c :=
      sum_le _ fun set m => by
        have := w.attack left empty set m
        have := Rat.mul_le_mul_of_nonneg_right rises (w.nonneg (left + 1) position set)
        by_cases inside : c ∈ set <;> by_cases taken : cell ∈ set <;> simp only [inside, taken, if_true, if_false] at * <;> grind
    have := Rat.mul_le_mul_of_nonneg_left (bound c (Game.empty_place.1 e).1) (c := rise) (by grind)
    grind
  · have : (sets.map (weight left (position.place attacker cell))).sum ≤
        (sets.map (weight (left + 1) position)).sum + (rise - 1) * cellWeight sets (weight (left + 1) position) cell :=
      sum_le _ (w.attack left empty)
    have := Rat.mul_le_mul_of_nonneg_left (bound cell empty) (c := rise - 1) (by grind)
    rw [Rat.pow_succ] at low; grind

theorem low_defend (room : 0 < g.empties position) (positive : 0 ≤ credit) (low : Low g sets (weight left) position credit) :
    ∃ cell, g.Empty position cell ∧ Low g sets (weight left) (position.place attacker.other cell) (credit + drop) := by
  obtain ⟨most, -, bound, low⟩ := low
  obtain ⟨best, empty, heaviest⟩ := Weights.exists_heaviest (cellWeight sets (weight left position)) room
  refine ⟨best, empty, cellWeight sets (weight left position) best, (le_sum fun set => ?_).1, fun c e => ?_, ?_⟩
  · have := w.nonneg left position set; grind
  · have : cellWeight sets (weight left (position.place attacker.other best)) c ≤
        cellWeight sets (weight left position) c + 0 * _ :=
      sum_le (c := fun _ => 0) _ fun set m => by
        have := w.defend left empty set m
        have := Rat.mul_nonneg w.drops (w.nonneg left position set)
        by_cases inside : c ∈ set <;> by_cases taken : best ∈ set <;> simp only [inside, taken, if_true, if_false] at * <;> grind
    have := heaviest c (Game.empty_place.1 e).1
    grind
  · have : (sets.map (weight left (position.place attacker.other best))).sum ≤
        (sets.map (weight left position)).sum + -drop * cellWeight sets (weight left position) best :=
      sum_le _ (w.defend left empty)
    have := Rat.mul_le_mul_of_nonneg_left (bound best empty) positive
    grind

/-- The credit pays for the rest of the attacker's run, and each stone of the defender's earns `drop` towards the next. -/
theorem not_race {p q run gap : Nat} {turns : List Side} (n : Nat) (pays : rise ^ p - 1 ≤ q * drop) (positive : 0 < p)
    (biased : Biased attacker p q turns run gap) (room : turns.length ≤ g.empties position)
    (stones : (turns.take n).count attacker ≤ left) (apart : ∀ c, position attacker c → ¬ position attacker.other c)
    (low : Low g sets (weight left) position (if gap = 0 then rise ^ (p - run) - 1 else gap * drop)) :
    ¬ g.Race attacker (turns.take n) (fun _ => True) position := by
  have earned (run gap : Nat) : gap * drop ≤ (if gap = 0 then rise ^ (p - run) - 1 else gap * drop) := by
    have := one_le_pow w.rises (p - run)
    split <;> simp [*]; grind
  have nonneg (gap : Nat) : 0 ≤ gap * drop := Rat.mul_nonneg Rat.natCast_nonneg w.drops
  induction turns generalizing n position left run gap with
  | nil => rw [List.take_nil]; exact w.not_won apart ((low.mono (earned ..)).mono (nonneg _))
  | cons mover turns ih =>
    have notWon := w.not_won apart ((low.mono (earned ..)).mono (nonneg _))
    cases n with
    | zero => exact notWon
    | succ n =>
    have next {side cell} (empty : g.Empty position cell) : turns.length ≤ g.empties (position.place side cell) ∧
        ∀ c, position.place side cell attacker c → ¬ position.place side cell attacker.other c := by
      have := Game.empties_place (side := side) empty
      have := empty.2 attacker; have := empty.2 attacker.other
      rw [List.length_cons] at room
      exact ⟨by omega, fun c => by have := apart c; have := @Side.other_ne attacker; simp only [Position.place_apply]; grind⟩
    simp only [List.take_succ_cons, Game.Race, notWon, false_or, Biased] at stones biased ⊢
    rintro ⟨-, race⟩
    by_cases moves : mover = attacker
    · subst moves
      rw [List.count_cons_self] at stones
      obtain ⟨left, rfl⟩ : ∃ fewer, left = fewer + 1 := ⟨left - 1, by omega⟩
      rw [if_pos rfl] at race
      obtain ⟨cell, empty, -, race⟩ := race
      obtain ⟨run, biased, low⟩ : ∃ run, Biased mover p q turns run 0 ∧
          Low g sets (weight (left + 1)) position (rise ^ (p - run + 1) - 1) := by
        rw [if_neg (by simp)] at biased
        by_cases zero : gap = 0 <;> simp only [zero, if_true, if_false] at biased low
        · exact ⟨_, biased.2, by rwa [show p - (run + 1) + 1 = p - run by omega]⟩
        · refine ⟨_, biased.2, low.mono ?_⟩
          rw [Nat.sub_add_cancel positive]
          exact Rat.le_trans pays (Rat.mul_le_mul_of_nonneg_right (Rat.natCast_le_natCast.2 biased.1) w.drops)
      exact ih n biased (next empty).1 (Nat.le_of_succ_le_succ stones) (next empty).2 (w.low_attack empty low) race
    · rw [if_neg moves] at race
      rw [if_pos moves] at biased
      rw [List.count_cons_of_ne moves] at stones
      obtain rfl := Side.eq_other.2 moves
      obtain ⟨cell, empty, low⟩ := w.low_defend (Nat.lt_of_lt_of_le (Nat.succ_pos _) room) (nonneg gap) (low.mono (earned ..))
      exact ih n biased (next empty).1 stones (next empty).2 (low.mono (by simp [Rat.add_mul])) (race cell empty trivial)

end Weighing
end Gamecert.Potential
