import Verified.Data.Checked
/-! Replays binary LRAT, with unit propagation only and no RAT step. -/
namespace Gamecert.Lrat

/-- Binary LRAT writes the variable `n` as `2n`, and its negation as `2n + 1`. Literals keep that form here. -/
@[inline] def negate (literal : Nat) : Nat := if literal % 2 = 0 then literal + 1 else literal - 1

/-- By number. There is no clause 0. -/
abbrev Clauses := Array (Option (List Nat))

structure State where
  clauses : Clauses
  /-- By literal: the number of the last clause whose step made it false. So nothing is undone between steps. -/
  stamps : Array Nat

/-- Seven bits a byte, lowest first. The high bit says that more follow. -/
def digits (bytes : ByteArray) : (fuel offset : Nat) → (value shift : UInt64) → Checked (Nat × Nat)
  | 0, _, _, _ => throw "the bytes are not whole steps of binary LRAT"
  | fuel + 1, offset, value, shift => do
    require (offset < bytes.size) "the bytes are not whole steps of binary LRAT"
    let byte := bytes.get! offset
    let value := value ||| (byte &&& 0x7f).toUInt64 <<< shift
    if 0x80 ≤ byte then digits bytes fuel (offset + 1) value (shift + 7) else
      require (value ≤ 0xffffffff) "the bytes are not whole steps of binary LRAT"
      return (value.toNat, offset + 1)

/-- Returns the offset after the number too, as do the functions below. -/
@[inline] def number (bytes : ByteArray) (offset : Nat) : Checked (Nat × Nat) := digits bytes 5 offset 0 0

@[inline] def clauseNumber (bytes : ByteArray) (offset : Nat) : Checked (Nat × Nat) := do
  let (code, offset) ← number bytes offset
  require (code % 2 = 0) "a hint or a clause number is negative, and RAT steps are not accepted"
  return (code / 2, offset)

/-- Reads the clause `id`, and makes its literals false. -/
def falsify (bytes : ByteArray) (id : Nat) :
    (fuel offset : Nat) → (clause : List Nat) → (stamps : Array Nat) → Checked (List Nat × Array Nat × Nat)
  | 0, _, _, _ => throw "the bytes are not whole steps of binary LRAT"
  | fuel + 1, offset, clause, stamps => do
    let (literal, offset) ← number bytes offset
    if literal = 0 then return (clause, stamps, offset) else
      require (1 < literal ∧ literal < stamps.size) s!"the formula has no variable {literal / 2}"
      falsify bytes id fuel offset (literal :: clause) (stamps.setIfInBounds literal id)

def skipHints (bytes : ByteArray) : (fuel offset : Nat) → Checked Nat
  | 0, _ => throw "the bytes are not whole steps of binary LRAT"
  | fuel + 1, offset => do
    let (hint, offset) ← clauseNumber bytes offset
    if hint = 0 then return offset else skipHints bytes fuel offset

/-- The literals from the first that is not false. -/
def dropFalse (stamps : Array Nat) (id : Nat) : List Nat → List Nat
  | [] => []
  | all@(literal :: rest) => if stamps.getD literal 0 = id then dropFalse stamps id rest else all

/-- Each hint must force its one open literal, until one has none. -/
def propagate (bytes : ByteArray) (clauses : Clauses) (id : Nat) :
    (fuel offset : Nat) → (stamps : Array Nat) → Checked (Array Nat × Nat)
  | 0, _, _ => throw "the bytes are not whole steps of binary LRAT"
  | fuel + 1, offset, stamps => do
    let (hint, offset) ← clauseNumber bytes offset
    require (hint ≠ 0) s!"clause {id}: the hints do not end in a conflict"
    let literals ← expect (clauses.getD hint none) s!"there is no clause {hint}, or it was deleted"
    match dropFalse stamps id literals with
    | [] => return (stamps, ← skipHints bytes bytes.size offset)
    | unit :: rest =>
      require (dropFalse stamps id rest).isEmpty s!"clause {id}: the hint {hint} is neither unit nor false"
      propagate bytes clauses id fuel offset (stamps.setIfInBounds (negate unit) id)

def delete (bytes : ByteArray) : (fuel offset : Nat) → Clauses → Checked (Clauses × Nat)
  | 0, _, _ => throw "the bytes are not whole steps of binary LRAT"
  | fuel + 1, offset, clauses => do
    let (id, offset) ← clauseNumber bytes offset
    if id = 0 then return (clauses, offset) else
      require (clauses.getD id none).isSome s!"there is no clause {id}, or it was deleted"
      delete bytes fuel offset (clauses.setIfInBounds id none)

/-- Returns `none` if the steps end with the empty clause. Each takes a byte at least, so the size is fuel enough. -/
def steps (bytes : ByteArray) : (fuel offset : Nat) → State → Checked (Option State)
  | 0, _, state => return some state
  | fuel + 1, offset, ⟨clauses, stamps⟩ =>
    if bytes.size ≤ offset then return some ⟨clauses, stamps⟩
    else if bytes.get! offset = 'd'.toUInt8 then do
      let (clauses, offset) ← delete bytes bytes.size (offset + 1) clauses
      steps bytes fuel offset ⟨clauses, stamps⟩
    else do
      require (bytes.get! offset = 'a'.toUInt8) "the bytes are not whole steps of binary LRAT"
      let (id, offset) ← clauseNumber bytes (offset + 1)
      require (id = clauses.size) s!"the next clause must have the number {clauses.size}"
      let (clause, stamps, offset) ← falsify bytes id bytes.size offset [] stamps
      let (stamps, offset) ← propagate bytes clauses id bytes.size offset stamps
      if clause.isEmpty then
        require (offset = bytes.size) "there is a step after the empty clause"
        return none
      else steps bytes fuel offset ⟨clauses.push (some clause), stamps⟩

variable {truth : Nat → Prop} {bytes : ByteArray} {id fuel offset last : Nat} {clauses : Clauses} {stamps after : Array Nat}

def Satisfies (truth : Nat → Prop) (clauses : Clauses) : Prop :=
  ∀ id clause, clauses.getD id none = some clause → ∃ literal ∈ clause, truth literal

structure State.Model (state : State) (truth : Nat → Prop) : Prop where
  consistent : ∀ literal, truth literal → ¬ truth (negate literal)
  satisfies : Satisfies truth state.clauses
  old : ∀ literal, state.stamps.getD literal 0 < state.clauses.size

/-- The literals that the step `id` has made false are false indeed, unless its clause is true. -/
private def Stamped (truth : Nat → Prop) (id : Nat) (clause : List Nat) (stamps : Array Nat) : Prop :=
  ∀ literal, stamps.getD literal 0 ≤ id ∧ (stamps.getD literal 0 = id → truth literal → ∃ own ∈ clause, truth own)

private theorem Stamped.set {clause more literal} (h : Stamped truth id clause stamps) (sub : ∀ l ∈ clause, l ∈ more)
    (new : truth literal → ∃ own ∈ more, truth own) : Stamped truth id more (stamps.setIfInBounds literal id) := fun l => by
  have := h l
  simp only [Array.getD_eq_getD_getElem?, Array.getElem?_setIfInBounds] at *
  grind

private theorem falsify_sound {clause whole} (h : falsify bytes id fuel offset clause stamps = .ok (whole, after, last))
    (stamped : Stamped truth id clause stamps) : Stamped truth id whole after := by
  induction fuel generalizing offset clause stamps with
  | zero => simp [falsify] at h
  | succ fuel ih =>
    obtain ⟨⟨literal, next⟩, -, h⟩ := bind_ok.1 h
    dsimp only at h; split at h
    · cases h; exact stamped
    · obtain ⟨_, -, h⟩ := bind_ok.1 h
      exact ih h (stamped.set (by simp +contextual) (by simp +contextual))

private theorem Stamped.dropFalse {clause literals} (h : Stamped truth id clause stamps) (some : ∃ l ∈ literals, truth l) :
    (∃ own ∈ clause, truth own) ∨ ∃ l ∈ dropFalse stamps id literals, truth l := by
  induction literals with
  | nil => simp at some
  | cons literal rest ih =>
    rw [Lrat.dropFalse]; split
    · simp only [List.mem_cons, exists_eq_or_imp] at some
      exact some.elim (.inl ∘ (h literal).2 ‹_›) ih
    · exact .inr some

private theorem propagate_sound {clause} (h : propagate bytes clauses id fuel offset stamps = .ok (after, last))
    (consistent : ∀ literal, truth literal → ¬ truth (negate literal)) (satisfies : Satisfies truth clauses)
    (stamped : Stamped truth id clause stamps) : (∃ own ∈ clause, truth own) ∧ Stamped truth id clause after := by
  induction fuel generalizing offset stamps with
  | zero => simp [propagate] at h
  | succ fuel ih =>
    obtain ⟨⟨hint, next⟩, -, h⟩ := bind_ok.1 h
    simp only [bind_ok, expect_ok] at h
    obtain ⟨_, -, literals, found, h⟩ := h
    have left := stamped.dropFalse (satisfies _ _ found)
    split at h <;> rename_i eq <;> rw [eq] at left <;> obtain ⟨_, unit, h⟩ := bind_ok.1 h
    · cases h; exact ⟨by simpa using left, stamped⟩
    · rename_i rest _ _
      have := stamped.dropFalse (literals := rest)
      simp only [require_ok, List.isEmpty_iff] at unit
      simp only [unit, List.not_mem_nil, false_and, exists_false, or_false] at this
      simp only [List.mem_cons, exists_eq_or_imp] at left
      exact ih h (stamped.set (fun _ m => m) fun negated => left.elim (·) (·.elim (absurd negated <| consistent _ ·) this))

private theorem delete_sound {left} (h : delete bytes fuel offset clauses = .ok (left, last))
    (satisfies : Satisfies truth clauses) : Satisfies truth left ∧ left.size = clauses.size := by
  induction fuel generalizing offset clauses with
  | zero => simp [delete] at h
  | succ fuel ih =>
    obtain ⟨⟨id, next⟩, -, h⟩ := bind_ok.1 h
    dsimp only at h; split at h
    · cases h; exact ⟨satisfies, rfl⟩
    · obtain ⟨_, -, h⟩ := bind_ok.1 h
      simpa using ih h fun i clause found => satisfies i clause (by
        simp only [Array.getD_eq_getD_getElem?, Array.getElem?_setIfInBounds] at *; grind)

/-- A model stays one, so the empty clause is never reached from it. -/
theorem steps_sound {state : State} {result} (h : steps bytes fuel offset state = .ok result) (model : state.Model truth) :
    ∃ next, result = some next ∧ next.Model truth := by
  induction fuel generalizing offset state with
  | zero => cases h; exact ⟨_, rfl, model⟩
  | succ fuel ih =>
    obtain ⟨clauses, stamps⟩ := state
    rw [steps] at h; split at h
    · cases h; exact ⟨_, rfl, model⟩
    split at h
    · obtain ⟨⟨left, next⟩, deleted, h⟩ := bind_ok.1 h
      obtain ⟨satisfies, size⟩ := delete_sound deleted model.satisfies
      exact ih h ⟨model.consistent, satisfies, fun l => size ▸ model.old l⟩
    simp only [bind_ok, require_ok] at h
    obtain ⟨_, -, ⟨id, _⟩, -, _, rfl : id = _, ⟨clause, _, _⟩, falsified, ⟨after, _⟩, propagated, h⟩ := h
    obtain ⟨holds, stamped⟩ := propagate_sound propagated model.consistent model.satisfies
      (falsify_sound falsified fun l => by have := model.old l; dsimp only at *; omega)
    dsimp only at h holds; split at h
    · simp_all
    · refine ih h ⟨model.consistent, fun i c found => ?_, fun l => ?_⟩
      · have := model.satisfies i c
        simp only [Array.getD_eq_getD_getElem?, Array.getElem?_push] at found this; grind
      · simpa [Nat.lt_succ_iff] using (stamped l).1

end Gamecert.Lrat
