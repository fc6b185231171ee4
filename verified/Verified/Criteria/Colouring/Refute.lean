import Verified.Criteria.Colouring.Lrat
import Verified.Read.Lines
/-! The lines that refute every 2-colouring of some sets. -/
namespace Gamecert.Colouring

/-- True when the cell has colour 1. -/
@[inline] def literal (cell : Nat) : Nat := 2 * cell + 2

/-- For each set, a clause that asks for colour 1 and then one that asks for 0. -/
def formula (sets : List (List Nat)) : List (List Nat) := sets.flatMap fun set => [set.map literal, set.map (literal · + 1)]

/-- What is left of a clause once the cell `swap` has colour 1: `none` if that satisfies it. -/
def given (swap : Option Nat) (clause : List Nat) : Option (List Nat) :=
  match swap with
  | none => some clause
  | some cell => if clause.contains (literal cell) then none else some (clause.filter (· ≠ literal cell + 1))

def firstState (cells : Nat) (sets : List (List Nat)) (swap : Option Nat) : Lrat.State :=
  ⟨(none :: (formula sets).map (given swap)).toArray, .replicate (2 * cells + 2) 0⟩

/-- Reads `lrat` lines up to the empty clause. -/
def replay : (fuel : Nat) → Lrat.State → Lines → Except Refusal Lines
  | 0, _, lines => throw { line := lines.line, message := "the proof is not finished" }
  | fuel + 1, state, lines => do
    match ← lines.refutation with
    | (.swap _, lines) => throw { line := lines.line, message := "swap: only the first line of a refutation may be a swap" }
    | (.lrat bytes, lines) =>
      match ← atLine lines.line "lrat" (Lrat.steps bytes bytes.size 0 state) with
      | none => return lines
      | some state => replay fuel state lines

def refute (cells : Nat) (sets : List (List Nat)) (lines : Lines) : Except Refusal Lines := do
  match ← lines.refutation with
  | (.swap cell, rest) =>
    atLine rest.line "swap" (require (cell < cells) s!"cell number {cell} is not free")
    replay lines.text.size (firstState cells sets (some cell)) rest
  | (.lrat _, _) => replay lines.text.size (firstState cells sets none) lines

variable {cells : Nat} {sets : List (List Nat)} {colour : Cells} {lines rest : Lines}

def Proper (sets : List (List Nat)) (colour : Cells) : Prop := ∀ set ∈ sets, (∃ c ∈ set, colour c) ∧ ∃ c ∈ set, ¬ colour c

private def truth (colour : Cells) (literal : Nat) : Prop := colour (literal / 2 - 1) ↔ literal % 2 = 0

private theorem model_firstState {swap} (proper : Proper sets colour) (assumed : ∀ cell, swap = some cell → colour cell) :
    (firstState cells sets swap).Model (truth colour) := by
  have one (c) : truth colour (literal c) ↔ colour c := by simp [truth, literal]
  have zero (c) : truth colour (literal c + 1) ↔ ¬ colour c := by
    rw [truth, literal, show (2 * c + 2 + 1) / 2 - 1 = c by omega, show (2 * c + 2 + 1) % 2 = 1 by omega]; simp
  refine ⟨fun l => ?_, fun id left found => ?_, fun l => ?_⟩
  · have : Lrat.negate l / 2 = l / 2 ∧ Lrat.negate l % 2 ≠ l % 2 := by unfold Lrat.negate; split <;> omega
    simp only [truth, this.1]; grind
  · have : some left ∈ (firstState cells sets swap).clauses := by
      rw [Array.getD_eq_getD_getElem?] at found; exact Array.mem_of_getElem? (i := id) (by grind)
    obtain ⟨clause, m, eq⟩ : ∃ clause ∈ formula sets, given swap clause = some left := by simpa [firstState] using this
    obtain ⟨l, inClause, holds⟩ : ∃ l ∈ clause, truth colour l := by
      simp only [formula, List.mem_flatMap, List.mem_cons, List.not_mem_nil, or_false] at m
      obtain ⟨set, m, rfl | rfl⟩ := m
      · obtain ⟨c, m, h⟩ := (proper set m).1; exact ⟨_, List.mem_map_of_mem m, (one c).2 h⟩
      · obtain ⟨c, m, h⟩ := (proper set m).2; exact ⟨_, List.mem_map_of_mem m, (zero c).2 h⟩
    refine ⟨l, ?_, holds⟩
    cases swap with
    | none => cases eq; exact inClause
    | some cell => have := zero cell; simp only [given] at eq; grind
  · simp only [firstState, Array.getD_eq_getD_getElem?, Array.getElem?_replicate]; split <;> simp

private theorem replay_sound {fuel state truth} (h : replay fuel state lines = .ok rest) : ¬ state.Model truth := fun model => by
  induction fuel generalizing state lines with
  | zero => simp [replay] at h
  | succ fuel ih =>
    obtain ⟨⟨_ | bytes, next⟩, -, h⟩ := bind_ok.1 h
    · simp at h
    · obtain ⟨result, stepped, h⟩ := bind_ok.1 h
      obtain ⟨after, rfl, model⟩ := Lrat.steps_sound (atLine_ok.1 stepped) model
      exact ih h model

/-- A swap loses nothing, since swapping the colours of a colouring gives another. -/
theorem refute_sound (h : refute cells sets lines = .ok rest) (colour) : ¬ Proper sets colour := fun proper => by
  obtain ⟨⟨cell | _, next⟩, -, h⟩ := bind_ok.1 h
  · obtain ⟨_, -, h⟩ := bind_ok.1 h
    by_cases one : colour cell
    · exact replay_sound h (model_firstState proper (by simpa))
    · exact replay_sound h (model_firstState (colour := (¬ colour ·))
        (fun set m => by simpa using (proper set m).symm) (by simpa))
  · exact replay_sound h (model_firstState proper (by simp))

end Gamecert.Colouring
