/-! Bit sets of cells. Words of 32 bits stay small numbers, which need no allocation. -/
namespace Gamecert

structure CellSet where
  words : Array Nat
  deriving Inhabited

namespace CellSet

@[inline] def word (s : CellSet) (i : Nat) : Nat := s.words.getD i 0

@[inline] def contains (s : CellSet) (c : Nat) : Bool := (s.word (c / 32) >>> (c % 32)) % 2 == 1

def Has (s : CellSet) (c : Nat) : Prop := s.contains c

@[inline] instance (s : CellSet) (c : Nat) : Decidable (s.Has c) := inferInstanceAs (Decidable (_ = true))

def empty : CellSet := ⟨#[]⟩

def union (a b : CellSet) : CellSet := ⟨.ofFn (n := max a.words.size b.words.size) fun i => a.word i ||| b.word i⟩

def inter (a b : CellSet) : CellSet := ⟨.ofFn (n := a.words.size) fun i => a.word i &&& b.word i⟩

def without (a b : CellSet) : CellSet := ⟨.ofFn (n := a.words.size) fun i => a.word i ^^^ (a.word i &&& b.word i)⟩

/-- It takes memory in proportion to `c`, so test that the cell exists first. -/
def insert (s : CellSet) (c : Nat) : CellSet :=
  let word := s.word (c / 32) ||| 1 <<< (c % 32)
  let words := if c / 32 < s.words.size then s.words else s.words ++ Array.replicate (c / 32 + 1 - s.words.size) 0
  ⟨words.setIfInBounds (c / 32) word⟩

def remove (s : CellSet) (c : Nat) : CellSet :=
  let word := s.word (c / 32)
  ⟨s.words.setIfInBounds (c / 32) (word ^^^ (word &&& 1 <<< (c % 32)))⟩

def insertAll (s : CellSet) (cells : List Nat) : CellSet := cells.foldl insert s

def ofList (cells : List Nat) : CellSet := empty.insertAll cells

def isEmpty (s : CellSet) : Bool := s.words.all (· == 0)

def isSubset (a b : CellSet) : Bool := (a.without b).isEmpty

def isDisjoint (a b : CellSet) : Bool := (a.inter b).isEmpty

/-- Ascending. -/
def toList (s : CellSet) : List Nat :=
  (List.range s.words.size).flatMap fun i => if s.word i = 0 then [] else (List.range' (32 * i) 32).filter s.contains

variable {a b s : CellSet} {c d : Nat}

@[simp, grind =] theorem contains_iff : s.contains c = true ↔ s.Has c := Iff.rfl

@[simp] theorem contains_eq_false : s.contains c = false ↔ ¬ s.Has c := by simp [← contains_iff]

private theorem has_iff : s.Has c ↔ (s.word (c / 32)).testBit (c % 32) := by
  simp [Has, contains, Nat.testBit]

private theorem word_eq {i} : s.word i = s.words[i]?.getD 0 := by simp [word]

@[simp, grind .] theorem has_empty : ¬ empty.Has c := by simp [has_iff, word_eq, empty]

@[simp, grind =] theorem has_union : (a.union b).Has c ↔ a.Has c ∨ b.Has c := by
  have this (i) : (a.union b).word i = a.word i ||| b.word i := by
    simp only [word_eq, union, Array.getElem?_ofFn]; split
    · rfl
    · rw [Array.getElem?_eq_none (by omega), Array.getElem?_eq_none (by omega)]; rfl
  simp [has_iff, this]

@[simp, grind =] theorem has_inter : (a.inter b).Has c ↔ a.Has c ∧ b.Has c := by
  have this (i) : (a.inter b).word i = a.word i &&& b.word i := by
    simp only [word_eq, inter, Array.getElem?_ofFn]; split
    · rfl
    · rw [Array.getElem?_eq_none (by omega)]; simp
  simp [has_iff, this]

@[simp, grind =] theorem has_without : (a.without b).Has c ↔ a.Has c ∧ ¬ b.Has c := by
  have this (i) : (a.without b).word i = a.word i ^^^ (a.word i &&& b.word i) := by
    simp only [word_eq, without, Array.getElem?_ofFn]; split
    · rfl
    · rw [Array.getElem?_eq_none (by omega)]; simp
  simp only [has_iff, this, Nat.testBit_xor, Nat.testBit_and]; grind

@[simp, grind =] theorem has_insert : (s.insert d).Has c ↔ s.Has c ∨ c = d := by
  have this (i) : (s.insert d).word i = if i = d / 32 then s.word i ||| 1 <<< (d % 32) else s.word i := by
    simp only [word_eq, insert]; grind
  simp only [has_iff, this]; split
  · simp only [Nat.testBit_or, Nat.one_shiftLeft, Nat.testBit_two_pow]; grind
  · grind

@[simp, grind =] theorem has_remove : (s.remove d).Has c ↔ s.Has c ∧ c ≠ d := by
  have this (i) : (s.remove d).word i = if i = d / 32 then s.word i ^^^ (s.word i &&& 1 <<< (d % 32)) else s.word i := by
    simp only [word_eq, remove, Array.getElem?_setIfInBounds]
    by_cases i < s.words.size
    · grind
    · rw [Array.getElem?_eq_none (i := i) (by omega)]; simp; grind
  simp only [has_iff, this]; split
  · simp only [Nat.testBit_xor, Nat.testBit_and, Nat.one_shiftLeft, Nat.testBit_two_pow]; grind
  · grind

@[simp, grind =] theorem has_insertAll {cells} : (s.insertAll cells).Has c ↔ s.Has c ∨ c ∈ cells := by
  induction cells generalizing s with
  | nil => simp [insertAll]
  | cons d cells ih => exact (ih (s := s.insert d)).trans (by grind)

@[simp, grind =] theorem has_ofList {cells} : (ofList cells).Has c ↔ c ∈ cells := by simp [ofList]

theorem not_has_of_isEmpty (h : s.isEmpty) (c) : ¬ s.Has c := by
  have : s.word (c / 32) = 0 := by simp only [isEmpty, Array.all_eq_true, word_eq] at *; grind
  simp [has_iff, this]

theorem has_of_isSubset (h : a.isSubset b) (c) : a.Has c → b.Has c := by
  simpa using not_has_of_isEmpty h c

theorem not_has_of_isDisjoint (h : a.isDisjoint b) (c) : a.Has c → ¬ b.Has c := by
  simpa using not_has_of_isEmpty h c

@[simp, grind =] theorem mem_toList : c ∈ s.toList ↔ s.Has c := by
  simp only [toList, List.mem_flatMap, List.mem_range]
  refine ⟨by grind, fun h => ?_⟩
  have : s.word (c / 32) ≠ 0 := fun zero => by simp [has_iff, zero] at h
  exact ⟨c / 32, by rw [word_eq] at this; grind, by simp [this, h, List.mem_range'_1]; omega⟩

end CellSet
end Gamecert
