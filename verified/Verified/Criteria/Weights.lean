import Verified.Criteria.Start
/-! Sets with weights, and the heaviest cell, for both potential criteria. -/
namespace Gamecert.Weights

/-- The weight 1. Weights are counted in units of 2^-80. -/
def one : Nat := 2 ^ 80

def total (weighed : List (List Nat × Nat)) : Nat := weighed.foldl (· + ·.2) 0

theorem total_eq {weighed} : total weighed = (weighed.map (·.2)).sum := by
  rw [List.sum_eq_foldl_nat, List.foldl_map, total]

def addTo (weight : Nat) (sums : Array Nat) (cells : List Nat) : Array Nat :=
  cells.foldl (fun sums cell => sums.modify cell (· + weight)) sums

@[simp] theorem size_addTo {weight sums cells} : (addTo weight sums cells).size = sums.size := by
  induction cells generalizing sums <;> simp_all [addTo]

theorem getD_addTo {weight cells cell} {sums : Array Nat} (h : cell < sums.size) :
    (addTo weight sums cells).getD cell 0 = sums.getD cell 0 + weight * cells.count cell := by
  induction cells generalizing sums with
  | nil => rfl
  | cons c cells ih =>
    refine (ih (sums := sums.modify c (· + weight)) (by simpa using h)).trans ?_
    simp only [Array.getD_eq_getD_getElem?, Array.getElem?_modify, List.count_cons]; grind

theorem le_foldl_max (f : Nat → Nat) (cells : List Nat) (first : Nat) :
    first ≤ cells.foldl (max · <| f ·) first ∧ ∀ cell ∈ cells, f cell ≤ cells.foldl (max · <| f ·) first := by
  induction cells generalizing first with
  | nil => simp
  | cons c cells ih => have := ih (max first (f c)); simp only [List.foldl_cons]; grind

private def heaviestSum (s : Start) (weighed : List (List Nat × Nat)) : Nat :=
  let sums := weighed.foldl (fun sums set => addTo set.2 sums set.1) (.replicate s.owners.size 0)
  (List.range s.owners.size).foldl (fun most cell => max most (if (s.owner cell).isNone then sums.getD cell 0 else 0)) 0

/-- The weight of the heaviest empty cell. Sums are kept in the largest common unit, as small numbers need no allocation. -/
def heaviest (s : Start) (weighed : List (List Nat × Nat)) : Nat :=
  let unit := weighed.foldr (·.2.gcd ·) 0
  unit * heaviestSum s (weighed.map fun set => (set.1, set.2 / unit))

variable {s : Start} {cell : Nat}

theorem empty_iff : s.game.Empty s.position cell ↔ cell < s.game.names.size ∧ s.owner cell = none := by
  simp [Game.Empty, Start.position, Option.eq_none_iff_forall_ne_some]

private theorem le_heaviestSum (ok : s.Ok) (empty : s.game.Empty s.position cell) (weighed) :
    (weighed.map fun set => if cell ∈ set.1 then set.2 else 0).sum ≤ heaviestSum s weighed := by
  rw [empty_iff, ← ok.size] at empty
  have added (sums : Array Nat) (h : cell < sums.size) :
      sums.getD cell 0 + (weighed.map fun set => if cell ∈ set.1 then set.2 else 0).sum ≤
        (weighed.foldl (fun sums set => addTo set.2 sums set.1) sums).getD cell 0 := by
    induction weighed generalizing sums with
    | nil => simp
    | cons set weighed ih =>
      refine Nat.le_trans ?_ (ih (addTo set.2 sums set.1) (by simpa using h))
      rw [getD_addTo h, List.map_cons, List.sum_cons]; split
      · have := Nat.le_mul_of_pos_right set.2 (List.count_pos_iff.2 ‹_›); omega
      · omega
  refine Nat.le_trans ?_ ((le_foldl_max _ _ _).2 cell (List.mem_range.2 empty.1))
  rw [if_pos (by simp [empty.2])]
  exact Nat.le_trans (Nat.le_add_left ..) (added _ (by simpa using empty.1))

theorem le_heaviest (ok : s.Ok) (empty : s.game.Empty s.position cell) (weighed) :
    (weighed.map fun set => if cell ∈ set.1 then set.2 else 0).sum ≤ heaviest s weighed := by
  have scaled (unit) (divides : unit ∣ weighed.foldr (·.2.gcd ·) 0) :
      (weighed.map fun set => if cell ∈ set.1 then set.2 else 0).sum =
        unit * ((weighed.map fun set => (set.1, set.2 / unit)).map fun set => if cell ∈ set.1 then set.2 else 0).sum := by
    induction weighed with
    | nil => rfl
    | cons set weighed ih =>
      rw [List.foldr_cons, Nat.dvd_gcd_iff] at divides
      simp only [List.map_cons, List.sum_cons, Nat.mul_add, ← ih divides.2]
      split <;> simp [Nat.mul_div_cancel' divides.1]
  rw [scaled _ (Nat.dvd_refl _)]
  exact Nat.mul_le_mul_left _ (le_heaviestSum ok empty _)

theorem exists_heaviest {g : Game} {position : Position} (weight : Nat → Rat) (room : 0 < g.empties position) :
    ∃ best, g.Empty position best ∧ ∀ cell, g.Empty position cell → weight cell ≤ weight best := by
  have below (n : Nat) : ∃ best, g.Empty position best ∧ ∀ cell < n, g.Empty position cell → weight cell ≤ weight best := by
    induction n with
    | zero => simpa using Game.exists_empty room
    | succ n ih =>
      obtain ⟨best, empty, most⟩ := ih
      by_cases h : g.Empty position n ∧ weight best ≤ weight n
      · exact ⟨n, h.1, by grind⟩
      · exact ⟨best, empty, by grind⟩
  exact (below g.names.size).imp fun _ h => ⟨h.1, fun cell empty => h.2 cell empty.1 empty⟩

theorem count_insert {X Y : Cells} {set : List Nat} (distinct : set.Nodup) (new : ¬ X cell) (h : ∀ c, Y c ↔ X c ∨ c = cell) :
    count Y set = count X set + if cell ∈ set then 1 else 0 := by
  induction set with
  | nil => simp
  | cons c set ih => simp only [count_cons]; grind

end Gamecert.Weights
