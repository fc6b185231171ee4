import Std.Data.HashMap
/-! Looks up the images of sets under a map of the cells, and the preimages of cells. -/
namespace Gamecert.Image

/-- A place of each set. -/
def index (sets : Array (List Nat)) : Std.HashMap (List Nat) Nat :=
  (List.range sets.size).foldl (fun index i => index.insert (sets.getD i []) i) (.emptyWithCapacity sets.size)

/-- For each set, a place of its image among the sets, or else their number. -/
@[specialize] def places (sets : Array (List Nat)) (map : Nat → Nat) : Array Nat :=
  let index := index sets
  sets.map fun set => index[(set.map map).mergeSort]?.getD sets.size

variable {sets : Array (List Nat)} {map : Nat → Nat} {i : Nat}

private theorem index_eq : ∀ set i, (index sets)[set]? = some i → sets.getD i [] = set := by
  let P (index : Std.HashMap (List Nat) Nat) := ∀ set i, index[set]? = some i → sets.getD i [] = set
  refine List.foldlRecOn (motive := P) _ _ (by simp [P]) fun index before j _ set i => ?_
  rw [Std.HashMap.getElem?_insert]; split
  next same => rintro ⟨⟩; exact eq_of_beq same
  · exact before set i

@[simp] theorem size_places : (places sets map).size = sets.size := by simp [places]

theorem places_perm (lt : i < sets.size) (found : (places sets map).getD i 0 < sets.size) :
    (sets.getD ((places sets map).getD i 0) []).Perm ((sets.getD i []).map map) := by
  have eq : (places sets map).getD i 0 = (index sets)[((sets.getD i []).map map).mergeSort]?.getD sets.size := by
    simp [places, lt]
  rw [eq] at found ⊢
  cases h : (index sets)[((sets.getD i []).map map).mergeSort]? with
  | none => rw [h] at found; exact absurd found (Nat.lt_irrefl _)
  | some j => rw [Option.getD_some, index_eq _ _ h]; exact List.mergeSort_perm ..

theorem image_mem (lt : i < sets.size) (found : (places sets map).getD i 0 < sets.size) :
    ∃ image ∈ sets, image.Perm (sets[i].map map) := by
  have perm := places_perm lt found
  generalize (places sets map).getD i 0 = j at found perm
  exact ⟨sets[j], Array.getElem_mem found, by simpa [lt, found] using perm⟩

/-- The image of each set is one of the sets. -/
def Keeps (sets : List (List Nat)) (map : Nat → Nat) : Prop := ∀ set ∈ sets, ∃ image ∈ sets, image.Perm (set.map map)

@[specialize] def keeps (sets : Array (List Nat)) (map : Nat → Nat) : Bool := (places sets map).all (· < sets.size)

theorem places_lt (h : keeps sets map) (lt : i < sets.size) : (places sets map).getD i 0 < sets.size := by
  simpa [lt] using Array.all_eq_true.1 h i (by simpa)

theorem Keeps.of_keeps (h : keeps sets map) : Keeps sets.toList map := fun set m => by
  obtain ⟨i, lt, rfl⟩ := Array.mem_iff_getElem.1 (Array.mem_toList_iff.1 m)
  simpa using image_mem lt (places_lt h lt)

/-- For each cell, one that goes to it, or else `cellCount`. Nothing is proved of this table, so its users test it. -/
@[specialize] def preimages (cellCount : Nat) (map : Nat → Option Nat) : Array Nat :=
  (List.range cellCount).foldl (init := .replicate cellCount cellCount) fun table cell =>
    match map cell with
    | some image => table.setIfInBounds image cell
    | none => table

end Gamecert.Image
