import Verified.Definition
/-! Sets of cells as predicates, and counting them. -/
namespace Gamecert

/-- `none` is a pass. -/
def Cells.add (cells : Cells) (move : Option Nat) : Cells := fun c => cells c ∨ move = some c

@[simp, grind =] theorem Cells.add_apply {cells : Cells} {move c} : cells.add move c ↔ cells c ∨ move = some c := Iff.rfl

@[simp] theorem Cells.add_none {cells : Cells} : cells.add none = cells := by funext c; simp

variable {X Y : Cells} {set : List Nat}

@[simp] theorem count_nil : count X [] = 0 := rfl

open Classical in
theorem count_cons {c} : count X (c :: set) = count X set + if X c then 1 else 0 := by
  simp [count, List.countP_cons]

theorem count_eq_countP {p : Nat → Bool} (h : ∀ c ∈ set, p c ↔ X c) : count X set = set.countP p :=
  List.countP_congr fun c m => by simp [h c m]

theorem count_mono (h : ∀ c ∈ set, X c → Y c) : count X set ≤ count Y set :=
  List.countP_mono_left fun c m => by simpa using h c m

theorem count_congr (h : ∀ c ∈ set, X c ↔ Y c) : count X set = count Y set :=
  Nat.le_antisymm (count_mono fun c m => (h c m).1) (count_mono fun c m => (h c m).2)

theorem count_le_length : count X set ≤ set.length := List.countP_le_length

theorem count_eq_length : count X set = set.length ↔ ∀ c ∈ set, X c := by simp [count]

theorem count_eq_zero : count X set = 0 ↔ ∀ c ∈ set, ¬ X c := by simp [count]

theorem count_or_le : count (fun c => X c ∨ Y c) set ≤ count X set + count Y set := by
  induction set with
  | nil => simp
  | cons c set ih => simp only [count_cons]; grind

theorem count_single (distinct : set.Nodup) (cell : Nat) : count (· = cell) set = if cell ∈ set then 1 else 0 := by
  rw [← distinct.count, List.count]; exact count_eq_countP (by simp)

/-- `Y` has at most one cell of the set that `X` lacks. -/
theorem count_le_succ (distinct : set.Nodup) (cell : Nat) (h : ∀ c ∈ set, Y c → X c ∨ c = cell) :
    count Y set ≤ count X set + if cell ∈ set then 1 else 0 :=
  count_single distinct cell ▸ Nat.le_trans (count_mono h) count_or_le

/-- There are at most `n` of these cells. -/
def Cells.AtMost (cells : Cells) (n : Nat) : Prop := ∀ set : List Nat, set.Nodup → count cells set ≤ n

theorem Cells.atMost_empty {n} (h : ∀ c, ¬ X c) : X.AtMost n := fun _ _ => by
  simp [count_eq_zero.2 fun c _ => h c]

theorem Cells.AtMost.mono {m n} (h : X.AtMost m) (le : m ≤ n) : X.AtMost n := fun set d => Nat.le_trans (h set d) le

theorem Cells.AtMost.add {n} (h : X.AtMost n) (move) : (X.add move).AtMost (n + 1) := fun set d => by
  have := count_le_succ (X := X) (Y := X.add move) d (move.getD 0) (by grind)
  have := h set d
  grind

end Gamecert
