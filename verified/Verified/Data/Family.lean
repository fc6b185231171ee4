/-! A numbered list of sets of cells, with the sets through each cell. Hubs and faces are kept in one too. -/
namespace Gamecert

structure Family where
  sets : Array (List Nat)
  table : Array (List Nat)
  mem_table : ∀ cell i, i ∈ table.getD cell [] ↔ cell ∈ sets.getD i []

namespace Family

@[inline] def size (f : Family) : Nat := f.sets.size

/-- Empty if there is no such set. -/
@[inline] def set (f : Family) (i : Nat) : List Nat := f.sets.getD i []

/-- Ascending. -/
@[inline] def through (f : Family) (cell : Nat) : List Nat := f.table.getD cell []

private def enter (i : Nat) (table : Array (List Nat)) (cell : Nat) : Array (List Nat) :=
  let table := if cell < table.size then table else table ++ Array.replicate (cell + 1 - table.size) []
  table.modify cell (i :: ·)

private theorem mem_enterAll {i j cell} (cells : List Nat) (table : Array (List Nat)) :
    j ∈ (cells.foldl (enter i) table).getD cell [] ↔ j ∈ table.getD cell [] ∨ (j = i ∧ cell ∈ cells) := by
  induction cells generalizing table with
  | nil => simp
  | cons c cells ih =>
    have : (enter i table c).getD cell [] = if cell = c then i :: table.getD cell [] else table.getD cell [] := by
      simp only [enter, Array.getD_eq_getD_getElem?, Array.getElem?_modify]; grind
    rw [List.foldl_cons, ih, this]; grind

def new (sets : Array (List Nat)) : Family where
  sets
  table := (List.range sets.size).foldr (fun i table => (sets.getD i []).foldl (enter i) table) #[]
  mem_table cell j := by
    have this (numbers : List Nat) :
        j ∈ (numbers.foldr (fun i table => (sets.getD i []).foldl (enter i) table) #[]).getD cell [] ↔
          j ∈ numbers ∧ cell ∈ sets.getD j [] := by
      induction numbers with
      | nil => simp
      | cons i numbers ih => rw [List.foldr_cons, mem_enterAll, ih]; grind
    rw [this]; grind

variable {f : Family} {i cell : Nat}

@[simp] theorem sets_new {sets} : (new sets).sets = sets := rfl

@[simp, grind =] theorem mem_through : i ∈ f.through cell ↔ cell ∈ f.set i := f.mem_table cell i

theorem lt_size (h : cell ∈ f.set i) : i < f.size := by unfold set size at *; grind

theorem mem_sets {s} : s ∈ f.sets ↔ ∃ i < f.size, f.set i = s := by
  simp only [Array.mem_iff_getElem?, set, size, Array.getD_eq_getD_getElem?]
  exact exists_congr fun i => by grind

theorem getD_toList : f.sets.toList.getD i [] = f.set i := by simp [set]

end Family
end Gamecert
